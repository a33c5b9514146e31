"""Telling which activation some operations amount to.

Exporters spell one activation in many ways: GELU is one operation, or five, or nine. So instead of
matching each spelling, the operations are run on a wide range of numbers and the curve is compared.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, reduce
from typing import Any

import numpy as np
from scipy.special import erf, expit

from engine.files.onnx_import.reading import Operation
from engine.layers.activations import ACTIVATIONS
from engine.layers.operation import INFERENCE, Tensor, Workspace
from engine.shapes import Array

_FAR = np.geomspace(1e-6, 1e12, 100)
SAMPLES = np.concatenate([np.linspace(-8, 8, 257), _FAR, -_FAR])
MOST_STEPS = 12
FLOAT_TYPES = (1, 10, 11, 16)

Curves = dict[str, Array]
"""A tensor as a function of each earlier one that alone decides it, at SAMPLES. Nearest first."""


def _activated(name: str, x: Array) -> Array:
    space = Workspace(len(x), x.dtype, INFERENCE)
    function = ACTIVATIONS[name](space, Tensor((1,), x[None], np.empty(0)))
    function.forward()
    return np.asarray(function.output.value[0])


def _gelu(x: Array, approximate: str = "none") -> Array:
    return _activated("gelu" if approximate == "tanh" else "gelu-exact", x)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "Relu": lambda x: np.maximum(x, 0),
    "LeakyRelu": lambda x, alpha=0.01: np.where(x < 0, alpha * x, x),
    "Elu": lambda x, alpha=1: np.where(x < 0, alpha * np.expm1(x), x),
    "Gelu": _gelu,
    "Swish": lambda x, alpha=1: x * expit(alpha * x),
    "Sigmoid": expit,
    "Tanh": np.tanh,
    "Softplus": lambda x: np.logaddexp(x, 0),
    "Sin": np.sin,
    "Erf": erf,
    "Exp": np.exp,
    "Neg": np.negative,
    "Reciprocal": np.reciprocal,
    "Add": np.add,
    "Sub": np.subtract,
    "Mul": np.multiply,
    "Div": np.divide,
    "Pow": np.power,
    "Max": lambda *xs: reduce(np.maximum, xs),
    "Clip": lambda x, low=None, high=None, min=-np.inf, max=np.inf: np.clip(
        x, min if low is None else low, max if high is None else high
    ),
    "Greater": np.greater,
    "GreaterOrEqual": np.greater_equal,
    "Less": np.less,
    "Not": np.logical_not,
    "Where": np.where,
    "Cast": lambda x, to, **_: x if to in FLOAT_TYPES else x * np.nan,
}


@cache
def _ours() -> dict[str, Array]:
    return {name: _activated(name, SAMPLES) for name in ACTIVATIONS}


def curves_of(operation: Operation, inputs: Sequence[Any], known: Mapping[str, Curves]) -> Curves:
    """Return the curves of an operation's result, given those of the tensors before it."""
    constants = {
        name: value
        for name, value in zip(operation.inputs, inputs, strict=True)
        if value is None or isinstance(value, np.ndarray)
    }
    are_numbers = all(value is None or value.size == 1 for value in constants.values())
    varying = {n: {n: SAMPLES} | known.get(n, {}) for n in operation.inputs if n not in constants}
    if not (operation.name in FUNCTIONS and varying and are_numbers):
        return {}
    numbers = {name: None if v is None else float(v.item()) for name, v in constants.items()}
    first, *others = varying.values()
    curves = {}
    for start in [name for name in first if all(name in other for other in others)][:MOST_STEPS]:
        given = (numbers[n] if n in numbers else varying[n][start] for n in operation.inputs)
        curves[start] = np.asarray(FUNCTIONS[operation.name](*given, **operation.attributes), float)
    return curves


def activation_in(curves: Curves) -> tuple[str, str] | None:
    """Return the nearest tensor of which this is an activation, and the activation's name."""
    for start, curve in curves.items():
        for name, ours in _ours().items():
            if (np.abs(curve - ours) <= 1e-6 * (1 + np.abs(ours))).all():
                return start, name
    return None
