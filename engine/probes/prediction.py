"""What the network predicts, in the form that suits the data."""

from dataclasses import dataclass, replace

import numpy as np

from engine.data.dataset import Dataset, Rows
from engine.network.inference import Inference, apply_head, classes_of, probabilities_of
from engine.probes.instrument import Instrument
from engine.shapes import Array
from engine.training.trainer import Trainer

SHOWN_ROWS = 600
SCORED_ROWS = 2000
GRID_MULTIPLY_ADDS = 10**8
CURVE_POINTS = 300


@dataclass(frozen=True, eq=False)
class Points:
    x: Array
    """(rows, 1 or 2), in the data's own units."""
    y: Array
    """Class indices, or the first target in its own units."""


@dataclass(frozen=True)
class Field:
    """The prediction all over a line or a plane of inputs."""

    low: Array
    high: Array
    values: Array
    """(points, outputs) or (rows, columns, outputs), with row 0 at the lowest second input.
    The outputs are the probability of each class, or the first target."""
    train: Points
    held_out: Points | None
    inputs: tuple[str, ...]
    target: str
    labels: tuple[str, ...]
    """Of the classes. A quantity has none."""
    is_drawn: bool = False
    """Whether the points were drawn by hand. Each label is then the number of its colour."""


@dataclass(frozen=True)
class Confusion:
    counts: Array
    """(true class, predicted class)."""
    labels: tuple[str, ...]
    split: str
    epoch: float
    """Of the weights that were read. During a run, that may be a little while ago."""


@dataclass(frozen=True)
class Agreement:
    true: Array
    predicted: Array
    split: str
    epoch: float


Prediction = Field | Confusion | Agreement


def _first_target(dataset: Dataset, encoded: Array) -> Array:
    return dataset.encoder.quantities(encoded)[:, 0]


def empty_field(dataset: Dataset) -> Field | None:
    """Return the range and the points of data with one or two inputs, and no values yet."""
    if (plane := dataset.plane) is None:
        return None
    low, high = plane.min(axis=0), plane.max(axis=0)
    margin = np.where(high > low, high - low, 1) * (0.08 if len(plane) > 10 else 0.3)
    low, high = low - margin, high + margin
    if reach := dataset.raw.reach:
        low, high = np.full(2, -reach), np.full(2, reach)
    targets = dataset.encoder.targets

    def points(rows: Rows, limit: int) -> Points:
        rows = rows.sample(limit)
        y = rows.y if targets.labels else _first_target(dataset, rows.y)
        return Points(plane[rows.index], y)

    held_out = dataset.validation if dataset.raw.split else None
    return Field(
        low,
        high,
        np.empty(0),
        points(dataset.train, SHOWN_ROWS),
        points(held_out, SHOWN_ROWS // 4) if held_out else None,
        dataset.plane_names,
        targets.names[0],
        tuple(map(str, targets.labels)),
        is_drawn=bool(reach and targets.labels),
    )


def cell_middles(field: Field, side: int) -> Array:
    """Return places all over a field, as (points, 1) or (rows, columns, 2)."""
    middles = np.linspace(field.low, field.high, 2 * side + 1)[1::2]
    return np.stack(np.meshgrid(*middles.T), axis=-1)


class PredictionProbe(Instrument[Prediction]):
    time_share = 0.055

    def __init__(self, trainer: Trainer) -> None:
        super().__init__(trainer)
        self.dataset = dataset = trainer.dataset
        self.classifies = dataset.signature.task == "classification"
        self.inference = Inference(trainer.survey, trainer.weights)
        self.split = "validation" if dataset.validation else "train"
        self.scored = (dataset.validation or dataset.train).sample(SCORED_ROWS)
        self.field = field = empty_field(dataset)
        if field:
            affordable = (GRID_MULTIPLY_ADDS / trainer.survey.multiply_adds) ** 0.5
            side = CURVE_POINTS if len(field.low) == 1 else int(np.clip(affordable, 32, 96))
            places = cell_middles(field, side)
            self.grid_shape = places.shape[:-1]
            self.grid = dataset.encode_plane(places.reshape(-1, len(field.low)))

    def read(self) -> Prediction:
        trainer, dataset = self.trainer, self.dataset
        head, targets = trainer.survey.head, dataset.encoder.targets
        labels = tuple(map(str, targets.labels))
        epoch = trainer.best.epoch if trainer.holds_best else trainer.epoch
        logits = self.inference.logits(self.grid if self.field else self.scored.x)
        if self.field:
            values = probabilities_of(head, logits) if self.classifies else self._numbers(logits)
            return replace(self.field, values=values.reshape(*self.grid_shape, -1))
        if not self.classifies:
            return Agreement(
                _first_target(dataset, self.scored.y), self._numbers(logits), self.split, epoch
            )
        classes = len(labels)
        cells = np.bincount(
            self.scored.y * classes + classes_of(head, logits), minlength=classes**2
        )
        return Confusion(cells.reshape(classes, classes), labels, self.split, epoch)

    def _numbers(self, logits: Array) -> Array:
        return _first_target(self.dataset, apply_head(self.trainer.survey.head, logits).T)
