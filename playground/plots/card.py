"""A plot that is handed what to show by its view, and paints it as one cached picture."""

from typing import Generic, TypeVar

import numpy as np
from PySide6.QtGui import QImage, QPainter

from engine.probes.instrument import Snapshot
from engine.shapes import Array
from playground.plots.plot import Plot, Rows
from playground.state.training import Training

T = TypeVar("T")


def image_of(rgb: Array) -> QImage:
    """Return (rows, columns, 3) as an image, with row 0 at the top."""
    pixels = np.ascontiguousarray(rgb, np.uint8)
    height, width, _ = pixels.shape
    return QImage(pixels.data, width, height, 3 * width, QImage.Format.Format_RGB888).copy()


class Card(Plot, Generic[T]):
    """What it is given must stand alone, since it is shown until the next design's arrives."""

    def __init__(
        self, training: Training, title: str, summary: str, log: bool | None = None
    ) -> None:
        self.content: T | None = None
        self._stale, self._plain_title = False, title
        super().__init__(training, title, summary, log)
        self.sketch = self.chart.add_sketch(self._paint)

    def prepare(self, content: T) -> None:
        """Set the axes and the legend, and work out what `paint` needs."""
        raise NotImplementedError

    def paint(self, painter: QPainter, content: T) -> None:
        raise NotImplementedError

    def table(self, content: T) -> Rows:
        raise NotImplementedError

    def present(self, content: T) -> None:
        self.content = content
        self._prepare()

    def retitle(self, title: str) -> None:
        if title != self.title.text():
            self.title.setText(title)
            self.chart.setAccessibleName(title)

    def show_empty(self, text: str) -> None:
        self.content = None
        self.retitle(self._plain_title)
        super().show_empty(text)

    def invalidate(self) -> None:
        self._stale = True

    def draw(self, snapshot: Snapshot) -> None:
        if self._stale:
            self._prepare()

    def _prepare(self) -> None:
        if self.content is not None:
            self._stale = False
            with np.errstate(all="ignore"):
                self.prepare(self.content)
            self.sketch.update()

    def _paint(self, painter: QPainter) -> None:
        if self.content is not None:
            with np.errstate(all="ignore"):
                self.paint(painter, self.content)

    def rows(self) -> Rows:
        return () if self.content is None else self.table(self.content)
