"""A trained model with its answers for one split: what Results and the report are made from."""

from dataclasses import dataclass
from functools import partial

from engine.data.dataset import Dataset
from engine.data.targets import Targets
from engine.messages import Message, Progress, no_progress
from engine.model import Model
from engine.project import Project
from engine.shapes import Array
from engine.training.answered import Answered
from engine.training.metrics import Marked
from engine.training.scoring import Scores


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Another threshold gives another `model` and `predicted`, but the very same `answered`."""

    model: Model
    dataset: Dataset
    split: str
    answered: Answered
    marked: Marked
    scores: Scores
    own: dict[str, Answered]
    """The answers before calibration, for each split that has needed them."""

    @property
    def targets(self) -> Targets:
        return self.dataset.encoder.targets

    @property
    def held_out(self) -> bool:
        """Whether these rows are known never to have been trained on."""
        is_split = self.split != "train" and self.dataset.raw.split
        return is_split and self.model.holds_out(self.dataset)

    @property
    def predicted(self) -> Array:
        """What the model says of each row: class indices, or (rows, targets) in their own units."""
        return self.marked.said

    @property
    def positive(self) -> int:
        """The index of the class that is looked for."""
        return self.model.decision.positive

    def as_asked(self, project: Project, progress: Progress = no_progress) -> Evaluation:
        """Take on the project's metric, threshold and calibration, for the same weights."""
        model = self.model.with_project(self.model.project.changed(**project.asked))
        return evaluate(model, self.dataset, self.split, progress, self)


def evaluate(
    model: Model,
    dataset: Dataset,
    split: str = "test",
    progress: Progress = no_progress,
    earlier: Evaluation | None = None,
) -> Evaluation:
    """`dataset` must have been encoded by the model's encoders.

    An `earlier` evaluation of the same weights spares the networks from running again.
    """
    model.require_sound()
    known, tick = (
        dict(earlier.own if earlier else {}),
        partial(progress, 0.5, Message("Predicting")),
    )

    def own(split: str) -> Answered:
        if split not in known:
            known[split] = model.own_answers(dataset, split, tick)
        return known[split]

    model = model.settled(dataset, tick, partial(own, dataset.selection_split))
    answered = model.calibrated(own(split))
    calibration = model.decision.calibration
    if earlier and (earlier.split, earlier.model.decision.calibration) == (split, calibration):
        answered = earlier.answered
    marked, scores = model.marked(answered), model.scores_of(answered)
    return Evaluation(model, dataset, split, answered, marked, scores, known)
