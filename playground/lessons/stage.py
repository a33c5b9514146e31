"""Puts a lesson's runs in the real window, trains them there, and measures the results."""

from collections.abc import Callable, Collection
from math import ceil

from PySide6.QtCore import QObject, Signal

from engine.data.dataset import DataSettings
from engine.lessons.claims import Values, measure, medians
from engine.lessons.contest import Contest
from engine.lessons.lesson import YOURS
from engine.lessons.outcome import Outcome
from engine.messages import InputError, Message, Progress, no_progress
from engine.model import Model
from engine.runs.results import Result
from playground.lessons.demonstration import Demonstration
from playground.state.jobs import Job
from playground.state.loading import LoadedData, load_data
from playground.state.polling import Polling
from playground.state.undo import State
from playground.state.workbench import Workbench
from playground.widgets.text import tr

WATCHING_SECONDS = 4.0
"""An experiment is slowed to take this long, so that it can be watched."""
Models = dict[str, list[Model]]


class Stage(QObject):
    changed = Signal()

    def __init__(self, workbench: Workbench, may_discard: Callable[[], bool]) -> None:
        super().__init__(workbench)
        self.files, self.document, self.jobs = workbench.files, workbench.document, workbench.jobs
        self.training, self.rivals, self.player = (
            workbench.training,
            workbench.rivals,
            workbench.player,
        )
        self.may_discard = may_discard
        self.demonstration: Demonstration | None = None
        """Of the step that is on show."""
        self.is_running = False
        self._watched: State | None = None
        """An experiment's runs, until they end or are edited. Train sets them going too."""
        self._job: Job | None = None
        self.document.changed.connect(self._notice_edit)
        for played in (self.training, self.rivals):
            played.playing_changed.connect(self._notice_training)
            played.snapshot_changed.connect(self._notice_end)

    def show(self, demonstration: Demonstration, then: Callable[[], object] = int) -> None:
        """Put a step's runs in the window, as far as they have come."""

        def load(progress: Progress) -> dict[DataSettings, LoadedData]:
            return {settings: load_data(settings, progress) for settings in lacking}

        def loaded(data: dict[DataSettings, LoadedData]) -> None:
            demonstration.data |= data
            if self.put(demonstration.state(next(iter(demonstration.starts)))):
                if demonstration.step.experiment and demonstration.values is None:
                    self._watched = self.document.state
                self._pace(demonstration)
                then()
            self.changed.emit()

        self.stop()
        self.demonstration = demonstration
        wanted = {start.project.data for start in demonstration.starts.values()}
        lacking = wanted - {s for s, data in demonstration.data.items() if not data.is_dropped}
        if all(settings.source.is_toy for settings in lacking):
            self._guarded(lambda: loaded(load(no_progress)))
        else:
            self._job = self.jobs.start(None, load, loaded, self._fail)

    def _guarded(self, work: Callable[[], object]) -> None:
        try:
            work()
        except InputError as error:
            self._fail(error.message)

    def put(self, state: State) -> bool:
        """Return whether it could be done without losing work of the user's own."""
        if not (self.files.is_practice or self.may_discard()):
            return False
        self._watched = None
        self.player.pause()
        self.files.practise(tr("Load from the lesson"), state)
        return True

    def open_run(self, name: str) -> None:
        """Make one of the runs the open one, for the Settings and the other screens."""
        shown = self.demonstration
        if shown and shown.values is not None:
            self.show(shown, lambda: self.put(shown.state(name)))

    def run(self) -> None:
        def play() -> None:
            self._begin()
            if self._has_ended_at_once:
                self._measure()
            else:
                self._played.play()

        if shown := self.demonstration:
            shown.models, shown.replays, shown.values = {}, {}, None
            self.show(shown, play)

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self._watched = None
        if self.is_running:
            self.is_running = False
            self.changed.emit()

    def judge(
        self, quantities: Collection[str], done: Callable[[Values], object], owner: QObject
    ) -> None:
        """Measure whatever is in the window now, as the learner's run."""
        project, dataset, run = self.document.project, self.document.dataset, self.document.run
        self._job = self.jobs.take_and_work(
            None,
            lambda: run.model(project, resumable=False) if dataset else None,
            lambda model, _: measure(YOURS, Outcome(project, dataset, model), quantities),
            done,
            self._fail,
            owner=owner,
        )

    def _pace(self, shown: Demonstration) -> None:
        """With nothing to train it is lifted, or it would be that of some earlier step."""
        rows = shown.rows
        steps = max(
            project.training.horizon * ceil(len(dataset.train) / project.training.batch_size)
            if (dataset := rows.get(project.data))
            else 0
            for project in (start.project for start in shown.starts.values())
        )
        self.training.set_pace(max(float(f"{steps / WATCHING_SECONDS:.2g}"), 1) if steps else None)

    @property
    def _played(self) -> Polling:
        return self.rivals if self.document.lineup.rivals else self.training

    @property
    def _has_ended_at_once(self) -> bool:
        lineup = self.document.lineup
        projects = [rival.project for rival in lineup.rivals] or [self.document.project]
        can_train = lineup.rivals or not self.document.obstacle
        return not (can_train and any(project.training.horizon for project in projects))

    def _begin(self) -> None:
        assert self.demonstration
        self.is_running = self.demonstration.has_begun = True
        self.changed.emit()

    def _notice_training(self) -> None:
        shown, is_playing = self.demonstration, self.training.playing or self.rivals.playing
        if shown and is_playing and not self.is_running:
            shown.has_begun = True
            self.is_running = self._watched is not None and self._played.playing
            self.changed.emit()

    def _notice_edit(self) -> None:
        """An edited run is the learner's own, and no longer the one that the text is about."""
        watched, state = self._watched, self.document.state
        if watched and not (
            state.run is watched.run
            and state.project.training == watched.project.training
            and state.lineup == watched.lineup
        ):
            if self.is_running:
                self.document.informed.emit(
                    Message("You took over, so the experiment has stopped.")
                )
            self.stop()

    def _notice_end(self) -> None:
        if self._watched and self.is_running:
            ended = self.rivals.standings if self.document.lineup.rivals else self.training.snapshot
            if ended and ended.stopped:
                self._measure()

    def _measure(self) -> None:
        shown, state, lineup = self.demonstration, self.document.state, self.document.lineup
        assert shown and shown.step.experiment
        quantities, names, first = (
            shown.step.experiment.quantities,
            shown.rivals,
            next(iter(shown.starts)),
        )
        contest = Contest(shown.starts, shown.seeds, shown.rows)

        def take() -> Models:
            if not names:
                return {first: [state.run.model(state.project)]} if state.run.dataset else {}
            return {
                name: [live.run.model() for live in rival.runs.compiled(trials)]
                for name, (rival, trials) in zip(names, lineup.with_trials(), strict=True)
            }

        def work(models: Models, progress: Progress) -> tuple[Values, Models]:
            for name, trained in models.items():
                trials = (trial for trial in contest.trials if trial.name == name)
                for trial, model in zip(trials, trained, strict=False):
                    contest.record(Result.of(trial, model, keep_model=True))
            values: dict[str, float] = {}
            for name, outcomes in contest.outcomes().items():
                values |= medians(name, outcomes, quantities)
                models[name] = [outcome.trained for outcome in outcomes if outcome.trained]
            return values, models

        def measured(found: tuple[Values, Models]) -> None:
            shown.values, shown.models = found
            replays = [rival.runs.replay for rival in lineup.rivals] or [state.run.replay]
            shown.replays = dict(zip(names or [first], replays, strict=True))
            if names and self.document.state is state and self.files.is_practice:
                self.put(shown.state(first, lineup))  # so that Inside has its weights
            self.is_running = False
            self.changed.emit()

        self._watched = None
        self._job = self.jobs.take_and_work(None, take, work, measured, self._fail)
        self._job.on_cancel = contest.cancel

    def _fail(self, message: Message) -> None:
        self.stop()
        self.document.failed.emit(message)
