"""Telling copies of a row from rows that are alike because there are few ways to differ."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.data.features import Features
from engine.data.tables.columns import Column
from engine.shapes import Array

FEWEST_DIFFERENT_ROWS = 10
FEW_REPEATS = 0.1
"""Up to this share, keeping repeated rows together costs nothing, whatever made them."""
SAMPLE_ROWS = 20_000


@dataclass(frozen=True, eq=False)
class Copies:
    """The sets of rows that have the same inputs."""

    features: Features
    keys: Array
    """Each row's."""
    distinct: Array
    """Each set's key."""
    sets: Array
    """Each row's set."""
    sizes: Array
    answers: Array
    """The key of each row's target."""

    @classmethod
    def among(cls, features: Features, answers: Array) -> Copies:
        keys = features.keys()
        distinct, sets, sizes = np.unique(keys, return_inverse=True, return_counts=True)
        return cls(features, keys, distinct, sets, sizes, answers)

    @property
    def count(self) -> int:
        """How many rows repeat an earlier one."""
        return len(self.keys) - len(self.sizes)

    @cached_property
    def by_nature(self) -> bool:
        """Whether equal rows are separate cases, as in a table of a few categories."""
        rows, different = len(self.keys), len(self.sizes)
        if self.count <= FEW_REPEATS * rows:
            return False
        if different < FEWEST_DIFFERENT_ROWS:
            return True
        # A copy has its original's target. Separate cases often do not.
        one_answer = np.empty(different, np.uint64)
        one_answer[self.sets] = self.answers
        disputed = np.bincount(self.sets, self.answers != one_answer[self.sets]) > 0
        if disputed[self.sizes > 1].mean() > 0.5:
            return True
        # Otherwise, would chance alone give about so many repeats, and so many different rows?
        kinds = self._combinations()
        expected = -kinds * np.expm1(-rows / kinds)
        return bool(rows - expected > self.count / 2 and different > 0.4 * expected)

    @property
    def commonplace(self) -> Array:
        """The keys of rows far more frequent than the others, such as a row of zeros."""
        rows = len(self.keys)
        frequent = self.sizes > max(10 * rows / len(self.sizes), rows / 50, 20)
        return np.asarray(self.distinct[frequent])

    def _combinations(self) -> float:
        """Return about how many different rows the columns allow."""
        plenty, kinds = 1000.0 * len(self.keys), 1.0
        for column in self.features.columns:
            if (kinds := kinds * _kinds(column)) > plenty:
                return plenty
        return kinds if self.features.names else plenty


def _kinds(column: Column) -> float:
    """Return the number of equally likely values that would repeat as often as the column's."""
    values = column.values[:: len(column.values) // SAMPLE_ROWS + 1]
    distinct, counts = np.unique(values, return_counts=True)
    kinds = 1 / np.square(counts / len(values)).sum()
    if column.is_numeric and len(distinct) > FEWEST_DIFFERENT_ROWS:
        # A measurement could also have fallen between those that were seen.
        gaps = np.diff(distinct.astype(float))
        kinds *= np.nanmedian(gaps) / np.nanmin(gaps)
    return float(kinds)
