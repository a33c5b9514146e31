import csv

import pytest

import engine
from playground.widgets.notes import NotesDialog
from tests.playground.tables import accept, choose, open_table, write_customers


@pytest.fixture
def customers(tmp_path):
    return write_customers(tmp_path / "customers.csv")


@pytest.fixture
def saved(customers, tmp_path):
    model = engine.train(
        engine.new_project(customers, [8], None, {"split": "random"}, epochs=20, lr=0.01)
    )
    model.save(tmp_path / "model.npz")
    return model


def show(app):
    app.views.show_tab("results")
    app.activate()
    app.settle()
    return app.results.page.view


def test_classes_are_scored_on_validation_rows_and_on_test_rows_by_choice(app, customers):
    app.load(engine.new_project(customers, [8], None, {"split": "random"}, epochs=20, lr=0.01))
    view = show(app)
    assert "Press Train" in view.empty.text()
    app.train()
    scores = app.model().scored(app.document.dataset).run.scores
    assert view.evaluation.scores["accuracy"] == scores["validation"]["accuracy"]
    choose(app, view.rows, "Test rows")
    assert view.evaluation.scores["accuracy"] == scores["test"]["accuracy"]
    assert not view.mark.isVisible()

    app.activate()
    app.click(view.tabs["explain"])
    app.settle()
    app.click(view.explain.matters.enlarge_button)
    assert not view.rows.isVisible()
    app.keys("Shift+F5")
    assert view.rows.isVisible()
    assert view.evaluation is None
    assert view.split == "validation"


def test_a_running_trainer_is_scored_once_and_again_when_it_pauses(app):
    app.keys("F5")
    app.views.show_tab("results")
    app.activate()
    view = app.results.page.view
    app.wait(lambda: view.evaluation)
    first, steps = view.evaluation, app.steps
    app.wait(lambda: app.steps > steps + 60)
    assert view.evaluation is first
    app.keys("F5")
    app.settle()
    assert view.evaluation is not first


def test_changed_data_is_marked_as_no_longer_held_out(app, saved, customers, tmp_path):
    write_customers(customers, rows=250)
    app.window.open(tmp_path / "model.npz")
    app.settle()
    view = show(app)
    choose(app, view.rows, "Test rows")
    assert view.mark.isVisible()
    app.activate()
    app.train(1)
    assert view.mark.isVisible()


def test_a_leak_is_marked_at_import_and_beside_the_scores(app, tmp_path):
    rows = [f"{n % 7},{n % 2 * (20 + n)},{'yes' if n % 2 else 'no'}" for n in range(200)]
    (path := tmp_path / "fees.csv").write_text("\n".join(["visits,fee,churn", *rows]))
    importing = open_table(app, path)
    assert ["away" in row[-1] for row in importing.columns.cells.rows] == [False, True, False]
    accept(app, importing)
    app.document.edit("", app.document.project.with_settings(epochs=25, lr=0.02))
    app.train()
    strip = app.views.cautions
    assert "fee alone gives churn away" in strip.text.toolTip()
    assert app.views.run_bar.score.value.text() == "100.0%"
    (without,) = app.workbench.experiments.results("leak")
    assert without.validation["accuracy"] < 0.75
    assert strip.without.text() == f"Accuracy without: {without.validation['accuracy']:.1%}"
    app.click(strip.remedy)
    app.settle()
    assert app.document.dataset.raw.columns == ("visits",)
    assert "away" not in strip.text.toolTip()


def test_a_diverged_network_is_not_scored(app):
    app.load(engine.new_project("sine", [8, 8], optimizer="sgd", lr=100, epochs=20))
    app.train()
    assert "diverged" in show(app).empty.text()


def test_rows_that_contradict_training_are_predicted_only_on_request(app, answers, saved, tmp_path):
    new, out = tmp_path / "cents.csv", tmp_path / "out.csv"
    new.write_text("spend,noise,plan,day\n" + "4550,50,plus,2021-01-01\n" * 3)
    app.window.open(tmp_path / "model.npz")
    app.settle()
    for choice, is_written in ((None, False), (0, True)):
        answers.give(new, out, choice)
        app.keys("Ctrl+P")
        app.settle()
        assert "Most of spend is far from" in answers.asked[-1]
        assert out.exists() == is_written
    assert out.read_text("utf-8").count("spend is far out of range") == 3
    app.window.findChild(NotesDialog).close()


def test_a_model_predicts_without_its_training_data(app, answers, saved, customers, tmp_path):
    customers.unlink()
    new, out = (
        write_customers(tmp_path / "new.csv", 30, 1, ("basic", "<b>gold")),
        tmp_path / "out.csv",
    )
    app.keys("Ctrl+P")
    assert "Train the network" in app.notice
    app.window.open(tmp_path / "model.npz")
    app.settle()
    answers.give(new, new, new, out)
    app.click(show(app).predict_button)
    app.settle()
    assert "would be lost" in app.notice
    app.keys("Ctrl+P")
    app.settle()
    rows = list(csv.DictReader(out.read_text("utf-8").splitlines(), delimiter=";"))
    chances = [
        float(row["probability_yes"].replace(",", "."))
        for row in rows
        if "." not in row["probability_yes"]
    ]
    assert chances == pytest.approx(saved.predict_proba(new)[:, 1])
    assert [row["prediction"] for row in rows] == saved.predict(new).tolist()
    notes = app.window.findChild(NotesDialog)
    assert "<b>gold" in notes.notes.toPlainText()
    notes.close()
