"""From a project's data settings to encoded rows that are ready to train on."""

import hashlib
from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from engine.data.encoder import ArrayInputs, Encoder, Targets, sample_shape
from engine.data.generated import Generated
from engine.data.source import RawData
from engine.data.sources import AnySource
from engine.data.split import split_rows
from engine.messages import InputError, Message, Progress, no_progress
from engine.settings import Choice, Hints, Option, Settings
from engine.shapes import Array, Signature, Task

TASKS = {
    "auto": Option("Auto", "Classes for text and whole numbers, regression for other numbers."),
    "classification": Option("Classification", "Predict which class a row belongs to."),
    "regression": Option("Regression", "Predict a quantity."),
}
SCALES = {
    "standard": Option("Standard", "Mean 0 and deviation 1, measured on the training rows."),
    "none": Option("None", "The network gets the values as they are."),
}


class DataSettings(Settings):
    source: AnySource = Field(default_factory=Generated.checked)
    task: Annotated[
        str,
        Choice(TASKS),
        Field(title="Task", description="Whether the target is a class or a quantity."),
        Hints(advanced=True),
    ] = "auto"
    validation: Annotated[
        float,
        Field(ge=0, le=0.9, title="Validation share"),
        Field(description="Rows held back to watch for overfitting and to pick the best epoch."),
        Hints(step=0.05, advanced=True),
    ] = 0.15
    test: Annotated[
        float,
        Field(ge=0, le=0.9, title="Test share"),
        Field(description="Rows held back for the final score. They choose nothing."),
        Hints(step=0.05, advanced=True),
    ] = 0.15
    split_seed: Annotated[
        int,
        Field(
            ge=0, le=2**31 - 1, title="Split seed", description="Decides which rows are held back."
        ),
        Hints(advanced=True),
    ] = 0
    scale: Annotated[
        str,
        Choice(SCALES),
        Field(title="Scaling", description="Networks learn best from values of about size 1."),
        Hints(advanced=True),
    ] = "standard"

    @model_validator(mode="after")
    def _leaves_training_rows(self) -> Self:
        if self.validation + self.test > 0.95:
            raise ValueError("the validation and test shares leave too little to train on")
        return self


@dataclass(frozen=True)
class Rows:
    x: Array
    """float32 (rows, features)."""
    y: Array
    """Class indices as (rows,), or scaled targets as (rows, targets)."""
    index: Array
    """Where each row stands in the raw data."""

    def __len__(self) -> int:
        return len(self.x)

    def sample(self, limit: int) -> "Rows":
        """Return at most `limit` rows, the same ones every time."""
        if len(self) <= limit:
            return self
        picked = np.sort(np.random.default_rng(0).choice(len(self), limit, replace=False))
        return Rows(self.x[picked], self.y[picked], self.index[picked])


@dataclass(frozen=True, eq=False)
class Dataset:
    raw: RawData
    encoder: Encoder
    train: Rows
    validation: Rows | None
    test: Rows | None
    fingerprint: str
    """Changes when the rows or their split do."""

    @property
    def signature(self) -> Signature:
        return self.encoder.signature

    @property
    def splits(self) -> dict[str, Rows | None]:
        return {"train": self.train, "validation": self.validation, "test": self.test}

    @property
    def plane(self) -> Array | None:
        """Every raw row's place as (rows, 1 or 2), if the inputs are few enough to draw."""
        return self.raw.x.astype(float) if self.raw.x.shape[1:] in ((1,), (2,)) else None

    @property
    def plane_names(self) -> tuple[str, ...]:
        return self.raw.columns

    def encode_plane(self, places: Array) -> Array:
        """Return what the network reads at places given as in `plane`."""
        return self.encoder.encode(places)


def load_dataset(
    settings: DataSettings, encoder: Encoder | None = None, progress: Progress = no_progress
) -> Dataset:
    """Read, split and encode. A trained model passes its own encoder; else one is fitted."""
    raw = settings.source.load(progress)
    progress(0.9, Message("Splitting and scaling"))
    targets = encoder.targets if encoder else Targets.of(raw.y, _task(settings, raw), raw.targets)
    if raw.split:
        classified = targets.task == "classification"
        strata = targets.indices(raw.y) if classified else np.zeros(len(raw.y), int)
        parts = split_rows(strata, settings.validation, settings.test, settings.split_seed)
    else:
        everything = np.arange(len(raw.y))
        parts = (everything, everything, everything)
    inputs = ArrayInputs(shape=sample_shape(raw.x), columns=raw.columns)
    inputs.tidy(raw.x)  # checked whole, so that a fault is reported at its place in the file
    encoder = encoder or Encoder.fit(
        inputs, targets, raw.x[parts[0]], raw.y[parts[0]], settings.scale != "none"
    )
    train, validation, test = (
        Rows(encoder.encode(raw.x[part]), encoder.encode_targets(raw.y[part]), part)
        for part in parts
    )
    fingerprint = _fingerprint(train, validation, test)
    return Dataset(raw, encoder, train, validation or None, test or None, fingerprint)


def _task(settings: DataSettings, raw: RawData) -> Task:
    if settings.task == "auto":
        return raw.task
    if settings.task == "classification":
        return "classification"
    if raw.y.dtype.kind not in "biuf":
        raise InputError(
            "{name} holds text, so the task cannot be regression.", name=raw.targets[0]
        )
    return "regression"


def _fingerprint(*parts: Rows) -> str:
    digest = hashlib.sha256()
    for rows in parts:
        digest.update(repr(rows.x.shape).encode())
        digest.update(rows.x.ravel().data)
        digest.update(rows.y.astype(np.float32).ravel().data)
    return digest.hexdigest()[:32]
