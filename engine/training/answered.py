"""A model's answers for rows whose truth is known."""

from dataclasses import dataclass

import numpy as np

from engine.shapes import Array
from engine.training.scoring import Scores, accuracy, balanced_accuracy, quantity_metrics

LEAST_PROBABILITY = 1e-15


def likeliest(probabilities: Array) -> Array:
    """Return class indices. Of two classes the second wins a tie, as a step at z = 0 does."""
    if probabilities.shape[1] == 2:
        return np.asarray(probabilities[:, 1] >= probabilities[:, 0], np.intp)
    return np.asarray(probabilities.argmax(axis=1))


@dataclass(frozen=True, eq=False)
class Answered:
    index: Array
    """Where each row stands in the raw data."""
    truth: Array
    """Class indices as (rows,), or (rows, targets) in the targets' own units."""
    outputs: Array
    """Probabilities as (rows, classes), or (rows, targets) in the targets' own units."""

    @property
    def classifies(self) -> bool:
        return self.truth.ndim == 1

    @np.errstate(all="ignore")
    def row_losses(self, scale: Array | float = 1) -> Array:
        """Return each row's log loss, or its squared error with the targets divided by `scale`."""
        if self.classifies:
            given = self.outputs[np.arange(len(self.truth)), self.truth].astype(float)
            return np.asarray(-np.log(np.maximum(given, LEAST_PROBABILITY)))
        return np.asarray(np.square((self.outputs - self.truth) / scale).mean(axis=1))

    @np.errstate(all="ignore")
    def scores(self, scale: Array | float = 1) -> Scores:
        scores = {"loss": float(self.row_losses(scale).mean())}
        if self.classifies:
            predicted = likeliest(self.outputs)
            scores["accuracy"] = accuracy(self.truth, predicted)
            scores["balanced_accuracy"] = balanced_accuracy(self.truth, predicted)
        else:
            scores |= quantity_metrics(self.truth, self.outputs)
        return {name: score if np.isfinite(score) else None for name, score in scores.items()}
