"""Pooling: shrinks an image by keeping one number from each window."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from engine.layers.base import Layer, Site, require_image
from engine.layers.operation import Operation, Tensor, Words, Workspace
from engine.layers.windows import window_positions, windows
from engine.messages import Message
from engine.settings import Choice, Hints, Kind, registry
from engine.shapes import Array, Shape, shape_text, size


class Pooling(Operation, Kind):
    is_global: ClassVar[bool] = False

    def __init__(self, space: Workspace, input: Tensor, shape: Shape, layer: Pool) -> None:
        super().__init__(space, space.contiguous(input), shape)
        self.x, self.dx = (
            self.windows(array.reshape(-1, *input.shape[1:], space.batch, copy=False), layer)
            for array in (self.input.value, self.input.grad)
        )
        self.gathered = space.array(*self.x.shape)
        self.pixels = self.gathered.reshape(-1, self.output.value.size)
        """Row k holds pixel k of every window."""
        self.shares = space.scratch(*self.pixels.shape)
        """Each of those pixels' share of the gradient."""
        self.y, self.dy = self.output.value.ravel(), self.output.grad.ravel()
        self.overlaps = not self.is_global and (layer.stride or layer.window) < layer.window
        self.covers = not self.overlaps and self.x.size == self.input.value.size

    def windows(self, images: Array, layer: Pool) -> Array:
        if self.is_global:
            return images.transpose(1, 2, 0, 3)
        return windows(images, layer.window, layer.stride or layer.window)

    def gather(self) -> Array:
        self.gathered[...] = self.x
        return self.pixels

    def scatter(self) -> None:
        """Give each pixel its share of the gradient, from every window that it lies in."""
        shares = self.shares.reshape(self.x.shape)
        if not self.covers:
            self.input.grad.fill(0)
        if self.overlaps:
            for place in np.ndindex(shares.shape[:2]):
                self.dx[place] += shares[place]
        else:
            self.dx[...] = shares


class MaxPool(Pooling):
    name, label = "max", "Max"
    summary = "Keeps the largest value of each window."

    def forward(self) -> None:
        self.gather().max(axis=0, out=self.y)

    def backward(self) -> None:
        """The gradient goes to the largest pixel; in a tie, to the first."""
        chosen = self.pixels == self.y
        claimed = chosen[0].copy()
        for later in chosen[1:]:
            later &= ~claimed
            claimed |= later
        np.multiply(chosen, self.dy, out=self.shares)
        self.scatter()

    def words(self) -> Words:
        return Words(Message(self.summary), Message("The error goes to the largest pixel alone."))


class AveragePool(Pooling):
    name, label = "average", "Average"
    summary = "Keeps the mean of each window."

    def forward(self) -> None:
        self.gather().mean(axis=0, out=self.y)

    def backward(self) -> None:
        self.shares[...] = self.dy / len(self.pixels)
        self.scatter()

    def words(self) -> Words:
        return Words(Message(self.summary), Message("The pixels share the error equally."))


class GlobalMaxPool(MaxPool):
    name, label = "global-max", "Global max"
    summary = "Keeps the largest value of each channel."
    is_global = True


class GlobalAveragePool(AveragePool):
    name, label = "global-average", "Global average"
    summary = "Keeps the mean of each channel."
    is_global = True


POOLS: dict[str, type[Pooling]] = registry(MaxPool, AveragePool, GlobalMaxPool, GlobalAveragePool)


def _has_window(layer: Pool) -> bool:
    return not POOLS[layer.pooling].is_global


class Pool(Layer):
    kind: Literal["pool"] = "pool"
    pooling: Annotated[
        str, Choice(POOLS), Field(title="Pooling", description="What is kept of each window.")
    ] = "max"
    window: Annotated[
        int,
        Field(ge=1, le=64, title="Window", description="The side of a window, in pixels."),
        Hints(when=_has_window),
    ] = 2
    stride: Annotated[
        int | None,
        Field(ge=1, le=64, title="Stride", description="How far the window moves at a time."),
        Hints(presets=(None, 1, 2, 3), none_label="one window", when=_has_window),
    ] = None

    label = "Pool"
    summary = "Shrinks an image by keeping the largest or the mean value of each window."

    def output_shape(self, site: Site) -> Shape:
        image = require_image(site)
        if not _has_window(self):
            return image[:1]
        return (image[0], *window_positions(image, self.window, self.stride or self.window))

    def buffered_values(self, site: Site) -> int:
        output = size(self.output_shape(site))
        return output + (output * self.window**2 if _has_window(self) else size(site.input))

    def caption(self, site: Site | None) -> list[Message]:
        window = Message("{window}", window=shape_text((self.window, self.window)))
        return [Message(POOLS[self.pooling].label), *([window] if _has_window(self) else [])]

    def build(self, space: Workspace, site: Site, inputs: Sequence[Tensor]) -> Tensor:
        return space.add(POOLS[self.pooling](space, inputs[0], self.output_shape(site), self))
