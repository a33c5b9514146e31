"""A run's weights at earlier moments, in bounded memory."""

from bisect import bisect_right
from dataclasses import dataclass

import numpy as np

from engine.shapes import Array
from engine.training.state import Checkpoint
from engine.training.trainer import Trainer

MAX_FRAMES = 240
MAX_BYTES = 96 * 2**20
WHOLE_EPOCHS = 10
"""From this epoch on, frames are taken where an epoch ends, as the curves' points are."""


@dataclass(frozen=True, eq=False)
class Frame:
    weights: Checkpoint
    optimiser: Array
    """Its averages, without which the size of the next update would be a guess."""
    optimiser_steps: int

    @property
    def step(self) -> int:
        return self.weights.step

    @property
    def epoch(self) -> float:
        return self.weights.epoch

    @property
    def bytes(self) -> int:
        return self.weights.flat.nbytes + self.optimiser.nbytes


@dataclass(frozen=True)
class Replay:
    frames: tuple[Frame, ...] = ()

    @property
    def bytes(self) -> int:
        return sum(frame.bytes for frame in self.frames)

    def at(self, epoch: float) -> Frame | None:
        """Return the frame nearest to that epoch."""
        return min(self.frames, key=lambda frame: abs(frame.epoch - epoch), default=None)

    def until(self, step: int) -> Replay:
        kept = bisect_right(self.frames, step, key=lambda frame: frame.step)
        return self if kept == len(self.frames) else Replay(self.frames[:kept])

    def with_frame(self, frame: Frame, most_bytes: int = MAX_BYTES) -> Replay:
        return Replay((*self.until(frame.step - 1).frames, frame)).thinned(most_bytes)

    def thinned(self, most_bytes: int) -> Replay:
        """Most happens early, so the frames are kept even in the square root of the step."""
        frames, size = list(self.frames), self.bytes
        while len(frames) > MAX_FRAMES or size > most_bytes:
            places = np.sqrt([frame.step for frame in frames])
            gaps = places[2:] - places[:-2]  # what the loss of each inner frame would leave
            size -= frames.pop(1 + int(gaps.argmin()) if len(gaps) else -1).bytes
        return Replay(tuple(frames))


class ReplayRecorder:
    """Call `record` after every step, since a quick run may end before anyone looks at it.

    Frames come further apart as the run grows, so a long run copies almost nothing.
    """

    def __init__(self, trainer: Trainer, replay: Replay, most_bytes: int = MAX_BYTES) -> None:
        self.trainer, self.most_bytes = trainer, most_bytes
        self.replay = replay.until(trainer.steps)
        self._last = self._due = 0
        self.record()

    def after_step(self, stepped: Trainer) -> None:
        if stepped is self.trainer:
            self.record()

    def record(self) -> None:
        trainer, step = self.trainer, self.trainer.steps
        if self._last <= step < self._due:
            return
        if step < self._last:  # a diverging run goes back to a checkpoint, and so do its curves
            self.replay, self._last, self._due = self.replay.until(step), step, step + 1
        elif trainer.epoch < WHOLE_EPOCHS or trainer.epoch.is_integer() or not self._due:
            self._take_frame()

    def _take_frame(self) -> None:
        optimiser, step = self.trainer.optimiser, self.trainer.steps
        memory = optimiser.memory if optimiser.steps else optimiser.memory[:0]
        room = self.most_bytes // (self.trainer.weights.flat.nbytes + memory.nbytes)
        if room and (weights := self.trainer.latest()).step == step:
            frame = Frame(weights, memory.copy(), optimiser.steps)
            self.replay = self.replay.with_frame(frame, self.most_bytes)
        self._last, self._due = step, step + 1 + 2 * step // min(max(room, 1), MAX_FRAMES)
