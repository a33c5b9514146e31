"""What the data itself says: its sizes, its classes and how well it can be predicted.

A poor score may mean a poor network or just noisy data. To tell them apart, a network is held
against a method with nothing to tune: each row copies the answer of its nearest neighbours.
"""

from dataclasses import dataclass

import numpy as np

from engine.data.dataset import Dataset, Rows
from engine.shapes import Array
from engine.training.scoring import balanced_errors, r_squared

NEIGHBOURS = 5
MOST_ROWS = 800
MULTIPLY_ADDS = 5 * 10**8


def score(truth: Array, predicted: Array) -> float:
    """Return balanced accuracy for class indices, or R² for (rows, targets)."""
    if truth.ndim == 1:
        return 1 - float(balanced_errors(truth, predicted).mean())
    return r_squared(truth, predicted)


def score_text(value: float, is_accuracy: bool) -> str:
    return f"{value:.1%}" if is_accuracy else f"{value:.3f}"


@dataclass(frozen=True)
class Yardstick:
    chance: float
    """The score for giving every row the same answer."""
    reachable: float
    """A score that is known to be possible."""
    largest_input: float
    """The root mean square of the largest column."""
    class_counts: Array
    """Of the training rows; empty for regression."""

    @classmethod
    def of(cls, dataset: Dataset) -> Yardstick:
        x, y = dataset.train.x, dataset.train.y
        affordable = int((MULTIPLY_ADDS / x.shape[1]) ** 0.5)
        rows = dataset.train.sample(min(MOST_ROWS, max(affordable, 50)))
        counts = np.bincount(y) if y.ndim == 1 else np.empty(0, int)
        chance = 1 / len(np.unique(rows.y)) if y.ndim == 1 else 0.0
        if not dataset.raw.split:
            reachable = 1.0  # scored on the rows that it trains on, so remembering them is enough
        else:
            reachable = _neighbours_score(rows) if len(rows) > 2 * NEIGHBOURS else chance
        spread = dataset.train.sample(max(2**21 // x.shape[1], 2000)).x
        largest = float(np.sqrt(np.einsum("ij,ij->j", spread, spread).max() / len(spread)))
        return cls(chance, reachable, largest, counts)

    def skill(self, score: float) -> float:
        """Put a score on one scale for all tasks: 0 is guessing and 1 is perfect."""
        return (score - self.chance) / (1 - self.chance) if self.chance < 1 else 1.0


def _neighbours_score(rows: Rows) -> float:
    x = rows.x - rows.x.mean(axis=0)
    distances = np.square(x).sum(axis=1) - 2 * x @ x.T  # less a constant for each row
    np.fill_diagonal(distances, np.inf)
    answers = rows.y[np.argpartition(distances, NEIGHBOURS, axis=1)[:, :NEIGHBOURS]]
    if rows.y.ndim > 1:
        return score(rows.y, answers.mean(axis=1))
    votes = (answers[:, :, None] == answers[:, None, :]).sum(axis=2)
    return score(rows.y, answers[np.arange(len(x)), votes.argmax(axis=1)])
