"""Pictures in a folder for each class."""

import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

import numpy as np
from pydantic import Field

from engine.data.array_features import ArrayFeatures
from engine.data.features import ShownRow
from engine.data.source import FileSource, RawData
from engine.data.split import TEST, Division
from engine.memory import require_memory
from engine.messages import InputError, Message, Progress
from engine.settings import Choice, Hints, Option
from engine.shapes import Array, Shape, bytes_text, shape_text, size
from engine.storage import MAX_ARCHIVE_BYTES, reading

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff", ".webp", ".pgm", ".ppm")
_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP", "PPM")
_TRAIN, _TEST = {"train", "training"}, {"test", "testing"}
_VALIDATION = {"val", "valid", "validation"}
LARGEST_KEPT_SIDE = 64
USUAL_SIDE = 32
COLOURS = {
    "auto": Option("Auto", "Grey if the pictures are."),
    "grey": Option("Grey", "One channel."),
    "colour": Option("Colour", "Red, green and blue channels."),
}
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Pictures(ArrayFeatures):
    files: tuple[str, ...] = ()

    place_name = "file"

    def row(self, index: int) -> ShownRow:
        return ShownRow(self.files[index], (), self.values[index])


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
        folder = Path(self.path)
        files = image_files(folder)
        tops = {file.parts[0].lower() for file in files if len(file.parts) > 1}
        divided = bool(tops & _TRAIN) and tops <= _TRAIN | _TEST | _VALIDATION
        sorted_files = [file for file in files if len(file.parts) > 1 + divided]
        if not sorted_files:
            raise InputError(
                "{folder} has no pictures in folders. Put each class in a folder of its own, "
                "as in cats/1.png and dogs/1.png.",
                folder=folder.name,
            )
        shape = self._shape([folder / f for f in sorted_files[:: len(sorted_files) // 200 + 1]])
        x, read, notes = read_images(folder, sorted_files, shape, progress)
        notes.append(Message("The pictures are read as {shape}.", shape=shape_text(shape)))
        if loose := len(files) - len(sorted_files):
            notes.append(Message("Pictures in no class's folder left out: {count:,}.", count=loose))
        y = np.array([file.parts[divided] for file in read])
        held_back = _TEST if {file.parts[0].lower() for file in read} & _TEST else _VALIDATION
        own_test = np.array([divided and file.parts[0].lower() in held_back for file in read])
        division = Division(
            own=TEST * own_test if own_test.any() else None, by_position=self.legacy
        )
        features = Pictures(x, files=tuple(file.as_posix() for file in read))
        return RawData(features, y, "classification", ("class",), division, notes)

    def _shape(self, sample: list[Path]) -> Shape:
        found = [_with_image(path, lambda image: (image.size, image.mode)) for path in sample]
        sizes = Counter(facts[0] for facts in found if facts)
        width, height = sizes.most_common(1)[0][0] if sizes else (USUAL_SIDE, USUAL_SIDE)
        if self.image_size or max(width, height) > LARGEST_KEPT_SIDE:
            width = height = self.image_size or USUAL_SIDE
        grey = all(facts[1][0] in "1LIF" for facts in found if facts)
        return (
            1 if self.colour == "grey" or (self.colour == "auto" and grey) else 3,
            height,
            width,
        )


def image_files(folder: Path) -> list[Path]:
    """Return the pictures at any depth, relative to the folder, less hidden ones."""
    with reading(folder):
        next(folder.iterdir(), None)  # rglob is silent about a folder that is not there
        files = [p.relative_to(folder) for p in folder.rglob("*") if p.suffix.lower() in SUFFIXES]
    return sorted(f for f in files if not any(p.startswith((".", "__MACOSX")) for p in f.parts))


def read_images(
    folder: Path, files: Sequence[Path], shape: Shape, progress: Progress
) -> tuple[Array, list[Path], list[Message]]:
    """Return (pictures, height, width, channels), the files that could be read, and notes."""
    if (needed := 5 * len(files) * size(shape)) > MAX_ARCHIVE_BYTES:
        raise InputError(
            "These pictures would need {size} of memory. Choose a smaller image size.",
            size=bytes_text(needed),
        )
    require_memory(needed)
    x = np.empty((len(files), *shape[1:], shape[0]), np.uint8)
    read: list[Path] = []
    failed = []
    for number, file in enumerate(files):
        progress(0.9 * number / len(files), Message("Reading pictures"))
        pixels = _with_image(folder / file, lambda image: _pixels(image, shape))
        if pixels is None:
            failed.append(file.as_posix())
        else:
            x[len(read)] = pixels
            read.append(file)
    if not read:
        raise InputError("No picture in {folder} could be read.", folder=folder.name)
    message = Message("Pictures that could not be read were left out: {count:,} ({files}).")
    notes = [message.with_values(count=len(failed), files=", ".join(failed[:5]))] if failed else []
    return x[: len(read)], read, notes


def _with_image(path: Path, use: Callable[["Image"], T]) -> T | None:
    """Return None for a file that is damaged or absurdly large."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            return use(image)
    except (OSError, ValueError, TypeError, SyntaxError, Image.DecompressionBombError):
        return None


def _pixels(image: "Image", shape: Shape) -> Array:
    from PIL import Image, ImageOps

    channels, height, width = shape
    image.draft(None, (4 * width, 4 * height))  # a JPEG can be decoded small, far faster
    require_memory(16 * image.width * image.height)  # four copies, of four bytes a pixel
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):  # 16 bits, which convert() would clip
        image = Image.fromarray((np.asarray(image) // 257).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    image = image.convert("L" if channels == 1 else "RGB").resize((width, height))
    return np.asarray(image).reshape(height, width, channels)
