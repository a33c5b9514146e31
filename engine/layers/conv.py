"""The convolutional layer."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from engine.layers.base import Site, require_image
from engine.layers.block import MAX_WIDTH, Block
from engine.layers.operation import Operation, Tensor, Words, Workspace
from engine.layers.windows import window_positions
from engine.messages import Message
from engine.settings import Hints
from engine.shapes import Array, Shape, shape_text
from engine.speed.patches import Patches


class Convolution(Operation):
    """A dense layer applied to every window of the image: z = W · patch + b.

    Going back, ∂L/∂W = Σ δ patchᵀ over all places. Each patch gets Wᵀ δ, and a pixel gets the sum
    from all the patches that it lies in. One matrix product does a whole row of places.
    """

    needs_output = False

    def __init__(self, space: Workspace, input: Tensor, shape: Shape, layer: Conv) -> None:
        super().__init__(space, input, shape, learns=True)
        self.bias = space.parameter("bias") if layer.bias else None
        weight, (_, rows, columns) = space.parameter("weight"), shape
        self.weight, self.weight_grad = (
            array.reshape(-1, *weight.shape[1:]).transpose(0, 2, 1, 3)  # in a patch's order
            for array in (weight.value, weight.grad)
        )
        self.z, self.delta = (
            array.reshape(-1, rows, columns * space.batch).transpose(1, 0, 2)
            for array in (self.output.value, self.output.grad)
        )
        self.ones = space.constant(1, rows * columns * space.batch)
        geometry = (input.shape, space.batch, layer.kernel, layer.stride, layer.margin)
        self.patches = Patches(space, *geometry)
        self.patch_grads = Patches(space, *geometry) if input.wants_grad else None

    @property
    def matrix(self) -> Array:
        """W, with one filter a row."""
        return self.weight.reshape(len(self.weight), -1)

    def forward(self) -> None:
        np.matmul(self.matrix, self.patches.gather(self.input.value), out=self.z)
        if self.bias:
            self.z += self.bias.value

    def backward(self) -> None:
        total = sum(map(np.matmul, self.patches.rows, self.delta.mT, strict=True))
        self.weight_grad[...] = np.transpose(total).reshape(self.weight.shape)
        if self.bias:
            self.bias.grad[:, 0] = self.output.grad.reshape(len(self.weight), -1) @ self.ones
        if self.patch_grads:
            self.patch_grads.clear()
            transposed = self.matrix.T
            for patch_grads, delta in zip(self.patch_grads.rows, self.delta, strict=True):
                patch_grads += transposed @ delta
            self.patch_grads.scatter(self.input.grad)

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
        strips = channels * (height + 2 * self.margin) * self.kernel * self.output_shape(site)[2]
        return super().buffered_values(site) + padded + strips

    def caption(self, site: Site | None) -> list[Message]:
        kernel = Message("{kernel}", kernel=shape_text((self.kernel, self.kernel)))
        return [kernel, *super().caption(site)]

    def linear_map(self, space: Workspace, site: Site, input: Tensor) -> Operation:
        return Convolution(space, input, self.output_shape(site), self)
