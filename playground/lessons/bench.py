"""Puts a lesson's projects in the real window, trains them there, and measures the results."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from math import ceil

from PySide6.QtCore import QObject, QTimer, Signal

from engine.data.dataset import Dataset, DataSettings
from engine.lessons.claims import Values, measure
from engine.lessons.outcome import Outcome
from engine.messages import Message, Progress
from engine.project import Project
from playground.state.document import State, dataset_for
from playground.state.filing import Filing
from playground.state.run import Run
from playground.state.tasks import Task
from playground.widgets.text import tr

WATCHING_SECONDS = 4.5
"""An experiment is slowed to take this long, so that its runs can be watched."""
PAUSE_MS = 600
"""How long the end of one run stays in view before the next."""


@dataclass(eq=False)
class Trial:
    """One go at an experiment."""

    projects: Mapping[str, Project]
    quantities: Collection[str]
    states: dict[str, State] = field(default_factory=dict)
    """The runs that have finished."""
    values: dict[str, float] = field(default_factory=dict)

    @property
    def next_run(self) -> str | None:
        return next((name for name in self.projects if name not in self.states), None)


class Bench(QObject):
    changed = Signal()

    def __init__(self, filing: Filing, may_discard: Callable[[], bool]) -> None:
        super().__init__(filing)
        self.filing, self.document, self.training = filing, filing.document, filing.training
        self.may_discard = may_discard
        self.trial: Trial | None = None
        """The one under way."""
        self._datasets: dict[DataSettings, Dataset | None] = {}
        self._watched: State | None = None
        self._task: Task | None = None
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
        filing = self.filing
        if not (filing.is_practice or self.may_discard()):
            return False
        if not (filing.is_practice and state == self.document.state):
            filing.practise(tr("Load from the lesson"), state)
        return True

    def start(self, trial: Trial) -> None:
        self.stop()
        self.trial = trial
        self._start_next()
        self.changed.emit()

    def stop(self) -> None:
        self._pause.stop()
        if self._task:
            self._task.cancel()
        self._task = self._watched = None
        if self.trial:
            self.trial = None
            self.changed.emit()

    def forget(self) -> None:
        self.stop()
        self._datasets.clear()

    def measure(
        self, name: str, quantities: Collection[str], done: Callable[[Values], object]
    ) -> None:
        """Measure whatever is in the window now, as the run of that name."""
        project, dataset = self.document.project, self.document.dataset
        copied = self.training.model() if dataset else None

        def work(progress: Progress) -> Values:
            model = copied.result() if copied else None
            return measure(name, Outcome(project, dataset, model), quantities)

        self._task = self.document.tasks.start(None, work, done, self._fail)

    def _load(self, project: Project, done: Callable[[State], object]) -> None:
        data = project.data

        def loaded(dataset: Dataset | None) -> None:
            # Runs on the very same Dataset get the curve of the one before, for comparison.
            self._datasets[data] = dataset
            run = self.document.run.successor(dataset) if self._follows_a_run else Run(dataset)
            done(State(project, run))

        if data in self._datasets:
            loaded(self._datasets[data])
        elif data.source.is_toy:
            loaded(dataset_for(data))
        else:
            self._task = self.document.tasks.start(
                None, lambda progress: dataset_for(data, progress), loaded, self._fail
            )

    @property
    def _follows_a_run(self) -> bool:
        return bool(self.trial and self.trial.states)

    def _start_next(self) -> None:
        assert self.trial and self.trial.next_run
        project = self.trial.projects[self.trial.next_run]
        self._load(project.changed(training=project.training.unattended()), self._train)

    def _train(self, state: State) -> None:
        assert self.trial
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
            self._pace(state, WATCHING_SECONDS / len(self.trial.projects))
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
        trial, state, self._watched = self.trial, self._watched, None
        assert trial and state and trial.next_run
        name = trial.next_run

        def measured(values: Values) -> None:
            trial.states[name] = state
            trial.values |= values
            if trial.next_run:
                self._pause.start(PAUSE_MS)
            else:
                self.trial = None
            self.changed.emit()

        self.measure(name, trial.quantities, measured)

    def _fail(self, message: Message) -> None:
        self.stop()
        self.document.failed.emit(message)
