"""The number that training lowers: a loss, averaged over a batch with the classes' weights."""

import numpy as np

from engine.data.dataset import Dataset
from engine.design.survey import Survey
from engine.layers.ends import HEAD_FUNCTIONS
from engine.layers.operation import Tensor, Workspace
from engine.shapes import Array
from engine.training.losses import loss_for
from engine.training.settings import TrainingSettings


def class_weights(settings: TrainingSettings, dataset: Dataset) -> Array | None:
    classes = len(dataset.encoder.targets.labels)
    if settings.class_weights == "none" or not classes:
        return None
    if settings.class_weights == "balanced":
        counts = np.bincount(dataset.train.y, minlength=classes)
        return np.asarray(len(dataset.train) / (classes * np.maximum(counts, 1)))
    return np.array(settings.class_weights)


class Objective:
    """Call `set_targets`, then `forward` for the loss, then `backward` to fill `logits.grad`."""

    def __init__(
        self,
        space: Workspace,
        logits: Tensor,
        survey: Survey,
        settings: TrainingSettings,
        weights: Array | None,
    ) -> None:
        assert survey.signature
        kind = loss_for(settings.loss, survey.head, survey.signature.task)
        plain = kind.from_logits or survey.head == "linear"
        self.head = None if plain else HEAD_FUNCTIONS[survey.head](space, logits)
        self.output = self.head.output if self.head else logits
        self.loss = kind.create(space, self.output, survey.head, settings)

        self.codes = None
        """Column c is the target for class c."""
        if survey.signature.task == "classification":
            wrong, right = self.loss.codes
            one_hot = np.eye(max(survey.outputs, 2), dtype=bool)[-survey.outputs :]
            self.codes = np.where(one_hot, right, wrong).astype(space.dtype)
        self.weights = None if weights is None else weights.astype(space.dtype)
        self.share = np.full_like(self.loss.losses, 1 / self.loss.losses.size)
        """Each loss's part in the mean."""
        self._flat_share, self._flat_losses = self.share.ravel(), self.loss.losses.ravel()

    def set_targets(self, y: Array) -> None:
        if self.codes is None:
            self.loss.target[...] = y.T
        else:
            self.codes.take(y, 1, self.loss.target, "clip")
        if self.weights is not None:
            row_weights = self.weights[y]
            np.divide(row_weights, row_weights.sum() * len(self.share), out=self.share)

    def forward(self) -> float:
        if self.head:
            self.head.forward()
        self.loss.forward()
        return float(self._flat_losses.dot(self._flat_share))

    def backward(self) -> None:
        self.loss.backward()
        self.output.grad *= self.share
        if self.head:
            self.head.backward()
