"""Shapes, and what a network needs to know about its data."""

import math
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
Shape = tuple[int, ...]
"""The shape of one sample: (features,) or (channels, height, width)."""

Task = Literal["classification", "regression"]

LINE_BYTES = 64
LINE_VALUES = LINE_BYTES // 4


class Signature(NamedTuple):
    """What goes into a network and what must come out."""

    input_shape: Shape
    outputs: int
    """Units in the last layer: one per target or class, but one for two classes."""
    task: Task = "classification"


def size(shape: Shape) -> int:
    return math.prod(shape)


def aligned_zeros(shape: Shape, dtype: DTypeLike) -> Array:
    """Return zeros that start on a cache line, so that no vector load has to span two."""
    length = size(shape) * np.dtype(dtype).itemsize
    room = np.zeros(length + LINE_BYTES, np.uint8)
    start = -room.ctypes.data % LINE_BYTES
    return room[start : start + length].view(dtype).reshape(shape)


def is_image(shape: Shape) -> bool:
    return len(shape) == 3


def shape_text(shape: Shape) -> str:
    return "×".join(str(length) for length in shape)


def bytes_text(count: float) -> str:
    """Return a size such as '4.7 KiB'."""
    if count < 1024:
        return f"{count:.0f} B"
    units = ("KiB", "MiB", "GiB", "TiB", "PiB")
    power = min(int(math.log(count, 1024)), len(units))
    return f"{count / 1024**power:,.1f} {units[power - 1]}"
