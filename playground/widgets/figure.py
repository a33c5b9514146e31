"""Any view as a figure: at any size, light or dark, with its title and legend."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPaintDevice, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QToolButton, QWidget

from engine.messages import InputError
from engine.storage import atomic_write
from playground.widgets.controls import icon_button
from playground.widgets.enlarging import as_tools, stage
from playground.widgets.painting import RIGHT, canvas_font, draw_text
from playground.widgets.text import tr
from playground.widgets.theme import Tokens, em, theme, tokens

SLIDE = QSize(1920, 1080)


class Figure:
    """A widget that mixes this in can be copied, saved and recorded.

    A figure is scaled to its size, so only its shape changes what is drawn.
    """

    figure_room: tuple[float, float] = (30, 24)
    """The least width and height that it needs, in em."""
    figure_margin = 0.8

    def figure_title(self) -> str:
        """Return nothing while there is nothing to draw."""
        raise NotImplementedError

    def paint_figure(self, painter: QPainter, size: QSizeF) -> None:
        """Paint all of it, with its title, in the colours of `tokens()`."""
        raise NotImplementedError

    def figure_table(self) -> bytes | None:
        """Return the numbers that are drawn as CSV, if it has any."""
        return None

    def image(self, size: QSize, colours: Tokens | None = None) -> QImage:
        self._paint_on(image := QImage(size, QImage.Format.Format_RGB32), size, colours)
        return image

    def save(self, path: Path, size: QSize = SLIDE, colours: Tokens | None = None) -> None:
        """Write PNG, SVG or CSV, as the name ends."""
        self._require_content()
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        if path.suffix.lower() == ".csv":
            buffer.write(self.figure_table() or b"")
        elif path.suffix.lower() == ".svg":
            drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default cannot clip
            drawing.setOutputDevice(buffer)
            drawing.setSize(size)
            drawing.setViewBox(QRect(QPoint(), size))
            drawing.setResolution(QImage(1, 1, QImage.Format.Format_RGB32).logicalDpiY())
            drawing.setTitle(self.figure_title())
            self._paint_on(drawing, size, colours)
        else:
            self.image(size, colours).save(buffer, "PNG")  # type: ignore[call-overload]
        with atomic_write(path) as file:
            file.write(buffer.data().data())

    def _require_content(self) -> None:
        if not self.figure_title():
            raise InputError("This plot has nothing to save yet.")

    def _paint_on(self, device: QPaintDevice, size: QSize, colours: Tokens | None) -> None:
        self._require_content()
        across, down = map(em, self.figure_room)
        zoom = min(size.width() / across, size.height() / down)
        # Lines keep their proportion to the text, whatever size the window's text has.
        colours = replace(colours or tokens(), thickness=theme().text_scale)
        with theme().painting_in(colours), QPainter(device) as painter:
            painter.fillRect(QRect(QPoint(), size), QColor(colours.canvas))
            painter.scale(zoom, zoom)
            self.paint_in(painter, QRectF(QPoint(), QSizeF(size) / zoom))

    def paint_in(self, painter: QPainter, area: QRectF) -> None:
        margin = em(self.figure_margin)
        area = area.adjusted(margin, margin, -margin, -margin)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(area.topLeft())
        self.paint_figure(painter, area.size().expandedTo(QSizeF(1, 1)))
        painter.restore()


def paint_title(painter: QPainter, size: QSizeF, title: str, remark: str = "") -> QRectF:
    """Paint a figure's title, with a remark at its right, and return the area under them."""
    area = QRectF(QPoint(), size)
    room = QRectF(area)
    if remark:
        painter.setFont(canvas_font(em(0.74)))
        width = min(painter.fontMetrics().horizontalAdvance(remark) + 2, 0.6 * size.width())
        place = QRectF(size.width() - width, 0, width, em(1.15))
        draw_text(painter, place, remark, tokens().muted, em(0.74), align=RIGHT)
        room.setRight(place.left() - em(0.5))
    painter.setFont(canvas_font(em(0.88), bold=True))
    painter.setPen(QColor(tokens().text))
    painter.drawText(room, Qt.TextFlag.TextWordWrap, title)
    area.setTop(painter.boundingRect(room, Qt.TextFlag.TextWordWrap, title).bottom() + 2)
    return area


def figure_button(figure: Figure) -> QToolButton:
    ask = partial(stage().figure_wanted.emit, figure)
    as_tools(button := icon_button("save", tr("Copy, save or record this view"), lambda: ask()))
    return button


def figures_in(widget: QWidget) -> Iterator[tuple[QWidget, Figure]]:
    """Yield the figures that are on show and have something to draw, but none inside another."""
    if isinstance(widget, Figure):
        if widget.figure_title():
            yield widget, widget
        return
    for child in widget.children():
        if isinstance(child, QWidget) and child.isVisible() and not child.isWindow():
            yield from figures_in(child)
