from dataclasses import replace
from itertools import product
from math import factorial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import engine
from engine.data.new_rows import read_new_rows
from engine.design.stack import chain
from engine.evaluation import shapley
from engine.evaluation.effects import effect_of
from engine.evaluation.explanation import reason_columns, what_matters
from engine.evaluation.shapley import Effort, Shapley
from engine.evaluation.values import background_of, columns_of, value_text, with_column, with_typed
from engine.layers import Dense, Gain, Norm

pytestmark = pytest.mark.filterwarnings("ignore::engine.DataWarning")
OLD = Path(__file__).parents[1] / "fixtures/format-1"
SAMPLED = Effort(0, 1)


@pytest.fixture(scope="module")
def homes(tmp_path_factory):
    rng, rows = np.random.default_rng(0), 400
    size = rng.uniform(30, 200, rows).round()
    frame = pd.DataFrame({"size": size, "rooms": (size / 30 + rng.normal(0, 0.5, rows)).round()})
    frame["town"] = rng.choice(["a", "b", "=c"], rows, p=[0.5, 0.25, 0.25])
    frame["share"] = [f"{n}%" for n in rng.integers(100, size=rows)]
    frame["noise"] = np.where(rng.random(rows) < 0.2, np.nan, rng.random(rows))
    frame["price"] = 1000 * size * np.where(frame["town"] == "b", 2, 1)
    frame["dear"] = np.where(frame["price"] > 170_000, "yes", "no")
    frame["band"] = pd.qcut(frame["price"], 3, ["low", "middle", "high"])
    frame["tax"] = frame["rooms"] * 10.5
    frame.to_csv(path := tmp_path_factory.mktemp("homes") / "homes.csv", index=False)
    return path


def trained(homes, *targets, hidden=(16,), **settings):
    ignored = [name for name in ("price", "dear", "band", "tax") if name not in targets]
    table = {"target": list(targets), "ignore": ignored}
    settings = {"epochs": 15, "lr": 0.02} | settings
    return engine.train(engine.new_project(homes, hidden, table=table, **settings))


@pytest.fixture(scope="module")
def prices(homes):
    return trained(homes, "price", epochs=30)


def read(model, path):
    return read_new_rows(path, model.encoders[0]).inputs


def by_definition(model, row):
    """The Shapley sum over all subsets, with each mixed row put through the model itself."""
    background = background_of(model)
    own = columns_of(model, row[np.zeros(len(background), int)])
    count, worth = len(own), {}
    for kept in product((0, 1), repeat=count):
        mixed = background
        for index in np.flatnonzero(kept):
            mixed = with_column(mixed, index, own[index])
        worth[kept] = model.outputs(mixed).mean(axis=0, dtype=float)
    values = np.zeros((count, len(worth[kept])))
    for kept, index in product(worth, range(count)):
        if not kept[index]:
            weight = factorial(sum(kept)) * factorial(count - sum(kept) - 1) / factorial(count)
            values[index] += weight * (worth[(*kept[:index], 1, *kept[index + 1 :])] - worth[kept])
    return values


@pytest.mark.parametrize(
    ("targets", "settings"),
    [
        (["dear"], {"folds": 3, "ramps": 4, "class_weights": "balanced", "epochs": 5}),
        (["band"], {"norm": "layer", "hidden": (8, 8)}),
        (["price", "tax"], {"hidden": ()}),
        (["dear"], {"hidden": (8,), "skip": True}),  # as wide as the inputs, which go round it
    ],
)
def test_contributions_are_shapley_values_and_add_up(homes, targets, settings):
    model = trained(homes, *targets, **settings)
    row = read(model, homes)[7:8]
    wanted, exact = by_definition(model, row), Shapley(model).of(row)
    size = 1 if len(model.labels) else np.abs(wanted).max(axis=0)
    assert exact.values[0] / size == pytest.approx(wanted / size, abs=1e-4)
    assert not exact.errors.any()
    quick = Shapley(model, SAMPLED)
    assert not quick.is_exact
    for shares in (exact, quick.of(row)):
        assert shares.values[0] / size == pytest.approx(wanted / size, abs=0.03)
        assert shares.base + shares.values[0].sum(axis=0) == pytest.approx(
            model.outputs(row)[0].astype(float), rel=1e-9
        )


def test_a_blend_is_explained_whatever_its_designs_begin_with(homes):
    table = {"target": "dear", "ignore": ["price", "band", "tax"]}
    project = engine.new_project(homes, [8], table=table, epochs=3, lr=0.02, folds=2, ramps=3)
    firsts = (Gain(), Norm(norm="layer"))  # the second mixes the columns
    others = [project.changed(design=chain([first, Dense(units=6)])) for first in firsts]
    model = engine.train(project.blended_with(others))
    row = read(model, homes)[3:4]
    assert len(model.members) == 6
    assert Shapley(model).of(row).values[0] == pytest.approx(by_definition(model, row), abs=1e-4)


def test_the_predicted_class_follows_the_threshold(homes):
    model = trained(homes, "dear", epochs=1)
    said = [engine.explain(model.with_threshold(at), homes).predicted for at in (0, 1)]
    assert said == ["yes", "no"]


def test_a_dates_effect_shows_the_trend_and_not_the_weekdays_that_were_tried(tmp_path):
    days = pd.date_range("2020-01-01", periods=700)
    frame = pd.DataFrame(
        {"day": days, "sold": 10.0 * (days.day_of_week == 6) + np.arange(700) / 350}
    )
    frame.to_csv(path := tmp_path / "days.csv", index=False)
    table = {"target": "sold", "split": "random"}
    model = engine.train(engine.new_project(path, [], table=table, epochs=20, lr=0.03))
    mean = effect_of(model, read(model, path), 0).answers.mean(axis=0)[:, 0]
    assert mean[-1] - mean[0] == pytest.approx(2, abs=0.4)
    assert np.abs(np.diff(mean)).max() < 0.5


def test_an_input_made_from_two_columns_is_shared_between_them():
    project = engine.new_project("circles", [8], epochs=3, lr=0.03, product=True, squares=True)
    model, row = engine.train(project), np.array([[0.4, -0.7]])
    found = engine.explain(model, row, output=model.labels[1])
    assert [*found.contributions.values()] == pytest.approx(
        by_definition(model, row)[:, 1], abs=1e-5
    )


def test_sampling_knows_its_error(monkeypatch):
    model = engine.train(engine.new_project("wine", [16], epochs=10, lr=0.02))
    rows = model.project.data.source.load(lambda *_: None).x[::45]
    exact, sampled = Shapley(model, Effort(0, 160)), Shapley(model, Effort(0, 8))
    assert exact.is_exact and not sampled.is_exact
    found = sampled.of(rows)
    misses = found.values - exact.of(rows).values
    assert np.abs(misses).mean() < 0.005
    assert 0.6 < np.linalg.norm(misses) / np.linalg.norm(found.errors) < 1.6
    monkeypatch.setattr(shapley, "MAX_COLUMNS", 12)
    with pytest.raises(engine.InputError, match="up to 12 can be explained"):
        Shapley(model)


@pytest.mark.parametrize("effort", [shapley.CAREFUL, SAMPLED])
def test_an_unused_column_gets_exactly_nothing(prices, homes, effort):
    weight = prices.arrays["dense1.weight"].copy()
    weight[:, prices.encoder.inputs.made_from(2)] = 0
    member = replace(prices.single, arrays={**prices.arrays, "dense1.weight": weight})
    model = replace(prices, members=(member,))
    values = Shapley(model, effort).of(read(model, homes)[:20]).values
    assert not values[:, 2].any()
    assert values[:, 0].all()


def test_the_background_is_like_the_data_and_holds_none_of_its_rows(prices, homes, tmp_path):
    prices.save(tmp_path / "model.npz")
    model, frame = engine.load_model(tmp_path / "model.npz"), pd.read_csv(homes)
    size, rooms, town, _, noise = background_of(model).columns
    assert size.values.mean() == pytest.approx(frame["size"].mean(), rel=0.03)
    assert np.corrcoef(size.values, rooms.values)[0, 1] > 0.85
    assert np.mean(town.values == town.levels.index("a")) == pytest.approx(0.5, abs=0.06)
    assert noise.missing.mean() == pytest.approx(0.2, abs=0.06)
    real = {*zip(frame["size"], frame["noise"].round(9), strict=True)}
    assert len(real & {*zip(size.values, noise.values.round(9), strict=True)}) <= 2
    assert engine.explain(model, homes).base == pytest.approx(frame["price"].mean(), rel=0.06)

    arrays = dict(np.load(tmp_path / "model.npz"))
    arrays["encoder.background"][0, 2] = 99
    np.savez(tmp_path / "model.npz", **arrays)
    with pytest.raises(engine.InputError, match="background rows do not fit"):
        engine.load_model(tmp_path / "model.npz")


def test_columns_that_keep_one_order_do_not_give_a_small_tables_rows_away(tmp_path):
    pay = np.random.default_rng(0).lognormal(11, 0.4, 40).round()
    frame = pd.DataFrame({"pay": pay, "tax": (0.3 * pay).round(2), "y": np.sqrt(pay)})
    frame.to_csv(tmp_path / "pay.csv", index=False)
    model = engine.train(
        engine.new_project(tmp_path / "pay.csv", [], None, {"target": "y"}, epochs=1)
    )
    stored = model.encoder.background
    assert stored.shape == (64, 2)
    assert not np.isin(stored, frame.to_numpy()).any()


def test_a_rows_reasons_do_not_depend_on_the_other_rows(prices, homes):
    rows = read(prices, homes)
    many, one = (reason_columns(prices, part, 2) for part in (rows[:40], rows[31:32]))
    assert [cells.text(31) for cells in many.values()] == [cells.text(0) for cells in one.values()]
    assert {cells.text(0).split(" = ")[0] for cells in one.values()} == {"size", "town"}


def test_what_matters_and_effects_are_in_the_users_units(prices, homes):
    rows = read(prices, homes)
    sizes = what_matters(prices, rows).of(0)
    assert sizes[2] == pytest.approx(43_000, rel=0.2)  # 3/8 of the mean price of a plain home
    assert sizes[3:].max() < 0.1 * sizes[2]
    towns = effect_of(prices, rows, 2)
    means = dict(zip(towns.names, towns.answers.mean(axis=0)[:, 0], strict=True))
    assert means["b"] / means["a"] == pytest.approx(2, rel=0.1)
    share = effect_of(prices, rows, 3)
    assert (share.axis_name, round(share.places[-1], -1)) == ("share (%)", 100)


def test_a_typed_value_is_read_as_a_cell_would_be(prices, homes):
    row = read(prices, homes)[:1]
    for index, text, shown in ((3, "40", "40%"), (3, "7%", "7%"), (4, " ", ""), (2, "B", "B")):
        changed, doubts = with_typed(prices, row, index, text)
        column = columns_of(prices, changed)[index]
        assert (value_text(column, column.values[0]), doubts) == (shown, [])
    assert [*map(str, with_typed(prices, row, 0, "9000")[1])] == ["size is far out of range"]
    assert [*map(str, with_typed(prices, row, 0, "230")[1])] == ["size is beyond any in training"]
    with pytest.raises(engine.InputError, match="'big' is no value of size"):
        with_typed(prices, row, 0, "big")


def test_only_the_pixels_that_the_network_reads_matter():
    model = engine.train(engine.new_project("digits", [8], epochs=1))
    weight = model.arrays["dense1.weight"].copy()
    weight.reshape(8, 8, 8)[:, 2:] = 0
    member = replace(model.single, arrays={**model.arrays, "dense1.weight": weight})
    found = engine.explain(replace(model, members=(member,)), "digits", 5)
    assert found.pixels[:2].any() and not found.pixels[2:].any()
    assert found.pixels.sum() == pytest.approx(found.prediction - found.base)


@pytest.mark.parametrize(
    ("name", "rows"),
    [("table", OLD / "table.csv"), ("images", OLD / "pictures"), ("generated", [[0.1, 0.5]])],
)
def test_a_model_of_format_1_is_explained_too(name, rows):
    model = engine.load_model(OLD / f"{name}.npz")
    found = engine.explain(model, rows, output=model.labels[0])
    assert found.base + sum(found.contributions.values()) == pytest.approx(
        model.predict_proba(rows)[0, 0], abs=1e-6
    )
    assert any(found.contributions.values())
