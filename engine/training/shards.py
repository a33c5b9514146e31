"""A large batch, cut into shards that go through the network on several cores at once.

The batch's loss is a weighted mean of the shards' losses, and so is its gradient.
"""

from functools import partial
from itertools import accumulate, pairwise
from math import isfinite

from engine.design.survey import Survey
from engine.shapes import Array
from engine.speed.threads import Crew
from engine.training.batch import Batch

LAYER_WORK = 1_500_000
"""Multiply-adds in a shard's average layer. With fewer, threads queue for Python's lock."""
WEIGHT_USES = 24
"""How often a shard must use each weight, to pay for keeping a gradient of its own."""


def shard_count(survey: Survey, batch: int, threads: int) -> int:
    if survey.batch_normalised:  # its statistics are of the whole batch
        return 1
    work = survey.multiply_adds * batch
    worthwhile = work // max(LAYER_WORK * len(survey.layers), WEIGHT_USES * survey.parameters)
    return max(1, min(worthwhile, threads, batch))


class Shards:
    """Stands in for one Batch. The first shard's gradients receive the sum."""

    def __init__(self, shards: list[Batch], crew: Crew) -> None:
        self.shards, self.crew = shards, crew
        ends = accumulate((len(shard.program.rows) for shard in shards), initial=0)
        self.parts = [slice(start, stop) for start, stop in pairwise(ends)]
        self.outputs = shards[0].outputs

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
