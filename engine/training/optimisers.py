"""Optimisers: from the gradient g to a change in the parameters p. Conventions are PyTorch's."""

from math import sqrt
from typing import ClassVar

import numpy as np

from engine.settings import Kind, registry
from engine.shapes import LINE_VALUES, Array, aligned_zeros
from engine.speed.chunks import CHUNK, Chunks, flush_negligible
from engine.speed.threads import Crew

EPSILON = 1e-8
FLUSH_EVERY = 128


class Optimiser(Kind):
    memories: ClassVar[int] = 0
    """How many arrays it keeps, each the size of the parameters. `update` gets them after g."""

    def __init__(self, parameters: Array, gradients: Array, crew: Crew | None = None) -> None:
        self.steps = 0
        padded = -(-len(parameters) // LINE_VALUES) * LINE_VALUES
        self.memory = aligned_zeros((self.memories, padded), parameters.dtype)[:, : len(parameters)]
        self.rate, self.weight_decay = self.number(0), 0.0
        self.rate_factors: list[tuple[Array, float]] = []
        """Parts of the parameters that learn at a multiple of the rate."""
        self.chunks = Chunks([parameters, gradients, *self.memory], crew or Crew())

    def number(self, value: float) -> Array:
        """NumPy takes a 0-d array faster than a float."""
        return np.array(value, self.memory.dtype)

    def step(self, rate: float, weight_decay: float = 0) -> None:
        self.steps += 1
        self.set_rate(rate)
        hurried = [(p, p.copy(), factor) for p, factor in self.rate_factors]
        if weight_decay:
            self.chunks.apply(lambda p, g, *_: self.decay(p, g, rate, weight_decay))
        self.chunks.apply(self.update)
        for p, before, factor in hurried:
            p += (factor - 1) * (p - before)
        if self.steps % FLUSH_EVERY == 0:
            self.chunks.apply(lambda p, g, *memory: [*map(flush_negligible, memory)])

    def set_rate(self, rate: float) -> None:
        self.rate[()] = rate

    def decay(self, p: Array, g: Array, rate: float, weight_decay: float) -> None:
        g += weight_decay * p

    def update(self, p: Array, g: Array, *memory: Array) -> None:
        raise NotImplementedError


class SGD(Optimiser):
    name, label = "sgd", "SGD"
    summary = "p ← p − rate · g: a plain step downhill."

    def update(self, p: Array, g: Array, *memory: Array) -> None:
        p -= self.rate * g


class Momentum(Optimiser):
    name, label = "momentum", "Momentum"
    summary = "b ← 0.9 b + g, then p ← p − rate · b: a ball that keeps rolling."
    memories = 1

    def update(self, p: Array, g: Array, *memory: Array) -> None:
        (b,) = memory
        b *= 0.9
        b += g
        p -= self.rate * b


class Nesterov(Momentum):
    name, label = "nesterov", "Nesterov"
    summary = "b ← 0.9 b + g, then p ← p − rate · (g + 0.9 b): momentum that looks ahead."

    def update(self, p: Array, g: Array, *memory: Array) -> None:
        (b,) = memory
        b *= 0.9
        b += g
        p -= self.rate * (g + 0.9 * b)


class RMSprop(Optimiser):
    """v ← 0.99 v + 0.01 g², then p ← p − rate · g / (√v + ε)."""

    name, label = "rmsprop", "RMSprop"
    summary = "Divides each step by the recent size of its gradient: p ← p − rate · g / √v."
    memories = 1

    def update(self, p: Array, g: Array, *memory: Array) -> None:
        (v,) = memory
        v *= 0.99
        v += 0.01 * g**2
        p -= self.rate * g / (np.sqrt(v) + EPSILON)


class Adam(Optimiser):
    """m ← β₁ m + g and v ← β₂ v + g², then p ← p − rate · m̂ / (√v̂ + ε).

    m and v are sums in which older gradients count less. m̂ = m / M and v̂ = v / V are the means,
    where M = 1 + β₁ + β₁² + … adds up the weights given so far, and V does the same for β₂.
    """

    name, label = "adam", "Adam"
    summary = "Momentum with a step size for each weight: p ← p − rate · m / √v."
    memories = 2
    BETA1, BETA2 = 0.9, 0.999

    def __init__(self, parameters: Array, gradients: Array, crew: Crew | None = None) -> None:
        super().__init__(parameters, gradients, crew)
        self.beta1, self.beta2, self.epsilon = map(self.number, (self.BETA1, self.BETA2, EPSILON))

    def update(self, p: Array, g: Array, *memory: Array) -> None:
        m, v = memory
        m *= self.beta1
        m += g
        v *= self.beta2
        v += g * g
        p -= self.rate * m / (np.sqrt(v) + self.epsilon)

    def set_rate(self, rate: float) -> None:
        """All parameters share M and V, so they are divided out here, once.

        rate · (m / M) / (√(v / V) + ε) = (rate √V / M) · m / (√v + ε √V)
        """
        m_weights = (1 - self.BETA1**self.steps) / (1 - self.BETA1)
        v_weights = (1 - self.BETA2**self.steps) / (1 - self.BETA2)
        self.rate[()] = rate * sqrt(v_weights) / m_weights
        self.epsilon[()] = EPSILON * sqrt(v_weights)


class AdamW(Adam):
    name, label = "adamw", "AdamW"
    summary = "Adam, with weight decay applied to the weights directly: p ← p (1 − rate · decay)."

    def decay(self, p: Array, g: Array, rate: float, weight_decay: float) -> None:
        p *= 1 - rate * weight_decay


OPTIMISERS: dict[str, type[Optimiser]] = registry(SGD, Momentum, Nesterov, RMSprop, Adam, AdamW)


def gradient_norm(gradient: Array) -> float:
    """Sum in float64: a dead network's gradients are so small that their squares underflow."""
    flat = gradient.ravel()
    parts = (flat[start : start + CHUNK].astype(np.float64) for start in range(0, len(flat), CHUNK))
    return sqrt(sum(part.dot(part) for part in parts))


def clip(gradients: Array, limit: float) -> None:
    """Shrink all gradients together, so that their norm is `limit` at most."""
    if (factor := limit / (gradient_norm(gradients) + 1e-6)) < 1:
        gradients *= factor


def penalise(weights: Array, gradients: Array, l1: float, l2: float) -> None:
    """Add the slope of l1 · Σ|w| + l2 · Σw²."""
    if l1:
        gradients += l1 * np.sign(weights)
    if l2:
        gradients += 2 * l2 * weights
