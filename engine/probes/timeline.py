"""The layer statistics through a whole run, in bounded memory."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.probes.instrument import Instrument, Watcher
from engine.probes.statistics import LayerStatistics, Statistics
from engine.shapes import Array

CAPACITY = 96
EARLIEST_STEP = 20


@dataclass(frozen=True)
class Timeline:
    """Each frame's histograms have their own ranges, so a wild one cannot spoil the others."""

    frames: tuple[Statistics, ...] = ()

    @property
    def epochs(self) -> Array:
        return np.array([frame.epoch for frame in self.frames])

    def at(self, epoch: float) -> Statistics:
        """Return the frame nearest to that epoch."""
        return min(self.frames, key=lambda frame: abs(frame.epoch - epoch))

    def map_of(self, figure: str) -> Array:
        """Return a field of LayerFigures as (layers, frames), with NaN where it has no meaning."""
        columns = [[getattr(x, figure) for x in frame.layers.values()] for frame in self.frames]
        return np.array(columns, float).T

    def until(self, step: int) -> Timeline:
        kept = bisect_right(self.frames, step, key=lambda frame: frame.step)
        return self if kept == len(self.frames) else Timeline(self.frames[:kept])

    def merged(self, other: Timeline) -> Timeline:
        """Return the frames of two records of one run, in order."""
        frames = {frame.step: frame for frame in (*self.frames, *other.frames)}
        return Timeline(tuple(frames[step] for step in sorted(frames)))

    def is_due(self, step: int) -> bool:
        """Frames come further apart as the run grows, so a long run records almost nothing."""
        return not self.frames or step - self.frames[-1].step > step / CAPACITY

    def with_frame(self, frame: Statistics) -> Timeline:
        frames = [*self.until(frame.step - 1).frames, frame]
        if len(frames) > CAPACITY:
            steps = np.array([frame.step for frame in frames])
            del frames[1 + int(np.argmin(steps[2:] - steps[:-2]))]  # leaves the smallest gap
        return Timeline(tuple(frames))


class TimelineRecorder(Instrument[Timeline]):
    """Ask for it in every snapshot, shown or not. It returns the same object until it changes."""

    time_share = 0.015

    def __init__(self, statistics: LayerStatistics, timeline: Timeline) -> None:
        super().__init__(statistics.trainer)
        self.statistics, self.timeline = statistics, timeline

    @classmethod
    def create(cls, watcher: Watcher) -> Self:
        return cls(watcher.instrument(LayerStatistics), watcher.last_reading(cls) or Timeline())

    def is_overdue(self) -> bool:
        """Most happens early. A frame each time the run doubles in length costs little in all."""
        frames = self.timeline.frames
        return bool(frames) and self.trainer.steps > max(2 * frames[-1].step, EARLIEST_STEP)

    def read(self) -> Timeline:
        trainer = self.trainer
        # After a divergence the trainer goes back to a checkpoint, and so do its curves.
        self.timeline = self.timeline.until(trainer.steps)
        ended = trainer.stopped and not trainer.divergence
        # The best weights, put back by early stopping, belong to an earlier step than this one.
        if (ended or self.timeline.is_due(trainer.steps)) and not (
            trainer.holds_best and self.timeline.frames
        ):
            self.timeline = self.timeline.with_frame(self.statistics.current())
        return self.timeline
