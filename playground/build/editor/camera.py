"""Panning and zooming over the scene."""

from math import floor

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QNativeGestureEvent,
    QPainter,
    QPixmap,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsView

from playground.build.editor.layout import COLUMN, HEIGHT, WIDTH
from playground.build.editor.node_item import DETAILED_ZOOM
from playground.build.editor.scene import Scene
from playground.state.document import Document
from playground.widgets.theme import em, theme, tokens

ZOOM_RANGE = (0.03, 3.0)
DOT_SPACING = 24


class Camera(QGraphicsView):
    """Keeps the whole graph in sight, until the user pans, zooms or places a node.

    It then holds still until the graph gains or loses nodes.
    """

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.graph = Scene(document, self)
        self.setScene(self.graph)
        self.following = True
        self._centre = QPointF()
        self._design, self._fitted_zoom = document.design, 1.0
        self._dots = QPixmap()
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTransformationAnchor(self.ViewportAnchor.NoAnchor)
        self.setViewportUpdateMode(self.ViewportUpdateMode.SmartViewportUpdate)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setCacheMode(self.CacheModeFlag.CacheBackground)
        self.setAcceptDrops(False)  # files dropped here go to the window
        self.viewport().setAcceptDrops(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # the dots cover it
        document.changed.connect(self._follow)
        document.replaced.connect(self.fit)
        document.selection_changed.connect(self._reveal_selection)
        theme().changed.connect(self._restyle)
        self._restyle()

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def look_at(self, centre: QPointF, zoom: float) -> None:
        self._centre = centre
        if zoom != self.zoom:
            self.setTransform(QTransform.fromScale(zoom, zoom))
            self.graph.set_zoom(zoom)
        self.centerOn(centre)

    def fit(self) -> None:
        self.following = True
        extent, room = self.graph.extent, self.viewport().rect()
        zoom = min((room.width() - 36) / extent.width(), (room.height() - 20) / extent.height())
        if zoom < DETAILED_ZOOM:
            # With columns whole pixels apart, a node that shifts keeps its cached picture.
            zoom = floor(zoom * COLUMN) / COLUMN
        self._fitted_zoom = max(ZOOM_RANGE[0], min(zoom, em() / 16))
        self.look_at(extent.center(), self._fitted_zoom)

    def _follow(self) -> None:
        if self.following or self._needs_fitting():
            self.fit()
        self._design = self.document.design

    def _needs_fitting(self) -> bool:
        """One node that is put by hand, or comes or goes in a close-up, leaves the view alone."""
        before, now = self._design, self.document.design
        changed = before.by_id.keys() ^ now.by_id.keys()
        if len(changed) == 1:
            is_put = any(node_id in now and now[node_id].position for node_id in changed)
            return not (is_put or self.zoom > self._fitted_zoom)
        was_placed, is_placed = (any(n.position for n in each.nodes) for each in (before, now))
        return bool(changed) or (was_placed and not is_placed)

    def pan_by(self, shift: QPointF) -> None:
        self.following = False
        self.look_at(self._centre + shift, self.zoom)

    def zoom_by(self, factor: float, anchor: QPointF | None = None) -> None:
        """`anchor`, in the scene, stays where it is on the screen."""
        self.following = False
        zoom = min(max(self.zoom * factor, ZOOM_RANGE[0]), ZOOM_RANGE[1])
        anchor = self._centre if anchor is None else anchor
        self.look_at(anchor + (self._centre - anchor) * (self.zoom / zoom), zoom)

    def zoom_in(self) -> None:
        self.zoom_by(1.25)

    def zoom_out(self) -> None:
        self.zoom_by(0.8)

    def _reveal_selection(self) -> None:
        if len(self.document.selection) == 1:
            node = QRectF(*self.graph.corners[self.document.selection[0]], WIDTH, HEIGHT)
            if not self.mapToScene(self.viewport().rect()).boundingRect().intersects(node):
                self.look_at(node.center(), self.zoom)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a trackpad pan, or zoom with Ctrl."""
        with_ctrl = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if event.phase() != Qt.ScrollPhase.NoScrollPhase and not with_ctrl:
            self.pan_by(QPointF(event.pixelDelta()) / -self.zoom)
        else:
            self.zoom_by(
                1.0015 ** event.angleDelta().y(), self.mapToScene(event.position().toPoint())
            )

    def viewportEvent(self, event: QEvent) -> bool:
        """A pinch on a trackpad zooms."""
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.zoom_by(1 + event.value(), self.mapToScene(event.position().toPoint()))
            return True
        return super().viewportEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit() if self.following else self.centerOn(self._centre)

    def _restyle(self) -> None:
        self._dots = QPixmap(DOT_SPACING, DOT_SPACING)
        self._dots.fill(QColor(tokens().canvas))
        with QPainter(self._dots) as painter:
            painter.fillRect(0, 0, 2, 2, QColor(tokens().grid))
        self.resetCachedContent()
        self._follow()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        """The dots keep their spacing on the screen, and travel with the scene."""
        area = painter.transform().mapRect(QRectF(rect)).toAlignedRect()
        origin = self.mapFromScene(0, 0)
        painter.save()
        painter.resetTransform()
        painter.setBrushOrigin(origin)
        painter.fillRect(area, self._dots)
        painter.restore()
