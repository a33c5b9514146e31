"""Instruments read a trainer between two steps. A watcher decides how often each may."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from time import perf_counter
from typing import Any, Generic, TypeVar

import numpy as np

from engine.training.history import History
from engine.training.trainer import Divergence, Stop, Trainer

R = TypeVar("R")

TIME_SHARE = 0.025
"""The part of a running trainer's time that one instrument may take."""


class Instrument(Generic[R]):
    """Has buffers and a random generator of its own, so that reading never changes the run."""

    def __init__(self, trainer: Trainer) -> None:
        self.trainer = trainer

    def read(self) -> R:
        """Return a reading that shares no array with the trainer."""
        raise NotImplementedError


InstrumentType = type[Instrument[Any]]


@dataclass(frozen=True)
class Snapshot:
    """A run at one moment, safe to use on another thread."""

    steps: int
    epoch: float
    stopped: Stop | None
    divergence: Divergence | None
    holds_best: bool
    best_epoch: float
    history: History
    readings: Mapping[InstrumentType, Any]

    def reading(self, instrument: type[Instrument[R]]) -> R | None:
        return self.readings.get(instrument)


class Watcher:
    def __init__(self, trainer: Trainer) -> None:
        self.trainer = trainer
        self._instruments: dict[InstrumentType, Instrument[Any]] = {}
        self._readings: dict[InstrumentType, Any] = {}
        self._read_at: dict[InstrumentType, object] = {}
        self._due: dict[InstrumentType, float] = {}

    def snapshot(self, wanted: Collection[InstrumentType], hurried: bool = False) -> Snapshot:
        """When `hurried`, a costly instrument repeats its last reading until it is due again."""
        trainer = self.trainer
        moment = (trainer.steps, trainer.stopped, trainer.holds_best)
        hurried &= not trainer.stopped
        for kind in wanted:
            started = perf_counter()
            if self._read_at.get(kind) == moment or (hurried and started < self._due.get(kind, 0)):
                continue
            if kind not in self._instruments:
                self._instruments[kind] = kind(trainer)
                started = perf_counter()
            with np.errstate(all="ignore"), trainer.thread_limit():
                self._readings[kind] = self._instruments[kind].read()
            self._read_at[kind] = moment
            self._due[kind] = started + (perf_counter() - started) / TIME_SHARE
        return Snapshot(
            trainer.steps,
            trainer.epoch,
            trainer.stopped,
            trainer.divergence,
            trainer.holds_best,
            trainer.best.epoch,
            trainer.history.copy(),
            dict(self._readings),
        )

    def release_buffers(self) -> None:
        self._instruments.clear()
        self.trainer.release_buffers()


class WeightsCopy(Instrument[dict[str, Any]]):
    """The weights themselves, by name."""

    def read(self) -> dict[str, Any]:
        return self.trainer.weights.named(self.trainer.weights.flat.copy())
