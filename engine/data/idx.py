"""IDX files, the format of MNIST and its relatives."""

import re
from math import prod
from pathlib import Path
from typing import Literal

import numpy as np

from engine.data.array_features import ArrayFeatures
from engine.data.array_inputs import require_finite
from engine.data.source import FileSource, RawData
from engine.data.split import TEST, Division
from engine.data.tables.text import read_bytes
from engine.messages import InputError, Progress
from engine.shapes import Array

IDX_NAME = re.compile(r"(.*)(images[-.]idx3|labels[-.]idx1)(-ubyte(?:\.gz)?)")
_TYPES = {8: "u1", 9: "i1", 11: ">i2", 12: ">i4", 13: ">f4", 14: ">f8"}


def read_idx(path: Path, progress: Progress) -> Array:
    content = read_bytes(path, progress)
    if len(content) >= 4 and content[:2] == b"\0\0" and content[2] in _TYPES:
        dtype, start = np.dtype(_TYPES[content[2]]), 4 + 4 * content[3]
        shape = [int.from_bytes(content[at : at + 4]) for at in range(4, start, 4)]
        if 0 < len(shape) <= 4 and 0 < prod(shape) * dtype.itemsize == len(content) - start:
            return np.frombuffer(content, dtype, offset=start).reshape(shape)
    raise InputError("{file} is damaged, or is not an IDX file.", file=path.name)


def idx_files(folder: Path, kind: str = "images") -> dict[str, Path]:
    """Return the folder's files of images, or of labels, by the start of their names."""
    found = ((IDX_NAME.fullmatch(path.name), path) for path in sorted(folder.glob("*-ubyte*")))
    return {name[1]: path for name, path in found if name and name[2].startswith(kind)}


class IdxFiles(FileSource):
    """A folder of IDX files, or one of them. Training files bring their test files along."""

    kind: Literal["idx"] = "idx"

    def load(self, progress: Progress) -> RawData:
        path = self.file
        folder = path if path.is_dir() else path.parent
        images, labels = idx_files(folder), idx_files(folder, "labels")
        named = IDX_NAME.fullmatch(path.name)
        first = named[1] if named else max(images, key=lambda start: "train" in start, default="")
        tests = [first.replace("train", word) for word in ("t10k", "test") if "train" in first]
        starts = [first, *[start for start in tests if start in images][:1]]
        if any(start not in images or start not in labels for start in starts):
            raise InputError(
                "IDX files come in pairs, such as train-images-idx3-ubyte and "
                "train-labels-idx1-ubyte, and one is missing from {folder}.",
                folder=str(folder),
            )
        xs = [read_idx(images[start], progress) for start in starts]
        ys = [read_idx(labels[start], progress) for start in starts]
        for x, y, start in zip(xs, ys, starts, strict=True):
            if y.shape != x.shape[:1] or x.ndim < 2 or x.shape[1:] != xs[0].shape[1:]:
                raise InputError(
                    "{file} does not fit the files beside it.", file=images[start].name
                )
        require_finite(y := np.concatenate(ys), labels[first].name)
        y = y.astype(int)
        own = TEST * (np.arange(len(y)) >= len(ys[0])) if len(starts) > 1 else None
        features = ArrayFeatures(np.concatenate(xs))
        return RawData(
            features, y, "classification", ("class",), Division(own=own, by_position=self.legacy)
        )
