"""Where a model goes wrong, row by row and class by class."""

from dataclasses import dataclass

import numpy as np

from engine.evaluation.evaluation import Evaluation
from engine.shapes import Array

WORST_ROWS = 50


@dataclass(frozen=True)
class WorstRow:
    place: str
    """The row's line in its file, the picture's file, or else its index."""
    true: object
    predicted: object
    error: float
    """1 less the probability of the true class, or the first target's residual."""
    cells: tuple[str, ...]
    """As named by the features' headings."""
    image: Array | None
    """The raw (height, width) or (height, width, channels)."""


@dataclass(frozen=True)
class Classified:
    labels: tuple[object, ...]
    confusion: Array
    """(true class, predicted class)."""

    @property
    def support(self) -> Array:
        return np.asarray(self.confusion.sum(axis=1))

    @property
    @np.errstate(invalid="ignore")
    def precision(self) -> Array:
        """NaN for a class that is never predicted."""
        return np.asarray(self.confusion.diagonal() / self.confusion.sum(axis=0))

    @property
    @np.errstate(invalid="ignore")
    def recall(self) -> Array:
        """NaN for a class with no rows here."""
        return np.asarray(self.confusion.diagonal() / self.support)


def classified(evaluation: Evaluation) -> Classified:
    classes = len(labels := evaluation.targets.labels)
    cells = evaluation.answered.truth * classes + evaluation.predicted
    return Classified(labels, np.bincount(cells, minlength=classes**2).reshape(classes, classes))


def worst_rows(evaluation: Evaluation) -> list[WorstRow]:
    answered, predicted, labels = evaluation.answered, evaluation.predicted, evaluation.model.labels
    if answered.classifies:
        errors = 1 - answered.outputs[np.arange(len(predicted)), answered.truth]
        badness = np.where(predicted != answered.truth, 1 + errors, 0)
        true, given = labels[answered.truth], labels[predicted]
    else:
        true, given = answered.truth[:, 0], predicted[:, 0]
        badness = np.abs(errors := true - given)
    worst = []
    for at in np.argsort(-badness, kind="stable")[: min(WORST_ROWS, np.count_nonzero(badness))]:
        place, cells, image = evaluation.dataset.raw.features.row(int(answered.index[at]))
        worst.append(WorstRow(place, true.item(at), given.item(at), errors.item(at), cells, image))
    return worst
