"""Every score is computed here, whether for an epoch, a saved model or a baseline."""

from math import isfinite

import numpy as np

from engine.data.dataset import Dataset, Rows
from engine.layers.operation import INFERENCE, Workspace
from engine.messages import Tick, no_tick
from engine.network.inference import Inference, apply_head, classes_of, probabilities_of
from engine.shapes import Array, Task
from engine.training.objective import Objective, class_weights
from engine.training.settings import TrainingSettings

Scores = dict[str, float | None]
"""By metric: loss, with accuracy and balanced_accuracy, or r2, rmse and mae. None if not finite."""


def main_metric(task: Task) -> str:
    return "accuracy" if task == "classification" else "r2"


def r_squared(truth: Array, predicted: Array) -> float:
    """The share of each target's variance that is explained, averaged over the targets."""
    unexplained = np.square(predicted - truth, dtype=np.float64).mean(axis=0)
    variance = truth.var(axis=0, dtype=np.float64)
    constant = variance == 0
    return float(
        np.mean(np.where(constant, unexplained == 0, 1 - unexplained / (variance + constant)))
    )


def accuracy(truth: Array, predicted: Array) -> float:
    return int(np.count_nonzero(predicted == truth)) / len(truth)


def balanced_accuracy(truth: Array, predicted: Array) -> float:
    """The share of each class that is recognised, averaged over the classes present."""
    counts = np.bincount(truth)
    hits = np.bincount(truth, weights=predicted == truth)
    return float(np.mean(hits[counts > 0] / counts[counts > 0]))


@np.errstate(all="ignore")
def metrics(dataset: Dataset, rows: Rows, predicted: Array) -> dict[str, float]:
    """Score class indices or scaled targets. The main metric comes first."""
    if dataset.signature.task == "classification":
        return {
            "accuracy": accuracy(rows.y, predicted),
            "balanced_accuracy": balanced_accuracy(rows.y, predicted),
        }
    return quantity_metrics(rows.y, predicted, dataset.encoder.target_scaling.scale)


def quantity_metrics(truth: Array, predicted: Array, scale: Array | float = 1) -> dict[str, float]:
    """Several targets, as (rows, targets), are taken together."""
    errors = (predicted - truth) * scale
    return {
        "r2": r_squared(truth, predicted),
        "rmse": float(np.sqrt(np.mean(errors**2))),
        "mae": float(np.mean(np.abs(errors))),
    }


@np.errstate(all="ignore")
def squared_errors(truth: Array, outputs: Array) -> Array:
    """Each row's: of the probabilities, or of the targets as a share of their variance."""
    if truth.ndim == 1:
        errors = outputs.astype(float)
        errors[np.arange(len(truth)), truth] -= 1
        return np.asarray(np.square(errors).sum(axis=1))
    variance = truth.var(axis=0, dtype=float)
    squares = np.square(outputs - truth, dtype=float)
    return np.asarray((squares / np.where(variance > 0, variance, 1)).mean(axis=1))


def balanced_errors(truth: Array, predicted: Array) -> Array:
    """Wrong answers, weighted so that every class counts alike."""
    counts = np.bincount(truth)
    return np.asarray(
        (predicted != truth) * len(truth) / (np.count_nonzero(counts) * counts[truth])
    )


class Scorer:
    """Call `loss`, which runs the network. The other methods read that run's outputs."""

    def __init__(
        self, inference: Inference, dataset: Dataset, rows: Rows, settings: TrainingSettings
    ) -> None:
        self.inference, self.dataset, self.rows = inference, dataset, rows
        self.head = inference.survey.head
        self.classifies = dataset.signature.task == "classification"
        space = Workspace(len(rows), inference.weights.flat.dtype, INFERENCE)
        self.logits = space.tensor((inference.survey.outputs,), wants_grad=False)
        weights = class_weights(settings, dataset)
        self.objective = Objective(space, self.logits, inference.survey, settings, weights)
        self.objective.set_targets(rows.y)

    @np.errstate(all="ignore")
    def loss(self, tick: Tick = no_tick) -> float:
        self.inference.logits(self.rows.x, self.logits.value, tick)
        return self.objective.forward()

    def predictions(self) -> Array:
        """Return class indices, or scaled values as (rows, targets)."""
        if self.classifies:
            return classes_of(self.head, self.logits.value)
        values = apply_head(self.head, self.logits.value).T
        return np.asarray(np.maximum(values, self.dataset.encoder.scaled_floor, dtype=values.dtype))

    def score(self) -> float:
        """Return accuracy, or R²."""
        return (accuracy if self.classifies else r_squared)(self.rows.y, self.predictions())

    @np.errstate(all="ignore")
    def row_losses(self) -> Array:
        """Return each row's part in the loss. Their mean is the loss, as with the two below."""
        parts = self.objective.loss.losses * self.objective.share
        return np.asarray(
            parts.reshape(-1, len(self.rows)).sum(axis=0, dtype=float) * len(self.rows)
        )

    @np.errstate(all="ignore")
    def squared_errors(self) -> Array:
        if self.classifies:
            return squared_errors(self.rows.y, probabilities_of(self.head, self.logits.value))
        return squared_errors(self.rows.y, self.predictions())

    def balanced_errors(self) -> Array:
        if not self.classifies:
            return self.squared_errors()
        return balanced_errors(self.rows.y, self.predictions())

    def report(self, tick: Tick = no_tick) -> Scores:
        """Run the network and return every score."""
        scores = {"loss": self.loss(tick)} | metrics(self.dataset, self.rows, self.predictions())
        return {name: score if isfinite(score) else None for name, score in scores.items()}
