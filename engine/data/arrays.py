"""An .npz file with the arrays `x` and `y`."""

from pathlib import Path
from typing import Literal

import numpy as np

from engine.data.array_features import ArrayFeatures
from engine.data.array_inputs import require_row_size
from engine.data.source import FileSource, RawData
from engine.data.split import TEST, Division
from engine.messages import InputError, Progress
from engine.shapes import Array, Task, shape_text
from engine.storage import read_arrays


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


def joined(arrays: dict[str, Array], name: str, path: Path) -> tuple[Array, Array | None]:
    """Return `x`, or `x_train`, followed by any `x_test`; and a mask of those last rows."""
    train = required(arrays, f"{name}_train" if f"{name}_train" in arrays else name, path)
    if (test := arrays.get(f"{name}_test")) is None:
        return train, None
    alike = any({train.dtype.kind, test.dtype.kind} <= set(kinds) for kinds in ("biuf", "US"))
    if not (alike and train.ndim == test.ndim > 0 and train.shape[1:] == test.shape[1:]):
        raise InputError(
            "In {file}, {name}_test is unlike the training rows.", file=path.name, name=name
        )
    return np.concatenate([train, test]), np.arange(len(train) + len(test)) >= len(train)


class ArrayFile(FileSource):
    kind: Literal["arrays"] = "arrays"

    def load(self, progress: Progress) -> RawData:
        path = Path(self.path)
        arrays = read_arrays(path)
        (x, own_test), (y, tested) = joined(arrays, "x", path), joined(arrays, "y", path)
        if own_test is not None and not np.array_equal(own_test, np.asarray(tested)):
            raise InputError("In {file}, x_test and y_test differ in length.", file=path.name)
        if not (1 <= x.ndim <= 4 and 1 <= y.ndim <= 2 and len(x) == len(y) and x.size and y.size):
            raise InputError(
                "In {file}, x is {x} and y is {y}. Both need one row for each sample: x as rows × "
                "features, or rows × height × width (× channels), and y as rows (× targets).",
                file=path.name,
                x=shape_text(x.shape) or "one value",
                y=shape_text(y.shape) or "one value",
            )
        require_row_size(x.shape[1:])
        if y.dtype.kind not in "biufUS":
            raise InputError("In {file}, y holds neither numbers nor text.", file=path.name)
        if y.dtype.kind == "S":
            y = np.strings.decode(y, errors="replace")
        if y.ndim == 2 and y.shape[1] == 1:
            y = y[:, 0]
        if y.ndim == 2 and y.dtype.kind in "biu" and _is_one_hot(y):
            y = y.argmax(axis=1)
        names = arrays.get("classes", np.empty(0))
        if (
            y.dtype.kind in "iu"
            and names.dtype.kind == "U"
            and 0 <= y.min() <= y.max() < names.size
        ):
            y = names.ravel()[y]

        x = x[:, None] if x.ndim == 1 else x
        columns = tuple(f"column_{n + 1}" for n in range(x.shape[1])) if x.ndim == 2 else ()
        targets = ("y",) if y.ndim == 1 else tuple(f"y{n + 1}" for n in range(y.shape[1]))
        is_number = y.dtype.kind == "f" or y.ndim == 2
        task: Task = "regression" if is_number else "classification"
        division = Division(
            own=None if own_test is None else TEST * own_test, by_position=self.legacy
        )
        return RawData(ArrayFeatures(x, columns), y, task, targets, division)


def _is_one_hot(y: Array) -> bool:
    return bool(y.min() == 0 and y.max() == 1 and (y.sum(axis=1) == 1).all())
