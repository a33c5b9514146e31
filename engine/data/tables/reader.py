"""From a file to a Table."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import numpy as np

from engine.data.tables.cells import Cells, Table
from engine.data.tables.layout import Layout, find_layout, gaps_as_tabs, split_lines
from engine.data.tables.options import SEPARATORS, ReadOptions
from engine.data.tables.spelling import MISSING
from engine.data.tables.stray_rows import find_stray_rows, lines_text
from engine.data.tables.text import Text, read_text
from engine.memory import require_memory
from engine.messages import InputError, Message, Progress
from engine.shapes import Array
from engine.storage import reading

MAX_LINES = 50_000_000
MAX_CELLS = 1_000_000_000
CHUNK_CELLS = 400_000
"""Cells are parsed this many at a time, so that other threads get their turn."""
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
    path: Path,
    options: ReadOptions,
    progress: Progress,
    verbatim: bool = False,
    expected: Sequence[str] = (),
) -> Table:
    """`verbatim` keeps every cell as text, which is slower; `expected` helps to find the header."""
    text = read_text(path, options, progress)
    try:
        layout = find_layout(text, options, expected)
        _require_room(text, layout)
        columns = _parse(text, layout, verbatim, progress)
    except UnicodeError:
        raise InputError(
            "{file} is not {encoding} text. Choose another encoding.",
            file=text.name,
            encoding=text.encoding,
        ) from None
    breaks = _line_breaks(columns)
    lines = layout.body + 1 + np.arange(len(breaks)) + np.cumsum(breaks) - breaks
    stray, notes = find_stray_rows(columns, layout.header, lines)
    if breaks.any():
        notes.append(
            Message(
                "Quoted cells run over several lines (line {lines}). If they should not, look "
                "for a stray quotation mark there.",
                lines=lines_text(lines[breaks > 0]),
            )
        )
    if stray.all():
        raise InputError("{file} has a header but no rows.", file=text.name)
    if stray.any():
        lines = lines[~stray]
        for index, cells in enumerate(columns):
            columns[index] = cells.take(~stray)
    for cells in columns[layout.width :]:
        if not (empty := cells.empty).all():
            raise _too_many_cells(text, layout, lines[empty.argmin()])
    found = ReadOptions(
        separator=None if text.sheet else layout.separator,
        header=layout.header is not None,
        skip_lines=layout.top,
        decimal=layout.decimal,
        dates=options.dates,
        encoding=None if text.sheet else text.encoding,
        sheet=text.sheet,
    )
    if len(text.sheets) > 1 and not options.sheet:
        notes.append(Message("The largest sheet, '{sheet}', was read.", sheet=text.sheet))
    named = _named(columns[: layout.width], layout, notes)
    notes += _short_rows(text, layout, len(named), lines[[*named.values()][-1].empty])
    return Table(text.name, named, lines, options, found, text.sheets, (*layout.notes, *notes))


def _require_room(text: Text, layout: Layout) -> None:
    lines = text.content.count(b"\n") or text.content.count(b"\r")
    if lines > (limit := min(MAX_LINES, MAX_CELLS // layout.widest)):
        raise InputError(
            "{file} has {lines:,} lines, and the limit for a table of its width is {limit:,}. "
            "Use a part of it.",
            file=text.name,
            lines=lines,
            limit=limit,
        )
    require_memory(8 * lines * layout.widest)


def _parse(text: Text, layout: Layout, verbatim: bool, progress: Progress) -> list[Cells]:
    import pandas as pd

    separator = SEPARATORS.get(layout.separator, layout.separator)
    if layout.separator == "gaps":
        content = "\n".join(map(gaps_as_tabs, text.open())).encode()
        text, separator = replace(text, content=content, encoding="utf-8"), "\t"
    stream = text.open()
    position: BinaryIO = stream.buffer  # type: ignore[assignment]
    for _ in range(layout.body):
        stream.readline()
    # One column to spare catches rows that are too long, which pandas may cut short unasked.
    width = max(layout.widest, layout.width) + 1
    parts: list[list[Array]] = [[] for _ in range(width)]
    message = Message("Reading {file}", file=text.name)
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.ParserWarning):
            chunks = pd.read_csv(
                stream,
                sep=r"\s+" if separator == " " else separator,
                header=None,
                names=list(range(width)),
                index_col=False,
                dtype=object if verbatim else dict.fromkeys(layout.textual, object),
                decimal="," if layout.decimal == "comma" else ".",
                na_values=[""] if verbatim else list(MISSING),
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=True,
                low_memory=False,
                chunksize=max(CHUNK_CELLS // width, 2000),
            )
            for chunk in chunks:
                progress(0.1 + 0.5 * position.tell() / len(text.content), message)
                for column, (_, series) in zip(parts, chunk.items(), strict=True):
                    column.append(series.to_numpy(copy=True))
    except pd.errors.ParserError as error:
        if long := re.search(r"in line (\d+), saw", str(error)):
            raise _too_many_cells(text, layout, layout.body + int(long[1])) from None
        if unclosed := re.search(r"string starting at row (\d+)", str(error)):
            raise InputError(
                "In {file}, a quotation mark near line {line} is never closed.",
                file=text.name,
                line=layout.body + int(unclosed[1]) + 1,
            ) from None
        raise InputError("{file} is damaged: {reason}.", file=text.name, reason=error) from None
    columns = []
    while parts:
        progress(0.6, message)
        columns.append(Cells.joined(parts.pop(0), layout.decimal))
    return columns


def _too_many_cells(text: Text, layout: Layout, line: int) -> InputError:
    return InputError(
        "In {file}, line {line} has more cells than the table's {width} columns. Put quotes round "
        "cells that hold the separator ({separator}), or choose another separator.",
        file=text.name,
        line=line,
        width=layout.width,
        separator=layout.separator,
    )


def _short_rows(text: Text, layout: Layout, width: int, suspects: Array) -> list[Message]:
    """pandas pads a short row at its end, though the cell may be missing from its middle."""
    wanted = set(suspects[:CHECKED_ROWS].tolist())
    short = [
        number
        for number, line in enumerate(islice(text.open(), max(wanted, default=0)), 1)
        if number in wanted and line.count('"') % 2 == 0
        for record in split_lines([line], layout.separator)
        if len(record.cells) < width
    ]
    message = Message(
        "Some rows have too few cells (line {lines}). Their last columns count as missing: check "
        "that the other values have not shifted.",
        lines=lines_text(np.array(short)),
    )
    return [message] if short else []


def _line_breaks(columns: list[Cells]) -> Array:
    breaks = np.zeros(len(columns[0].values), int)
    for cells in columns:
        if any(counts := [text.count("\n") for text in cells.texts or ()]):
            breaks += np.array([*counts, 0])[cells.values]
    return breaks


def _named(columns: list[Cells], layout: Layout, notes: list[Message]) -> dict[str, Cells]:
    header = [*(layout.header or ()), *[""] * len(columns)]
    if layout.header is None:
        notes.append(Message("There is no header, so the columns are column_1, column_2, …"))
    count = len(columns)
    while count > 1 and not header[count - 1] and columns[count - 1].empty.all():
        count -= 1
    # A table that is drawn with bars has one at the start of each line too.
    first = int(
        layout.separator == "bar" and count > 1 and not header[0] and columns[0].empty.all()
    )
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
