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
from playground.state.jobs import Job
from playground.state.training import Training

QUICK_SECONDS = 0.008
FULL_SPEED_SHARE, PACED_SHARE = 0.1, 0.75
"""The part of the time that may go to the picture, since the trainer waits while Python draws."""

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
        self._frame = (0.0, 0.0)
        self._due: float | None = 0.0

    @property
    def is_due(self) -> bool:
        """Whether newer weights of a run in training may be shown. A frame has passed since the
        last were, so the window's own clock tells what they cost to paint."""
        if self._job and self._job.is_active:
            return False
        if self._due is None:
            (began, clock), training = self._frame, self.training
            if perf_counter() < began + QUICK_SECONDS:
                return False
            pace, rate = training.pace, training.steps_per_second
            keeps_up = pace and (rate is None or rate > 0.8 * pace)
            share = PACED_SHARE if keeps_up else FULL_SPEED_SHARE
            self._due = began + (thread_time() - clock) / share
        return perf_counter() >= self._due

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

        def finish(outcome: tuple[Look, float]) -> None:
            waiting, self._next, self._seconds[known] = self._next, None, outcome[1]
            if subject.survey.design is not self.document.design or self.document.obstacle:
                self._asked = None
                return
            if not known:
                self._frame, self._due = (perf_counter(), thread_time() - outcome[1]), None
            self.seen.emit(outcome[0])
            if waiting:
                self.ask(*waiting)

        if self._seconds.get(known, self._seconds.get(False, 1)) < QUICK_SECONDS:
            finish(subject.look(arrays, query))
        else:
            self._job = self.document.jobs.start(
                None, lambda _: subject.look(arrays, query), finish, owner=self
            )

    def _current_subject(self) -> _Subject:
        document, old = self.document, self._subject
        dataset, settings = document.dataset, document.project.training
        assert dataset
        same = old and old.survey.design is document.design and old.dataset is dataset
        if not (old and same and old.settings == settings):
            self.forget()
            self._subject = old = _Subject(document.survey, dataset, settings)
            self._seconds.clear()
        return old
