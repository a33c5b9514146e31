"""Operations that add, scale or join values."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from engine.files.onnx_import.operations.checks import Numbers, row_axes, weights
from engine.files.onnx_import.operations.reshaping import identity
from engine.files.onnx_import.sketch import (
    Scaled,
    Sketch,
    Value,
    require,
)
from engine.layers import Activation, Add, Concat, Dense, Layer
from engine.shapes import Array, size


def _joined(s: Sketch, layer: Layer, parts: Sequence[Value]) -> Value:
    """Two nodes have one wire at most, so a part that comes again goes through a plain node."""
    require(all(isinstance(x, Value) and size(x.shape) == size(x.step.shape) for x in parts))
    distinct: list[Value] = []
    for x in parts:
        again = any(x.step is earlier.step for earlier in distinct)
        distinct.append(s.add(Activation(activation="none"), [x]) if again else x)
    return s.add(layer, distinct)


def add(s: Sketch, *terms: Any) -> Value:
    x, *others = sorted(terms, key=lambda term: not isinstance(term, Value))
    if not others:
        return identity(s, x)
    if len(others) > 1 or isinstance(others[0], Value):
        require(len({term.shape for term in terms}) == 1)
        return replace(_joined(s, Add(), terms), shape=x.shape)
    step, shift = x.step, others[0]
    if isinstance(step.layer, Dense) and not step.layer.bias and x.shape == step.shape:
        bias = np.broadcast_to(shift, (1, *x.shape))[0]
        source = Value(step.sources[0], ())
        return s.add(step.layer.changed(bias=True), [source], **step.arrays, bias=bias)
    return s.scaled(x, 1, shift)


def sub(s: Sketch, a: Any, b: Any) -> Value:
    weights(b if isinstance(a, Value) else a)
    return s.scaled(a, 1, -b) if isinstance(a, Value) else s.scaled(b, -1, a)


def mul(s: Sketch, a: Any, b: Any) -> Value:
    x, factor = (a, b) if isinstance(a, Value) else (b, a)
    weights(factor)
    return s.scaled(x, factor, 0)


def div(s: Sketch, x: Value, divisor: Array) -> Value:
    weights(divisor)
    return s.scaled(x, 1 / divisor.astype(float), 0)


def scaler(s: Sketch, x: Value, *, offset: Any = 0, scale: Any = 1) -> Value:
    return s.scaled(x, np.array(scale), -np.array(offset) * scale)


def concat(s: Sketch, *parts: Value, axis: int = 1, inputdimensions: Numbers = ()) -> Value:
    require(all(isinstance(x, Value) and row_axes(x, axis) == [0] for x in parts))
    if columns := tuple(x.column for x in parts if x.column):
        require(len({*columns}) == len(parts) == s.input.shape[0] and s.columns in ((), columns))
        s.columns = columns
        return Value(s.input, s.input.shape)
    if len(parts) == 1:
        return parts[0]
    if _are_both_classes(*parts):
        return replace(parts[1], shape=(2,))
    require(len({x.shape[1:] for x in parts}) == 1)
    shape = (sum(x.shape[0] for x in parts), *parts[0].shape[1:])
    return replace(_joined(s, Concat(), parts), shape=shape)


def _are_both_classes(first: Value, second: Value, *others: Value) -> bool:
    """Whether they are 1 − p and p, which one sigmoid unit gives."""
    step = first.step
    is_scaled = isinstance(step, Scaled) and step.sources == [second.step] and step.shape == (1,)
    return is_scaled and not others and [*map(np.sum, step.arrays.values())] == [-1, 1]
