"""What a network predicts from, whether that is a table, an array or pictures.

    Features --fit--> Inputs --blocks--> numbers, which the Encoder scales

Both kinds of Inputs have `columns`, `encoded_shape`, `tidy`, `blocks`, `scaling`, `out_of_fold`,
`input_names` and `made_from`, so only the exporters need to tell them apart.
"""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple, Self

from engine.data.array_inputs import ArrayInputs
from engine.data.table_inputs import TableInputs
from engine.data.tables.columns import Column
from engine.messages import InputError, Progress
from engine.shapes import Array

Inputs = ArrayInputs | TableInputs


class ShownRow(NamedTuple):
    place: str
    """Its line, its file or its index."""
    cells: tuple[str, ...]
    image: Array | None


class Features(ABC):
    values: Any
    """What an encoder takes: a Frame or an array."""
    place_name: str
    """What a row's place is called: line, file or index."""

    @property
    @abstractmethod
    def columns(self) -> tuple[Column, ...]:
        """Pictures have none."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def headings(self) -> tuple[str, ...]:
        """The names of the cells that `row` gives."""
        return self.names

    @abstractmethod
    def row(self, index: int) -> ShownRow:
        """Return a row as a person would look it up."""

    @abstractmethod
    def keys(self) -> Array:
        """Return a key for each row, which equal rows share."""

    @abstractmethod
    def fit(self, rows: Array, y: Array, scale: bool, ramps: int) -> Inputs:
        """Learn from `rows` how to encode. `y` holds their targets as (rows, numbers)."""

    @abstractmethod
    def read_for(self, inputs: Inputs, progress: Progress) -> Self:
        """Return the rows as a trained model reads them, whatever would be suggested today."""

    @abstractmethod
    def without(self, names: set[str]) -> Self:
        """Return the same rows with fewer columns."""

    @abstractmethod
    def plane(self, inputs: Inputs) -> Array | None:
        """Return every row's place as (rows, 1 or 2), if the columns are few enough to draw."""

    @abstractmethod
    def at(self, places: Array) -> Any:
        """Return what an encoder takes, for places given as in `plane`."""


def another_kind() -> InputError:
    return InputError("This model was trained on another kind of data.")
