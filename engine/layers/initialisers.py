"""How weights start. Shapes are (out, in) or (out, in, height, width)."""

from math import sqrt
from typing import ClassVar

import numpy as np

from engine.settings import Kind, registry
from engine.shapes import Array, Shape, size


class Initialiser(Kind):
    uses_scale: ClassVar[bool] = False

    def __init__(self, scale: float) -> None:
        self.scale = scale

    def __call__(self, rng: np.random.Generator, shape: Shape) -> Array:
        raise NotImplementedError


class ByVariance(Initialiser):
    """Random weights whose variance depends on how many values go in and out."""

    uniform: ClassVar[bool] = False

    def variance(self, fan_in: int, fan_out: int) -> float:
        raise NotImplementedError

    def __call__(self, rng: np.random.Generator, shape: Shape) -> Array:
        window = size(shape[2:])
        deviation = sqrt(self.variance(shape[1] * window, shape[0] * window))
        if self.uniform:
            return rng.uniform(-sqrt(3) * deviation, sqrt(3) * deviation, shape)
        return rng.normal(0, deviation, shape)


class He(ByVariance):
    name, label = "he", "He"
    summary = "Normal with variance 2 / in, which keeps the signal's size through ReLU layers."

    def variance(self, fan_in: int, fan_out: int) -> float:
        return 2 / fan_in


class HeUniform(He):
    name, label = "he-uniform", "He uniform"
    summary = "Uniform with variance 2 / in."
    uniform = True


class Xavier(ByVariance):
    name, label = "xavier", "Xavier"
    summary = "Normal with variance 2 / (in + out), which suits tanh and sigmoid."

    def variance(self, fan_in: int, fan_out: int) -> float:
        return 2 / (fan_in + fan_out)


class XavierUniform(Xavier):
    name, label = "xavier-uniform", "Xavier uniform"
    summary = "Uniform with variance 2 / (in + out)."
    uniform = True


class LeCun(ByVariance):
    name, label = "lecun", "LeCun"
    summary = "Normal with variance 1 / in, which keeps the signal's size through a linear layer."

    def variance(self, fan_in: int, fan_out: int) -> float:
        return 1 / fan_in


class Orthogonal(Initialiser):
    name, label = "orthogonal", "Orthogonal"
    summary = "A random rotation, which changes neither lengths nor angles."

    def __call__(self, rng: np.random.Generator, shape: Shape) -> Array:
        rows, columns = shape[0], size(shape[1:])
        q, r = np.linalg.qr(rng.normal(size=(max(rows, columns), min(rows, columns))))
        q *= np.sign(np.diag(r))  # QR alone favours some rotations over others
        return (q if rows >= columns else q.T).reshape(shape)


class Normal(Initialiser):
    name, label = "normal", "Normal"
    summary = "Normal with the standard deviation that you choose."
    uses_scale = True

    def __call__(self, rng: np.random.Generator, shape: Shape) -> Array:
        return rng.normal(0, self.scale, shape)


class Constant(Initialiser):
    name, label = "constant", "Constant"
    summary = "Every weight gets the value that you choose, so a layer's units stay identical."
    uses_scale = True

    def __call__(self, rng: np.random.Generator, shape: Shape) -> Array:
        return np.full(shape, self.scale)


class Zeros(Initialiser):
    name, label = "zeros", "Zeros"
    summary = "Every weight is 0, so no gradient reaches the hidden layers."

    def __call__(self, rng: np.random.Generator, shape: Shape) -> Array:
        return np.zeros(shape)


INITIALISERS: dict[str, type[Initialiser]] = registry(
    He, HeUniform, Xavier, XavierUniform, LeCun, Orthogonal, Normal, Constant, Zeros
)
