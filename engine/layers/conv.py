"""The convolutional layer."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from engine.layers.base import Site, require_image
from engine.layers.block import MAX_WIDTH, Block
from engine.layers.operation import Operation, Tensor, Words, Workspace
from engine.layers.windows import window_positions, windows
from engine.messages import Message
from engine.settings import Hints
from engine.shapes import LINE_VALUES, Array, Shape, shape_text, size

TILE_BYTES = 2**19


class Convolution(Operation):
    """A dense layer applied to every window of the image: z = W · patches + b.

    Each window is copied into one column of `patches` (known as im2col), so one matrix product
    does the work. That is done for a few rows of the image at a time, to stay in cache.
    """

    def __init__(self, space: Workspace, input: Tensor, shape: Shape, layer: Conv) -> None:
        super().__init__(space, input, shape, learns=True)
        self.weight = space.parameter("weight")
        self.bias = space.parameter("bias") if layer.bias else None
        channels, height, width = input.shape
        filters, rows, columns = shape
        margin, self.places = layer.margin, list(np.ndindex(layer.kernel, layer.kernel))

        padded_shape = (channels, height + 2 * margin, width + 2 * margin, space.batch)
        self.inside = np.s_[:, margin : margin + height, margin : margin + width]
        self.padded = space.array(*padded_shape)
        self.windows = windows(self.padded, layer.kernel, layer.stride)
        if input.wants_grad:
            self.padded_grad = space.array(*padded_shape)
            self.window_grads = windows(self.padded_grad, layer.kernel, layer.stride)

        per_row = columns * space.batch
        self.z = self.output.value.reshape(filters, rows * per_row)
        self.delta = self.output.grad.reshape(-1, rows * per_row)
        self.ones = space.constant(1, rows * per_row, 1)
        patch = channels * layer.kernel**2
        self.weight_term = space.scratch(patch, filters)
        step = max(1, TILE_BYTES // (patch * per_row * space.dtype.itemsize))
        self.tiles: list[tuple[slice, slice, Array]] = []
        for top in range(0, rows, step):
            bottom = min(top + step, rows)
            # Rows a power of two apart would compete for the same few places in the cache.
            length = (bottom - top) * per_row
            patches = space.scratch(patch, length + LINE_VALUES, slot=1)[:, :length]
            self.tiles.append((slice(top, bottom), slice(top * per_row, bottom * per_row), patches))

    def gather(self, rows: slice, patches: Array) -> Array:
        tile = self.windows[:, :, :, rows]
        patches.reshape(tile.shape, copy=False)[...] = tile
        return patches

    def forward(self) -> None:
        image = self.padded[self.inside]
        image[...] = self.input.value.reshape(image.shape)
        for rows, columns, patches in self.tiles:
            np.matmul(self.weight.value, self.gather(rows, patches), out=self.z[:, columns])
        if self.bias:
            self.z += self.bias.value

    def backward(self) -> None:
        self.weight.grad.fill(0)
        for rows, columns, patches in self.tiles:
            np.matmul(self.gather(rows, patches), self.delta[:, columns].T, out=self.weight_term)
            self.weight.grad += self.weight_term.T
        if self.bias:
            self.delta.dot(self.ones, out=self.bias.grad)
        if self.input.wants_grad:
            self.scatter_gradient()

    @np.errstate()
    def scatter_gradient(self) -> None:
        """A pixel lies in several windows, and gets the sum of their gradients."""
        np.setbufsize(128)  # or NumPy copies each slice out and back; errstate restores it
        self.padded_grad.fill(0)
        for rows, columns, patches in self.tiles:
            np.matmul(self.weight.value.T, self.delta[:, columns], out=patches)
            tile = self.window_grads[:, :, :, rows]
            shares = patches.reshape(tile.shape)
            for i, j in self.places:
                pixels = tile[:, i, j]
                pixels += shares[:, i, j]
        image_grad = self.padded_grad[self.inside]
        self.input.grad.reshape(image_grad.shape)[...] = image_grad

    def words(self) -> Words:
        return Words(
            Message(
                "z = W · patch + b, at every place"
                if self.bias
                else "z = W · patch, at every place"
            ),
            Message("∂L/∂W sums δ · patch over all places, and Wᵀ δ goes back to each patch."),
        )


class Conv(Block):
    kind: Literal["conv"] = "conv"
    filters: Annotated[
        int,
        Field(ge=1, le=MAX_WIDTH, title="Filters"),
        Field(description="How many patterns to look for. Each gives one channel."),
    ] = 16
    kernel: Annotated[
        int, Field(ge=1, le=31, title="Kernel", description="The side of a filter, in pixels.")
    ] = 3
    stride: Annotated[
        int, Field(ge=1, le=31, title="Stride", description="How far a filter moves at a time.")
    ] = 1
    padding: Annotated[
        int | None,
        Field(ge=0, le=31, title="Padding"),
        Field(description="Zeros around the image. 'same' is half the kernel, rounded down."),
        Hints(presets=(None, 0, 1, 2), none_label="same"),
    ] = None

    label = "Conv"
    summary = "Slides small filters over an image, so a pattern is found wherever it lies."
    width_field = "filters"

    @property
    def margin(self) -> int:
        return self.kernel // 2 if self.padding is None else self.padding

    def patch(self, row: int, column: int) -> tuple[int, int]:
        return row * self.stride - self.margin, column * self.stride - self.margin

    def output_shape(self, site: Site) -> Shape:
        image = require_image(site)
        return (self.filters, *window_positions(image, self.kernel, self.stride, self.margin))

    def weight_shape(self, site: Site) -> Shape:
        return (self.filters, site.input[0], self.kernel, self.kernel)

    def buffered_values(self, site: Site) -> int:
        channels, height, width = site.input
        padded = channels * (height + 2 * self.margin) * (width + 2 * self.margin)
        one_row_of_patches = size(self.weight_shape(site)[1:]) * self.output_shape(site)[2]
        return super().buffered_values(site) + padded + one_row_of_patches

    def caption(self, site: Site | None) -> list[Message]:
        kernel = Message("{kernel}", kernel=shape_text((self.kernel, self.kernel)))
        return [kernel, *super().caption(site)]

    def linear_map(self, space: Workspace, site: Site, input: Tensor) -> Operation:
        return Convolution(space, input, self.output_shape(site), self)
