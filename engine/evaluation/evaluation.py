"""A trained model with its answers for one split: what Results and the report are made from."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.data.dataset import Dataset
from engine.data.targets import Targets
from engine.messages import Message, Progress, no_progress
from engine.model import Model
from engine.shapes import Array
from engine.training.answered import Answered, likeliest
from engine.training.scoring import Scores


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Another threshold gives another `model` and `predicted`, but the very same `answered`."""

    model: Model
    dataset: Dataset
    split: str
    answered: Answered
    scores: Scores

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
        outputs = self.answered.outputs
        return likeliest(outputs) if self.answered.classifies else outputs

    @property
    def positive(self) -> int:
        """The index of the class that is looked for. By default it is the rarest."""
        counts = np.bincount(self.dataset.train.y, minlength=len(self.targets.labels))
        return len(counts) - 1 - int(np.where(counts, counts, np.inf)[::-1].argmin())


def evaluate(
    model: Model, dataset: Dataset, split: str = "test", progress: Progress = no_progress
) -> Evaluation:
    """`dataset` must have been encoded by the model's encoders."""
    model.require_sound()
    answered = model.answered(dataset, split, partial(progress, 0.5, Message("Predicting")))
    return Evaluation(model, dataset, split, answered, answered.scores())
