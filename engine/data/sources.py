"""Every kind of source, and finding one from what a person types."""

from pathlib import Path
from typing import TYPE_CHECKING

from engine.data.arrays import ArrayFile
from engine.data.bundled import BUNDLED, Bundled
from engine.data.downloads import DOWNLOADS, Download
from engine.data.drawn import Drawn
from engine.data.generated import PATTERNS, Generated
from engine.data.idx import IDX_NAME, IdxFiles, idx_files
from engine.data.images import ImageFolder
from engine.data.source import ShapeOnly, Source
from engine.data.tables.source import TableFile
from engine.messages import InputError
from engine.settings import one_of, registry_by_kind

SOURCES: dict[str, type[Source]] = registry_by_kind(
    Generated, Drawn, Bundled, Download, TableFile, ArrayFile, ImageFolder, IdxFiles, ShapeOnly
)

if TYPE_CHECKING:
    AnySource = Source
else:
    AnySource = one_of(SOURCES)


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
