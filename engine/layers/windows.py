"""Square windows sliding over images, for convolution and pooling."""

from numpy.lib.stride_tricks import sliding_window_view

from engine.layers.base import Note, ShapeError
from engine.messages import Message
from engine.shapes import Array, Shape, shape_text


def window_positions(image: Shape, window: int, stride: int, padding: int = 0) -> Shape:
    """Return how many windows fit down and across an image of (channels, height, width)."""
    if window > min(image[1:]) + 2 * padding:
        message = Message(
            "{node} looks at {window}×{window} pixels, but the image from {first} is only {image}. "
            "Use a smaller window, or fewer steps that shrink the image.",
            window=window,
            image=shape_text(image[1:]),
        )
        raise ShapeError(Note("image-too-small", message))
    return tuple((length + 2 * padding - window) // stride + 1 for length in image[1:])


def windows(images: Array, window: int, stride: int) -> Array:
    """View (channels, height, width, batch) as (i, j, channels, rows, columns, batch).

    Entry [i, j] holds pixel (i, j) of every window. Nothing is copied.
    """
    view = sliding_window_view(images, (window, window), axis=(1, 2), writeable=True)
    return view[:, ::stride, ::stride].transpose(4, 5, 0, 1, 2, 3)
