"""From a file to a Table."""

import io
import re
import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from engine.data.cautions import Caution
from engine.data.tables.cells import Cells, Expected, Table, cell_text
from engine.data.tables.formats import encoding_doubt, open_table, typed_text
from engine.data.tables.layout import Layout, find_layout
from engine.data.tables.options import ReadOptions
from engine.data.tables.questions import guessed
from engine.data.tables.separators import (
    SAMPLE_LINES,
    Dialect,
    Record,
    aligned_as_tabs,
    find_dialect,
    first_lines,
)
from engine.data.tables.spelling import MISSING, tidy
from engine.data.tables.stray_rows import find_stray_rows, lines_text
from engine.data.tables.text import Text, damaged
from engine.data.tables.workbook import Sheet
from engine.memory import release_unused, require_memory
from engine.messages import InputError, Message, Progress
from engine.shapes import Array
from engine.speed.threads import MANY_ROWS, in_parallel
from engine.storage import reading

MAX_LINES = 50_000_000
MAX_CELLS = 1_000_000_000
CELLS_AT_ONCE = 50_000_000
"""Up to here pandas reads a file on several cores, which is quick but cannot be cancelled."""
CHECKED_ROWS = 2000
"""So many of the rows that end in an empty cell are checked for being short."""

_latest: dict[object, Table] = {}


def cached_table(path: Path, options: ReadOptions, progress: Progress) -> Table:
    """Read the table, unless it is the one that was read last and the file has not changed."""
    with reading(path):
        status = path.stat()
    key = (path, status.st_ino, status.st_mtime_ns, status.st_ctime_ns, status.st_size, options)
    if (table := _latest.get(key)) is None:
        _latest.clear()
        table = _latest[key] = read_table(path, options, progress)
    return table


def read_table(
    path: Path, options: ReadOptions, progress: Progress, expected: Expected | None = None
) -> Table:
    """Rows for a model are read with what it expects, and every cell is kept as it is written."""
    verbatim, expected = expected is not None, expected or Expected()
    opened = open_table(path, options, expected, progress)
    if isinstance(opened, Sheet):
        return _from_sheet(opened, options, expected)
    if isinstance(opened, Table):
        return replace(opened, asked=options)
    try:
        with reading(path):
            typed = typed_text(opened, options)
            table = typed or _from_text(opened, options, expected, verbatim, progress)
    except UnicodeError:
        raise InputError(
            "{file} is not {encoding} text. Choose another encoding.",
            file=opened.name,
            encoding=opened.encoding,
        ) from None
    table = replace(table, asked=options)
    is_usual = opened.encoding == expected.read.encoding
    return table if is_usual else replace(table, cautions=(*encoding_doubt(table), *table.cautions))


def _from_sheet(sheet: Sheet, options: ReadOptions, expected: Expected) -> Table:
    skip = options.skip_lines or 0
    sample = [
        Record(number, number + 1, [tidy(cell_text(cell)) for cell in row])
        for number, row in enumerate(sheet.cells[skip : skip + SAMPLE_LINES], skip)
    ]
    layout = find_layout(sheet.name, sample, None, options, expected)
    columns = [Cells.of(column) for column in sheet.cells[layout.body :].T]
    lines = np.arange(layout.body, len(sheet.cells)) + 1
    table = _assembled(sheet.name, columns, lines, layout, None, options, expected)
    found, notes = table.found.changed(sheet=sheet.title), table.notes
    if len(sheet.titles) > 1 and not options.sheet:
        notes += (Message("Of several sheets, '{sheet}' was read.", sheet=sheet.title),)
    return replace(table, found=found, sheets=sheet.titles, notes=notes)


def _from_text(
    text: Text, options: ReadOptions, expected: Expected, verbatim: bool, progress: Progress
) -> Table:
    sample = first_lines(text, options.skip_lines or 0)
    dialect = find_dialect(text.name, sample, options, expected)
    separator, encoding = dialect.separator, text.encoding
    layout = find_layout(text.name, dialect.split(sample), separator, options, expected)
    _require_room(text, layout)
    columns = [] if separator == "gaps" else _parse(text, dialect, layout, verbatim, progress)
    if not columns or (separator == "spaces" and columns[layout.width - 1].empty.any()):
        text = aligned_as_tabs(text, separator)
        dialect = replace(dialect, separator="tab")
        columns = _parse(text, dialect, layout, verbatim, progress)
    if text.blank_end:
        columns = [cells.take(slice(-text.blank_end)) for cells in columns]
    breaks = _line_breaks(columns)
    lines = layout.body + 1 + np.arange(len(breaks)) + np.cumsum(breaks) - breaks
    table = _assembled(text.name, columns, lines, layout, separator, options, expected)
    cautions = _short_rows(text, dialect, table)
    if breaks.any():
        message = Message(
            "Quoted cells run over several lines (line {lines}). If they should not, look "
            "for a stray quotation mark there.",
            lines=lines_text(lines[breaks > 0]),
        )
        # A stray quotation mark swallows whole rows, with their separators.
        texts = (text for cells in columns for text in cells.texts or () if "\n" in text)
        if any(text.count(dialect.character) >= layout.width - 1 for text in texts):
            cautions.append(guessed((), message))
        else:
            table = replace(table, notes=(*table.notes, message))
    return replace(table, found=table.found.changed(encoding=encoding), cautions=tuple(cautions))


def _assembled(
    name: str,
    columns: list[Cells],
    lines: Array,
    layout: Layout,
    separator: str | None,
    options: ReadOptions,
    expected: Expected,
) -> Table:
    """Leave out the rows that are not data, and name the columns."""
    stray, left_out = find_stray_rows(columns, layout.header, lines, expected.labels)
    if stray.all():
        raise InputError("{file} has a header but no rows.", file=name)
    if stray.any():
        lines = lines[~stray]
        for index, cells in enumerate(columns):
            columns[index] = cells.take(~stray)
    for cells in columns[layout.width :]:
        if not (empty := cells.empty).all():
            raise _too_many_cells(name, separator, layout, lines[empty.argmin()])
    found = options.changed(
        separator=separator,
        header=layout.header is not None,
        skip_lines=layout.top,
        decimal=layout.decimal,
        encoding=None,
        sheet=None,
    )
    notes = list(layout.notes)
    named = _named(columns[: layout.width], layout, separator, notes)
    declared = dict(zip(named, layout.declared, strict=False))
    return Table(
        name, named, lines, options, found, (), tuple(notes), tuple(left_out), (), declared
    )


def _require_room(text: Text, layout: Layout) -> None:
    lines = text.lines
    if lines > (limit := min(MAX_LINES, MAX_CELLS // layout.widest)):
        raise InputError(
            "{file} has {lines:,} lines, and the limit for a table of its width is {limit:,}. "
            "Use a part of it.",
            file=text.name,
            lines=lines,
            limit=limit,
        )
    require_memory(8 * lines * layout.widest)


class _Watched(io.StringIO):
    """Tells how much of a file has been read, which also lets the reading be cancelled."""

    def __init__(self, file: io.TextIOWrapper, tell: Callable[[int], None]) -> None:
        super().__init__()
        self.file, self.report, self.lines = file, tell, 0

    def read(self, size: int | None = -1, /) -> str:
        part = self.file.read(size)
        self.lines += part.count("\n")
        self.report(self.lines)
        return part


def _parse(
    text: Text, dialect: Dialect, layout: Layout, verbatim: bool, progress: Progress
) -> list[Cells]:
    import pandas as pd

    # One column to spare catches rows that are too long, which pandas may cut short unasked.
    width = max(layout.widest, layout.width) + 1
    message = Message("Reading {file}", file=text.name)
    progress(0.1, message)
    try:
        with text.open() as file, warnings.catch_warnings(action="ignore"):
            above = "".join(file.readline() for _ in range(layout.body))
            source: Any = _Watched(
                file, lambda n: progress(0.1 + n / (2 * text.lines + 2), message)
            )
            # pandas would count a quoted cell of several lines as one line to skip.
            at_once = text.lines * width <= CELLS_AT_ONCE and (layout.body < 2 or '"' not in above)
            at_once &= isinstance(text.content, Path) and text.encoding.startswith("utf-8")
            at_once &= above.count('"') % 2 == 0
            # After skipping a line that ends in a lone CR, pandas would lose an empty first cell.
            at_once &= file.newlines in (None, "\n", "\r\n")
            source = text.content if at_once else source
            frame = pd.read_csv(
                source,
                skiprows=layout.body if at_once else 0,
                compression=None,
                sep=r"\s+" if dialect.character == " " else dialect.character,
                escapechar=dialect.escape,
                header=None,
                names=list(range(width)),
                index_col=False,
                dtype=object if verbatim else dict.fromkeys(layout.textual, object) or None,
                decimal="," if layout.decimal == "comma" else ".",
                na_values=[""] if verbatim else list(MISSING),
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=dialect.padded,
            )
    except pd.errors.ParserError as error:
        unseen = 0 if at_once else layout.body
        if long := re.search(r"in line (\d+), saw", str(error)):
            line = unseen + int(long[1])
            raise _too_many_cells(text.name, dialect.separator, layout, line) from None
        if unclosed := re.search(r"string starting at row (\d+)", str(error)):
            raise InputError(
                "In {file}, a quotation mark near line {line} is never closed.",
                file=text.name,
                line=unseen + int(unclosed[1]) + 1,
            ) from None
        raise damaged(text.name, error) from None
    progress(0.6, message)
    columns = in_parallel([partial(Cells.of, s) for _, s in frame.items()], len(frame) >= MANY_ROWS)
    del frame
    release_unused(8 * text.lines * width)
    return columns


def _too_many_cells(name: str, separator: str | None, layout: Layout, line: int) -> InputError:
    return InputError(
        "In {file}, line {line} has more cells than the table's {width} columns. Put quotes round "
        "cells that hold the separator ({separator}), or choose another separator.",
        file=name,
        line=line,
        width=layout.width,
        separator=separator,
    )


def _short_rows(text: Text, dialect: Dialect, table: Table) -> list[Caution]:
    """pandas pads a short row at its end, though the cell may be missing from its middle."""
    wanted = set(table.lines[[*table.columns.values()][-1].empty][:CHECKED_ROWS].tolist())
    with text.open() as file:
        short = [
            number
            for number, line in enumerate(islice(file, max(wanted, default=0)), 1)
            if number in wanted and line.count('"') % 2 == 0
            for record in dialect.split([line])
            if len(record.cells) < len(table.columns)
        ]
    message = Message(
        "Some rows have too few cells (line {lines}). Their last columns count as missing: check "
        "that the other values have not shifted.",
        lines=lines_text(np.array(short)),
    )
    return [guessed((), message)] if short else []


def _line_breaks(columns: list[Cells]) -> Array:
    breaks = np.zeros(len(columns[0].values), int)
    for cells in columns:
        if any(counts := [text.count("\n") for text in cells.texts or ()]):
            breaks += np.array([*counts, 0])[cells.values]
    return breaks


def _named(
    columns: list[Cells], layout: Layout, separator: str | None, notes: list[Message]
) -> dict[str, Cells]:
    header = [*(layout.header or ()), *[""] * len(columns)]
    if layout.header is None:
        notes.append(Message("There is no header, so the columns are column_1, column_2, …"))
    count = len(columns)
    while count > 1 and not header[count - 1] and columns[count - 1].empty.all():
        count -= 1
    # A table that is drawn with bars has one at the start of each line too.
    first = int(separator == "bar" and count > 1 and not header[0] and columns[0].empty.all())
    if unnamed := len(columns) - count + first:
        notes.append(Message("Empty columns with no name left out: {count}.", count=unnamed))
    header = header[first:]
    named: dict[str, Cells] = {}
    for index, cells in enumerate(columns[first:count]):
        name = given = header[index] or f"column_{index + 1}"
        while name in named:
            name = f"{name}_{index + 1}"
        if name != given:
            notes.append(Message("A second '{given}' is called '{name}'.", given=given, name=name))
        named[name] = cells
    return named
