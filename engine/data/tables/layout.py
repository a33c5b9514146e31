"""Finding the separator, the header and the decimal mark from a file's first lines."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, pairwise

from engine.data.tables.dates import is_date
from engine.data.tables.numbers import (
    Decimal,
    evident_mark,
    is_ambiguous,
    is_number,
    looks_grouped,
    parse_number,
)
from engine.data.tables.options import SEPARATORS, ReadOptions
from engine.data.tables.spelling import folded, is_no_value, is_rule, tidy
from engine.data.tables.stray_rows import ROW_COUNT
from engine.data.tables.text import Text
from engine.messages import InputError, Message

MAX_COLUMNS = 50_000
SAMPLE_LINES = 300
SAMPLE_CHARACTERS = 100_000
_UNIT = re.compile(r"[(\[].*[)\]]|[%$€£°-].?|[kcmµ]?[mgslw]|eur|usd|pcs|\w{1,3}/\w{1,3}", re.I)
_PLAIN_POINT = re.compile(r"-?\d+\.\d+")
_PLAIN = re.compile(r"[+-]?(0|[1-9]\d*|(?=[.,]\d))([.,]\d*)?([eE][+-]?\d+)?")
_GAP = re.compile(r"[ \t]{2,}|\t")
_OTHER_FORMATS = {
    "JSON": re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:'),
    "HTML": re.compile(r"\s*<(!doctype html|html|table)\b", re.I),
    "XML": re.compile(r"\s*<\?xml"),
    "ARFF": re.compile(r"(%.*\n|\s)*@relation\s", re.I),
}
_QUOTED_LINE = re.compile(r'"([^"]|"")*"')


@dataclass(frozen=True)
class Record:
    start: int
    """How many lines stand above it."""
    end: int
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


@dataclass(frozen=True)
class Layout:
    separator: str
    header: list[str] | None
    top: int
    """How many lines stand above the header, or above the first row if there is none."""
    body: int
    """How many lines stand above the first row."""
    width: int
    widest: int
    decimal: Decimal | None
    textual: list[int]
    """The columns that hold something other than plain numbers."""
    notes: list[Message]


def find_layout(text: Text, options: ReadOptions, expected: Sequence[str] = ()) -> Layout:
    """`expected` holds names that the header is likely to have."""
    lines = _first_lines(text, options.skip_lines or 0)
    known = {folded(name) for name in expected}
    if not (text.sheet or options.separator):
        _refuse_other_formats(text.name, lines)
    separator = "comma" if text.sheet else options.separator or _find_separator(lines, known)
    records = split_lines(lines, separator)
    if not records:
        raise InputError("{file} is empty.", file=text.name)
    width = _usual_width(records)
    valued = _valued_columns(records[len(records) // 2 :], width)
    header = _find_header(records, valued, options, known)
    rows = [record for record in records if not header or record.start > header.start]
    notes = []
    if header and len(rows) > 2 and _is_units(rows, valued):
        notes.append(Message("Line {line} holds units and was left out.", line=rows[0].start + 1))
        rows = rows[1:]
    elif not header and options.skip_lines is None:
        while len(rows) > 1 and _is_title(rows[0], valued, width):
            rows = rows[1:]
    if not rows:
        raise InputError("{file} has a header but no rows.", file=text.name)
    top = (header or rows[0]).start
    if top > records[0].start:
        notes.insert(
            0,
            Message(
                "The table starts at line {line}; what is above it was left out.", line=top + 1
            ),
        )
    names = _names(header, rows, width, separator) if header else None
    cells = [cell for row in rows for cell in row.cells]
    decimal = options.decimal or evident_mark(cells[:2000])
    if (
        not (decimal or text.sheet)
        and separator == "comma"
        and any(map(_PLAIN_POINT.fullmatch, cells))
    ):
        decimal = "point"
    widest = max(len(record.cells) for record in (header or rows[0], *rows))
    textual = [
        column
        for column in range(widest)
        if not _is_plain([row.at(column) for row in rows[:50]], decimal)
    ]
    width = max(_usual_width(rows), len(names or ())) if names is None or text.sheet else len(names)
    return Layout(separator, names, top, rows[0].start, width, widest, decimal, textual, notes)


def _refuse_other_formats(name: str, lines: list[str]) -> None:
    """These would otherwise be cut up at their commas, or read as one column of free text."""
    sample = "".join(lines)
    for kind, start in _OTHER_FORMATS.items():
        if start.match(sample):
            raise InputError(
                "{file} holds {kind}, not a plain table. Save it as CSV or xlsx.",
                file=name,
                kind=kind,
            )
    top = [line.strip() for line in lines[:5] if line.strip()]
    quoted = len(top) > 1 and all(map(_QUOTED_LINE.fullmatch, top))
    if quoted and any(min(line.count(mark) for line in top) > 1 for mark in ",;"):
        raise InputError(
            "Each line of {file} is in quotes as a whole, so it has one column. A spreadsheet does "
            "that when it misreads the separator. Use the original export.",
            file=name,
        )


def _is_plain(cells: list[str], decimal: Decimal | None) -> bool:
    """Whether the cells are numbers that can be read without a second look."""
    doubtful = looks_grouped(cells) if decimal else any(map(is_ambiguous, cells))
    return not doubtful and all(is_no_value(cell) or _PLAIN.fullmatch(cell) for cell in cells)


def _first_lines(text: Text, skip: int) -> list[str]:
    """Return a sample in which the skipped lines are blank, so that line numbers hold."""
    lines, characters = ["\n"] * skip, 0
    for line in islice(text.open(), skip, skip + SAMPLE_LINES):
        lines.append(line.replace("\0", ""))
        characters += len(line)
        if characters > SAMPLE_CHARACTERS and len(lines) > skip + 20:
            break
    return lines


def gaps_as_tabs(line: str) -> str:
    return _GAP.sub("\t", line.strip())


def split_lines(lines: list[str], separator: str) -> list[Record]:
    """Return the rows that hold something more than a ruled line or a count of rows."""
    lines = ["" if ROW_COUNT.fullmatch(line.strip()) else line for line in lines]
    if separator == "gaps":
        lines, separator = [gaps_as_tabs(line) for line in lines], "tab"
    if separator == "spaces":
        lines = [line.replace("\t", " ").strip() for line in lines]
    reader = csv.reader(
        lines, delimiter=SEPARATORS.get(separator, separator), skipinitialspace=True
    )
    records, start = [], 0
    with suppress(csv.Error):  # an endless cell ends the sample, and the reader will report it
        for cells in reader:
            if len(cells) > MAX_COLUMNS:
                raise InputError(
                    "Line {line} has {count:,} cells, and a table can have {limit:,} columns. "
                    "Save wider data as an .npz file.",
                    line=start + 1,
                    count=len(cells),
                    limit=MAX_COLUMNS,
                )
            records.append(Record(start, reader.line_num, [tidy(cell) for cell in cells]))
            start = reader.line_num
    return [record for record in records if record.filled and not is_rule(record.cells)]


def _usual_width(records: list[Record]) -> int:
    counts = Counter(len(record.cells) for record in records)
    return max(counts, key=lambda width: (counts[width], width))


def _is_value(text: str) -> bool:
    return is_number(text) or is_date(text)


def _find_separator(lines: list[str], known: set[str]) -> str:
    """The right separator gives a steady number of cells, and leaves numbers whole."""

    def steadiness(records: list[Record]) -> float:
        if not records or (width := _usual_width(records)) == 1:
            return 0
        return sum(len(record.cells) == width for record in records) / len(records)

    def merit(separator: str) -> float:
        records = split_lines(lines, separator)
        if not (steady := steadiness(records)):
            return 0.4
        cells = [cell for record in records[-10:] for cell in record.cells[:50]]
        return steady + sum(map(_is_value, cells)) / len(cells) / 2 - 0.3 * (separator == "spaces")

    first = next((tidy(line) for line in lines if line.strip()), "")
    if len(known) == 1 and folded(first) in known:
        return "tab"  # one column, whose commas and spaces separate nothing
    if len(first) == 5 and first.startswith("sep="):  # a line that is meant for Excel
        return ReadOptions.checked(separator=first[4]).separator or "comma"
    best = max((separator for separator in SEPARATORS if separator != "gaps"), key=merit)
    if best == "spaces" or merit(best) <= 0.4:
        gaps, spaces = (steadiness(split_lines(lines, way)) for way in ("gaps", "spaces"))
        return "gaps" if gaps > max(spaces, 0.7) else best
    return best


def _valued_columns(rows: list[Record], width: int) -> list[int]:
    """Return the columns that mostly hold numbers or dates."""

    def is_valued(column: int) -> bool:
        cells = [cell for row in rows[:20] if not is_no_value(cell := row.at(column))]
        return sum(map(_is_value, cells)) > len(cells) / 2

    return [column for column in range(width) if is_valued(column)]


def _words_and_values(record: Record, valued: list[int]) -> tuple[int, int]:
    cells = [cell for column in valued if not is_no_value(cell := record.at(column))]
    values = sum(map(_is_value, cells))
    return len(cells) - values, values


def _is_units(rows: list[Record], valued: list[int]) -> bool:
    """Whether the first row has words where the others have values, and none of their labels."""
    words, values = _words_and_values(rows[0], valued)
    if values or not words:
        return not values and set(rows[0].cells) <= {"", "-"}
    return (words > 1 or _has_units(rows[0])) and not _shared_labels(rows[0], rows[1:], valued)


def _shared_labels(record: Record, others: list[Record], valued: list[int]) -> int:
    return sum(
        any(row.at(column) == cell for row in others)
        for column, cell in enumerate(record.cells)
        if column not in valued and not is_no_value(cell)
    )


def _has_units(record: Record) -> bool:
    return sum(bool(_UNIT.fullmatch(cell)) for cell in record.cells) > record.filled / 2


def _is_title(record: Record, valued: list[int], width: int) -> bool:
    words, values = _words_and_values(record, valued)
    short = len(record.cells) <= width / 2
    return (short or (record.filled == 1 and words > 0 and width > 1)) and values < width / 2


def _counts_up(record: Record, valued: list[int]) -> bool:
    """Whether the cells run 0, 1, 2 or 2019, 2020, 2021, as numbered columns do."""
    numbers = [parse_number(record.at(column), "point")[0] for column in valued]
    steps = [after - before for before, after in pairwise(numbers)]
    if len(steps) < 2 or set(steps) != {1}:
        return False
    return numbers[0] == 0 or numbers[0] > 1800 or (numbers[0] == 1 and len(steps) > 3)


def _find_header(
    records: list[Record], valued: list[int], options: ReadOptions, known: set[str]
) -> Record | None:
    if options.header is False:
        return None
    if options.header and options.skip_lines is not None:
        return records[0]
    top = records[: 40 if options.skip_lines is None else 1]
    named = max(top, key=lambda record: len(known.intersection(map(folded, record.cells))))
    if len(known.intersection(map(folded, named.cells))) > len(known) / 2:
        return named
    usual = sorted(record.filled for record in records)[len(records) // 2]
    candidates, rows_seen = [], 0
    for record in top:
        if record.filled <= usual / 2:
            continue
        if _is_header(record, records, valued):
            candidates.append(record)
            rows_seen = 0
        else:
            rows_seen += 1
        # Details of an export can look like rows, but they end in a blank line or are short.
        following = records[min(records.index(record) + 1, len(records) - 1)]
        full = len(record.cells) >= len(following.cells) and following.start == record.end
        in_table = not valued or (rows_seen and (candidates or usual > 3))
        if rows_seen > 5 or (full and in_table):
            break
    if not candidates:
        return next(r for r in records if r.filled > usual / 2) if options.header else None

    def merit(record: Record) -> tuple[bool, bool, int, int]:
        is_comment = record.cells[0].startswith("# ")
        return not _has_units(record), not is_comment, len({*record.cells} - {""}), -record.start

    return max(candidates, key=merit)


def _is_header(record: Record, records: list[Record], valued: list[int]) -> bool:
    words, values = _words_and_values(record, valued)
    if words > values:
        return True
    below = [row for row in records if row.start > record.start and row.cells != record.cells]
    if not below:
        return not values and len(records) == 1
    repeated = _shared_labels(record, below, valued)
    if not valued:
        return repeated < record.filled / 3
    numbered = _counts_up(record, valued) and not _counts_up(below[0], valued)
    # "id, 2019, 2020" is a header, but a row of measurements with one spoilt cell is not.
    whole = all(cell.isdigit() or not is_number(cell) for cell in record.cells)
    first = record.start <= min(row.start for row in records if row.filled >= record.filled)
    return first and not repeated and (numbered or (words > 0 and whole))


def _names(header: Record, rows: list[Record], width: int, separator: str) -> list[str]:
    names = list(header.cells)
    if names[0] == "#" and separator == "spaces" and len(names) > width:
        names = names[1:]
    names[0] = names[0].removeprefix("# ")
    # R writes no name above its column of row names.
    distinct = len({row.at(0) for row in rows}) == len(rows)
    if len(names) == width - 1 and distinct and all(row.at(width - 1) for row in rows):
        names = ["", *names]
    return names
