"""The arrays of a compiled network, which are allocated once and shared where that is safe.

A small network's speed is set by the number of NumPy calls and allocations, and a deep one's by
whether its arrays stay in the processor's cache.
"""

from collections import defaultdict
from collections.abc import Callable

import numpy as np
from numpy.typing import DTypeLike

from engine.shapes import Array, Shape, aligned_zeros

SMALL_VALUES = 2**15
"""Up to this size, NumPy spends longer setting up a broadcast than a copy takes."""


class Buffers:
    def __init__(self, dtype: DTypeLike) -> None:
        self.dtype = np.dtype(dtype)
        self._shared: dict[object, Array] = {}
        self._returned: defaultdict[Shape, list[Array]] = defaultdict(list)
        self.borrowed: dict[int, Array] = {}

    def array(self, *shape: int) -> Array:
        return aligned_zeros(shape, self.dtype)

    def borrow(self, *shape: int) -> Array:
        """Return an array that nothing else uses until it is given back."""
        returned = self._returned[shape]
        array = returned.pop() if returned else self.array(*shape)
        self.borrowed[id(array)] = array
        return array

    def give_back(self, array: Array) -> None:
        if self.borrowed.pop(id(array), None) is not None:
            self._returned[array.shape].append(array)

    def constant(self, value: float, *shape: int) -> Array:
        """Return a read-only array. With no shape it is 0-d, which is faster than a float."""
        key = ("constant", value, shape)
        if key not in self._shared:
            self._shared[key] = self.array(*shape)
            self._shared[key].fill(value)
            self._shared[key].flags.writeable = False
        return self._shared[key]

    def scratch(self, *shape: int, dtype: DTypeLike | None = None, slot: int = 0) -> Array:
        """Return an array for use within one call. Operations share it, so it stays in cache."""
        key = ("scratch", shape, dtype, slot)
        if key not in self._shared:
            self._shared[key] = aligned_zeros(shape, dtype or self.dtype)
        return self._shared[key]

    def spreader(self, rows: int, columns: int) -> Callable[[Array], Array]:
        """Return a function that makes a column ready to combine with a (rows, columns) matrix."""
        if columns == 1 or rows * columns > SMALL_VALUES:
            return lambda column: column
        matrix = self.scratch(rows, columns, slot=-1)

        def spread(column: Array) -> Array:
            matrix[...] = column
            return matrix

        return spread
