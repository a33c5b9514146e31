"""Refusing an attribute or an input that no layer can follow."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.files.onnx_import.sketch import (
    UnsupportedError,
    Value,
    require,
)

Numbers = Sequence[int]


def only(allowed: object, **settings: Any) -> None:
    """Refuse, by its name, an attribute that has any other value."""
    for name, value in settings.items():
        if np.any(np.asarray(value) != allowed):
            raise UnsupportedError(f"{name} = {value}")


def square(**setting: Numbers) -> int:
    """Return a length that is the same down and across."""
    (lengths,) = setting.values()
    only(lengths[0], **setting)
    return lengths[0]


def weights(*arrays: Any) -> None:
    require(all(array is None or isinstance(array, np.ndarray) for array in arrays))


def row_axes(x: Value, axes: Any, added: int = 0) -> list[int]:
    """Count from 0 within one row. No operation may reach across the rows."""
    found = sorted(int(axis) % (len(x.shape) + 1 + added) - 1 for axis in np.ravel(axes))
    require(-1 not in found)
    return found
