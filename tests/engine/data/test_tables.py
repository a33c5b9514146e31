"""Roles, splits and encoding of tables."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import engine
from engine import InputError
from engine.data.dataset import load_dataset
from engine.data.tables.description import describe_table
from engine.messages import no_progress
from engine.runs.run import Run, fit


def customers(rows=300, seed=0):
    rng = np.random.default_rng(seed)
    spend = rng.normal(100, 20, rows).round(2)
    return pd.DataFrame(
        {
            "customer_id": 5000 + rng.permutation(rows),
            "name": [f"person {n}" for n in range(rows)],
            "joined": np.datetime64("2021-01-01") + rng.integers(0, 900, rows).astype("m8[D]"),
            "plan": rng.choice(["basic", "plus", "None"], rows),
            "shop": rng.integers(0, 30, rows),
            "spend": spend,
            "constant": 7,
            "empty": np.nan,
            "churn": np.where(spend + rng.normal(0, 10, rows) > 100, "yes", "no"),
        }
    )


@pytest.fixture
def project_of(tmp_path):
    def make(frame, table=None, **settings):
        frame.to_csv(tmp_path / "table.csv", index=False)
        return engine.new_project(tmp_path / "table.csv", [8], table=table, **settings)

    return make


def test_roles_and_task_are_suggested_with_reasons(project_of):
    table = describe_table(project_of(customers()).data.source)
    ignored = {
        column.name: str(column.reason) for column in table.columns if column.role == "ignored"
    }
    assert ignored == {
        "customer_id": "it numbers the rows",
        "name": "it is free text or an identifier",
        "constant": "it never changes",
        "empty": "it is empty",
    }
    assert (table.targets, table.task, table.problem) == (("churn",), "classification", None)
    assert [column.type for column in table.columns[2:5]] == ["date", "category", "number"]
    assert [sum(column.distribution.counts) for column in table.columns[2:8]] == [300] * 5 + [0]
    assert not any("leak" in str(note) or "imbalance" in str(note) for note in table.notes)


def test_leaks_and_imbalance_are_pointed_out(project_of):
    frame = customers()
    frame["churn"] = np.where(frame.index % 20 == 0, "yes", "no")
    frame["refund"] = (frame["churn"] == "yes") * frame["spend"]
    frame["cents"] = frame["spend"] * 100
    notes = [str(note) for note in describe_table(project_of(frame).data.source).notes]
    assert [note.split()[0] for note in notes if "leak" in note] == ["refund"]
    assert any("'yes' has 15 of 300 rows" in note for note in notes)
    notes = describe_table(project_of(frame, {"target": "spend"}).data.source).notes
    assert [str(note).split()[0] for note in notes if "leak" in str(note)] == ["cents"]


def test_a_missing_code_is_reported_and_reversible(project_of):
    frame = customers()
    frame.loc[:49, "spend"] = -200
    dataset = load_dataset(project_of(frame, {"target": "spend"}).data)
    assert (len(dataset.raw.y), dataset.raw.y.min() > 0) == (250, True)
    assert any("-200 is read as a missing value in spend" in str(n) for n in dataset.notes)
    kept = load_dataset(project_of(frame, {"target": "spend", "missing_code": "none"}).data)
    assert len(kept.raw.y) == 300


@pytest.mark.parametrize("labels", [["cat", "dog", "猫"], [1, 5, 9]])
def test_awkward_labels_and_rows_work(project_of, tmp_path, labels):
    frame = customers().assign(churn=lambda f: np.array(labels, object)[(f.spend > 100) * 1])
    frame.loc[0, "churn"] = labels[2]
    frame.loc[[1, 2], "churn"] = None
    project = project_of(frame, {"feature": ["constant", "empty"]}, epochs=40, lr=0.01)
    engine.train(project).save(tmp_path / "model.npz")
    model = engine.load_model(tmp_path / "model.npz")
    assert model.labels.tolist() == labels
    predicted = model.predict(frame)
    assert np.mean(predicted[3:] == frame["churn"][3:]) > 0.9
    assert np.array_equal(model.predict(tmp_path / "table.csv"), predicted)


def test_letters_in_both_cases_stay_apart(project_of):
    frame = pd.DataFrame({"x": np.arange(80.0) / 2, "label": list("abcdABCD") * 10})
    assert len(load_dataset(project_of(frame).data).encoder.targets.labels) == 8


def test_held_back_rows_shape_nothing_in_the_encoder(project_of):
    frame = customers(900).assign(shop=lambda f: "s" + (f.index % 90).astype(str))
    before = load_dataset(project_of(frame, ramps=4).data)
    held = np.concatenate([before.validation.index, before.test.index])
    frame.loc[held, ["spend", "plan", "shop"]] = 1e6, "gold", "s1"
    settings = project_of(frame, ramps=4).data
    after = replace(before, raw=settings.source.load(no_progress)).without([], settings)
    assert after.encoder.inputs == before.encoder.inputs
    assert np.array_equal(after.train.x, before.train.x)


def test_an_outlier_does_not_flatten_its_column(project_of):
    frame = customers()[["spend", "churn"]]
    frame.loc[:3, "spend"] = 1e9
    x = load_dataset(project_of(frame).data).train.x[:, 0]
    assert np.subtract(*np.quantile(x, [0.75, 0.25])) > 0.3


def test_scale_none_means_none(project_of):
    frame = customers()[["shop", "spend"]].assign(y=lambda f: f.spend * 2.5)
    frame.loc[0, "shop"] = 10**6
    dataset = load_dataset(project_of(frame, scale="none", ramps=8).data)
    rows = frame.to_numpy(np.float32)[dataset.train.index]
    assert np.array_equal(np.hstack([dataset.train.x, dataset.train.y]), rows)


def test_many_categories_are_not_one_hot_and_hide_each_rows_own_target(project_of):
    rng = np.random.default_rng(0)
    codes, noise = rng.integers(0, 1000, 6000), rng.normal(size=6000)
    frame = pd.DataFrame({"code": [f"c{code}" for code in codes], "y": noise})
    dataset = load_dataset(project_of(frame).data)
    assert dataset.signature.input_shape == (2,)
    assert abs(np.corrcoef(dataset.train.x[:, 1], dataset.train.y[:, 0])[0, 1]) < 0.08
    dataset = load_dataset(project_of(frame.assign(y=codes + noise)).data)
    assert np.corrcoef(dataset.test.x[:, 1], dataset.test.y[:, 0])[0, 1] > 0.8


def test_groups_stay_together_and_the_future_is_held_back(project_of):
    frame = customers()
    dataset = load_dataset(project_of(frame, {"group_by": "shop"}).data)
    shops = [set(frame["shop"][rows.index]) for rows in dataset.splits.values()]
    assert sum(map(len, shops)) == len(set.union(*shops)) == 30
    assert "shop" not in dataset.raw.columns
    assert 35 <= len(dataset.test) <= 55
    dataset = load_dataset(project_of(frame, {"order_by": "joined"}).data)
    train, validation, test = (frame["joined"][rows.index] for rows in dataset.splits.values())
    assert train.max() < validation.min() <= validation.max() < test.min()
    with pytest.raises(InputError, match="too few different values"):
        load_dataset(project_of(frame, {"group_by": "constant"}).data)


def test_two_numbers_make_a_plane(project_of):
    frame = customers()[["shop", "spend", "churn"]]
    dataset = load_dataset(project_of(frame, ramps=4).data)
    assert dataset.plane_names == ("shop", "spend")
    assert np.array_equal(dataset.encode_plane(dataset.plane[dataset.test.index]), dataset.test.x)
    assert load_dataset(project_of(customers()).data).plane is None


def test_choices_are_saved_with_the_project_and_no_rows_with_the_model(project_of, tmp_path):
    table = {"type": "shop=category", "feature": "name", "order_by": "joined", "decimal": "point"}
    project = project_of(customers(), table, epochs=1)
    engine.save_project(project, tmp_path / "p.mlp.json")
    assert engine.load_project(tmp_path / "p.mlp.json") == project
    engine.train(project).save(tmp_path / "model.npz")
    with np.load(tmp_path / "model.npz") as file:
        meta = json.dumps(json.loads(str(file["meta"])))
    assert "person" not in meta
    assert str(tmp_path) not in meta


def test_resuming_on_changed_data_marks_the_test_score(project_of, tmp_path):
    frame = customers(900).assign(shop=lambda f: "s" + (f.index % 90).astype(str))
    engine.train(project_of(frame, epochs=1)).save(tmp_path / "model.npz")
    model = engine.load_model(tmp_path / "model.npz")
    assert Run(model.project, load_dataset(model.project.data, model.encoder), model).test_held_out

    project_of(frame[::-1][frame.columns[::-1]].assign(constant=np.arange(900) % 5))
    changed = load_dataset(model.project.data, model.encoder)
    assert changed.raw.columns == model.encoder.inputs.columns and model.single.holds_out(changed)
    project_of(frame.assign(spend=frame.spend + 1))
    changed = load_dataset(model.project.data, model.encoder)
    resumed = fit(model.project.with_settings(epochs=2), changed, model)
    assert not resumed.scored(changed).run.test_held_out
    assert not Run(resumed.project, changed, resumed).test_held_out


def test_the_documented_numpy_example_gives_the_models_answers(project_of, tmp_path):
    page = (Path(__file__).parents[3] / "docs" / "formats.md").read_text("utf-8")
    exec(page.split("```python")[1].split("```")[0], example := {})
    frame = customers(900).assign(shop=lambda f: "s" + (f.index % 90).astype(str))
    frame.loc[:20, ["spend", "plan"]] = None
    model = engine.train(project_of(frame, ramps=4, epochs=2))
    model.save(tmp_path / "model.npz")
    for row in (
        {"joined": "2022-03-04", "plan": "plus", "shop": "s7", "spend": 1e4},
        {"joined": "2030-01-01", "plan": None, "shop": "new", "spend": None},
    ):
        days = np.datetime64(row["joined"]).astype(int)
        found = example["answers"](tmp_path / "model.npz", row | {"joined": days})
        assert list(found) == ["no", "yes"]
        assert np.allclose([*found.values()], model.predict_proba(pd.DataFrame([row])), atol=1e-5)
