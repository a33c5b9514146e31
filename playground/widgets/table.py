"""A read-only table of text."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSizeF,
    Qt,
)
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QTableView

from playground.widgets.figure import Figure, paint_title
from playground.widgets.painting import draw_text
from playground.widgets.text import tr
from playground.widgets.theme import em, theme, tokens

Index = QModelIndex | QPersistentModelIndex
_DISPLAY, _ALIGNMENT = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole


class _Cells(QAbstractTableModel):
    def __init__(self, parent: QTableView, left: int) -> None:
        super().__init__(parent)
        self.headings: Sequence[str] = ()
        self.rows: Sequence[Sequence[str]] = ()
        self.left = left

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.headings)

    def alignment(self, column: int) -> Qt.AlignmentFlag:
        side = Qt.AlignmentFlag.AlignLeft if column < self.left else Qt.AlignmentFlag.AlignRight
        return side | Qt.AlignmentFlag.AlignVCenter

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return self.rows[index.row()][index.column()]
        return self.alignment(index.column()) if role == _ALIGNMENT else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role == _DISPLAY:
            return self.headings[section]
        return self.alignment(section) if role == _ALIGNMENT else None


class Table(QTableView, Figure):
    """The first `left` columns are flush left and the rest, being numbers, flush right."""

    figure_room = (56, 30)

    def __init__(self, name: str, left: int = 1) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.cells = _Cells(self, left)
        self.setModel(self.cells)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)
        self._widths: list[int] = []
        theme().changed.connect(self._measure)

    def show_rows(self, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        if (headings, rows) == (self.cells.headings, self.cells.rows):
            return
        scrolled = self.verticalScrollBar().value()
        self.cells.beginResetModel()
        self.cells.headings, self.cells.rows = headings, rows
        self.cells.endResetModel()
        self._measure()
        self.verticalScrollBar().setValue(scrolled)

    def _measure(self) -> None:
        headings, rows, self._widths = self.cells.headings, self.cells.rows, []
        self.verticalHeader().setDefaultSectionSize(em(1.6))
        # Measuring only each column's longest text is far quicker than Qt's own fitting.
        for index, texts in enumerate(zip(headings, *rows, strict=True)):
            # By bytes, since a Chinese character is wider than a letter.
            longest = [
                texts[0],
                *sorted(texts, key=lambda text: len(text.encode(errors="replace")))[-3:],
            ]
            width = max(self.fontMetrics().horizontalAdvance(text) for text in longest)
            self._widths.append(min(width + em(1.3), em(26)))
            self.setColumnWidth(index, self._widths[-1])

    def figure_title(self) -> str:
        return self.accessibleName() if self.cells.rows else ""

    def paint_figure(self, painter: QPainter, size: QSizeF) -> None:
        """As many rows as fit, from the first that is in view."""
        cells, pitch, count = self.cells, em(1.4), len(self.cells.rows)
        room = max(int((size.height() - em(1.3)) / pitch) - 1, 1)
        first = max(min(self.rowAt(0), count - room), 0)
        rows = cells.rows[first : first + room]
        part = tr(
            "{first} to {last} of {count}", first=first + 1, last=first + len(rows), count=count
        )
        top = paint_title(painter, size, self.figure_title(), part * (len(rows) < count)).top()
        stretch = size.width() / sum(self._widths)
        for number, texts in enumerate((cells.headings, *rows)):
            place = QRectF(0, top + number * pitch, 0, pitch)
            for index, text in enumerate(texts):
                place = QRectF(place.right(), place.top(), self._widths[index] * stretch, pitch)
                colour, side = tokens().text if number else tokens().muted, cells.alignment(index)
                draw_text(painter, place.adjusted(4, 0, -4, 0), text, colour, em(0.8), align=side)
            painter.fillRect(QRectF(0, place.bottom(), size.width(), 1), QColor(tokens().grid))

    def select_rows(self, rows: Sequence[int]) -> None:
        selection = QItemSelection()
        for row in rows:
            selection.select(self.cells.index(row, 0), self.cells.index(row, 0))
        flags = QItemSelectionModel.SelectionFlag
        self.selectionModel().select(selection, flags.ClearAndSelect | flags.Rows)
        if rows and self.isVisible():
            self.scrollTo(self.cells.index(rows[0], 0))
