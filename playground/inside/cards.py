"""The cards around the two pictures: their titles, words and legend."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from engine.probes.observer import Look
from playground.inside.walk import words_for
from playground.plots.network.labels import paint_legend
from playground.plots.network.marks import Stop
from playground.plots.network.picture import NetworkPicture
from playground.plots.network.spaces import SpacesStrip, conclusion
from playground.widgets.enlarging import Enlarger
from playground.widgets.figure import figure_button
from playground.widgets.layouts import FlowLayout, column, row
from playground.widgets.painting import LEFT, RIGHT, canvas_font, draw_text
from playground.widgets.text import as_tooltip, tr
from playground.widgets.theme import em, set_in_em, tokens, when_styled


class Caption(QWidget):
    """One line that changes often. A QLabel would have the whole screen laid out each time."""

    def __init__(self, title: str = "") -> None:
        """Without a title, it has the legend of the wires."""
        super().__init__()
        self.title, self.text, self._phase = title, "", ""
        set_in_em(self.setFixedHeight, 1.3 if title else 1.8)

    def retitle(self, title: str) -> None:
        if title != self.title:
            self.title = title
            self.setAccessibleName(title)
            self.update()

    def show_text(self, text: str, phase: str = "predict", hint: str = "") -> None:
        if (text, phase) != (self.text, self._phase):
            self.text, self._phase = text, phase
            self.setAccessibleName(text or self.title)
            self.setToolTip(as_tooltip(f"{text}\n{hint}".strip()))
            self.update()

    @property
    def _is_narrow(self) -> bool:
        """Then the legend goes under the words."""
        return not self.title and self.width() < em(32)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedHeight(em(1.3 if self.title else 2.9 if self._is_narrow else 1.8))

    def paintEvent(self, event: QPaintEvent) -> None:
        area, colours = QRectF(self.rect()), tokens()
        with QPainter(self) as painter:
            if self.title:
                draw_text(painter, area, self.title, colours.text, em(0.86), True, LEFT)
                area.setLeft(painter.fontMetrics().horizontalAdvance(self.title) + em(0.6))
                draw_text(painter, area, self.text, colours.muted, em(0.74), align=RIGHT)
            elif self.text:
                legend = QRectF(area)
                legend.setTop(area.top() + em(1.9) * self._is_narrow)
                left = paint_legend(painter, legend, em(), self._phase == "update")
                area.setBottom(legend.top()) if self._is_narrow else area.setRight(left)
                colour, size = (
                    (colours.muted, 0.74) if self._phase == "predict" else (colours.text, 0.84)
                )
                painter.setFont(canvas_font(em(size)))
                if painter.fontMetrics().horizontalAdvance(self.text) > area.width():
                    painter.setFont(canvas_font(em(0.7)))  # for two lines
                painter.setPen(QColor(colour))
                painter.drawText(area, LEFT.value | Qt.TextFlag.TextWordWrap.value, self.text)


def _level(controls: Sequence[QWidget]) -> None:
    for control in controls:
        control.ensurePolished()
    for control in controls:
        control.setMinimumHeight(max(each.sizeHint().height() for each in controls))


class NetworkCard(QFrame):
    def __init__(self, *controls: QWidget) -> None:
        super().__init__()
        self.setProperty("role", "plot")
        self.picture, self.caption = NetworkPicture(editable=True), Caption()
        self.enlarge_button = Enlarger(self).button
        when_styled(self, partial(_level, controls))
        bar = row(FlowLayout(*controls, spacing=10), spacing=0)
        self.save_button = figure_button(self.picture)
        for each in (self.save_button, self.enlarge_button):
            bar.addWidget(each, alignment=Qt.AlignmentFlag.AlignTop)
        bar.setStretch(0, 1)
        self.setLayout(
            layout := column(bar, self.picture, self.caption, spacing=3, margins=(10, 4))
        )
        layout.setStretch(1, 1)

    def show_words(self, look: Look, stop: Stop) -> None:
        hint = tr(
            "BatchNorm needs a batch, so the example travels with {others} training rows. "
            "The errors and gradients are those of its own loss.",
            others=look.trace.companions,
        )
        self.caption.show_text(
            words_for(look, stop), stop.phase, hint * bool(look.trace.companions)
        )

    def show_empty(self, text: str) -> None:
        self.picture.show_empty(text)
        self.caption.show_text("")


class SpacesCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "plot")
        self.strip = SpacesStrip()
        self.caption = Caption(self.strip.accessibleName())
        header = row(self.caption, figure_button(self.strip), Enlarger(self).button, spacing=0)
        header.setStretch(0, 1)
        self.setLayout(layout := column(header, self.strip, spacing=4, margins=(10, 5)))
        layout.setStretch(1, 1)

    def show_look(self, look: Look) -> None:
        self.strip.show_value(look)
        self.caption.show_text(conclusion(look))

    def show_empty(self, text: str) -> None:
        self.strip.show_empty(text)
        self.caption.show_text("")
