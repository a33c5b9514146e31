"""New rows are read as the training rows were: to the same answers, or not at all."""

import io
import re
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import engine
from engine import DataWarning, InputError
from engine.data.dataset import load_dataset
from engine.export.predictions import write_predictions
from tests.playground.cli.commands import assert_refused, run


def orders(rows, seed):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "placed": pd.Timestamp("2022-01-01") + pd.to_timedelta(rng.integers(0, 700, rows), "D"),
            "mass": rng.integers(40_000, 90_000, rows) / 1000,
            "charge": rng.lognormal(6, 1, rows).round(2),
            "share": rng.integers(5, 95, rows) / 100,
            "member": rng.random(rows) < 0.5,
            "town": rng.choice(["Köln", "São Paulo", "Total"], rows),
        }
    )


PLAIN = {"dates": "%Y-%m-%d", "mass": "kg", "share": "%", "member": ("True", "False")}
PLAIN |= {"decimal": ".", "groups": "", "separator": ",", "encoding": "utf-8", "case": str}
WAYS = {
    "dates": ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d %b %Y", "%d.%m.%y"],
    "mass": ["kg", "g", ""],
    "share": ["%", "fraction", "bare"],
    "member": [("True", "False"), ("yes", "no"), ("1", "0"), ("Y", "N")],
    "decimal": [".", ","],
    "groups": ["", ","],
    "separator": [",", ";", "\t"],
    "encoding": ["utf-8", "utf-8-sig", "utf-16", "cp1252"],
    "case": [str, str.upper],
}


def saved(frame, path, **way):
    way = PLAIN | way
    marks = str.maketrans(".,", ".," if way["decimal"] == "." else ",.")

    def numbers(values, unit=""):
        return [f"{v:{way['groups']}.10g}{unit}".translate(marks) for v in values]

    frame.assign(
        placed=frame.placed.dt.strftime(way["dates"]),
        mass=numbers(frame.mass * (1000 if way["mass"] == "g" else 1), " " + way["mass"]),
        charge=numbers(frame.charge),
        share=numbers(
            frame.share * (1 if way["share"] == "fraction" else 100), "%" * (way["share"] == "%")
        ),
        member=np.where(frame.member, *way["member"]),
        town=frame.town.map(way["case"]),
    ).to_csv(path, index=False, sep=way["separator"], encoding=way["encoding"])
    return path


def trained(folder, frame=None, table=None, **way):
    frame = orders(200, 0) if frame is None else frame
    path = saved(
        frame.assign(y=np.random.default_rng(1).normal(size=len(frame)).round(2)),
        folder / "train.csv",
        **way,
    )
    return engine.train(engine.new_project(path, [8], table=table, epochs=1))


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return trained(tmp_path_factory.mktemp("orders"), dates="%d/%m/%Y")


def output(model, path, **options):
    written = write_predictions(model, path, out := io.BytesIO(), **options)
    out.seek(0)
    return pd.read_csv(out, keep_default_na=False), written


@pytest.mark.parametrize("seed", range(12))
def test_the_same_rows_saved_another_way_get_the_same_answers_or_a_refusal(tmp_path, seed):
    rng = np.random.default_rng(seed)

    def any_way():
        return {name: ways[rng.integers(len(ways))] for name, ways in WAYS.items()}

    way = any_way() | {"mass": "kg", "share": "%"}  # without them, nothing could be converted
    frame = orders(200, seed)
    model = trained(tmp_path, frame, **way)
    expected, equal = model.predict(tmp_path / "train.csv"), 0
    for _ in range(12):
        other = any_way()
        rows = rng.permutation(200)[: rng.choice([1, 2, 3, 10, 200])]
        part = frame.iloc[rows, rng.permutation(frame.shape[1])]
        # Nothing shows that 03/04/2023 has changed its order, and a single date may be a slip.
        formats = {way["dates"].replace(".", "/").upper(), other["dates"].replace(".", "/").upper()}
        if (
            formats == {"%D/%M/%Y", "%M/%D/%Y"}
            and part.placed[part.placed.dt.day > 12].nunique() < 2
        ):
            continue
        try:
            answers = model.predict(saved(part, tmp_path / "new.csv", **other))
        except InputError as error:
            assert re.search("placed.*date order", str(error)), (way, other)
        else:
            assert np.allclose(answers, expected[rows], atol=1e-4), (way, other, part)
            equal += 1
    assert equal >= 6


@pytest.mark.parametrize(
    ("column", "cell"),
    [("placed", "03/25/2023"), ("mass", "3 stone"), ("mass", "1,5 kg"), ("charge", "1e9"),
     ("charge", "7,5"), ("charge", ""), ("share", "many"), ("town", "Oz"), ("member", "maybe")],
)  # fmt: skip
@pytest.mark.parametrize("at", [0, 3])
def test_one_odd_cell_marks_its_row_and_changes_no_other(model, tmp_path, column, cell, at):
    frame = orders(4, 2).assign(placed=pd.date_range("2023-02-03", periods=4), charge=1234.0)
    path = saved(frame, tmp_path / "new.csv", dates="%d/%m/%Y", groups=",")
    with warnings.catch_warnings(action="error"):
        before = model.predict(path)
    cells = pd.read_csv(path, dtype=str)
    cells.loc[at, column] = cell
    cells.to_csv(path, index=False)
    with pytest.warns(DataWarning, match=column):
        after = model.predict(path)
    assert np.array_equal(np.delete(after, at), np.delete(before, at))
    marks = output(model, path)[0]["caution"]
    assert [column in mark for mark in marks] == [row == at for row in range(4)]


@pytest.mark.parametrize(
    ("column", "change"),
    [
        ("charge", lambda cells: cells.astype(float) * 100),
        ("charge", lambda cells: cells.astype(float) / 100),
        ("mass", lambda cells: cells.str[:-3].astype(float) * 1000),
        ("mass", lambda cells: cells.str[:-3].astype(float) / 1000),
        ("mass", lambda cells: cells.str.replace("kg", "stone")),
        ("town", lambda cells: cells.str[:1]),
        ("share", lambda cells: "high"),
    ],
)
def test_a_column_of_another_kind_stops_unless_overruled(model, tmp_path, column, change):
    cells = pd.read_csv(saved(orders(30, 3), tmp_path / "new.csv"), dtype=str)
    cells[column] = change(cells[column])
    with pytest.raises(InputError, match=f"{column}.*anyway=True"):
        model.predict(cells)
    with pytest.warns(DataWarning, match=column):
        assert len(model.predict(cells, anyway=True)) == 30
    model.save(tmp_path / "m.npz")
    cells.to_csv(tmp_path / "new.csv", index=False)
    files = (tmp_path / "out.csv", tmp_path / "m.npz", tmp_path / "new.csv")
    assert_refused(run("predict --out", *files), "--anyway")
    result = run("predict --anyway --out", *files)
    assert (result.status, "Caution: " in result.err) == (0, True)
    assert len(pd.read_csv(tmp_path / "out.csv")) == 30


def fitted(path, frame, encoding="utf-8", header=True, **table):
    frame.to_csv(path, index=False, encoding=encoding, header=header)
    table |= {} if encoding == "utf-8" else {"encoding": encoding}
    return engine.train(engine.new_project(path, [4], table=table, epochs=1))


def towns(names):
    return pd.DataFrame({"town": names, "y": np.arange(len(names)) % 7 / 2})


def test_rare_categories_are_no_sign_of_another_encoding(tmp_path):
    path, rare = tmp_path / "t.csv", [f"{letter}山区" for letter in "东南西北中上下左右前后大小"]
    towns(["北京市区", "上海市区"] * 60 + rare).to_csv(path, index=False, encoding="gb18030")
    project = engine.new_project(path, [4], epochs=1)
    with pytest.warns(DataWarning):
        model = engine.train(project)
    assert len(load_dataset(project.data, model.encoder).raw.y) == 133


def test_garbled_categories_stop(tmp_path):
    model = fitted(tmp_path / "t.csv", towns(["Köln", "Málaga", "Paris"] * 20))
    towns(["Köln", "Málaga", "Paris"]).to_csv(tmp_path / "new.csv", index=False, encoding="cp850")
    with pytest.raises(InputError, match="may have another encoding"):
        model.predict(tmp_path / "new.csv")


def test_later_times_are_no_contradiction(tmp_path):
    def months(start, count):
        days = pd.date_range(start, periods=count, freq="MS")
        index = 100 * 1.01 ** (12 * (days.year - 2010) + days.month)
        season = "Q" + days.quarter.astype(str) + " " + days.year.astype(str)
        return pd.DataFrame(
            {"on": days, "yr": days.year, "q": season, "cpi": index + 3 * np.sin(index)}
        )

    model = fitted(tmp_path / "t.csv", months("2010", 36).assign(y=np.arange(36) % 7 / 2))
    with pytest.warns(DataWarning) as caught:
        assert len(model.predict(months("2020", 12))) == 12
    assert {str(warning.message).split(":")[0] for warning in caught} == {"q", "cpi"}


def test_another_currency_stops(tmp_path):
    frame = pd.DataFrame({"cost": [f"${n}.50" for n in range(40)], "y": np.arange(40) % 7 / 2})
    model = fitted(tmp_path / "t.csv", frame)
    assert model.predict([["7.50 USD"]]) == model.predict([["$7.50"]]) == model.predict([[7.5]])
    with pytest.raises(InputError, match="cost is in '€', but training had it in '\\$'"):
        model.predict([["€7.50"]])


def test_a_model_of_format_1_takes_any_numbers_as_it_did():
    fixtures = Path(__file__).parents[2] / "fixtures" / "format-1"
    model, frame = engine.load_model(fixtures / "table.npz"), pd.read_csv(fixtures / "table.csv")
    numbers = frame.select_dtypes(float).columns
    assert len(model.predict(frame.assign(**{name: frame[name] * 1000 for name in numbers}))) == 180


def test_ones_and_zeros_may_become_words(tmp_path):
    frame = pd.DataFrame({"paid": [0, 1] * 20, "x": np.arange(40) / 2, "y": np.arange(40) % 7 / 2})
    model = fitted(tmp_path / "t.csv", frame)
    expected = model.predict([[1, 3], [0, 3]])
    for words in ([True, False], ["Yes", "no"]):
        assert np.array_equal(model.predict(pd.DataFrame({"paid": words, "x": 3})), expected)


def test_the_encoding_and_separator_are_remembered(tmp_path):
    frame = pd.DataFrame({"город": ["Омск", "Тула"] * 20, "x": np.arange(40) / 2, "y": [0, 1] * 20})
    frame.to_csv(path := tmp_path / "t.csv", index=False, sep="~", encoding="koi8-r")
    table = {"encoding": "koi8-r", "separator": "~"}
    model = engine.train(engine.new_project(path, [4], table=table, epochs=1))
    for encoding in ("koi8-r", "utf-8"):
        frame[:1].to_csv(tmp_path / "new.csv", index=False, sep="~", encoding=encoding)
        written, report = output(model, tmp_path / "new.csv")
        assert (written["город"][0], report.cautions) == ("Омск", [])


def test_garbled_categories_stop_and_name_the_encoding(tmp_path):
    frame = pd.DataFrame({"town": ["Омск", "Rome"] * 20, "x": np.arange(40) / 2, "y": [0, 1] * 20})
    model = fitted(tmp_path / "t.csv", frame)
    frame.to_csv(tmp_path / "new.csv", index=False, encoding="cp1251")
    with pytest.raises(InputError, match=r"town.*encoding"):
        model.predict(tmp_path / "new.csv")


def test_every_row_of_a_file_with_no_header_is_predicted(tmp_path):
    frame = pd.DataFrame({"a": [*"pqr"] * 12, "b": ["up", "down"] * 18, "c": [*"xyyx"] * 9})
    model = fitted(tmp_path / "t.csv", frame, header=False)
    for text in ("p,up\n", "q,sideways\nr,down\n", "p,up,x\nq,down,y\n\n"):
        (tmp_path / "new.csv").write_text(text)
        assert len(model.predict(tmp_path / "new.csv")) == len(text.split())


def test_only_rows_that_are_no_data_are_left_out_and_that_is_said(model, tmp_path):
    frame = orders(4, 4).assign(town=["Köln"] * 3 + ["Total"])
    path = saved(frame[frame.columns[::-1]], tmp_path / "new.csv")
    header, *rows = path.read_text("utf-8").splitlines()
    path.write_text("\n".join([header, ",,,,,", "Oslo,,n/a,lots,few,soon", *rows, "", ""]), "utf-8")
    written, report = output(model, path)
    assert written["town"].tolist() == ["Oslo", *frame.town]
    assert str(report.cautions[0].message) == "Empty rows left out: 1 (line 2)."


@pytest.mark.parametrize("suffix", ["xlsx", "jsonl", "parquet", "zip"])
def test_typed_cells_get_the_answers_of_written_ones(model, tmp_path, suffix):
    frame, path = orders(9, 5).assign(number=range(9)), tmp_path / f"new.{suffix}"
    if suffix == "jsonl":
        frame.to_json(path, orient="records", lines=True, date_format="iso")
    elif suffix == "parquet":
        pytest.importorskip("pyarrow")
        frame.to_parquet(path)
    else:
        (frame.to_excel if suffix == "xlsx" else frame.to_csv)(path, index=False)
    write_predictions(model, path, tmp_path / "out.csv")
    written = pd.read_csv(tmp_path / "out.csv", dtype={"number": str})
    assert np.allclose(written["prediction"], model.predict(saved(frame, tmp_path / "new.csv")))
    assert written["number"].tolist() == [*"012345678"]
