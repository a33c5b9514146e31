"""How far a score could be from the one that endless new rows would give.

A score is, to first order, a sum of one small term for each row: that row's influence. The spread
of those terms gives the score's variance, as a bootstrap would, at the cost of one pass. Rows that
belong together (copies, a group, a stretch of time) are added up first, and count as one unit.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import exp, inf, isfinite, sqrt
from typing import NamedTuple

import numpy as np

from engine.shapes import Array

Interval = tuple[float, float]
TIME_BLOCKS = 10
"""So few that errors which last a while mostly stay within one."""
Z = 1.959964
BEST_OF_EPOCHS = 0.9
"""By how many standard errors the best of a few unrelated tries beats their mean."""


class Bias(NamedTuple):
    """The ways in which an out-of-fold score is not quite the ensemble's own."""

    flattery: float = 0
    """How many standard errors it may owe to each member's best epoch being chosen on its fold."""
    gain: float = 0
    """The share of one member's squared error that averaging them all takes away."""
    optimism: Mapping[str, float] | None = None
    """By metric: what a search measured its own choosing to have added."""


def bias_of(outputs: Array, errors: Array, chosen: bool) -> Bias:
    """Both follow from how far the members disagree. `outputs` is (folds, rows, outputs).

    A member's squared error is the ensemble's plus its squared distance from the ensemble. And an
    epoch can suit a fold by luck only as far as the answers are luck, which members do not share.
    `errors` are the out-of-fold mean squared errors of each output.
    """
    apart, varied = outputs.var(axis=0, ddof=1).mean(axis=0), outputs.var(axis=(0, 1))
    folds = len(outputs)
    with np.errstate(all="ignore"):
        luck, gain = (np.nan_to_num(apart / whole).clip(0, 1).mean() for whole in (varied, errors))
    return Bias(chosen * BEST_OF_EPOCHS * sqrt(folds * luck), float(gain * (1 - 1 / folds)))


NO_BIAS = Bias()


def units_of(places: Array, in_time: bool = False) -> Array:
    """Number the rows' units from 0, given their places on the line that the split cuts."""
    _, units, sizes = np.unique(places, return_inverse=True, return_counts=True)
    if in_time:
        blocks = (np.cumsum(sizes) - sizes) * TIME_BLOCKS // len(places)
        units = np.unique(blocks, return_inverse=True)[1][units]
    return units


def student(freedom: float) -> float:
    """The 97.5% point of Student's t. The series is Fisher's, and spares an import of SciPy."""
    if freedom < 3:
        return float(np.interp(freedom, [1, 2, 3], [12.706, 4.303, 3.182]))
    return Z + sum(c / freedom**n for n, c in enumerate((2.3723, 2.8225, 2.5558, 1.5895), 1))


@dataclass(frozen=True, eq=False)
class Estimate:
    value: float
    influence: Array
    """What each row adds to the value, beyond an average row. They sum to 0."""
    rests_on: float = 0
    """For a share: about how many rows stand in its denominator."""

    @classmethod
    def mean(cls, terms: Array, among: Array | None = None) -> Estimate:
        """The mean of the terms, over the rows of the mask `among` if there is one."""
        among = np.ones(len(terms), bool) if among is None else among
        if not (count := np.count_nonzero(among)):
            return cls(np.nan, np.zeros(len(terms)))
        value = float(terms.sum(dtype=float, where=among) / count)
        return cls(value, np.subtract(terms, value, dtype=float) * among / count, int(count))

    def less(self, other: Estimate) -> Estimate:
        """The difference on the same rows, in which their shared luck cancels."""
        return Estimate(self.value - other.value, self.influence - other.influence)

    @np.errstate(all="ignore")
    def spread(self, units: Array | None, long_tailed: bool = False) -> tuple[float, float]:
        """Return the standard error, and how many of them a 95% interval reaches."""
        rows = len(self.influence)
        sums = self.influence if units is None else np.bincount(units, self.influence)
        shares = np.full(rows, 1 / rows) if units is None else np.bincount(units) / rows
        if len(sums) < 2:
            return inf, Z
        squares = np.square(sums / (1 - shares))  # as if each unit in turn were left out
        freedom = 1 / np.square(shares).sum() - 1
        if long_tailed and squares.any():  # a variance that rests on a few rows is itself unsure
            freedom = min(freedom, max(2 / np.square(squares / squares.sum()).sum(), 4))
        return sqrt(squares.sum() * (1 - 1 / len(sums))), student(freedom)

    def of_share(self, units: Array | None) -> Interval | None:
        """Wilson's interval, for as many independent rows as would give this variance."""
        (error, reach), share = self.spread(units), self.value
        if not isfinite(error + share):
            return None
        # Half a row of doubt is added, so that a perfect score on few rows is not taken as sure.
        count = self.rests_on
        if units is not None and share in (0, 1):
            count = max(count * (units.max() + 1) / len(units), 1)
        softened = (share * count + 0.5) / (count + 1)
        rows = softened * (1 - softened) / (error**2 + 0.5 / (count + 1) ** 2)
        pull = reach**2 / rows
        half = sqrt(max(pull * share * (1 - share), 0) + pull**2 / 4)
        low, high = ((share + pull / 2 + sign * half) / (1 + pull) for sign in (-1, 1))
        return float(min(max(low, 0), share)), float(max(min(high, 1), share))

    def of_size(self, units: Array | None) -> Interval | None:
        """For a loss or an error, which is more often too low than too high: on a log scale."""
        error, reach = self.spread(units, long_tailed=True)
        if not isfinite(error):
            return None
        factor = exp(min(reach * error / self.value, 50)) if self.value > 0 else 1
        return _finite(self.value / factor, self.value * factor)

    def of_explained(self, units: Array | None) -> Interval | None:
        """For R², whose distance from 1 is an error."""
        rest = Estimate(1 - self.value, self.influence).of_size(units)
        return rest and (1 - rest[1], 1 - rest[0])


def _finite(low: float, high: float) -> Interval | None:
    return (float(low), float(high)) if isfinite(low + high) else None
