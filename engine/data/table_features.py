"""Features that are a table's columns."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from engine.data.features import Features, Inputs, ShownRow, another_kind
from engine.data.keys import table_keys
from engine.data.matching import match_columns
from engine.data.table_inputs import NumberInput, TableInputs
from engine.data.tables.cells import Table
from engine.data.tables.columns import Column
from engine.data.tables.frame import Frame
from engine.messages import InputError, Progress
from engine.shapes import Array


@dataclass(frozen=True, eq=False)
class TableFeatures(Features):
    values: Frame
    cells: Table
    rows: Array
    """Where each row stands in `cells`, which also has the rows with no target."""

    place_name = "line"

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.values.columns

    @property
    def headings(self) -> tuple[str, ...]:
        return tuple(self.cells.columns)

    def row(self, index: int) -> ShownRow:
        row = int(self.rows[index])
        return ShownRow(str(self.cells.lines[row]), self.cells.row(row), None)

    def keys(self) -> Array:
        return table_keys(self.columns)

    def fit(self, rows: Array, y: Array, scale: bool, ramps: int) -> TableInputs:
        positions = () if self.cells.found.header else self.headings
        inputs = TableInputs.fit(self.values, rows, y, scale, ramps)
        return inputs.changed(positions=positions, read=self.cells.found)

    def read_for(self, inputs: Inputs, progress: Progress) -> Self:
        if not isinstance(inputs, TableInputs):
            raise another_kind()
        frame, report = match_columns(self.cells, inputs.recipes, progress)
        if report.contradictions:
            raise InputError(
                "{reason} Correct the file, or train on it from new weights (--fresh).",
                reason=report.contradictions[0].message,
            )
        named = zip(frame.columns, inputs.columns, strict=True)
        return replace(self, values=Frame(tuple(replace(c, name=n) for c, n in named))[self.rows])

    def without(self, names: set[str]) -> Self:
        return replace(self, values=Frame(tuple(c for c in self.columns if c.name not in names)))

    def plane(self, inputs: Inputs) -> Array | None:
        assert isinstance(inputs, TableInputs)
        fills = [
            r.fill for r in inputs.recipes if isinstance(r, NumberInput) and r.type == "number"
        ]
        if not len(fills) == len(self.columns) <= 2:
            return None
        places = np.stack([column.values for column in self.columns], axis=1)
        return np.where(np.isnan(places), fills, places)

    def at(self, places: Array) -> Frame:
        named = zip(self.names, places.T, strict=True)
        return Frame(tuple(Column(name, "number", values) for name, values in named))
