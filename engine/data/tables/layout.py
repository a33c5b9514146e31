"""Finding the header, the first row and the decimal mark from a table's first records."""

import re
from dataclasses import dataclass
from itertools import pairwise

from engine.data.tables.cells import Expected
from engine.data.tables.numbers import (
    Decimal,
    evident_mark,
    is_ambiguous,
    is_number,
    looks_grouped,
    parse_number,
)
from engine.data.tables.options import ColumnChoice, ColumnType, ReadOptions, Role
from engine.data.tables.separators import Record, is_value, usual_width
from engine.data.tables.spelling import folded, is_no_value
from engine.messages import InputError, Message

HEADER_LINES = 4
_UNIT = re.compile(r"[(\[].*[)\]]|[%$€£°-].?|[kcmµ]?[mgslw]|eur|usd|pcs|\w{1,3}/\w{1,3}", re.I)
_PLAIN_POINT = re.compile(r"-?\d+\.\d+")
_PLAIN = re.compile(r"[+-]?(0|[1-9]\d*|(?=[.,]\d))([.,]\d*)?([eE][+-]?\d+)?")
_ORANGE_TYPES: dict[str, ColumnType] = {
    "continuous": "number", "discrete": "category", "string": "text", "time": "date",
    "c": "number", "d": "category", "s": "text", "t": "date", "text": "text",
}  # fmt: skip
_ORANGE_ROLES: dict[str, Role] = {
    "class": "target", "meta": "ignored", "ignore": "ignored", "weight": "ignored",
    "c": "target", "m": "ignored", "i": "ignored", "w": "ignored",
}  # fmt: skip


@dataclass(frozen=True)
class Layout:
    header: list[str] | None
    top: int
    """How many lines stand above the header, or above the first row if there is none."""
    body: int
    """How many lines stand above the first row."""
    width: int
    widest: int
    decimal: Decimal | None
    textual: list[int]
    """The columns that a parser could take for numbers or truth values, and must not."""
    declared: list[ColumnChoice]
    notes: list[Message]


def find_layout(
    name: str, sample: list[Record], separator: str | None, options: ReadOptions, expected: Expected
) -> Layout:
    """A workbook has no separator."""
    if not (records := [record for record in sample if record.is_content]):
        raise InputError("{file} is empty.", file=name)
    width = usual_width(records)
    valued = _valued_columns(records[len(records) // 2 :], width)
    declared = _declared(sample) if separator == "tab" and options.header is not False else []
    header = sample[0] if declared else _find_header(records, valued, options, expected)
    above = sample[2] if declared else header
    rows = [record for record in records if not above or record.start > above.start]
    notes = []
    if header and (more := _further_header_lines(header, rows, valued, expected)):
        message = Message("More lines of the header, such as units, were left out (line {lines}).")
        notes.append(message.with_values(lines=", ".join(str(r.start + 1) for r in rows[:more])))
        above, rows = rows[more - 1], rows[more:]
    elif not header and options.skip_lines is None:
        while len(rows) > 1 and _is_title(rows[0], valued, width):
            above, rows = rows[0], rows[1:]
    if not rows:
        raise InputError("{file} has a header but no rows.", file=name)
    # Empty rows before the first full one are the table's too, and are reported with the others.
    first = rows[0]
    for record in reversed(sample[: sample.index(first)]):
        if record.filled or len(record.cells) < 2 or (above and record.start < above.end):
            break
        first = record
    top = (header or first).start
    if top > records[0].start:
        message = Message("The table starts at line {line}; what is above it was left out.")
        notes.insert(0, message.with_values(line=top + 1))
    names = _names(header, rows, width, separator) if header else None
    decimal = options.decimal or _decimal_mark(rows, separator, expected.read)
    widest = max(len(record.cells) for record in (header or rows[0], *rows))
    textual = [
        column
        for column in range(widest if separator else 0)
        if not _is_plain([row.at(column) for row in rows], decimal)
    ]
    width = len(names) if names and separator else max(usual_width(rows), len(names or ()))
    return Layout(names, top, first.start, width, widest, decimal, textual, declared, notes)


def _decimal_mark(rows: list[Record], separator: str | None, usual: ReadOptions) -> Decimal | None:
    cells = [cell for row in rows for cell in row.cells]
    mark = evident_mark(cells[:2000])
    if separator and separator == usual.separator and len(rows) > 1:
        # In a file like the one that a model was trained on, a single cell may be a slip.
        is_slip = mark != usual.decimal and not evident_mark(cells[:2000], lead=2)
        mark = usual.decimal if not mark else None if is_slip else mark
    if not mark and separator == "comma" and any(map(_PLAIN_POINT.fullmatch, cells)):
        return "point"
    return mark


def _declared(sample: list[Record]) -> list[ColumnChoice]:
    """Read the lines of types and roles that Orange writes under the header."""
    if len(sample) < 4:
        return []
    types, flags = sample[1].cells, [cell.split() for cell in sample[2].cells]
    listed = sum(" " in cell for cell in types)  # a category may be given as its values
    if not listed < sum(cell in _ORANGE_TYPES or " " in cell for cell in types) == len(types):
        return []
    if any(flag not in _ORANGE_ROLES and "=" not in flag for cell in flags for flag in cell):
        return []
    roles = [next((_ORANGE_ROLES[f] for f in cell if f in _ORANGE_ROLES), None) for cell in flags]
    return [
        ColumnChoice(type=_ORANGE_TYPES.get(kind, "category"), role=role)
        for kind, role in zip(types, [*roles, *[None] * len(types)], strict=False)
    ]


def _is_plain(cells: list[str], decimal: Decimal | None) -> bool:
    """Whether the cells are all words, or all numbers that need no second look."""
    distinct = [cell for cell in dict.fromkeys(cells) if not is_no_value(cell)]
    if distinct and not any(
        is_number(cell) or cell.lower() in ("true", "false") for cell in distinct
    ):
        return True
    doubtful = looks_grouped(distinct) if decimal else any(map(is_ambiguous, distinct))
    if doubtful or not all(map(_PLAIN.fullmatch, distinct)):
        return False
    # 1.1 and 1.10 may be two labels.
    return len(distinct) > 50 or not any(f"{cell}0" in distinct for cell in distinct if "." in cell)


def _valued_columns(rows: list[Record], width: int) -> list[int]:
    """Return the columns that mostly hold numbers or dates."""

    def is_valued(column: int) -> bool:
        cells = [cell for row in rows[:20] if not is_no_value(cell := row.at(column))]
        return sum(map(is_value, cells)) > len(cells) / 2

    return [column for column in range(width) if is_valued(column)]


def _words_and_values(record: Record, valued: list[int]) -> tuple[int, int]:
    cells = [cell for column in valued if not is_no_value(cell := record.at(column))]
    values = sum(map(is_value, cells))
    return len(cells) - values, values


def _further_header_lines(
    header: Record, rows: list[Record], valued: list[int], expected: Expected
) -> int:
    """Count the first rows that go on with the header: its units, or its lower levels."""
    names: list[tuple[str, ...]] = [(header.at(column),) for column in valued]

    def is_whole(row: Record) -> bool:
        return all(row.at(column).isdigit() for column in valued)

    for count, row in enumerate(rows[: min(HEADER_LINES, len(rows) - 1)]):
        words, values = _words_and_values(row, valued)
        is_named = words or (is_whole(row) and not any(map(is_whole, rows[count + 1 : 20])))
        is_level = (is_named and len(set(names)) < len(names)) or (count and row.filled == 1)
        # New rows are often odd, and each must get its prediction.
        is_wordy = words > 1 and len(rows) > 2 and not expected.names
        is_units = not values and (is_wordy or (words and _has_units(row)))
        is_dashes = set(row.cells) <= {"", "-"} and not expected.names
        is_data = _shared_labels(row, rows[count + 1 :], valued) or _is_known(row, expected)
        if is_data or not (is_level or is_units or is_dashes):
            return count
        names = [(*name, row.at(column)) for column, name in zip(valued, names, strict=True)]
    return min(HEADER_LINES, len(rows[1:]))


def _is_known(record: Record, expected: Expected) -> bool:
    return any(folded(cell) in expected.labels for cell in record.cells if not is_number(cell))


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
    if len(steps) < 2 or not all(step >= 1 and step.is_integer() for step in steps):
        return False
    are_years = numbers[0] > 1800 and (numbers[-1] < 2100 or set(steps) == {1})
    return are_years or (
        set(steps) == {1} and (numbers[0] == 0 or (numbers[0] == 1 and len(steps) > 3))
    )


def _find_header(
    records: list[Record], valued: list[int], options: ReadOptions, expected: Expected
) -> Record | None:
    if options.header is False:
        return None
    if options.header and options.skip_lines is not None:
        return records[0]
    top, known = records[: 40 if options.skip_lines is None else 1], expected.names
    named = max(
        records if len(top) > 1 else top,
        key=lambda record: len(known.intersection(map(folded, record.cells))),
    )
    if len(known.intersection(map(folded, named.cells))) > len(known) / 2:
        return named
    usual = sorted(record.filled for record in records)[len(records) // 2]
    candidates, rows_seen = [], 0
    for record in top:
        if record.filled <= usual / 2:
            continue
        if _is_header(record, records, valued) and not _is_known(record, expected):
            candidates.append(record)
            rows_seen = 0
        else:
            rows_seen += 1
        # Details of an export can look like rows, but they end in a blank line or are short.
        at = records.index(record)
        following = records[min(at + 1, len(records) - 1)]
        if not candidates and any(_names_all(r, valued) for r in top[at + 1 : HEADER_LINES]):
            continue
        full = len(record.cells) >= len(following.cells) and following.start == record.end
        in_table = not valued or (rows_seen and (candidates or usual > 3))
        if rows_seen > 5 or (full and in_table):
            break
    if not candidates:
        return next(r for r in records if r.filled > usual / 2) if options.header else None

    def merit(record: Record) -> tuple[int, ...]:
        is_names = not _has_units(record), not record.cells[0].startswith("# ")
        return *is_names, len({*record.cells} - {""}), _names_all(record, valued), -record.start

    return max(candidates, key=merit)


def _names_all(record: Record, valued: list[int]) -> bool:
    """Whether it has a word of its own for every column of numbers."""
    words, _ = _words_and_values(record, valued)
    return words == len(valued) == len({record.at(column) for column in valued}) > 1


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


def _names(header: Record, rows: list[Record], width: int, separator: str | None) -> list[str]:
    names = list(header.cells)
    if names[0] == "#" and separator == "spaces" and len(names) > width:
        names = names[1:]
    names[0] = names[0].removeprefix("# ")
    # R writes no name above its column of row names.
    distinct = len({row.at(0) for row in rows}) == len(rows)
    if len(names) == width - 1 and distinct and all(row.at(width - 1) for row in rows):
        names = ["", *names]
    return names
