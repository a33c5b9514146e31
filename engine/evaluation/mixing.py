"""A model's answers for mixed rows, which keep some of a row's columns and take the rest from a
background row. An explanation needs thousands, so no row is encoded more than once.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from math import ceil
from typing import Any

import numpy as np

from engine.data.table_inputs import TableInputs
from engine.design.graph import INPUT
from engine.layers.dense import Linear
from engine.layers.joins import Sum
from engine.layers.operation import INFERENCE, Operation
from engine.member import Member
from engine.messages import Tick
from engine.model import Model
from engine.network.program import Program
from engine.shapes import Array, is_image
from engine.speed.threads import automatic_threads, in_parallel

BATCH = 640
PATCHES_A_SIDE = 14


@dataclass(frozen=True)
class Mixes:
    """Mix m keeps the first `sizes[m]` columns of the order `orders[m]`."""

    ranks: Array
    """(orders, columns): where each column comes in each order."""
    orders: Array
    sizes: Array
    donors: Array
    """The background row that gives the other columns. They must not fall from mix to mix."""

    def batches(self, most: int) -> Iterator[tuple[slice, Array]]:
        """Yield some mixes at a time, with a mask (mixes, columns) of what they keep."""
        count = len(self.sizes)
        length = ceil(count / ceil(count / most))
        for start in range(0, count, length):
            part = slice(start, start + length)
            yield part, self.ranks[self.orders[part]] < self.sizes[part, None]


def patches(height: int, width: int) -> Array:
    """Return each pixel's patch. In a picture, small squares take the place of columns."""
    side = ceil(max(height, width) / PATCHES_A_SIDE)
    return np.arange(height)[:, None] // side * ceil(width / side) + np.arange(width) // side


class Mixer:
    def __init__(self, model: Model, background: Any, columns: int, tick: Tick) -> None:
        self.model = model
        self._members: list[_WholeNetwork | _AfterFirstSum] = []
        for member in model.members:
            tick()
            self._members.append(_mixer(member, background, columns))

    @np.errstate(all="ignore")
    def outputs(self, rows: Any, mixes: Mixes, tick: Tick) -> Array:
        """Return (rows, mixes, outputs), as `Model.outputs` would give them."""

        def answer(places: Array) -> list[Array]:
            found = []
            for mixer in (self._members[place] for place in places):
                logits = np.empty((mixer.outputs, len(rows), len(mixes.sizes)), np.float32)
                mixer.fill(logits, rows, mixes, tick)
                found.append(mixer.member.outputs(logits.reshape(len(logits), -1).T))
            return found

        count = len(self._members)
        shares = np.array_split(np.arange(count), min(automatic_threads(), count))
        parts = in_parallel([partial(answer, places) for places in shares])
        votes, each = self.model.votes, chain.from_iterable(parts)
        mean = sum(vote * outputs for vote, outputs in zip(votes, each, strict=True)) / sum(votes)
        outputs = self.model.record.decision.probabilities(np.asarray(mean))
        return outputs.reshape(len(rows), len(mixes.sizes), -1)


class _WholeNetwork:
    """Builds each mixed row and runs all of the network on it, which suits any design."""

    def __init__(self, member: Member, background: Any, columns: int) -> None:
        self.member, self.outputs = member, member.survey.outputs
        self.inference, inputs = member.inference(), member.encoder.inputs
        # An input such as x1·x2 comes from two columns, so it is worked out after mixing.
        self.mixes_raw = not isinstance(inputs, TableInputs) and bool(inputs.extras)
        self.background = self._prepared(background)
        self.owners = np.arange(columns)
        """The column, or the patch, that each of a row's numbers belongs to."""
        if isinstance(inputs, TableInputs):
            self.owners = self.owners.repeat([recipe.width for recipe in inputs.recipes])
        elif is_image(inputs.shape):
            self.owners = np.tile(patches(*inputs.shape[1:]).ravel(), inputs.shape[0])

    def _prepared(self, rows: Any) -> Array:
        return np.asarray(rows) if self.mixes_raw else self.member.encoder.encode(rows)

    def fill(self, logits: Array, rows: Any, mixes: Mixes, tick: Tick) -> None:
        rows = self._prepared(rows)
        for part, kept in mixes.batches(self.inference.chunk):
            kept, others = kept[:, self.owners], self.background[mixes.donors[part]]
            for index, row in enumerate(rows):
                mixed = np.where(kept, row, others)
                mixed = self.member.encoder.encode(mixed) if self.mixes_raw else mixed
                self.inference.logits(mixed, logits[:, index, part], tick)


class _AfterFirstSum:
    """The first Dense layer's sums are z = b + Σⱼ Wⱼ aⱼ, with one term for each column j.

    So the terms are worked out once a row, and a mixed row only adds up the right ones. That
    spares the layer with most of the weights.
    """

    def __init__(self, member: Member, background: Any, owned: list[Array]) -> None:
        self.member, self.outputs = member, member.survey.outputs
        self.program: Callable[[int], Program] = cache(lambda batch: _program(member, batch))
        self.owned = owned
        self.batch = min(member.inference().chunk * 2, BATCH)
        _, linear, _ = _around_sum(self.program(1))
        self.weights = [linear.weight.value[:, places] for places in owned]
        self.bias = linear.bias.value if linear.bias else 0
        self.background = self._terms(background)

    def _terms(self, rows: Any) -> Array:
        """Return (rows, units, columns)."""
        a = _inputs_of_sum(self.program(len(rows)), self.member.encoder.encode(rows))
        terms = [w @ a[places] for w, places in zip(self.weights, self.owned, strict=True)]
        return np.ascontiguousarray(np.transpose(terms))

    def fill(self, logits: Array, rows: Any, mixes: Mixes, tick: Tick) -> None:
        terms = self._terms(rows)
        for part, mask in mixes.batches(self.batch):
            kept, donors = np.ascontiguousarray(mask.T, np.float32), mixes.donors[part]
            program = self.program(len(donors))
            _, linear, rest = _around_sum(program)
            z = linear.output.value
            others = np.empty_like(z)
            for donor in range(donors[0], donors[-1] + 1):
                its = slice(*donors.searchsorted([donor, donor + 1]))
                others[:, its] = self.background[donor] @ (1 - kept[:, its]) + self.bias
            for index, own in enumerate(terms):
                tick()
                own.dot(kept, out=z)
                z += others
                for operation in rest:
                    operation.forward()
                logits[:, index, part] = program.logits.value


def _program(member: Member, batch: int) -> Program:
    return Program(member.survey, member.weights, batch, INFERENCE)


def _around_sum(program: Program) -> tuple[list[Operation], Linear, list[Operation]]:
    """Cut the operations at the first Dense layer's. Its place depends on the batch size."""
    operations = program.space.operations
    linear = next(operation for operation in operations if isinstance(operation, Linear))
    place = operations.index(linear)
    return operations[:place], linear, operations[place + 1 :]


def _inputs_of_sum(program: Program, encoded: Array) -> Array:
    before, linear, _ = _around_sum(program)
    program.rows[...] = encoded
    for operation in before:
        operation.forward()
    return linear.input.value


def _all_passes_one_sum(member: Member, program: Program) -> bool:
    """Whether there is a first Dense layer that nothing goes round."""
    node = INPUT
    while len(targets := member.survey.design.targets[node]) == 1:
        operations = program.space.by_node.get(node := targets[0], [])
        if any(isinstance(operation, Linear) for operation in operations):
            return not any(isinstance(operation, Sum) for operation in operations)
    return False


@np.errstate(all="ignore")
def _mixer(member: Member, background: Any, columns: int) -> _WholeNetwork | _AfterFirstSum:
    inputs = member.encoder.inputs
    if is_image(inputs.encoded_shape):
        return _WholeNetwork(member, background, columns)
    program = _program(member, columns)
    if _all_passes_one_sum(member, program):
        # A NaN spreads to all that is computed from it, so it shows what each column reaches.
        marked = np.zeros_like(program.rows)
        for column, places in enumerate(_made_from(member, columns)):
            marked[column, places] = np.nan
        reached = np.isnan(_inputs_of_sum(program, marked))
        if (reached.sum(axis=1) == 1).all():
            return _AfterFirstSum(member, background, [*map(np.flatnonzero, reached.T)])
    return _WholeNetwork(member, background, columns)


def _made_from(member: Member, columns: int) -> list[Any]:
    inputs = member.encoder.inputs
    if isinstance(inputs, TableInputs):
        return inputs.slices
    return [inputs.made_from(column) for column in range(columns)]
