"""Rows inside a table that are not data: empty ones, rules, repeated headers, totals, notes."""

import re
from collections.abc import Callable

import numpy as np

from engine.data.tables.cells import Cells
from engine.data.tables.numbers import is_number
from engine.data.tables.questions import listed
from engine.data.tables.spelling import folded, is_rule, tidy
from engine.messages import Message
from engine.shapes import Array

_TOTAL = re.compile(
    r"((grand |sub-?)?totals?|sum|summe|gesamt|totale|average|mean|合计|总计|合計|итого) ?:?", re.I
)
_SUBTOTAL = re.compile(r"(sub-?total|zwischensumme|sous-total|小计|小計) ?:?", re.I)
_ASIDE = re.compile(f"# |[+:|]?(---|===)|{_SUBTOTAL.pattern}", re.I)
ROW_COUNT = re.compile(r"\(\d+ rows?( affected)?\)|\d+ rows? (in set|selected)\b.*")
"""What a database prints under a table."""
FOOTER_ROWS = 10


def lines_text(lines: Array) -> str:
    return listed(lines[:6].tolist())


def find_stray_rows(
    columns: list[Cells], header: list[str] | None, lines: Array, labels: frozenset[str]
) -> tuple[Array, list[Message]]:
    """Return a mask of the rows to leave out, and what to say about them.

    A row that starts with one of the `labels` is data, even if that label is Total.
    """
    empty = np.ones(len(lines), bool)
    for cells in columns:
        if empty.any():
            empty &= cells.empty if cells.texts is None else cells.empty | _holds(cells, "")
    repeated = np.full(len(lines), bool(header))
    for cells, name in zip(columns, header or (), strict=False):
        if name and repeated.any():
            repeated &= _holds(cells, name)
    asides = _asides(columns)
    footer = _footer(columns, np.flatnonzero(~(empty | asides)))
    for row in np.flatnonzero(asides | footer).tolist() if labels else ():
        if any(folded(text) in labels for _, text in _filled(columns, row)[:1]):
            asides[row] = footer[row] = False
    for row in np.flatnonzero(repeated).tolist() if len(header or ()) > 1 else ():
        # What stands alone above a second header is that part's title.
        while (row := row - 1) >= 0 and len(_filled(columns, row)) <= 1:
            asides[row] = not empty[row]
    kinds = (
        (empty, Message("Empty rows left out: {count:,} (line {lines}).")),
        (repeated, Message("Repeats of the header left out: {count:,} (line {lines}).")),
        (
            asides,
            Message("Ruled lines, titles and subtotals left out: {count:,} (line {lines})."),
        ),
        (footer, Message("Totals and footnotes left out: {count:,} (line {lines}).")),
    )
    notes = [
        message.with_values(count=int(rows.sum()), lines=lines_text(lines[rows]))
        for rows, message in kinds
        if rows.any()
    ]
    return empty | repeated | asides | footer, notes


def _holds(cells: Cells, wanted: str) -> Array:
    if cells.texts is None:
        number = float(wanted) if wanted.isascii() and wanted.isdigit() else np.nan
        return np.asarray(cells.values == number)
    return _where(cells, lambda text: text.strip() == wanted)


def _where(cells: Cells, test: Callable[[str], object]) -> Array:
    if cells.texts is None:
        return np.zeros(len(cells.values), bool)
    return np.array([*map(bool, map(test, cells.texts)), False])[cells.values]


def _filled(columns: list[Cells], row: int) -> list[tuple[Cells, str]]:
    return [(cells, text) for cells in columns if (text := tidy(cells.text(row)))]


def _asides(columns: list[Cells]) -> Array:
    """Find the rows, anywhere in the table, whose first cell shows that they are not data."""
    asides = _where(columns[0], _ASIDE.match)
    if columns[0].empty.all():  # a bar starts each line
        asides = _where(columns[1], _ASIDE.match)
    several = not columns[1].empty.all()
    for row in np.flatnonzero(asides).tolist():
        first, *others = (text for _, text in _filled(columns, row))
        is_comment = first.startswith("#") and not others and several
        is_subtotal = _SUBTOTAL.fullmatch(first) and others and all(map(is_number, others))
        asides[row] = bool(is_comment or is_subtotal or is_rule([first, *others]))
    return asides


def _footer(columns: list[Cells], rows: Array) -> Array:
    footer = np.zeros(len(columns[0].values), bool)
    for row in rows[:1:-1][:FOOTER_ROWS].tolist():
        if not (filled := _filled(columns, row)):
            break
        if ROW_COUNT.fullmatch(" ".join(text for _, text in filled)):
            footer[row] = True
            continue
        cells, text = filled[0]
        once = np.count_nonzero(cells.values == cells.values[row]) == 1
        total = _TOTAL.fullmatch(text) and all(is_number(other) for _, other in filled[1:])
        set_apart = row - 1 not in rows[-FOOTER_ROWS - 1 :] or is_number(cells.text(rows[0]))
        remark = len(filled) == 1 < len(columns) and cells is columns[0] and not is_number(text)
        if not (once and (total or (remark and (set_apart or re.search("^[`#*(]|: ", text))))):
            break
        footer[row] = True
    return footer
