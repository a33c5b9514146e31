"""A workbook's sheet, with its cells as they are typed there."""

import io
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.data.tables.spelling import matches
from engine.memory import require_memory
from engine.messages import InputError, Message, Progress
from engine.shapes import Array

BYTES_A_CELL = 50


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    """The file's."""
    cells: Array
    """Objects as (rows, columns), from the sheet's first row. An empty cell is None."""
    title: str
    titles: tuple[str, ...]


def read_sheet(
    name: str, content: bytes, wanted: str | None, usual: str | None, progress: Progress
) -> Sheet:
    """Read the `wanted` sheet, else the `usual` one if it is there, else the largest."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        titles = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if (index := matches([wanted or usual or ""], book.sheet_names)[0]) >= 0:
            titles = [book.sheet_names[index]]
        elif wanted is not None:
            raise InputError(
                "{file} has no sheet called '{sheet}'. It has: {sheets}.",
                file=name,
                sheet=wanted,
                sheets=", ".join(book.sheet_names),
            )
        merges = b"opendocument" not in content[:100]  # the library finds none in .ods
        sheets = (
            book.get_sheet_by_name(title, load_merged_cells=merges)
            for title in titles or book.sheet_names
        )
        sheet = max(sheets, key=lambda sheet: sheet.height * sheet.width)
        cells = _cells(sheet, lambda share: progress(share, Message("Reading {file}", file=name)))
    except (CalamineError, ValueError, OverflowError) as error:
        raise InputError(
            "{file} could not be read as a workbook: {reason}. Save it as xlsx or CSV.",
            file=name,
            reason=error,
        ) from None
    return Sheet(name, cells, sheet.name, tuple(book.sheet_names))


def _cells(sheet: Any, progress: Any) -> Array:
    from python_calamine import MergedCellsNotSupported

    if not sheet.height:
        return np.empty((0, 0), object)
    height, left = sheet.end[0] + 1, sheet.start[1]
    require_memory(BYTES_A_CELL * height * sheet.width)
    cells = np.empty((height, sheet.width), object)
    for number, row in enumerate(sheet.iter_rows(empty_as_none=True)):
        if number % 1000 == 0:
            progress(0.5 * number / height)
        cells[number] = row
    try:
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        merged = []
    # A cell that is merged downwards belongs to each of its rows. One merged across is a title.
    for (top, column), (bottom, _) in merged:
        if top < height and 0 <= column - left < sheet.width:
            cells[top : bottom + 1, column - left] = cells[top, column - left]
    return cells
