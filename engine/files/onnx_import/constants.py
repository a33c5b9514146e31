"""The operations that exporters apply to weights and to shapes, before any row is seen."""

from collections.abc import Callable
from typing import Any

import numpy as np

from engine.files.onnx_import.curves import FLOAT_TYPES
from engine.files.onnx_import.sketch import require
from engine.shapes import Array

MOST_LENGTHS = 64


def _of_shapes(function: Callable[..., Any]) -> Callable[..., Any]:
    """These make new arrays, which could double at each step, so they get small ones only."""

    def small(*arrays: Array, **attributes: Any) -> Any:
        require(sum(array.size for array in arrays) <= MOST_LENGTHS)
        return function(*arrays, **attributes)

    return small


def _axes(given: Any, axes: Any) -> Any:
    return None if given is None and axes is None else tuple(axes if given is None else given)


def _slice(x: Array, starts: Array, ends: Array, axes: Any = 0, steps: Any = 1) -> Array:
    require(x.ndim == 1)
    return x[starts.item() : ends.item() : np.asarray(steps).item()]


def _cast(x: Array, to: int, **_: Any) -> Array:
    require(to in FLOAT_TYPES or x.dtype.kind in "biu")
    return x


FOLDED: dict[str, Callable[..., Any]] = {
    "Constant": lambda **value: value.popitem()[1],
    "Identity": lambda x: x,
    "Cast": _cast,
    "Transpose": lambda x, perm=None: x.transpose(perm),
    "Reshape": lambda x, shape, allowzero=0: x.reshape(shape, copy=False),
    "Squeeze": lambda x, given=None, axes=None: x.squeeze(_axes(given, axes)),
    "Unsqueeze": lambda x, given=None, axes=None: np.expand_dims(x, _axes(given, axes)),
    "Slice": _slice,
    "Gather": _of_shapes(lambda x, indices, axis=0: x.take(indices, axis)),
    "Concat": _of_shapes(lambda *parts, axis: np.concatenate(parts, axis)),
    "Mul": _of_shapes(lambda a, b: a * b),
}
