"""Saving a drawing as PNG or SVG."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint, QRect, QSize
from PySide6.QtGui import QColor, QImage, QPaintDevice, QPainter
from PySide6.QtSvg import QSvgGenerator

from engine.storage import atomic_write
from playground.widgets.text import tr
from playground.widgets.theme import tokens

LARGEST_SIDE = 6000


def picture_kinds() -> dict[str, str]:
    return {".png": tr("PNG picture"), ".svg": tr("SVG drawing")}


Draw = Callable[[QPainter], None]


def _paint(device: QPaintDevice, size: QSize, draw: Draw, density: float = 1) -> None:
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(density, density)
        painter.fillRect(QRect(QPoint(), size), QColor(tokens().canvas))
        draw(painter)


def picture(size: QSize, draw: Draw, density: float = 1) -> QImage:
    """Let `draw` fill a rectangle of `size`, with `density` pixels to each of its units."""
    image = QImage(size * density, QImage.Format.Format_RGB32)
    _paint(image, size, draw, density)
    return image


def save_picture(path: Path, size: QSize, draw: Draw, density: float | None = None) -> None:
    """Unless told otherwise, a PNG gets twice the pixels, to be sharp."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if path.suffix.lower() == ".svg":
        drawing = QSvgGenerator()
        drawing.setOutputDevice(buffer)
        drawing.setSize(size)
        drawing.setViewBox(QRect(QPoint(), size))
        drawing.setResolution(QImage(1, 1, QImage.Format.Format_RGB32).logicalDpiY())
        drawing.setTitle(path.stem)
        _paint(drawing, size, draw)
    else:
        density = density or min(2, LARGEST_SIDE / max(size.width(), size.height()))
        picture(size, draw, density).save(buffer, "PNG")  # type: ignore[call-overload]
    with atomic_write(path) as file:
        file.write(buffer.data().data())
