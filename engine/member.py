"""One trained network. A model has one such member, or several whose answers are averaged."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Annotated, Literal

import numpy as np
from pydantic import Field, NonNegativeFloat, NonNegativeInt

from engine.data.dataset import Dataset, Rows
from engine.data.encoder import Encoder
from engine.data.targets import Targets
from engine.decisions.conformal import Margins
from engine.decisions.decision import Decision
from engine.decisions.profiles import Profile
from engine.design.survey import Survey
from engine.layers.operation import INFERENCE, Mode
from engine.messages import InputError, Tick, no_tick
from engine.network.inference import Inference, apply_head, classes_of, probabilities_of
from engine.network.weights import Weights
from engine.project import Project
from engine.settings import Choice, Settings
from engine.shapes import Array
from engine.training.history import History
from engine.training.metrics import METRICS
from engine.training.scoring import Scorer, Scores
from engine.training.state import Stop, TrainerState, WeightsId


class RunRecord(Settings):
    """How the weights came to be."""

    weights: Literal["latest", "best"]
    weights_step: NonNegativeInt
    weights_epoch: NonNegativeFloat
    steps: NonNegativeInt
    epochs: NonNegativeFloat
    stopped: Stop
    train_seconds: NonNegativeFloat
    threads: int
    data_fingerprint: str
    test_held_out: bool = True
    """False once training has gone on with test rows that may have been trained on."""
    from_elsewhere: bool = False
    """Whether training began in another program, whose steps and rows are not known."""
    scores: dict[str, Scores | None] = Field(default_factory=dict)
    """By split: train, validation and test."""

    @property
    def weights_id(self) -> WeightsId:
        return WeightsId(self.weights, self.weights_step, self.weights_epoch)

    @property
    def selection_split(self) -> str:
        """As `Dataset.selection_split`, for when the data is not at hand."""
        only_train = self.scores.get("train") and not self.scores.get("validation")
        return "train" if only_train else "validation"

    @property
    def selection_scores(self) -> Scores:
        return self.scores.get(self.selection_split) or {}


class ModelRecord(Settings):
    """What belongs to a model as a whole, and not to any one member."""

    scores: dict[str, Scores | None] = Field(default_factory=dict)
    """Those of an ensemble's averaged answers, by split."""
    asked: dict[str, str | None] | None = None
    """What the project asked for when the rest was worked out. None if it has yet to be."""
    metric: Annotated[str, Choice(METRICS)] | None = None
    """The one to lead with."""
    decision: Decision = Decision()
    margins: tuple[Margins, ...] = ()
    """For each target that is a quantity."""
    profiles: tuple[Profile, ...] = ()

    def fits(self, targets: Targets) -> bool:
        classes, calibration = len(targets.labels), self.decision.calibration
        if not classes:
            return self.decision == Decision() and len(self.margins) in (0, len(targets.names))
        has_each = not calibration or len(calibration.shifts) == classes
        return has_each and self.decision.positive < classes and not self.margins


@dataclass(frozen=True, eq=False)
class Member:
    project: Project
    """In a blend, the recipe that this member follows."""
    encoder: Encoder
    arrays: Mapping[str, Array]
    """The weights, by keys such as dense1.weight, in PyTorch's layouts."""
    history: History
    run: RunRecord
    state: TrainerState | None = None
    """Without it, training can go on from the weights, but not as if it had never stopped."""
    dtype: type[np.floating] = np.float32
    """What it computes its answers in."""

    def __getstate__(self) -> dict[str, object]:
        """For pickle. What is cached holds functions, and is worked out again."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.project.design, self.encoder.signature)

    @cached_property
    def weights(self) -> Weights:
        weights = Weights(self.survey, self.dtype)
        weights.load(self.arrays)
        return weights

    def holds_out(self, dataset: Dataset) -> bool:
        """Whether this data's test rows are known never to have been trained on."""
        return self.run.test_held_out and dataset.holds_out(self.encoder, self.run.data_fingerprint)

    def inference(self, mode: Mode = INFERENCE, seed: int | None = None) -> Inference:
        return Inference(self.survey, self.weights, mode, np.random.default_rng(seed))

    def scorer(self, dataset: Dataset, rows: Rows, mode: Mode = INFERENCE, seed: int = 0) -> Scorer:
        dataset = replace(dataset, encoder=self.encoder)  # whose floor the data may have lifted
        return Scorer(self.inference(mode, seed), dataset, rows, self.project.training)

    def logits(
        self, encoded: Array, tick: Tick = no_tick, mode: Mode = INFERENCE, seed: int | None = None
    ) -> Array:
        """Return the last layer's sums as (rows, outputs), for rows as a Dataset holds them."""
        return self.inference(mode, seed).logits(encoded, tick=tick).T

    def outputs(self, logits: Array) -> Array:
        """Turn (rows, outputs) into probabilities, or into numbers in the targets' own units."""
        if self.encoder.targets.labels:
            return probabilities_of(self.survey.head, np.ascontiguousarray(logits.T))
        return self.encoder.quantities(apply_head(self.survey.head, logits.T).T)

    def decode(self, logits: Array) -> Array:
        """Turn (rows, outputs) into labels, or into numbers in the target's own units."""
        if labels := self.encoder.targets.labels:
            return np.asarray(np.array(labels)[classes_of(self.survey.head, logits.T)])
        values = self.outputs(logits)
        return values[:, 0] if values.shape[1] == 1 else values

    def probabilities(self, logits: Array) -> Array:
        if self.encoder.targets.task != "classification":
            raise InputError("This model predicts a quantity, so it has no probabilities.")
        return self.outputs(logits)


def project_of(members: Sequence[Member]) -> Project:
    first, *others = (member.project for member in members[:: members[0].project.data.folds])
    return first.blended_with(others) if others else first


def recipes_of(project: Project) -> list[Project]:
    """Return the project that each member follows: design by design, and fold by fold."""
    return [recipe for recipe in project.recipes for _ in range(project.data.folds)]
