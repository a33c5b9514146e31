"""The scores in the header. They always come with the weights that they were measured on."""

from functools import partial
from time import perf_counter

from PySide6.QtCore import QObject, Signal

from engine.messages import Message, Progress
from engine.model import Model
from engine.probes.instrument import Scored
from engine.settling import lead_metric
from engine.training.scoring import main_metric
from engine.training.state import WeightsId
from playground.state.jobs import Job
from playground.state.live_run import LiveRun
from playground.state.training import Training

PATIENCE_SECONDS = 0.4
"""While epochs end more often than this, the trainer's own validation keeps the scores fresh."""
TIME_SHARE = 0.05


class Scoreboard(QObject):
    changed = Signal()

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.training, self.document = training, training.document
        self.scored: Scored | None = None
        self.metric = "accuracy"
        """The one to lead with."""
        self._run: LiveRun | None = None
        self._subject: object = None
        self._is_whole = False
        """Whether the scores have their intervals, and follow the project's threshold."""
        self._validated: WeightsId | None = None
        self._job: Job | None = None
        self._asked: WeightsId | None = None
        self._due = self._shown_at = 0.0
        training.snapshot_changed.connect(self._follow)
        training.playing_changed.connect(self._follow)
        self.document.changed.connect(self._follow)
        self._follow()

    @property
    def is_fresh(self) -> bool:
        """Whether the scores are so recent that their weights can stand for a moving run."""
        return self.training.playing and perf_counter() < self._shown_at + PATIENCE_SECONDS

    def _follow(self) -> None:
        run, project = self.document.run, self.document.project
        if run is not self._run:
            self._run, self._validated, self._asked = run, None, None
            self._show(_recorded(run.start) if run.start and not run.dataset else None)
        if (subject := (run, run.dataset, project.asked)) != self._subject:
            self._subject, self.metric = subject, self._lead(run)
            self._show(self.scored)
        if not (snapshot := self.training.snapshot):
            return
        is_shown = self.scored is not None and self.scored.weights == snapshot.weights
        if is_shown and (self._is_whole or self.training.playing):
            return
        # The trainer's own validation is of one member, in one metric, and knows no threshold.
        validated = snapshot.validated if project.members == 1 and not project.threshold else None
        validated = validated if validated and self.metric in validated.scores else None
        if validated and validated.weights != self._validated:
            self._validated, self._due = validated.weights, perf_counter() + PATIENCE_SECONDS
            self._show(validated)
        if snapshot.weights != self._asked:
            busy = self._job and self._job.is_active
            if not self.training.playing or not (busy or perf_counter() < self._due):
                self._measure(run, snapshot.weights)

    def _lead(self, run: LiveRun) -> str:
        if run.dataset:
            return lead_metric(self.document.project, run.dataset)
        signature = run.data.signature
        usual = main_metric(signature.task if signature else "classification")
        return run.start.metric if run.start else usual

    def _measure(self, run: LiveRun, weights: WeightsId) -> None:
        project, frame, started = self.document.project, self.training.frame, perf_counter()
        if not (dataset := run.dataset) or self.document.obstacle:
            return

        def take() -> tuple[WeightsId, Model]:
            if frame:
                return weights, run.past_model(project, frame.epoch)
            compiled = run.compiled(project)
            return compiled.weights_id, compiled.model(resumable=False)

        def score(taken: tuple[WeightsId, Model], progress: Progress) -> Scored:
            split, tick = dataset.selection_split, partial(progress, 0, Message("Predicting"))
            return Scored(
                taken[0], split, taken[1].scored(dataset, [split], tick).run.selection_scores
            )

        def scored(found: Scored) -> None:
            pause = max((perf_counter() - started) / TIME_SHARE, PATIENCE_SECONDS)
            self._due = perf_counter() + pause
            self._show(found, is_whole=True)

        self._cancel()
        self._asked, self._job = (
            weights,
            self.document.jobs.take_and_work(None, take, score, scored),
        )

    def _cancel(self) -> None:
        if self._job:
            self._job.cancel()

    def _show(self, scored: Scored | None, is_whole: bool = False) -> None:
        self._cancel()
        self._is_whole = is_whole
        self.scored, self._asked, self._shown_at = scored, None, perf_counter()
        self.changed.emit()


def _recorded(model: Model) -> Scored:
    return Scored(model.run.weights_id, model.run.selection_split, model.run.selection_scores)
