"""Losses and scores of a network on a fixed set of rows."""

import numpy as np

from engine.data.dataset import Dataset, Rows
from engine.layers.operation import INFERENCE, Workspace
from engine.network.inference import Inference, apply_head, classes_of
from engine.shapes import Array
from engine.training.objective import Objective, class_weights
from engine.training.settings import TrainingSettings


def r_squared(truth: Array, predicted: Array) -> float:
    """The share of each target's variance that is explained, averaged over the targets."""
    unexplained = np.square(predicted - truth, dtype=np.float64).mean(axis=0)
    variance = truth.var(axis=0, dtype=np.float64)
    constant = variance == 0
    return float(
        np.mean(np.where(constant, unexplained == 0, 1 - unexplained / (variance + constant)))
    )


def balanced_accuracy(truth: Array, predicted: Array) -> float:
    """The share of each class that is recognised, averaged over the classes present."""
    counts = np.bincount(truth)
    hits = np.bincount(truth, weights=predicted == truth)
    return float(np.mean(hits[counts > 0] / counts[counts > 0]))


class Scorer:
    """Call `loss`, which runs the network. The other methods read that run's outputs."""

    def __init__(
        self, inference: Inference, dataset: Dataset, rows: Rows, settings: TrainingSettings
    ) -> None:
        self.inference, self.encoder, self.rows = inference, dataset.encoder, rows
        self.head = inference.survey.head
        self.classifies = dataset.signature.task == "classification"
        space = Workspace(len(rows), inference.weights.flat.dtype, INFERENCE)
        self.logits = space.tensor((inference.survey.outputs,), wants_grad=False)
        weights = class_weights(settings, dataset)
        self.objective = Objective(space, self.logits, inference.survey, settings, weights)
        self.objective.set_targets(rows.y)

    @np.errstate(all="ignore")
    def loss(self) -> float:
        self.inference.logits(self.rows.x, out=self.logits.value)
        return self.objective.forward()

    def predictions(self) -> Array:
        """Return class indices, or scaled values as (rows, targets)."""
        if self.classifies:
            return classes_of(self.head, self.logits.value)
        return apply_head(self.head, self.logits.value).T

    def score(self) -> float:
        """Return accuracy, or R²."""
        if self.classifies:
            return np.count_nonzero(self.predictions() == self.rows.y) / len(self.rows)
        return r_squared(self.rows.y, self.predictions())

    @np.errstate(all="ignore")
    def report(self) -> dict[str, float | None]:
        """Run the network and return every score, with None for any that is not finite."""
        scores = {"loss": self.loss(), "accuracy" if self.classifies else "r2": self.score()}
        if self.classifies:
            scores["balanced_accuracy"] = balanced_accuracy(self.rows.y, self.predictions())
        else:
            errors = (self.predictions() - self.rows.y) * self.encoder.target_scaling.scale
            scores |= {"rmse": np.sqrt(np.mean(errors**2)), "mae": np.mean(np.abs(errors))}
        return {
            name: float(score) if np.isfinite(score) else None for name, score in scores.items()
        }
