"""Dates give their weekday and hour, and a target that is never negative is not predicted so."""

from dataclasses import replace

import numpy as np
import pandas as pd

import engine
from engine.data.dataset import load_dataset
from engine.runs.run import fit


def project_of(frame, folder, **settings):
    frame.to_csv(folder / "rows.csv", index=False)
    targets = {"target": [name for name in frame if name.startswith("y")]}
    return engine.new_project(folder / "rows.csv", [], None, targets, **settings)


def slots_of(dates, folder):
    frame = pd.DataFrame({"at": dates, "y": np.random.default_rng(0).normal(size=len(dates))})
    dataset = load_dataset(project_of(frame, folder, scale="none").data)
    names = np.array(dataset.encoder.inputs.input_names(()))
    is_slot = np.char.startswith(names, "at = ")
    return dates[dataset.train.index], [[*names[is_slot & (x == 1)]] for x in dataset.train.x]


def test_dates_give_their_weekday_and_hour_where_they_go_round_them(tmp_path):
    dates, slots = slots_of(pd.date_range("1969-12-01", periods=1500, freq="h"), tmp_path)
    assert slots == [[f"at = {each:%a}", f"at = {each.hour}h"] for each in dates]
    dates, slots = slots_of(pd.date_range("2024-01-01", periods=900), tmp_path)
    assert slots == [[f"at = {each:%a}"] for each in dates]
    for periods, step in ((900, "7D"), (900, "min"), (60, "D")):
        assert not any(
            slots_of(pd.date_range("2024-01-01", periods=periods, freq=step), tmp_path)[1]
        )


def test_each_target_has_its_own_floor_until_negative_rows_lift_it(tmp_path):
    x = np.random.default_rng(0).normal(size=200)
    frame = pd.DataFrame({"x": x, "y1": x.clip(0), "y2": x + x**2 / 9})
    project, low = project_of(frame, tmp_path, epochs=20, lr=0.05), pd.DataFrame({"x": [-3.0]})
    model, dataset = engine.train(project), load_dataset(project.data)
    ((first, second),) = model.predict(low)
    assert first == 0 > second
    test = frame.iloc[dataset.test.index]
    errors = model.predict(test) - test[["y1", "y2"]].to_numpy()
    np.testing.assert_allclose(model.run.scores["test"]["mae"], np.abs(errors).mean(), rtol=1e-5)

    project_of(frame.assign(y1=x.clip(-0.1)), tmp_path)
    more = fit(project.with_settings(epochs=21), load_dataset(project.data, model.encoders), model)
    assert more.predict(low)[0, 0] < 0


def test_a_target_in_percent_stays_in_percent_unless_an_old_model_learned_fractions(tmp_path):
    x = np.random.default_rng(0).normal(size=100)
    frame = pd.DataFrame({"x": x, "y": [f"{14 + each:.2f}%" for each in x]})
    project = project_of(frame, tmp_path, epochs=20, lr=0.05)
    model = engine.train(project)
    np.testing.assert_allclose(model.predict(frame), 14 + x, atol=0.2)
    assert engine.evaluate(model, frame).scores["mae"] < 0.2
    old = replace(model.encoder, targets=model.encoder.targets.changed(in_percent=False))
    np.testing.assert_allclose(load_dataset(project.data, old).raw.y, (14 + x) / 100, atol=1e-4)
