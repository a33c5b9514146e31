"""The row of node kinds above the canvas."""

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QPushButton

from engine.layers import Layer
from playground.build.editor.canvas import Canvas
from playground.widgets.controls import dot
from playground.widgets.text import describe, tr
from playground.widgets.theme import em, theme, tokens


class Chip(QPushButton):
    """A click adds its kind of node; a drag puts it on a wire or anywhere on the canvas."""

    def __init__(self, kind: type[Layer], canvas: Canvas) -> None:
        super().__init__(tr(kind.label))
        self.kind, self.canvas = kind, canvas
        self._pressed_at = QPoint()
        self._dragging = False
        self.setProperty("role", "chip")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        how = tr("Click to add it after the selection, or drag it onto a wire.")
        describe(self, tr(kind.label), f"{tr(kind.summary)}\n{how}")
        self.clicked.connect(self._add)
        theme().changed.connect(self._restyle)
        self._restyle()

    def _restyle(self) -> None:
        self.setIconSize(QSize(em(0.8), em(0.8)))
        self.setFixedHeight(em() + 12)  # a fallback font has another height
        self.setIcon(dot(tokens().family(self.kind.family)))

    def _add(self) -> None:
        self.canvas.commands.add(self.kind.checked())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at, self._dragging = event.position().toPoint(), False
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            place = event.position().toPoint()
            far = (place - self._pressed_at).manhattanLength() >= QApplication.startDragDistance()
            self._dragging |= far and not self.rect().contains(place)
            if self._dragging:
                self.setDown(False)
                self.canvas.preview_drop(self.kind.checked(), self.mapToGlobal(place))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._dragging:
            self._dragging = False
            self.canvas.drop(self.kind.checked(), self.mapToGlobal(event.position().toPoint()))
        self.canvas.setFocus()
