"""A trainer's state as arrays and JSON, for the model file."""

from collections.abc import Mapping
from math import inf, isfinite

import numpy as np
from pydantic import NonNegativeFloat

from engine.design.survey import Survey
from engine.messages import InputError
from engine.network.weights import Weights
from engine.settings import Settings
from engine.shapes import Array
from engine.training.state import Checkpoint, Count, Counters, TrainerState

OWN = "own"
"""Stands for the model's own weights, which are not written a second time."""


class StoredCheckpoint(Settings):
    array: str
    step: Count
    epoch: NonNegativeFloat
    loss: float | None
    score: float | None


class StoredState(Settings):
    counters: Counters
    latest: StoredCheckpoint
    best: StoredCheckpoint
    safe: StoredCheckpoint


def pack_state(state: TrainerState, own: Array) -> tuple[StoredState, dict[str, Array]]:
    """`own` holds the model's weights, laid out flat. Equal weights are written once."""
    flats = {OWN: own}

    def stored(name: str, checkpoint: Checkpoint) -> StoredCheckpoint:
        array = next(
            (n for n, flat in flats.items() if np.array_equal(flat, checkpoint.flat)), name
        )
        flats[array] = checkpoint.flat
        loss, score = (
            None if x is None or not isfinite(x) else x for x in (checkpoint.loss, checkpoint.score)
        )
        return StoredCheckpoint(
            array=array, step=checkpoint.step, epoch=checkpoint.epoch, loss=loss, score=score
        )

    checkpoints = {name: stored(name, getattr(state, name)) for name in ("latest", "best", "safe")}
    del flats[OWN]
    arrays = flats | {"optimiser": state.optimiser, "order": state.order}
    if state.explorer is not None:
        arrays["explorer"] = state.explorer
    return StoredState(counters=state.counters, **checkpoints), arrays


def unpack_state(
    stored: StoredState, arrays: Mapping[str, Array], survey: Survey, own: Weights
) -> TrainerState:
    damaged = InputError("Its record of the training is damaged.")

    def array(name: str, kind: str, ndim: int) -> Array:
        found = own.flat if name == OWN else arrays.get(name)
        if found is None or (found.dtype.kind, found.ndim) != (kind, ndim):
            raise damaged
        return found

    def weights(name: str) -> Array:
        flat = array(name, "f", 1)
        if flat.shape != own.flat.shape or flat.itemsize != 4 or not np.isfinite(flat).all():
            raise damaged
        return flat

    def checkpoint(part: StoredCheckpoint) -> Checkpoint:
        loss = inf if part.loss is None else part.loss
        return Checkpoint(weights(part.array), part.step, part.epoch, loss, part.score)

    counters, order = stored.counters, array("order", "u", 1)
    is_shuffle = np.array_equal(np.sort(order), np.arange(max(len(order), counters.cursor + 1)))
    if not is_shuffle or (counters.divergence and counters.divergence[1] not in survey.design):
        raise damaged
    latest, best, safe = map(checkpoint, (stored.latest, stored.best, stored.safe))
    explorer = weights("explorer") if "explorer" in arrays else None
    return TrainerState(counters, latest, best, safe, array("optimiser", "f", 2), order, explorer)
