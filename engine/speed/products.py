"""Large matrix products, cut into blocks of rows that several cores can work on at once.

The cuts follow from the sizes alone, so the result is the same on any number of cores.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from engine.shapes import Array
from engine.speed.threads import Crew, cut, pieces

Dot = Callable[[Array, Array, Array], Array]
"""dot(a, b, out) writes the matrix product of a and b into out, and returns it."""

BLOCK_WORK = 6_000_000
"""Multiply-adds in a block. With fewer, waking a thread takes longer than it saves."""
BLOCK_ROWS = 32
"""Each block reads all of b, so a thin one does little else."""


def dot_for(multiply_adds: int, crew: Crew | None) -> Dot:
    """Return the quickest way to do products of this size."""
    worthwhile = multiply_adds // BLOCK_WORK
    return np.ndarray.dot if crew is None or worthwhile < 2 else partial(_dot, crew, worthwhile)


def _dot(crew: Crew, worthwhile: int, a: Array, b: Array, out: Array) -> Array:
    blocks = cut(len(out), pieces(min(worthwhile, len(out) // BLOCK_ROWS)))
    crew.share([partial(np.matmul, a[block], b, out[block]) for block in blocks])
    return out
