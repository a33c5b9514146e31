"""What each ONNX operation adds to the sketch.

A function takes the sketch, then the operation's inputs, then its attributes, under ONNX's names.
One that is given what it does not name is refused, so nothing is ever passed over.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import isclose
from typing import Any

import numpy as np

from engine.files.onnx_import.curves import FLOAT_TYPES
from engine.files.onnx_import.sketch import (
    Scaled,
    Sketch,
    Softmax,
    UnsupportedError,
    Value,
    require,
)
from engine.layers import Activation, Add, Concat, Conv, Dense, Dropout, Layer, Norm, Pool
from engine.layers.normalisation import EPSILON
from engine.shapes import Array, Shape, is_image, size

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


def _axes(x: Value, axes: Any, added: int = 0) -> list[int]:
    """Count from 0 within one row. No operation may reach across the rows."""
    found = sorted(int(axis) % (len(x.shape) + 1 + added) - 1 for axis in np.ravel(axes))
    require(-1 not in found)
    return found


def _gemm(
    s: Sketch,
    x: Value,
    w: Array,
    b: Any = None,
    *,
    alpha: float = 1,
    beta: float = 1,
    transA: int = 0,
    transB: int = 0,
) -> Value:
    only(0, transA=transA)
    weights(w)
    require(isinstance(x, Value) and x.shape == (size(x.step.shape),) and w.ndim == 2)
    w = w if transB else w.T
    z = s.add(Dense.checked(units=len(w), activation="none", bias=False), [x], weight=w)
    z = z if alpha == 1 else s.scaled(z, alpha, 0)
    weights(b)
    return z if b is None else _add(s, z, beta * b)


def _conv(
    s: Sketch,
    x: Value,
    w: Array,
    b: Array | None = None,
    *,
    auto_pad: str = "NOTSET",
    dilations: Numbers = (),
    group: int = 1,
    kernel_shape: Numbers = (),
    pads: Numbers = (0,),
    strides: Numbers = (1,),
) -> Value:
    weights(w, b)
    only(1, dilations=dilations, group=group)
    if w.ndim != 4:
        raise UnsupportedError(f"kernel_shape = {list(w.shape[2:])}")
    kernel, stride = square(kernel_shape=list(w.shape[2:])), square(strides=strides)
    if auto_pad.startswith("SAME"):
        totals = [max((-(-n // stride) - 1) * stride + kernel - n, 0) for n in x.shape[1:]]
        pads = [*(total // 2 for total in totals), *(total - total // 2 for total in totals)]
    sizes = {"kernel": kernel, "stride": stride, "padding": square(pads=pads)}
    layer = Conv.checked(filters=len(w), activation="none", bias=b is not None, **sizes)
    return s.add(layer, [s.as_it_looks(x)], weight=w, **({} if b is None else {"bias": b}))


def _whole_pool(s: Sketch, x: Value, kind: str) -> Value:
    """It gives an image of one pixel, until `_seen_as` finds that this is flattened."""
    if is_image(x.shape) and x.shape[1] == x.shape[2] <= 64:
        return s.add(Pool(pooling=kind, window=x.shape[1]), [s.as_it_looks(x)])
    pooled = s.add(Pool(pooling=f"global-{kind}"), [s.as_it_looks(x)])
    return replace(pooled, shape=(*pooled.shape, 1, 1))


def _seen_as(s: Sketch, x: Value, shape: Shape) -> Value:
    pool, sources = x.step.layer, x.step.sources
    if isinstance(pool, Pool) and shape == x.step.shape[:1] and x.step.shape[1:] == (1, 1):
        image = Value(sources[0], sources[0].shape)
        if image.shape[1:] == (pool.window, pool.window):
            return s.add(Pool(pooling=f"global-{pool.pooling}"), [image])
    return replace(x, shape=shape)


def _pool(kind: str) -> Callable[..., Value]:
    def pool(
        s: Sketch,
        x: Value,
        *,
        kernel_shape: Numbers,
        auto_pad: str = "NOTSET",
        ceil_mode: int = 0,
        count_include_pad: int = 0,
        dilations: Numbers = (),
        pads: Numbers = (),
        storage_order: int = 0,
        strides: Numbers = (1,),
    ) -> Value:
        only(0, pads=pads)
        only(1, dilations=dilations)
        if len(kernel_shape) != 2:
            raise UnsupportedError(f"kernel_shape = {kernel_shape}")
        only(auto_pad if auto_pad == "VALID" else "NOTSET", auto_pad=auto_pad)
        if tuple(kernel_shape) == x.shape[1:]:
            return _whole_pool(s, x, kind)
        window, stride = square(kernel_shape=kernel_shape), square(strides=strides)
        layer = Pool.checked(
            pooling=kind, window=window, stride=None if stride == window else stride
        )
        if any((length - window) % stride for length in x.shape[1:]):
            only(0, ceil_mode=ceil_mode)
        return s.add(layer, [s.as_it_looks(x)])

    return pool


def _reduce(kind: str) -> Callable[..., Value]:
    def reduce(
        s: Sketch,
        x: Value,
        given: Any = None,
        *,
        axes: Numbers = (0,),
        keepdims: int = 1,
        noop_with_empty_axes: int = 0,
    ) -> Value:
        axes = axes if given is None else given.tolist()
        if not is_image(x.shape) or _axes(x, axes) != [1, 2]:
            raise UnsupportedError(f"axes = {list(axes)}")
        pooled = _whole_pool(s, x, kind)
        return pooled if keepdims else _seen_as(s, pooled, pooled.shape[:1])

    return reduce


def _batch_norm(
    s: Sketch,
    x: Value,
    scale: Array,
    bias: Array,
    mean: Array,
    variance: Array,
    *,
    epsilon: float = 1e-5,
    momentum: float = 0.9,
    spatial: int = 1,
    training_mode: int = 0,
) -> Value:
    weights(scale, bias, mean, variance)
    only(0, training_mode=training_mode)
    only(1, spatial=spatial)
    x = x if x.shape == (*x.step.shape, 1, 1) else s.as_it_looks(x)
    if not isclose(epsilon, EPSILON, rel_tol=1e-6):  # only their sum is ever used
        variance = variance + (epsilon - EPSILON)
    statistics = {"running_mean": mean, "running_var": variance}
    y = s.add(Norm(norm="batch"), [x], weight=scale, bias=bias, **statistics)
    return replace(y, shape=x.shape)


def _layer_norm(
    s: Sketch,
    x: Value,
    scale: Array,
    bias: Array | None = None,
    *,
    axis: int = -1,
    epsilon: float = 1e-5,
    stash_type: int = 1,
) -> Value:
    weights(scale, bias)
    if size(x.shape[_axes(x, axis)[0] :]) != size(x.step.shape):
        raise UnsupportedError(f"axis = {axis}")
    if not isclose(epsilon, EPSILON, rel_tol=1e-6):
        raise UnsupportedError(f"epsilon = {epsilon:.3g}")
    weight, bias = (
        np.broadcast_to(0.0 if array is None else array, x.shape).reshape(x.step.shape)
        for array in (scale, bias)
    )
    return replace(s.add(Norm(norm="layer"), [x], weight=weight, bias=bias), shape=x.shape)


def activation(s: Sketch, x: Value, name: str) -> Value:
    if name == "none":
        return x
    return replace(s.add(Activation(activation=name), [x]), shape=x.shape)


def _dropout(
    s: Sketch, x: Value, rate: Any = None, training: Any = None, *, ratio: float = 0, seed: int = 0
) -> Value:
    only(False, training_mode=bool(training))
    rate = round(ratio if rate is None else rate.item(), 6)
    return replace(s.add(Dropout.checked(dropout=rate), [x]), shape=x.shape) if rate else x


def _softmax(s: Sketch, x: Value, *, axis: int = -1) -> Value:
    require(x.shape == x.step.shape and len(x.shape) == 1 and _axes(x, axis) == [0])
    return s.append(Softmax(x.shape, [x.step]))


def _joined(s: Sketch, layer: Layer, parts: Sequence[Value]) -> Value:
    """Two nodes have one wire at most, so a part that comes again goes through a plain node."""
    require(all(isinstance(x, Value) and size(x.shape) == size(x.step.shape) for x in parts))
    distinct: list[Value] = []
    for x in parts:
        again = any(x.step is earlier.step for earlier in distinct)
        distinct.append(s.add(Activation(activation="none"), [x]) if again else x)
    return s.add(layer, distinct)


def _add(s: Sketch, *terms: Any) -> Value:
    x, *others = sorted(terms, key=lambda term: not isinstance(term, Value))
    if not others:
        return _identity(s, x)
    if len(others) > 1 or isinstance(others[0], Value):
        require(len({term.shape for term in terms}) == 1)
        return replace(_joined(s, Add(), terms), shape=x.shape)
    step, shift = x.step, others[0]
    if isinstance(step.layer, Dense) and not step.layer.bias and x.shape == step.shape:
        bias = np.broadcast_to(shift, (1, *x.shape))[0]
        source = Value(step.sources[0], ())
        return s.add(step.layer.changed(bias=True), [source], **step.arrays, bias=bias)
    return s.scaled(x, 1, shift)


def _sub(s: Sketch, a: Any, b: Any) -> Value:
    weights(b if isinstance(a, Value) else a)
    return s.scaled(a, 1, -b) if isinstance(a, Value) else s.scaled(b, -1, a)


def _mul(s: Sketch, a: Any, b: Any) -> Value:
    x, factor = (a, b) if isinstance(a, Value) else (b, a)
    weights(factor)
    return s.scaled(x, factor, 0)


def _div(s: Sketch, x: Value, divisor: Array) -> Value:
    weights(divisor)
    return s.scaled(x, 1 / divisor.astype(float), 0)


def _scaler(s: Sketch, x: Value, *, offset: Any = 0, scale: Any = 1) -> Value:
    return s.scaled(x, np.array(scale), -np.array(offset) * scale)


def _max(s: Sketch, x: Value, least: Array) -> Value:
    weights(least)
    require(not least.any())
    return activation(s, x, "relu")


def _concat(s: Sketch, *parts: Value, axis: int = 1, inputdimensions: Numbers = ()) -> Value:
    require(all(isinstance(x, Value) and _axes(x, axis) == [0] for x in parts))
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


def _identity(s: Sketch, x: Value) -> Value:
    return x


def _cast(s: Sketch, x: Value, *, to: int, saturate: int = 1, round_mode: str = "") -> Value:
    if not (x.is_class or to in FLOAT_TYPES):
        raise UnsupportedError(f"to = {to}")
    return x


def _pad(
    s: Sketch, x: Value, given: Any = None, *_: Any, pads: Numbers = (), mode: str = ""
) -> Value:
    only(0, pads=pads if given is None else given.tolist())
    return x


def _flatten(s: Sketch, x: Value, *, axis: int = 1) -> Value:
    require(not x.shape or _axes(x, axis) == [0])
    return _seen_as(s, x, (size(x.shape),))


def _reshape(s: Sketch, x: Value, shape: Array, *, allowzero: int = 0) -> Value:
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
    return _seen_as(s, x, tuple(row))


def _squeeze(s: Sketch, x: Value, given: Any = None, *, axes: Any = None) -> Value:
    axes = axes if given is None else given
    gone = range(len(x.shape)) if axes is None else _axes(x, axes)
    return _seen_as(s, x, tuple(n for a, n in enumerate(x.shape) if n > 1 or a not in gone))


def _unsqueeze(s: Sketch, x: Value, given: Any = None, *, axes: Any = None) -> Value:
    axes, shape = np.ravel(axes if given is None else given), list(x.shape)
    for axis in _axes(x, axes, len(axes)):
        shape.insert(axis, 1)
    return replace(x, shape=tuple(shape))


def _transpose(s: Sketch, x: Value, *, perm: Numbers = ()) -> Value:
    """Images that come with their channels last, as ours do, are turned for the first Conv."""
    if list(perm) != [0, 3, 1, 2] or s.is_turned:
        raise UnsupportedError(f"perm = {perm}")
    s.rearrange_input(lambda array: array.reshape(x.shape).transpose(2, 0, 1))
    s.is_turned = True
    return Value(x.step, x.step.shape)


def _shape(s: Sketch, x: Value, *, start: int = 0, end: int | None = None) -> Array:
    return np.array((s.batch, *x.shape)[start:end])


def _arg_max(s: Sketch, x: Value, *, axis: int = 0, keepdims: int = 1, **_: int) -> Value:
    require(len(x.shape) == 1 and _axes(x, axis) == [0])
    return replace(x, shape=(1,) if keepdims else (), is_class=True)


def _labelled(s: Sketch, labels: Array, x: Value) -> Value:
    weights(labels)
    require(x.is_class)
    s.labels = tuple(labels.tolist())
    return x


def _zip_map(s: Sketch, x: Value, **labels: Sequence[int | str]) -> Value:
    (s.labels,) = map(tuple, labels.values())
    return x


OPERATIONS: dict[str, Callable[..., Value | Array]] = {
    "Gemm": _gemm,
    "MatMul": lambda s, x, w: _gemm(s, x, w),
    "Conv": _conv,
    "MaxPool": _pool("max"),
    "AveragePool": _pool("average"),
    "GlobalMaxPool": lambda s, x: _whole_pool(s, x, "max"),
    "GlobalAveragePool": lambda s, x: _whole_pool(s, x, "average"),
    "ReduceMax": _reduce("max"),
    "ReduceMean": _reduce("average"),
    "BatchNormalization": _batch_norm,
    "LayerNormalization": _layer_norm,
    "Dropout": _dropout,
    "Softmax": _softmax,
    "LogSoftmax": _softmax,
    "Add": _add,
    "Sum": _add,
    "Concat": _concat,
    "FeatureVectorizer": _concat,
    "Sub": _sub,
    "Mul": _mul,
    "Div": _div,
    "Max": _max,
    "Scaler": _scaler,
    "Identity": _identity,
    "Cast": _cast,
    "Pad": _pad,
    "Flatten": _flatten,
    "Reshape": _reshape,
    "Squeeze": _squeeze,
    "Unsqueeze": _unsqueeze,
    "Transpose": _transpose,
    "Shape": _shape,
    "ArgMax": _arg_max,
    "ArrayFeatureExtractor": _labelled,
    "ZipMap": _zip_map,
}
"""Activations are not listed, since they are known by their curves."""
