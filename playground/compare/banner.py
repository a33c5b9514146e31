"""The verdict, in a strip across the screen."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from playground.widgets.figure import Figure
from playground.widgets.layouts import row
from playground.widgets.painting import LEFT, canvas_font
from playground.widgets.strip import Strip
from playground.widgets.text import as_tooltip, label, tr
from playground.widgets.theme import em, font, tokens

MARGIN = 14


class Banner(Strip, Figure):
    """It grows for a long sentence and then stays so, or the rivals would jump as they train."""

    figure_room, figure_margin = (24, 8), 0.3

    def __init__(self) -> None:
        super().__init__()
        self.text = label(wrap=True)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setLayout(row(self.text, margins=(MARGIN, 0)))

    def say(self, text: str, is_decided: bool = False) -> None:
        self.text.setText(text)
        self.setToolTip(as_tooltip(text))
        self.tint(is_decided)
        self._fit(self.minimumHeight())

    def figure_title(self) -> str:
        return tr("Verdict") if self.text.text() else ""

    def paint_figure(self, painter: QPainter, size: QSizeF) -> None:
        area, text = QRectF(em(0.5), 0, size.width() - em(), size.height()), self.text.text()
        flags = LEFT.value | Qt.TextFlag.TextWordWrap.value | Qt.TextFlag.TextDontClip.value
        for pixels in range(em(0.86), em(0.5), -1):  # the largest that fits
            painter.setFont(canvas_font(pixels))
            if painter.boundingRect(area, flags, text).height() <= area.height() + 4:
                break
        painter.setPen(QColor(tokens().text))
        painter.drawText(area, flags, text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        scale = 1.25 if self.width() > em(95) else 1.04
        self.text.setFont(font(scale))
        if event.oldSize().width() != event.size().width():
            self._fit(em(2.45 * scale))

    def _fit(self, least: int) -> None:
        needed = self.text.heightForWidth(self.width() - 2 * MARGIN)
        self.setFixedHeight(max(least, min(needed, em(5))))
