"""The fully connected layer."""

from typing import Annotated, Literal

from pydantic import Field

from engine.layers.base import Site
from engine.layers.block import MAX_WIDTH, Block
from engine.layers.operation import Operation, Tensor, Words, Workspace
from engine.messages import Message
from engine.shapes import Shape, size


class Linear(Operation):
    """z = W a + b, with W of shape (out, in) and one column of a and z per sample.

    Going back, with δ = ∂L/∂z: ∂L/∂W = δ aᵀ, ∂L/∂b is δ summed over the batch, and ∂L/∂a = Wᵀ δ.
    """

    def __init__(self, space: Workspace, input: Tensor, bias: bool) -> None:
        self.weight = space.parameter("weight")
        self.bias = space.parameter("bias") if bias else None
        super().__init__(space, input, self.weight.shape[:1], learns=True)
        self.ones = space.constant(1, space.batch, 1)
        self.spread = space.spreader(*self.output.value.shape)
        self.passes_gradient = input.wants_grad
        self.input_t, self.weight_t = input.value.T, self.weight.value.T

    def forward(self) -> None:
        z = self.weight.value.dot(self.input.value, out=self.output.value)
        if self.bias:
            z += self.spread(self.bias.value)

    def backward(self) -> None:
        delta = self.output.grad
        delta.dot(self.input_t, out=self.weight.grad)
        if self.bias:
            delta.dot(self.ones, out=self.bias.grad)
        if self.passes_gradient:
            self.weight_t.dot(delta, out=self.input.grad)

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
