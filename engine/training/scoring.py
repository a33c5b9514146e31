"""The loss and the score of each epoch. The scores of a finished model are in metrics.py."""

from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, BaseModel

from engine.data.dataset import Dataset, Rows
from engine.layers.operation import INFERENCE, Workspace
from engine.messages import Tick, no_tick
from engine.network.inference import Inference, apply_head, classes_of, probabilities_of
from engine.shapes import Array, Task
from engine.training.objective import Objective, class_weights
from engine.training.settings import TrainingSettings


class _Scores(BaseModel, extra="allow", allow_inf_nan=False, defer_build=True):
    """What a file's scores are checked against."""

    __pydantic_extra__: dict[str, float | None]
    intervals: dict[str, tuple[float, float]] = {}
    targets: dict[str, _Scores] = {}


def _checked(scores: dict[str, Any]) -> dict[str, Any]:
    return _Scores(**scores).model_dump(mode="json", exclude_unset=True)


Scores = Annotated[dict[str, Any], AfterValidator(_checked)]
"""The loss and each metric, or None if not finite. Under `intervals` each has its [low, high],
and under `targets` each of several targets has scores of its own."""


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
