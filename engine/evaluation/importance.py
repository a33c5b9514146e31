"""Permutation importance: how much worse the model does when one column is shuffled."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.data.dataset import Dataset
from engine.evaluation.evaluation import answers, rows_of
from engine.messages import Message, Progress, no_progress
from engine.model import Model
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
    rows, inputs = rows_of(dataset, split).sample(SCORED_ROWS), model.encoder.inputs
    key = "balanced_accuracy" if model.encoder.targets.labels else "r2"
    rng = np.random.default_rng(0)

    def scored(x: Array, share: float) -> float:
        logits = model.single.logits(x, partial(progress, share, Message("Shuffling columns")))
        return metrics(dataset, rows, answers(model, logits))[key]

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
