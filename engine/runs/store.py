"""Past runs on disk, one folder each: model.npz, layers.npz and a small run.json for the list.

Several copies of the app may share a store without locks, because each change is one rename. A run
appears complete, is kept by moving from recent/ to kept/, and leaves its shelf before it is
deleted. So a run cannot be both kept by one copy and cleared away by another.
"""

import json
import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import Field, ValidationError

from engine.files.project_file import FORMAT, parse_versioned, unusable
from engine.member import RunRecord
from engine.messages import InputError
from engine.model import Model, load_model
from engine.probes.histograms import BINS, Histograms
from engine.probes.layers import LayerReading
from engine.project import Project
from engine.settings import Choice, Settings
from engine.storage import atomic_write, read_arrays, reading
from engine.training.metrics import METRICS

MAX_BYTES = 500 * 2**20
MAX_RUNS = 200
"""The limits on the runs that are not kept. Kept ones neither count nor are ever removed."""
MAX_NAME = 200

_ID = re.compile(r"\d{20}-[0-9a-f]{8}")
_ABANDONED_SECONDS = 24 * 3600


class _Entry(Settings):
    name: Annotated[str, Field(max_length=MAX_NAME)]
    project: Project
    """With the data's whole path, which a model file leaves out."""
    run: RunRecord
    parameters: int
    metric: Annotated[str, Choice(METRICS)] | None = None


@dataclass(frozen=True)
class StoredRun:
    id: str
    name: str
    kept: bool
    project: Project
    run: RunRecord
    parameters: int
    bytes: int
    metric: str | None = None
    """The one that it led with."""

    @property
    def created(self) -> float:
        """In seconds, as `time.time` counts them."""
        return _created(self.id)


class RunStore:
    def __init__(self, folder: Path, max_bytes: int = MAX_BYTES, max_runs: int = MAX_RUNS) -> None:
        self.max_bytes, self.max_runs = max_bytes, max_runs
        self._recent, self._kept, self._transit = (
            folder / shelf for shelf in ("recent", "kept", "transit")
        )

    def add(
        self, model: Model, name: str, layers: LayerReading | None = None, replaces: str = ""
    ) -> StoredRun:
        """Store a run, then remove the oldest that are over the limits, but never this one.

        `replaces` is an earlier state of it, which hands on its name and goes, unless it is kept.
        """
        earlier = self._recent / replaces if _ID.fullmatch(replaces) else None
        if earlier:
            with suppress(InputError):
                name = _read_entry(earlier).name
        folder = self._transit / _new_id()
        entry = _Entry.checked(
            name=name,
            project=model.project,
            run=model.run,
            metric=model.record.metric,
            parameters=model.members[0].survey.parameters,
        )
        try:
            with _changing(folder):
                folder.mkdir(parents=True)
                model.save(folder / "model.npz")
                if layers:
                    _write_layers(folder, layers)
                _write_entry(folder, entry)
                stored = self._describe(folder)
                _move(folder, self._recent)
        finally:
            shutil.rmtree(folder, ignore_errors=True)
        if earlier:
            with suppress(OSError):
                self._discard(earlier)
        self._prune(spare=stored.id)
        return stored

    def runs(self) -> list[StoredRun]:
        """Return the runs, newest first, without reading weights. Damaged ones are left out."""
        found = {}
        for folder in (*_folders(self._recent), *_folders(self._kept)):
            with suppress(InputError):
                found[folder.name] = self._describe(folder)
        return [found[run_id] for run_id in sorted(found, reverse=True)]

    def load(self, run_id: str) -> Model:
        """Return the run's weights, curves and project, to overlay, restore or export."""
        folder = self._find(run_id)
        return load_model(folder / "model.npz").with_project(_read_entry(folder).project)

    def layers(self, run_id: str) -> LayerReading | None:
        """Return the last gradient norms and histograms, if they were stored and are sound."""
        try:
            return _read_layers(self._find(run_id))
        except InputError, KeyError, ValueError, TypeError:
            return None

    def rename(self, run_id: str, name: str) -> None:
        folder = self._find(run_id)
        _write_entry(folder, _read_entry(folder).changed(name=" ".join(name.split())))

    def keep(self, run_id: str, kept: bool = True) -> None:
        folder = self._find(run_id)
        with _changing(folder):
            _move(folder, self._kept if kept else self._recent)

    def delete(self, run_id: str) -> None:
        folder = self._find(run_id)
        with _changing(folder):
            self._discard(folder)

    def _find(self, run_id: str) -> Path:
        for shelf in (self._recent, self._kept):
            if _ID.fullmatch(run_id) and (shelf / run_id).is_dir():
                return shelf / run_id
        raise InputError("That run is no longer there. Another window may have removed it.")

    def _describe(self, folder: Path) -> StoredRun:
        entry, kept = _read_entry(folder), folder.parent == self._kept
        with reading(folder):
            (folder / "model.npz").stat()
            size = _size(folder)
        return StoredRun(
            folder.name,
            entry.name,
            kept,
            entry.project,
            entry.run,
            entry.parameters,
            size,
            entry.metric,
        )

    def _discard(self, folder: Path) -> None:
        shutil.rmtree(_move(folder, self._transit), ignore_errors=True)

    def _prune(self, spare: str) -> None:
        total = 0
        for count, folder in enumerate(reversed(_folders(self._recent)), start=1):
            with suppress(OSError):  # another copy of the app has just kept or removed it
                total += _size(folder)
                if (total > self.max_bytes or count > self.max_runs) and folder.name != spare:
                    self._discard(folder)
        for folder in _folders(self._transit):
            if time.time() - _created(folder.name) > _ABANDONED_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)


def _new_id() -> str:
    """Ids sort by age."""
    return f"{time.time_ns():020d}-{os.urandom(4).hex()}"


def _created(run_id: str) -> float:
    return int(run_id[:20]) / 1e9


def _folders(shelf: Path) -> list[Path]:
    """Whatever else has been put on a shelf is not ours to list or remove."""
    return sorted(path for path in shelf.glob("*") if _ID.fullmatch(path.name))


def _size(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.glob("*.*") if file.suffix != ".partial")


def _move(folder: Path, shelf: Path) -> Path:
    shelf.mkdir(exist_ok=True)
    return folder if folder.parent == shelf else folder.rename(shelf / folder.name)


@contextmanager
def _changing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            "The runs in {folder} could not be changed: {reason}.",
            folder=str(folder.parents[1]),
            reason=error.strerror or error,
        ) from None


def _write_entry(folder: Path, entry: _Entry) -> None:
    with atomic_write(folder / "run.json") as out:
        out.write(json.dumps({"format": FORMAT, **entry.model_dump(mode="json")}).encode())


def _read_entry(folder: Path) -> _Entry:
    file = folder / "run.json"
    try:
        with reading(file):
            return _Entry.model_validate(parse_versioned(file.read_bytes(), file))
    except ValidationError as error:
        raise unusable(file, error) from None


def _write_layers(folder: Path, layers: LayerReading) -> None:
    with atomic_write(folder / "layers.npz") as out:
        np.savez(
            out,
            allow_pickle=False,
            ids=np.array(layers.ids),
            dead=np.array(layers.dead, float),
            low=layers.activations.low,
            high=layers.activations.high,
            shares=layers.activations.shares,
            gradient_ids=np.array([*layers.gradient_norms]),
            gradient_norms=np.array([*layers.gradient_norms.values()]),
        )


def _read_layers(folder: Path) -> LayerReading:
    arrays = read_arrays(folder / "layers.npz")
    ids, gradient_ids = (tuple(map(str, arrays.pop(name))) for name in ("ids", "gradient_ids"))
    if any(array.dtype.kind != "f" for array in arrays.values()):
        raise TypeError("all but the ids are real numbers")
    low, high, dead = (arrays[name].reshape(len(ids)) for name in ("low", "high", "dead"))
    return LayerReading(
        ids,
        Histograms(low, high, arrays["shares"].reshape(len(ids), BINS)),
        tuple(None if np.isnan(share) else float(share) for share in dead),
        dict(zip(gradient_ids, map(float, arrays["gradient_norms"].flat), strict=True)),
    )
