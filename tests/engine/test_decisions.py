"""Thresholds, calibration, prediction intervals and drift, tried on fresh rows."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import engine
from engine import InputError
from engine.data.dataset import load_dataset
from engine.decisions.thresholds import Curves, Rule
from engine.evaluation.outcomes import outcome_of, reliability_of
from engine.runs.side_by_side import LiveTrial
from engine.runs.trials import rivals, varied
from tests.engine.files.exported import assert_torch_agrees, session_of

pytestmark = pytest.mark.filterwarnings("ignore::engine.DataWarning")
RECIPE = (Path(__file__).parents[2] / "docs/formats.md").read_text("utf-8").split("```python")[1]


def people(rows, seed=0):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame({"age": rng.normal(size=rows), "debt": rng.normal(size=rows)})
    frame["town"] = rng.choice(list("abc"), rows)
    risk = 1.5 * frame["debt"] - frame["age"] + rng.logistic(size=rows)
    frame["late"] = np.where(risk > 2, "late", "on time")
    frame["grade"] = np.array(["low", "mid", "top"])[np.digitize(risk, [1, 3])]
    frame["cost"] = 10 * frame["debt"] + np.exp(frame["debt"] / 2) * rng.normal(0, 3, rows)
    return frame


FRESH = people(10_000, seed=1)


@pytest.fixture(scope="module")
def project_for(tmp_path_factory):
    people(2000).to_csv(path := tmp_path_factory.mktemp("people") / "people.csv", index=False)

    def project_for(target, **settings):
        table = {"target": target, "ignore": [*{"late", "grade", "cost"} - {target}]}
        settings = {"epochs": 4, "lr": 0.02, "folds": 3} | settings
        return engine.new_project(path, [8], None, table, **settings)

    return project_for


@pytest.fixture(scope="module")
def flagger(project_for):
    project = project_for("late", class_weights="balanced", threshold="recall=0.8")
    return engine.train(project.blended_with([varied(project, {"hidden": [4]})]))


def out_of_fold(model):
    return model.answered(load_dataset(model.project.data, model.encoders), "validation")


@pytest.mark.parametrize(
    ("rule", "flagged"),
    [
        ("recall=0.75", 4),
        ("recall=1", 7),
        ("precision=0.75", 4),
        ("precision=1", 2),
        ("top=0.5", 5),
        ("top=0", 0),
        ("cost=0.5", 2),
        ("cost=3", 7),
    ],
)
def test_each_rule_flags_the_rows_that_it_says(rule, flagged):
    positive, chance = np.array([1, 1, 0, 1, 0, 0, 1, 0, 0, 0], bool), np.linspace(1, 0.1, 10)
    assert (chance >= Curves.of(positive, chance).threshold(Rule.parse(rule))).sum() == flagged


def test_a_chosen_recall_of_the_rarer_class_holds_on_fresh_rows(flagger):
    recall = outcome_of(out_of_fold(flagger), flagger.decision).recall
    assert recall.value == pytest.approx(0.8, abs=0.01)
    fresh = np.mean(flagger.predict(FRESH)[FRESH["late"] == "late"] == "late")
    found = engine.evaluate(flagger, FRESH).outcome.recall
    assert found.value == pytest.approx(fresh)
    lows, highs = zip(recall.interval, found.interval, strict=True)  # the fresh rows have luck too
    assert max(lows) < min(highs)


@pytest.mark.parametrize(
    ("target", "bending"), [("late", {"loss": "focal"}), ("grade", {"class_weights": "balanced"})]
)
def test_bent_probabilities_are_corrected_and_no_class_changes(project_for, target, bending):
    project = project_for(target, **bending)
    corrected, bent = engine.train(project), engine.train(project.changed(calibrate="off"))
    shares = (FRESH[target].to_numpy()[:, None] == corrected.labels).mean(axis=0)
    assert np.abs(bent.predict_proba(FRESH).mean(axis=0) - shares).max() > 0.06
    assert corrected.predict_proba(FRESH).mean(axis=0) == pytest.approx(shares, abs=0.02)
    assert reliability_of(out_of_fold(bent), 0).trusted is False
    assert reliability_of(out_of_fold(corrected), 0).trusted
    assert np.mean(corrected.predict(FRESH) == bent.predict(FRESH)) > 0.999


@pytest.mark.parametrize("target", ["late", "grade"])
def test_every_export_flags_the_same_rows(flagger, project_for, target, tmp_path):
    top = project_for("grade", loss="focal", threshold="top=0.4", positive="mid", folds=1)
    model, rows = flagger if target == "late" else engine.train(top), FRESH.head(200)
    wanted, chances = model.predict(rows), model.predict_proba(rows)
    assert (wanted != model.labels[chances.argmax(axis=1)]).sum() > 10

    assert_torch_agrees(model, rows, tmp_path)
    assert (engine.load_model(tmp_path / "model.npz").predict(rows) == wanted).all()
    feed = {name: rows[[name]].to_numpy("f4") for name in ("age", "debt")}
    given, classes = session_of(model, tmp_path).run(
        None, feed | {"town": rows[["town"]].to_numpy(object)}
    )
    assert given == pytest.approx(chances, abs=1e-4)
    assert (model.labels[classes.ravel()] == wanted).all()
    exec(RECIPE.split("```")[0], recipe := {})
    moved = np.flatnonzero(wanted != model.labels[chances.argmax(axis=1)])
    for at in [0, 1, 2, *moved[:3]]:
        row = rows.iloc[at].to_dict()
        assert recipe["label"](tmp_path / "model.npz", row) == wanted[at]
        answers = recipe["answers"](tmp_path / "model.npz", row)
        assert [*answers.values()] == pytest.approx(chances[at], abs=1e-4)


def test_a_live_rival_is_scored_as_its_finished_model_is(project_for):
    project = project_for("late", class_weights="balanced", threshold="top=0.5", epochs=1, folds=1)
    (trial,) = rivals({"one": project}, 1)
    live = LiveTrial(trial, load_dataset(project.data))
    live.run.finish()
    wanted = engine.train(project).run.scores["validation"]
    for name in ("f1", "log_loss"):
        assert live.result(trial).validation[name] == pytest.approx(wanted[name], abs=1e-4)


def test_prediction_intervals_cover_fresh_rows_and_widen_where_errors_do(project_for):
    model = engine.train(project_for("cost"))
    lower, upper = model.predict_interval(FRESH)
    inside = (lower <= FRESH["cost"]) & (FRESH["cost"] <= upper)
    assert 0.87 < inside.mean() < 0.93
    assert engine.evaluate(model, FRESH).coverage["cost"].value == pytest.approx(inside.mean())
    widths = upper - lower
    assert widths[FRESH["debt"] > 1].mean() > 2 * widths[FRESH["debt"] < -1].mean()
    with pytest.raises(InputError, match="validation rows"):
        engine.train(project_for("cost", folds=1, validation=0, epochs=0)).predict_interval(FRESH)


def test_only_the_columns_that_moved_have_drifted(flagger):
    assert engine.evaluate(flagger, FRESH).drift == []
    assert engine.evaluate(flagger, FRESH.head(30)).drift == []
    moved = FRESH.assign(age=FRESH["age"] + 0.5, town=FRESH["town"].replace("a", "b"))
    town, age = engine.evaluate(flagger, moved).drift
    assert (town.column, age.column) == ("town", "age")
    assert town.moved == pytest.approx(1 / 3, abs=0.04)


def test_rows_without_a_usable_target_are_named_and_not_scored(flagger):
    rows = FRESH.head(100).copy()
    rows.loc[:4, "late"] = [None, None, "lost", "lost", "lost"]
    found = engine.evaluate(flagger, rows)
    assert found.rows == 95
    assert any("no class called 'lost'" in str(caution.message) for caution in found.cautions)
    with pytest.raises(InputError, match="need their true values, in: late"):
        engine.evaluate(flagger, rows.drop(columns="late"))
