"""Rows inside a table that are not data: empty ones, repeated headers, totals and footnotes."""

import re

import numpy as np

from engine.data.tables.cells import Cells
from engine.data.tables.numbers import is_number
from engine.data.tables.spelling import tidy
from engine.messages import Message
from engine.shapes import Array

_TOTAL = re.compile(
    r"((grand |sub-?)?totals?|sum|summe|gesamt|totale|average|mean|合计|总计|合計|итого) ?:?", re.I
)
FOOTER_ROWS = 10


def lines_text(lines: Array) -> str:
    return ", ".join(map(str, lines[:5].tolist())) + (", …" if len(lines) > 5 else "")


def find_stray_rows(
    columns: list[Cells], header: list[str] | None, lines: Array
) -> tuple[Array, list[Message]]:
    """Return a mask of the rows to leave out, and what to say about them."""
    empty = np.ones(len(lines), bool)
    for cells in columns:
        if empty.any():
            empty &= cells.empty | _holds(cells, "")
    repeated = np.full(len(lines), bool(header))
    for cells, name in zip(columns, header or (), strict=False):
        if name and repeated.any():
            repeated &= _holds(cells, name)
    footer = _footer(columns, np.flatnonzero(~empty))
    kinds = (
        (empty, Message("Empty rows left out: {count:,} (line {lines}).")),
        (repeated, Message("Repeats of the header left out: {count:,} (line {lines}).")),
        (footer, Message("Totals and footnotes left out: {count:,} (line {lines}).")),
    )
    notes = [
        message.with_values(count=int(rows.sum()), lines=lines_text(lines[rows]))
        for rows, message in kinds
        if rows.any()
    ]
    return empty | repeated | footer, notes


def _holds(cells: Cells, wanted: str) -> Array:
    if cells.texts is None:
        number = float(wanted) if wanted.isascii() and wanted.isdigit() else np.nan
        return np.asarray(cells.values == number)
    return np.array([*(text.strip() == wanted for text in cells.texts), False])[cells.values]


def _footer(columns: list[Cells], rows: Array) -> Array:
    footer = np.zeros(len(columns[0].values), bool)
    for row in rows[:1:-1][:FOOTER_ROWS].tolist():
        filled = [(cells, text) for cells in columns if (text := tidy(cells.text(row)))]
        if not filled:
            break
        cells, text = filled[0]
        once = np.count_nonzero(cells.values == cells.values[row]) == 1
        total = _TOTAL.fullmatch(text) and all(is_number(other) for _, other in filled[1:])
        set_apart = row - 1 not in rows[-FOOTER_ROWS - 1 :] or is_number(cells.text(rows[0]))
        remark = len(filled) == 1 < len(columns) and cells is columns[0] and not is_number(text)
        if not (once and (total or (remark and (set_apart or re.search("^[`#*(]|: ", text))))):
            break
        footer[row] = True
    return footer
