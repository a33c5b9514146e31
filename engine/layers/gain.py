"""A learned gain for each value, which lets a network turn down the inputs that are only noise."""

from collections.abc import Sequence
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from engine.layers.base import Layer, Parameter, Site
from engine.layers.operation import Operation, Tensor, Words, Workspace
from engine.messages import Message
from engine.settings import Hints
from engine.shapes import size


class Multiply(Operation):
    """z = γ ⊙ x. Going back, ∂L/∂γ is δ ⊙ x summed over the batch, and ∂L/∂x = γ ⊙ δ."""

    def __init__(self, space: Workspace, input: Tensor, sparsity: float) -> None:
        super().__init__(space, space.contiguous(input), learns=True)
        self.gain, self.sparsity = space.parameter("weight"), sparsity
        if sparsity:
            space.penalties.append(self.penalise)

    def forward(self) -> None:
        np.multiply(self.input.value, self.gain.value, out=self.output.value)

    def backward(self) -> None:
        np.vecdot(self.output.grad, self.input.value, out=self.gain.grad.ravel())
        if self.input.wants_grad:
            np.multiply(self.output.grad, self.gain.value, out=self.input.grad)

    def penalise(self) -> None:
        """Add the slope of λ Σ |γ| s, with s each value's root mean square in this batch.

        Without s, a rare category would pay as much as a busy input, and be turned off first.
        """
        x = self.input.value
        sizes = np.sqrt(np.vecdot(x, x) / x.shape[1])
        self.gain.grad += self.sparsity * np.sign(self.gain.value) * sizes[:, None]

    def words(self) -> Words:
        return Words(Message("z = γ ⊙ x"), Message("∂L/∂γ = δ ⊙ x. The error passed on is γ ⊙ δ."))


class Gain(Layer):
    kind: Literal["gain"] = "gain"
    sparsity: Annotated[
        float,
        Field(ge=0, le=100, title="Sparsity"),
        Field(description="A penalty on all that is passed on, which turns off useless values."),
        Hints(presets=(0, 1e-4, 3e-4, 1e-3, 3e-3, 0.01)),
    ] = 0.0
    rate_factor: Annotated[
        float,
        Field(gt=0, le=1000, title="Rate factor"),
        Field(description="The gains learn at this many times the learning rate."),
        Hints(presets=(1, 3, 10, 30), advanced=True),
    ] = 12.0

    label = "Gain"
    summary = "Multiplies each value by a learned number, so useless inputs can be turned down."
    family = "norm"

    def parameters(self, site: Site) -> list[Parameter]:
        return [Parameter("weight", site.input, "offset", 1.0, self.rate_factor)]

    def multiply_adds(self, site: Site) -> int:
        return size(site.input)

    def caption(self, site: Site | None) -> list[Message]:
        return [Message("sparsity {strength:g}", strength=self.sparsity)] if self.sparsity else []

    def build(self, space: Workspace, site: Site, inputs: Sequence[Tensor]) -> Tensor:
        return space.add(Multiply(space, inputs[0], self.sparsity))
