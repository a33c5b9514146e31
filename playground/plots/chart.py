"""A pyqtgraph view with our look, and with ranges that are set and never searched for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil, cos, sin, tau
from typing import cast
from weakref import WeakSet

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QGraphicsItem,
    QGraphicsRectItem,
    QGraphicsScene,
    QGraphicsView,
    QStyleOptionGraphicsItem,
    QWidget,
)
from shiboken6 import isValid

from engine.shapes import Array
from playground.plots.scales import Scale
from playground.widgets.theme import em, font, theme, thick, tokens

Align = Qt.AlignmentFlag
TICK_FONT = 0.82
LINE_WIDTH = 1.75


_redrawn: WeakSet[Chart] = WeakSet()


def gather_redraws() -> None:
    """Call this just before the window is painted, so that all charts go in that one pass.

    Left alone, each scene has the window painted and sent to the screen for itself.
    """
    while _redrawn:
        if isValid(chart := _redrawn.pop()):
            QApplication.sendPostedEvents(chart.scene(), QEvent.Type.MetaCall)


def chart_font(scale: float = TICK_FONT, bold: bool = False) -> QFont:
    """Without hinting, text keeps its proportions at any zoom."""
    result = font(scale, bold)
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return result


class Sketch(QGraphicsRectItem):
    """Covers the chart and is drawn by a function, in pixels. It is cached until `update`."""

    def __init__(self, draw: Callable[[QPainter], None], depth: float, cached: bool = True) -> None:
        super().__init__()
        self._draw = draw
        self._key: object = None
        self.setZValue(depth)
        if cached:
            self.setCacheMode(self.CacheMode.DeviceCoordinateCache)

    def show_for(self, key: object) -> None:
        """Paint afresh only if `key` has changed. An empty one hides the sketch."""
        if key != self._key:
            self._key = key
            self.setVisible(bool(key))
            self.update()

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setFont(chart_font())
        self._draw(painter)


class Chart(QGraphicsView):
    """pyqtgraph's items draw the data, inside a ViewBox.

    The axes are one cached picture. Three AxisItems would each be repainted, in Python, with
    every frame, and that time is taken from the trainer.

    Everything is laid out in the chart's own pixels, each `zoom` times the size of a real one.
    """

    hovered = Signal(object)
    """A point in the data's coordinates, or None."""
    clicked = Signal(QPointF)
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setScene(scene := QGraphicsScene(self))
        scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setInteractive(False)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAlignment(Align.AlignLeft | Align.AlignTop)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setViewportUpdateMode(self.ViewportUpdateMode.BoundingRectViewportUpdate)
        self.viewport().setAcceptDrops(False)
        # The background brush covers it, so the card and the window under it need no repainting.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(em(6), em(5))
        self.box = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        self.box.disableAutoRange()
        self.box.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents)
        self.box.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape, False)
        scene.addItem(self.box)
        self.zoom = 1.0
        self._figure: QSizeF | None = None
        self.sketches: list[Sketch] = []
        self.axes = self.add_sketch(self._draw_axes, depth=-200)
        self.x_scale = self.y_scale = Scale(0, 1)
        self._frame: tuple[object, ...] = ()
        self.x_name = self.y_name = ""
        self.grid, self.square, self.right_margin = True, False, 0
        self.area, self._tick_room = QRectF(0, 0, 1, 1), 0
        self.to_pixels = QTransform()
        self.data_bounds = QRectF(0, 0, 1, 1)
        """The plotted range, with room for a dot on its edge."""
        theme().changed.connect(self._lay_out)

    @property
    def extent(self) -> QSizeF:
        return QSizeF(self.viewport().size()) / self.zoom if self._figure is None else self._figure

    @property
    def is_figure(self) -> bool:
        return self._figure is not None

    def set_zoom(self, zoom: float) -> None:
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self._fit(None, zoom)

    def _fit(self, figure: QSizeF | None, zoom: float) -> None:
        self._figure, self.zoom = figure, zoom
        self._lay_out()
        self.resized.emit()

    @contextmanager
    def as_figure(self, size: QSizeF, zoom: float) -> Iterator[None]:
        """Lay the chart out at another size for a moment. The screen is not painted meanwhile."""
        on_screen = self.zoom
        try:
            self._fit(size, zoom)
            yield
        finally:
            with theme().painting_in(None):
                self._fit(None, on_screen)

    def paint_figure(self, painter: QPainter, place: QRectF) -> None:
        """Paint without the caches, which would be pixels in an SVG."""
        modes = {item: item.cacheMode() for item in self.scene().items()}
        for item in modes:
            item.setCacheMode(item.CacheMode.NoCache)
        painter.setRenderHints(painter.renderHints(), False)
        painter.setRenderHints(self.renderHints())
        painter.setBrush(Qt.BrushStyle.NoBrush)
        self.scene().render(painter, place, self.sceneRect())
        for item, mode in modes.items():
            item.setCacheMode(mode)

    def note_redraw(self) -> None:
        _redrawn.add(self)

    def add(self, item: QGraphicsItem) -> None:
        item.setParentItem(self.box.childGroup)

    def add_sketch(
        self, draw: Callable[[QPainter], None], depth: float = 10, cached: bool = True
    ) -> Sketch:
        self.sketches.append(sketch := Sketch(draw, depth, cached))
        self.scene().addItem(sketch)
        return sketch

    def frame(
        self,
        x: Scale,
        y: Scale,
        x_name: str,
        y_name: str = "",
        grid: bool = True,
        square: bool = False,
        right_margin: int = 0,
    ) -> None:
        """Set the axes. It costs nothing when they are as they were."""
        if (wanted := (x, y, x_name, y_name, grid, square, right_margin)) != self._frame:
            self._frame = wanted
            self.x_scale, self.y_scale, self.x_name, self.y_name = x, y, x_name, y_name
            self.grid, self.square, self.right_margin = grid, square, right_margin
            self._lay_out()

    def _lay_out(self) -> None:
        x, y, metrics = self.x_scale, self.y_scale, QFontMetrics(chart_font())
        line = metrics.height()
        widest = min(
            max((metrics.horizontalAdvance(text) for _, text in y.ticks), default=0),
            int(self.extent.width() / 3),
        )
        left = (widest + 7 if y.ticks else 0) + (line + 2 if self.y_name else 0)
        bottom = (line + 5 if x.ticks else 2) + (line + 2 if self.x_name else 0)
        whole = QRectF(QPointF(), self.extent)
        area = whole.adjusted(left, line / 2, -max(self.right_margin, 8 if x.ticks else 1), -bottom)
        area.setSize(area.size().expandedTo(QSizeF(1, 1)))
        if self.square:
            spare = area.width() - area.height()
            area.adjust(
                max(spare, 0) / 2, max(-spare, 0) / 2, -max(spare, 0) / 2, -max(-spare, 0) / 2
            )
        self.area, self._tick_room = area, widest
        across, down = area.width() / (x.high - x.low), -area.height() / (y.high - y.low)
        self.to_pixels = QTransform(
            across, 0, 0, down, area.left() - x.low * across, area.bottom() - y.low * down
        )
        for item in self.box.childGroup.childItems():
            item.prepareGeometryChange()
        self.data_bounds = self.to_pixels.inverted()[0].mapRect(area.adjusted(-8, -8, 8, 8))
        self.setSceneRect(whole)
        self.setBackgroundBrush(QColor(tokens().canvas))
        self.box.setGeometry(area)
        self.box.setRange(xRange=(x.low, x.high), yRange=(y.low, y.high), padding=0)
        self.box.updateMatrix()
        for sketch in self.sketches:
            sketch.setRect(whole)
            sketch.update()

    def _draw_axes(self, painter: QPainter) -> None:
        area, metrics, colours = self.area, painter.fontMetrics(), tokens()
        line, room = metrics.height(), self._tick_room
        for value, text in self.y_scale.ticks:
            y = round(self.to_pixels.map(QPointF(0, value)).y())
            if self.grid:
                painter.setPen(QColor(colours.grid))
                painter.drawLine(QLineF(area.left(), y, area.right(), y))
            painter.setPen(QColor(colours.muted))
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room + 1)
            painter.drawText(QRectF(0, y - line / 2, area.left() - 6, line), Align.AlignRight, text)
        painter.setPen(QColor(colours.muted))
        free_from = -1e9
        for value, text in self.x_scale.ticks:
            width = metrics.horizontalAdvance(text)
            x = min(
                max(self.to_pixels.map(QPointF(value, 0)).x() - width / 2, 0),
                self.extent.width() - width,
            )
            if x >= free_from:
                painter.drawText(QPointF(x, area.bottom() + 4 + metrics.ascent()), text)
                free_from = x + width + 3
        below = area.bottom() + (line + 6 if self.x_scale.ticks else 3)
        name = metrics.elidedText(self.x_name, Qt.TextElideMode.ElideRight, int(area.width()))
        painter.drawText(QRectF(area.left(), below, area.width(), line), Align.AlignCenter, name)
        painter.translate(
            area.left() - (room + 7 if self.y_scale.ticks else 0) - line - 2, area.bottom()
        )
        painter.rotate(-90)
        name = metrics.elidedText(self.y_name, Qt.TextElideMode.ElideRight, int(area.height()))
        painter.drawText(QRectF(0, 0, area.height(), line), Align.AlignCenter, name)

    def polygon(self, x: Array, y: Array) -> QPolygonF:
        """Return points of the data in pixels, for a sketch to draw."""
        polygon = pg.functions.create_qpolygonf(len(x))
        points = pg.functions.ndarray_from_qpolygonf(polygon)
        points[:, 0], points[:, 1] = x, y
        return self.to_pixels.map(cast(QPolygonF, polygon))

    def thin_pen(self, colour: str) -> QPen:
        """As a rule it stays one real pixel wide, since a wider pen is far slower."""
        return QPen(QColor(colour), thick(1) if self.is_figure or thick(1) > 1 else 0)

    def stroke(
        self,
        painter: QPainter,
        line: QPolygonF | QPainterPath,
        colour: str | QColor,
        width: float = LINE_WIDTH,
        dashed: bool = False,
    ) -> None:
        """Draw a line. On screen a wide one is made of thin ones, which are many times faster."""
        if isinstance(line, QPolygonF):
            points, line = line, QPainterPath()
            line.addPolygon(points)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        width = thick(width)
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        pen = QPen(QColor(colour), width, style, j=Qt.PenJoinStyle.RoundJoin)
        if self.is_figure or dashed:
            painter.strokePath(line, pen)
            return
        pen.setWidth(0)
        radius = (width - 1 / self.zoom) / 2
        count = 1 if radius < 0.1 else max(3, ceil(4.2 * radius * self.zoom) | 1)
        for turn in range(count):
            angle = tau * (turn / count + 0.25)
            painter.strokePath(line.translated(radius * cos(angle), radius * sin(angle)), pen)

    def data_at(self, place: QPointF) -> QPointF | None:
        """Return the data's coordinates for a place in the widget, if it is between the axes."""
        place = place / self.zoom
        return self.to_pixels.inverted()[0].map(place) if self.area.contains(place) else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit(None, self.zoom)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.hovered.emit(self.data_at(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit(self.to_pixels.inverted()[0].map(event.position() / self.zoom))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(None)
