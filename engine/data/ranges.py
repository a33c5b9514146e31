"""What a column's numbers were like in training, to tell when new ones are of another kind."""

import re

import numpy as np

from engine.data.tables.columns import Column
from engine.settings import Settings
from engine.shapes import Array

OTHER_SCALE = 30
"""Numbers that are typically this many times larger, or smaller, are in another unit."""
LEAST_FOR_SCALE = 5
TIME_NAME = re.compile(
    r"(?i:(^|[\W_])(year|yr|season|quarter|month|week|day|date|time|period|step|t)s?($|[\W_]))"
    r"|[a-z](Year|Month|Week|Day|Date|Time)|[年月日]|时间"
)


class Range(Settings):
    low: float
    high: float
    small: float
    large: float
    """Sizes, whatever the sign, that few values lie beyond and that are far from the typical."""
    moves: bool = False
    """Whether it counts time, so that later rows are bound to lie outside."""
    drifts: bool = False
    """Whether it changed with time, as prices do. Later rows are doubtful, but no contradiction."""

    @classmethod
    def fit(cls, column: Column, sample: Array, clock: Column | None) -> Range:
        low, high = float(np.nanmin(column.values)), float(np.nanmax(column.values))
        sizes = np.abs(sample[sample != 0]) if sample.any() else np.ones(1)
        small, typical, large = np.quantile(sizes, [0.02, 0.5, 0.98]).tolist()
        return cls(
            low=low,
            high=high,
            small=min(small, typical / OTHER_SCALE),
            large=max(large, typical * OTHER_SCALE),
            moves=counts_time(column),
            drifts=clock is not None and _go_together(column.values, clock.values),
        )

    @property
    def largest(self) -> float:
        return max(abs(self.low), abs(self.high))

    def far(self, values: Array) -> Array:
        """Return a mask of the values that lie outside by more than the range's own width."""
        width = self.high - self.low or max(self.largest, 1)
        reach = max(width, 10 * self.largest) if self.moves else width
        # Weights of 2,700 to 6,300 grams reach below 0 by that rule, though 4.2 is not one.
        floor = self.low / 10 if self.low > width / 10 and not self.moves else -np.inf
        shrunk = (values > 0) & (values < floor)
        return np.asarray((values < self.low - reach) | (values > self.high + reach) | shrunk)

    def is_contradicted_by(self, values: Array) -> bool:
        """Whether most of the values are of another kind. One alone is only doubtful."""
        values = values[~np.isnan(values)]
        far = (self.changed(moves=True) if self.drifts else self).far(values)
        # Under a long tail, cents lie within the range of dollars. Their usual size tells.
        sizes = np.abs(values[values != 0])
        other = max(np.count_nonzero(sizes < self.small), np.count_nonzero(sizes > self.large))
        is_rescaled = len(sizes) >= LEAST_FOR_SCALE and other > len(sizes) / 2
        return bool(is_rescaled or far.sum() > max(len(values) / 2, 1))


def counts_time(column: Column) -> bool:
    if column.type != "number":
        return column.type == "date"
    are_years = np.fmin.reduce(column.values) >= 1700 and np.fmax.reduce(column.values) <= 2100
    return bool(column.rises or are_years or TIME_NAME.search(column.name))


def _go_together(first: Array, second: Array) -> bool:
    pairs = np.stack([values[:: len(values) // 5000 + 1] for values in (first, second)])
    pairs = pairs[:, ~np.isnan(pairs).any(axis=0)]
    if pairs.shape[1] < 10 or not np.ptp(pairs, axis=1).all():
        return False
    with np.errstate(all="ignore"):
        return bool(abs(np.corrcoef(pairs)[0, 1]) > 0.5)
