"""From a project's data settings to encoded rows that are ready to train on."""

import hashlib
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from engine.data.array_inputs import require_finite
from engine.data.cautions import Caution
from engine.data.encoder import Encoder
from engine.data.generated import Generated
from engine.data.matching import match_columns
from engine.data.source import RawData
from engine.data.sources import AnySource
from engine.data.split import split_by_time, split_groups, split_rows
from engine.data.table_inputs import NumberInput, TableInputs
from engine.data.tables.columns import Column
from engine.data.tables.frame import Frame
from engine.data.tables.source import TableFile
from engine.data.tables.spelling import matches
from engine.data.targets import Targets
from engine.messages import InputError, Message, Progress, no_progress
from engine.settings import Choice, Hints, Option, Settings
from engine.shapes import Array, Signature, Task

TASKS = {
    "auto": Option("Auto", "Classes for text and a few whole numbers, else regression."),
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
    ramps: Annotated[
        int,
        Field(ge=0, le=64, title="Ramps per number"),
        Field(
            description="Extra inputs for each of a table's numbers, each rising from 0 to 1 "
            "over a part of its range. They make sharp thresholds easy to learn."
        ),
        Hints(
            presets=(0, 4, 8, 16, 32),
            advanced=True,
            when=lambda data: isinstance(data.source, TableFile) and data.scale != "none",
        ),
    ] = 0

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
    def cautions(self) -> list[Caution]:
        """What could change the answer, the gravest first."""
        return self.raw.cautions

    @property
    def splits(self) -> dict[str, Rows | None]:
        return {"train": self.train, "validation": self.validation, "test": self.test}

    @property
    def plane(self) -> Array | None:
        """Every raw row's place as (rows, 1 or 2), if the inputs are few enough to draw."""
        inputs = self.encoder.inputs
        if not (self.raw.table and isinstance(inputs, TableInputs)):
            return self.raw.x.astype(float) if self.raw.x.shape[1:] in ((1,), (2,)) else None
        columns = self.raw.table.features.columns
        fills = [
            r.fill for r in inputs.recipes if isinstance(r, NumberInput) and r.type == "number"
        ]
        if not len(fills) == len(columns) <= 2:
            return None
        places = np.stack([column.values for column in columns], axis=1)
        return np.where(np.isnan(places), fills, places)

    @property
    def plane_names(self) -> tuple[str, ...]:
        return self.raw.columns

    def encode_plane(self, places: Array) -> Array:
        """Return what the network reads at places given as in `plane`."""
        if not self.raw.table:
            return self.encoder.encode(places)
        named = zip(self.plane_names, places.T, strict=True)
        return self.encoder.encode(Frame(tuple(Column(n, "number", v) for n, v in named)))


def load_dataset(
    settings: DataSettings, encoder: Encoder | None = None, progress: Progress = no_progress
) -> Dataset:
    """Read, split and encode. A trained model passes its own encoder; else one is fitted."""
    return prepare(settings.source.load(progress), settings, encoder, progress)


def prepare(
    raw: RawData,
    settings: DataSettings,
    encoder: Encoder | None = None,
    progress: Progress = no_progress,
) -> Dataset:
    """Split and encode rows that have been read. The same arguments give the same result."""
    tick = partial(progress, 0.9, Message("Splitting and scaling"))
    tick()
    raw = _as_in_training(raw, encoder, progress) if encoder else raw
    targets = encoder.targets if encoder else Targets.of(raw.y, _task(settings, raw), raw.targets)
    classified = targets.task == "classification"
    y = targets.indices(raw.y) if classified else raw.y
    tick()
    parts = _split(settings, raw, y if classified else np.zeros(len(y), np.int8))
    encoder = encoder or Encoder.fit(
        raw, targets, y, parts[0], settings.scale != "none", settings.ramps
    )
    y = y if classified else encoder.encode_targets(y)
    x = raw.table.features if raw.table else raw.x
    train, validation, test = (Rows(encoder.encode(x, part, tick), y[part], part) for part in parts)
    if raw.table:
        encoder.hide_own_targets(raw.table.features, train.index, train.y, train.x)
    fingerprint = _fingerprint(train, validation, test)
    return Dataset(raw, encoder, train, validation or None, test or None, fingerprint)


def _as_in_training(raw: RawData, encoder: Encoder, progress: Progress) -> RawData:
    """Take the columns that the model has, whatever would be suggested for the file today."""
    inputs = encoder.inputs
    if isinstance(inputs, TableInputs) != bool(raw.table):
        raise InputError("This model was trained on another kind of data.")
    if encoder.targets.task == "regression":
        require_finite(raw.y, ", ".join(raw.targets))
    if not (raw.table and isinstance(inputs, TableInputs)):
        return raw
    if -1 in matches(encoder.targets.names, raw.targets) or len(raw.targets) != len(
        encoder.targets.names
    ):
        raise encoder.wrong_target()
    features, _ = match_columns(raw.table.cells, inputs.recipes, progress)
    return replace(
        raw, columns=inputs.columns, table=replace(raw.table, features=features[raw.table.rows])
    )


def _split(settings: DataSettings, raw: RawData, strata: Array) -> tuple[Array, Array, Array]:
    validation, test, seed = settings.validation, settings.test, settings.split_seed
    if not raw.split:
        everything = np.arange(len(strata))
        return everything, everything, everything
    if raw.groups is not None:
        return split_groups(raw.groups, validation, test, seed)
    if raw.times is not None:
        return split_by_time(raw.times, validation, test)
    if raw.own_test is None:
        return split_rows(strata, validation, test, seed)
    rest = np.flatnonzero(~raw.own_test)
    train, validated, _ = split_rows(strata[rest], validation, 0, seed)
    return rest[train], rest[validated], np.flatnonzero(raw.own_test & (test > 0))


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
