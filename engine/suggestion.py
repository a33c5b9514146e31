"""A network and settings that suit the data, so that Train gives a good model untouched."""

from engine.data.dataset import Dataset, DataSettings
from engine.design.stack import stack
from engine.project import Project
from engine.shapes import is_image
from engine.training.settings import TrainingSettings


def suggest_data(data: DataSettings, dataset: Dataset) -> tuple[DataSettings, Dataset]:
    return data, dataset


def suggest(data: DataSettings, dataset: Dataset) -> Project:
    shape, rows = dataset.signature.input_shape, len(dataset.train)
    if data.source.is_toy:
        # Small enough to read, and trained for as long as someone cares to watch.
        design, training = stack([16, 32, 16]), TrainingSettings(lr=0.003, epochs=None)
    elif is_image(shape) and min(shape[1:]) >= 16:
        design = stack([64], conv=[16, 32])
        training = TrainingSettings(
            lr=0.002, batch_size=64, epochs=10, schedule="cosine", patience=5
        )
    else:
        design = stack([128, 64])
        training = TrainingSettings(batch_size=32 if rows < 5000 else 128, epochs=100, patience=20)
    return Project(data=data, design=design, training=training)
