"""A trained model: all that is needed to score raw rows, or to go on training."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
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
from engine.layers.operation import INFERENCE, Mode
from engine.member import Member, ModelRecord, RunRecord, project_of, recipes_of
from engine.messages import InputError, Message, Progress, Tick, no_progress, no_tick
from engine.project import Project
from engine.shapes import Array
from engine.training.answered import Answered, likeliest
from engine.training.history import History, mean_history
from engine.training.scoring import Scores
from engine.training.state import GRAVEST_STOP_FIRST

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
    record: ModelRecord = field(default_factory=ModelRecord)

    @property
    def single(self) -> Member:
        """The network, for all that would be wrong if it were done to one member of several."""
        if len(self.members) > 1:
            raise InputError(
                "This works on a single network, and the model averages {count}.",
                count=len(self.members),
            )
        return self.members[0]

    @cached_property
    def project(self) -> Project:
        return project_of(self.members)

    @property
    def labels(self) -> Array:
        """The classes, in the order of `predict_proba`'s columns."""
        return np.array(self.members[0].encoder.targets.labels)

    @property
    def arrays(self) -> dict[str, Array]:
        """The weights, by their keys in the model file."""
        return prefixed_arrays([member.arrays for member in self.members])

    @cached_property
    def run(self) -> RunRecord:
        """For an ensemble: its furthest member's record, with the scores of the average."""
        if len(self.members) == 1:
            return self.single.run
        runs = [member.run for member in self.members]
        return max(runs, key=lambda run: run.epochs).changed(
            stopped=min((run.stopped for run in runs), key=GRAVEST_STOP_FIRST.index),
            train_seconds=sum(run.train_seconds for run in runs),
            data_fingerprint=runs[0].data_fingerprint,
            test_held_out=all(run.test_held_out for run in runs),
            scores=self.record.scores,
        )

    @property
    def parameters(self) -> int:
        return sum(member.survey.parameters for member in self.members)

    @property
    def encoders(self) -> tuple[Encoder, ...]:
        """One for each fold. Pass them to `load_dataset` to get the model's own rows again."""
        return tuple(member.encoder for member in self.members[: self.project.data.folds])

    @property
    def history(self) -> History:
        """For an ensemble: the mean of its members' curves."""
        return mean_history([member.history for member in self.members])

    @property
    def encoder(self) -> Encoder:
        return self.single.encoder

    @property
    def survey(self) -> Survey:
        return self.single.survey

    def with_project(self, project: Project) -> "Model":
        recipes = zip(self.members, recipes_of(project), strict=True)
        return replace(self, members=tuple(replace(m, project=recipe) for m, recipe in recipes))

    @property
    def by_design(self) -> list["Model"]:
        """One model for each design of a blend, with that design's members."""
        folds = self.project.data.folds
        return [Model(self.members[n : n + folds]) for n in range(0, len(self.members), folds)]

    def led_by(self, design: int) -> "Model":
        """As `Project.led_by`. The answers stay the same."""
        (parts := self.by_design).insert(0, parts.pop(design))
        return replace(self, members=tuple(member for part in parts for member in part.members))

    def on_folds(self, dataset: Dataset) -> list[tuple[Member, Dataset]]:
        """Pair each member with its own fold of data that the model's encoders have encoded."""
        return list(zip(self.members, dataset.folds * len(self.project.recipes), strict=True))

    def holds_out(self, dataset: Dataset) -> bool:
        """Whether the rows that this data holds back are known never to have been trained on."""
        return all(member.holds_out(fold) for member, fold in self.on_folds(dataset))

    def answered(self, dataset: Dataset, split: str, tick: Tick = no_tick) -> Answered:
        """Average, for each row, the members that have it in that split.

        So a validation row is answered out of fold, and a test row by the whole ensemble.
        """
        parts = [(m, rows) for m, fold in self.on_folds(dataset) if (rows := fold.splits[split])]
        if not parts:
            raise InputError(
                "There are no {split} rows. Give that split a share.", split=Message(split)
            )
        index, counts = np.unique_counts(np.concatenate([rows.index for _, rows in parts]))
        targets, y = self.members[0].encoder.targets, dataset.raw.y[index]
        sums = np.zeros((len(index), len(targets.labels or targets.names)))
        for member, rows in parts:
            sums[index.searchsorted(rows.index)] += member.outputs(member.logits(rows.x, tick))
        truth = targets.indices(y) if targets.labels else y.reshape(sums.shape).astype(float)
        return Answered(index, truth, sums / counts[:, None])

    def scored(
        self, dataset: Dataset, splits: Collection[str] = SPLITS, tick: Tick = no_tick
    ) -> "Model":
        """Return the model with its scores on data that its own encoders have encoded."""
        asked = {name: rows for name, rows in dataset.splits.items() if name in splits}
        scores: dict[str, Scores | None] = dict.fromkeys(asked)
        for name, rows in asked.items():
            if rows and len(self.members) == 1:
                scores[name] = self.single.scorer(dataset, rows).report(tick)
            elif rows:
                scale = dataset.encoder.target_scaling.scale
                scores[name] = self.answered(dataset, name, tick).scores(scale)
        own, whole = (scores, {}) if len(self.members) == 1 else ({}, scores)
        members = tuple(
            replace(m, run=m.run.changed(scores=own, test_held_out=m.holds_out(fold)))
            for m, fold in self.on_folds(dataset)
        )
        return Model(members, self.record.changed(scores=whole))

    @property
    def is_sound(self) -> bool:
        """The last finite weights of a run that diverged are usually huge, and mean nothing."""
        return all(m.run.stopped != "diverged" or m.run.weights == "best" for m in self.members)

    def require_sound(self) -> None:
        if not self.is_sound:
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
        outputs, cautions = self.outputs(new.inputs, mode, seed, progress), new.report.cautions
        if not len(self.labels):
            return Answers(outputs[:, 0] if outputs.shape[1] == 1 else outputs, None, cautions)
        return Answers(self.labels[likeliest(outputs)], outputs, cautions)

    def outputs(
        self,
        inputs: Any,
        mode: Mode = INFERENCE,
        seed: int | None = None,
        progress: Progress = no_progress,
    ) -> Array:
        """Return the members' mean probabilities or quantities, for what an encoder takes."""
        total: Any = 0
        for fold, encoder in enumerate(self.encoders):
            share = 0.8 + 0.1 * fold / len(self.encoders)
            encoded = encoder.encode(inputs, tick=partial(progress, share, Message("Scaling")))
            tick = partial(progress, share, Message("Predicting"))
            for member in self.members[fold :: len(self.encoders)]:
                logits = member.logits(encoded, tick, mode, seed)
                if not np.isfinite(logits).all():  # they would pass for the first class
                    raise too_large()
                total = total + member.outputs(logits)
        return np.asarray(total / len(self.members))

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
        write_members(self.members, self.record, Path(path))


def load_model(path: str | os.PathLike[str]) -> Model:
    return Model(*read_members(Path(path)))
