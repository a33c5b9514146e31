"""Instruments read a trainer between two steps. A watcher decides how often each may."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from time import perf_counter, thread_time
from typing import Any, ClassVar, Self, cast

import numpy as np

from engine.speed.threads import ONE_BLAS_THREAD
from engine.training.divergence import Divergence
from engine.training.history import History
from engine.training.scoring import Scores, main_metric
from engine.training.state import Stop, WeightsId
from engine.training.trainer import Trainer

LATENESS = 0.04
"""Readings are asked for only frame by frame. One that is this many seconds late loses nothing."""


def _moment(trainer: Trainer) -> object:
    """Changes whenever a reading might."""
    return trainer.weights_id, trainer.steps, trainer.stopped, trainer.settings


class Instrument[R]:
    """Has buffers and a random generator of its own, so that reading never changes the run."""

    time_share: ClassVar[float] = 0.025
    """The part of a running trainer's time that it may take."""

    def __init__(self, trainer: Trainer) -> None:
        self.trainer = trainer
        self._latest: tuple[object, R] | None = None

    @classmethod
    def create(cls, watcher: Watcher) -> Self:
        """Override this to build on the watcher's other instruments, or on an earlier reading."""
        return cls(watcher.trainer)

    def read(self) -> R:
        """Return a reading that shares no array with the trainer."""
        raise NotImplementedError

    def is_overdue(self) -> bool:
        """Whether it must be read now, even if it has used up its share of time."""
        return False

    def current(self) -> R:
        """Return the reading for this moment, which is taken only once however many ask."""
        moment = _moment(self.trainer)
        if self._latest is None or self._latest[0] != moment:
            self._latest = moment, self.read()
        return self._latest[1]


InstrumentType = type[Instrument[Any]]


@dataclass(frozen=True)
class Scored:
    """Scores, with the weights and the rows that they describe."""

    weights: WeightsId
    split: str
    scores: Scores


def _validated(trainer: Trainer) -> Scored | None:
    checkpoint = trainer.best if trainer.holds_best else trainer.safe
    if checkpoint.score is None:
        return None
    weights = trainer.weights_id._replace(step=checkpoint.step, epoch=checkpoint.epoch)
    metric = main_metric(trainer.dataset.signature.task)
    return Scored(weights, "validation", {"loss": checkpoint.loss, metric: checkpoint.score})


@dataclass(frozen=True)
class Snapshot:
    """A run at one moment, safe to use on another thread.

    For an ensemble, `stopped`, `divergence` and `weights` are those of the whole, and the rest
    are those of the member that is watched.
    """

    steps: int
    epoch: float
    stopped: Stop | None
    divergence: Divergence | None
    weights: WeightsId
    best_epoch: float
    validated: Scored | None
    """The newest validation scores that the trainer has of these weights or their forerunners."""
    history: History
    readings: Mapping[InstrumentType, Any]
    is_past: bool = False
    """Whether it is of a frame of the replay, from which the run has gone on."""
    members: tuple[Snapshot, ...] = ()
    """Each member of an ensemble by itself, without readings."""
    member: int = 0

    @property
    def holds_best(self) -> bool:
        return (self.members[self.member] if self.members else self).weights.which == "best"

    def of_member(self, member: int) -> Snapshot:
        """Return the same moment with another member watched, which has no readings yet."""
        own = self.members[member]
        return replace(
            self,
            steps=own.steps,
            epoch=own.epoch,
            best_epoch=own.best_epoch,
            validated=own.validated,
            history=own.history,
            readings={},
            member=member,
        )

    def reading[R](self, instrument: type[Instrument[R]]) -> R | None:
        return self.readings.get(instrument)


class Watcher:
    def __init__(
        self, trainer: Trainer, earlier: Mapping[InstrumentType, Any] = {}, is_past: bool = False
    ) -> None:
        """`earlier` holds readings of the same run, for instruments that build on their last."""
        self.trainer, self.is_past = trainer, is_past
        self._instruments: dict[InstrumentType, Instrument[Any]] = {}
        self._readings = dict(earlier)
        self._read_at: dict[InstrumentType, object] = {}
        self._due: dict[InstrumentType, float] = {}

    def snapshot(self, wanted: Collection[InstrumentType], hurried: bool = False) -> Snapshot:
        """When `hurried`, a costly instrument repeats its last reading until it is due again."""
        trainer = self.trainer
        moment = _moment(trainer)
        hurried &= not trainer.stopped
        stale = (kind for kind in wanted if self._read_at.get(kind) != moment)
        if due := [kind for kind in stale if not (hurried and self._must_wait(kind))]:
            with np.errstate(all="ignore"), ONE_BLAS_THREAD:
                for kind in due:
                    self._take_reading(kind)
                    self._read_at[kind] = moment
        return Snapshot(
            trainer.steps,
            trainer.epoch,
            trainer.stopped,
            trainer.divergence,
            trainer.weights_id,
            trainer.best.epoch,
            _validated(trainer),
            trainer.history.copy(),
            dict(self._readings),
            self.is_past,
        )

    def _take_reading(self, kind: InstrumentType) -> None:
        """Charge the instrument for its own work, and not for waiting while a window draws."""
        instrument = self.instrument(kind)
        started, worked = perf_counter(), thread_time()
        self._readings[kind] = instrument.current()
        elapsed = perf_counter() - started
        cost = min(thread_time() - worked or elapsed, elapsed)  # Windows counts work coarsely
        since = min(max(self._due.get(kind, started), started - LATENESS), started)
        self._due[kind] = since + cost / kind.time_share

    def _must_wait(self, kind: InstrumentType) -> bool:
        instrument, now = self._instruments.get(kind), perf_counter()
        return now < self._due.get(kind, 0) and not (instrument and instrument.is_overdue())

    def instrument[T: Instrument[Any]](self, kind: type[T]) -> T:
        if kind not in self._instruments:
            self._instruments[kind] = kind.create(self)
        return cast(T, self._instruments[kind])

    def last_reading[R](self, kind: type[Instrument[R]]) -> R | None:
        return self._readings.get(kind)

    def read[R](self, kind: type[Instrument[R]]) -> R:
        """Return one instrument's reading of this very moment."""
        return cast(R, self.snapshot([kind]).readings[kind])


class WeightsCopy(Instrument[dict[str, Any]]):
    """The weights themselves, by name."""

    def is_overdue(self) -> bool:
        """A few cost nothing to copy, so one reading that was held up must not delay the next."""
        return self.trainer.weights.flat.size < 50_000

    def read(self) -> dict[str, Any]:
        return self.trainer.weights.named(self.trainer.weights.flat.copy())
