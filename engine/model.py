"""A trained model: all that is needed to score raw rows, or to go on training."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from engine.data.cautions import Caution, warn
from engine.data.dataset import Dataset
from engine.data.encoder import Encoder
from engine.data.new_rows import read_new_rows
from engine.data.scaling import too_large
from engine.design.survey import Survey
from engine.files.model_file import prefixed_arrays, read_members, write_members
from engine.layers.operation import Mode
from engine.member import Member, RunRecord
from engine.messages import InputError, Message, Progress, Tick, no_progress, no_tick
from engine.project import Project
from engine.shapes import Array
from engine.training.history import History

SPLITS = ("train", "validation", "test")


@dataclass(frozen=True)
class Answers:
    predictions: Array
    """A label or a value for each row, or (rows, targets)."""
    probabilities: Array | None
    """(rows, classes). A quantity has none."""
    cautions: Sequence[Caution] = ()


@dataclass(frozen=True, eq=False)
class Model:
    """One trained network, or several of one project whose answers are averaged."""

    members: tuple[Member, ...]

    @property
    def single(self) -> Member:
        """The network, for all that would be wrong if it were done to one member of several."""
        if len(self.members) > 1:
            raise InputError(
                "This works on a single network, and the model averages {count}.",
                count=len(self.members),
            )
        return self.members[0]

    @property
    def project(self) -> Project:
        return self.members[0].project

    @property
    def labels(self) -> Array:
        """The classes, in the order of `predict_proba`'s columns."""
        return np.array(self.members[0].encoder.targets.labels)

    @property
    def arrays(self) -> dict[str, Array]:
        """The weights, by their keys in the model file."""
        return prefixed_arrays([member.arrays for member in self.members])

    @property
    def run(self) -> RunRecord:
        return self.single.run

    @property
    def history(self) -> History:
        return self.single.history

    @property
    def encoder(self) -> Encoder:
        return self.single.encoder

    @property
    def survey(self) -> Survey:
        return self.single.survey

    def with_project(self, project: Project) -> "Model":
        return Model(tuple(replace(member, project=project) for member in self.members))

    def scored(
        self,
        datasets: Dataset | Sequence[Dataset],
        splits: Collection[str] = SPLITS,
        tick: Tick = no_tick,
    ) -> "Model":
        """Return the model with each member's scores on its own rows."""

        def scored(member: Member, dataset: Dataset) -> Member:
            scores = {
                name: member.scorer(dataset, rows).report(tick) if rows else None
                for name, rows in dataset.splits.items()
                if name in splits
            }
            run = member.run.changed(scores=scores, test_held_out=member.holds_out(dataset))
            return replace(member, run=run)

        each = [datasets] if isinstance(datasets, Dataset) else datasets
        return Model(tuple(scored(*pair) for pair in zip(self.members, each, strict=True)))

    def require_sound(self) -> None:
        """The last finite weights of a run that diverged are usually huge, and mean nothing."""
        if any(m.run.stopped == "diverged" and m.run.weights == "latest" for m in self.members):
            raise InputError(
                "Training diverged, so these weights predict nothing. Lower the learning rate, "
                "reset and train again."
            )

    def answers(
        self,
        rows: Any,
        dropout: bool = False,
        batch_statistics: bool = False,
        seed: int | None = None,
        progress: Progress = no_progress,
        anyway: bool = False,
    ) -> Answers:
        """Answer for each row of a path, a DataFrame or an array.

        `dropout` leaves dropout on, drawn from `seed`, and `batch_statistics` normalises by these
        rows and not by the running averages. Both are mistakes, offered so that they can be seen.
        `anyway` goes on with rows that contradict the training data, or with diverged weights.
        """
        if not anyway:
            self.require_sound()
        new = read_new_rows(rows, self.members[0].encoder, progress, anyway)
        mode = Mode(dropout=dropout, batch_statistics=batch_statistics)
        each = [_answers(member, new.inputs, mode, seed, progress) for member in self.members]
        cautions = new.report.cautions
        if len(each) == 1:
            return replace(each[0], cautions=cautions)
        if not len(self.labels):
            return Answers(
                np.mean([answers.predictions for answers in each], axis=0), None, cautions
            )
        mean = np.mean([np.asarray(answers.probabilities) for answers in each], axis=0)
        return Answers(self.labels[mean.argmax(axis=1)], mean, cautions)

    def predict(self, rows: Any, **mode: Any) -> Array:
        """Return a label or a value for each row. The arguments are those of `answers`."""
        warn((answers := self.answers(rows, **mode)).cautions)
        return answers.predictions

    def predict_proba(self, rows: Any, **mode: Any) -> Array:
        """Return (rows, classes). The arguments are those of `answers`."""
        warn((answers := self.answers(rows, **mode)).cautions)
        if answers.probabilities is None:
            raise InputError("This model predicts a quantity, so it has no probabilities.")
        return answers.probabilities

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the .npz file, atomically."""
        write_members(self.members, Path(path))


def _answers(
    member: Member, inputs: Any, mode: Mode, seed: int | None, progress: Progress
) -> Answers:
    encoded = member.encoder.encode(inputs, tick=partial(progress, 0.8, Message("Scaling")))
    logits = member.logits(encoded, partial(progress, 0.85, Message("Predicting")), mode, seed)
    if not np.isfinite(logits).all():  # they would pass for the first class
        raise too_large()
    classifies = member.encoder.targets.task == "classification"
    return Answers(member.decode(logits), member.probabilities(logits) if classifies else None)


def load_model(path: str | os.PathLike[str]) -> Model:
    return Model(read_members(Path(path)))
