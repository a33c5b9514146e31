"""Leaks are named, slips are left out, and easy tables and heavy tails are left alone."""

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

from engine.data.dataset import DataSettings, load_dataset, without_columns
from engine.data.odd_targets import odd_rows
from engine.data.sources import find_source

ROWS = 600


@pytest.fixture
def settings_of(tmp_path):
    def settings_of(frame, **settings):
        frame.to_csv(tmp_path / "table.csv", index=False)
        return DataSettings(source=find_source(tmp_path / "table.csv"), **settings)

    return settings_of


def table():
    rng = np.random.default_rng(0)
    numbers = {name: rng.lognormal(3, 0.5, ROWS).round(2) for name in "abcde"}
    flags = {name: (rng.random(ROWS) < 0.1).astype(int) for name in "pqrs"}
    kinds = {name: rng.choice(["left", "right"], ROWS) for name in "uv"}
    return pd.DataFrame(numbers | flags | kinds)


def leaks(dataset):
    return ["".join(c.columns) for c in dataset.cautions if c.kind == "leak"]


LEAKS = {
    "any flag": ("pqr", lambda f: f.assign(y=f.p | f.q | f.r)),
    "two that differ": ("uv", lambda f: f.assign(y=f.u != f.v)),
    "missing cells": (
        "ab",
        lambda f: f.assign(
            a=f.a.where(f.d > 30), b=f.b.where(f.e > 30), y=(f.d > 30) | (f.e > 30)
        ).drop(columns=["d", "e"]),
    ),
    "amounts above 0": (
        "ab",
        lambda f: f.assign(a=f.a * f.p, b=f.b * f.q, y=f.p | f.q).drop(columns=["p", "q"]),
    ),
    "sum": ("abc", lambda f: f.assign(y=f.a + f.b - f.c)),
    "sum with slips": ("ab", lambda f: f.assign(y=f.a + f.b + 40 * (f.index < 6))),
    "product": ("ad", lambda f: f.assign(y=(f.a * f.d).round(2))),
    "either limit": ("ab", lambda f: f.assign(y=(f.a > 30) | (f.b < 14))),
    "comparison": ("bc", lambda f: f.assign(y=f.b > f.c)),
    "ratio": ("ab", lambda f: f.assign(y=f.a / f.b**2 > 0.05)),
    "grades": ("abc", lambda f: f.assign(y=pd.qcut(f.a + f.b + f.c, 3, ["x", "y", "z"]))),
    "price list": ("pu", lambda f: f.assign(y=np.where(f.u == "left", 1.5, 7.5 - 5 * f.p))),
}


@pytest.mark.parametrize("kind", LEAKS)
def test_columns_that_give_the_target_away_together_are_named(settings_of, kind):
    names, make = LEAKS[kind]
    dataset = load_dataset(settings_of(make(table())))
    assert leaks(dataset) == [names]
    assert dataset.cautions[0].kind == "leak"


def test_easy_tables_and_noise_are_not_accused(settings_of):
    for load in (datasets.load_iris, datasets.load_wine, datasets.load_breast_cancer):
        assert not leaks(load_dataset(settings_of(load(as_frame=True).frame)))
    frame, noise = table(), np.random.default_rng(1).normal(size=ROWS)
    drift = frame.assign(day=pd.date_range("2020-01-01", periods=ROWS), y=noise.cumsum())
    for y in (noise, noise > 2, frame.a + frame.b + 4 * noise, frame.a + 3 * noise > frame.b):
        assert not leaks(load_dataset(settings_of(frame.assign(y=y))))
    assert not leaks(load_dataset(settings_of(drift)))
    assert not leaks(load_dataset(settings_of(frame[["a", "b"]].assign(y=frame.a + frame.b))))


def test_a_leak_can_be_left_out_on_the_same_split(settings_of):
    dataset = load_dataset(settings := settings_of(LEAKS["any flag"][1](table())))
    names = dataset.cautions[0].columns
    fewer = dataset.without(names, settings)
    assert all(map(np.array_equal, fewer.parts, dataset.parts, strict=True))
    assert fewer.encoder.inputs.columns == tuple("abcdesuv")
    again = load_dataset(without_columns(settings, names))
    assert again.raw.columns == fewer.raw.columns and not leaks(again)


@pytest.mark.parametrize(
    "slips", [{7: 1e6}, {7: -5000}, {7: 290}, {7: 4500, 300: 99999, 500: 99999.5}]
)
def test_a_mistyped_target_is_left_out_and_its_line_named(settings_of, slips):
    frame = table().assign(y=lambda f: f.a + f.b + f.index % 9)
    frame.loc[list(slips), "y"] = list(slips.values())
    dataset = load_dataset(settings := settings_of(frame))
    assert set(range(ROWS)) - set(np.concatenate(dataset.parts)) == set(slips)
    (caution,) = (c for c in dataset.cautions if c.kind == "odd-target")
    assert f"line {', '.join(str(row + 2) for row in slips)} (" in str(caution.message)
    kept = load_dataset(settings.changed(odd_targets="keep"))
    assert sum(map(len, kept.parts)) == ROWS and "are kept" in str(kept.cautions[0].message)


def test_heavy_tails_are_kept():
    rng = np.random.default_rng(0)
    tails = (
        lambda n: rng.lognormal(0, 2.5, n),
        lambda n: rng.pareto(1, n),
        lambda n: rng.standard_cauchy(n),
        lambda n: rng.lognormal(8, 2, n) * (rng.random(n) < 0.05),
    )
    cut = [len(odd_rows(tail(n), ())) > 0 for tail in tails for n in (60, 2000) for _ in range(50)]
    assert np.mean(cut) < 0.02


def test_a_giant_that_its_inputs_explain_is_kept(settings_of):
    frame = table()
    frame.loc[3, "a"] = 1e5
    dataset = load_dataset(settings_of(frame.assign(y=frame.a * 3 + frame.index % 50)))
    assert sum(map(len, dataset.parts)) == ROWS
