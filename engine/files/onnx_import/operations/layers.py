"""Operations that are a layer of ours."""

from collections.abc import Callable
from dataclasses import replace
from math import isclose
from typing import Any

import numpy as np

from engine.files.onnx_import.operations.arithmetic import add
from engine.files.onnx_import.operations.checks import Numbers, only, row_axes, square, weights
from engine.files.onnx_import.operations.reshaping import seen_as
from engine.files.onnx_import.sketch import (
    Sketch,
    Softmax,
    UnsupportedError,
    Value,
    require,
)
from engine.layers import Activation, Conv, Dense, Dropout, Norm, Pool
from engine.layers.normalisation import EPSILON
from engine.shapes import Array, is_image, size


def gemm(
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
    return z if b is None else add(s, z, beta * b)


def conv(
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


def whole_pool(s: Sketch, x: Value, kind: str) -> Value:
    """It gives an image of one pixel, until `seen_as` finds that this is flattened."""
    if is_image(x.shape) and x.shape[1] == x.shape[2] <= 64:
        return s.add(Pool(pooling=kind, window=x.shape[1]), [s.as_it_looks(x)])
    pooled = s.add(Pool(pooling=f"global-{kind}"), [s.as_it_looks(x)])
    return replace(pooled, shape=(*pooled.shape, 1, 1))


def pooling(kind: str) -> Callable[..., Value]:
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
            return whole_pool(s, x, kind)
        window, stride = square(kernel_shape=kernel_shape), square(strides=strides)
        layer = Pool.checked(
            pooling=kind, window=window, stride=None if stride == window else stride
        )
        if any((length - window) % stride for length in x.shape[1:]):
            only(0, ceil_mode=ceil_mode)
        return s.add(layer, [s.as_it_looks(x)])

    return pool


def reducing(kind: str) -> Callable[..., Value]:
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
        if not is_image(x.shape) or row_axes(x, axes) != [1, 2]:
            raise UnsupportedError(f"axes = {list(axes)}")
        pooled = whole_pool(s, x, kind)
        return pooled if keepdims else seen_as(s, pooled, pooled.shape[:1])

    return reduce


def batch_norm(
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


def layer_norm(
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
    if size(x.shape[row_axes(x, axis)[0] :]) != size(x.step.shape):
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


def maximum(s: Sketch, x: Value, least: Array) -> Value:
    weights(least)
    require(not least.any())
    return activation(s, x, "relu")


def dropout(
    s: Sketch, x: Value, rate: Any = None, training: Any = None, *, ratio: float = 0, seed: int = 0
) -> Value:
    only(False, training_mode=bool(training))
    rate = round(ratio if rate is None else rate.item(), 6)
    return replace(s.add(Dropout.checked(dropout=rate), [x]), shape=x.shape) if rate else x


def softmax(s: Sketch, x: Value, *, axis: int = -1) -> Value:
    require(x.shape == x.step.shape and len(x.shape) == 1 and row_axes(x, axis) == [0])
    return s.append(Softmax(x.shape, [x.step]))
