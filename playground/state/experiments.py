"""The open project's comparisons. Their runs train in other processes."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from typing import Any

from PySide6.QtCore import QObject, Signal

from engine.messages import InputError, Progress
from engine.project import Project
from engine.runs.experiment import Experiment
from engine.runs.results import Result
from engine.runs.trials import Trial, plan
from playground.state.document import Document
from playground.state.jobs import Job

SWEEP, SEEDS, FIX, LEAK = "sweep", "seeds", "fix", "leak"
"""There is at most one experiment of each kind."""
UNTRIED_EPOCHS = 100
"""How long "until stopped" is when there is no run to go by."""


class Experiments(QObject):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document
        self.by_kind: dict[str, Experiment] = {}
        self._jobs: dict[str, Job] = {}

    def results(self, kind: str) -> tuple[Result, ...]:
        return self.by_kind[kind].results if kind in self.by_kind else ()

    def is_running(self, kind: str) -> bool:
        return kind in self._jobs and self._jobs[kind].is_active

    def bounded_project(self) -> Project:
        """Where the project trains until stopped, experiments go as far as its run has."""
        project, snapshot = self.document.project, self.document.run.snapshot
        if project.training.epochs is not None:
            return project
        epochs = ceil(snapshot.epoch) if snapshot and snapshot.epoch >= 1 else UNTRIED_EPOCHS
        return project.with_settings(epochs=epochs)

    def sweep(self, kind: str, vary: Mapping[str, Sequence[Any]], seeds: int) -> None:
        document = self.document
        if obstacle := document.obstacle:
            raise InputError(obstacle)
        assert document.dataset
        loaded = [(document.project.data, document.dataset)]
        self.start(kind, Experiment(plan(self.bounded_project(), vary, seeds), loaded=loaded))

    def start(
        self, kind: str, experiment: Experiment, trials: Iterable[Trial] | None = None
    ) -> None:
        """Train the given trials, or all. Results for the others may be recorded meanwhile."""
        jobs, announce = self.document.jobs, self.changed.emit

        def work(progress: Progress) -> None:
            for _ in experiment.run(trials):
                jobs.post(announce)

        self.cancel(kind)
        self.by_kind[kind] = experiment
        if trials != []:
            self._jobs[kind] = jobs.start(None, work, lambda _: announce())
            self._jobs[kind].on_cancel = experiment.cancel
        announce()

    def cancel(self, kind: str) -> None:
        """The finished runs stay."""
        if self.is_running(kind):
            self._jobs.pop(kind).cancel()
            self.changed.emit()

    def forget(self, kind: str) -> None:
        self.cancel(kind)
        if self.by_kind.pop(kind, None):
            self.changed.emit()

    def replace_all(self, by_kind: Mapping[str, Experiment]) -> None:
        for kind in list(self._jobs):
            self.cancel(kind)
        self.by_kind = dict(by_kind)
        self.changed.emit()
