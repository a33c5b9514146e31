"""Every kind of source, and finding one from what a person types."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from engine.data.arrays import ArrayFile
from engine.data.bundled import BUNDLED, Bundled
from engine.data.downloads import DOWNLOADS, Download
from engine.data.drawn import Drawn
from engine.data.generated import PATTERNS, Generated
from engine.data.idx import IDX_NAME, IdxFiles, idx_files
from engine.data.images import ImageFolder
from engine.data.in_memory import ArraysInMemory, TableInMemory, as_array, is_frame
from engine.data.source import ShapeOnly, Source
from engine.data.tables.source import TableFile
from engine.messages import InputError
from engine.settings import one_of, registry_by_kind

SOURCES: dict[str, type[Source]] = registry_by_kind(
    Generated,
    Drawn,
    Bundled,
    Download,
    TableFile,
    ArrayFile,
    ImageFolder,
    IdxFiles,
    ShapeOnly,
    TableInMemory,
    ArraysInMemory,
)

if TYPE_CHECKING:
    AnySource = Source
else:
    AnySource = one_of(SOURCES)


Data = str | os.PathLike[str] | Source | tuple[Any, Any] | Any
"""A built-in set's name, a path, a DataFrame, or a pair (x, y)."""


def source_of(data: Data) -> Source:
    """Numbers with no gaps are taken as an .npz file's are, and any other rows as a table."""
    if isinstance(data, Source):
        return data
    if isinstance(data, str | os.PathLike):
        return find_source(data if isinstance(data, str) else Path(data))
    if is_frame(data):
        return TableInMemory.of(data)
    if not (isinstance(data, tuple) and len(data) == 2 and data[1] is not None):
        raise InputError("Give the data as a path, a DataFrame, or a pair of arrays (x, y).")
    x, y = data if is_frame(data[0]) else (as_array(data[0], "x"), data[1])
    if is_frame(x) or (x.ndim <= 2 and (x.dtype.kind not in "biuf" or np.isnan(x).any())):
        return TableInMemory.of(x, y)
    return ArraysInMemory.of(x, y)


def find_source(name_or_path: str | Path) -> Source:
    """Return the built-in set of that name, or else the file or folder at that path."""
    if name_or_path in PATTERNS:
        return Generated.checked(name=name_or_path)
    if name_or_path in BUNDLED:
        return Bundled.checked(name=name_or_path)
    if name_or_path in DOWNLOADS:
        return Download.checked(name=name_or_path)
    path = Path(name_or_path).expanduser().absolute()
    if not path.exists():
        raise InputError(
            "{name} is neither a file nor a built-in set. The sets are: {sets}.",
            name=str(name_or_path),
            sets=", ".join([*PATTERNS, *BUNDLED, *DOWNLOADS]),
        )
    if path.suffix.lower() == ".onnx":
        raise InputError("{file} is a model. Give a data file here.", file=path.name)
    if IDX_NAME.fullmatch(path.name) or idx_files(path):
        return IdxFiles(path=str(path))
    if path.is_dir():
        return ImageFolder(path=str(path))
    return ArrayFile(path=str(path)) if path.suffix.lower() == ".npz" else TableFile(path=str(path))
