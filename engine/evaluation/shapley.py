"""Shapley values: each column's fair share of the step from an average answer to a row's own.

Start from a background row and give it the row's values, one column at a time. A column's
contribution is the change that it makes, averaged over the orders and the background rows.
Every order ends at the row's own answer, so the contributions add up however few are tried.
"""

from dataclasses import dataclass
from functools import partial
from math import comb
from typing import Any

import numpy as np

from engine.data.scaling import too_large
from engine.evaluation.mixing import Mixer, Mixes, patches
from engine.evaluation.values import background_of, reads_pictures, recipes_of
from engine.messages import InputError, Message, Progress, Tick, no_progress
from engine.model import Model
from engine.shapes import Array

MAX_COLUMNS = 2000
BLOCK_VALUES = 2**19
ROUNDING = 1e-6
"""A contribution below this, in probability or in the target's deviations, is float32's noise."""


@dataclass(frozen=True)
class Effort:
    """How hard to try. It depends on the model alone, so a row's result is always the same."""

    work: float
    """Mixed rows × parameters."""
    least_rounds: int

    def mixes(self, model: Model) -> int:
        overhead = 30_000 * len(model.members)  # even a tiny network takes some time
        return int(self.work / (model.parameters + overhead))


CAREFUL, QUICK = Effort(4e9, 4), Effort(1e8, 1)


@dataclass(frozen=True)
class Shares:
    base: Array
    """(outputs,): the mean answer for the background rows."""
    predictions: Array
    """(rows, outputs)."""
    values: Array
    """(rows, columns, outputs)."""
    errors: Array
    """Their standard errors: 0 where every order was tried, and NaN after a single round."""


class Shapley:
    def __init__(
        self,
        model: Model,
        effort: Effort = CAREFUL,
        seed: int = 0,
        progress: Progress = no_progress,
    ) -> None:
        self.model, background = model, background_of(model)
        mixes = effort.mixes(model)
        if reads_pictures(model):  # a convolution uses each weight many times
            self.columns, mixes = int(patches(*background.shape[1:3]).max()) + 1, min(mixes, 6000)
        else:
            self.columns = len(recipes_of(model))
        if self.columns > MAX_COLUMNS:
            raise InputError(
                "The model reads {count:,} columns, and up to {limit:,} can be explained.",
                count=self.columns,
                limit=MAX_COLUMNS,
            )
        tick = partial(progress, 0, Message("Explaining"))
        self.mixer = Mixer(model, background, self.columns, tick)
        self.starts = model.outputs(background, progress=lambda *_: tick()).astype(float)
        donors, columns = len(background), self.columns
        a_round = 2 * donors * columns
        self.rounds = max(mixes // a_round, effort.least_rounds)
        self.is_exact = donors * 2**columns <= 2 * self.rounds * a_round
        self.mixes = (
            _all_subsets(columns, donors)
            if self.is_exact
            else _random_orders(columns, donors, self.rounds, np.random.default_rng(seed))
        )

    def blocks(self, rows: int) -> list[slice]:
        """Cut many rows into parts that take little memory."""
        length = BLOCK_VALUES // (len(self.mixes.sizes) * self.starts.shape[1]) + 1
        return [slice(start, start + length) for start in range(0, rows, length)]

    def of(self, rows: Any, progress: Progress = no_progress) -> Shares:
        tick, found = partial(progress, 0, Message("Explaining")), []
        predictions = self.model.outputs(rows, progress=lambda *_: tick()).astype(float)
        for part in self.blocks(len(rows)):
            tick = partial(progress, part.start / len(rows), Message("Explaining"))
            found.append(self._of_block(rows[part], predictions[part], tick))
        values, errors = (np.concatenate(parts) for parts in zip(*found, strict=True))
        if not np.isfinite(values).all():
            raise too_large()
        base = self.starts.mean(axis=0)
        return Shares(base, predictions, self._tidied(values, predictions - base), errors)

    def _of_block(self, rows: Any, predictions: Array, tick: Tick) -> tuple[Array, Array]:
        answers = self.mixer.outputs(rows, self.mixes, tick).astype(float)
        count, donors, columns = len(rows), len(self.starts), self.columns
        if self.is_exact:
            worth = answers.reshape(count, donors, 2**columns, -1).mean(axis=1)
            values = _subset_weights(self.mixes.ranks == 0).T @ worth
            return values, np.zeros_like(values)
        paths = np.empty((count, donors, 2 * self.rounds, columns + 1, answers.shape[2]))
        paths[:, :, :, 0] = self.starts[:, None]
        paths[:, :, :, 1:-1] = answers.reshape(*paths.shape[:3], columns - 1, -1)
        paths[:, :, :, -1] = predictions[:, None, None]
        ranks = self.mixes.ranks.reshape(1, donors, -1, columns, 1)
        changes = np.take_along_axis(np.diff(paths, axis=3), ranks, axis=3)
        by_round = changes.reshape(count, donors, self.rounds, 2, columns, -1).mean(axis=(1, 3))
        values = by_round.mean(axis=1)
        if self.rounds == 1:
            return values, np.full_like(values, np.nan)
        return values, by_round.std(axis=1, ddof=1) / self.rounds**0.5

    def _tidied(self, values: Array, totals: Array) -> Array:
        """Give a column that changes nothing exactly 0, and keep the sum exact all the same."""
        encoder = self.model.encoders[0]
        unit = 1 if encoder.targets.labels else encoder.target_scaling.scale
        noise = ROUNDING * np.maximum(unit, np.abs(values).sum(axis=1, keepdims=True))
        sizes = np.where(np.abs(values) < noise, 0, np.abs(values))
        values = np.where(sizes > 0, values, 0)
        weights = sizes / np.maximum(sizes.sum(axis=1, keepdims=True), 1e-300)
        return np.asarray(values + weights * (totals - values.sum(axis=1))[:, None])


def _all_subsets(columns: int, donors: int) -> Mixes:
    subsets = np.arange(2**columns)
    left_out = 1 - (subsets[:, None] >> np.arange(columns) & 1)
    orders = np.tile(subsets, donors)
    return Mixes(left_out, orders, np.ones_like(orders), np.arange(donors).repeat(len(subsets)))


def _subset_weights(kept: Array) -> Array:
    """Return (subsets, columns), such that φⱼ = Σ weight(S, j) · answer(S).

    Of all the orders, the share that puts just the subset S before j is 1 / (n · C(n − 1, |S|)).
    """
    columns, sizes = kept.shape[1], kept.sum(axis=1, keepdims=True)
    shares = np.array([*(1 / (columns * comb(columns - 1, size)) for size in range(columns)), 0])
    return np.asarray(np.where(kept, shares[sizes - 1], -shares[sizes]))


def _random_orders(columns: int, donors: int, rounds: int, rng: np.random.Generator) -> Mixes:
    """In a round, each background row gets an order of its own, and the same one backwards.

    Going both ways settles exactly what any two columns do together.
    """
    forwards = rng.random((donors * rounds, columns)).argsort(axis=1)
    ranks = np.stack([forwards, columns - 1 - forwards], axis=1).reshape(-1, columns)
    orders, sizes = np.divmod(np.arange(len(ranks) * (columns - 1)), columns - 1)
    return Mixes(ranks.astype(np.int16), orders, sizes + 1, orders // (2 * rounds))
