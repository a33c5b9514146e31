"""The model file, *.npz: plain arrays and one JSON string, with no pickles and no data rows."""

import json
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import Field, ValidationError

from engine.data.encoder import Encoder, EncoderDescription
from engine.data.source import FileSource
from engine.files.onnx_import import is_onnx, read_onnx
from engine.files.project_file import (
    FORMAT,
    anchored,
    parse_versioned,
    relative_to,
    unusable,
    with_data_path,
)
from engine.files.spelled_out import AsDrawn, as_drawn, spelled_out
from engine.files.state_arrays import StoredState, pack_state, unpack_state
from engine.member import Member, ModelRecord, RunRecord, project_of, recipes_of
from engine.memory import require_memory
from engine.messages import InputError
from engine.project import Project
from engine.settings import Settings
from engine.shapes import Array
from engine.storage import array_names, read_arrays, reading, same_file, write_arrays
from engine.training.history import Change, Curve, History

BYTES_TO_CHECK_A_VALUE = 1000
"""At worst, when each value of a damaged `meta` is a fault of its own."""


MAX_MEMBERS = 100
WORK = "history.work."
RESUME = "history.resume."
"""Both are under `history`, which programs that take the weights from a model already pass over."""


class MemberMeta(Settings):
    encoder: EncoderDescription
    run: RunRecord
    changes: tuple[Change, ...]
    resume: StoredState | None = None


class SingleMeta(MemberMeta):
    project: Project
    drawn: AsDrawn = AsDrawn()
    model: ModelRecord = ModelRecord()


class EnsembleMeta(Settings):
    project: Project
    drawn: AsDrawn = AsDrawn()
    model: ModelRecord = ModelRecord()
    members: Annotated[tuple[MemberMeta, ...], Field(min_length=2, max_length=MAX_MEMBERS)]
    """Fold by fold for the project's design, and then for each in its blend."""


def _prefixes(count: int) -> list[str]:
    return [f"member{number}." for number in range(1, count + 1)] if count > 1 else [""]


def prefixed_arrays(members: Sequence[Mapping[str, Array]]) -> dict[str, Array]:
    """An ensemble has no plain keys, so that code for one network fails instead of using one."""
    named = zip(_prefixes(len(members)), members, strict=True)
    return {prefix + key: array for prefix, arrays in named for key, array in arrays.items()}


def split_arrays(arrays: Mapping[str, Array], count: int) -> list[Mapping[str, Array]]:
    """Undo `prefixed_arrays`. One network's arrays serve every member."""
    return [section(dict(arrays), prefix) or arrays for prefix in _prefixes(count)]


def _discreet_path(folder: Path, data: Path) -> Path:
    """Models are passed on, so the way to the data is kept only where it is short.

    A longer one would spell out where the data lies, user name and all.
    """
    path = relative_to(folder, data)
    shared = (folder / "..").resolve() if path.parts[:1] == ("..",) else folder
    near = not path.is_absolute() and path.parts[:2] != ("..", "..")
    above_home = shared in Path.home().resolve().parents
    return path if near and not above_home else Path(data.name)


def write_members(members: Sequence[Member], record: ModelRecord, file: Path) -> None:
    refuse_to_overwrite_data(members[0].project, file)
    write_arrays(file, model_arrays(members, record, file))


def model_arrays(members: Sequence[Member], record: ModelRecord, file: Path) -> dict[str, Array]:
    """Return all that a model file at that place holds."""
    project = with_data_path(
        project_of(members), lambda data: _discreet_path(file.resolve().parent, data)
    )
    project = project.changed(data=project.data.changed(source=project.data.source.without_rows()))
    design, drawn = spelled_out(project.design)
    project = project.changed(design=design)
    metas, arrays = zip(*map(_packed, members), strict=True)
    meta = (
        EnsembleMeta(project=project, drawn=drawn, model=record, members=metas)
        if len(members) > 1
        else SingleMeta(project=project, drawn=drawn, model=record, **dict(metas[0]))
    )
    text = json.dumps({"format": FORMAT, **meta.model_dump(mode="json")})
    return prefixed_arrays(arrays) | {"meta": np.array(text)}


def _packed(member: Member) -> tuple[MemberMeta, dict[str, Array]]:
    resume, state = pack_state(member.state, member.weights.flat) if member.state else (None, {})
    meta = MemberMeta(
        encoder=member.encoder.description,
        run=member.run,
        changes=tuple(member.history.changes),
        resume=resume,
    )
    return meta, {
        **{key: array.astype(np.float32, copy=False) for key, array in member.arrays.items()},
        **{f"encoder.{key}": array for key, array in member.encoder.arrays.items()},
        **{f"history.{key}": curve.points for key, curve in member.history.curves.items()},
        **{RESUME + key: array for key, array in state.items()},
    }


def refuse_to_overwrite_data(project: Project, file: Path) -> None:
    source = project.data.source
    if isinstance(source, FileSource) and same_file(Path(source.path), file):
        raise InputError("{file} is this project's data. Choose another name.", file=file.name)


def is_model(path: Path) -> bool:
    """Tell a model from a data file, which has the same suffix."""
    if is_onnx(path):
        return True
    if path.suffix.lower() != ".npz" and not zipfile.is_zipfile(path):
        return False
    return "meta" in (names := array_names(path)) and not {"x", "x_train"} & {*names}


def section(arrays: dict[str, Array], prefix: str) -> dict[str, Array]:
    """Take out the arrays under a prefix."""
    return {
        key.removeprefix(prefix): arrays.pop(key) for key in list(arrays) if key.startswith(prefix)
    }


def read_members(file: Path) -> tuple[tuple[Member, ...], ModelRecord]:
    with reading(file):
        file.stat()
    if is_onnx(file):
        return (read_onnx(file),), ModelRecord()
    if not is_model(file):
        raise InputError("{file} is not a model saved by MLP Playground.", file=file.name)
    section(arrays := read_arrays(file), WORK)
    return members_in(arrays, file)


def members_in(arrays: dict[str, Array], file: Path) -> tuple[tuple[Member, ...], ModelRecord]:
    try:
        text = str(arrays.pop("meta", ""))
        require_memory(BYTES_TO_CHECK_A_VALUE * text.count(","))
        content = parse_versioned(text, file)
        meta = (EnsembleMeta if "members" in content else SingleMeta).model_validate(content)
    except ValidationError as error:
        raise unusable(file, error) from None
    assert isinstance(meta, EnsembleMeta | SingleMeta)
    metas = meta.members if isinstance(meta, EnsembleMeta) else (meta,)
    project = anchored(meta.project.changed(design=as_drawn(meta.project.design, meta.drawn)), file)
    try:
        if len(recipes := recipes_of(project)) != len(metas):
            raise InputError("Its members do not match its folds.")
        members = tuple(
            _member(recipe, each, section(arrays, prefix))
            for recipe, each, prefix in zip(recipes, metas, _prefixes(len(metas)), strict=True)
        )
        if len({(m.encoder.targets, m.encoder.inputs.columns) for m in members}) > 1:
            raise InputError("Its members differ in their columns or targets.")
        if not meta.model.fits(members[0].encoder.targets):
            raise InputError("Its threshold, calibration or margins do not fit its targets.")
    except InputError as error:
        raise InputError(
            "{file} cannot be used. {reason}", file=file.name, reason=error.message
        ) from None
    return members, meta.model


def _member(project: Project, meta: MemberMeta, arrays: dict[str, Array]) -> Member:
    encoder = Encoder.restore(meta.encoder, section(arrays, "encoder."))
    state = section(arrays, RESUME)
    history = history_in(section(arrays, "history."), meta.changes)
    member = Member(project, encoder, arrays, history, meta.run)
    _check_weights(member)
    if not meta.resume:
        return member
    return replace(member, state=unpack_state(meta.resume, state, member.survey, member.weights))


def history_in(arrays: Mapping[str, Array], changes: Sequence[Change] = ()) -> History:
    curves = {}
    for name in History().curves:
        points = arrays.get(name, np.empty((0, 2)))
        if points.shape[1:] != (2,) or points.dtype.kind != "f" or not _are_epochs(points[:, 0]):
            raise InputError("The curve {name} is damaged.", name=name)
        curves[name] = Curve(points[np.isfinite(points[:, 1])])
    return History(**curves, changes=list(changes))


def _are_epochs(values: Array) -> bool:
    in_range = ((values >= 0) & (values.astype(float) < 2**53)).all()
    return bool(in_range and (np.diff(values) >= 0).all())


def _check_weights(model: Member) -> None:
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
