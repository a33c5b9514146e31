"""From a project's data settings to encoded rows that are ready to train on."""

import hashlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import zip_longest
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from engine.data.array_inputs import require_finite
from engine.data.cautions import Caution, ranked
from engine.data.copies import Copies
from engine.data.cuts import Cuts
from engine.data.encoder import Encoder
from engine.data.folds import into_folds
from engine.data.generated import Generated
from engine.data.holdout import Holdout, Shares, by_position, hold_out
from engine.data.source import RawData
from engine.data.sources import AnySource
from engine.data.split import Parts
from engine.data.split_cautions import split_cautions
from engine.data.table_inputs import TableInputs
from engine.data.tables.frame import Frame
from engine.data.tables.questions import unsettled
from engine.data.tables.source import TableSource
from engine.data.tables.spelling import matches
from engine.data.target_checks import odd_targets, target_cautions, target_keys
from engine.data.targets import Targets
from engine.messages import InputError, Message, Progress, no_progress
from engine.settings import Choice, Hints, Option, Settings
from engine.shapes import Array, Signature, Task
from engine.speed.threads import MANY_ROWS, in_parallel

TASKS = {
    "auto": Option("Auto", "Classes for text and a few whole numbers, else regression."),
    "classification": Option("Classification", "Predict which class a row belongs to."),
    "regression": Option("Regression", "Predict a quantity."),
}
SCALES = {
    "standard": Option("Standard", "Mean 0 and deviation 1, measured on the training rows."),
    "none": Option("None", "The network gets the values as they are."),
}
ODD_TARGETS = {
    "leave-out": Option("Leave out", "It is taken for a slip of the keyboard, and named."),
    "keep": Option("Keep", "It is named, and used like any other."),
}
MAX_FOLDS = 20
Encoders = Encoder | Sequence[Encoder] | None
"""A trained model's own: one for each fold."""
_PREPARING = Message("Splitting and scaling")


class DataSettings(Settings):
    source: AnySource = Field(default_factory=Generated.checked)
    task: Annotated[
        str,
        Choice(TASKS),
        Field(title="Task", description="Whether the target is a class or a quantity."),
        Hints(advanced=True),
    ] = "auto"
    folds: Annotated[
        int,
        Field(ge=1, le=MAX_FOLDS, title="Folds"),
        Field(
            description="Trains that many networks, each validated on its own part of the rows, "
            "and averages their answers. 1 is one plain network."
        ),
        Hints(presets=(1, 3, 5, 10)),
    ] = 1
    validation: Annotated[
        float,
        Field(ge=0, le=0.9, title="Validation share"),
        Field(description="Rows held back to watch for overfitting and to pick the best epoch."),
        Hints(step=0.05, advanced=True, when=lambda data: data.folds == 1),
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
            when=lambda data: isinstance(data.source, TableSource) and data.scale != "none",
        ),
    ] = 0
    odd_targets: Annotated[
        str,
        Choice(ODD_TARGETS),
        Field(title="Odd targets"),
        Field(description="What becomes of a row whose target is far beyond all the others."),
        Hints(advanced=True, when=lambda data: data.source.is_users),
    ] = "leave-out"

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

    def sample(self, limit: int) -> Rows:
        """Return at most `limit` rows, the same ones every time."""
        if len(self) <= limit:
            return self
        picked = np.sort(np.random.default_rng(0).choice(len(self), limit, replace=False))
        return Rows(self.x[picked], self.y[picked], self.index[picked])


@dataclass(frozen=True, eq=False)
class Dataset:
    """With folds it is the first of them, and carries the others."""

    raw: RawData
    holdout: Holdout
    """How the rows were split before any folds, and which of them belong together."""
    encoder: Encoder
    train: Rows
    validation: Rows | None
    test: Rows | None
    fingerprint: str
    """Changes when the rows or their split do."""
    cautions: list[Caution] = field(default_factory=list)
    """What could change the answer, the gravest first."""
    followed: Cuts | None = None
    """An earlier model's cuts, if none of the rows that it trained on is held back here."""
    others: tuple[Dataset, ...] = ()

    @cached_property
    def _alone(self) -> Dataset:
        return replace(self, others=())

    @property
    def folds(self) -> tuple[Dataset, ...]:
        """Each has its own training rows, validation rows and encoding. All share the test rows."""
        return (self._alone, *self.others) if self.others else (self,)

    @property
    def signature(self) -> Signature:
        return self.encoder.signature

    @property
    def notes(self) -> list[Message]:
        """The cautions, and then the routine remarks."""
        return [*(caution.message for caution in self.cautions), *self.raw.notes]

    def holds_out(self, encoder: Encoder, fingerprint: str) -> bool:
        """Whether a model that was trained with these is known not to have seen the test rows."""
        followed = self.followed is not None and self.followed == encoder.cuts
        return followed or fingerprint == self.fingerprint

    @property
    def selection_split(self) -> str:
        """The split that models are compared and chosen by. It is never the test rows."""
        return "validation" if self.validation else "train"

    @property
    def selection_rows(self) -> Rows:
        return self.validation or self.train

    @property
    def splits(self) -> dict[str, Rows | None]:
        return {"train": self.train, "validation": self.validation, "test": self.test}

    @property
    def plane(self) -> Array | None:
        """Every raw row's place as (rows, 1 or 2), if the inputs are few enough to draw."""
        return self.raw.features.plane(self.encoder.inputs)

    @property
    def plane_names(self) -> tuple[str, ...]:
        return self.raw.columns

    def encode_plane(self, places: Array) -> Array:
        """Return what the network reads at places given as in `plane`."""
        return self.encoder.encode(self.raw.features.at(places))

    @property
    def parts(self) -> Parts:
        train, validation, test = (
            rows.index if rows else np.arange(0) for rows in self.splits.values()
        )
        return train, validation, test

    def without(
        self, names: Iterable[str], settings: DataSettings, progress: Progress = no_progress
    ) -> Dataset:
        """Return the same rows in the same parts, encoded afresh without some columns."""
        if not set(self.raw.columns) - (names := set(names)):
            raise InputError("No column would be left to predict from.")
        raw = replace(self.raw, features=self.raw.features.without(names))
        first, *others = (
            _encode(raw, settings, self.holdout, fold.parts, None, progress) for fold in self.folds
        )
        return replace(first, others=tuple(others))


def without_columns(settings: DataSettings, names: Iterable[str]) -> DataSettings:
    """Return the settings with those columns left out."""
    return settings.changed(source=settings.source.without_columns(names))


def load_dataset(
    settings: DataSettings, encoders: Encoders = None, progress: Progress = no_progress
) -> Dataset:
    """Read, split and encode. A trained model passes its own encoders; else they are fitted."""
    return prepare(settings.source.load(progress), settings, encoders, progress)


def prepare(
    raw: RawData,
    settings: DataSettings,
    encoders: Encoders = None,
    progress: Progress = no_progress,
) -> Dataset:
    """Split and encode rows that have been read. The same arguments give the same result."""
    given = [encoders] if isinstance(encoders, Encoder) else list(encoders or ())
    if given and len(given) != settings.folds:
        raise InputError(
            "The model was trained with folds set to {count}. Another number needs new weights.",
            count=len(given),
        )
    encoder = given[0] if given else None
    progress(0.9, _PREPARING)
    if (encoder.targets.task if encoder else settings.task) == "regression":
        with suppress(ValueError):  # classes that are written as numbers, such as 01 to 12
            raw = replace(raw, y=raw.y.astype(float)) if raw.y.dtype.kind == "U" else raw
    raw = _as_in_training(raw, encoder, progress) if encoder else raw
    given = [replace(own, targets=own.targets.admitting(raw.y)) for own in given]
    raw = replace(raw, cautions=unsettled(raw.cautions, settings.task != "auto"))
    holdout, cautions = choose_parts(raw, settings, encoder)
    folds, holdout = _folds(raw, settings, holdout, encoder)

    def encoded(parts: Parts, own: Encoder | None) -> Dataset:
        return replace(
            _encode(raw, settings, holdout, parts, own, progress),
            cautions=ranked([*cautions, *raw.cautions]),
            followed=own.cuts if own and holdout.kept else None,
        )

    each = [partial(encoded, *fold) for fold in zip_longest(folds, given)]
    first, *others = in_parallel(each, len(raw.y) >= MANY_ROWS)
    return replace(first, others=tuple(others))


def _folds(
    raw: RawData, settings: DataSettings, holdout: Holdout, encoder: Encoder | None
) -> tuple[list[Parts], Holdout]:
    if settings.folds == 1:
        return [holdout.parts], holdout
    targets, y = _targets(raw, settings, encoder)
    earlier = encoder.cuts.folds if encoder and encoder.cuts and holdout.kept else ()
    fits = earlier and len(earlier[0]) == settings.folds - (holdout.by != "time")
    strata = y if targets.labels else np.zeros(len(y), int)
    folds, points = into_folds(holdout, strata, settings.folds, np.array(earlier) if fits else None)
    cuts = holdout.cuts and holdout.cuts.changed(folds=points.tolist())
    return folds, replace(holdout, cuts=cuts, kept=bool(fits))


def choose_parts(
    raw: RawData, settings: DataSettings, encoder: Encoder | None = None
) -> tuple[Holdout, list[Caution]]:
    """Return the rows of each part, and the reasons to doubt the scores that they will give."""
    targets, y = _targets(raw, settings, encoder)
    strata = y if targets.task == "classification" else np.zeros(len(y), np.int8)
    shares = Shares(settings.validation, settings.test, settings.split_seed)
    if not settings.source.is_users:  # the built-in sets hide no surprises
        return by_position(raw.division, strata, shares), []

    copies = Copies.among(raw.features, target_keys(y))
    if raw.division.by_position or (encoder and not encoder.cuts):
        holdout = by_position(raw.division, strata, shares)
    else:
        holdout = hold_out(raw.division, copies, strata, shares, encoder.cuts if encoder else None)
    keep = settings.odd_targets == "keep" or not holdout.cuts
    odd, cautions = odd_targets(raw, targets, keep)
    cautions += target_cautions(raw, targets, y, odd)
    cautions += split_cautions(raw, holdout, copies, targets, y)
    train, validation, test = (p if keep else p[~np.isin(p, odd)] for p in holdout.parts)
    return replace(holdout, parts=(train, validation, test)), cautions


def _encode(
    raw: RawData,
    settings: DataSettings,
    holdout: Holdout,
    parts: Parts,
    encoder: Encoder | None,
    progress: Progress,
) -> Dataset:
    """Encode rows that have been chosen. With no encoder, one is fitted on the first part."""
    tick = partial(progress, 0.9, _PREPARING)
    tick()
    targets, y = _targets(raw, settings, encoder)
    encoder = encoder or Encoder.fit(
        raw, targets, y, parts[0], settings.scale != "none", settings.ramps
    )
    y = y if targets.task == "classification" else encoder.encode_targets(y)
    train, validation, test = (Rows(encoder.encode(raw.x, p, tick), y[p], p) for p in parts)
    encoder.hide_own_targets(raw.x, train.index, train.y, train.x)
    fingerprint = _fingerprint(train, validation, test)
    encoder = replace(encoder, cuts=holdout.cuts)
    return Dataset(
        raw, holdout, encoder, train, validation or None, test or None, fingerprint, raw.cautions
    )


def _targets(
    raw: RawData, settings: DataSettings, encoder: Encoder | None
) -> tuple[Targets, Array]:
    """Return what is predicted, and every row's class index or raw numbers."""
    if encoder:
        targets = encoder.targets
    else:
        targets = Targets.of(raw.y, _task(settings, raw), raw.targets)
        targets = targets.changed(in_percent=any(raw.in_percent))
    return targets, targets.indices(raw.y) if targets.task == "classification" else raw.y


def _as_in_training(raw: RawData, encoder: Encoder, progress: Progress) -> RawData:
    """Take the columns that the model has, whatever would be suggested for the file today."""
    names = encoder.targets.names
    named = isinstance(encoder.inputs, TableInputs) and isinstance(raw.x, Frame)
    if named and (-1 in matches(names, raw.targets) or len(raw.targets) != len(names)):
        raise encoder.wrong_target()
    features = raw.features.read_for(encoder.inputs, progress)
    if encoder.targets.task == "regression":
        require_finite(raw.y, ", ".join(raw.targets))
    return replace(raw if encoder.targets.in_percent else raw.as_fractions(), features=features)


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
