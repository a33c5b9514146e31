"""The verdict, in a strip across the screen."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from playground.widgets.figure import Figure
from playground.widgets.layouts import row
from playground.widgets.painting import LEFT, canvas_font
from playground.widgets.text import as_tooltip, label, tr
from playground.widgets.theme import em, faded, font, theme, tokens


class Banner(QFrame, Figure):
    """Its height is fixed, so that nothing moves when the sentence changes."""

    figure_room, figure_margin = (24, 8), 0.3

    def __init__(self) -> None:
        super().__init__()
        self.text, self._is_decided = label(wrap=True), False
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setObjectName("verdict")
        self.setLayout(row(self.text, margins=(14, 0)))
        theme().changed.connect(self._restyle)
        self._restyle()

    def say(self, text: str, is_decided: bool = False) -> None:
        self.text.setText(text)
        self.setToolTip(as_tooltip(text))
        if is_decided != self._is_decided:
            self._is_decided = is_decided
            self._restyle()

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
        self.setFixedHeight(em(2.45 * scale))

    def _restyle(self) -> None:
        colour = faded(tokens().good if self._is_decided else tokens().faint, 0.18)
        fill = colour.name(colour.NameFormat.HexArgb)
        self.setStyleSheet(f"#verdict {{ background: {fill}; border-radius: 8px; }}")
