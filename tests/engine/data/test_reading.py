"""A table as people really save it gives the same values as a clean one."""

import gzip
import json
import unicodedata
from datetime import date, datetime
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine import InputError
from engine.data.dataset import DataSettings, load_dataset
from engine.data.tables import reader
from engine.data.tables.dates import parse_date
from engine.data.tables.description import describe_table
from engine.data.tables.numbers import find_missing_code, parse_number
from engine.data.tables.options import ReadOptions
from engine.data.tables.source import TableFile
from engine.messages import Cancelled, no_progress

SHARED = Path(__file__).parents[4] / "shared" / "data" / "tables"
HEADER = ["day", "city", "amount", "outcome"]
CITIES = ["Zürich", "New York", "None"]
ROWS = [
    (date(2024, 1 + n % 12, 28 - n), CITIES[n % 3], 431.25 * n - 900.5, ["won", "lost"][n % 2])
    for n in range(24)
]


def text(separator=",", day="%Y-%m-%d", number="{:.2f}".format, header=HEADER):
    rows = [header, *([d.strftime(day), c, number(a), o] for d, c, a, o in ROWS)]
    quoted = ([f'"{c}"' if separator[0] in c else c for c in row] for row in rows if row)
    return "".join(separator.join(row) + "\n" for row in quoted)


def inserted(line, at):
    lines = text().splitlines(keepends=True)
    return "".join([*lines[:at], line + "\n", *lines[at:]])


def continental(amount):
    return f"{amount:,.2f}".translate(str.maketrans(",.", ".,"))


def source_of(folder, content, **read):
    path = folder / "table.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return TableFile(path=str(path), read=ReadOptions(**read))


def values(source):
    columns = source.interpret(no_progress).columns.values()
    return [c.values.tolist() if c.is_numeric else [c.levels[v] for v in c.values] for c in columns]


def notes(source):
    return "\n".join(map(str, describe_table(source).notes))


EXPECTED = [
    [(r[0] - date(1970, 1, 1)).days for r in ROWS],
    *map(list, [*zip(*ROWS, strict=True)][1:]),
]
SPELLINGS = {
    "clean": text(),
    "tabs": text("\t"),
    "bars": text("|"),
    "aligned": text("   "),
    "space after comma": text(", "),
    "decimal commas": text(";", "%d.%m.%Y", continental),
    "thousands": text(number="{:,.2f}".format),
    "thousands spaces": text(";", number=lambda a: continental(a).replace(".", "\u00a0")),
    "accounts": text(number=lambda a: f"${a:,.2f}" if a > 0 else f"(${-a:,.2f})"),
    "units": text(number="{} kg".format),
    "day first": text(day="%d/%m/%Y"),
    "month first": text(day="%m/%d/%y"),
    "month names": text(day="%d %b %Y"),
    "chinese dates": text().replace("2024-01-28", "2024年1月28日"),
    "no header": text(header=None),
    "no header but a title": "Sales\n\n" + text(header=None),
    "title": "Sales in 2024,,,\n\n" + text(),
    "export details": "Exported,2024-05-01\nRows,24\n\n" + text(),
    "group names": "When,Where,,\n" + text(),
    "sep line": "sep=;\n" + text(";"),
    "code fence": f"```csv\n{text()}```\n",
    "units row": inserted(",,(EUR),", 1),
    "dashes for units": inserted(",,-,", 1),
    "repeated header": inserted(",".join(HEADER), 9),
    "empty rows": inserted(",,,\n  \n", 5),
    "totals": text() + "Total,,97413,\n\nSource: the shop\n",
    "trailing separators": text().replace("\n", ",,\n"),
    "old Mac lines": text().replace("\n", "\r"),
    "case and spaces": text().replace("won", " WON ", 1).replace("lost", "lost.", 1),
    "split accent": text().replace("Zürich", unicodedata.normalize("NFD", "Zürich"), 1),
    "utf-16": text("\t").encode("utf-16"),
    "byte-order mark": text().encode("utf-8-sig"),
    "windows": text().replace("\n", "\r\n").encode("cp1252"),
    "aligned without quotes": text("   ").replace('"', ""),
    "markdown": "".join(
        f"| {line} |\n" for line in text(" | ").replace('"', "").splitlines()
    ).replace("\n", "\n|---|:--|---|---|\n", 1),
    "database": text("|").replace("\n", "\n-----+-----\n", 1) + "-----+-----\n(24 rows)\n",
    "comments": "# made by, the shop, in May, for us\n" + inserted("# restarted", 7),
    "subtotal": inserted("Subtotal,,1234.5,", 9),
    "kept from Excel": text(number='="{}"'.format),
    "German months": text(day="%d. %b %Y").replace("Mar", "März").replace("Oct", "Okt."),
    "French months": text(day="%d %b %Y").replace("Aug", "août").replace("Jul", "juil."),
    "gzip": gzip.compress(text().encode()),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_gives_the_same_values(tmp_path, name):
    source = source_of(tmp_path, SPELLINGS[name])
    assert values(source) == EXPECTED
    names = [column.name for column in describe_table(source).columns]
    assert names == ([f"column_{n}" for n in (1, 2, 3, 4)] if "no header" in name else HEADER)


def test_a_workbook_is_read_from_its_largest_sheet_or_the_chosen_one(tmp_path):
    book = openpyxl.Workbook()
    for row in (["a", "b"], [1.234, "x"], [2.345, "y"]):
        book.active.append(row)
    sheet = book.create_sheet("Sales")
    for row in ([], ["Sales in 2024"], HEADER, *ROWS):
        sheet.append(row)
    book.save(path := tmp_path / "book.xlsx")
    source = TableFile(path=str(path))
    assert values(source) == EXPECTED
    described = describe_table(source)
    assert (described.sheets, described.preview_lines[0]) == (("Sheet", "Sales"), 4)
    assert values(source.changed(read=ReadOptions(sheet="sheet"))) == [[1.234, 2.345], ["x", "y"]]
    with pytest.raises(InputError, match="no sheet called 'Costs'"):
        describe_table(source.changed(read=ReadOptions(sheet="Costs")))


@pytest.mark.parametrize(
    ("content", "header"),
    [
        ("colour,size\nred,big\nblue,small\nred,small\nblue,big\n", True),
        ("red,big\nblue,small\nred,small\nblue,big\n", False),
        ("name,2019,2020,2021\nann,5,3,8\nbob,1,9,4\ncy,7,7,2\n", True),
        ("0,1,2\n0.5,3,1\n0.1,4,0\n0.7,9,1\n", True),
        ("5.1,?,a\n4.9,3.0,b\n4.7,3.2,a\n5.0,3.1,b\n", False),
        ("x,y\n1,2\n", True),
        ("a,b,y\nbad,cell,p\n1,2,q\n3,4,p\n5,6,q\n", True),
    ],
)
def test_the_header_is_told_from_a_row(tmp_path, content, header):
    described = describe_table(source_of(tmp_path, content))
    assert (described.read.header, described.rows) == (header, content.count("\n") - header)


def test_codes_that_look_like_numbers_stay_labels(tmp_path):
    rows = [["01000", "2A", "3+"], ["01001", "1A", "1"], ["20095", "2A", "2"]] * 4
    content = "".join(",".join(row) + "\n" for row in [["post", "form", "children"], *rows])
    assert values(source_of(tmp_path, content)) == np.transpose(rows).tolist()


def test_a_word_that_stands_in_for_many_numbers_is_reported(tmp_path):
    rows = "".join(f"{'#DIV/0!' if n % 3 == 0 else n},{n % 2}\n" for n in range(60))
    source = source_of(tmp_path, "ratio,y\n" + rows)
    assert np.array_equal(values(source)[0][:4], [np.nan, 1, 2, np.nan], equal_nan=True)
    assert "count as missing: 20 (line 2 '#DIV/0!'" in notes(source)


def test_a_quote_may_be_escaped_with_a_backslash(tmp_path):
    content = "item,y\n" + '"5\\" disk, blue",1\n"C:\\\\",0\n' * 3
    assert values(source_of(tmp_path, content))[0][:2] == ['5" disk, blue', "C:\\"]


def test_a_short_row_is_reported_but_an_empty_last_cell_is_not(tmp_path):
    content = "y,a,b\n1,2,3\n0,4,\n1,5\n0,6,7\n1,8,9\n"
    assert "too few cells (line 4)" in notes(source_of(tmp_path, content))


def test_numbers_that_name_or_date_a_row_are_no_quantities(tmp_path):
    rows = [
        f"{7000 + 3 * n},{4 * 10**15 + 7 * n},{n % 5},{86400 * (19000 + n)},{n % 2}\n"
        for n in range(30)
    ]
    source = source_of(tmp_path, "Kunden-Nr,card,floor_no,created_at,y\n" + "".join(rows))
    roles = [column.role for column in describe_table(source).columns]
    assert roles == ["ignored", "ignored", "feature", "feature", "target"]
    assert values(source)[3][:2] == [19000, 19001]


def test_detection_can_be_overruled(tmp_path):
    source = source_of(tmp_path, "x\n1:2\n3:4\n5:6\n", separator=":", header=True, skip_lines=1)
    assert [column.name for column in describe_table(source).columns] == ["1", "2"]
    russian = "город,цена\nМосква,1\nТверь,2\nМосква,3\n".encode("cp1251")
    assert values(source_of(tmp_path, russian, encoding="cp1251"))[0][0] == "Москва"


def test_what_is_ambiguous_is_said_and_can_be_settled(tmp_path):
    content = "day;cost;y\n01/02/2024;1.234;a\n03/04/2024;2.500;b\n"
    source = source_of(tmp_path, content)
    assert "'01/02/2024' can be read in more than one order" in notes(source)
    assert "'1.234' could have a decimal or a thousands mark" in notes(source)
    settled = source_of(tmp_path, content, decimal="comma", dates="month-first")
    assert values(settled)[:2] == [[19724, 19786], [1234, 2500]]
    assert describe_table(settled).cautions == ()


def test_unreadable_cells_are_reported_by_their_line(tmp_path):
    content = text().replace("New York", '"New\nYork"', 1).replace("1255.75", "about 1256")
    assert (
        "amount: cells that could not be read count as missing: 1 (line 8 'about 1256')"
        in notes(source_of(tmp_path, content))
    )


@pytest.mark.parametrize("at_once", [0, 10**9])
def test_a_late_word_or_long_row_is_not_lost(tmp_path, monkeypatch, at_once):
    monkeypatch.setattr(reader, "CELLS_AT_ONCE", at_once)
    rows = [f"{n},5;{n % 2}\n" for n in range(4100)]
    rows[4050] = "oops;0\n"
    source = source_of(tmp_path, "x;y\n" + "".join(rows))
    assert values(source)[0][4049] == 4049.5
    assert "line 4052 'oops'" in notes(source)
    for line in (2001, 2002, 2003):
        long = [*rows[: line - 2], "1;2;3;4;5\n", *rows[line - 2 :]]
        with pytest.raises(InputError, match=f"line {line} has more cells"):
            describe_table(source_of(tmp_path, "x;y\n" + "".join(long)))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("\n \n", "is empty"),
        ("a,b,c\n", "a header but no rows"),
        ("x,label\n1,a\n2,a\n3,a\n", "nothing to tell apart"),
        ("x,label\n1,\n2,\n", "No row has a value for label"),
        ("x\n1\n2\n3\n", "No column of table.csv is left"),
        (inserted("2024-01-01,Paris,1,5,won", 4), "line 5 has more cells"),
        (inserted('2024-01-01,"Paris,1,won', 20), "near line 21 is never closed"),
        (b"\x89PNG\r\n\x1a\n" + bytes(200), "not text or a workbook"),
        ('[\n {"a": 1, "b": 2},\n {"a": 3, "b": 4}\n]', "holds JSON"),
        ("<html><table><tr><td>1</td></tr></table>", "holds HTML"),
        ('"a,b,y"\n"1,2,p"\n"3,4,q"\n', "in quotes as a whole"),
        (b"PK\x03\x04 and no more", "is damaged"),
        (gzip.compress(text().encode())[:-20], "is damaged"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_useless_file_gets_a_clear_message(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        load_dataset(DataSettings(source=source_of(tmp_path, content)))


CELLS = st.sampled_from(
    ["", " ", "1", "2,5", "-3.5", "a", "NA", '"', "1e999", "2024-01-02", "True", "é"]
)


@settings(
    max_examples=150,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.lists(st.lists(CELLS, max_size=4), max_size=9), st.sampled_from(",;\t "))
def test_any_text_loads_or_is_refused_with_a_message(tmp_path, rows, separator):
    source = source_of(tmp_path, "\n".join(separator.join(row) for row in rows))
    try:
        dataset = load_dataset(DataSettings(source=source, validation=0, test=0))
    except InputError as error:
        assert str(error)
    else:
        assert np.isfinite(dataset.train.x).all()


@pytest.mark.parametrize(
    ("written", "mark", "number"),
    [("1'234.5", "point", 1234.5), ("12,34,567", "point", 1234567), ("12%", "point", 0.12),
     ("5-", "point", -5), ("−１２", "point", -12),
     ("1,5 €", "comma", 1.5), ("3504.", "point", 3504), ("$ -", "point", 0)],
)  # fmt: skip
def test_numbers(written, mark, number):
    assert parse_number(written, mark)[0] == number


@pytest.mark.parametrize("written", ["1,23", "1,2345.6", "1.2.3", "0,123", "1-2", "a1"])
def test_what_is_not_quite_a_number_is_none(written):
    assert np.isnan(parse_number(written, "point")[0])


@pytest.mark.parametrize(
    "written",
    [
        "2024-03-05T15:30:00+01:00",
        "5/3/2024 2:30 PM",
        "March 5, 2024 14:30",
        "Tue, 5 Mar 2024 09:00:00 -0530",
        "2024/3/5 下午 2:30",
        "5 de marzo de 2024 14:30 CET",
    ],
)
def test_times(written):
    seconds = (datetime(2024, 3, 5, 14, 30) - datetime(1970, 1, 1)).total_seconds()
    assert parse_date(written, "day-first") * 86400 == pytest.approx(seconds, abs=0.01)


@pytest.mark.parametrize("written", ["Market 2024", "10:00-11:00", "1.2.3"])
def test_what_is_not_quite_a_date_is_none(written):
    assert np.isnan(parse_date(written, "day-first"))


def test_a_missing_code_must_stand_apart():
    positive, signed = np.linspace(2, 1500, 500), np.linspace(-190, 300, 500)
    assert find_missing_code(np.append(positive, [-200] * 100)) == -200
    assert find_missing_code(np.append(positive, [9999] * 3)) == 9999
    assert find_missing_code(np.append(signed, [-200] * 100)) is None
    assert find_missing_code(np.repeat([-1.0, 0, 1, 2, 3, 4], 50)) is None


def test_corrections_and_loading_do_not_read_the_file_again(tmp_path, monkeypatch):
    source = source_of(tmp_path, text())
    describe_table(source)
    with monkeypatch.context() as patch:
        patch.delattr(reader, "open_table")
        changed = source.with_column("city", role="ignored").with_column("day", type="category")
        assert describe_table(changed).columns[0].type == "category"
        assert load_dataset(DataSettings(source=changed)).raw.columns == ("day", "amount")
    assert describe_table(source_of(tmp_path, text() + text(header=None))).rows == 48


def test_reading_can_be_cancelled(tmp_path):
    def cancel(share, message):
        if share > 0:
            raise Cancelled

    source = source_of(tmp_path, text())
    with pytest.raises(Cancelled):
        describe_table(source, cancel)
    assert values(source) == EXPECTED


@pytest.mark.skipif(not SHARED.exists(), reason="needs the folder of real tables")
def test_real_tables_load_unaided():
    for entry in json.loads((SHARED / "manifest.json").read_text("utf-8")):
        table = describe_table(TableFile(path=str(SHARED / entry["file"])))
        assert (table.rows, len(table.columns)) == (entry["rows"], entry["columns"])
        assert sum(c.type == "number" for c in table.columns) - entry["numeric_columns"] in (0, 1)
        assert sum(c.missing for c in table.columns if not c.missing_code) == entry["missing_cells"]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_an_empty_first_cell_keeps_its_place_whatever_ends_the_lines(end, tmp_path):
    lines = ["age,spend,left", ",5,yes", *(f"{20 + n},{n},no" for n in range(9))]
    (file := tmp_path / "rows.csv").write_text(end.join(lines), newline="")
    raw = TableFile(path=str(file)).load(no_progress)
    age, spend = raw.features.columns
    assert (age.missing[0], spend.values[0], raw.y[0]) == (True, 5, "yes")
