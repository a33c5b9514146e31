"""Where branches part and meet: fan-out, Add and Concat."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from engine.layers.base import Layer, Note, ShapeError, Site
from engine.layers.operation import Operation, Tensor, Words, Workspace
from engine.messages import Message
from engine.shapes import Shape, is_image, shape_text, size


class Fork(Operation):
    """One value with several uses. The gradients of the uses add up: that is the chain rule."""

    is_plumbing = True

    def __init__(self, space: Workspace, input: Tensor, uses: int) -> None:
        self.input, self.inputs = input, [input]
        self.uses = [
            Tensor(input.shape, input.value, space.grad(input.shape, True)) for _ in range(uses)
        ]
        self.output, self.second, *self.rest = self.uses

    def forward(self) -> None:
        """Every use reads the very same array, so there is nothing to do."""

    def backward(self) -> None:
        np.add(self.output.grad, self.second.grad, out=self.input.grad)
        for use in self.rest:
            self.input.grad += use.grad


def fork(space: Workspace, input: Tensor, uses: int) -> list[Tensor]:
    """Return a tensor for each use of `input`, so that each has a gradient of its own to write."""
    if uses < 2 or not input.wants_grad:
        return [input] * uses
    space.add(operation := Fork(space, input, uses))
    return operation.uses


class Sum(Operation):
    """y = x₁ + x₂ + …, so every input gets the output's gradient unchanged."""

    in_place, needs_output = True, False

    def __init__(self, space: Workspace, inputs: Sequence[Tensor]) -> None:
        super().__init__(space, inputs[0], learns=any(x.wants_grad for x in inputs))
        self.inputs = inputs
        self.second, *self.rest = inputs[1:]
        self.receivers = [x.grad for x in inputs if x.wants_grad and x.grad is not self.output.grad]

    def forward(self) -> None:
        np.add(self.input.value, self.second.value, out=self.output.value)
        for term in self.rest:
            self.output.value += term.value

    def backward(self) -> None:
        for grad in self.receivers:
            grad[...] = self.output.grad

    def words(self) -> Words:
        return Words(
            Message("y = the sum of the branches, value by value"),
            Message("Each branch gets the whole error, unchanged."),
        )


class Stack(Operation):
    """Puts the inputs' rows one under another, and hands each its own rows of the gradient."""

    def __init__(self, space: Workspace, inputs: Sequence[Tensor], shape: Shape) -> None:
        super().__init__(space, inputs[0], shape, learns=any(x.wants_grad for x in inputs))
        self.inputs = inputs
        ends = np.cumsum([size(x.shape) for x in inputs])
        self.parts = [
            (x, slice(end - size(x.shape), end)) for x, end in zip(inputs, ends, strict=True)
        ]

    def forward(self) -> None:
        for part, rows in self.parts:
            self.output.value[rows] = part.value

    def backward(self) -> None:
        for part, rows in self.parts:
            if part.wants_grad:
                part.grad[...] = self.output.grad[rows]

    def words(self) -> Words:
        return Words(Message(Concat.summary), Message("Each input gets its own part of the error."))


class Add(Layer):
    kind: Literal["add"] = "add"

    label = "Add"
    summary = "Sums two or more inputs of one shape. This is how a skip connection ends."
    joins = True

    def output_shape(self, site: Site) -> Shape:
        for index, shape in enumerate(site.inputs):
            if shape != site.input:
                message = Message(
                    "{node} joins {one} values from {first} with {another} from {other}. "
                    "Make the widths equal, or use Concat.",
                    one=shape_text(site.input),
                    another=shape_text(shape),
                )
                raise ShapeError(Note("unequal-shapes", message), index)
        return site.input

    def build(self, space: Workspace, site: Site, inputs: Sequence[Tensor]) -> Tensor:
        return space.add(Sum(space, inputs))


class Concat(Layer):
    kind: Literal["concat"] = "concat"

    label = "Concat"
    summary = "Puts its inputs side by side: images of one size by channel, anything else flat."
    joins = True

    def output_shape(self, site: Site) -> Shape:
        if is_image(site.input) and all(shape[1:] == site.input[1:] for shape in site.inputs):
            return (sum(shape[0] for shape in site.inputs), *site.input[1:])
        return (sum(size(shape) for shape in site.inputs),)

    def build(self, space: Workspace, site: Site, inputs: Sequence[Tensor]) -> Tensor:
        return space.add(Stack(space, inputs, self.output_shape(site)))
