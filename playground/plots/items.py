"""pyqtgraph's items, set up to be cheap to draw."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from engine.shapes import Array
from playground.plots.chart import Chart


class _FillsChart:
    """pyqtgraph measures an item's data and pen to find its bounds, many times a frame."""

    def __init__(self, chart: Chart, **options: object) -> None:
        self._chart = chart
        super().__init__(**options)

    def boundingRect(self) -> QRectF:
        return self._chart.data_bounds


class _Curve(_FillsChart, pg.PlotCurveItem):  # type: ignore[misc]
    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget) -> None:
        """Thin strokes side by side look like a wider line, which is far slower to draw."""
        if self.xData is None or not len(self.xData):
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(self.opts["pen"])
        for dx, dy in ((-0.35, -0.2), (0.7, 0), (-0.35, 0.6)):
            painter.setTransform(painter.transform() * QTransform.fromTranslate(dx, dy))
            painter.drawPath(self.getPath())


class _Scatter(_FillsChart, pg.ScatterPlotItem):  # type: ignore[misc]
    pass


class Line:
    def __init__(self, chart: Chart) -> None:
        self.item = _Curve(chart, antialias=True, skipFiniteCheck=True)
        self._look: object = None
        chart.add(self.item)

    def show(self, x: Array, y: Array, colour: str, dashed: bool = False) -> None:
        if (colour, dashed) != self._look:
            self._look = (colour, dashed)
            self.item.setPen(
                colour, width=1, style=Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
            )
        finite = np.isfinite(y)
        self.item.setData(x[finite], y[finite], antialias=True, skipFiniteCheck=True)
        self.item.show()

    def hide(self) -> None:
        self.item.hide()


class Dots:
    def __init__(self, chart: Chart) -> None:
        self.item = _Scatter(chart)
        # Dots seldom move, and the picture under them changes with every frame.
        self.item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        chart.add(self.item)

    def show(
        self,
        x: Array,
        y: Array,
        fill: str | QColor,
        size: float,
        edge: str | None = None,
        symbol: str = "o",
    ) -> None:
        pen = pg.mkPen(edge, width=0.8) if edge else pg.mkPen(None)
        self.item.setData(
            x, y, brush=pg.mkBrush(fill), pen=pen, size=size, symbol=symbol, antialias=True
        )
        self.item.show()

    def hide(self) -> None:
        self.item.hide()


class Picture:
    """Row 0 of the array lies at the low end of the vertical axis."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.item = pg.ImageItem(axisOrder="row-major")
        self.item.setZValue(-1)
        chart.add(self.item)

    def show(self, rgb: Array, area: QRectF, smooth: bool = False) -> None:
        """`rgb` is (rows, columns, 3), from 0 to 255."""
        self.chart.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
        self.item.setImage(np.ascontiguousarray(rgb, np.uint8), autoLevels=False, levels=None)
        self.item.setRect(area)
        self.item.show()

    def hide(self) -> None:
        self.item.hide()


def rgb(colour: str) -> Array:
    value = QColor(colour)
    return np.array([value.red(), value.green(), value.blue()], np.float32)


def blend(background: str, colour: str | Array, strength: Array) -> Array:
    """Return colours from the background, where `strength` is 0, to `colour`, where it is 1."""
    base = rgb(background)
    return np.asarray(
        base
        + np.nan_to_num(strength)[..., None]
        * ((rgb(colour) if isinstance(colour, str) else colour) - base)
    )
