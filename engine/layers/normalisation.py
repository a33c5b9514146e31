"""BatchNorm and LayerNorm: y = γ (x − mean) / √(variance + ε) + β."""

from collections.abc import Sequence
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from engine.layers.base import Layer, Parameter, Site
from engine.layers.operation import Operation, Tensor, Words, Workspace
from engine.messages import Message
from engine.settings import Choice, Kind, registry
from engine.shapes import Shape, size

EPSILON = 1e-5


class Normalisation(Operation, Kind):
    in_place, needs_output = True, False

    def __init__(self, space: Workspace, input: Tensor, prefix: str) -> None:
        super().__init__(space, input, learns=True)
        self.gamma = space.parameter(f"{prefix}weight")
        self.beta = space.parameter(f"{prefix}bias")
        self.epsilon = space.constant(EPSILON)

    @classmethod
    def parameters(cls, shape: Shape, prefix: str) -> list[Parameter]:
        return [
            Parameter(f"{prefix}weight", shape, "offset", 1.0),
            Parameter(f"{prefix}bias", shape, "offset"),
        ]

    def words(self) -> Words:
        return Words(
            Message("z ← γ (z − mean) / σ + β"),
            Message(
                "The error loses its mean and its part along the values, and is scaled by γ/σ."
            ),
        )


class BatchNorm(Normalisation):
    """Normalises each feature over the batch; for images, each channel over batch and pixels.

    Training uses the batch's own mean and variance. The trainer keeps running averages of them,
    which inference uses instead.
    """

    name, label = "batch", "BatchNorm"
    summary = "Gives each unit mean 0 and variance 1 over the batch, then learns scale and shift."

    @classmethod
    def parameters(cls, shape: Shape, prefix: str) -> list[Parameter]:
        return [
            *super().parameters(shape[:1], prefix),
            Parameter(f"{prefix}running_mean", shape[:1], "statistic"),
            Parameter(f"{prefix}running_var", shape[:1], "statistic", 1.0),
        ]

    def __init__(self, space: Workspace, input: Tensor, prefix: str) -> None:
        super().__init__(space, space.contiguous(input), prefix)
        channels = input.shape[0]
        count = size(input.shape[1:]) * space.batch
        self.x, self.dx, self.y, self.dy = (
            array.reshape(-1, count, copy=False)
            for array in (self.input.value, self.input.grad, self.output.value, self.output.grad)
        )
        self.from_batch = space.mode.batch_statistics
        self.running_mean = space.parameter(f"{prefix}running_mean")
        self.running_var = space.parameter(f"{prefix}running_var")
        self.batch_mean = space.statistic(f"{prefix}running_mean")
        self.unbiased_variance = space.statistic(f"{prefix}running_var")
        self.centred, self.work = space.array(channels, count), space.scratch(channels, count)
        self.sigma, self.scale = space.array(2, channels, 1)
        self.ones, self.averager = space.constant(1, count, 1), space.constant(1 / count, count, 1)
        self.count = space.constant(count)
        self.count_less_one = space.constant(max(count - 1, 1))
        self.spread = space.spreader(channels, count)

    def forward(self) -> None:
        spread, centred = self.spread, self.centred
        if self.from_batch:
            mean = self.x.dot(self.averager, self.batch_mean)
            np.subtract(self.x, spread(mean), out=centred)
            squares = np.vecdot(centred, centred, keepdims=True)
            variance = squares / self.count
            np.divide(squares, self.count_less_one, out=self.unbiased_variance)
        else:
            np.subtract(self.x, spread(self.running_mean.value), out=centred)
            variance = self.running_var.value
        self.sigma = np.sqrt(variance + self.epsilon)
        self.scale = self.gamma.value / self.sigma
        np.multiply(centred, spread(self.scale), out=self.y)
        self.y += spread(self.beta.value)

    def backward(self) -> None:
        """With x̂ = (x − mean) / σ: dβ = Σ dy, dγ = Σ dy x̂, dx = γ/σ (dy − dβ/n − x̂ dγ/n)."""
        spread, centred, dy = self.spread, self.centred, self.dy
        dbeta = dy.dot(self.ones, self.beta.grad)
        dgamma = np.divide(np.vecdot(dy, centred, keepdims=True), self.sigma, out=self.gamma.grad)
        if not self.input.wants_grad:
            return
        if self.from_batch:  # running averages do not depend on x, so with them both terms drop out
            dy = np.subtract(dy, spread(dbeta / self.count), out=self.dx)
            dy -= np.multiply(centred, spread(dgamma / self.sigma / self.count), out=self.work)
        np.multiply(dy, spread(self.scale), out=self.dx)


class LayerNorm(Normalisation):
    """Normalises each sample over all its values, so the rest of the batch does not matter."""

    name, label = "layer", "LayerNorm"
    summary = "Gives each sample mean 0 and variance 1 over its units, then learns scale and shift."

    def __init__(self, space: Workspace, input: Tensor, prefix: str) -> None:
        super().__init__(space, input, prefix)
        features, batch = input.value.shape
        self.normalised = space.array(features, batch)
        self.deviation, self.mean = space.array(1, batch), space.array(1, batch)
        self.scratch = space.scratch(features, batch)
        self.averager = space.constant(1 / features, 1, features)
        self.ones = space.constant(1, batch, 1)

    def forward(self) -> None:
        x = self.input.value
        centred = np.subtract(x, self.averager.dot(x, out=self.mean), out=self.normalised)
        self.averager.dot(np.square(centred, out=self.scratch), out=self.deviation)
        self.deviation += self.epsilon
        self.normalised /= np.sqrt(self.deviation, out=self.deviation)
        np.multiply(self.normalised, self.gamma.value, out=self.output.value)
        self.output.value += self.beta.value

    def backward(self) -> None:
        """With x̂ the normalised input and g = γ dy, dx = (g − mean(g) − x̂ mean(g x̂)) / σ."""
        dy = self.output.grad
        dy.dot(self.ones, out=self.beta.grad)
        np.vecdot(dy, self.normalised, out=self.gamma.grad.ravel())
        if not self.input.wants_grad:
            return
        g = np.multiply(dy, self.gamma.value, out=self.input.grad)
        self.averager.dot(np.multiply(g, self.normalised, out=self.scratch), out=self.mean)
        np.multiply(self.normalised, self.mean, out=self.scratch)
        g -= self.averager.dot(g, out=self.mean)
        g -= self.scratch
        g /= self.deviation


NORMS: dict[str, type[Normalisation]] = registry(BatchNorm, LayerNorm)

NORM_FIELD = Field(title="Normalisation", description="Steadies the size of a layer's values.")


class Norm(Layer):
    kind: Literal["norm"] = "norm"
    norm: Annotated[str, Choice(NORMS), NORM_FIELD] = "batch"

    label = "Norm"
    summary = "BatchNorm or LayerNorm: brings values to mean 0 and variance 1."
    family = "norm"

    def parameters(self, site: Site) -> list[Parameter]:
        return NORMS[self.norm].parameters(site.input, "")

    def buffered_values(self, site: Site) -> int:
        return 2 * size(site.input)

    def caption(self, site: Site | None) -> list[Message]:
        return [Message(NORMS[self.norm].label)]

    def uses_batch_statistics(self) -> bool:
        return self.norm == BatchNorm.name

    def build(self, space: Workspace, site: Site, inputs: Sequence[Tensor]) -> Tensor:
        return space.add(NORMS[self.norm](space, inputs[0], ""))
