import numpy as np
import pytest

from engine import load_model
from engine.analysis.sweeps import plan
from engine.data.tables.source import TableFile
from engine.templates import template
from playground.compare.variables import variables
from playground.state import archive


def stored(app):
    return app.workbench.archive.store.runs()


def trained(app, **settings):
    app.document.edit("", app.document.project.with_settings(**({"epochs": 5} | settings)))
    app.settle()
    app.train()


def tab(app, name="runs"):
    app.views.show_tab(name)
    app.settle()
    return app.pages[name].view


def press(app, view, row, tool):
    view.table.select_rows([row])
    app.click(tool)
    app.settle()


def test_one_run_is_one_entry_and_a_kept_state_is_never_overwritten(app):
    trained(app)
    app.train()
    assert [(run.name, run.run.epochs) for run in stored(app)] == [("Run 1", 10)]
    app.keys("Ctrl+K")
    app.settle()
    assert [run.kept for run in stored(app)] == [True]
    app.train()
    assert [(run.kept, run.run.epochs) for run in stored(app)] == [(False, 20), (True, 10)]


def test_rapid_edits_in_training_store_nothing_but_a_paused_run_is_stored(app, monkeypatch):
    monkeypatch.setattr(archive, "PASSING_SECONDS", 1e9)
    app.document.edit("", app.document.project.with_settings(epochs=None))
    app.training.play()
    for seed in range(1, 5):
        app.wait(lambda: app.steps > 20)
        app.document.edit("", app.document.project.with_settings(seed=seed))
    app.wait(lambda: app.steps > 20)
    app.training.pause()
    app.settle()
    assert not stored(app)
    app.document.edit("", app.document.project.with_settings(seed=9))
    app.settle()
    assert [run.project.training.seed for run in stored(app)] == [4]


def test_closing_stores_the_run_and_a_restart_restores_it_with_its_data(open_app, tmp_path):
    file = tmp_path / "far" / "away" / "rows.csv"
    file.parent.mkdir(parents=True)
    file.write_text("a,b,y\n" + "".join(f"{n % 7},{n % 11},{'pq'[n % 2]}\n" for n in range(99)))
    app = open_app()
    project = template("spiral").with_settings(epochs=None)
    app.load(project.changed(data=project.data.changed(source=TableFile(path=str(file)))))
    app.train(steps=20)
    model = app.model()
    app.never_ask()
    app.window.close()

    app = open_app()
    opening, view = app.document.project, tab(app)
    press(app, view, 0, view.restore)
    assert app.document.project == model.project
    assert app.document.obstacle is None
    np.testing.assert_array_equal(app.model().single.weights.flat, model.single.weights.flat)
    app.keys("Ctrl+Z")
    assert app.document.project == opening


def test_compare_overlay_rename_export_and_delete(app, answers, tmp_path):
    trained(app)
    trained(app, activation="sigmoid")
    view = tab(app)
    assert view.table.cells.headings[7:] == ["Activation"]
    press(app, view, 0, view.overlay)
    press(app, view, 0, view.rename)
    app.enter("<b>mine")
    app.settle()
    assert [overlay.name for overlay, _, _ in view.loss.overlaid] == ["<b>mine"]
    answers.give(tmp_path / "mine.npz", 0)
    app.click(view.export)
    app.settle()
    np.testing.assert_array_equal(
        load_model(tmp_path / "mine.npz").single.weights.flat,
        app.model().single.weights.flat,
    )
    app.click(view.delete)
    app.settle()
    assert [run.name for run in view.runs] == ["Run 1"]
    assert not app.training.overlays


def test_five_seeds_give_a_band_around_the_open_run(app):
    trained(app)
    runs = tab(app)
    app.click(runs.repeat)
    app.settle()
    ((overlay, _, _),) = runs.loss.overlaid
    loss = app.training.snapshot.history.validation_loss.last
    assert overlay.name == "median of 5"
    assert overlay.band.low[-1] - 1e-6 <= loss <= overlay.band.high[-1] + 1e-6
    assert overlay.band.low[-1] < overlay.band.median[-1] < overlay.band.high[-1]


def start_sweep(app, setting, values):
    view = tab(app, "sweep")
    view.setting.setCurrentText(setting)
    view.seeds.setCurrentText("1")
    app.click(view.values)
    app.keys("Ctrl+A")
    app.enter(values)
    return view


def test_a_sweep_plots_its_scores_shows_failures_and_applies_a_value(app):
    app.load(template("spiral").with_settings(epochs=3, norm="batch"))
    view = start_sweep(app, "Batch size", "many")
    assert "batch_size" in view.status.text.text()
    start_sweep(app, "Batch size", "1, 16, 64")
    app.settle()
    assert view.table.cells.rows[0][-1].startswith("1 failed")
    assert [point.x for point in view.by_setting.value.points] == [16, 64]
    assert {point.x for point in view.by_size.value.points} == {app.document.survey.parameters}
    press(app, view, 2, view.use)
    assert app.document.project.training.batch_size == 64


@pytest.mark.parametrize("closing", [False, True])
def test_an_endless_sweep_ends_on_cancel_or_close_and_keeps_what_finished(app, closing):
    view = start_sweep(app, "Epochs", "1, 100000000")
    app.wait(lambda: view.summaries)
    if closing:
        app.never_ask()
        app.window.close()
    else:
        app.click(view.status.cancel)
        app.settle()
        assert view.status.text.text().startswith("Cancelled after 1 of 2")
    assert [point.x for point in view.by_setting.value.points] == [1]


def test_every_suggestion_can_be_typed_back_and_planned(app):
    project = app.document.project
    for variable in variables(project):
        values = variable.parse(", ".join(map(variable.text, variable.suggested)))
        assert len(plan(project, {variable.name: values})) == len(variable.suggested), variable
