"""From a picture's file to its pixels, on a scale of 0 to 255."""

import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from engine.data.array_inputs import Depth, Pixels
from engine.memory import require_memory
from engine.messages import InputError
from engine.shapes import Array, Shape

if TYPE_CHECKING:
    from PIL.Image import Image

_NOT_READ = {"EPS", "WMF", "BUFR", "GRIB", "HDF5", "MPEG"}
"""Pillow hands the first two to other programs, and only recognises the others."""
_OTHER_BYTE = {"B": "L", "L": "B", "N": "B" if np.little_endian else "L"}
PALE = 192


@cache
def formats() -> dict[str, str]:
    """Return the format for each suffix, such as .jfif."""
    from PIL import Image

    known = Image.registered_extensions().items()
    return {suffix: name for suffix, name in known if name in Image.OPEN and name not in _NOT_READ}


def with_image[T](path: Path, use: Callable[[Image], T]) -> T | None:
    """Return None for a file that is no picture, is damaged or is absurdly large."""
    from PIL import Image

    kinds = list(dict.fromkeys(["PNG", "JPEG", *formats().values()]))
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=kinds) as image:
            return use(image)
    except InputError, MemoryError:
        raise
    except Exception:  # each of Pillow's decoders fails in its own way
        return None


def depth_of(image: Image) -> Depth:
    if image.mode == "F":
        return "float"
    return "16-bit" if image.mode.startswith("I") or _low_byte_tiles(image) else "8-bit"


def _low_byte_tiles(image: Image) -> list[object]:
    """Pillow keeps only the high byte of 16-bit colour. Told the other order, it keeps the low."""
    tiles = []
    for tile in getattr(image, "tile", ()):
        raw, *rest = tile.args if isinstance(tile.args, tuple) and tile.args else (tile.args,)
        if not isinstance(raw, str) or raw[:-1] not in ("RGB;16", "RGBA;16"):
            return []
        raw = raw[:-1] + _OTHER_BYTE[raw[-1]]
        tiles.append(tile._replace(args=(raw, *rest) if rest else raw))
    return tiles


def deep_values(image: Image) -> tuple[Array, Array | None]:
    """Return a deep picture's own numbers as (height, width, channels), and any opacity."""
    from PIL import Image, ImageOps

    require_memory(48 * image.width * image.height)
    tiles = _low_byte_tiles(image)
    values = np.atleast_3d(np.asarray(ImageOps.exif_transpose(image), np.float32))
    if tiles:
        with Image.open(image.filename, formats=[image.format]) as low:  # type: ignore[attr-defined, list-item]
            low.tile = tiles  # type: ignore[assignment]
            values = 256 * values + np.asarray(ImageOps.exif_transpose(low))
    finite = np.isfinite(values)
    values = np.where(finite, values, values.min(where=finite, initial=0))
    return values[..., :3], values[..., 3:] / 65535 if values.shape[2] == 4 else None


def pixels_of(image: Image, shape: Shape, reading: Pixels) -> Array:
    """Return (height, width, channels): bytes, or floats for a picture with more levels."""
    from PIL import Image, ImageOps

    channels, height, width = shape
    if depth_of(image) != "8-bit" and not reading.legacy:
        return _deep_pixels(image, shape, reading)
    image.draft(None, (4 * width, 4 * height))  # a JPEG can be decoded small, far faster
    require_memory(16 * image.width * image.height)  # four copies, of four bytes a pixel
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image) // 257).astype(np.uint8))
    if image.has_transparency_data:
        clear = image.convert("RGBA")
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), clear)
        if not reading.legacy and clear.getbbox() and np.asarray(image.convert("L")).min() >= PALE:
            image = Image.alpha_composite(Image.new("RGBA", image.size, "black"), clear)
    image = image.convert("RGB") if image.mode == "LAB" else image
    image = image.convert("L" if channels == 1 else "RGB").resize((width, height))
    return np.asarray(image).reshape(height, width, channels)


def _deep_pixels(image: Image, shape: Shape, reading: Pixels) -> Array:
    """Nothing is rounded or clipped, so a dim picture loses nothing."""
    from PIL import Image

    depth, (channels, height, width) = depth_of(image), shape
    values, opacity = deep_values(image)
    usual = 65535 if depth == "16-bit" else 255 if values.max() > 2 else 1
    values = values * (255 / (reading.white if depth == reading.depth and reading.white else usual))
    if opacity is not None:
        on_white = values * opacity + 255 * (1 - opacity)
        values = on_white if on_white.min() < PALE else values * opacity
    if values.shape[2] > channels:
        values = values @ np.array([[0.299], [0.587], [0.114]], np.float32)
    planes = (Image.fromarray(plane).resize((width, height)) for plane in np.moveaxis(values, 2, 0))
    return np.broadcast_to(np.dstack([*map(np.asarray, planes)]), (height, width, channels))
