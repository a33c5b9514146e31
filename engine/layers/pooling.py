"""Pooling: shrinks an image by keeping one number from each window."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from engine.layers.base import Layer, Site, require_image
from engine.layers.operation import Operation, Tensor, Words, Workspace
from engine.layers.windows import window_positions, windows
from engine.messages import Message
from engine.settings import Choice, Hints, Kind, registry
from engine.shapes import Array, Shape, shape_text


class Pooling(Operation, Kind):
    is_global: ClassVar[bool] = False

    def __init__(self, space: Workspace, input: Tensor, shape: Shape, layer: Pool) -> None:
        super().__init__(space, space.contiguous(input), shape)
        self.layer = layer
        self.y, self.dy = (
            array.reshape(-1, *shape[1:], space.batch)
            for array in (self.output.value, self.output.grad)
        )
        self.x, self.dx = self.pixels(self.input.value), self.pixels(self.input.grad)
        self.share = space.scratch(*self.y.shape)
        self.is_largest = space.scratch(*self.y.shape, dtype=bool)
        self.is_claimed = space.scratch(*self.y.shape, dtype=bool, slot=1)
        self.overlaps = not self.is_global and (layer.stride or layer.window) < layer.window
        self.covers = not self.overlaps and len(self.x) * self.y.size == self.input.value.size

    def pixels(self, batch: Array) -> list[Array]:
        """Return one view for each pixel of a window, shaped like the output."""
        images = batch.reshape(-1, *self.input.shape[1:], batch.shape[1], copy=False)
        if self.is_global:
            return [images[:, i, j] for i, j in np.ndindex(self.input.shape[1:])]
        side = self.layer.window
        view = windows(images, side, self.layer.stride or side)
        return [view[:, i, j] for i, j in np.ndindex(side, side)]

    def shares(self) -> Iterator[Array]:
        """Yield the gradient for each pixel of a window in turn."""
        raise NotImplementedError

    def backward(self) -> None:
        if not self.covers:
            self.input.grad.fill(0)
        for pixel_grad, share in zip(self.dx, self.shares(), strict=True):
            if self.overlaps:
                pixel_grad += share
            else:
                pixel_grad[...] = share


class MaxPool(Pooling):
    name, label = "max", "Max"
    summary = "Keeps the largest value of each window."

    def forward(self) -> None:
        self.y[...] = self.x[0]
        for pixel in self.x[1:]:
            np.maximum(self.y, pixel, out=self.y)

    def shares(self) -> Iterator[Array]:
        """The gradient goes to the largest pixel; in a tie, to the first."""
        share, largest, claimed = self.share, self.is_largest, self.is_claimed
        claimed.fill(False)
        for pixel in self.x:
            share[...] = pixel  # comparing a copy is faster than comparing scattered values
            np.greater(np.equal(share, self.y, out=largest), claimed, out=largest)
            claimed |= largest
            share[...] = largest
            yield np.multiply(share, self.dy, out=share)

    def words(self) -> Words:
        return Words(Message(self.summary), Message("The error goes to the largest pixel alone."))


class AveragePool(Pooling):
    name, label = "average", "Average"
    summary = "Keeps the mean of each window."

    def forward(self) -> None:
        self.y[...] = self.x[0]
        for pixel in self.x[1:]:
            self.y += pixel
        self.y /= len(self.x)

    def shares(self) -> Iterator[Array]:
        return repeat(np.divide(self.dy, len(self.x), out=self.share), len(self.x))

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

    def caption(self, site: Site | None) -> list[Message]:
        window = Message("{window}", window=shape_text((self.window, self.window)))
        return [Message(POOLS[self.pooling].label), *([window] if _has_window(self) else [])]

    def build(self, space: Workspace, site: Site, inputs: Sequence[Tensor]) -> Tensor:
        return space.add(POOLS[self.pooling](space, inputs[0], self.output_shape(site), self))
