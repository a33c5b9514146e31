"""Fix and compare: one edit, and an experiment of two runs with the same seed and split."""

from math import inf

from PySide6.QtCore import QObject

from engine.findings import Finding
from engine.findings.case import FAIR_TRIAL_STEPS
from engine.messages import InputError, Progress
from engine.model import Model
from engine.probes.instrument import Snapshot
from engine.probes.layers import LayerProbe, LayerReading
from engine.runs.experiment import Experiment
from engine.runs.results import Result
from engine.runs.trials import Trial, rivals
from playground.state.experiments import FIX, UNTRIED_EPOCHS, Experiments
from playground.state.live_run import LiveRun
from playground.state.training import Training
from playground.state.undo import State
from playground.widgets.text import say

BEFORE, AFTER = "before", "after"


class Fixing(QObject):
    """The fixed project trains in the window. The experiment lasts as long as that run does."""

    def __init__(self, training: Training, experiments: Experiments) -> None:
        super().__init__(training)
        self.training, self.document, self.experiments = training, training.document, experiments
        self.earlier: Snapshot | None = None
        """Of the run before the fix."""
        self._run: LiveRun | None = None
        self._goal: float | None = None
        """The epoch at which the rerun is to be measured, unless it ends sooner."""
        self.document.changed.connect(self._follow_document)
        self.document.replaced.connect(self._adopt_saved)
        training.snapshot_changed.connect(self._follow_run)

    @property
    def experiment(self) -> Experiment | None:
        return self.experiments.by_kind.get(FIX)

    @property
    def earlier_layers(self) -> LayerReading | None:
        return self.earlier.reading(LayerProbe) if self.earlier else None

    def fix(self, finding: Finding) -> None:
        document, snapshot = self.document, self.training.snapshot
        if snapshot is None:  # the finding is of the run before this one
            return
        try:
            fixed = finding.fix.apply(document.project)
        except InputError as error:
            document.failed.emit(error.message)
            return
        self.training.pause()
        original, text = document.state, say(finding.fix.label)
        document.restart(text, fixed, lambda: self._begin(text, original))

    def _begin(self, title: str, original: State) -> None:
        snapshot, dataset, fixed = (
            original.run.snapshot,
            original.run.dataset,
            self.document.project,
        )
        if not (snapshot and dataset):
            return
        epochs = original.project.training.epochs or UNTRIED_EPOCHS
        sides = {BEFORE: original.project.with_settings(epochs=epochs), AFTER: fixed}
        before, _ = trials = rivals(sides)
        experiment = Experiment(trials, loaded=[(original.project.data, dataset)], title=title)
        ended = snapshot.divergence or (snapshot.steps and snapshot.stopped)
        tried = ended or snapshot.steps >= FAIR_TRIAL_STEPS
        self.earlier, self._run = snapshot, self.document.run
        if tried and not snapshot.stopped:
            self._goal = snapshot.epoch
        else:
            self._goal = max(snapshot.epoch, epochs) if fixed.training.epochs is None else inf
        # A run that has hardly trained gets its chance in the background, beside the rerun.
        self.experiments.start(FIX, experiment, [] if tried else [before])
        if tried:
            self._record(experiment, before, original)
        self.training.play()

    def _record(self, experiment: Experiment, trial: Trial, state: State) -> None:
        dataset = state.run.dataset
        assert dataset

        def score(model: Model, progress: Progress) -> Result:
            return Result.of(trial, model.scored(dataset, [dataset.selection_split]))

        def scored(result: Result) -> None:
            experiment.record(result)
            self.experiments.changed.emit()

        self.document.jobs.take_and_work(
            None, lambda: state.run.model(state.project, resumable=False), score, scored
        )

    def _follow_run(self) -> None:
        experiment, snapshot, goal = self.experiment, self.document.run.snapshot, self._goal
        if not (experiment and snapshot and self._run is self.document.run) or goal is None:
            return
        if snapshot.stopped or snapshot.epoch >= goal:
            self._goal = None
            self.training.pause()
            self._record(experiment, experiment.trials[1], self.document.state)

    def _follow_document(self) -> None:
        if self._run and self._run is not self.document.run:
            self.earlier = self._run = self._goal = None
            self.experiments.forget(FIX)

    def _adopt_saved(self) -> None:
        self._run = self.document.run
