"""A table's cells as they are written, before anyone says what they mean."""

import decimal
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

import numpy as np

from engine.data.cautions import Caution
from engine.data.tables.dates import DateOrder
from engine.data.tables.numbers import Decimal
from engine.data.tables.options import ColumnChoice, ReadOptions
from engine.data.tables.spelling import Typed, number_text
from engine.messages import Message
from engine.shapes import Array


def _is_number(cell: object) -> bool:
    return isinstance(cell, int | float | decimal.Decimal | np.number) and type(cell) is not bool


def cell_text(cell: Any) -> str:
    """Spell a typed cell so that it can be read in one way only. A duration is in hours."""
    if isinstance(cell, timedelta):
        return Typed(f"{number_text(cell.total_seconds() / 3600)} h")
    return Typed(number_text(cell)) if _is_number(cell) else "" if cell is None else str(cell)


@dataclass(frozen=True, eq=False)
class Cells:
    """One column. Text is kept once for each distinct value, so it is also parsed once."""

    values: Array
    """Numbers with NaN for none; or indices into `texts` with -1 for none."""
    texts: list[str] | None = None

    @classmethod
    def of(cls, values: Any) -> Cells:
        """Take an array or a Series: numbers, or objects with None and NaN for missing ones."""
        if isinstance(values.dtype, np.dtype) and values.dtype.kind in "iuf":
            return cls(np.asarray(values))
        codes, distinct = _factorised(values)
        # Long whole numbers are identifiers, whose last digits a float would lose.
        if all(_is_number(cell) and abs(cell) < 2**53 for cell in distinct):
            return cls(np.array([*distinct, np.nan], float)[codes])
        return cls(codes, [cell if type(cell) is str else cell_text(cell) for cell in distinct])

    def coded(self) -> tuple[Array, list[str]]:
        """Return indices and texts, with numbers spelled out."""
        if self.texts is None:
            codes, distinct = _factorised(self.values)
            return codes, list(map(number_text, distinct))
        return self.values, self.texts

    def take(self, rows: Array | slice) -> Cells:
        values = self.values[rows]
        if self.texts is None:
            return Cells(values)
        used = np.flatnonzero(np.bincount(values + 1, minlength=1)[1:])
        renumbered = np.full(len(self.texts) + 1, -1, np.int32)
        renumbered[used] = np.arange(len(used))
        return Cells(renumbered[values], [self.texts[index] for index in used.tolist()])

    @property
    def empty(self) -> Array:
        return np.isnan(self.values) if self.texts is None else self.values < 0

    def text(self, row: int) -> str:
        value = self.values[row].item()
        if self.texts is None:
            return "" if np.isnan(value) else number_text(value)
        return self.texts[value] if value >= 0 else ""


def _factorised(values: Any) -> tuple[Array, list[Any]]:
    import pandas as pd

    try:
        codes, distinct = pd.factorize(values)
    except TypeError:  # cells that hold lists
        codes, distinct = pd.factorize(pd.Series(values).map(cell_text, "ignore").to_numpy(object))
    return codes.astype(np.int32), distinct.tolist()


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: dict[str, Cells]
    lines: Array
    """Each row's line in the file, or its row in the sheet, counted from 1."""
    asked: ReadOptions = field(default_factory=ReadOptions)
    found: ReadOptions = field(default_factory=ReadOptions)
    """How it was read. The decimal mark is None if no cell showed which it is."""
    sheets: tuple[str, ...] = ()
    notes: tuple[Message, ...] = ()
    left_out: tuple[Message, ...] = ()
    """Notes on the rows that are not data."""
    cautions: tuple[Caution, ...] = ()
    declared: dict[str, ColumnChoice] = field(default_factory=dict)
    """The types and roles that the file itself gives its columns."""
    typed: dict[Any, Any] = field(default_factory=dict)
    """The columns that have been given a type so far, so that each is worked out once."""

    def __len__(self) -> int:
        return len(self.lines)

    def row(self, index: int) -> tuple[str, ...]:
        """Return the cells, with the file's own decimal mark in those that were read as numbers."""
        mark = "," if self.found.decimal == "comma" else "."
        return tuple(
            cells.text(index).replace(".", mark) if cells.texts is None else cells.text(index)
            for cells in self.columns.values()
        )


@dataclass(frozen=True)
class Habits:
    """How a column's cells are read where they could mean two things. None is not yet known."""

    decimal: Decimal | None = None
    dates: DateOrder | None = None
    last_year: int | None = None
    unit: str | None = None


@dataclass(frozen=True)
class Expected:
    """What a model knows of the tables that it is given."""

    names: frozenset[str] = frozenset()
    """Of its columns, folded."""
    labels: frozenset[str] = frozenset()
    """Its categories, folded. A row that holds one is data."""
    read: ReadOptions = field(default_factory=ReadOptions)
    """How its training file was read."""
    legacy: str | None = None
    """The encoding to assume for a file that is not Unicode."""
