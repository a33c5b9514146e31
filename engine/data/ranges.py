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

    @classmethod
    def fit(cls, column: Column, sample: Array) -> "Range":
        known = sample if column.missing.all() else column.values
        low, high = float(np.nanmin(known)), float(np.nanmax(known))
        sizes = np.abs(sample[sample != 0]) if sample.any() else np.ones(1)
        small, typical, large = np.quantile(sizes, [0.02, 0.5, 0.98]).tolist()
        return cls(
            low=low,
            high=high,
            small=min(small, typical / OTHER_SCALE),
            large=max(large, typical * OTHER_SCALE),
            moves=column.rises
            or bool(TIME_NAME.search(column.name))
            or 1900 <= low <= high <= 2100,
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

    def is_another_scale(self, values: Array) -> bool:
        """Under a long tail, cents lie within the range of dollars. Their usual size tells."""
        sizes = np.abs(values[(values != 0) & ~np.isnan(values)])
        if len(sizes) < LEAST_FOR_SCALE:
            return False
        return bool(max(np.mean(sizes < self.small), np.mean(sizes > self.large)) > 0.5)
