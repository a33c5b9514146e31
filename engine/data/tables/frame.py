"""The typed columns that a model reads."""

from dataclasses import dataclass

from engine.data.tables.columns import Column
from engine.shapes import Array


@dataclass(frozen=True, eq=False)
class Frame:
    columns: tuple[Column, ...]

    def __len__(self) -> int:
        return len(self.columns[0].values)

    def __getitem__(self, rows: Array | slice) -> Frame:
        return Frame(tuple(column.take(rows) for column in self.columns))
