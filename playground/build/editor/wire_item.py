"""A wire on the canvas, with its plus and the shape of what it carries."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPainterPathStroker, QPen
from PySide6.QtWidgets import (
    QGraphicsPathItem,
    QGraphicsRectItem,
    QStyleOptionGraphicsItem,
    QWidget,
)

from engine.shapes import Shape, is_image, shape_text
from playground.build.editor.node_item import draw_sign
from playground.build.editor.routing import Route
from playground.widgets.painting import draw_text
from playground.widgets.text import as_tooltip, tr
from playground.widgets.theme import thick, tokens

PLUS_RADIUS = 10


def wire_pen(colour: str, width: float = 1.5, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    pen = QPen(QColor(colour), thick(width), style)
    pen.setCosmetic(True)  # as visible when zoomed out as when zoomed in
    return pen


@lru_cache(maxsize=256)
def _path_of(form: Route) -> QPainterPath:
    """An insert shifts a long chain along, and the same few forms turn up on other wires."""
    return form.path()


class WireBadge(QGraphicsRectItem):
    def __init__(self) -> None:
        super().__init__(-24, -38, 48, 50)
        self.carried: Shape | None = None
        self.hot, self.has_plus = False, True
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)
        self.setToolTip(as_tooltip(tr("Insert a layer here")))
        self.setZValue(3)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        colours, centre = tokens(), QPointF()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(colours.accent if self.hot else colours.faint))
        painter.setBrush(QColor(colours.accent if self.hot else colours.canvas))
        radius = PLUS_RADIUS if self.hot else 7.5
        if self.has_plus:
            painter.drawEllipse(centre, radius, radius)
            ink = colours.on_accent if self.hot else colours.muted
            draw_sign(painter, centre, True, ink, radius * 0.4)
        if shape := self.carried:
            lines = (
                [shape_text(shape[1:]), f"{shape[0]}×"] if is_image(shape) else [shape_text(shape)]
            )
            for index, line in enumerate(lines):
                ground = QRectF(-3 * len(line), -24 - 12 * index, 6 * len(line), 12)
                painter.fillRect(ground, QColor(colours.canvas))  # a steep wire passes behind
                draw_text(
                    painter,
                    QRectF(-21, -24 - 12 * index, 42, 12),
                    line,
                    colours.muted,
                    10,
                    shrink=0.7,
                )


class WireItem(QGraphicsPathItem):
    def __init__(self) -> None:
        super().__init__()
        self.route: Route | None = None
        self.badge = WireBadge()
        self._form: Route | None = None
        self._look: object = None

    def follow(self, route: Route) -> None:
        """The path is kept relative to its start, so that a wire which only moves is not remade."""
        if route == self.route:
            return
        self.route = route
        (x1, y1), (x2, y2), channel = route
        form = Route((0, 0), (x2 - x1, y2 - y1), None if channel is None else channel - y1)
        if form != self._form:
            self._form = form
            self.setPath(_path_of(form))
        self.setPos(x1, y1)
        self.badge.setPos(*route.middle)

    def restyle(self, carried: Shape | None, highlighted: bool, hot: bool, detailed: bool) -> None:
        colours = tokens()
        if (look := (carried, highlighted, hot, detailed, colours)) == self._look:
            return
        self._look = look
        plain = wire_pen(colours.muted, 1.5 if detailed else 1)
        self.setPen(wire_pen(colours.accent, 2.5) if highlighted else plain)
        self.badge.carried, self.badge.hot = carried, hot
        self.badge.setVisible(detailed or highlighted)
        self.badge.update()

    def is_near(self, point: QPointF, reach: float) -> bool:
        point = point - self.pos()
        if (
            not self.path()
            .controlPointRect()
            .adjusted(-reach, -reach, reach, reach)
            .contains(point)
        ):
            return False
        stroker = QPainterPathStroker()
        stroker.setWidth(2 * reach)
        return stroker.createStroke(self.path()).contains(point)
