"""A table that is sorted by a click on a heading."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Signal

from playground.widgets.table import Table


class Cell(NamedTuple):
    text: str
    number: float | None = None
    """What it sorts by. Cells with none come last, in the order of their texts."""


class Line(NamedTuple):
    key: Hashable
    cells: Sequence[Cell]
    group: int = 0
    """Lines are only ever sorted within their group."""


def cell_of(text: str) -> Cell:
    try:
        return Cell(text, float(text))
    except ValueError:
        return Cell(text)


class Ranking(Table):
    chosen_changed = Signal()

    def __init__(self, name: str, left: int = 1) -> None:
        super().__init__(name, left)
        self.lines: list[Line] = []
        """As shown."""
        self._given: tuple[Sequence[str], Sequence[Line]] = ((), ())
        self._by, self._descending = "", False
        self.horizontalHeader().sectionClicked.connect(self.sort_by)
        self.selectionModel().selectionChanged.connect(self.chosen_changed)

    @property
    def chosen(self) -> list[Hashable]:
        rows = sorted(index.row() for index in self.selectionModel().selectedRows())
        return [self.lines[row].key for row in rows]

    def choose(self, keys: Sequence[Hashable]) -> None:
        self.select_rows([row for row, line in enumerate(self.lines) if line.key in keys])

    def sort_by(self, column: int) -> None:
        heading = self._given[0][column]
        self._by, self._descending = heading, heading == self._by and not self._descending
        self.show_lines(*self._given)

    def show_lines(self, headings: Sequence[str], lines: Sequence[Line]) -> None:
        chosen, self._given, lines = self.chosen, (headings, lines), list(lines)
        if self._by in headings:
            column, sign = headings.index(self._by), -1 if self._descending else 1
            lines.sort(
                key=lambda line: line.cells[column].text.casefold(), reverse=self._descending
            )
            numbers = {line.key: line.cells[column].number for line in lines}
            lines.sort(key=lambda line: ((n := numbers[line.key]) is None, sign * (n or 0)))
        self.clearSelection()
        self.lines = sorted(lines, key=lambda line: line.group)
        arrow = " ↓" if self._descending else " ↑"
        self.show_rows(
            [heading + arrow * (heading == self._by) for heading in headings],
            [[cell.text for cell in line.cells] for line in self.lines],
        )
        self.choose(chosen)
