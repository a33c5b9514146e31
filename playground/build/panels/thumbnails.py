"""Buttons that picture a generated set."""

import numpy as np
from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QPushButton, QSizePolicy

from engine.data.generated import PATTERNS, Generated
from engine.messages import no_progress
from playground.widgets.text import describe, tr
from playground.widgets.theme import em, tokens


class Thumbnail(QPushButton):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        pattern = PATTERNS[name]
        describe(self, tr(pattern.label), f"{tr(pattern.label)}\n{tr(pattern.summary)}")
        self.setProperty("role", "tile")
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        raw = Generated.checked(name=name, points=90, noise=pattern.noise * 0.7).load(no_progress)
        self.places, self.classes = raw.x / np.abs(raw.x).max(), raw.y

    def sizeHint(self) -> QSize:
        return QSize(em(3.3), em(3.3))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        radius = min(self.width(), self.height()) / 2 - 6
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self.width() / 2, self.height() / 2)
            for index in (0, 1):
                painter.setPen(QPen(QColor(tokens().series[index]), 2.6, c=Qt.PenCapStyle.RoundCap))
                # The screen's y runs downwards, and the data's upwards.
                painter.drawPoints(
                    [
                        QPointF(x * radius, -y * radius)
                        for x, y in self.places[self.classes == index]
                    ]
                )
