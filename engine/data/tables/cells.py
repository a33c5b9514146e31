"""A table's cells as they are written, before anyone says what they mean."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from engine.data.tables.dates import DateOrder
from engine.data.tables.numbers import Decimal
from engine.data.tables.options import ReadOptions
from engine.data.tables.spelling import number_text
from engine.messages import Message
from engine.shapes import Array


@dataclass(frozen=True, eq=False)
class Cells:
    """One column. Text is kept once for each distinct value, so it is also parsed once."""

    values: Array
    """Numbers with NaN for none; or indices into `texts` with -1 for none."""
    texts: list[str] | None = None

    @classmethod
    def of(cls, values: Array) -> "Cells":
        """Take numbers, or objects with None and NaN for missing ones."""
        return cls(values) if values.dtype.kind in "iuf" else cls._of_objects(values)

    @classmethod
    def _of_objects(cls, values: Array) -> "Cells":
        import pandas as pd

        codes, distinct = pd.factorize(values)
        texts = [number_text(v) if isinstance(v, float) else str(v) for v in distinct.tolist()]
        return cls(codes.astype(np.int32), texts)

    @classmethod
    def joined(cls, parts: Sequence[Array], decimal: Decimal | None) -> "Cells":
        """If any part is text, the parts that were read as numbers are spelled out again."""
        if all(part.dtype.kind in "iuf" for part in parts):
            return cls(np.concatenate(parts))

        def spelled(part: Array) -> Array:
            if part.dtype.kind == "O":
                return part
            codes, texts = cls.of(part).coded()
            texts = [text.replace(".", ",") for text in texts] if decimal == "comma" else texts
            return np.array([*texts, None], object)[codes]

        return cls.of(np.concatenate([spelled(part) for part in parts]))

    def coded(self) -> tuple[Array, list[str]]:
        """Return indices and texts, with numbers spelled out."""
        if self.texts is None:
            return self._of_objects(self.values).coded()
        return self.values, self.texts

    def take(self, rows: Array | slice) -> "Cells":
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
    """How to read cells that could mean two things, where the file gives no clue."""

    decimal: Decimal | None = None
    dates: DateOrder | None = None
