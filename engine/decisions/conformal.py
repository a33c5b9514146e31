"""Conformal prediction intervals: new errors are taken to be like those on held-back rows."""

from typing import Self

import numpy as np
from pydantic import NonNegativeFloat, PositiveFloat, model_validator

from engine.messages import InputError
from engine.settings import Settings
from engine.shapes import Array

LEVELS = (*(n / 100 for n in range(50, 100)), 0.995, 0.999)
USUAL_LEVEL = 0.9
MOST_BANDS, BAND_ROWS = 6, 100


class Margins(Settings):
    """For one target. The margin is a multiple of the usual error at the predicted value."""

    centres: tuple[float, ...]
    errors: tuple[PositiveFloat, ...]
    """The mean error at each centre. Between them it is interpolated."""
    multiples: tuple[NonNegativeFloat, ...]
    """One for each of the `LEVELS`, as far as the rows sufficed."""
    never_negative: bool = False

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if not 0 < len(self.centres) == len(self.errors) or len(self.multiples) > len(LEVELS):
            raise ValueError("the margins do not fit together")
        return self

    @classmethod
    def fit(cls, truth: Array, predicted: Array, never_negative: bool = False) -> Margins:
        rows, misses = len(truth), np.abs(truth - predicted)
        bands = np.array_split(predicted.argsort(), np.clip(rows // BAND_ROWS, 1, MOST_BANDS))
        centres = [float(np.median(predicted[band])) for band in bands]
        least = misses.mean() / 100 or 1
        errors = [float(max(misses[band].mean(), least)) for band in bands]
        ratios = np.sort(misses / np.interp(predicted, centres, errors))
        ranks = np.ceil((rows + 1) * np.array(LEVELS) - 1e-9).astype(int)
        multiples = ratios[ranks[ranks <= rows] - 1].tolist()
        return cls.checked(
            centres=centres, errors=errors, multiples=multiples, never_negative=never_negative
        )

    @property
    def levels(self) -> tuple[float, ...]:
        return LEVELS[: len(self.multiples)]

    def around(self, predicted: Array, level: float) -> tuple[Array, Array]:
        """Return the lower and upper ends. A level between two stored ones takes the higher."""
        if not LEVELS[0] <= level <= LEVELS[-1]:
            raise InputError("Give an interval from 0.5 to 0.999, such as 0.9.")
        if (at := np.searchsorted(LEVELS, level - 1e-9)) >= len(self.multiples):
            raise InputError(
                "An interval of {level:g} needs at least {count:,.0f} validation rows.",
                level=level,
                count=np.ceil(LEVELS[at] / (1 - LEVELS[at]) - 1e-6),
            )
        margin = self.multiples[at] * np.interp(predicted, self.centres, self.errors)
        floor = 0 if self.never_negative else -np.inf
        return np.maximum(predicted - margin, floor), predicted + margin

    def covers(self, truth: Array, predicted: Array, level: float) -> Array:
        lower, upper = self.around(predicted, level)
        return np.asarray((lower <= truth) & (truth <= upper))
