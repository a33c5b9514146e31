"""A replay as plain arrays, for saving."""

from collections.abc import Mapping
from itertools import pairwise
from math import inf, isfinite

import numpy as np

from engine.member import Member
from engine.messages import InputError
from engine.probes.replay import MAX_FRAMES, Frame, Replay
from engine.shapes import Array
from engine.training.state import Checkpoint

SAVED_BYTES = 16 * 2**20
"""A large network's file gets fewer frames than memory, to stay near the size of its model."""


def replay_arrays(replay: Replay, prefix: str) -> dict[str, Array]:
    if not (frames := replay.thinned(SAVED_BYTES).frames):
        return {}
    arrays = {
        "counts": np.array([(f.step, f.optimiser_steps, len(f.optimiser)) for f in frames]),
        "figures": np.array([(f.epoch, f.weights.loss, f.weights.score) for f in frames], float),
        "weights": np.stack([frame.weights.flat for frame in frames]),
        "optimiser": np.concatenate([frame.optimiser for frame in frames]),
    }
    return {prefix + key: array for key, array in arrays.items()}


def replay_in(arrays: Mapping[str, Array], member: Member) -> Replay:
    if not arrays:
        return Replay()
    try:
        return Replay(_frames(arrays, member))
    except KeyError, IndexError, TypeError, ValueError:
        raise InputError("Its record of the training is damaged.") from None


def _frames(arrays: Mapping[str, Array], member: Member) -> tuple[Frame, ...]:
    flat, trained = member.weights.flat, member.weights.trained
    counts = arrays["counts"].astype(int, casting="safe")
    weights, memory = (
        arrays[k].astype(flat.dtype, casting="safe") for k in ("weights", "optimiser")
    )
    if not (
        0 < len(counts) <= MAX_FRAMES
        and counts.min() >= 0
        and weights.shape == (len(counts), flat.size)
        and memory.shape == (counts[:, 2].sum(), flat[trained].size)
        and np.isfinite(weights).all()
    ):
        raise ValueError
    figures, memories = (
        arrays["figures"].astype(float, casting="safe"),
        np.split(memory, counts[:-1, 2].cumsum()),
    )
    frames = []
    for (step, optimiser_steps, _), (epoch, loss, score), values, averages in zip(
        counts.tolist(), figures.tolist(), weights, memories, strict=True
    ):
        if not (step <= member.run.steps and 0 <= epoch <= member.run.epochs + 1):
            raise ValueError
        scores = (loss, score) if isfinite(loss) and isfinite(score) else (inf, None)
        # Copies, so that a frame that is thinned out frees its memory.
        checkpoint = Checkpoint(values.copy(), step, epoch, *scores)
        frames.append(Frame(checkpoint, averages.copy(), optimiser_steps))
    if any(a.step >= b.step for a, b in pairwise(frames)):
        raise ValueError
    return tuple(frames)
