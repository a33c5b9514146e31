"""Dropout: silences random values in training, so that no unit can lean on another."""

from collections.abc import Sequence
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from engine.layers.base import Layer, Site
from engine.layers.operation import Operation, Tensor, Words, Workspace
from engine.messages import Message
from engine.settings import Choice, Hints, Option
from engine.shapes import Array, size
from engine.speed.coins import Coins

SCALINGS = {
    "training": Option("In training", "Kept values are divided by 1 − rate, as in PyTorch."),
    "inference": Option("At inference", "All values are multiplied by 1 − rate at inference."),
}

DropRate = Annotated[
    float,
    Field(
        ge=0, le=0.99, title="Drop rate", description="The share of values set to 0 in training."
    ),
    Hints(step=0.05),
]
DropScaling = Annotated[
    str,
    Choice(SCALINGS),
    Field(title="Drop scaling", description="When to make up for the dropped values."),
    Hints(advanced=True, when=lambda layer: layer.dropout > 0),
]


class Scale(Operation):
    """y = factor · x."""

    in_place, needs_output = True, False

    def __init__(self, space: Workspace, input: Tensor, factor: Array) -> None:
        super().__init__(space, input)
        self.factor = factor

    def forward(self) -> None:
        np.multiply(self.input.value, self.factor, out=self.output.value)

    def backward(self) -> None:
        np.multiply(self.output.grad, self.factor, out=self.input.grad)

    def words(self) -> Words:
        return Words(Message("a ← a · (1 − rate)"), Message("The error is scaled likewise."))


class Drop(Scale):
    """y = mask ⊙ x, with a fresh mask at each step: 0 with chance `rate`, and otherwise `gain`."""

    def __init__(self, space: Workspace, input: Tensor, rate: float, gain: float) -> None:
        if space.rng is None:
            raise ValueError("dropout needs a random generator")
        self.mask, self.gain = space.array(*input.value.shape), space.constant(gain)
        self.coins = Coins(space.rng, rate, space.scratch(*self.mask.shape, dtype=bool))
        super().__init__(space, input, self.mask)

    def forward(self) -> None:
        self.mask[...] = self.coins.toss()  # 1 where a value is kept, and 0 where it is dropped
        self.mask *= self.gain
        super().forward()

    def words(self) -> Words:
        return Words(
            Message("a ← a · mask" if self.gain == 1 else "a ← a · mask / (1 − rate)"),
            Message("The error passes through the kept units only."),
            drops=True,
        )


def drop(space: Workspace, input: Tensor, rate: float, scaling: str) -> Tensor:
    if rate == 0:
        return input
    in_training = scaling == "training"
    if space.mode.dropout:
        operation = Drop(space, input, rate, 1 / (1 - rate) if in_training else 1)
        space.tap("mask", Tensor(input.shape, operation.mask, space.array(0)))
        return space.add(operation)
    return input if in_training else space.add(Scale(space, input, space.constant(1 - rate)))


def drop_caption(rate: float) -> Message:
    return Message("drop {rate:g}", rate=rate)


class Dropout(Layer):
    kind: Literal["dropout"] = "dropout"
    dropout: DropRate = 0.2
    dropout_scaling: DropScaling = "training"

    label = "Dropout"
    summary = "Sets a random share of values to 0 in training, against overfitting."
    family = "dropout"

    def buffered_values(self, site: Site) -> int:
        return 2 * size(site.input)

    def caption(self, site: Site | None) -> list[Message]:
        return [drop_caption(self.dropout)]

    def build(self, space: Workspace, site: Site, inputs: Sequence[Tensor]) -> Tensor:
        return drop(space, inputs[0], self.dropout, self.dropout_scaling)
