"""Pictures in a folder for each class."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field

from engine.data.array_features import ArrayFeatures
from engine.data.array_inputs import ArrayInputs, Depth, Pixels, sample_shape
from engine.data.cautions import Caution
from engine.data.features import Inputs, ShownRow, another_kind
from engine.data.own_parts import Shelf, shelves
from engine.data.pixels import deep_values, depth_of, formats, pixels_of, with_image
from engine.data.source import FileSource, RawData
from engine.data.split import TEST, TRAIN, Division
from engine.memory import require_memory
from engine.messages import InputError, Message, Progress
from engine.settings import Choice, Hints, Option
from engine.shapes import Array, Shape, bytes_text, is_image, shape_text, size
from engine.storage import MAX_ARCHIVE_BYTES, reading

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST_KEPT_SIDE = 64
USUAL_SIDE = 32
COLOURS = {
    "auto": Option("Auto", "Grey if the pictures are."),
    "grey": Option("Grey", "One channel."),
    "colour": Option("Colour", "Red, green and blue channels."),
}
_PAPERWORK = (".txt", ".md", ".csv", ".json", ".xml", ".db", ".ini")
_UNREAD = Message("Pictures that could not be read were left out: {count:,} ({files}).")
_LOOSE = Message("Pictures in no class's folder were left out: {count:,} ({files}).")
_EMPTY = Message("Folders that gave no picture were left out: {count:,} ({files}).")
_OTHER_DEPTH = Message(
    "The model was trained on {depth} pictures. Those of another depth may be too dark or too "
    "bright for it: {count:,} ({files})."
)


@dataclass(frozen=True, eq=False)
class Pictures(ArrayFeatures):
    folder: Path = Path()
    files: tuple[Path, ...] = ()
    pixels: Pixels | None = None
    cautions: list[Caution] = field(default_factory=list)

    place_name = "file"

    def row(self, index: int) -> ShownRow:
        return ShownRow(self.files[index].as_posix(), (), self.values[index])

    def fit(self, rows: Array, y: Array, scale: bool, ramps: int) -> ArrayInputs:
        return super().fit(rows, y, scale, ramps).changed(pixels=self.pixels)

    def read_for(self, inputs: Inputs, progress: Progress) -> Self:
        if (inputs.encoded_shape, self.pixels) == (sample_shape(self.values), _pixels_in(inputs)):
            return self
        again = _as_in_training(self.folder, self.files, inputs, progress)
        if again.files != self.files:
            raise another_kind()
        return replace(self, values=again.values)


class ImageFolder(FileSource):
    kind: Literal["images"] = "images"
    image_size: Annotated[
        int | None,
        Field(ge=2, le=512, title="Image size"),
        Field(description="Pictures are resized to a square with this many pixels a side."),
        Hints(presets=(None, 16, 28, 32, 48, 64), none_label="auto"),
    ] = None
    colour: Annotated[
        str, Choice(COLOURS), Field(title="Colour", description="Whether to keep colours.")
    ] = "auto"

    def load(self, progress: Progress) -> RawData:
        folder = self.file
        files, dead_ends = _walk(folder)
        wanted = _format_1_files(folder, files) if self.legacy else files
        folders = sorted({file.parent for file in wanted})
        found = _format_1_shelves(folders) if self.legacy else shelves(folders)
        if not (shelved := [file for file in wanted if file.parent in found]):
            raise InputError(
                "{folder} has no pictures in folders. Put each class in a folder of its own, "
                "as in cats/1.png and dogs/1.png.",
                folder=folder.name,
            )
        shape, pixels = self._survey([folder / f for f in shelved[:: len(shelved) // 200 + 1]])
        pictures = _read(folder, shelved, shape, pixels, progress)
        y, own, _ = zip(*(found[file.parent] for file in pictures.files), strict=True)
        barren = {*found, *dead_ends} - {file.parent for file in pictures.files}
        cautions = [
            *_naming(_EMPTY, barren),
            *pictures.cautions,
            *_naming(_UNREAD, {*files} - {*wanted}),
            *_naming(_LOOSE, {*wanted} - {*shelved}),
            *_nested(found.values()),
        ]
        notes = [Message("The pictures are read as {shape}.", shape=shape_text(shape))]
        division = Division(own=np.array(own) if any(own) else None, by_position=self.legacy)
        return RawData(
            pictures, np.array(y), "classification", ("class",), division, notes, cautions
        )

    def _survey(self, sample: list[Path]) -> tuple[Shape, Pixels]:
        found = [facts for path in sample if (facts := with_image(path, self._facts))]
        sizes = Counter(facts.size for facts in found)
        width, height = sizes.most_common(1)[0][0] if sizes else (USUAL_SIDE, USUAL_SIDE)
        if self.image_size or max(width, height) > LARGEST_KEPT_SIDE:
            width = height = self.image_size or USUAL_SIDE
        grey = self.colour == "grey" or (self.colour == "auto" and all(f.grey for f in found))
        pixels = Pixels(legacy=self.legacy)
        if len({facts.depth for facts in found}) == 1 and not self.legacy:
            pixels = Pixels(depth=found[0].depth, white=max(f.brightest for f in found) or None)
        return (1 if grey else 3, height, width), pixels

    def _facts(self, image: Image) -> _Facts:
        depth, (width, height) = depth_of(image), image.size
        grey = image.mode[0] in "1LIF" and image.mode != "LAB"
        if self.legacy:
            return _Facts((width, height), grey, depth, 0)
        brightest = 0 if depth == "8-bit" else float(np.abs(deep_values(image)[0]).max())
        if max(width, height) <= LARGEST_KEPT_SIDE:  # the others all become squares
            from PIL.ImageOps import exif_transpose

            width, height = exif_transpose(image).size
        return _Facts((width, height), grey, depth, brightest)


class _Facts(NamedTuple):
    size: tuple[int, int]
    grey: bool
    depth: Depth
    brightest: float


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in formats()


def read_pictures(path: Path, inputs: Inputs, progress: Progress) -> Pictures:
    """Read a picture, or all in a folder, as a model's training pictures were read."""
    folder, files = (path, _walk(path)[0]) if path.is_dir() else (path.parent, [Path(path.name)])
    return _as_in_training(folder, files, inputs, progress)


def _pixels_in(inputs: Inputs) -> Pixels | None:
    shape = inputs.encoded_shape
    if not (isinstance(inputs, ArrayInputs) and is_image(shape) and shape[0] in (1, 3)):
        raise InputError("This model was not trained on pictures.")
    return inputs.pixels


def _as_in_training(
    folder: Path, files: Sequence[Path], inputs: Inputs, progress: Progress
) -> Pictures:
    pixels = _pixels_in(inputs)
    pictures = _read(folder, files, inputs.encoded_shape, pixels or Pixels(), progress)
    assert isinstance(inputs, ArrayInputs)
    low, high = inputs.range or (0, 255)
    if pixels or (low >= 0 and 100 < high <= 255):
        return pictures
    # The model was trained on arrays of another scale, such as 0 to 1.
    return replace(pictures, values=low + pictures.values * np.float32((high - low) / 255))


def _walk(folder: Path) -> tuple[list[Path], list[Path]]:
    """Return what may be pictures, through links too, and the folders that hold nothing."""
    files: list[Path] = []
    dead_ends: list[Path] = []
    waiting: list[tuple[Path, frozenset[Path]]] = [(Path(), frozenset())]
    while waiting:
        inner, above = waiting.pop()
        if (real := (folder / inner).resolve()) in above:  # a link back up would never end
            continue
        with reading(folder / inner):
            entries = [e for e in real.iterdir() if not e.name.startswith((".", "__MACOSX"))]
        entries = [entry for entry in entries if not entry.name.lower().endswith(_PAPERWORK)]
        for entry in entries:
            if entry.is_dir():
                waiting.append((inner / entry.name, above | {real}))
            else:
                (files if entry.is_file() else dead_ends).append(inner / entry.name)
        dead_ends += [inner] * (not entries)
    return sorted(files), dead_ends


def _read(
    folder: Path, files: Sequence[Path], shape: Shape, pixels: Pixels, progress: Progress
) -> Pictures:
    if (needed := 5 * len(files) * size(shape)) > MAX_ARCHIVE_BYTES:
        raise InputError(
            "These pictures would need {size} of memory. Choose a smaller image size.",
            size=bytes_text(needed),
        )
    require_memory(needed)
    x: Array = np.zeros((len(files), *shape[1:], shape[0]), np.uint8)
    depths: dict[Path, Depth] = {}
    for number, file in enumerate(files):
        progress(0.9 * number / len(files), Message("Reading pictures"))
        if found := with_image(folder / file, lambda i: (depth_of(i), pixels_of(i, shape, pixels))):
            if found[1].itemsize > x.itemsize:
                require_memory(8 * x.size)
                x = x.astype(np.float32)
            x[len(depths)], depths[file] = found[1], found[0]
    if not depths:
        raise InputError("No picture in {folder} could be read.", folder=folder.name)
    other = [file for file, depth in depths.items() if pixels.depth not in (None, depth)]
    cautions = [
        *_naming(_UNREAD, {*files} - {*depths}),
        *_naming(_OTHER_DEPTH.with_values(depth=pixels.depth), other, "guessed"),
    ]
    read = tuple(depths)
    return Pictures(x[: len(read)], folder=folder, files=read, pixels=pixels, cautions=cautions)


def _naming(message: Message, paths: Collection[Path], kind: str = "left-out") -> list[Caution]:
    names = ", ".join(path.as_posix() for path in sorted(paths)[:5]) + ", …" * (len(paths) > 5)
    return [Caution(kind, (), message.with_values(count=len(paths), files=names))] if paths else []


def _nested(found: Collection[Shelf]) -> list[Caution]:
    """Folders of the same name within several classes may be the real classes."""
    inner = Counter(name for _, name in {(s.label, s.inside[0]) for s in found if s.inside})
    if not (shared := sorted(name for name, count in inner.items() if count > 1)):
        return []
    message = Message(
        "The classes are taken to be {label}, but these hold folders of their own ({files}). If "
        "those are the classes, open one folder, or call the outer ones train and test.",
        label=", ".join(sorted({shelf.label for shelf in found})[:10]),
        files=", ".join(shared[:5]),
    )
    return [Caution("guessed", (), message)]


def _format_1_files(folder: Path, files: list[Path]) -> list[Path]:
    suffixes = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff", ".webp", ".pgm", ".ppm")
    real = folder.resolve()
    direct = {f for f in {file.parent for file in files} if (real / f).resolve() == real / f}
    return [file for file in files if file.suffix.lower() in suffixes and file.parent in direct]


def _format_1_shelves(folders: list[Path]) -> dict[Path, Shelf]:
    """Only `test` was held back, or `val` where there was none."""
    train, test, val = {"train", "training"}, {"test", "testing"}, {"val", "valid", "validation"}
    tops = {folder: folder.parts[0].lower() for folder in folders if folder.parts}
    divided = bool({*tops.values()} & train) and {*tops.values()} <= train | test | val
    tops = {folder: top for folder, top in tops.items() if len(folder.parts) > divided}
    held_back = test if {*tops.values()} & test else val
    return {
        folder: Shelf(folder.parts[divided], TEST if divided and top in held_back else TRAIN)
        for folder, top in tops.items()
    }
