import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import engine
from engine.data.dataset import load_dataset
from engine.evaluation.evaluation import evaluate
from engine.evaluation.lookup import find_row, row_name
from engine.evaluation.mistakes import Mistakes, by_column, over_time
from engine.evaluation.segments import worst_segments

pytestmark = pytest.mark.filterwarnings("ignore::engine.DataWarning")
ROWS = 1500


@pytest.fixture(scope="module")
def frame():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(ROWS, 6)).round(3)).add_prefix("x")
    frame.insert(0, "id", [f"C{n}" for n in range(ROWS)])
    frame["town"] = rng.choice(list("abcde"), ROWS)
    frame["shop"] = rng.integers(30, size=ROWS)
    frame["floor"] = rng.random(30).round(2)[frame["shop"]]
    frame["day"] = np.datetime64("2020-01-01") + rng.integers(400, size=ROWS).astype("m8[D]")
    return frame


def mistakes_of(frame, folder, y, table=None, **settings):
    frame.assign(y=y).to_csv(folder / "rows.csv", index=False)
    table = {"target": "y", "ignore": ["shop"]} | (table or {})
    settings = {"epochs": 5, "lr": 0.01, "folds": 2, "test": 0} | settings
    model = engine.train(engine.new_project(folder / "rows.csv", [16], table=table, **settings))
    dataset = load_dataset(model.project.data, model.encoders)
    return Mistakes.of(evaluate(model, dataset, "validation"))


@pytest.fixture(scope="module")
def planted(frame, tmp_path_factory):
    is_hard = (frame["town"] == "b") & (frame["x1"] > 0)
    noise = np.random.default_rng(1).normal(size=ROWS) * np.where(is_hard, 5, 1)
    return mistakes_of(frame, tmp_path_factory.mktemp("planted"), 3 * frame["x0"] + noise)


def test_a_planted_segment_is_found_and_no_other(planted):
    (found,) = worst_segments(planted).worst
    assert str(found.name).startswith("x1 > ") and str(found.name).endswith(" and town = b")
    assert found.low < 5 * (2 / np.pi) ** 0.5 < found.high


def test_two_conditions_on_one_column_read_as_a_range(frame, planted):
    errors = 1 + 3.0 * frame["x2"].between(0, 0.7).to_numpy()
    worst = worst_segments(replace(planted, errors=errors, losses=errors)).worst[0]
    assert re.fullmatch(r"\S+ < x2 ≤ 0\.\d+", str(worst.name))


def test_on_pure_noise_no_segment_is_reported(frame, planted, tmp_path):
    rng = np.random.default_rng(2)
    for y in (rng.choice(["no", "yes"], ROWS, p=[0.8, 0.2]), rng.normal(size=ROWS)):
        assert worst_segments(mistakes_of(frame, tmp_path, y)).worst == []
    for _ in range(10):
        for errors in (rng.lognormal(0, 2, ROWS), 1.0 * (rng.random(ROWS) < 0.02)):
            assert worst_segments(replace(planted, errors=errors, losses=errors)).worst == []


def test_rows_that_belong_together_count_as_one(frame, tmp_path):
    luck = np.random.default_rng(3).normal(size=30)[frame["shop"]]
    mistakes = mistakes_of(frame, tmp_path, luck, {"group_by": "shop"}, epochs=1)
    apart = replace(mistakes, groups=np.arange(ROWS))
    assert worst_segments(apart).worst
    assert not worst_segments(mistakes).worst
    wide, narrow = (each.part("all", np.ones(ROWS, bool)) for each in (mistakes, apart))
    assert (wide.high - wide.low) / (narrow.high - narrow.low) > 5


def test_errors_are_given_by_any_column_and_over_time(frame, planted):
    towns = pd.Series(planted.errors).groupby(frame["town"]).mean()
    assert {p.name: p.error for p in by_column(planted, "town")} == pytest.approx(dict(towns))
    assert planted.clock == "day"
    periods = [part for _, part in over_time(planted, "day")]
    for parts in (periods, *(by_column(planted, name) for name in planted.column_names)):
        assert (sum(part.rows.astype(int) for part in parts) == 1).all()
    assert [*map(str, (part.name for part in by_column(planted, "id", 20)))] == ["all the rest"]


def test_a_row_is_found_by_its_id_or_its_line(planted):
    raw = planted.evaluation.dataset.raw
    assert (find_row(raw, " c41 "), find_row(raw, "43"), row_name(raw, 41)) == (41, 41, "C41")
    with pytest.raises(engine.InputError, match="is called 'C9999'"):
        find_row(raw, "C9999")
