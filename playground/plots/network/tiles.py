"""Each unit's tile as a small image. A whole node's are coloured at once, in NumPy."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPixmap

from engine.design.graph import OUTPUT
from engine.probes.portrait import Group
from engine.shapes import Array
from playground.plots.items import blend, rgb
from playground.plots.network.drawing import blank_pixmap, image_from, packed
from playground.widgets.theme import Tokens, tokens

SHADES = 127
FAINTEST = 0.15
"""A tile has a scale of its own, but never less than this share of its node's."""


@lru_cache(maxsize=4)
def _shades(colours: Tokens) -> Array:
    """From the most negative to the most positive, and last the colour of what is not finite."""
    values = np.linspace(-1, 1, 2 * SHADES + 1)
    hues = np.where(values[:, None] > 0, rgb(colours.series[1]), rgb(colours.series[0]))
    shades = blend(colours.panel, hues, 0.88 * np.abs(values) ** 0.8)
    return packed(np.vstack([shades, rgb(colours.error)]))


def _coloured(scaled: Array) -> Array:
    places = scaled.clip(-1, 1) * SHADES + (SHADES + 0.5)
    places[~np.isfinite(places)] = 2 * SHADES + 1
    return np.asarray(_shades(tokens()).take(places.astype(np.intp), mode="clip"))


def _scaled(group: Group, tiles: Array) -> Array:
    largest = np.abs(tiles).max(axis=tuple(range(1, tiles.ndim)), keepdims=True)
    if group.kind == "plane" and group.node != OUTPUT:
        # A ReLU peaks in some corner, which would leave the rest of its tile dark.
        largest = np.minimum(largest, 2 * np.sqrt(np.square(tiles).mean((1, 2), keepdims=True)))
    whole = largest[np.isfinite(largest)].max(initial=0)
    if group.node == OUTPUT and group.kind != "weights":
        whole = max(whole, 1)  # or an unsure answer would look like a sure one
    shared = group.kind == "bars" or group.node == OUTPUT
    return np.asarray(
        tiles / np.fmax(whole if shared else np.fmax(largest, FAINTEST * whole), 1e-30)
    )


def _graphs(group: Group, side: int, by_class: bool) -> Array:
    """Draw curves or bars as filled areas, `side` pixels square."""
    values, colours = np.nan_to_num(_scaled(group, group.tiles)).clip(-1, 1), tokens()
    count, across = values.shape[1], (np.arange(side) + 0.5) / side
    if is_bars := group.kind == "bars":
        pitch = max(int(0.84 * side / count), 1)
        bar, within = np.divmod(np.arange(side) - (side - pitch * count) // 2, pitch)
        filled = (bar >= 0) & (bar < count) & ((within < pitch - 1 - pitch // 8) | (pitch < 3))
        heights = values.take(bar, axis=1, mode="clip") * filled
    else:
        heights = values[:, (across * count).astype(int)]
    zero = round(side * (0.5 if (values < 0).any() else 0.88))
    heights = heights[:, None] * (zero - 0.1 * side)
    levels = (zero - np.arange(side, dtype=np.float32))[:, None]  # of each row's upper edge
    inside = np.where(levels > 0, (heights - levels + 1).clip(0, 1), -(levels - heights).clip(0, 1))
    if not is_bars:
        inside *= 0.45 + 0.55 * (2.4 - np.abs(heights - levels + 0.5)).clip(0, 1)
    pixels = _coloured(inside)
    if is_bars and by_class:
        hues = _class_pixels(colours).take(bar, mode="wrap")
        pixels = np.where(np.abs(inside) >= 0.5, hues, _shades(colours)[SHADES])
    axis = pixels[:, zero]
    axis[inside[:, zero] > -0.5] = QColor(colours.faint).rgb()
    return pixels


@lru_cache(maxsize=4)
def _class_pixels(colours: Tokens) -> Array:
    return np.array([QColor(colour).rgb() for colour in colours.series], np.uint32)


def tile_images(group: Group, side: int, by_class: bool, only: int | None = None) -> list[QImage]:
    """Return the images of a group's tiles, or of `only` one, to be shown `side` pixels wide."""
    part = slice(None) if only is None else slice(only, only + 1)
    if group.kind in ("curve", "bars"):
        return [image_from(pixels) for pixels in _graphs(group, max(side, 8), by_class)[part]]
    tiles = group.tiles
    if group.kind == "plane" and side < 0.8 * tiles.shape[1]:
        tiles = tiles[:, ::2, ::2]
    scaled = _scaled(group, tiles)[part]
    in_colour = scaled.ndim == 4
    stack = packed(127.5 * (1 + np.nan_to_num(scaled))) if in_colour else _coloured(scaled)
    return [image_from(pixels) for pixels in stack]


def paint_tile(painter: QPainter, place: QRectF, image: QImage, smooth: bool, cached: bool) -> None:
    """Paint the image with round corners, which are a mask in the background's colour."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
    if not cached and not smooth:  # an SVG's viewer would blur the pixels
        image = image.scaled(image.size() * max(1, 128 // image.width()))
    painter.drawImage(place, image)
    if cached:
        density = painter.device().devicePixelRatioF()
        painter.drawPixmap(place.topLeft(), _frame(place.width(), density, tokens()))
    else:
        _paint_frame(painter, place)


def corner(side: float) -> float:
    return min(side / 8, 6)


def _paint_frame(painter: QPainter, place: QRectF) -> None:
    rounded, square, radius = QPainterPath(), QPainterPath(), corner(place.width())
    rounded.addRoundedRect(place.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
    square.addRect(place)
    square.addPath(rounded)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillPath(square, QColor(tokens().canvas))
    painter.strokePath(rounded, QPen(QColor(tokens().border), 1, Qt.PenStyle.SolidLine))


@lru_cache(maxsize=32)
def _frame(side: float, density: float, colours: Tokens) -> QPixmap:
    pixmap = blank_pixmap(QSizeF(side, side), density)
    with QPainter(pixmap) as painter:
        _paint_frame(painter, QRectF(0, 0, side, side))
    return pixmap
