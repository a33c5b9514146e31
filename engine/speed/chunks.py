"""Work that goes value by value over long arrays, done a piece at a time and on several cores.

An optimiser's update makes about ten passes. Over a whole array, each would fetch it from memory.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from engine.shapes import LINE_VALUES, Array
from engine.speed.threads import Crew, cut

CHUNK = 2**16
"""Values taken at a time: few enough to stay in cache."""
SHARED_CHUNKS = 3
"""With fewer, waking a thread takes longer than it saves."""


class Chunks:
    """Arrays of one length, cut at the same places."""

    def __init__(self, arrays: Sequence[Array], crew: Crew) -> None:
        length, self.crew = len(arrays[0]), crew
        parts = cut(length, -(-length // CHUNK), LINE_VALUES)
        self.chunks = [tuple(array[part] for array in arrays) for part in parts]

    def apply(self, work: Callable[..., object]) -> None:
        """Call `work` with each chunk's part of every array."""
        if len(self.chunks) < SHARED_CHUNKS:
            _apply(work, self.chunks)
        else:
            lanes = cut(len(self.chunks), min(self.crew.threads, len(self.chunks) * 2 // 3))
            self.crew.share([partial(_apply, work, self.chunks[lane]) for lane in lanes])


def _apply(work: Callable[..., object], chunks: Sequence[tuple[Array, ...]]) -> None:
    for chunk in chunks:
        work(*chunk)


def flush_negligible(values: Array) -> None:
    """A dead unit's averages decay into denormal numbers, which processors are slow at."""
    values *= np.abs(values) > np.finfo(values.dtype).tiny * 1e7
