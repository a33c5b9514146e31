"""Saving a drawing as PNG or SVG."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QRect, QSize
from PySide6.QtGui import QColor, QImage, QPaintDevice, QPainter
from PySide6.QtSvg import QSvgGenerator

from engine.storage import atomic_write
from playground.widgets.text import tr
from playground.widgets.theme import tokens

LARGEST_SIDE = 6000


def picture_kinds() -> dict[str, str]:
    return {".png": tr("PNG picture"), ".svg": tr("SVG drawing")}


def save_picture(path: Path, size: QSize, draw: Callable[[QPainter], None]) -> None:
    """Let `draw` fill a rectangle of `size`. A PNG gets twice the pixels, to be sharp."""
    area = QRect(0, 0, size.width(), size.height())

    def paint(device: QPaintDevice, scale: float) -> None:
        with QPainter(device) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            painter.fillRect(area, QColor(tokens().canvas))
            draw(painter)

    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if path.suffix.lower() == ".svg":
        drawing = QSvgGenerator()
        drawing.setOutputDevice(buffer)
        drawing.setSize(size)
        drawing.setViewBox(area)
        drawing.setResolution(QImage(1, 1, QImage.Format.Format_RGB32).logicalDpiY())
        drawing.setTitle(path.stem)
        paint(drawing, 1)
    else:
        scale = min(2, LARGEST_SIDE / max(size.width(), size.height()))
        image = QImage(size * scale, QImage.Format.Format_RGB32)
        paint(image, scale)
        image.save(buffer, "PNG")  # type: ignore[call-overload]
    with atomic_write(path) as file:
        file.write(buffer.data().data())
