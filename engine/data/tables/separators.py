"""Cutting lines of text into cells."""

import csv
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from engine.data.tables.cells import Expected
from engine.data.tables.dates import is_date
from engine.data.tables.numbers import is_number
from engine.data.tables.options import SEPARATORS, ReadOptions
from engine.data.tables.spelling import folded, is_rule, tidy
from engine.data.tables.stray_rows import ROW_COUNT
from engine.data.tables.text import Text
from engine.messages import InputError

MAX_COLUMNS = 50_000
SAMPLE_LINES = 300
MOST_ALIGNED = 200
SAMPLE_CHARACTERS = 100_000
_CELL = {"spaces": re.compile(r'"(?:[^"]|"")*"|\S+'), "gaps": re.compile(r"\S+(?: \S+)*")}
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

    @property
    def is_content(self) -> bool:
        return bool(self.filled) and not is_rule(self.cells)


@dataclass(frozen=True)
class Dialect:
    separator: str
    escape: str | None = None
    padded: bool = True
    """Whether cells may start with a space. Parsing is much quicker if they do not."""

    @property
    def character(self) -> str:
        return "\t" if self.separator == "gaps" else SEPARATORS.get(self.separator, self.separator)

    def split(self, lines: list[str]) -> list[Record]:
        lines = ["" if ROW_COUNT.fullmatch(line.strip()) else line for line in lines]
        if self.separator in _CELL:
            lines = _tabbed(lines, self.separator)
        character = "\t" if self.separator in _CELL else self.character
        reader = csv.reader(
            lines, delimiter=character, escapechar=self.escape, skipinitialspace=True
        )
        records: list[Record] = []
        start = 0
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
                if cells or records:
                    records.append(Record(start, reader.line_num, [tidy(cell) for cell in cells]))
                start = reader.line_num
        return records

    def fits(self, lines: list[str]) -> bool:
        """Whether every quotation mark is where this dialect allows one."""
        reader = csv.reader(lines, delimiter=self.character, escapechar=self.escape, strict=True)
        try:
            return any(list(reader))
        except csv.Error:
            return False


def first_lines(text: Text, skip: int) -> list[str]:
    """Return a sample in which the skipped lines are blank, so that line numbers hold."""
    lines, characters = ["\n"] * skip, 0
    with text.open() as file:
        for line in islice(file, skip, skip + SAMPLE_LINES):
            lines.append(line.replace("\0", ""))
            characters += len(line)
            if characters > SAMPLE_CHARACTERS and len(lines) > skip + 20:
                break
    return lines


def find_dialect(name: str, lines: list[str], options: ReadOptions, expected: Expected) -> Dialect:
    top = [line.strip() for line in lines[:5] if line.strip()]
    quoted = len(top) > 1 and not options.separator and all(map(_QUOTED_LINE.fullmatch, top))
    if quoted and any(min(line.count(mark) for line in top) > 1 for mark in ",;"):
        raise InputError(
            "Each line of {file} is in quotes as a whole, so it has one column. A spreadsheet does "
            "that when it misreads the separator. Use the original export.",
            file=name,
        )
    plain = Dialect(options.separator or _find_separator(lines, expected))
    padded = any(line.startswith(" ") or f"{plain.character} " in line for line in lines)
    plain = replace(plain, padded=padded or len(lines) < SAMPLE_LINES)
    escaped = replace(plain, escape="\\")  # as databases write a quote in a cell
    only_escapes = set(re.findall(r"\\(.)", "".join(lines))) - {"\\"} == {'"'}
    return escaped if only_escapes and not plain.fits(lines) and escaped.fits(lines) else plain


def usual_width(records: list[Record]) -> int:
    counts = Counter(len(record.cells) for record in records)
    return max(counts, key=lambda width: (counts[width], width))


def is_value(text: str) -> bool:
    return is_number(text) or is_date(text)


def _find_separator(lines: list[str], expected: Expected) -> str:
    """The right separator gives a steady number of cells, and leaves numbers whole."""

    def content(separator: str) -> list[Record]:
        return [record for record in Dialect(separator).split(lines) if record.is_content]

    def steadiness(records: list[Record]) -> float:
        if not records or (width := usual_width(records)) == 1:
            return 0
        return sum(len(record.cells) == width for record in records) / len(records)

    def merit(separator: str) -> float:
        records = content(separator)
        if not (steady := steadiness(records)):
            return 0.4
        named = expected.names and any(expected.names <= {*map(folded, r.cells)} for r in records)
        cells = [cell for record in records[-10:] for cell in record.cells[:50]]
        values = sum(map(is_value, cells)) / len(cells)
        return bool(named) + steady + values / 2 - 0.3 * (separator == "spaces")

    first = next((tidy(line) for line in lines if line.strip()), "")
    if expected.names == {folded(first)}:
        return "tab"  # one column, whose commas and spaces separate nothing
    if len(first) == 5 and first.startswith("sep="):  # a line that is meant for Excel
        return ReadOptions.checked(separator=first[4]).separator or "comma"
    usual = expected.read.separator or "tab"
    merits = {way: merit(way) for way in dict.fromkeys([usual, *SEPARATORS]) if way != "gaps"}
    best = max(merits, key=lambda way: merits[way])
    if best == "spaces" or merits[best] <= 0.4:
        # Gaps keep New York whole, but must not join a number to its neighbour.
        gaps, spaces = (
            (
                steadiness(records),
                sum(is_value(cell) for record in records[-20:] for cell in record.cells[:50]),
                sum(record.filled - len(record.cells) for record in records),
            )
            for records in map(content, ("gaps", "spaces"))
        )
        return "gaps" if gaps > spaces and gaps[0] > 0.7 else best
    return best


def aligned_as_tabs(text: Text, separator: str) -> Text:
    with text.open() as file:
        lines = _tabbed(file.readlines(), separator)
    return Text.of(text.name, "".join(f"{line}\n" for line in lines).encode(), "utf-8")


def _tabbed(lines: list[str], separator: str) -> list[str]:
    """Put tabs between cells. If the columns line up, a blank in one of them is an empty cell."""
    cell, sample = _CELL[separator], [*islice(filter(str.strip, lines), SAMPLE_LINES)]
    spans = [[found.span() for found in cell.finditer(line)] for line in sample]
    counts = Counter(len(row) for row, line in zip(spans, sample, strict=True) if "  " in line)
    width = max((width for width in counts if counts[width] > len(spans) // 20), default=0)
    full = [row for row in spans if len(row) == width]
    # The first of them may be a header, whose names need not stand squarely over the values.
    places = [
        (min(start for start, _ in column), max(end for _, end in column))
        for column in zip(*full[1:] or full, strict=True)
    ]
    lined_up = all(left[1] <= right[0] for left, right in pairwise(places))

    def place_of(found: re.Match[str]) -> int:
        overlaps = [min(end, found.end()) - max(start, found.start()) for start, end in places]
        return overlaps.index(max(overlaps))

    def cells_of(line: str) -> list[str]:
        cells = cell.findall(line)
        if lined_up and 0 < len(cells) < width <= MOST_ALIGNED:
            placed = {place_of(found): found[0] for found in cell.finditer(line)}
            if len(placed) == len(cells):
                return [placed.get(column, "") for column in range(width)]
        return cells

    return ["\t".join(cells_of(line)) for line in lines]
