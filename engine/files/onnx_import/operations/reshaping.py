"""Operations that compute nothing: they change a shape or a type, or name the classes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from engine.files.onnx_import.curves import FLOAT_TYPES
from engine.files.onnx_import.operations.checks import Numbers, only, row_axes, weights
from engine.files.onnx_import.sketch import (
    Sketch,
    UnsupportedError,
    Value,
    require,
)
from engine.layers import Pool
from engine.shapes import Array, Shape, size


def seen_as(s: Sketch, x: Value, shape: Shape) -> Value:
    pool, sources = x.step.layer, x.step.sources
    if isinstance(pool, Pool) and shape == x.step.shape[:1] and x.step.shape[1:] == (1, 1):
        image = Value(sources[0], sources[0].shape)
        if image.shape[1:] == (pool.window, pool.window):
            return s.add(Pool(pooling=f"global-{pool.pooling}"), [image])
    return replace(x, shape=shape)


def identity(s: Sketch, x: Value) -> Value:
    return x


def cast(s: Sketch, x: Value, *, to: int, saturate: int = 1, round_mode: str = "") -> Value:
    if not (x.is_class or to in FLOAT_TYPES):
        raise UnsupportedError(f"to = {to}")
    return x


def pad(
    s: Sketch, x: Value, given: Any = None, *_: Any, pads: Numbers = (), mode: str = ""
) -> Value:
    only(0, pads=pads if given is None else given.tolist())
    return x


def flatten(s: Sketch, x: Value, *, axis: int = 1) -> Value:
    require(not x.shape or row_axes(x, axis) == [0])
    return seen_as(s, x, (size(x.shape),))


def reshape(s: Sketch, x: Value, shape: Array, *, allowzero: int = 0) -> Value:
    weights(shape)
    given, lengths = (s.batch, *x.shape), shape.tolist()
    if not allowzero:
        lengths = [length or given[axis] for axis, length in enumerate(lengths)]
    rest = size(given) // max(-size(lengths), 1)
    rows, *row = (rest if length == -1 else length for length in lengths)
    if lengths in ([-1], [-1, 1]) and size(x.shape) > 1:
        return replace(x, shape=())  # as skl2onnx ends for several targets; no layer takes it
    if rows != s.batch or size(tuple(row)) != size(x.shape) or min(row, default=1) < 1:
        raise UnsupportedError(f"shape = {lengths}")
    return seen_as(s, x, tuple(row))


def squeeze(s: Sketch, x: Value, given: Any = None, *, axes: Any = None) -> Value:
    axes = axes if given is None else given
    gone = range(len(x.shape)) if axes is None else row_axes(x, axes)
    return seen_as(s, x, tuple(n for a, n in enumerate(x.shape) if n > 1 or a not in gone))


def unsqueeze(s: Sketch, x: Value, given: Any = None, *, axes: Any = None) -> Value:
    axes, shape = np.ravel(axes if given is None else given), list(x.shape)
    for axis in row_axes(x, axes, len(axes)):
        shape.insert(axis, 1)
    return replace(x, shape=tuple(shape))


def transpose(s: Sketch, x: Value, *, perm: Numbers = ()) -> Value:
    """Images that come with their channels last, as ours do, are turned for the first Conv."""
    if list(perm) != [0, 3, 1, 2] or s.is_turned:
        raise UnsupportedError(f"perm = {perm}")
    s.rearrange_input(lambda array: array.reshape(x.shape).transpose(2, 0, 1))
    s.is_turned = True
    return Value(x.step, x.step.shape)


def shape_of(s: Sketch, x: Value, *, start: int = 0, end: int | None = None) -> Array:
    return np.array((s.batch, *x.shape)[start:end])


def arg_max(s: Sketch, x: Value, *, axis: int = 0, keepdims: int = 1, **_: int) -> Value:
    require(len(x.shape) == 1 and row_axes(x, axis) == [0])
    return replace(x, shape=(1,) if keepdims else (), is_class=True)


def labelled(s: Sketch, labels: Array, x: Value) -> Value:
    weights(labels)
    require(x.is_class)
    s.labels = tuple(labels.tolist())
    return x


def zip_map(s: Sketch, x: Value, **labels: Sequence[int | str]) -> Value:
    (s.labels,) = map(tuple, labels.values())
    return x
