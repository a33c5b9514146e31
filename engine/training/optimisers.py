"""Optimisers: from the gradient g to a change in the parameters p. Conventions are PyTorch's."""

from functools import partial
from math import ceil, sqrt
from typing import ClassVar

import numpy as np

from engine.settings import Kind, registry
from engine.shapes import LINE_VALUES, Array, aligned_zeros
from engine.speed.threads import Crew

CHUNK = 2**15
"""Values updated at a time: few enough that all of an update's passes find them in cache."""
FLUSH_EVERY = 128
EPSILON = 1e-8

Chunk = tuple[Array, ...]
"""Parameters, gradients, room to work and the memories, all for the same values."""


def _cut(arrays: tuple[Array, ...], count: int) -> list[tuple[Array, ...]]:
    """Cut arrays of one length at the same places, between cache lines."""
    length = len(arrays[0])
    step = ceil(length / count / LINE_VALUES) * LINE_VALUES
    return [tuple(a[start : start + step] for a in arrays) for start in range(0, length, step)]


class Optimiser(Kind):
    memories: ClassVar[int] = 0
    """How many arrays it keeps, each the size of the parameters."""

    def __init__(self, parameters: Array, gradients: Array) -> None:
        self.steps = 0
        padded = ceil(len(parameters) / LINE_VALUES) * LINE_VALUES
        self.memory = aligned_zeros((self.memories, padded), parameters.dtype)[:, : len(parameters)]
        self.rate = self.constant(0)
        self.rate_factors: list[tuple[Array, float]] = []
        """Parts of the parameters that learn at a multiple of the rate."""
        self._arrays = (parameters, gradients, *self.memory)
        self.share_among(Crew(), 1)

    def share_among(self, crew: Crew, threads: int) -> None:
        """Cut the arrays into chunks, in one lane for each thread that is worth using."""
        count = max(1, min(threads, len(self._arrays[0]) // (2 * CHUNK)))
        self.crew = crew
        self.lanes: list[list[Chunk]] = []
        for lane in _cut(self._arrays, count):
            chunks = _cut(lane, max(1, len(lane[0]) // CHUNK))
            work = aligned_zeros(chunks[0][0].shape, self.memory.dtype)
            self.lanes.append([(p, g, work[: len(p)], *memory) for p, g, *memory in chunks])

    def constant(self, value: float) -> Array:
        """NumPy takes a 0-d array faster than a float."""
        return np.array(value, self.memory.dtype)

    def step(self, rate: float, weight_decay: float = 0) -> None:
        self.steps += 1
        self.prepare(rate)
        hurried = [(p, p.copy(), factor) for p, factor in self.rate_factors]
        if len(self.lanes) == 1:
            self._update_lane(self.lanes[0], rate, weight_decay)
        else:
            self.crew.share(
                [partial(self._update_lane, lane, rate, weight_decay) for lane in self.lanes]
            )
        for p, before, factor in hurried:
            p += (factor - 1) * (p - before)

    def _update_lane(self, lane: list[Chunk], rate: float, weight_decay: float) -> None:
        for chunk in lane:
            if weight_decay:
                self.decay(chunk[0], chunk[1], chunk[2], rate, weight_decay)
            self.update(*chunk)
            if self.steps % FLUSH_EVERY == 0:
                self.flush(*chunk[2:])

    def prepare(self, rate: float) -> None:
        self.rate[()] = rate

    def decay(self, p: Array, g: Array, work: Array, rate: float, weight_decay: float) -> None:
        g += np.multiply(p, weight_decay, out=work)

    def update(self, p: Array, g: Array, work: Array, *memory: Array) -> None:
        raise NotImplementedError

    def flush(self, work: Array, *memory: Array) -> None:
        """A dead unit's averages decay into denormal numbers, which processors are slow at."""
        negligible = np.finfo(work.dtype).tiny * 1e7
        for average in memory:
            average *= np.abs(average, out=work) > negligible


class SGD(Optimiser):
    name, label = "sgd", "SGD"
    summary = "p ← p − rate · g: a plain step downhill."

    def update(self, p: Array, g: Array, work: Array, *memory: Array) -> None:
        p -= np.multiply(g, self.rate, out=work)


class Momentum(Optimiser):
    name, label = "momentum", "Momentum"
    summary = "b ← 0.9 b + g, then p ← p − rate · b: a ball that keeps rolling."
    memories = 1

    def __init__(self, parameters: Array, gradients: Array) -> None:
        super().__init__(parameters, gradients)
        self.momentum = self.constant(0.9)

    def direction(self, g: Array, velocity: Array, work: Array) -> Array:
        return velocity

    def update(self, p: Array, g: Array, work: Array, *memory: Array) -> None:
        (velocity,) = memory
        velocity *= self.momentum
        velocity += g
        p -= np.multiply(self.direction(g, velocity, work), self.rate, out=work)


class Nesterov(Momentum):
    name, label = "nesterov", "Nesterov"
    summary = "b ← 0.9 b + g, then p ← p − rate · (g + 0.9 b): momentum that looks ahead."

    def direction(self, g: Array, velocity: Array, work: Array) -> Array:
        return np.add(np.multiply(velocity, self.momentum, out=work), g, out=work)


class RMSprop(Optimiser):
    """v ← βv + (1 − β)g², then p ← p − rate · g / (√v + ε).

    The memory holds v / (1 − β). The factor moves into the rate and ε, which saves a pass.
    """

    name, label = "rmsprop", "RMSprop"
    summary = "Divides each step by the recent size of its gradient: p ← p − rate · g / √v."
    memories = 1
    BETA2 = 0.99

    def __init__(self, parameters: Array, gradients: Array) -> None:
        super().__init__(parameters, gradients)
        self.beta2, self.epsilon = self.constant(self.BETA2), self.constant(0)

    def prepare(self, rate: float) -> None:
        self.fold(rate, sqrt(1 - self.BETA2))

    def fold(self, rate: float, root_factor: float) -> None:
        self.rate[()] = rate / root_factor
        self.epsilon[()] = EPSILON / root_factor

    def update(self, p: Array, g: Array, work: Array, *memory: Array) -> None:
        self.scaled_step(p, g, work, direction=g, squares=memory[0])

    def scaled_step(
        self, p: Array, g: Array, work: Array, direction: Array, squares: Array
    ) -> None:
        squares *= self.beta2
        squares += np.square(g, out=work)
        np.sqrt(squares, out=work)
        work += self.epsilon
        np.divide(direction, work, out=work)
        work *= self.rate
        p -= work


class Adam(RMSprop):
    """m ← β₁m + (1 − β₁)g and v ← β₂v + (1 − β₂)g², then p ← p − rate · m̂ / (√v̂ + ε).

    m̂ = m / (1 − β₁ᵗ) and v̂ = v / (1 − β₂ᵗ) make up for starting at zero. As in RMSprop, all the
    constant factors are folded into the rate and ε.
    """

    name, label = "adam", "Adam"
    summary = "Momentum with a step size for each weight: p ← p − rate · m / √v."
    memories = 2
    BETA1, BETA2 = 0.9, 0.999

    def __init__(self, parameters: Array, gradients: Array) -> None:
        super().__init__(parameters, gradients)
        self.beta1 = self.constant(self.BETA1)

    def prepare(self, rate: float) -> None:
        mean_factor = (1 - self.BETA1) / (1 - self.BETA1**self.steps)
        self.fold(rate * mean_factor, sqrt((1 - self.BETA2) / (1 - self.BETA2**self.steps)))

    def update(self, p: Array, g: Array, work: Array, *memory: Array) -> None:
        mean, squares = memory
        mean *= self.beta1
        mean += g
        self.scaled_step(p, g, work, mean, squares)


class AdamW(Adam):
    name, label = "adamw", "AdamW"
    summary = "Adam, with weight decay applied to the weights directly: p ← p (1 − rate · decay)."

    def decay(self, p: Array, g: Array, work: Array, rate: float, weight_decay: float) -> None:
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
