"""A network and settings that suit the data, so that Train gives a good model untouched.

The rule looks only at sizes: how many rows there are, how wide, and how many in each class.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import ceil, log2, sqrt

import numpy as np

from engine.data.dataset import Dataset, DataSettings, prepare
from engine.design.stack import chain, restyle, stack
from engine.layers import Conv, Dense, Gain, Layer, Pool
from engine.messages import InputError, Progress, no_progress
from engine.project import Project
from engine.shapes import is_image, size
from engine.training.settings import TrainingSettings

FOLDS = (5, 3, 2)
MAX_FOLDED_VALUES = 5 * 2**26
"""Each fold encodes the rows anew, and all of them together are kept to 1.3 GB."""
FEW_VALIDATION_ROWS = 20
"""With fewer, one odd row decides which epoch looks best, so the last is kept."""
MAX_RAMPS = 32
MAX_RAMP_INPUTS = 400
MAX_RAMP_VALUES = 2**25
"""Ramps are kept to 128 MB."""


@dataclass(frozen=True)
class Recipe:
    """A network and its training, in terms that suit any amount of data."""

    hidden: tuple[int, ...] = (128, 128)
    conv: tuple[int, ...] = ()
    activation: str = "relu"
    dropout: float = 0.0
    sparsity: float | None = 0.1
    """Of a Gain on the inputs, if there is one. It is divided by √rows, as noise is."""
    lr: float = 0.003
    weight_decay: float = 0.3
    steps: int = 3000

    def project(self, data: DataSettings, dataset: Dataset) -> Project:
        rows, layers = len(dataset.train), list[Layer]()
        if self.sparsity is not None:
            layers.append(Gain(sparsity=float(f"{self.sparsity / sqrt(rows):.2g}")))
        for filters in self.conv:
            layers += [Conv(filters=filters), Pool()]
        layers += [Dense(units=units, dropout=self.dropout) for units in self.hidden]
        design = restyle(chain(layers), activation=self.activation)
        return Project(data=data, design=design, training=self._training(dataset))

    def _training(self, dataset: Dataset) -> TrainingSettings:
        rows = len(dataset.train)
        batch_size = min(max(2 ** round(log2(2 * sqrt(rows))), 32), 512)
        most = max(self.steps // 10, 100)  # an epoch of a few rows is mostly its validation
        epochs = min(max(self.steps // ceil(rows / batch_size), 8), most)
        return TrainingSettings(
            optimizer="adamw",
            lr=self.lr,
            weight_decay=self.weight_decay,
            averaging=True,
            batch_size=batch_size,
            epochs=epochs,
            patience=max(ceil(epochs / 10), 3) if _can_stop_early(dataset) else 0,
        )


CAUTIOUS = Recipe(sparsity=0.4, dropout=0.2, weight_decay=1.0, steps=400)
"""With no rows to say when to stop, training must be too short and strict to learn the noise."""


def _can_stop_early(dataset: Dataset) -> bool:
    return len(dataset.validation or ()) >= FEW_VALIDATION_ROWS


def has_pictures(dataset: Dataset) -> bool:
    """Whether they are large enough for convolutions."""
    shape = dataset.signature.input_shape
    return is_image(shape) and min(shape[1:]) >= 16


def suggest_data(
    data: DataSettings,
    dataset: Dataset,
    progress: Progress = no_progress,
    chosen: Collection[str] = (),
) -> tuple[DataSettings, Dataset]:
    """Give a table its ramps and folds, unless those were `chosen`, and encode it again."""
    if data.source.is_toy or is_image(dataset.signature.input_shape):
        return data, dataset
    wanted = data if "ramps" in chosen else data.changed(ramps=_ramps(data, dataset))
    if "folds" not in chosen:
        added = (wanted.ramps - data.ramps) * _numbers(dataset)
        values = (size(dataset.signature.input_shape) + added) * len(dataset.raw.y)
        fitting = [folds for folds in FOLDS if folds * values <= MAX_FOLDED_VALUES]
        # Two folds train on half of the rows each, which is only worth it where no more can be had.
        with suppress(InputError):
            return with_folds(wanted, dataset, progress, fitting if len(fitting) > 1 else [1])
        wanted = wanted.changed(folds=1)
    return wanted, dataset if wanted == data else prepare(dataset.raw, wanted, progress=progress)


def with_folds(
    data: DataSettings,
    dataset: Dataset,
    progress: Progress = no_progress,
    counts: Sequence[int] = FOLDS,
) -> tuple[DataSettings, Dataset]:
    """Encode the rows in the first number of folds that their groups or times allow."""
    data = data.changed(folds=counts[0])
    try:
        return data, prepare(dataset.raw, data, progress=progress)
    except InputError:
        if len(counts) == 1:
            raise
    return with_folds(data, dataset, progress, counts[1:])


def _numbers(dataset: Dataset) -> int:
    return sum(column.is_numeric for column in dataset.raw.features.columns)


def _ramps(data: DataSettings, dataset: Dataset) -> int:
    """As many as the rows can support. They let a network follow sharp thresholds, as trees do."""
    rows, numbers = len(dataset.train), _numbers(dataset)
    if not numbers or dataset.encoder.inputs.kind != "table" or data.scale == "none":
        return 0
    if dataset.signature.task == "classification":
        # More rows of a class that already dominates say little about where the others lie.
        rows = min(rows, 2 * (rows - int(np.bincount(dataset.train.y).max())))
    room = min(MAX_RAMP_INPUTS, MAX_RAMP_VALUES // len(dataset.raw.y), rows) // numbers
    ramps = min(round(sqrt(rows) / 3), MAX_RAMPS, room)
    return ramps if ramps >= 3 else 0


def suggest(data: DataSettings, dataset: Dataset) -> Project:
    """Return a project for the data as it is. Call `suggest_data` first for the best one."""
    if data.source.is_toy:
        # Small enough to read, and trained for as long as someone cares to watch.
        training = TrainingSettings(lr=0.003, epochs=None)
        return Project(data=data, design=stack([16, 32, 16]), training=training)
    if has_pictures(dataset):
        return Project(data=data, design=stack([64], conv=[16, 32]), training=_fading(dataset))
    recipe = Recipe() if _can_stop_early(dataset) else CAUTIOUS
    if is_image(dataset.signature.input_shape):
        recipe = replace(recipe, sparsity=None)
    return recipe.project(data, dataset)


def _fading(dataset: Dataset) -> TrainingSettings:
    """Run a cosine schedule to its end, and only then go back to the best epoch."""
    rows = len(dataset.train)
    batch_size = 64 if rows > 2000 else 16
    count = min(max(1000 // ceil(rows / batch_size), 6), 30)
    return TrainingSettings(
        lr=0.003,
        batch_size=batch_size,
        epochs=count,
        schedule="cosine",
        patience=count if _can_stop_early(dataset) else 0,
    )
