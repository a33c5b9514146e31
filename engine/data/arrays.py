"""An .npz file with the arrays `x` and `y`."""

import re
from pathlib import Path
from typing import Literal

import numpy as np

from engine.data.array_features import ArrayFeatures
from engine.data.array_inputs import numbered_columns, require_row_size
from engine.data.own_parts import part_named
from engine.data.source import FileSource, RawData
from engine.data.split import TEST, TRAIN, Division
from engine.messages import InputError, Progress
from engine.shapes import Array, Task, shape_text
from engine.storage import read_arrays

_WORDS = {"x": "x|images|inputs|features|data", "y": "y|labels|targets"}


def required(arrays: dict[str, Array], name: str, path: Path) -> Array:
    if name not in arrays and {"meta", "output.weight"} <= arrays.keys():
        raise InputError("{file} is a model. Give a data file here.", file=path.name)
    if name not in arrays:
        raise InputError(
            "{file} has no array called {name}. It has: {found}. "
            "Save data with numpy.savez(path, x=inputs, y=targets).",
            file=path.name,
            name=name,
            found=", ".join(arrays) or "nothing",
        )
    return arrays[name]


def _names(arrays: dict[str, Array], name: str, legacy: bool) -> dict[int, str]:
    """Return the name of each part's `x` or `y`, such as x_val, X_valid or val_images."""
    plain = {TRAIN: f"{name}_train", TEST: f"{name}_test"}
    names = {TRAIN: name} | {part: key for part, key in plain.items() if key in arrays}
    words = _WORDS[name]
    for key in () if legacy else arrays:
        found = re.fullmatch(rf"(?:{words})_?(.+)|(.+?)_?(?:{words})", key, re.I)
        part = part_named(found[1] or found[2]) if found else None
        if re.fullmatch(name, key, re.I):
            part = TRAIN
        if part is not None and names.get(part) not in arrays:
            names[part] = key
    return dict(sorted(names.items()))


def joined(
    arrays: dict[str, Array], name: str, path: Path, legacy: bool = False
) -> tuple[Array, Array | None]:
    """Return the rows of `x` or `y` from all parts, and each row's part if there are several."""
    names = _names(arrays, name, legacy)
    train, *others = parts = [required(arrays, key, path) for key in names.values()]
    if not others:
        return train, None
    for key, part in zip(names.values(), parts, strict=True):
        alike = any({train.dtype.kind, part.dtype.kind} <= set(kinds) for kinds in ("biuf", "US"))
        if not (alike and train.ndim == part.ndim > 0 and train.shape[1:] == part.shape[1:]):
            raise InputError(
                "In {file}, {name} is unlike the training rows.", file=path.name, name=key
            )
    return np.concatenate(parts), np.repeat(list(names), [len(part) for part in parts])


class ArrayFile(FileSource):
    kind: Literal["arrays"] = "arrays"

    def load(self, progress: Progress) -> RawData:
        return raw_arrays(read_arrays(self.file), self.file, self.legacy)


def raw_arrays(arrays: dict[str, Array], path: Path, legacy: bool = False) -> RawData:
    (x, own), (y, own_y) = (joined(arrays, name, path, legacy) for name in "xy")
    if own is not None and not np.array_equal(own, np.asarray(own_y)):
        raise InputError("In {file}, x and y differ in length in one part.", file=path.name)
    if not (1 <= x.ndim <= 4 and 1 <= y.ndim <= 2 and len(x) == len(y) and x.size and y.size):
        raise InputError(
            "In {file}, x is {x} and y is {y}. Both need one row for each sample: x as rows × "
            "features, or rows × height × width (× channels), and y as rows (× targets).",
            file=path.name,
            x=shape_text(x.shape) or "one value",
            y=shape_text(y.shape) or "one value",
        )
    require_row_size(x.shape[1:])
    if x.dtype.kind not in "biuf":
        raise InputError("{name} must hold numbers.", name="x")
    if y.dtype.kind not in "biufUS":
        raise InputError("In {file}, y holds neither numbers nor text.", file=path.name)
    if y.dtype.kind == "S":
        y = np.strings.decode(y, errors="replace")
    if y.ndim == 2 and y.shape[1] == 1:
        y = y[:, 0]
    if y.ndim == 2 and y.dtype.kind in "biu" and _is_one_hot(y):
        y = y.argmax(axis=1)
    names = arrays.get("classes", np.empty(0))
    if y.dtype.kind in "iu" and names.dtype.kind == "U" and 0 <= y.min() <= y.max() < names.size:
        y = names.ravel()[y]

    x = x[:, None] if x.ndim == 1 else x
    columns = numbered_columns(x.shape[1:])
    targets = ("y",) if y.ndim == 1 else tuple(f"y{n + 1}" for n in range(y.shape[1]))
    is_number = y.dtype.kind == "f" or y.ndim == 2
    task: Task = "regression" if is_number else "classification"
    division = Division(own=own, by_position=legacy)
    return RawData(ArrayFeatures(x, columns), y, task, targets, division)


def _is_one_hot(y: Array) -> bool:
    return bool(y.min() == 0 and y.max() == 1 and (y.sum(axis=1) == 1).all())
