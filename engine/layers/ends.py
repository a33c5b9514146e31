"""The two ends of every network. Their sizes follow the data."""

from collections.abc import Sequence
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from engine.layers.activations import Identity, Sigmoid, Step
from engine.layers.base import Layer, Note, ShapeError, Site
from engine.layers.block import Weighted
from engine.layers.dense import Linear
from engine.layers.operation import Operation, Tensor, Words, Workspace
from engine.messages import Message
from engine.settings import Choice, Option
from engine.shapes import Shape, Signature, size


class Input(Layer):
    kind: Literal["input"] = "input"

    label = "Input"
    summary = "Where the data enters. It has no parameters and is not counted as a layer."

    def build(self, space: Workspace, site: Site, inputs: Sequence[Tensor]) -> Tensor:
        return inputs[0]


class Softmax(Operation):
    """p = exp(z) / Σ exp(z). Subtracting the largest z first changes nothing and cannot overflow.

    Going back, with dp = ∂L/∂p: δ = p (dp − Σ p dp).
    """

    def __init__(self, space: Workspace, input: Tensor) -> None:
        super().__init__(space, input)
        classes = size(input.shape)
        self.ones = space.constant(1, 1, classes)
        self.shifted = space.array(classes, space.batch)
        self.total = space.array(1, space.batch)

    def forward(self) -> None:
        z = self.input.value
        largest = np.maximum.reduce(z, axis=0, keepdims=True, out=self.total)
        p = np.exp(np.subtract(z, largest, out=self.shifted), out=self.output.value)
        p /= self.ones.dot(p, out=self.total)

    def backward(self) -> None:
        p, dp = self.output.value, self.output.grad
        self.ones.dot(np.multiply(p, dp, out=self.input.grad), out=self.total)
        np.subtract(dp, self.total, out=self.input.grad)
        self.input.grad *= p

    def words(self) -> Words:
        return Words(Message(HEADS["softmax"].summary), Message("δ = p ⊙ (error − Σ p · error)"))


HEADS = {
    "auto": Option("Auto", "Sigmoid for two classes, softmax for more, linear for numbers."),
    "softmax": Option("Softmax", "p = exp(z) / Σ exp(z): one probability a class, summing to 1."),
    "sigmoid": Option("Sigmoid", "p = 1 / (1 + exp(−z)): each unit gives its own probability."),
    "linear": Option("Linear", "The weighted sum itself, for predicting numbers."),
    "step": Option("Step", "1 where z ≥ 0, else 0: the perceptron, trained by its own rule."),
}
HEAD_FUNCTIONS: dict[str, type[Softmax | Sigmoid | Identity | Step]] = {
    "softmax": Softmax,
    "sigmoid": Sigmoid,
    "linear": Identity,
    "step": Step,
}


class Output(Weighted):
    """The last linear layer. It ends in logits; the loss or a prediction applies the head."""

    kind: Literal["output"] = "output"
    head: Annotated[
        str,
        Choice(HEADS),
        Field(title="Output function", description="Turns the last sums into a prediction."),
    ] = "auto"

    label = "Output"
    summary = "The last layer. It has one unit for each class or target, and one for two classes."
    family = "output"

    def head_for(self, signature: Signature) -> str:
        if self.head != "auto":
            return self.head
        if signature.task == "regression":
            return "linear"
        return "sigmoid" if signature.outputs == 1 else "softmax"

    def output_shape(self, site: Site) -> Shape:
        if site.signature.task == "regression" and self.head in ("softmax", "step"):
            message = Message(
                "{node} ends in {head}, which picks a class, but this data asks for a number.",
                head=Message(HEADS[self.head].label),
            )
            repair = Message("Use a linear output")
            raise ShapeError(Note("head-needs-classes", message, (repair, {"head": "auto"})))
        # A softmax over one unit would always say 1.
        return (max(site.signature.outputs, 2 if self.head == "softmax" else 1),)

    def weight_shape(self, site: Site) -> Shape:
        return (*self.output_shape(site), size(site.input))

    def caption(self, site: Site | None) -> list[Message]:
        return [Message(HEADS[self.head_for(site.signature) if site else self.head].label)]

    def build(self, space: Workspace, site: Site, inputs: Sequence[Tensor]) -> Tensor:
        # The perceptron rule trains the last layer alone, since a step lets no gradient through.
        input = inputs[0].detached() if self.head == "step" else inputs[0]
        return space.tap("preactivation", space.add(Linear(space, input, self.bias)))
