"""How a trained model does on one split, row by row and class by class."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.data.dataset import Dataset, Rows
from engine.evaluation.thresholds import Curves
from engine.messages import InputError, Message, Progress, no_progress
from engine.model import Model
from engine.network.inference import apply_head, classes_of
from engine.shapes import Array
from engine.training.scoring import metrics, quantity_metrics

WORST_ROWS = 50


@dataclass(frozen=True)
class WorstRow:
    place: str
    """The row's line in its file, the picture's file, or else its index."""
    true: object
    predicted: object
    error: float
    """1 less the probability of the true class, or the first target's residual."""
    cells: tuple[str, ...]
    """As named by `Evaluation.columns`."""
    image: Array | None
    """The raw (height, width) or (height, width, channels)."""


@dataclass(frozen=True)
class Classified:
    labels: tuple[object, ...]
    true: Array
    """Class indices."""
    probabilities: Array
    confusion: Array
    """(true class, predicted class)."""

    @property
    def support(self) -> Array:
        return np.asarray(self.confusion.sum(axis=1))

    @property
    @np.errstate(invalid="ignore")
    def precision(self) -> Array:
        """NaN for a class that is never predicted."""
        return np.asarray(self.confusion.diagonal() / self.confusion.sum(axis=0))

    @property
    @np.errstate(invalid="ignore")
    def recall(self) -> Array:
        """NaN for a class with no rows here."""
        return np.asarray(self.confusion.diagonal() / self.support)

    def curves(self, index: int) -> Curves | None:
        return Curves.of(self.true == index, self.probabilities[:, index])


@dataclass(frozen=True)
class Regressed:
    names: tuple[str, ...]
    true: Array
    """(rows, targets), in the targets' own units."""
    predicted: Array

    @property
    def residuals(self) -> Array:
        return np.asarray(self.predicted - self.true)

    @property
    def by_target(self) -> dict[str, dict[str, float]]:
        columns = zip(self.names, self.true.T, self.predicted.T, strict=True)
        return {name: quantity_metrics(true, predicted) for name, true, predicted in columns}


@dataclass(frozen=True)
class Evaluation:
    split: str
    held_out: bool
    """Whether these rows are known never to have been trained on."""
    scores: dict[str, float]
    detail: Classified | Regressed
    columns: tuple[str, ...]
    worst: tuple[WorstRow, ...]


def rows_of(dataset: Dataset, split: str) -> Rows:
    if not (rows := dataset.splits[split]):
        raise InputError(
            "There are no {split} rows. Give that split a share.", split=Message(split)
        )
    return rows


def answers(model: Model, logits: Array) -> Array:
    """Return class indices, or scaled targets, for logits of (rows, outputs)."""
    if model.encoder.targets.task == "classification":
        return classes_of(model.survey.head, logits.T)
    return apply_head(model.survey.head, logits.T).T


def evaluate(
    model: Model, dataset: Dataset, split: str = "test", progress: Progress = no_progress
) -> Evaluation:
    """`dataset` must have been encoded by the model's encoder."""
    model.require_sound()
    rows, targets = rows_of(dataset, split), model.encoder.targets
    logits = model.single.logits(rows.x, partial(progress, 0.5, Message("Predicting")))
    predicted = answers(model, logits)
    detail: Classified | Regressed
    if classes := len(targets.labels):
        counts = np.bincount(rows.y * classes + predicted, minlength=classes**2)
        probabilities = model.single.probabilities(logits)
        detail = Classified(targets.labels, rows.y, probabilities, counts.reshape(classes, classes))
        errors = 1 - probabilities[np.arange(len(rows)), rows.y]
        badness = np.where(predicted != rows.y, 1 + errors, 0)
        true, given = model.labels[rows.y], model.labels[predicted]
    else:
        values = dataset.raw.y[rows.index].reshape(len(rows), -1).astype(float)
        detail = Regressed(targets.names, values, model.encoder.target_scaling.undo(predicted))
        errors = detail.residuals[:, 0]
        badness, true, given = np.abs(errors), values[:, 0], detail.predicted[:, 0]
    worst = []
    for at in np.argsort(-badness, kind="stable")[: min(WORST_ROWS, np.count_nonzero(badness))]:
        place, cells, image = dataset.raw.features.row(int(rows.index[at]))
        worst.append(WorstRow(place, true.item(at), given.item(at), errors.item(at), cells, image))
    raw = dataset.raw
    return Evaluation(
        split=split,
        held_out=split != "train" and raw.split and model.single.holds_out(dataset),
        scores=metrics(dataset, rows, predicted),
        detail=detail,
        columns=raw.features.headings,
        worst=tuple(worst),
    )
