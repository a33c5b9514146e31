"""The one way to train a project, from its seed or on from a model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from math import ceil

from engine.data.dataset import Dataset
from engine.design.survey import Survey
from engine.files.model_file import split_arrays
from engine.member import Member, RunRecord, recipes_of
from engine.messages import InputError, Message, Tick, no_tick
from engine.model import Model
from engine.probes.instrument import Snapshot, Watcher
from engine.project import Project
from engine.runs.turns import Turns
from engine.shapes import Array
from engine.speed.threads import automatic_threads
from engine.training.divergence import Divergence
from engine.training.state import GRAVEST_STOP_FIRST, Stop, WeightsId
from engine.training.trainer import Trainer

SETTLED = ("task", "scale", "ramps", "folds", "init", "init_scale", "ignore", "hidden", "conv")
"""Options that decide the encoder or the first weights, both of which a model has already."""
NOT_HELD_OUT = Message(
    "No longer held out: the data or its split has changed, so the network may have "
    "been trained on these rows."
)


class Run:
    """A project in training, with one trainer for each of its designs on each of the data's folds.

    The members of an ensemble are ordinary trainers, on the seeds from their design's own on.
    """

    def __init__(
        self, project: Project, dataset: Dataset, start: Model | Mapping[str, Array] | None = None
    ) -> None:
        """`start` is a model to go on from, or arrays to use as the first weights."""
        self.project, self.dataset = project, dataset
        self._start = start if isinstance(start, Model) else None
        folds = dataset.folds * len(project.recipes)
        starts: Sequence[Member | Mapping[str, Array] | None]
        if isinstance(start, Model):
            if len(start.members) != len(folds):
                raise _does_not_fit()
            saved = zip(start.members, self._for_members(start.project), strict=True)
            starts = [replace(member, project=own) for member, own in saved]
        else:
            starts = split_arrays(start, len(folds)) if start else [None] * len(folds)
        self.members = list(map(_trainer, self._for_members(project), folds, starts, strict=True))
        self.test_held_out = not self._start or self._start.holds_out(dataset)
        self.after_step: Callable[[Trainer], object] = id
        """For a recorder, which must not change the run. It is called on that member's thread."""
        as_saved = self._start and project.trained_as(self._start.project) == project
        self._opened_at = self._position if as_saved else None

    def _for_members(self, project: Project) -> list[Project]:
        """An ensemble gives each member one thread, and shares the cores among the members."""
        if len(recipes := recipes_of(project)) == 1:
            return recipes
        return [
            recipe.with_settings(threads=1).with_next_seed(number % project.data.folds)
            for number, recipe in enumerate(recipes)
        ]

    @property
    def trainer(self) -> Trainer:
        """The first member, which is the one to watch."""
        return self.members[0]

    @property
    def stopped(self) -> bool:
        return all(trainer.stopped for trainer in self.members)

    @property
    def ending(self) -> Stop | None:
        """Once every member has stopped: the gravest of their reasons."""
        reasons = [trainer.stopped for trainer in self.members if trainer.stopped]
        return min(reasons, key=GRAVEST_STOP_FIRST.index) if self.stopped else None

    @property
    def divergence(self) -> Divergence | None:
        return next((trainer.divergence for trainer in self.members if trainer.divergence), None)

    @property
    def epoch(self) -> float:
        """That of the member which is furthest behind, unless all have stopped."""
        going = (trainer.epoch for trainer in self.members if not trainer.stopped)
        return min(going, default=max(trainer.epoch for trainer in self.members))

    @property
    def weights_id(self) -> WeightsId:
        """An ensemble's is its furthest member's, with a revision that follows all the others."""
        if len(self.members) == 1:
            return self.trainer.weights_id
        furthest = max(self.members, key=lambda trainer: trainer.epoch).weights_id
        return furthest._replace(revision=hash(tuple(t.weights_id for t in self.members)))

    def as_a_whole(self, watched: Snapshot, member: int) -> Snapshot:
        """Add the rest of an ensemble to the snapshot of one member."""
        if len(self.members) == 1:
            return watched
        return replace(
            watched,
            stopped=self.ending,
            divergence=self.divergence,
            weights=self.weights_id,
            members=tuple(Watcher(trainer).snapshot(()) for trainer in self.members),
            member=member,
        )

    @property
    def _position(self) -> object:
        return [(t.weights_id, t.steps, t.stopped, t.settings) for t in self.members]

    def apply(self, project: Project) -> None:
        """Take on a project that `continues` this run's."""
        if (project.training, project.blend) != (self.project.training, self.project.blend):
            for trainer, own in zip(self.members, self._for_members(project), strict=True):
                trainer.apply(own.training)
        self.project = project

    def resume(self) -> None:
        """Lift a stop, so that training goes on if the settings leave it anything to do."""
        for trainer in self.members:
            trainer.resume()

    def train(self, keep_going: Callable[[], bool] = lambda: True) -> None:
        """Train until every member stops, or until `keep_going`, asked after a step, says no."""
        if len(self.members) > 1:
            threads = self.project.training.threads or automatic_threads()
            Turns(self.members, keep_going, self.after_step).take(threads)
            return

        def ask() -> bool:
            self.after_step(self.trainer)
            return keep_going()

        self.trainer.run(ask)

    def step(self) -> None:
        """Take one step with each member that has not stopped."""
        for trainer in self.members:
            if not trainer.stopped:
                trainer.step()
                self.after_step(trainer)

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
        members = tuple(self._member(trainer, best, resumable) for trainer in self.members)
        return Model(members).with_project(self.project)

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
            from_elsewhere=bool(self._start and self._start.run.from_elsewhere),
        )
        arrays, history = trainer.weights.named(checkpoint.flat), trainer.history.copy()
        return Member(self.project, trainer.dataset.encoder, arrays, history, record, state)


def fit(
    project: Project,
    dataset: Dataset,
    start: Model | Mapping[str, Array] | None = None,
    tick: Tick = no_tick,
) -> Model:
    """Train to the end. `tick` is called after each step."""
    run = Run(project, dataset, start)
    run.finish(lambda: tick() is None)
    return run.model()


def _trainer(
    project: Project, dataset: Dataset, start: Member | Mapping[str, Array] | None
) -> Trainer:
    if not isinstance(start, Member):
        return Trainer(project.design, dataset, project.training, start)
    if Survey(project.design, dataset.signature).parameter_shapes != start.survey.parameter_shapes:
        raise _does_not_fit()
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
    if record.steps or not record.from_elsewhere:  # else its curves begin here
        trainer.history, trainer.seconds = start.history.copy(), record.train_seconds
    trainer.history.note_changes(then, now, trainer.steps, trainer.epoch)
    trainer.stopped = None if record.stopped == "interrupted" else record.stopped
    return trainer


def _does_not_fit() -> InputError:
    return InputError(
        "The model's weights do not fit the changed design. Add --fresh to start from new weights."
    )


def further(model: Model, project: Project, more_epochs: bool) -> Project:
    """Return the project with the epochs for going on from `model`, counted from its start.

    A run that was cut short goes on to its end, unless the project's epochs are `more_epochs`.
    """
    if len(parts := model.by_design) > 1:
        asked = {"epochs": project.training.epochs} if more_epochs else {}
        return project.in_each(
            lambda recipe: further(parts.pop(0), recipe.with_settings(**asked), more_epochs)
        )
    run, epochs = model.run, project.training.horizon
    done = ceil(run.epochs if model.members[0].state else run.weights_epoch)
    cut_short = run.stopped == "interrupted" or (run.stopped != "epochs" and run.epochs < epochs)
    unfinished = not more_epochs and cut_short and min(m.run.epochs for m in model.members) < epochs
    return project.with_settings(epochs=epochs if unfinished else done + epochs)
