"""The model file, *.npz: plain arrays and one JSON string, with no pickles and no data rows."""

import json
import os
import zipfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from pydantic import ValidationError

from engine.data.encoder import Encoder, EncoderDescription
from engine.data.source import FileSource
from engine.files.project_file import (
    FORMAT,
    anchored,
    parse_versioned,
    relative_to,
    unusable,
    with_data_path,
)
from engine.memory import require_memory
from engine.messages import InputError
from engine.model import Model, RunRecord
from engine.project import Project
from engine.settings import Settings
from engine.shapes import Array
from engine.storage import array_names, atomic_write, read_arrays, reading
from engine.training.history import Change, Curve, History

BYTES_TO_CHECK_A_VALUE = 1000
"""At worst, when each value of a damaged `meta` is a fault of its own."""


class Meta(Settings):
    project: Project
    encoder: EncoderDescription
    run: RunRecord
    changes: tuple[Change, ...]


def _discreet_path(folder: Path, data: Path) -> Path:
    """Models are passed on, so the way to the data is kept only where it is short.

    A longer one would spell out where the data lies, user name and all.
    """
    path = relative_to(folder, data)
    shared = (folder / "..").resolve() if path.parts[:1] == ("..",) else folder
    near = not path.is_absolute() and path.parts[:2] != ("..", "..")
    above_home = shared in Path.home().resolve().parents
    return path if near and not above_home else Path(data.name)


def save_model(model: Model, path: str | os.PathLike[str]) -> None:
    file = Path(path)
    refuse_to_overwrite_data(model.project, file)
    project = with_data_path(
        model.project, lambda data: _discreet_path(file.resolve().parent, data)
    )
    project = project.changed(data=project.data.changed(source=project.data.source.without_rows()))
    meta = Meta(
        project=project,
        encoder=model.encoder.description,
        run=model.run,
        changes=tuple(model.history.changes),
    )
    arrays = {
        **{key: array.astype(np.float32, copy=False) for key, array in model.arrays.items()},
        **{f"encoder.{key}": array for key, array in model.encoder.arrays.items()},
        **{f"history.{key}": curve.points for key, curve in model.history.curves.items()},
        "meta": np.array(json.dumps({"format": FORMAT, **meta.model_dump(mode="json")})),
    }
    with atomic_write(file) as out:
        np.savez(out, allow_pickle=False, **arrays)


def refuse_to_overwrite_data(project: Project, file: Path) -> None:
    source = project.data.source
    if isinstance(source, FileSource) and Path(source.path).resolve() == file.resolve():
        raise InputError("{file} is this project's data. Choose another name.", file=file.name)


def is_model(path: Path) -> bool:
    """Tell a model from a data file, which has the same suffix."""
    if path.suffix.lower() != ".npz" and not zipfile.is_zipfile(path):
        return False
    return "meta" in (names := array_names(path)) and not {"x", "x_train"} & {*names}


def _section(arrays: dict[str, Array], prefix: str) -> Mapping[str, Array]:
    return {
        key.removeprefix(prefix): arrays.pop(key) for key in list(arrays) if key.startswith(prefix)
    }


def load_model(path: str | os.PathLike[str]) -> Model:
    file = Path(path)
    with reading(file):
        file.stat()
    if not is_model(file):
        raise InputError("{file} is not a model saved by MLP Playground.", file=file.name)
    arrays = read_arrays(file)
    try:
        text = str(arrays.pop("meta", ""))
        require_memory(BYTES_TO_CHECK_A_VALUE * text.count(","))
        meta = Meta.model_validate(parse_versioned(text, file))
    except ValidationError as error:
        raise unusable(file, error) from None
    try:
        encoder = Encoder.restore(meta.encoder, _section(arrays, "encoder."))
        history = _history(_section(arrays, "history."), meta)
        model = Model(anchored(meta.project, file), encoder, arrays, history, meta.run)
        _check_weights(model)
    except InputError as error:
        raise InputError(
            "{file} cannot be used. {reason}", file=file.name, reason=error.message
        ) from None
    return model


def _history(arrays: Mapping[str, Array], meta: Meta) -> History:
    curves = {}
    for name in History().curves:
        points = arrays.get(name, np.empty((0, 2)))
        if points.shape[1:] != (2,) or points.dtype.kind != "f" or not _are_epochs(points[:, 0]):
            raise InputError("The curve {name} is damaged.", name=name)
        curves[name] = Curve(points)
    return History(**curves, changes=list(meta.changes))


def _are_epochs(values: Array) -> bool:
    return bool(((values >= 0) & (values.astype(float) < 2**53)).all())


def _check_weights(model: Model) -> None:
    for problem in model.survey.problems:
        if problem.blocking:
            raise InputError(problem.message)
    # Counted first, so that a design which claims a huge size allocates nothing.
    stored = sum(array.size for array in model.arrays.values() if array.dtype.kind == "f")
    if stored < model.survey.parameters or any(a.dtype.kind != "f" for a in model.arrays.values()):
        raise InputError("Some of its weights are missing.")
    with np.errstate(over="ignore"):
        flat = model.weights.flat
    if not np.isfinite(flat).all():
        raise InputError("Some of its weights are not finite.")
