"""A trained model: all that is needed to score raw rows, or to go on training."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np

from engine.data.cautions import Caution, warn
from engine.data.dataset import Dataset
from engine.data.encoder import Encoder, votes_of
from engine.data.new_rows import read_new_rows
from engine.data.scaling import too_large
from engine.data.source import ShapeOnly
from engine.decisions.conformal import USUAL_LEVEL
from engine.decisions.decision import Decision
from engine.design.survey import Survey
from engine.files.model_file import prefixed_arrays, read_members, write_members
from engine.layers.operation import INFERENCE, Mode
from engine.member import Member, ModelRecord, RunRecord, project_of, recipes_of
from engine.messages import InputError, Message, Progress, Tick, no_progress, no_tick
from engine.project import Project
from engine.settling import no_classes, settled_record
from engine.shapes import Array
from engine.speed.threads import in_parallel
from engine.training.answered import Answered, answered_by, averaged
from engine.training.history import History, mean_history
from engine.training.intervals import bias_of
from engine.training.metrics import Marked
from engine.training.scoring import Scores, main_metric
from engine.training.state import GRAVEST_STOP_FIRST

PREDICTED_ROWS = 2**14
"""Encoded at a time on each core, which bounds the memory."""

SPLITS = ("train", "validation", "test")
COMPARED_ROWS = 400
"""Every member answers so many, to measure how far they disagree."""


@dataclass(frozen=True)
class Answers:
    predictions: Array
    """A label or a value for each row, or (rows, targets)."""
    probabilities: Array | None
    """(rows, classes). A quantity has none."""
    cautions: Sequence[Caution] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """One trained network, or several of one project whose answers are averaged."""

    members: tuple[Member, ...]
    record: ModelRecord = field(default_factory=ModelRecord)

    def __repr__(self) -> str:
        targets, count = self.encoders[0].targets, len(self.members)
        facts = [f"predicts {', '.join(targets.names[:3])}", f"{self.parameters:,} parameters"]
        facts += [f"{count} networks"] * (count > 1)
        for split in ("validation", "test"):
            if (score := (self.run.scores.get(split) or {}).get(self.metric)) is not None:
                facts.append(f"{split} {self.metric} {score:.3f}")
        facts += [self.run.stopped] * (self.run.stopped in ("diverged", "interrupted"))
        return f"<Model: {', '.join(facts)}>"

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
    def awaits_data(self) -> bool:
        """Whether it was trained elsewhere, and has yet to be given data by `attach`."""
        return isinstance(self.project.data.source, ShapeOnly)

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

    @cached_property
    def votes(self) -> list[int]:
        """How much each member counts in the mean."""
        return votes_of(self.encoders) * (len(self.members) // len(self.encoders))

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

    def with_project(self, project: Project) -> Model:
        recipes = zip(self.members, recipes_of(project), strict=True)
        return replace(self, members=tuple(replace(m, project=recipe) for m, recipe in recipes))

    @property
    def by_design(self) -> list[Model]:
        """One model for each design of a blend, with that design's members."""
        folds = self.project.data.folds
        return [Model(self.members[n : n + folds]) for n in range(0, len(self.members), folds)]

    def led_by(self, design: int) -> Model:
        """As `Project.led_by`. The answers stay the same."""
        (parts := self.by_design).insert(0, parts.pop(design))
        return replace(self, members=tuple(member for part in parts for member in part.members))

    def on_folds(self, dataset: Dataset) -> list[tuple[Member, Dataset]]:
        """Pair each member with its own fold of data that the model's encoders have encoded."""
        return list(zip(self.members, dataset.folds * len(self.project.recipes), strict=True))

    def holds_out(self, dataset: Dataset) -> bool:
        """Whether the rows that this data holds back are known never to have been trained on."""
        return all(member.holds_out(fold) for member, fold in self.on_folds(dataset))

    @property
    def decision(self) -> Decision:
        """How the members' mean probabilities become the model's own, and then a class."""
        if self.project.threshold and not self.is_settled and len(self.labels):
            raise InputError(
                "The threshold has yet to be chosen for these weights, which needs their data."
            )
        return self.record.decision

    @property
    def metric(self) -> str:
        """The one to lead with."""
        return self.record.metric or main_metric(self.members[0].encoder.targets.task)

    @property
    def is_settled(self) -> bool:
        return self.record.asked == self.project.asked

    @np.errstate(all="ignore")
    def own_answers(self, dataset: Dataset, split: str, tick: Tick = no_tick) -> Answered:
        """As `answered`, before any calibration."""
        if len(self.members) == 1 and (rows := dataset.splits[split]):
            return answered_by(self.single.scorer(dataset, rows), split, tick)
        parts = [(m, rows) for m, fold in self.on_folds(dataset) if (rows := fold.splits[split])]
        outputs = (member.outputs(member.logits(rows.x, tick)) for member, rows in parts)
        answered = averaged(dataset, split, [rows for _, rows in parts], outputs)
        if split != "validation" or not dataset.others:
            return answered
        some = answered.index[:: len(answered.index) // COMPARED_ROWS + 1]
        encoded = [encoder.encode(dataset.raw.x, some) for encoder in self.encoders]
        pairs = zip(self.members, cycle(encoded))
        each = np.array([member.outputs(member.logits(x, tick)) for member, x in pairs], float)
        by_fold = each.reshape(-1, len(encoded), *each.shape[1:]).mean(axis=0)
        chosen = any(member.run.weights == "best" for member in self.members)
        bias, choosing = bias_of(by_fold, answered.squared_errors(), chosen), self.project.choosing
        optimism = choosing.optimism if choosing else None
        return replace(answered, bias=bias._replace(optimism=optimism))

    @np.errstate(all="ignore")
    def calibrated(self, own: Answered) -> Answered:
        return replace(own, outputs=self.record.decision.probabilities(own.outputs))

    def answered(self, dataset: Dataset, split: str, tick: Tick = no_tick) -> Answered:
        """Average, for each row, the members that have it in that split.

        So a validation row is answered out of fold, and a test row by the whole ensemble.
        """
        return self.calibrated(self.own_answers(dataset, split, tick))

    def marked(self, answered: Answered) -> Marked:
        if not answered.classifies:
            return answered.marked()
        return answered.marked(self.decision.classes(answered.outputs), self.decision.positive)

    def scores_of(self, answered: Answered) -> Scores:
        encoder = self.members[0].encoder
        return answered.scores(
            encoder.target_scaling.scale, self.marked(answered), encoder.targets.names
        )

    def settled(
        self, dataset: Dataset, tick: Tick = no_tick, own: Callable[[], Answered] | None = None
    ) -> Model:
        """Return the model with the calibration, threshold and margins that its project asks for.

        `own` gives the `own_answers` for the selection rows, where they are at hand.
        """
        if self.is_settled:
            return self
        own = own or cache(partial(self.own_answers, dataset, dataset.selection_split, tick))
        model = replace(self, record=settled_record(self.record, self.project, dataset, own))
        was_plain = not (self.record.asked or self.project.threshold or model.decision.calibration)
        keeps_scores = was_plain or model.decision == self.record.decision
        return model if keeps_scores else model._with_scores({})

    def scored(
        self, dataset: Dataset, splits: Collection[str] = SPLITS, tick: Tick = no_tick
    ) -> Model:
        """Return the model settled, with its scores on data that its own encoders have encoded."""
        own = cache(partial(self.own_answers, dataset, tick=tick))
        model = self.settled(dataset, tick, partial(own, dataset.selection_split))
        scores = {
            split: rows and model.scores_of(model.calibrated(own(split)))
            for split, rows in dataset.splits.items()
            if split in splits
        }
        members = tuple(
            replace(m, run=m.run.changed(test_held_out=m.holds_out(fold)))
            for m, fold in self.on_folds(dataset)
        )
        return Model(members, model.record)._with_scores(scores)

    def _with_scores(self, scores: Mapping[str, object]) -> Model:
        own, whole = (scores, {}) if len(self.members) == 1 else ({}, scores)
        members = tuple(replace(m, run=m.run.changed(scores=own)) for m in self.members)
        return Model(members, self.record.changed(scores=whole))

    def with_threshold(self, threshold: float) -> Model:
        """Return the model with this probability as its threshold, for the class it looks for."""
        if not len(self.labels):
            raise no_classes()
        if not 0 <= threshold <= 1:
            raise InputError("A threshold is a probability, from 0 to 1.")
        model = self.with_project(self.project.changed(threshold=threshold))._with_scores({})
        decision = self.record.decision.changed(threshold=threshold)
        record = model.record.changed(asked=model.project.asked, decision=decision)
        return replace(model, record=record)

    def bounds(self, predictions: Array, level: float) -> tuple[Array, Array]:
        """Return the ends of intervals that hold the truth in about that share of new rows."""
        if len(self.labels):
            raise InputError("Intervals are for quantities. Classes have their probabilities.")
        if not (margins := self.record.margins):
            raise InputError(
                "This model has no intervals. They are measured on validation rows, so train it "
                "with some, or open it with its data and export it again."
            )
        columns = zip(margins, predictions.reshape(-1, len(margins)).T, strict=True)
        ends = np.stack([each.around(column, level) for each, column in columns], axis=-1)
        lower, upper = ends.reshape(2, *predictions.shape).astype(predictions.dtype)
        return lower, upper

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
        return Answers(self.labels[self.decision.classes(outputs)], outputs, cautions)

    def outputs(
        self,
        inputs: Any,
        mode: Mode = INFERENCE,
        seed: int | None = None,
        progress: Progress = no_progress,
    ) -> Array:
        """Return the model's probabilities or quantities, for what an encoder takes."""
        rows = self.encoders[0].inputs.tidy(inputs)
        count = max(len(rows), 1)
        # Dropout's draws and a batch's statistics would depend on where the rows were cut.
        block = PREDICTED_ROWS if mode == INFERENCE else count

        def mean_outputs(start: int) -> Array:
            tick = partial(progress, 0.8 + 0.1 * start / count, Message("Predicting"))
            total: Any = 0
            for fold, encoder in enumerate(self.encoders):
                encoded = encoder.encode(rows[start : start + block], tick=tick)
                for member in self.members[fold :: len(self.encoders)]:
                    logits = member.logits(encoded, tick, mode, seed)
                    if not np.isfinite(logits).all():  # they would pass for the first class
                        raise too_large()
                    total = total + self.votes[fold] * member.outputs(logits)
            return np.asarray(total / sum(self.votes))

        blocks = in_parallel([partial(mean_outputs, start) for start in range(0, count, block)])
        return self.record.decision.probabilities(np.concatenate(blocks))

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

    def predict_interval(
        self, rows: Any, level: float = USUAL_LEVEL, **mode: Any
    ) -> tuple[Array, Array]:
        """Return the lower and upper `bounds`. The other arguments are those of `answers`."""
        warn((answers := self.answers(rows, **mode)).cautions)
        return self.bounds(answers.predictions, level)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the .npz file, atomically."""
        write_members(self.members, self.record, Path(path))


def load_model(path: str | os.PathLike[str]) -> Model:
    """Read an .npz file of ours, or a network that was trained elsewhere from an .onnx file."""
    return Model(*read_members(Path(path)))
