"""Reading a project's data. It touches no Qt object, so it can run on any thread."""

from dataclasses import dataclass

from engine.data.dataset import Dataset, DataSettings, load_dataset
from engine.data.drawn import Drawn
from engine.data.encoder import Encoder
from engine.data.source import ShapeOnly
from engine.messages import InputError, Message, Progress
from engine.suggestion import suggest_data


@dataclass(frozen=True)
class Loaded:
    data: DataSettings
    dataset: Dataset | None = None
    error: Message | None = None
    """What a drawing still lacks. It is kept all the same, so that it can be finished."""


def load_data(data: DataSettings, progress: Progress, encoder: Encoder | None = None) -> Loaded:
    if isinstance(data.source, ShapeOnly):
        return Loaded(data)
    try:
        return Loaded(data, load_dataset(data, encoder, progress))
    except InputError as error:
        if isinstance(data.source, Drawn):
            return Loaded(data, error=error.message)
        raise


def load_suggested(data: DataSettings, progress: Progress) -> Loaded:
    """Encode the rows as the command line does when it suggests a network."""
    plain = load_data(data.changed(ramps=0), progress)
    return Loaded(*suggest_data(plain.data, plain.dataset, progress)) if plain.dataset else plain
