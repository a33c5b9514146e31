"""The picture that the network is given: an example or a drawing, shifted at will."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtWidgets import QApplication, QToolButton

from engine.shapes import Array
from playground.inside.tiles import Sheet, Tiles
from playground.widgets.controls import button
from playground.widgets.layouts import row
from playground.widgets.text import describe, tr
from playground.widgets.theme import em

INK_SIDE = 96
THINNEST_PEN = 0.045
"""Its radius, as a share of the picture. On a coarse picture it is as wide as 1.5 pixels."""


class Pad(Tiles):
    edited = Signal()

    def __init__(self) -> None:
        summary = tr("Draw here with the mouse, or shift the picture with the arrow keys.")
        super().__init__(tr("Example"), summary)
        self.ink: Array | None = None
        self.strokes = 0
        self.shift = (0, 0)
        self._pen: Array | None = None
        self.chart.setCursor(Qt.CursorShape.CrossCursor)
        self.chart.hovered.connect(self._moved)
        self.clear = button(tr("Clear"), self.wipe, tr("Start a new drawing."), "flat")
        self.arrows: dict[str, QToolButton] = {}
        for sign, name, step in (
            ("←", tr("Shift left"), (-1, 0)),
            ("→", tr("Shift right"), (1, 0)),
            ("↑", tr("Shift up"), (0, -1)),
            ("↓", tr("Shift down"), (0, 1)),
        ):
            self.arrows[sign] = arrow = QToolButton()
            arrow.setText(sign)
            arrow.setMinimumWidth(em(1.4))
            describe(arrow, name, name)
            arrow.clicked.connect(partial(self.move_by, step))
        self.body.addLayout(row(*self.arrows.values(), None, self.clear, spacing=0))

    def reset(self) -> None:
        """Go back to the example, unshifted."""
        self.ink, self.shift = None, (0, 0)
        self.strokes += 1

    def wipe(self) -> None:
        self.reset()
        self.ink = np.zeros((INK_SIDE, INK_SIDE), np.float32)
        self.edited.emit()

    def move_by(self, step: tuple[int, int], _checked: bool = False) -> None:
        self.shift = (self.shift[0] + step[0], self.shift[1] + step[1])
        self.edited.emit()

    def click(self, point: QPointF, sheet: Sheet) -> None:
        self._pen = None
        if self.cell_at(point, sheet):
            if self.ink is None:
                self.wipe()
            self._draw_to(point)

    def _moved(self, point: QPointF | None) -> None:
        if not QApplication.mouseButtons() & Qt.MouseButton.LeftButton:
            self._pen = None
        elif point is not None and self._pen is not None:
            self._draw_to(point)

    def _draw_to(self, point: QPointF) -> None:
        if self.ink is None or not self.value:
            return
        place, (height, width) = self.places[0], self.value.tiles.shape[1:3]
        pixel = self.chart.to_pixels.map(point) - place.topLeft()
        end = np.array([pixel.x() / place.width(), pixel.y() / place.height()])
        end -= np.divide(self.shift, (width, height))
        start, self._pen = end if self._pen is None else self._pen, end
        middles, line = (np.arange(INK_SIDE) + 0.5) / INK_SIDE, end - start
        offsets = np.stack(np.meshgrid(middles, middles), axis=-1) - start
        along = np.clip(offsets @ line / (line @ line or 1), 0, 1)
        distances = np.linalg.norm(offsets - along[..., None] * line, axis=-1)
        # A new array, because a task may be reading the old one.
        self.ink = np.maximum(self.ink, distances < max(THINNEST_PEN, 0.75 / width))
        self.strokes += 1
        self.edited.emit()

    def reading_at(self, point: QPointF, sheet: Sheet) -> str:
        return ""
