"""pyqtgraph's items, set up to be cheap to draw."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from engine.shapes import Array
from playground.plots.chart import LINE_WIDTH, Chart
from playground.widgets.theme import thick


class _FillsChart:
    """pyqtgraph measures an item's data and pen to find its bounds, many times a frame."""

    def __init__(self, chart: Chart, **options: object) -> None:
        self._chart = chart
        super().__init__(**options)

    def boundingRect(self) -> QRectF:
        return self._chart.data_bounds


class _Curve(_FillsChart, pg.PlotCurveItem):  # type: ignore[misc]
    colour, dashed = "", False

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget) -> None:
        if self.xData is not None and len(self.xData):
            chart, width = self._chart, 1.2 if self.dashed else LINE_WIDTH
            painter.setTransform(chart.to_pixels.inverted()[0], combine=True)
            chart.stroke(
                painter, chart.to_pixels.map(self.getPath()), self.colour, width, self.dashed
            )


class _Scatter(_FillsChart, pg.ScatterPlotItem):  # type: ignore[misc]
    pass


class Line:
    def __init__(self, chart: Chart) -> None:
        self.item = _Curve(chart, antialias=True, skipFiniteCheck=True)
        self._shown: object = None
        chart.add(self.item)

    def show(
        self, x: Array, y: Array, colour: str, dashed: bool = False, outside: Array | None = None
    ) -> None:
        """Nothing is drawn between two points that are both `outside`."""
        self.item.show()
        shown = (x.tobytes(), y.tobytes(), colour, dashed, outside is None or outside.tobytes())
        if shown == self._shown:  # such as the last run's curve, in every frame
            return
        self.item.colour, self.item.dashed, self._shown = colour, dashed, shown
        finite = np.isfinite(y)
        joined = "all" if outside is None else ~(outside & np.roll(outside, -1))[finite]
        self.item.setData(
            x[finite], y[finite], connect=joined, antialias=True, skipFiniteCheck=True
        )

    def hide(self) -> None:
        self.item.hide()


class Dots:
    def __init__(self, chart: Chart) -> None:
        self.chart, self.item = chart, _Scatter(chart)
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
        zoom = self.chart.zoom  # pyqtgraph sizes dots in real pixels
        self.item.setExportMode(self.chart.is_figure)
        pen = pg.mkPen(edge, width=0.8 * zoom) if edge else pg.mkPen(None)
        if edge and self.chart.is_figure:  # many programs draw an SVG's unscaled strokes too wide
            pen = pg.mkPen(edge, width=0.8 / size, cosmetic=False)
        self.item.setData(
            x, y, brush=pg.mkBrush(fill), pen=pen, size=size * zoom, symbol=symbol, antialias=True
        )
        self.item.show()

    def hide(self) -> None:
        self.item.hide()


def dot_size(count: int) -> float:
    """The fewer dots a scatter has, the larger they can be."""
    return float(np.clip(60 / max(count, 1) ** 0.5, 4, 7)) * max(1, thick(0.7))


class Picture:
    """Row 0 of the array lies at the low end of the vertical axis."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.item = pg.ImageItem(axisOrder="row-major")
        self.item.setZValue(-1)
        self._place: object = None
        chart.add(self.item)

    def show(self, rgb: Array, area: QRectF, smooth: bool = False) -> None:
        """`rgb` is (rows, columns, 3), from 0 to 255."""
        self.chart.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
        self.item.setImage(np.ascontiguousarray(rgb, np.uint8), autoLevels=False, levels=None)
        if (place := (area, rgb.shape)) != self._place:
            self._place = place
            self.item.setRect(area)
        self.item.show()

    def hide(self) -> None:
        self.item.hide()


def image_of(rgb: Array) -> QImage:
    """Return (rows, columns, 3) as an image, with row 0 at the top."""
    pixels = np.ascontiguousarray(rgb, np.uint8)
    height, width, _ = pixels.shape
    return QImage(pixels.data, width, height, 3 * width, QImage.Format.Format_RGB888).copy()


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
