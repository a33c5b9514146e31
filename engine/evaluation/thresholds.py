"""One class against the rest, at every threshold: the ROC and precision-recall curves."""

from dataclasses import dataclass

import numpy as np

from engine.shapes import Array


@dataclass(frozen=True)
class Decision:
    """What happens if rows whose probability reaches the threshold are called positive."""

    threshold: float
    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

    @property
    def precision(self) -> float:
        called = self.true_positives + self.false_positives
        return self.true_positives / called if called else np.nan

    @property
    def recall(self) -> float:
        return self.true_positives / (self.true_positives + self.false_negatives)

    @property
    def false_positive_rate(self) -> float:
        return self.false_positives / (self.false_positives + self.true_negatives)


@dataclass(frozen=True)
class Curves:
    """Every array runs from a threshold that no row reaches down to one that all do."""

    thresholds: Array
    true_positives: Array
    false_positives: Array

    @classmethod
    def of(cls, positive: Array, probability: Array) -> "Curves | None":
        """Return None unless there are both positive and negative rows."""
        if positive.all() or not positive.any():
            return None
        thresholds, rank = np.unique(-probability, return_inverse=True)
        hits, called = np.bincount(rank, positive).astype(int), np.bincount(rank)
        return cls(
            np.append(np.inf, -thresholds.astype(float)),
            np.append(0, np.cumsum(hits)),
            np.append(0, np.cumsum(called - hits)),
        )

    @property
    def recall(self) -> Array:
        return np.asarray(self.true_positives / self.true_positives[-1])

    @property
    def false_positive_rate(self) -> Array:
        return np.asarray(self.false_positives / self.false_positives[-1])

    @property
    def precision(self) -> Array:
        hits = self.true_positives[1:]
        return np.append(1, hits / (hits + self.false_positives[1:]))

    @property
    def roc_area(self) -> float:
        return float(np.trapezoid(self.recall, self.false_positive_rate))

    @property
    def average_precision(self) -> float:
        return float(np.diff(self.recall) @ self.precision[1:])

    def at(self, threshold: float) -> Decision:
        index = np.searchsorted(-self.thresholds, -threshold, side="right") - 1
        hits, false = self.true_positives.item(index), self.false_positives.item(index)
        misses, rest = self.true_positives.item(-1) - hits, self.false_positives.item(-1) - false
        return Decision(threshold, hits, false, misses, rest)
