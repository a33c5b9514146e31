"""An analyst's whole job, with the mouse and the keys."""

import csv

import numpy as np
import pytest

import engine
from playground.results.assessing import AssessmentDialog
from tests.engine.files.exported import assert_torch_agrees
from tests.engine.test_decisions import people
from tests.playground.results.test_errors_and_explain import at, press, retype
from tests.playground.results.test_errors_and_explain import trained as shown
from tests.playground.tables import accept, choose, open_table, write_customers

pytestmark = pytest.mark.filterwarnings("ignore::engine.DataWarning")


def test_from_a_table_to_flagged_rows_with_reasons_and_a_report(app, answers, tmp_path):
    onnxruntime = pytest.importorskip("onnxruntime")

    columns = ["age", "debt", "late"]
    people(400)[columns].to_csv(tmp_path / "old.csv", index=False)
    (fresh := people(60, seed=2)[columns]).to_csv(tmp_path / "new.csv", index=False)
    accept(app, open_table(app, tmp_path / "old.csv"))
    app.document.edit("", app.document.project.with_settings(epochs=8, lr=0.02, folds=2))
    app.settle()
    app.train()
    app.keys("Ctrl+4")
    app.settle()
    view, bar, trained = app.results.page.view, app.views.run_bar, app.document.run
    headline = view.summary.banner.headline.text()
    assert headline.startswith(f"Finding late = late: ROC AUC {bar.score.value.text()}, likely")
    assert all(end in headline for end in bar.interval.text().split("–"))
    assert len(view.summary.standings.value.standings) == 4

    press(app, view.tabs["decision"])
    flags = view.decision.flags
    app.drag(at(app, flags.plot, 0.2, 0.5), at(app, flags.plot, 0.6, 0.5))
    app.settle()
    assert abs(flags.plot.value.outcome.flagged.value - 0.6) < 0.02
    choose(app, flags.rule, "Reach a recall of")
    app.activate()
    retype(app, flags.amount, "80%")
    assert app.document.project.threshold == "recall=0.8" and app.document.run is trained
    assert 0.8 <= flags.plot.value.outcome.recall.value < 0.82
    threshold = flags.plot.value.threshold

    press(app, view.tabs["explain"])
    retype(app, view.explain.finder, "17")
    why = view.explain.why.value.explanation
    assert why.output == "late"
    assert np.isclose(why.base + sum(why.contributions.values()), why.prediction)

    answers.give(tmp_path / "new.csv", tmp_path / "out.csv")
    press(app, view.explain.reasons)
    (dialog,) = app.window.findChildren(AssessmentDialog)
    assert "On 60 rows of new.csv: ROC AUC" in dialog.heading.text()
    dialog.close()
    app.activate()
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    flagged = [row["prediction"] == "late" for row in rows]
    chances = np.array([float(row["probability_late"]) for row in rows])
    assert flagged == list(chances >= threshold) != list(chances >= 0.5)
    assert all(row["reason_1"].startswith(("age", "debt")) for row in rows)

    answers.give(tmp_path / "report.html", tmp_path / "m.npz", tmp_path / "m.onnx")
    press(app, view.report_button)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert page.index(headline) < page.index(f"from a probability of {threshold:.4g}")
    app.keys("Ctrl+E")
    app.settle()
    app.actions["export-onnx"].trigger()
    app.settle()
    model = engine.load_model(tmp_path / "m.npz")
    assert list(model.predict(fresh) == "late") == flagged
    assert_torch_agrees(model, fresh, tmp_path)
    feed = {name: fresh[[name]].to_numpy("f4") for name in ("age", "debt")}
    (classes,) = onnxruntime.InferenceSession(tmp_path / "m.onnx").run(["class_index"], feed)
    assert list(model.labels[classes.ravel()] == "late") == flagged

    for _ in ("the amount", "the rule"):
        app.actions["undo"].trigger()
    app.settle()
    assert app.document.project.threshold.startswith("top=") and app.document.run.is_trained


def test_one_target_is_chosen_for_every_card_and_predict_adds_its_ends(app, answers, tmp_path):
    customers = write_customers(tmp_path / "customers.csv")
    view = shown(app, customers, "summary", {"target": ["spend", "noise"]}, epochs=2)
    band, explained = view.summary.band, view.summary.explained.view
    choose(app, band.target, "noise")
    app.activate()
    choose(app, band.level, "80% interval")
    app.activate()
    assert band.plot.value.name == explained.why.value.explanation.output == "noise"
    answers.give(customers, out := tmp_path / "out.csv")
    press(app, view.predict_button)
    app.window.findChild(AssessmentDialog).close()
    rows = csv.DictReader(out.read_text("utf-8").replace(",", ".").splitlines(), delimiter=";")
    wanted = app.model().predict_interval(customers, 0.8)[1][:, 1]
    assert [float(row["upper_noise"]) for row in rows] == pytest.approx(wanted, rel=1e-4)
