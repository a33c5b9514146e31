"""What a model remembers of its split, so that more rows leave the old ones where they were."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from engine.data.keys import fractions
from engine.data.split import TEST, TRAIN, VALIDATION
from engine.settings import Settings
from engine.shapes import Array

CELLS = 1024
SAMPLED_KEYS = 256
Key = Annotated[str, Field(pattern="^[0-9a-f]{16}$")]


class Sketch(Settings):
    """Enough about some rows to notice that they were changed, and too little to recover any.

    An edited row has a new key, and so might move from training to test. The start of the range
    of keys is divided into cells, and those that held a key must hold one still.
    """

    rows: PositiveInt
    total: Key
    different: PositiveInt
    cells: Annotated[tuple[NonNegativeInt, ...], Field(max_length=CELLS)]

    @classmethod
    def of(cls, keys: Array, different: int) -> Self:
        cells = fractions(keys) * different * (CELLS / SAMPLED_KEYS)
        held = np.unique(cells[cells < CELLS].astype(int)).tolist()
        return cls(rows=len(keys), total=f"{keys.sum():016x}", different=different, cells=held)

    def is_within(self, keys: Array) -> bool:
        now = self.of(keys, self.different)
        return now == self or (now.rows > self.rows and {*self.cells} <= {*now.cells})


class Cuts(Settings):
    """Each row has a place on a line. Test takes the lowest places, and validation the next.

    The place is a row's seeded key, its group's, or its time with the sign turned.
    """

    by: Literal["inputs", "rows", "group", "time"]
    """With `inputs` copies share a place. With `rows` each has its own."""
    column: str | None = None
    validation: float
    test: float
    seed: int
    points: Annotated[tuple[tuple[float, float], ...], Field(min_length=1)]
    """Where test and validation end: for each class, or for all rows."""
    commonplace: tuple[Key, ...] = ()
    """Inputs so frequent that their rows have places of their own all the same."""
    sketch: Sketch | None = None
    folds: tuple[tuple[float, ...], ...] = ()
    """The cuts between the folds: for each class, or for all rows."""

    @model_validator(mode="after")
    def _has_as_many_folds_in_each_class(self) -> Self:
        if len({len(cuts) for cuts in self.folds}) > 1:
            raise ValueError("the cuts between the folds differ in number")
        return self


def parts_at(points: Array, places: Array, strata: Array) -> Array:
    """Return each row's part, given the cut points of each stratum."""
    test, validation = (places < ends[strata] for ends in points.T)
    return np.select([test, validation], [TEST, VALIDATION], TRAIN).astype(np.int8)
