"""Permutation importance: how much worse the model does when one column is shuffled."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.data.dataset import Dataset
from engine.messages import Message, Progress, no_progress
from engine.model import Model
from engine.network.inference import apply_head, classes_of
from engine.shapes import Array
from engine.training.scoring import metrics

SCORED_ROWS = 3000
REPEATS = 5


@dataclass(frozen=True)
class Importance:
    column: str
    drop: float
    """In balanced accuracy, so that a rare class counts, or in R²."""
    deviation: float
    """Of the drop, between shuffles."""


def importances(
    model: Model, dataset: Dataset, split: str = "validation", progress: Progress = no_progress
) -> list[Importance]:
    """Return the data's own columns, the most important first. Images have none."""
    member, head, inputs = model.members[0], model.members[0].survey.head, dataset.encoder.inputs
    rows = (dataset.splits[split] or dataset.train).sample(SCORED_ROWS)
    key = "balanced_accuracy" if len(model.labels) else "r2"
    rng = np.random.default_rng(0)

    def scored(x: Array, share: float) -> float:
        logits = member.logits(x, partial(progress, share, Message("Shuffling columns")))
        said = classes_of(head, logits.T) if len(model.labels) else apply_head(head, logits.T).T
        return metrics(dataset, rows, said)[key]

    def shuffled(column: int) -> Array:
        order = rng.permutation(len(rows))
        x, part = rows.x.copy(), inputs.made_from(column)
        x[:, part] = rows.x[:, part][order]  # all the inputs of one column move together
        return x

    intact, found = scored(rows.x, 0), []
    for column, name in enumerate(columns := inputs.columns):
        drops = [intact - scored(shuffled(column), column / len(columns)) for _ in range(REPEATS)]
        found.append(Importance(name, float(np.mean(drops)), float(np.std(drops))))
    return sorted(found, key=lambda importance: -importance.drop)
