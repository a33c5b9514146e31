"""A project's rows, as they were imported. Nothing here touches Qt, so any thread can load."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from engine.data.dataset import Dataset, DataSettings, prepare
from engine.data.drawn import Drawn
from engine.data.encoder import Encoder
from engine.data.source import FileSource, RawData, ShapeOnly, Source
from engine.memory import bytes_in
from engine.messages import InputError, Message, Progress
from engine.shapes import Signature
from engine.storage import stamp
from engine.suggestion import suggest_data


@dataclass(frozen=True, eq=False)
class Imported:
    """What a source held when it was read. Every split and encoding of it shares these rows."""

    source: Source
    raw: RawData
    stamp: object

    @classmethod
    def read(cls, source: Source, progress: Progress) -> Imported:
        before = source_stamp(source)
        return cls(source, source.load(progress), before)

    @property
    def is_outdated(self) -> bool:
        """Whether its file now holds something else. One that has gone offers nothing newer."""
        return source_stamp(self.source) not in (self.stamp, None)

    @cached_property
    def bytes(self) -> int:
        return bytes_in(self.raw)


def source_stamp(source: Source) -> object:
    return stamp(Path(source.path)) if isinstance(source, FileSource) else None


@dataclass(eq=False)
class LoadedData:
    settings: DataSettings
    imported: Imported | None = None
    dataset: Dataset | None = None
    """Undo drops it to save memory. `prepared` gives the same one again."""
    encoders: tuple[Encoder, ...] = ()
    """Those of the model which the rows were encoded for, if any."""
    error: Message | None = None
    """Why there are no rows: the file has gone, or a drawing is unfinished."""
    signatures: list[Signature | None] = field(init=False)
    """One for each fold, since each may encode a column in another number of inputs."""

    def __post_init__(self) -> None:
        source, known = self.settings.source, self.dataset.folds if self.dataset else self.encoders
        only_shape = source.signature if isinstance(source, ShapeOnly) else None
        self.signatures = [each.signature for each in known] or [only_shape] * self.settings.folds

    @property
    def signature(self) -> Signature | None:
        return self.signatures[0]

    @property
    def is_dropped(self) -> bool:
        return self.imported is not None and self.dataset is None

    @property
    def encoded_bytes(self) -> int:
        folds = self.dataset.folds if self.dataset else ()
        parts = (rows for fold in folds for rows in fold.splits.values())
        return sum(rows.x.nbytes + rows.y.nbytes + rows.index.nbytes for rows in parts if rows)

    def has_the_rows_of(self, other: LoadedData) -> bool:
        mine, theirs = self.dataset, other.dataset
        alike = mine and theirs and mine.fingerprint == theirs.fingerprint
        return bool(alike) and self.settings == other.settings

    def prepared(self, progress: Progress) -> Dataset:
        assert self.imported
        return prepare(self.imported.raw, self.settings, self.encoders, progress)


def load_data(
    settings: DataSettings,
    progress: Progress,
    imported: Imported | None = None,
    encoders: tuple[Encoder, ...] = (),
) -> LoadedData:
    """Rows that were `imported` from the same source are used, whatever the file holds by now."""
    if isinstance(settings.source, ShapeOnly):
        return LoadedData(settings, encoders=encoders)
    try:
        if not (imported and imported.source == settings.source):
            imported = Imported.read(settings.source, progress)
        dataset = prepare(imported.raw, settings, encoders, progress)
        return LoadedData(settings, imported, dataset, encoders)
    except InputError as error:
        if isinstance(settings.source, Drawn):  # it is kept all the same, to be finished
            return LoadedData(settings, encoders=encoders, error=error.message)
        raise


def load_if_possible(
    settings: DataSettings, progress: Progress, encoders: tuple[Encoder, ...] = ()
) -> LoadedData:
    """A file whose data has gone still opens, with the reason shown on Input."""
    try:
        return load_data(settings, progress, encoders=encoders)
    except InputError as error:
        return LoadedData(settings, encoders=encoders, error=error.message)


def load_suggested(
    settings: DataSettings, progress: Progress, imported: Imported | None = None
) -> LoadedData:
    """Encode the rows as the command line does when it suggests a network."""
    plain = load_data(settings.changed(ramps=0), progress, imported)
    if not plain.dataset:
        return plain
    settings, dataset = suggest_data(plain.settings, plain.dataset, progress)
    return replace(plain, settings=settings, dataset=dataset)
