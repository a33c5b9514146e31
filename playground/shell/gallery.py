"""The template gallery."""

from itertools import groupby

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from engine.templates import TEMPLATES
from playground.widgets.layouts import FlowLayout, Part, column, scrolling
from playground.widgets.text import describe, label, tr
from playground.widgets.theme import em, faded, tokens


class Tile(QPushButton):
    """A template's name and point, under a bar for each hidden layer."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.template = template = TEMPLATES[name]
        describe(self, tr(template.label))
        self.setAutoDefault(True)
        texts = (
            label(tr(template.label), "strong", wrap=True),
            label(tr(template.summary), "caption", wrap=True),
        )
        layout = column(*texts, None, spacing=2)
        layout.setContentsMargins(11, em(3), 9, 4)
        self.setLayout(layout)

    def sizeHint(self) -> QSize:
        return QSize(em(13.5), em(7.4))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colours, template = tokens(), self.template
        bars = [(2, QColor(colours.faint))]
        bars += [(width, QColor(colours.series[3])) for width in template.conv]
        bars += [(width, faded(colours.accent, 0.85)) for width in template.hidden]
        bars += [(1, QColor(colours.series[2]))]
        pitch = min((self.width() - 22) / len(bars), 11)
        with QPainter(self) as painter:
            for index, (width, colour) in enumerate(bars):
                height = em(2) * (0.15 + 0.85 * width.bit_length() / 11)
                painter.fillRect(
                    QRectF(11 + index * pitch, em(1.6) - height / 2, 0.65 * pitch, height), colour
                )


class Gallery(QDialog):
    chosen = Signal(object)
    """A Project."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Templates"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.tiles = {name: Tile(name) for name in TEMPLATES}
        parts: list[Part] = []
        for group, tiles in groupby(self.tiles.values(), key=lambda tile: tile.template.group):
            parts += [label(tr(group), "heading"), FlowLayout(*tiles, spacing=8)]
        for tile in self.tiles.values():
            tile.clicked.connect(self._choose)
        self.setLayout(column(scrolling(column(*parts, None, spacing=10, margins=16))))
        self.resize(QSize(4 * (em(13.5) + 8) + 40, em(38)).boundedTo(parent.size()))

    def _choose(self) -> None:
        if isinstance(tile := self.sender(), Tile):
            self.accept()
            self.chosen.emit(tile.template.project())
