"""What the network predicts, in the form that suits the data."""

from dataclasses import dataclass

import numpy as np

from engine.data.dataset import Dataset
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
    return dataset.encoder.target_scaling.undo(encoded)[:, 0]


class PredictionProbe(Instrument[Prediction]):
    def __init__(self, trainer: Trainer) -> None:
        super().__init__(trainer)
        self.dataset = dataset = trainer.dataset
        self.classifies = dataset.signature.task == "classification"
        self.inference = Inference(trainer.survey, trainer.weights)
        self.split = "validation" if dataset.validation else "train"
        self.scored = (dataset.validation or dataset.train).sample(SCORED_ROWS)
        self.plane = dataset.plane
        if self.plane is not None:
            self._lay_grid(self.plane)

    def _lay_grid(self, plane: Array) -> None:
        low, high = plane.min(axis=0), plane.max(axis=0)
        margin = np.where(high > low, high - low, 1) * (0.08 if len(plane) > 10 else 0.3)
        self.low, self.high = low - margin, high + margin
        if reach := self.dataset.raw.reach:
            self.low, self.high = np.full(2, -reach), np.full(2, reach)
        affordable = (GRID_MULTIPLY_ADDS / self.trainer.survey.multiply_adds) ** 0.5
        side = CURVE_POINTS if len(low) == 1 else int(np.clip(affordable, 32, 96))
        centres = (np.arange(side) + 0.5) / side
        axes = [
            start + centres * (end - start) for start, end in zip(self.low, self.high, strict=True)
        ]
        grid = np.stack(np.meshgrid(*axes), axis=-1)
        self.grid_shape = grid.shape[:-1]
        self.grid = self.dataset.encode_plane(grid.reshape(-1, len(low)))

        def points(split: str, limit: int) -> Points | None:
            if not (rows := self.dataset.splits[split]):
                return None
            rows = rows.sample(limit)
            y = rows.y if self.classifies else _first_target(self.dataset, rows.y)
            return Points(plane[rows.index], y)

        self.train = points("train", SHOWN_ROWS)
        self.held_out = points("validation", SHOWN_ROWS // 4) if self.dataset.raw.split else None

    def read(self) -> Prediction:
        trainer, dataset = self.trainer, self.dataset
        head, targets = trainer.survey.head, dataset.encoder.targets
        labels = tuple(map(str, targets.labels))
        epoch = trainer.best.epoch if trainer.holds_best else trainer.epoch
        logits = self.inference.logits(self.scored.x if self.plane is None else self.grid)
        if self.plane is not None:
            assert self.train
            values = probabilities_of(head, logits) if self.classifies else self._numbers(logits)
            values = values.reshape(*self.grid_shape, -1)
            return Field(
                self.low,
                self.high,
                values,
                self.train,
                self.held_out,
                dataset.plane_names,
                targets.names[0],
                labels,
                is_drawn=bool(dataset.raw.reach),
            )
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
