"""Gets looks from the engine: at once if they are quick, and otherwise in the background."""

from collections.abc import Mapping
from dataclasses import dataclass
from time import perf_counter, thread_time

from PySide6.QtCore import QObject, Signal

from engine.data.dataset import Dataset
from engine.design.survey import Survey
from engine.probes.observer import Look, Observer, Query
from engine.shapes import Array
from engine.training.settings import TrainingSettings
from playground.live_view import TimeShare
from playground.state.jobs import Job
from playground.state.training import Training

QUICK_SECONDS = 0.008
TIME_SHARE = 0.06
"""The part of a busy trainer's time that may go to the picture: it waits while Python draws."""

Request = tuple[Mapping[str, Array], Query]


@dataclass
class _Subject:
    survey: Survey
    dataset: Dataset
    settings: TrainingSettings
    observer: Observer | None = None
    """Made with the first look, which is in the background."""

    def look(self, arrays: Mapping[str, Array], query: Query) -> tuple[Look, float]:
        """Return the look, and the seconds of work that it took."""
        self.observer = self.observer or Observer(self.survey, self.dataset, self.settings)
        started = thread_time()
        return self.observer.look(arrays, query), thread_time() - started


class Looker(QObject):
    seen = Signal(object)
    """A Look."""

    def __init__(self, training: Training, parent: QObject) -> None:
        super().__init__(parent)
        self.training, self.document = training, training.document
        self._subject: _Subject | None = None
        self._job: Job | None = None
        self._asked: Request | None = None
        self._next: Request | None = None
        self._seconds: dict[bool, float] = {}
        """What the last look cost, with only the example new and with more."""
        self._share = TimeShare(TIME_SHARE, self)

    @property
    def is_trainer_busy(self) -> bool:
        """Whether it trains as fast as it can, so that the picture's time is taken from it."""
        pace, rate = self.training.pace, self.training.steps_per_second
        return self.training.playing and not (pace and (rate is None or rate > 0.8 * pace))

    @property
    def is_due(self) -> bool:
        """Whether newer weights of a run in training may be shown."""
        is_looking = self._job and self._job.is_active
        return not is_looking and (self._share.is_due or not self.is_trainer_busy)

    def forget(self) -> None:
        self._asked = self._next = None
        if self._job and self._job.is_active:
            self._job.cancel()
            self._subject = None  # its thread may still be using it

    def ask(self, arrays: Mapping[str, Array], query: Query) -> None:
        subject = self._current_subject()
        if self._job and self._job.is_active:
            self._next = arrays, query
            return
        if self._asked and self._asked[0] is arrays and self._asked[1] == query:
            return
        self._asked, known = (
            (arrays, query),
            bool(subject.observer and subject.observer.knows(arrays, query)),
        )

        began = perf_counter()

        def finish(outcome: tuple[Look, float]) -> None:
            waiting, self._next, self._seconds[known] = self._next, None, outcome[1]
            document = self.document
            is_current = (
                subject.survey.design is document.design and subject.dataset is document.fold
            )
            if not is_current or document.obstacle:
                self._asked = None
                return
            if not known:
                self._share.charge(began, outcome[1])
            self.seen.emit(outcome[0])
            if waiting:
                self.ask(*waiting)

        is_quick = self._seconds.get(known, self._seconds.get(False, 1)) < QUICK_SECONDS
        if is_quick and (known or not self.is_trainer_busy):
            finish(subject.look(arrays, query))
        else:
            self._job = self.document.jobs.start(
                None, lambda _: subject.look(arrays, query), finish, owner=self
            )

    def _current_subject(self) -> _Subject:
        document, old = self.document, self._subject
        dataset, settings = document.fold, document.project.training
        assert dataset
        same = old and old.survey.design is document.design and old.dataset is dataset
        if not (old and same and old.settings == settings):
            self.forget()
            self._subject = old = _Subject(document.survey, dataset, settings)
            self._seconds.clear()
        return old
