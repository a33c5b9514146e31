"""The base of pictures that have no axes, and what they share."""

from math import isfinite

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.probes.observer import Look
from engine.shapes import Array
from playground.widgets.figure import Figure
from playground.widgets.text import number_text
from playground.widgets.theme import em, theme, tokens


def signed(value: float) -> str:
    """Two decimals, or two digits where those would say too little."""
    if not isfinite(value):
        return str(value)
    if value == 0 or 0.095 <= abs(value) < 100:
        text = f"{value or 0:.2f}"
    elif 0.00095 <= abs(value) < 0.095:
        text = f"{value:.3f}" if abs(value) >= 0.0095 else f"{value:.4f}"
    else:
        text = number_text(value if 100 <= abs(value) < 1000 else float(f"{value:.1e}"))
        text = f"{value:.0e}".replace("e-0", "e-") if abs(value) < 1 else text
    return text.replace("-", "−")


def brief(value: float) -> str:
    """Two decimals. A value too small for them is not passed off as 0."""
    if abs(value) < 0.005:
        return "≈0" if value else "0"
    return f"{value:.2f}".replace("-", "−")


def sign_colour(value: float) -> str:
    """Orange is positive and blue negative."""
    return tokens().series[int(value > 0)]


def packed(colours: Array) -> Array:
    """Turn (..., 3), from 0 to 255, into opaque pixels."""
    red, green, blue = np.moveaxis(colours.astype(np.uint32), -1, 0)
    return np.asarray(0xFF000000 | red << 16 | green << 8 | blue, np.uint32)


def image_from(pixels: Array, transparent: bool = False) -> QImage:
    kind = QImage.Format.Format_ARGB32_Premultiplied if transparent else QImage.Format.Format_RGB32
    height, width = pixels.shape
    return QImage(np.ascontiguousarray(pixels).data, width, height, 4 * width, kind).copy()


def blank_pixmap(size: QSizeF, density: float, colour: str | None = None) -> QPixmap:
    pixmap = QPixmap((size * density).toSize())
    pixmap.setDevicePixelRatio(density)
    pixmap.fill(QColor(colour) if colour else Qt.GlobalColor.transparent)
    return pixmap


class Drawing(QWidget, Figure):
    """Like a Plot, it is given a value and draws it on the screen or as a figure.

    What follows from the weights alone is kept as pixels, so that following an example or
    pointing at something costs little.
    """

    figure_room = (60, 36)

    def __init__(self) -> None:
        super().__init__()
        self.value: Look | None = None
        self.empty_text = ""
        self._still, self._is_stale = QPixmap(), True
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        theme().changed.connect(self.redraw)

    def paint_still(self, painter: QPainter, size: QSizeF, look: Look, is_figure: bool) -> None:
        """On the screen it must cover every pixel, since the last picture is still there."""
        raise NotImplementedError

    def paint_marks(self, painter: QPainter, size: QSizeF, look: Look, is_figure: bool) -> None:
        raise NotImplementedError

    def paint_heading(self, painter: QPainter, area: QRectF, look: Look) -> None:
        """Paint a figure's title and legend, which on the screen stand outside the picture."""
        raise NotImplementedError

    def is_as_before(self, before: Look, look: Look) -> bool:
        """Whether `paint_still` would paint the same."""
        return before.overview is look.overview

    def show_value(self, look: Look) -> None:
        if not (self.value and self.is_as_before(self.value, look)):
            self._is_stale = True
        self.value = look
        self.update()

    def show_empty(self, text: str) -> None:
        self.value, self.empty_text = None, text
        self.redraw()

    def redraw(self) -> None:
        self._is_stale = True
        self.update()

    @np.errstate(all="ignore")
    def paintEvent(self, event: QPaintEvent) -> None:
        size, density = QSizeF(self.size()), self.devicePixelRatioF()
        with QPainter(self) as painter:
            if self.value is None:
                painter.fillRect(self.rect(), QColor(tokens().canvas))
                painter.setPen(QColor(tokens().muted))
                painter.drawText(
                    self.rect(),
                    Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap,
                    self.empty_text,
                )
                return
            if self._still.size() != (size * density).toSize():
                self._still, self._is_stale = blank_pixmap(size, density, tokens().canvas), True
            if self._is_stale:
                self._is_stale = False
                with QPainter(self._still) as still:
                    self.paint_still(still, size, self.value, False)
            painter.drawPixmap(0, 0, self._still)
            self.paint_marks(painter, size, self.value, False)

    def figure_title(self) -> str:
        return self.accessibleName() if self.value else ""

    def paint_figure(self, painter: QPainter, size: QSizeF) -> None:
        assert self.value
        self.paint_heading(painter, QRectF(0, 0, size.width(), em(1.2)), self.value)
        self.paint_under_title(painter, QRectF(QPointF(0, em(1.7)), size - QSizeF(0, em(1.7))))

    @np.errstate(all="ignore")
    def paint_under_title(self, painter: QPainter, area: QRectF) -> None:
        assert self.value
        painter.translate(area.topLeft())
        self.paint_still(painter, area.size(), self.value, True)
        self.paint_marks(painter, area.size(), self.value, True)
