"""Trials that take turns on one thread, so that they can be watched as they train."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from time import perf_counter

from engine.data.dataset import Dataset
from engine.messages import Tick, no_tick
from engine.model import Model
from engine.probes.instrument import Watcher
from engine.runs.results import Result
from engine.runs.row_losses import RowLosses, rows_key
from engine.runs.run import Run
from engine.runs.trials import Trial
from engine.settling import decision_for
from engine.speed.threads import ONE_BLAS_THREAD
from engine.training.answered import answered_by
from engine.training.history import mean_history
from engine.training.scoring import Scorer, Scores

CATCHING_UP_SECONDS = 0.01


class LiveTrial:
    """An ordinary run, which can be scored between two steps."""

    def __init__(self, trial: Trial, dataset: Dataset, start: Model | None = None) -> None:
        """A `start` that was trained on other rows is of no use in a fair comparison."""
        self.trial, project = trial, trial.project
        if start and start.run.data_fingerprint != dataset.fingerprint:
            start = None
        then = project.trained_as(start.project) if start else project
        self.run = Run(then, dataset, start)
        self.trainer, self.dataset = self.run.trainer, dataset
        self.failure: Exception | None = None
        self._rows = rows_key(project, dataset)
        self._measured: tuple[object, Result] | None = None

    @cached_property
    def watcher(self) -> Watcher:
        return Watcher(self.trainer)

    @cached_property
    def _scorer(self) -> Scorer:
        return self.trainer.scorer(self.dataset.selection_rows)

    @property
    def stopped(self) -> bool:
        return bool(self.run.stopped or self.failure)

    def step(self) -> None:
        try:
            self.run.step()
        except MemoryError as error:  # the others can go on
            self.failure = error

    def result(self, trial: Trial, with_model: bool = False) -> Result:
        """Score the weights that are in use now."""
        if self.failure:
            return Result.failure(trial, self.failure)
        run, members = self.run, self.run.members
        moment = (
            run.weights_id,
            [(member.steps, member.stopped) for member in members],
            trial.project.asked,
        )
        if not self._measured or self._measured[0] != moment:
            (scores, by_row), held_out = self._scores(trial), bool(self.dataset.validation)
            result = Result(
                trial,
                run.ending or "interrupted",
                self.trainer.survey.parameters,
                None if held_out else scores,
                scores if held_out else None,
                mean_history([member.history.copy() for member in members]),
                sum(member.seconds for member in members),
                run.divergence.message if run.divergence else None,
                run.epoch,
                row_losses=by_row,
            )
            self._measured = moment, result
        model = self.run.model().with_project(trial.project) if with_model else None
        return replace(self._measured[1], trial=trial, model=model)

    def _scores(self, trial: Trial) -> tuple[Scores, RowLosses]:
        dataset, split = self.dataset, self.dataset.selection_split
        if len(self.run.members) == 1:
            answered = answered_by(self._scorer, split)
            by_row = RowLosses.of(self._scorer, trial.project, self._rows)
        else:
            answered = self.run.model(resumable=False).own_answers(dataset, split)
            by_row = RowLosses.of_ensemble(answered, trial.project, dataset)
        marked, encoder = None, dataset.encoder
        if answered.classifies:
            decision = decision_for(trial.project, dataset, lambda: answered)
            answered = replace(answered, outputs=decision.probabilities(answered.outputs))
            marked = answered.marked(decision.classes(answered.outputs), decision.positive)
        return answered.scores(encoder.target_scaling.scale, marked, encoder.targets.names), by_row


class SideBySide:
    """Keeps runs level by epoch. Each has its own trainer, so it ends as it would have alone."""

    def __init__(self, trials: Sequence[LiveTrial], tick: Tick = no_tick) -> None:
        """`tick` is called after each run's step."""
        self.trials, self.tick = trials, tick

    @property
    def stopped(self) -> bool:
        return all(trial.stopped for trial in self.trials)

    def resume(self) -> None:
        """Lift the stops that more epochs can lift. An early stop or a divergence is a result."""
        for trial in self.trials:
            for member in trial.run.members:
                if member.stopped == "epochs":
                    member.resume()

    def train(self, keep_going: Callable[[], bool] = lambda: True) -> None:
        """`keep_going` is asked after each round, in which all that are furthest behind step."""
        with ONE_BLAS_THREAD:
            due = perf_counter() + CATCHING_UP_SECONDS
            while going := [trial for trial in self.trials if not trial.stopped]:
                epochs = [trial.run.epoch for trial in going]
                least = min(epochs)
                for trial, epoch in zip(going, epochs, strict=True):
                    if epoch == least:
                        trial.step()
                        self.tick()
                # A newcomer is not held to the pace, since the others are waiting for it.
                if max(epochs) - least > 1 and perf_counter() < due:
                    continue
                if not keep_going():
                    return
                due = perf_counter() + CATCHING_UP_SECONDS
