"""A read-only table of text."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtWidgets import QTableView

from playground.widgets.theme import em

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

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        side = Qt.AlignmentFlag.AlignLeft if column < self.left else Qt.AlignmentFlag.AlignRight
        return side | Qt.AlignmentFlag.AlignVCenter

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return self.rows[index.row()][index.column()]
        return self._alignment(index.column()) if role == _ALIGNMENT else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role == _DISPLAY:
            return self.headings[section]
        return self._alignment(section) if role == _ALIGNMENT else None


class Table(QTableView):
    """The first `left` columns are flush left and the rest, being numbers, flush right."""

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

    def show_rows(self, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        if (headings, rows) == (self.cells.headings, self.cells.rows):
            return
        scrolled = self.verticalScrollBar().value()
        self.cells.beginResetModel()
        self.cells.headings, self.cells.rows = headings, rows
        self.cells.endResetModel()
        self.verticalHeader().setDefaultSectionSize(em(1.6))
        # Measuring only each column's longest text is far quicker than Qt's own fitting.
        for index, texts in enumerate(zip(headings, *rows, strict=True)):
            # By bytes, since a Chinese character is wider than a letter.
            longest = [
                texts[0],
                *sorted(texts, key=lambda text: len(text.encode(errors="replace")))[-3:],
            ]
            width = max(self.fontMetrics().horizontalAdvance(text) for text in longest)
            self.setColumnWidth(index, min(width + em(1.3), em(26)))
        self.verticalScrollBar().setValue(scrolled)

    def select_rows(self, rows: Sequence[int]) -> None:
        selection = QItemSelection()
        for row in rows:
            selection.select(self.cells.index(row, 0), self.cells.index(row, 0))
        flags = QItemSelectionModel.SelectionFlag
        self.selectionModel().select(selection, flags.ClearAndSelect | flags.Rows)
        if rows and self.isVisible():
            self.scrollTo(self.cells.index(rows[0], 0))
