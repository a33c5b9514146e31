"""Losses: how wrong each output is, and the slope of that with respect to the output."""

from typing import ClassVar, Protocol

import numpy as np

from engine.layers.ends import Softmax
from engine.layers.operation import Tensor, Workspace
from engine.settings import Kind, registry
from engine.shapes import Array


class LossSettings(Protocol):
    @property
    def focal_alpha(self) -> float: ...
    @property
    def focal_gamma(self) -> float: ...


class Loss(Kind):
    """Works value by value on (outputs, batch). The Objective takes the weighted mean."""

    from_logits: ClassVar[bool] = False
    """Whether it reads logits and includes the sigmoid or softmax, which is safer and faster."""
    codes = (0.0, 1.0)
    """What `target` holds for the wrong classes and for the right one."""

    def __init__(self, space: Workspace, output: Tensor, head: str, settings: LossSettings) -> None:
        self.output = output
        self.target = space.array(*output.value.shape)
        self.losses = space.array(*output.value.shape)
        self.work = space.array(*output.value.shape)

    @classmethod
    def create(cls, space: Workspace, output: Tensor, head: str, settings: LossSettings) -> Loss:
        return cls(space, output, head, settings)

    def forward(self) -> None:
        """Fill `losses`."""
        raise NotImplementedError

    def backward(self) -> None:
        """Fill `output.grad` with each loss's slope."""
        raise NotImplementedError

    def error(self) -> Array:
        return np.subtract(self.output.value, self.target, out=self.work)


class MeanSquaredError(Loss):
    name, label = "mse", "MSE"
    summary = "The mean of (prediction − target)². Large errors count most."

    def forward(self) -> None:
        np.square(self.error(), out=self.losses)

    def backward(self) -> None:
        np.add(self.work, self.work, out=self.output.grad)


class MeanAbsoluteError(Loss):
    name, label = "mae", "MAE"
    summary = "The mean of |prediction − target|. Outliers pull no harder than other rows."

    def forward(self) -> None:
        np.abs(self.error(), out=self.losses)

    def backward(self) -> None:
        np.sign(self.work, out=self.output.grad)


class Huber(Loss):
    """With c the error e clipped to ±1, the loss is c (e − c / 2) and its slope is c."""

    name, label = "huber", "Huber"
    summary = "e² / 2 for an error e up to 1, and |e| − 1/2 beyond: MSE that resists outliers."

    def forward(self) -> None:
        self.losses[...] = self.error()
        clipped = self.work.clip(-1, 1, out=self.work)
        self.losses -= clipped / 2
        self.losses *= clipped

    def backward(self) -> None:
        self.output.grad[...] = self.work


class CrossEntropy(Loss):
    name, label = "cross-entropy", "Cross-entropy"
    summary = "−log p, where p is the probability given to the true class."
    from_logits = True

    @classmethod
    def create(cls, space: Workspace, output: Tensor, head: str, settings: LossSettings) -> Loss:
        form = SoftmaxCrossEntropy if head == "softmax" else SigmoidCrossEntropy
        return form(space, output, head, settings)


class SigmoidCrossEntropy(CrossEntropy):
    """With the sign s = −1 for a true 1 and +1 for a true 0, −log p = log(1 + exp(s z)).

    Its slope is s · sigmoid(s z), which is the predicted probability minus the true 0 or 1.
    """

    codes = (1.0, -1.0)

    def __init__(self, space: Workspace, output: Tensor, head: str, settings: LossSettings) -> None:
        super().__init__(space, output, head, settings)
        self.zero = space.constant(0)

    def forward(self) -> None:
        np.multiply(self.output.value, self.target, out=self.work)
        np.logaddexp(self.zero, self.work, out=self.losses)

    def backward(self) -> None:
        self.work -= self.losses
        np.multiply(np.exp(self.work, out=self.work), self.target, out=self.output.grad)


class SoftmaxCrossEntropy(CrossEntropy):
    """−log p = log Σ exp(z) − z of the true class. Its slope is p minus the one-hot target."""

    def __init__(self, space: Workspace, output: Tensor, head: str, settings: LossSettings) -> None:
        super().__init__(space, output, head, settings)
        self.softmax = Softmax(space, output.detached())
        self.losses, self.true_logit = space.array(1, space.batch), space.array(1, space.batch)

    def forward(self) -> None:
        self.softmax.forward()
        np.multiply(self.softmax.shifted, self.target, out=self.work)
        np.log(self.softmax.total, out=self.losses)
        self.losses -= self.softmax.ones.dot(self.work, out=self.true_logit)

    def backward(self) -> None:
        np.subtract(self.softmax.output.value, self.target, out=self.output.grad)


class Focal(Loss):
    """Cross-entropy L = −log p, turned down where p is already high: a (1 − p)^γ L.

    By the chain rule its slope is L's slope times a (1 − p)^γ (1 + γ p L / (1 − p)).
    """

    name, label = "focal", "Focal"
    summary = "−α (1 − p)^γ log p: cross-entropy that attends to the hard and the rare rows."
    from_logits = True

    def __init__(self, space: Workspace, output: Tensor, head: str, settings: LossSettings) -> None:
        self.output = output
        self.plain = CrossEntropy.create(space, output, head, settings)
        self.target, self.codes = self.plain.target, self.plain.codes
        self.losses, self.miss, self.damping = (np.zeros_like(self.plain.losses) for _ in range(3))
        self.gamma = settings.focal_gamma
        self.alpha = settings.focal_alpha if head == "sigmoid" else None

    def forward(self) -> None:
        self.plain.forward()
        np.expm1(np.negative(self.plain.losses, out=self.miss), out=self.miss)
        np.abs(self.miss, out=self.miss)  # 1 − p
        np.power(self.miss, self.gamma, out=self.damping)
        if self.alpha is not None:  # α where the sign is −1, and 1 − α where it is +1
            self.damping *= 0.5 + (0.5 - self.alpha) * self.target
        np.multiply(self.damping, self.plain.losses, out=self.losses)

    def backward(self) -> None:
        self.plain.backward()
        ratio = self.plain.losses / np.maximum(self.miss, np.finfo(self.miss.dtype).tiny)
        self.output.grad *= self.damping * (1 + self.gamma * (1 - self.miss) * ratio)


class PerceptronRule(Loss):
    """Counts mistakes. Descending its "slope", ŷ − y, is the rule w ← w + rate (y − ŷ) x."""

    name, label = "perceptron", "Mistakes"
    summary = "The share of wrong answers."
    from_logits = True

    def forward(self) -> None:
        np.heaviside(self.output.value, 1, out=self.work)
        self.work -= self.target
        np.abs(self.work, out=self.losses)

    def backward(self) -> None:
        self.output.grad[...] = self.work


LOSSES: dict[str, type[Loss]] = registry(
    CrossEntropy, Focal, MeanSquaredError, MeanAbsoluteError, Huber
)


def loss_for(name: str, head: str, task: str) -> type[Loss]:
    if head == "step":
        return PerceptronRule
    if name == "auto":
        return MeanSquaredError if head == "linear" or task == "regression" else CrossEntropy
    return LOSSES[name]
