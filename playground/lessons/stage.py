"""Puts a lesson's projects in the real window, trains them there, and measures the results."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from math import ceil

from PySide6.QtCore import QObject, QTimer, Signal

from engine.data.dataset import DataSettings
from engine.lessons.claims import Values, measure
from engine.lessons.outcome import Outcome
from engine.messages import Message, Progress, no_progress
from engine.model import Model
from engine.project import Project
from engine.runs.experiment import Experiment
from engine.runs.results import Result
from engine.runs.trials import rivals
from playground.state.jobs import Job
from playground.state.live_run import LiveRun
from playground.state.loading import LoadedData, load_data
from playground.state.project_files import ProjectFiles
from playground.state.undo import State
from playground.widgets.text import tr

WATCHING_SECONDS = 4.5
"""An experiment is slowed to take this long, so that its runs can be watched."""
PAUSE_MS = 600
"""How long the end of one run stays in view before the next."""


class Demonstration(Experiment):
    """A lesson's experiment. Its trials are trained in the window, one after another."""

    def __init__(self, projects: Mapping[str, Project], quantities: Collection[str]) -> None:
        super().__init__(rivals(projects))
        self.quantities = quantities
        self.states: dict[str, State] = {}
        """The runs that have finished, to be shown again."""
        self.values: dict[str, float] = {}


class Stage(QObject):
    changed = Signal()

    def __init__(self, files: ProjectFiles, may_discard: Callable[[], bool]) -> None:
        super().__init__(files)
        self.files, self.document, self.training = files, files.document, files.training
        self.may_discard = may_discard
        self.demonstration: Demonstration | None = None
        """The one under way."""
        self._loaded: dict[DataSettings, LoadedData] = {}
        self._watched: State | None = None
        self._job: Job | None = None
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._start_next)
        self.document.changed.connect(self._notice_edit)
        self.training.snapshot_changed.connect(self._notice_end)

    def show(self, project: Project, then: Callable[[], object] = lambda: None) -> None:
        """Put a project in the window, untrained."""

        def loaded(state: State) -> None:
            if self.restore(state):
                self._pace(state, WATCHING_SECONDS / 2)
                then()

        self.stop()
        self._load(project, loaded)

    def restore(self, state: State) -> bool:
        files = self.files
        if not (files.is_practice or self.may_discard()):
            return False
        if not (files.is_practice and state == self.document.state):
            files.practise(tr("Load from the lesson"), state)
        return True

    def start(self, demonstration: Demonstration) -> None:
        self.stop()
        self.demonstration = demonstration
        self._start_next()
        self.changed.emit()

    def stop(self) -> None:
        self._pause.stop()
        if self._job:
            self._job.cancel()
        self._job = self._watched = None
        if self.demonstration:
            self.demonstration = None
            self.changed.emit()

    def forget(self) -> None:
        self.stop()
        self._loaded.clear()

    def measure(
        self,
        name: str,
        quantities: Collection[str],
        done: Callable[[Values, Model | None], object],
        owner: QObject | None = None,
    ) -> None:
        """Measure whatever is in the window now, as the run of that name."""
        project, dataset, run = self.document.project, self.document.dataset, self.document.run

        def work(model: Model | None, progress: Progress) -> tuple[Values, Model | None]:
            return measure(name, Outcome(project, dataset, model), quantities), model

        self._job = self.document.jobs.take_and_work(
            None,
            lambda: run.model(project, resumable=False) if dataset else None,
            work,
            lambda measured: done(*measured),
            self._fail,
            owner=owner,
        )

    def _load(self, project: Project, done: Callable[[State], object]) -> None:
        settings = project.data

        def loaded(data: LoadedData) -> None:
            # Runs on the very same rows get the curve of the one before, for comparison.
            self._loaded[settings] = data
            run = self.document.run.successor(data) if self._follows_a_run else LiveRun(data)
            done(State(project, run))

        if settings in self._loaded and not self._loaded[settings].is_dropped:
            loaded(self._loaded[settings])
        elif settings.source.is_toy:
            loaded(load_data(settings, no_progress))
        else:
            self._job = self.document.jobs.start(
                None, partial(load_data, settings), loaded, self._fail
            )

    @property
    def _follows_a_run(self) -> bool:
        return bool(self.demonstration and self.demonstration.states)

    def _start_next(self) -> None:
        assert self.demonstration
        project = self.demonstration.pending[0].project
        self._load(project.changed(training=project.training.unattended()), self._train)

    def _train(self, state: State) -> None:
        assert self.demonstration
        self._watched = None
        if not self.restore(state):
            self.stop()
            return
        self._watched, settings = state, state.project.training
        if not state.run.dataset:
            self._finish_run()
        elif obstacle := self.document.obstacle:
            self._fail(obstacle)
        elif not settings.horizon:
            self._finish_run()
        else:
            self._pace(state, WATCHING_SECONDS / len(self.demonstration.trials))
            self.training.play()
        self.changed.emit()

    def _pace(self, state: State, seconds: float) -> None:
        settings, dataset = state.project.training, state.run.dataset
        if dataset and settings.horizon:
            steps = settings.horizon * ceil(len(dataset.train) / settings.batch_size)
            self.training.set_pace(max(float(f"{steps / seconds:.2g}"), 1))
        else:  # or the learner would train on at the pace of some earlier step
            self.training.set_pace(None)

    def _notice_edit(self) -> None:
        """An edited run is the learner's own, and no longer the one that the text is about."""
        watched, document = self._watched, self.document
        if watched and not (
            document.run is watched.run and document.project.training == watched.project.training
        ):
            self.stop()
            document.informed.emit(Message("You took over, so the experiment has stopped."))

    def _notice_end(self) -> None:
        snapshot = self._watched and self._watched.run.snapshot
        if snapshot and snapshot.stopped:
            self._finish_run()

    def _finish_run(self) -> None:
        demonstration, state, self._watched = self.demonstration, self._watched, None
        assert demonstration and state
        trial = demonstration.pending[0]

        def measured(values: Values, model: Model | None) -> None:
            demonstration.record(Result.of(trial, model) if model else Result(trial, "epochs"))
            demonstration.states[trial.name] = state
            demonstration.values |= values
            if demonstration.pending:
                self._pause.start(PAUSE_MS)
            else:
                self.demonstration = None
            self.changed.emit()

        self.measure(trial.name, demonstration.quantities, measured)

    def _fail(self, message: Message) -> None:
        self.stop()
        self.document.failed.emit(message)
