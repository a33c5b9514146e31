"""Other formats than CSV, awkward layouts, and what the target is."""

import gzip
import io
import json
import sys
import zipfile
from datetime import date, timedelta

import numpy as np
import openpyxl
import pandas as pd
import pytest

from engine import InputError
from engine.data.dataset import DataSettings, load_dataset
from engine.data.tables.corrections import answered, corrected
from engine.data.tables.dates import date_text
from engine.data.tables.description import describe_table
from engine.data.tables.source import TableFile
from engine.files.model_file import is_model
from engine.messages import no_progress

FRAME = pd.DataFrame(
    {
        "day": [date(2024, 1 + n % 12, 1 + n % 9) for n in range(24)],
        "size": [np.nan if n == 3 else 1.125 + n for n in range(24)],
        "town": ["Köln", "St John's", "Oslo"] * 8,
        "won": ["yes", "no"] * 12,
    }
)


@pytest.fixture
def table(tmp_path):
    def write(content, name="table.csv", **corrections):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return corrected(TableFile(path=str(tmp_path / name)), **corrections)

    return write


def csv(**columns):
    return pd.DataFrame(columns).to_csv(index=False)


def cells(source):
    def spelled(column):
        if column.type == "date":
            return [date_text(days) for days in column.values]
        if column.type == "number":
            return [None if np.isnan(value) else round(value, 9) for value in column.values]
        return [column.levels[code] for code in column.values]

    return {name: spelled(c) for name, c in source.interpret(no_progress).columns.items()}


def zipped(**files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def workbook(rows, merged=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for span in merged:
        book.active.merge_cells(span)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


ARFF = """% towns
@RELATION games
@attribute day DATE "yyyy-MM-dd"
@attribute\tsize\tinteger [0, 30]
@attribute town string
@attribute won {yes, no}

@data
""" + FRAME.to_csv(index=False, header=False, na_rep="?").replace("St John's", '"St John\'s"')
JSON_LINES = FRAME.astype({"day": str}).to_json(orient="records", lines=True)
FORMATS = {
    "a.arff": lambda: ARFF,
    "a.jsonl": lambda: JSON_LINES,
    "a.jsonl.gz": lambda: gzip.compress(JSON_LINES.encode()),
    "a.parquet": lambda: pytest.importorskip("pyarrow") and FRAME.to_parquet(),
    "a.xlsx": lambda: workbook([[*FRAME], *FRAME.replace({np.nan: None}).values.tolist()]),
    "a.zip": lambda: zipped(**{"README.txt": "Hi", "__MACOSX/._a": "x", "in/a.arff": ARFF}),
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_cells(table, tmp_path, name):
    expected = FRAME.astype({"day": str}).replace({np.nan: None}).to_dict("list")
    source = table(FORMATS[name](), name)
    assert cells(source) == expected
    assert describe_table(source).cautions == ()
    assert not is_model(tmp_path / name)


def test_declared_types_and_roles_are_used(table):
    sparse = "@relation r\n@attribute a real\n@attribute k {0,1,2}\n@data\n{0 2.5}\n%\n{1 2}\n"
    assert cells(table(sparse)) == {"a": [2.5, 0], "k": ["0", "2"]}
    assert describe_table(table(sparse)).preview_lines == (5, 7)
    rows = "".join(f"{n % 2}\t{n % 3}\t{n / 4}\tn{n % 4}\n" for n in range(12))
    orange = "kind\tlegs\tmass\tname\nd\t0 1 2\tcontinuous\tstring\nclass\t\t\tmeta\n" + rows
    found = describe_table(table(orange))
    assert (found.rows, found.targets) == (12, ("kind",))
    assert [c.type for c in found.columns] == ["category", "category", "number", "text"]
    assert describe_table(table(orange, target="mass")).targets == ("mass",)


def test_json_lines_may_nest_and_lack_keys(table):
    rows = [{"a": {"b": 1.125}, "tags": ["x"]}, {"a": {"b": 2}, "c": 3, "tags": []}]
    found = cells(table("\n".join(map(json.dumps, rows))))
    assert [*cells(table('# May\n{"a": 1, "z": 2}\n{"a": 1, "b": 5, "z": 3}'))] == [*"abz"]
    assert found == {"a.b": [1.125, 2], "tags": ["['x']", "[]"], "c": [None, 3]}


def test_a_workbook_keeps_merged_cells_durations_and_its_numbers(table):
    rows = [[None, "North" if n == 0 else "South" if n == 3 else None] for n in range(6)]
    rows = [[*row, timedelta(hours=9 * n + 0.5), 1.125 + n] for n, row in enumerate(rows)]
    rows[2][3] = "2,5"
    content = workbook(
        [[None, "Shifts"], [None, "area", "worked", "rate"], *rows], ["B1:D1", "B3:B5", "B6:B8"]
    )
    assert cells(table(content)) == {
        "area": ["North"] * 3 + ["South"] * 3,
        "worked": [0.5, 9.5, 18.5, 27.5, 36.5, 45.5],
        "rate": [1.125, 2.125, 2.5, 4.125, 5.125, 6.125],
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1 1:0.5 7:2\n0 3:1.5\n", "holds libsvm"),
        ("+1 3:1 11:1 14:1\n-1 5:1 7:1\n", "holds libsvm"),
        ("a,b\n1,2\n3,4\n".encode("utf-16-le"), "Choose the encoding"),
        (b"ARROW1\0\0", "holds Feather"),
        (b"<stata_dta><header>", "holds Stata"),
        (zipped(**{"train.csv": "a\n1", "test.csv": "a\n2"}), r"2 files \(train.csv, test.csv\)"),
        ('{"a": 1}\n{"a": 2}\n{"a": \n', "line 3 is not one JSON object"),
        (ARFF + "2024-01-01,1,Oslo,50%\n", "is damaged: .* line 33"),
        (b"PAR1 and no more", "is damaged|needs pyarrow"),
    ],
    ids=range(9),
)
def test_what_cannot_be_read_is_named(table, content, message):
    with pytest.raises(InputError, match=message):
        describe_table(table(content))


def test_parquet_says_what_to_install(table, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(InputError, match=r"mlp-playground\[parquet\]"):
        describe_table(table(b"PAR1"))


@pytest.mark.parametrize("form", ["{:>8}", "{:<8}", "{:^9}"])
def test_a_blank_in_aligned_text_shifts_nothing(table, form):
    rows = [[n * 1.5, 100 + 7 * n, n % 4] for n in range(12)]
    rows[2][0] = rows[5][1] = rows[7][2] = None
    lines = ([form.format("" if c is None else c) for c in row] for row in [[*"abc"], *rows])
    found = cells(table("\n".join(map("".join, lines))))
    assert [*found.values()] == [list(column) for column in zip(*rows, strict=True)]


@pytest.mark.parametrize("index", [False, True])
def test_a_frame_as_pandas_prints_it_may_be_full_of_blanks(table, index):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 3)).round(2), columns=[*"aby"])
    frame.insert(1, "k", [*"uv"] * 15)
    frame.loc[::2, "b"] = np.nan
    found = cells(table(frame.to_string(index=index, na_rep="")))
    assert {name: found[name] for name in frame} == frame.replace({np.nan: None}).to_dict("list")


def test_a_backslash_may_end_a_quoted_cell(table):
    assert cells(table('p,y\n"D:\\",1\n"E:\\",0\n"D:\\",2\n'))["p"] == ["D:\\", "E:\\", "D:\\"]


BODY = "".join(f"{n + 3},{n * n % 7}.5,{n % 5},{n % 2}\n" for n in range(20))


@pytest.mark.parametrize(
    "top",
    [
        "0,1,2,3\na,b,c,d\n",
        "7,,9,12\na,b,c,d\n",
        "a,b,c,d\nleft,right,up,down\n[m],[s],[g],[-]\n",
        "a,b,b,d\n1,2020,2021,1\n",
        "a,b,b,d\nrun,1,2,1\nid,,,\n",
    ],
)
def test_a_header_may_have_several_lines(table, top):
    found = describe_table(table(top + BODY))
    assert (found.rows, found.columns[0].name) == (20, "a")


def test_years_with_gaps_name_columns(table):
    assert describe_table(table("1990,1995,2000,2001\n" + BODY)).rows == 20


def test_a_row_with_no_target_makes_no_column_vary(table):
    rows = [f"{n % 7},2020,{n % 2}\n" for n in range(20)]
    found = describe_table(table("".join(["x,year,y\n", *rows[:9], "3,2021,\n", *rows[9:]])))
    assert [column.role for column in found.columns] == ["feature", "ignored", "target"]


def test_a_second_tables_titles_are_no_rows(table):
    part = "a,b,c,d\n" + BODY
    assert describe_table(table(f"May\n{part}\nJune\nrevised\n\n{part}")).rows == 40


@pytest.mark.parametrize("words", [["★★★", "★"], ["20 °C", "µg"], ["→", "←"], ["m²", "É"]])
def test_utf_8_is_never_taken_for_another_encoding(table, words):
    assert cells(table(csv(a=words * 2, y=[1, 2, 3, 5])))["a"] == words * 2


def test_a_legacy_encoding_is_a_question(table):
    source = table(csv(x=range(30), town=["Москва", "Тверь"] * 15).encode("cp1251"))
    (question,) = (c for c in describe_table(source).cautions if c.kind == "guessed")
    (right,) = (answer for answer in question.answers if "Москва" in str(answer.label))
    settled = answered(DataSettings(source=source), question, right).source
    assert cells(settled)["town"][:2] == ["Москва", "Тверь"]
    assert describe_table(settled).cautions == ()


@pytest.mark.parametrize(
    ("written", "first", "last", "asks"),
    [
        (["1999 Dec", "2000 Jan"], "1999-12-01", "2000-01-01", 0),
        (["20240105T0930", "20240211T180000Z"], "2024-01-05 09:30:00", "2024-02-11 18:00:00", 0),
        ([f"15/03/{year % 100:02}" for year in range(1938, 2009)], "1938-03-15", "2008-03-15", 1),
        ([f"21/04/{day:02}" for day in range(1, 31)], "2021-04-01", "2021-04-30", 1),
        ([f"{day:02}/04/21" for day in range(1, 31)], "2021-04-01", "2021-04-30", 0),
    ],
)
def test_short_dates(table, written, first, last, asks):
    source = table(csv(on=written, y=np.arange(len(written)) % 3 / 2))
    found = cells(source)["on"]
    assert (found[0], found[-1]) == (first, last)
    assert sum(c.kind == "guessed" for c in describe_table(source).cautions) == asks


def test_units_in_one_column_are_converted(table):
    mass, share = ["2 kg", "500 g", "3 KG", "1 lb", "4"], ["10%", "20%", "30", "40%", "50%"]
    found = cells(table(csv(mass=mass * 9 + ["5 kg"] * 5, share=share * 10)))
    assert found["mass"][:5] == [2, 0.5, 3, 0.45359237, 4]
    assert found["share"][:5] == [0.1, 0.2, 0.3, 0.4, 0.5]


@pytest.mark.parametrize(
    ("written", "labels"),
    [
        (["AA", "Aa", "aa"] * 20, ["AA", "Aa", "aa"]),
        (["cat", "dog"] * 29 + ["Cat", "DOG."], ["cat", "dog"]),
        (["yes", "Yes", "no", "NO"] * 15, ["no", "yes"]),
        (["01", "02", "10"] * 20, ["01", "02", "10"]),
        (["3.1", "3.10", "3.9"] * 20, ["3.1", "3.10", "3.9"]),
        (["0", "1", "0.0", "1.0"] * 15, [0, 1]),
        (list(range(30)) * 2, list(range(30))),
    ],
)
def test_the_classes_are_what_the_file_says(table, written, labels):
    source = table(csv(x=np.arange(60) * 7 % 11 / 2, label=written))
    assert list(load_dataset(DataSettings(source=source)).encoder.targets.labels) == labels


def test_padded_classes_can_still_be_a_quantity(table):
    source = table(csv(x=np.arange(60) / 2, month=["01", "02", "11"] * 20))
    assert load_dataset(DataSettings(source=source, task="regression")).raw.y[:3].tolist() == [
        1,
        2,
        11,
    ]


def test_whole_numbers_that_may_be_codes_are_a_question_until_the_task_is_chosen(table):
    data = DataSettings(source=table(csv(x=np.arange(120) * 7 % 11 / 2, out=[*range(40)] * 3)))
    (question,) = (c for c in load_dataset(data).cautions if c.kind == "guessed")
    assert "taken as a quantity" in str(question.message)
    dataset = load_dataset(answered(data, question, question.answers[0]))
    assert len(dataset.encoder.targets.labels) == 40
    assert question not in dataset.cautions


def test_which_column_is_the_target(table):
    rng = np.random.default_rng(0)
    prices = {name: rng.normal(size=30).round(2) for name in ("MinPrice", "price", "max_price")}
    assert describe_table(table(csv(**prices))).targets == ("price",)
    pixels = rng.integers(0, 256, (60, 6))
    pixels[:, 0], pixels[2:, -1] = np.arange(60) * 3 % 5, 0
    assert describe_table(
        table(pd.DataFrame(pixels).to_csv(index=False, header=False))
    ).targets == ("column_1",)
    pixels[:2, -1] = 1  # a rare class
    assert describe_table(
        table(pd.DataFrame(pixels).to_csv(index=False, header=False))
    ).targets == ("column_6",)


def test_yes_no_targets_among_several_are_pointed_out(table):
    source = table(csv(x=np.arange(30) / 2, p=[0, 1] * 15, q=[0, 0, 1] * 10), target=["p", "q"])
    (caution,) = (c for c in describe_table(source).cautions if c.kind == "guessed")
    assert (caution.columns, "quantities" in str(caution.message)) == (("p", "q"), True)


def test_notes_of_one_kind_share_a_line(table):
    constant = {f"pixel{n}": 0 for n in range(286)}
    notes = describe_table(table(csv(x=np.arange(30) / 2, **constant, y=[0, 1] * 15))).notes
    assert len(notes) == 2
    assert "pixel0 is left out: it never changes. Likewise 285 more columns" in str(notes[0])
