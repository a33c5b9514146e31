"""Which designs to average, and how much that choice flatters their out-of-fold score."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from engine.data.dataset import Dataset
from engine.project import MAX_PARTNERS
from engine.shapes import Array
from engine.training.answered import Answered, averaged
from engine.training.metrics import METRICS, Marked, metrics_for
from engine.training.objective import class_weights
from engine.training.settings import TrainingSettings

ALL = slice(None)
LEAST_GAIN = 0.001
"""A design joins a blend only if it takes this share off the loss."""


@dataclass(frozen=True, eq=False)
class Judge:
    """Measures out-of-fold answers by the loss that the project aims at."""

    rows: Answered
    """Every fold's validation rows."""
    fold: Array
    """Which fold each belongs to."""
    weights: Array
    """How much each counts."""
    scale: Array
    absolute: bool
    """Whether the size of a miss counts, and not its square."""

    @classmethod
    def of(cls, training: TrainingSettings, dataset: Dataset) -> Self:
        parts = [fold.validation for fold in dataset.folds if fold.validation]
        rows = averaged(dataset, "validation", parts, [np.zeros(1)] * len(parts))
        fold = np.zeros(len(rows.index), int)
        for number, part in enumerate(parts):
            fold[rows.index.searchsorted(part.index)] = number
        by_class = class_weights(training, dataset)
        weights = np.ones(len(fold)) if by_class is None else by_class[rows.truth]
        return cls(
            rows, fold, weights, dataset.encoder.target_scaling.scale, training.loss == "mae"
        )

    def losses(self, outputs: Array) -> Array:
        if self.absolute and not self.rows.classifies:
            return np.asarray(np.abs((outputs - self.rows.truth) / self.scale).mean(axis=1))
        return self.weights * replace(self.rows, outputs=outputs).row_losses(self.scale)

    def loss(self, outputs: Array, among: Array | slice = ALL) -> float:
        return float(self.losses(outputs)[among].mean())

    def blend(self, answers: Sequence[Array], among: Array | slice = ALL) -> list[int]:
        """Begin with the best, and keep adding the one that most improves the average."""
        chosen, total, best = list[int](), np.zeros_like(answers[0]), np.inf
        while len(chosen) < min(1 + MAX_PARTNERS, len(answers)):
            loss, number = min(
                (self.loss((total + each) / (len(chosen) + 1), among), number)
                for number, each in enumerate(answers)
                if number not in chosen
            )
            if chosen and loss >= best * (1 - LEAST_GAIN):
                break
            chosen.append(number)
            total, best = total + answers[number], loss
        return chosen

    @np.errstate(all="ignore")
    def optimism(self, answers: Sequence[Array], chosen: Array, positive: int) -> dict[str, float]:
        """Return how far each metric of the `chosen` answers owes to their having been chosen.

        Each fold is answered by the blend that the other folds choose. The first fold picked the
        finalists and cannot be used so. A fair score is therefore the first design's on all the
        rows, improved by as much as those blends improve on it in the later folds.
        """
        nested, later = answers[0].copy(), self.fold > 0
        for fold in range(1, self.fold.max() + 1):
            own = self.fold == fold
            nested[own] = np.mean([answers[n][own] for n in self.blend(answers, ~own)], axis=0)
        found = {}
        for name in metrics_for(chosen.shape[1] if self.rows.classifies else 0):
            metric = METRICS[name]
            seen, first, before, after = (
                metric.measure(self._marked(outputs, among, positive)).value
                for outputs, among in (
                    (chosen, ALL),
                    (answers[0], ALL),
                    (answers[0], later),
                    (nested, later),
                )
            )
            fair = first + after - before if metric.sign > 0 else first * after / (before + 1e-30)
            found[name] = metric.optimism(seen, fair)
        return found

    def _marked(self, outputs: Array, among: Array | slice, positive: int) -> Marked:
        rows = Answered(self.rows.index[among], self.rows.truth[among], outputs[among])
        return rows.marked(positive=positive)
