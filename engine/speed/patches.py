"""Every window of an image as a column of a matrix (known as im2col), with little copying.

A strip is one row of the image, copied once for each column of the window. The windows of one row
of the output then lie in consecutive strips, so they are a view. A 3×3 window copies each pixel
three times instead of nine.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine.shapes import Array, Shape
from engine.speed.buffers import Buffers


class Patches:
    """`rows[r]` has a column for each place and sample in row r of the output.

    A column holds its window in the order: row, channel, column.
    """

    def __init__(
        self, buffers: Buffers, image: Shape, batch: int, window: int, stride: int, margin: int
    ) -> None:
        channels, height, width = image
        self._padded = buffers.array(height + 2 * margin, channels, width + 2 * margin, batch)
        inside = self._padded[margin : margin + height, :, margin : margin + width]
        self._image = inside.transpose(1, 0, 2, 3)
        across = sliding_window_view(self._padded, window, axis=2, writeable=True)
        self._across = across[:, :, ::stride].transpose(0, 1, 4, 2, 3)
        self._strips = buffers.array(*self._across.shape)

        strip = channels * window
        stacked = self._strips.reshape(len(self._strips) * strip, -1)
        down = sliding_window_view(stacked, window * strip, axis=0, writeable=True)
        self.rows = down[:: stride * strip].transpose(0, 2, 1)

    def gather(self, images: Array) -> Array:
        """Fill `rows` from a batch of images."""
        self._image[...] = images.reshape(self._image.shape)
        self._strips[...] = self._across
        return self.rows

    def clear(self) -> None:
        self._strips.fill(0)

    @np.errstate()
    def scatter(self, images: Array) -> None:
        """Give each pixel the sum of what has been added to its places in `rows`."""
        np.setbufsize(128)  # or NumPy copies each slice out and back; errstate restores it
        self._padded.fill(0)
        for column in range(self._across.shape[2]):
            self._across[:, :, column] += self._strips[:, :, column]
        images.reshape(self._image.shape, copy=False)[...] = self._image
