"""Rows that are given in Python. They are read as a file's would be, and are never saved."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, InstanceOf

from engine.data.array_inputs import numbered_columns
from engine.data.arrays import raw_arrays
from engine.data.source import RawData, Source
from engine.data.tables.cells import Table
from engine.data.tables.formats import require_room, table_of
from engine.data.tables.source import TableSource
from engine.messages import InputError, Message, Progress
from engine.shapes import Array

NAME = "the table"


@dataclass(frozen=True, eq=False)
class Held:
    x: Any
    """A Table or an array."""
    y: Array | None = None
    """The targets, if they were given apart."""


class InMemory(Source):
    held: Annotated[InstanceOf[Held] | None, Field(exclude=True, repr=False)] = None

    is_users = True

    @property
    def title(self) -> Message:
        return Message("Data from Python")

    @property
    def rows(self) -> Held:
        if self.held is None:
            raise InputError(
                "The rows were given in Python, and are not kept. Give them again: with Find the "
                "data, --data, or data= in Python."
            )
        return self.held

    def without_rows(self) -> Self:
        return self.changed(held=None)


class TableInMemory(InMemory, TableSource):
    kind: Literal["frame"] = "frame"

    def __hash__(self) -> int:
        return hash(self.held)

    @classmethod
    def of(cls, x: Any, y: Any = None) -> TableInMemory:
        """The rows are copied, so that later changes to the frame do not change the project."""
        frame = as_frame(x).copy()
        require_room(NAME, *frame.shape)
        if y is None:
            return cls(held=Held(table_of(frame, NAME)))
        values = targets_in(y, len(frame))
        names = _target_names(y, values, taken={str(name) for name in frame.columns})
        # Labels stand in the table as numbers, so that none is merged or taken for missing.
        numbers = values if _are_numbers(values) else np.unique(values, return_inverse=True)[1]
        for name, column in zip(names, numbers.reshape(len(frame), -1).T, strict=True):
            frame[name] = column
        source = cls(held=Held(table_of(frame, NAME), values))
        return source.with_columns(names, role="target", type="number", missing_code="none")

    def table(self, progress: Progress) -> Table:
        table: Table = self.rows.x
        return replace(table, asked=self.read)

    def load(self, progress: Progress) -> RawData:
        raw, y = super(InMemory, self).load(progress), self.rows.y
        if y is None or _are_numbers(y):
            return raw
        cautions = [caution for caution in raw.cautions if caution.columns != raw.targets]
        return replace(raw, y=y, task="classification", cautions=cautions)

    def moved_to(self, other: Source) -> Source:
        """Labels that were given apart stood as numbers, which those of a file need not be."""
        targets = [name for name, choice in self.columns.items() if choice.role == "target"]
        plain = self.with_columns(targets, type=None, missing_code=None)
        return TableSource.moved_to(plain, other)


class ArraysInMemory(InMemory):
    kind: Literal["given-arrays"] = "given-arrays"

    @classmethod
    def of(cls, x: Array, y: Any) -> ArraysInMemory:
        return cls(held=Held(x.copy(), targets_in(y, len(x))))

    def load(self, progress: Progress) -> RawData:
        assert self.rows.y is not None
        return raw_arrays({"x": self.rows.x, "y": self.rows.y}, Path("(x, y)"))


def is_frame(rows: object) -> bool:
    return hasattr(rows, "columns")


def as_frame(rows: Any) -> Any:
    """Return a pandas frame. Columns that have only numbers are named as an .npz file's are."""
    import pandas as pd

    frame = rows.to_pandas() if hasattr(rows, "to_pandas") else rows
    frame = frame if is_frame(frame) else pd.DataFrame(frame).infer_objects()
    if list(frame.columns) != list(range(frame.shape[1])):
        return frame
    return frame.set_axis(numbered_columns(frame.shape[1:]), axis=1)


def as_array(values: Any, name: str) -> Array:
    try:
        array = np.asarray(values)
        array = np.array(values, object) if array.dtype.kind in "US" and name == "x" else array
    except ValueError, TypeError:
        array = np.array(None)
    if not array.ndim or array.dtype.kind in "cV":
        raise InputError("{name} must be an array with one row for each sample.", name=name)
    return array


def targets_in(y: Any, rows: int) -> Array:
    """Return a copy as (rows,) or (rows, targets), of numbers, truth values or text."""
    values = as_array(y, "y")
    if len(values) != rows or values.ndim > 2:
        raise InputError(
            "x has {rows:,} rows, so y needs as many, and it has {count:,}.",
            rows=rows,
            count=len(values),
        )
    values = values[:, 0] if values.shape[1:] == (1,) else values
    if values.dtype.kind not in "biuU":
        import pandas as pd

        if (missing := pd.isna(values).reshape(rows, -1).any(axis=1)).any():
            raise InputError("y has no value at index {row}.", row=int(missing.argmax()))
    values = np.array(values.tolist() if values.dtype.hasobject else values)
    return values if values.dtype.kind in "biuf" else values.astype(str)


def _are_numbers(y: Array) -> bool:
    return y.dtype.kind in "iuf"


def _target_names(y: Any, values: Array, taken: set[str]) -> list[str]:
    count = 1 if values.ndim == 1 else values.shape[1]
    own: list[Any] = list(y.columns) if is_frame(y) else [getattr(y, "name", None)]
    if len(own) == count and all(isinstance(name, str) and name for name in own):
        if both := taken & {*own}:
            raise InputError("{name} is the target, so it can have no other role.", name=min(both))
        return own
    stem = next(stem for stem in ("y", "target", "target_y") if stem not in taken)
    return [stem] if count == 1 else [f"{stem}{n + 1}" for n in range(count)]
