"""A large batch, cut into shards that go through the network on several cores at once.

The batch's loss is a weighted mean of the shards' losses, and so is its gradient. The cuts
follow from the network and the batch size alone. Where the weights are many and the rows few, the
batch stays whole, and `speed/products.py` cuts the weights instead.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import isfinite

import numpy as np

from engine.design.survey import Survey
from engine.shapes import Array
from engine.speed.threads import Crew, cut, pieces
from engine.training.batch import Batch

LAYER_WORK = 1_500_000
"""Multiply-adds in a shard's average layer. With fewer, threads queue for Python's lock."""
WEIGHT_USES = 96
"""How often a shard must use each weight, to pay for keeping a gradient of its own."""
SHARD_ROWS = 16
"""Pooling goes along a shard's rows, and is slow if they are few."""


def shard_count(survey: Survey, batch: int) -> int:
    if survey.batch_normalised:  # its statistics are of the whole batch
        return 1
    work = survey.multiply_adds * batch
    worthwhile = work // max(LAYER_WORK * len(survey.layers), WEIGHT_USES * survey.parameters)
    return pieces(min(worthwhile, max(batch // SHARD_ROWS, 2), batch))


class Shards:
    """Stands in for one Batch. The first shard's gradients receive the sum."""

    def __init__(
        self,
        batch: Callable[[int, Array, np.random.Generator], Batch],
        size: int,
        gradients: Array,
        rngs: Sequence[np.random.Generator],
        crew: Crew,
    ) -> None:
        self.parts, self.crew = cut(size, len(rngs)), crew
        self.shards = [
            batch(
                part.stop - part.start, np.zeros_like(gradients) if part.start else gradients, rng
            )
            for part, rng in zip(self.parts, rngs, strict=True)
        ]
        self.outputs, self.statistics = self.shards[0].outputs, self.shards[0].statistics

    def learn(self, rows: Array) -> float:
        first, *others = self.shards
        whole = first.weight_of(rows)
        losses = self.crew.share(
            [
                partial(self._learn, shard, rows[part], whole)
                for shard, part in zip(self.shards, self.parts, strict=True)
            ]
        )
        for shard in others:
            first.gradients += shard.gradients
        first.penalise()
        return sum(losses)

    def _learn(self, shard: Batch, rows: Array, whole: float) -> float:
        portion, loss = shard.weight_of(rows) / whole, shard.forward(rows)
        if not isfinite(loss):
            self.outputs = shard.outputs  # where to look for the cause
        shard.objective.backward()
        shard.program.logits.grad *= portion
        shard.program.backward()
        return portion * loss
