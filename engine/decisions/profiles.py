"""How each column's values were spread in training, to tell later whether they have drifted."""

from typing import Self

import numpy as np
from pydantic import NonNegativeInt, model_validator

from engine.data.ranges import counts_time
from engine.data.tables.columns import Column
from engine.data.tables.spelling import matches, truth
from engine.settings import Settings
from engine.shapes import Array

MOST_LEVELS, LEAST_LEVEL_ROWS = 20, 3
PROFILED_ROWS = 10_000
DECILES = np.arange(1, 10) / 10


class Profile(Settings):
    name: str
    edges: tuple[float, ...] = ()
    """For numbers. A bin reaches up to its edge, and includes it."""
    levels: tuple[str, ...] = ()
    """For categories: the commonest."""
    counts: tuple[NonNegativeInt, ...]
    """The rows at each edge or level, then all the rest, then the missing."""

    @model_validator(mode="after")
    def _counts_each_bin(self) -> Self:
        if len(self.counts) != len(self.edges or self.levels) + 2 or not sum(self.counts):
            raise ValueError("the counts do not fit the bins")
        return self

    @classmethod
    def of(cls, column: Column) -> Profile:
        present = column.values[~column.missing]
        edges, levels = [], []
        if not column.is_numeric:
            sizes = np.bincount(present)
            common = np.argsort(-sizes, kind="stable")[:MOST_LEVELS]
            levels = [column.levels[code] for code in common if sizes[code] >= LEAST_LEVEL_ROWS]
        elif len(present):
            edges = np.unique(np.quantile(present, DECILES)).tolist()
        bins = cls(
            name=column.name, edges=edges, levels=levels, counts=[1] * (len(edges or levels) + 2)
        )
        return bins.changed(counts=bins.counted(column).tolist())

    def counted(self, column: Column) -> Array:
        """Return how many of the column's rows fall in each bin."""
        rest = len(self.counts) - 2
        if column.is_numeric:
            bins = np.searchsorted(self.edges, column.values)
        else:
            known = np.array([*matches(_meant(column.levels), _meant(self.levels)), -1])
            bins = np.where(known < 0, rest, known)[column.values]
        return np.bincount(np.where(column.missing, rest + 1, bins), minlength=rest + 2)


def _meant(levels: tuple[str, ...]) -> list[str]:
    """Two levels that mean yes and no may be spelt in another way in another file."""
    meanings = [truth(level) for level in levels]
    is_yes_no = None not in meanings and len(set(meanings)) == len(meanings)
    return list(map(str, meanings if is_yes_no else levels))


def profiles_of(columns: tuple[Column, ...], rows: Array) -> list[Profile]:
    """Columns that count time are left out, since later rows are bound to differ in them."""
    some = np.random.default_rng(0).permutation(rows)[:PROFILED_ROWS]
    dated = (c for c in columns if c.type != "date" and not (c.rises and counts_time(c)))
    return [Profile.of(column.take(some)) for column in dated]
