"""Weights that are changed by hand, in a model that can be trained on from there."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import isfinite
from typing import NamedTuple

import numpy as np

from engine.data.dataset import Dataset
from engine.messages import InputError
from engine.model import Model
from engine.probes.portrait import silencing
from engine.probes.trace import NodeTrace
from engine.probes.working import Unit, apply_function
from engine.shapes import Array
from engine.training.history import Change
from engine.training.state import Checkpoint

LARGEST = 1e6
FAR_BELOW = -30.0
"""A sum at which a sigmoid, a step or a softplus gives 0, or as good as."""


class Assignment(NamedTuple):
    key: str
    at: tuple[int, ...]
    value: float | Array


class HandEdit(NamedTuple):
    what: str
    """For the run's record, such as dense1.weight[0, 1]."""
    before: float | str
    after: float | str
    assignments: tuple[Assignment, ...]


def set_value(arrays: Mapping[str, Array], key: str, at: tuple[int, ...], value: float) -> HandEdit:
    if not abs(value) <= LARGEST:
        raise InputError("Give a number between −{limit:,.0f} and {limit:,.0f}.", limit=LARGEST)
    before = float(f"{arrays[key][at]:.4g}")
    return HandEdit(f"{key}{list(at)}", before, value, (Assignment(key, at, value),))


def silence(node: NodeTrace, unit: Unit) -> tuple[HandEdit, HandEdit]:
    """Return the edit after which a unit gives 0 for every input, and the edit that undoes it."""
    if not (names := silencing(node.parameters)):
        raise InputError("This unit has no weights of its own.")
    functions = [stage.function for stage in node.stages if stage.function]
    rests_at_zero = not functions or apply_function(functions[0], np.zeros(1))[0][0] == 0
    values = dict(zip(names, (0.0, 0.0 if rests_at_zero else FAR_BELOW), strict=True))
    if not rests_at_zero and names[1] not in node.parameters:
        raise InputError("Without a bias, no weights can make this activation give 0.")
    what, at = f"{unit.node}[{unit.number}]", (unit.number,)
    old = {name: node.parameters[name][at].copy() for name in names if name in node.parameters}
    there = tuple(Assignment(f"{unit.node}.{name}", at, values[name]) for name in old)
    back = tuple(Assignment(f"{unit.node}.{name}", at, old[name]) for name in old)
    return HandEdit(what, "on", "silent", there), HandEdit(what, "silent", "on", back)


def applied(arrays: Mapping[str, Array], edits: Sequence[HandEdit]) -> dict[str, Array]:
    """Return the arrays with the edits made, in copies of those that change."""
    result = dict(arrays)
    for edit in edits:
        for key, index, value in edit.assignments:
            result[key] = result[key].copy()
            result[key][index] = value
    return result


def edited(model: Model, dataset: Dataset, edit: HandEdit, number: int = 0) -> Model:
    """Return the model with one member's weights changed, and its curves and optimiser kept.

    The changed weights are the only ones that it knows: none that it kept as the best, or to go
    back to, can quietly take their place.
    """
    member, dataset = model.on_folds(dataset)[number]
    run = member.run
    step, epoch = (run.steps, run.epochs) if member.state else run.weights_id[1:3]
    history = member.history.copy()
    history.changes.append(
        Change(step=step, epoch=epoch, setting=edit.what, before=edit.before, after=edit.after)
    )
    record = run.changed(
        weights="latest",
        weights_step=step,
        weights_epoch=epoch,
        stopped="epochs" if run.stopped == "epochs" else "interrupted",
        scores={},
    )
    member = replace(member, arrays=applied(member.arrays, [edit]), history=history, run=record)
    if state := member.state:
        now = Checkpoint(member.weights.flat.copy(), step, epoch)
        if dataset.validation:
            scorer = member.scorer(dataset, dataset.validation)
            if isfinite(loss := scorer.loss()):
                now = replace(now, loss=loss, score=scorer.score())
        counters = state.counters.changed(stale_epochs=0, divergence=None)
        state = replace(state, counters=counters, latest=now, best=now, safe=now, explorer=None)
    members = list(model.members)
    members[number] = replace(member, state=state)
    return Model(tuple(members))
