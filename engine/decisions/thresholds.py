"""Choosing the probability from which a row is flagged as the class that is looked for."""

from dataclasses import dataclass
from math import isfinite
from typing import NamedTuple

import numpy as np

from engine.settings import Option
from engine.shapes import Array

RULES = {
    "probability": Option("From a probability of", "Flag the rows that are at least this likely."),
    "recall": Option("Reach a recall of", "Find this share of the class, with the fewest rows."),
    "precision": Option(
        "Reach a precision of", "Flag as many rows as can be, with this share of them right."
    ),
    "top": Option("Flag the top", "Flag this share of all rows, the likeliest first."),
    "cost": Option(
        "A miss costs", "Make the mistakes cheapest, if one miss costs this many false alarms."
    ),
}


class Rule(NamedTuple):
    kind: str
    value: float

    @classmethod
    def parse(cls, text: str) -> Rule:
        """Read 0.3 or recall=0.8. Raises ValueError for anything else."""
        kind, _, number = text.replace(" ", "").rpartition("=")
        rule = cls(kind or "probability", float(number))
        most = np.inf if kind == "cost" else 1
        if rule.kind not in RULES or not (isfinite(rule.value) and 0 <= rule.value <= most):
            raise ValueError(text)
        return rule

    def __str__(self) -> str:
        return f"{self.kind}={self.value:.12g}".removeprefix("probability=")


@dataclass(frozen=True, eq=False)
class Curves:
    """Every array runs from a threshold that no row reaches down to one that all do."""

    thresholds: Array
    found: Array
    """How many rows of the class are flagged."""
    false_alarms: Array

    @classmethod
    def of(cls, positive: Array, probability: Array) -> Curves | None:
        """Return None unless there are rows of the class and of another."""
        from sklearn.metrics import roc_curve

        if positive.all() or not positive.any():
            return None
        alarms, found, thresholds = roc_curve(positive, probability, drop_intermediate=False)
        return cls(thresholds, np.rint(found * positive.sum()), np.rint(alarms * (~positive).sum()))

    @property
    def recall(self) -> Array:
        return np.asarray(self.found / self.found[-1])

    @property
    def false_positive_rate(self) -> Array:
        return np.asarray(self.false_alarms / self.false_alarms[-1])

    @property
    def flagged(self) -> Array:
        """As a share of all rows."""
        return np.asarray((rows := self.found + self.false_alarms) / rows[-1])

    @property
    def precision(self) -> Array:
        """With no row flagged, it is taken to be that of the first."""
        precision = self.found[1:] / (self.found + self.false_alarms)[1:]
        return np.append(precision[0], precision)

    def thinned(self, points: int) -> Curves:
        """Return few enough points to draw, evenly spread along the ROC curve."""
        along = self.recall + self.false_positive_rate
        at = np.unique(along.searchsorted(np.linspace(0, 2, points)))
        return Curves(self.thresholds[at], self.found[at], self.false_alarms[at])

    def threshold(self, rule: Rule) -> float:
        """A precision that is out of reach gives the best there is."""
        if rule.kind == "recall":
            at = self.recall.searchsorted(rule.value)
        elif rule.kind == "precision":
            at = np.flatnonzero(self.precision >= min(rule.value, self.precision.max()))[-1]
        elif rule.kind == "top":
            at = np.abs(self.flagged - rule.value).argmin()
        else:
            at = (self.false_alarms - rule.value * self.found).argmin()
        if at == len(self.thresholds) - 1:
            return 0.0
        high, low = self.thresholds[at : at + 2].tolist()
        return _between(low, min(high, 1)) if low < 1 else float(np.nextafter(np.float32(1), 2))


def _between(low: float, high: float) -> float:
    """Return a short number that is clear of both, so that rounding moves no row across it."""
    middle = (low + high) / 2
    near = (round(middle, digits) for digits in range(2, 17))
    return next((number for number in near if abs(number - middle) <= (high - low) / 4), high)
