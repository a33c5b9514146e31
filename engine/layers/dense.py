"""The fully connected layer."""

from typing import Annotated, Literal

from pydantic import Field

from engine.layers.base import Site
from engine.layers.block import MAX_WIDTH, Block
from engine.layers.operation import Operation, Tensor, Words, Workspace
from engine.messages import Message
from engine.shapes import Shape, size
from engine.speed.products import dot_for


class Linear(Operation):
    """z = W a + b, with W of shape (out, in) and one column of a and z per sample.

    Going back, with δ = ∂L/∂z: ∂L/∂W = δ aᵀ, ∂L/∂b is δ summed over the batch, and ∂L/∂a = Wᵀ δ.
    """

    needs_output = False

    def __init__(self, space: Workspace, input: Tensor, bias: bool) -> None:
        self.weight = space.parameter("weight")
        self.bias = space.parameter("bias") if bias else None
        units, inputs = self.weight.shape
        super().__init__(space, input, (units,), learns=True)
        self.passes_gradient = input.wants_grad
        self.input_t, self.weight_t = input.value.T, self.weight.value.T
        self.ones = space.constant(1, space.batch, 1)
        self.spread = space.spreader(units, space.batch)
        self.dot = dot_for(units * inputs * space.batch, space.crew)

    def forward(self) -> None:
        z = self.dot(self.weight.value, self.input.value, self.output.value)  # z = W a
        if self.bias:
            z += self.spread(self.bias.value)

    def backward(self) -> None:
        delta = self.output.grad
        self.dot(delta, self.input_t, self.weight.grad)  # ∂L/∂W = δ aᵀ
        if self.bias:
            delta.dot(self.ones, self.bias.grad)  # ∂L/∂b = Σ δ
        if self.passes_gradient:
            self.dot(self.weight_t, delta, self.input.grad)  # ∂L/∂a = Wᵀ δ

    def words(self) -> Words:
        return Words(
            Message("z = W x + b" if self.bias else "z = W x"),
            Message(
                "∂L/∂W = δ xᵀ and ∂L/∂b = δ. The error passed on is Wᵀ δ."
                if self.bias
                else "∂L/∂W = δ xᵀ. The error passed on is Wᵀ δ."
            ),
        )


class Dense(Block):
    kind: Literal["dense"] = "dense"
    units: Annotated[
        int,
        Field(ge=1, le=MAX_WIDTH, title="Units", description="How many neurons the layer has."),
    ] = 16

    label = "Dense"
    summary = "Every unit sees every input: a = g(W x + b)."
    width_field = "units"

    def output_shape(self, site: Site) -> Shape:
        return (self.units,)

    def weight_shape(self, site: Site) -> Shape:
        return (self.units, size(site.input))

    def linear_map(self, space: Workspace, site: Site, input: Tensor) -> Operation:
        return Linear(space, input, self.bias)
