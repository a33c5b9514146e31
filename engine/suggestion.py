"""A network and settings that suit the data, so that Train gives a good model untouched.

The rule looks only at sizes: how many rows there are, how wide, and how many in each class.
"""

from math import ceil, log2

import numpy as np

from engine.data.dataset import Dataset, DataSettings, prepare
from engine.design.stack import stack
from engine.messages import Progress, no_progress
from engine.project import Project
from engine.shapes import is_image
from engine.training.settings import TrainingSettings

FEW_ROWS = 500
FEW_VALIDATION_ROWS = 50
"""With fewer, one odd row decides which epoch looks best, so the last is kept."""
MAX_RAMPS = 32
MAX_RAMP_INPUTS = 400
MAX_RAMP_VALUES = 2**25
"""Ramps are kept to 128 MB."""


def suggest_data(
    data: DataSettings, dataset: Dataset, progress: Progress = no_progress
) -> tuple[DataSettings, Dataset]:
    """Give a table's numbers as many ramps as its rows can support, and encode it again.

    Ramps let a network follow sharp thresholds, which is where trees otherwise beat it.
    """
    rows, numbers = len(dataset.train), sum(c.is_numeric for c in dataset.raw.features.columns)
    if not numbers or dataset.encoder.inputs.kind != "table" or data.scale == "none":
        return data, dataset
    if dataset.signature.task == "classification":
        # More rows of a class that already dominates say little about where the others lie.
        rows = min(rows, 2 * (rows - int(np.bincount(dataset.train.y).max())))
    room = min(MAX_RAMP_INPUTS, MAX_RAMP_VALUES // len(dataset.raw.y), rows) // numbers
    ramps = min(round(rows**0.5 / 3), MAX_RAMPS, room)
    if ramps < 3 or ramps == data.ramps:
        return data, dataset
    data = data.changed(ramps=ramps)
    return data, prepare(dataset.raw, data, progress=progress)


def suggest(data: DataSettings, dataset: Dataset) -> Project:
    """Return a project for the data as it is. Call `suggest_data` first for the best one."""
    shape, rows = dataset.signature.input_shape, len(dataset.train)
    if data.source.is_toy:
        # Small enough to read, and trained for as long as someone cares to watch.
        design, training = stack([16, 32, 16]), TrainingSettings(lr=0.003, epochs=None)
    elif is_image(shape) and min(shape[1:]) >= 16:
        design = stack([64], conv=[16, 32])
        training = _fading(
            dataset, batch_size=64 if rows > 2000 else 16, steps=1000, epochs=(6, 30)
        )
    elif rows < FEW_ROWS:
        design = stack([128], dropout=0.3)
        training = _fading(dataset, batch_size=32, steps=500, epochs=(8, 200))
    else:
        design = stack([256, 128], dropout=0.2)
        batch_size = min(max(2 ** round(log2(2 * rows**0.5)), 32), 512)
        training = _fading(dataset, batch_size, steps=4000, epochs=(8, 200))
    return Project(data=data, design=design, training=training)


def _fading(
    dataset: Dataset, batch_size: int, steps: int, epochs: tuple[int, int]
) -> TrainingSettings:
    """Run a cosine schedule to its end, and only then go back to the best epoch.

    Stopping sooner is a gamble when the validation rows are few and their loss is noisy.
    """
    count = min(max(steps // ceil(len(dataset.train) / batch_size), epochs[0]), epochs[1])
    return TrainingSettings(
        lr=0.003,
        batch_size=batch_size,
        epochs=count,
        schedule="cosine",
        patience=count if len(dataset.validation or ()) >= FEW_VALIDATION_ROWS else 0,
    )
