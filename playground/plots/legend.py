"""The line under a plot's title: its legend, or the value under the pointer."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from playground.widgets.theme import em, font, tokens

Entry = tuple[str | None, str]
"""A colour and a name. With no colour it is a remark."""


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.entries: Sequence[Entry] = ()
        self.reading = ""

    def show_entries(self, entries: Sequence[Entry]) -> None:
        if entries != self.entries:
            self.entries = entries
            self.setAccessibleName(", ".join(name for _, name in entries))
            self.update()

    def show_reading(self, text: str) -> None:
        if text != self.reading:
            self.reading = text
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, em(1.1))

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics, left = QFontMetrics(font(0.85)), 0.0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(0.85))
            for colour, name in [(None, self.reading)] if self.reading else self.entries:
                if self.width() - left < em(1.6):
                    break
                if colour:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(QColor(colour))
                    painter.drawEllipse(QPointF(left + 4, self.height() / 2), 3.5, 3.5)
                    left += 12
                text = metrics.elidedText(
                    name, Qt.TextElideMode.ElideRight, int(self.width() - left)
                )
                painter.setPen(QColor(tokens().text if self.reading else tokens().muted))
                painter.drawText(
                    QRectF(left, 0, self.width(), self.height()),
                    Qt.AlignmentFlag.AlignVCenter,
                    text,
                )
                left += metrics.horizontalAdvance(text) + 10
