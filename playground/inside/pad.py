"""The picture that the network is given: an example or a drawing, shifted at will."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QApplication, QToolButton

from engine.probes.examples import Pick
from engine.shapes import Array
from playground.plots.items import image_of
from playground.plots.plot import Plot, Rows
from playground.plots.scales import Scale
from playground.widgets.controls import button
from playground.widgets.layouts import row
from playground.widgets.text import describe, tr
from playground.widgets.theme import set_in_em

INK_SIDE = 96
THINNEST_PEN = 0.045
"""Its radius, as a share of the picture. On a coarse picture it is as wide as 1.5 pixels."""
STEPS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


@dataclass(frozen=True)
class Photo:
    pixels: Array
    """(height, width, channels), from 0 to 1."""
    is_drawn: bool = False
    shift: tuple[int, int] = (0, 0)


class Pad(Plot[Photo]):
    edited = Signal(object)
    """The new Pick."""

    def __init__(self) -> None:
        summary = tr("Draw here with the mouse, or shift the picture with the arrow keys.")
        super().__init__(tr("Example"), summary)
        self.pick = Pick()
        self._pen: Array | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.chart.setCursor(Qt.CursorShape.CrossCursor)
        self.chart.hovered.connect(self._moved)
        self.clear = button(tr("Clear"), self.wipe, tr("Start a new drawing."), "flat")
        self.arrows: dict[str, QToolButton] = {}
        names = (tr("Shift left"), tr("Shift right"), tr("Shift up"), tr("Shift down"))
        for sign, name, step in zip("←→↑↓", names, STEPS.values(), strict=True):
            self.arrows[sign] = arrow = QToolButton()
            arrow.setText(sign)
            set_in_em(arrow.setMinimumWidth, 1.3)
            describe(arrow, name, name)
            arrow.clicked.connect(partial(self.move_by, step))
        self.body.addLayout(row(*self.arrows.values(), None, self.clear, spacing=0))

    def draw(self, photo: Photo) -> None:
        self.retitle(tr("Drawing") if photo.is_drawn else tr("Example"))
        self.chart.frame(Scale(0, 1), Scale(0, 1), "", grid=False, square=True)
        right, down = photo.shift
        moved = tr("shifted {right} right, {down} down", right=right, down=down)
        self.legend.show_entries([(None, moved if right or down else tr("draw over it"))])

    def paint(self, painter: QPainter, photo: Photo) -> None:
        pixels = photo.pixels
        colours = (
            pixels if pixels.shape[2] == 3 else pixels.mean(axis=2, keepdims=True).repeat(3, 2)
        )
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.drawImage(self.chart.area, image_of(255 * np.nan_to_num(colours)))

    def reading_at(self, point: QPointF, photo: Photo) -> str:
        height, width, _ = photo.pixels.shape
        row, column = (
            min(int((1 - point.y()) * height), height - 1),
            min(int(point.x() * width), width - 1),
        )
        return f"({row + 1}, {column + 1}): {photo.pixels[row, column].mean():.0%}"

    def table(self, photo: Photo) -> Rows:
        yield ("row", "column", "channel", "value")
        for cell, value in np.ndenumerate(photo.pixels):
            yield (*(place + 1 for place in cell), value)

    def _change(self, pick: Pick) -> None:
        self.pick = pick
        self.edited.emit(pick)

    def wipe(self) -> None:
        self._change(
            replace(self.pick, ink=np.zeros((INK_SIDE, INK_SIDE), np.float32), shift=(0, 0))
        )

    def move_by(self, step: tuple[int, int], _checked: bool = False) -> None:
        right, down = self.pick.shift
        self._change(replace(self.pick, shift=(right + step[0], down + step[1])))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in STEPS:
            self.move_by(STEPS[event.key()])
        else:
            super().keyPressEvent(event)

    def click(self, point: QPointF, photo: Photo) -> None:
        self._pen = None
        self.setFocus()
        if 0 <= point.x() <= 1 and 0 <= point.y() <= 1:
            if self.pick.ink is None:
                self.wipe()
            self._draw_to(point)

    def _moved(self, point: QPointF | None) -> None:
        if not QApplication.mouseButtons() & Qt.MouseButton.LeftButton:
            self._pen = None
        elif point is not None and self._pen is not None:
            self._draw_to(point)

    def _draw_to(self, point: QPointF) -> None:
        if self.pick.ink is None or not self.value:
            return
        height, width, _ = self.value.pixels.shape
        end = np.array([point.x(), 1 - point.y()]) - np.divide(self.pick.shift, (width, height))
        start, self._pen = end if self._pen is None else self._pen, end
        middles, line = (np.arange(INK_SIDE) + 0.5) / INK_SIDE, end - start
        offsets = np.stack(np.meshgrid(middles, middles), axis=-1) - start
        along = np.clip(offsets @ line / (line @ line or 1), 0, 1)
        distances = np.linalg.norm(offsets - along[..., None] * line, axis=-1)
        stroke = distances < max(THINNEST_PEN, 0.75 / width)
        self._change(replace(self.pick, ink=np.maximum(self.pick.ink, stroke)))
