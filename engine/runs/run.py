"""The one way to train a project, from its seed or on from a model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from math import ceil

from engine.data.dataset import Dataset
from engine.design.survey import Survey
from engine.member import Member, RunRecord
from engine.messages import InputError, Tick, no_tick
from engine.model import Model
from engine.project import Project
from engine.shapes import Array
from engine.training.trainer import Trainer


class Run:
    """A project in training, with one trainer for each dataset that it is given.

    The members of an ensemble are ordinary trainers, on the seeds from the project's own on.
    """

    def __init__(
        self,
        project: Project,
        datasets: Dataset | Sequence[Dataset],
        start: Model | Mapping[str, Array] | None = None,
    ) -> None:
        """`start` is a model to go on from, or arrays to use as the first weights."""
        self.project = project
        self.datasets = [datasets] if isinstance(datasets, Dataset) else list(datasets)
        self._start = start if isinstance(start, Model) else None
        starts: Sequence[Member | Mapping[str, Array] | None] = (
            [replace(m, project=m.project.with_next_seed(i)) for i, m in enumerate(start.members)]
            if isinstance(start, Model)
            else [start] * len(self.datasets)
        )
        self.members = [
            _trainer(project.with_next_seed(index), dataset, first)
            for index, (dataset, first) in enumerate(zip(self.datasets, starts, strict=True))
        ]
        self.test_held_out = not self._start or all(
            map(Member.holds_out, self._start.members, self.datasets)
        )
        self.after_step: Callable[[], object] = int
        """For a recorder, which must not change the run."""
        as_saved = self._start and self._start.project.training == project.training
        self._opened_at = self._position if as_saved else None

    @property
    def trainer(self) -> Trainer:
        """The first member, which is the one to watch."""
        return self.members[0]

    @property
    def stopped(self) -> bool:
        return all(trainer.stopped for trainer in self.members)

    @property
    def _position(self) -> object:
        return [(t.weights_id, t.steps, t.stopped, t.settings) for t in self.members]

    def apply(self, project: Project) -> None:
        """Take on a project that `continues` this run's."""
        if project.training != self.project.training:
            for index, trainer in enumerate(self.members):
                trainer.apply(project.with_next_seed(index).training)
        self.project = project

    def resume(self) -> None:
        """Lift a stop, so that training goes on if the settings leave it anything to do."""
        for trainer in self.members:
            trainer.resume()

    def train(self, keep_going: Callable[[], bool] = lambda: True) -> None:
        """Train until every member stops, or until `keep_going`, asked after each step, says no.

        The member that is furthest behind goes first, so short calls advance them together.
        """
        going = True

        def ask() -> bool:
            nonlocal going
            self.after_step()
            return (going := keep_going())

        while going and not self.stopped:
            min((t for t in self.members if not t.stopped), key=lambda t: t.steps).run(ask)

    def finish(self, keep_going: Callable[[], bool] = lambda: True) -> None:
        """Train with nobody watching, so that "until stopped" needs an end."""
        for trainer in self.members:
            trainer.apply(trainer.settings.unattended())
        self.resume()
        self.train(keep_going)

    def model(self, best: bool = False, resumable: bool = True) -> Model:
        """Copy the weights that are in use, or the best ones, between two steps."""
        if self._start and not best and self._position == self._opened_at:
            return self._start.with_project(self.project)  # with its own record and scores
        return Model(tuple(self._member(trainer, best, resumable) for trainer in self.members))

    def _member(self, trainer: Trainer, best: bool, resumable: bool) -> Member:
        in_use = trainer.holds_best or not (best and trainer.dataset.validation)
        state = trainer.state() if resumable and in_use else None
        is_best = trainer.holds_best or not in_use
        checkpoint = trainer.best if is_best else state.latest if state else trainer.latest()
        record = RunRecord(
            weights="best" if is_best else "latest",
            weights_step=checkpoint.step,
            weights_epoch=checkpoint.epoch,
            steps=trainer.steps,
            epochs=trainer.epoch,
            stopped=trainer.stopped or "interrupted",
            train_seconds=trainer.seconds,
            threads=trainer.threads,
            data_fingerprint=trainer.dataset.fingerprint,
            test_held_out=self.test_held_out,
        )
        arrays, history = trainer.weights.named(checkpoint.flat), trainer.history.copy()
        return Member(self.project, trainer.dataset.encoder, arrays, history, record, state)


def fit(
    project: Project,
    datasets: Dataset | Sequence[Dataset],
    start: Model | Mapping[str, Array] | None = None,
    tick: Tick = no_tick,
) -> Model:
    """Train to the end. `tick` is called after each step."""
    run = Run(project, datasets, start)
    run.finish(lambda: tick() is None)
    return run.model()


def _trainer(
    project: Project, dataset: Dataset, start: Member | Mapping[str, Array] | None
) -> Trainer:
    if not isinstance(start, Member):
        return Trainer(project.design, dataset, project.training, start)
    if _shapes(Survey(project.design, dataset.signature)) != _shapes(start.survey):
        raise InputError(
            "The model's weights do not fit the changed design. "
            "Add --fresh to start from new weights."
        )
    then, now, record = start.project.training, project.training, start.run
    trainer = Trainer(project.design, dataset, now, start.arrays)
    same_rows = record.data_fingerprint == dataset.fingerprint
    same_run = same_rows and then.identity == now.identity
    if (state := start.state) and same_run and len(state.order) == len(dataset.train):
        if then.optimizer != now.optimizer:
            state = replace(state, optimiser=state.optimiser[:, :0])  # its averages start afresh
        trainer.restore(state, holds_best=record.weights == "best")
    else:
        trainer.continue_from(record.weights_id, record.steps, record.epochs)
    trainer.history, trainer.seconds = start.history.copy(), record.train_seconds
    trainer.history.note_changes(then, now, trainer.steps, trainer.epoch)
    trainer.stopped = None if record.stopped == "interrupted" else record.stopped
    return trainer


def _shapes(survey: Survey) -> object:
    return {(i, p.name, p.shape) for i, facts in survey.facts.items() for p in facts.parameters}


def further(model: Model, project: Project, more_epochs: bool) -> Project:
    """Return the project with the epochs for going on from `model`, counted from its start.

    A run that was cut short goes on to its end, unless the project's epochs are `more_epochs`.
    """
    member, epochs = model.members[0], project.training.horizon
    done = ceil(member.run.epochs if member.state else member.run.weights_epoch)
    unfinished = not more_epochs and member.run.stopped != "epochs" and member.run.epochs < epochs
    return project.with_settings(epochs=epochs if unfinished else done + epochs)
