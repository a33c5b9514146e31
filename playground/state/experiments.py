"""The open project's comparisons. Their runs train in other processes."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil
from typing import Any

from PySide6.QtCore import QObject, Signal

from engine.memory import bytes_in
from engine.messages import Cancelled, InputError, Message, Progress
from engine.project import Project
from engine.runs.experiment import Experiment
from engine.runs.results import Result
from engine.runs.rivals import parameters_of
from engine.runs.row_losses import rows_key
from engine.runs.trials import plan
from playground.state.document import Document
from playground.state.jobs import Job
from playground.state.live_run import LiveRun
from playground.state.loading import load_data
from playground.state.undo import State
from playground.widgets.text import tr

SWEEP, LEAK, REMEDIES = "sweep", "leak", "remedies"
"""There is at most one experiment of each kind."""
UNTRIED_EPOCHS = 100
"""How long "until stopped" is when there is no run to go by."""
KEPT_PARAMETERS = 10**7
"""A sweep keeps its weights up to this many in all. Otherwise a run is trained again."""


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
        trials, signature = plan(self.bounded_project(), vary, seeds), document.dataset.signature
        total = seeds * sum(parameters_of(trial.project, signature) for trial in trials[::seeds])
        total += len(trials) * bytes_in(document.dataset.encoder) // 4
        keep = total * max(trial.project.members for trial in trials) <= KEPT_PARAMETERS
        self.start(kind, Experiment(trials, loaded=loaded, keep_models=keep))

    def open(self, result: Result, name: str, then: Callable[[], object]) -> None:
        """Make a result's project and weights the open ones, as one undo step."""
        document, project, present = self.document, result.trial.project, self.document.run.data
        again = Experiment([result.trial], keep_models=True)

        def load(progress: Progress) -> State:
            same = present.settings == project.data and present.dataset
            data = present if same else load_data(project.data, progress, present.imported)
            rows, model = result.row_losses and result.row_losses.rows, result.model
            if not data.dataset or rows != rows_key(project, data.dataset):
                raise InputError("The rows have changed since that run. Start the sweep again.")
            if not model:  # the same project and seed give the same weights
                again.provide(project.data, data.dataset)
                if not (found := list(again.run())):
                    raise Cancelled
                model = found[0].trained_model()
            return State(project, LiveRun(data, model))

        def loaded(state: State) -> None:
            document.push(tr("Open {name} in Build", name=name), state)
            then()

        message = Message("Opening {file}" if result.model else "Training {file} again", file=name)
        document.load(message, load, loaded)
        assert document.loading
        document.loading.on_cancel = again.cancel

    def start(self, kind: str, experiment: Experiment) -> None:
        jobs, announce = self.document.jobs, self.changed.emit

        def work(progress: Progress) -> None:
            for _ in experiment.run():
                jobs.post(announce)

        self.cancel(kind)
        self.by_kind[kind] = experiment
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
