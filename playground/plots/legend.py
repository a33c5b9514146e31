"""The lines under a plot's title: its legend, or the value under the pointer."""

from collections.abc import Iterator, Sequence
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from playground.plots.chart import chart_font
from playground.widgets.theme import em, tokens

Entry = tuple[str | None, str]
"""A colour and a name. With no colour it is a remark."""

FONT = 0.85
SWATCH, GAP = 0.75, 0.6
"""In em."""
MOST_LINES = 2
"""On the screen, where the chart needs the room. A figure has as many as it takes."""


def _flow(entries: Sequence[Entry], width: float) -> Iterator[QRectF]:
    """Yield each entry's place, starting a new line when it does not fit."""
    metrics, line = QFontMetricsF(chart_font(FONT)), em(1.1)
    left = top = 0.0
    for colour, name in entries:
        needed = min(metrics.horizontalAdvance(name) + (em(SWATCH) if colour else 0), width)
        if left and left + needed > width:
            left, top = 0, top + line
        yield QRectF(left, top, needed, line)
        left += needed + em(GAP)


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.entries: Sequence[Entry] = ()
        self.reading = ""
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # spares the card a repaint
        self.set_zoom(1)

    def show_entries(self, entries: Sequence[Entry]) -> None:
        if entries != self.entries:
            self.entries = entries
            self.setAccessibleName(", ".join(name for _, name in entries))
            self._fit()

    def show_reading(self, text: str) -> None:
        if text != self.reading:
            self.reading = text
            self.update()

    def set_zoom(self, zoom: float) -> None:
        self._zoom = zoom
        self._fit()

    def height_for(self, width: float) -> float:
        return max((place.bottom() for place in _flow(self.entries, width)), default=em(1.1))

    def _fit(self) -> None:
        height = min(self.height_for(self.width() / self._zoom), MOST_LINES * em(1.1))
        self.setFixedHeight(ceil(height * self._zoom))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(tokens().canvas))
            painter.scale(self._zoom, self._zoom)
            area = QRectF(0, 0, self.width() / self._zoom, 0)
            if self.reading:
                self.paint(painter, area, [(None, self.reading)], tokens().text)
            else:
                self.paint(painter, area, self.entries)

    def paint(
        self, painter: QPainter, area: QRectF, entries: Sequence[Entry], ink: str = ""
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(chart_font(FONT))
        metrics = QFontMetricsF(painter.font())
        for (colour, name), place in zip(entries, _flow(entries, area.width()), strict=True):
            place.translate(area.topLeft())
            if colour:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colour))
                radius = 0.22 * em()
                centre = QPointF(place.left() + radius + 0.5, place.center().y())
                painter.drawEllipse(centre, radius, radius)
                place.setLeft(place.left() + em(SWATCH))
            place.setWidth(place.width() + 1)
            painter.setPen(QColor(ink or tokens().muted))
            text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, place.width())
            painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, text)
