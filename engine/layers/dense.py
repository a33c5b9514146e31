"""The fully connected layer."""

from typing import Annotated, Literal

from pydantic import Field

from engine.layers.base import Site
from engine.layers.block import MAX_WIDTH, Block
from engine.layers.operation import Operation, Tensor, Workspace
from engine.shapes import Shape, size


class Linear(Operation):
    """z = W a + b, with W of shape (out, in) and one column of a and z per sample.

    Going back: dW = dz aᵀ, db is dz summed over the batch, and da = Wᵀ dz.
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
        dz = self.output.grad
        dz.dot(self.input_t, out=self.weight.grad)
        if self.bias:
            dz.dot(self.ones, out=self.bias.grad)
        if self.passes_gradient:
            self.weight_t.dot(dz, out=self.input.grad)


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
