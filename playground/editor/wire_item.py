"""A wire on the canvas, with its plus and the shape of what it carries."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPathStroker, QPen
from PySide6.QtWidgets import (
    QGraphicsPathItem,
    QGraphicsRectItem,
    QStyleOptionGraphicsItem,
    QWidget,
)

from engine.shapes import Shape, is_image, shape_text
from playground.editor.node_item import draw_sign
from playground.editor.painting import draw_text
from playground.editor.routing import Route
from playground.widgets.text import as_tooltip, tr
from playground.widgets.theme import tokens

PLUS_RADIUS = 10


def wire_pen(colour: str, width: float = 1.5, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    pen = QPen(QColor(colour), width, style)
    pen.setCosmetic(True)  # as visible when zoomed out as when zoomed in
    return pen


class WireBadge(QGraphicsRectItem):
    def __init__(self) -> None:
        super().__init__(-24, -38, 48, 50)
        self.carried: Shape | None = None
        self.hot = False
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
        painter.drawEllipse(centre, radius, radius)
        draw_sign(
            painter, centre, True, colours.on_accent if self.hot else colours.muted, radius * 0.4
        )
        if shape := self.carried:
            lines = (
                [shape_text(shape[1:]), f"{shape[0]}×"] if is_image(shape) else [shape_text(shape)]
            )
            for index, line in enumerate(lines):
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
        self._look: tuple[str, float] | None = None

    def follow(self, route: Route) -> None:
        if route != self.route:
            self.route = route
            self.setPath(route.path())
            self.badge.setPos(*route.middle)

    def restyle(self, carried: Shape | None, highlighted: bool, hot: bool, detailed: bool) -> None:
        look = (
            (tokens().accent, 2.5)
            if highlighted or hot
            else (tokens().muted, 1.5 if detailed else 1)
        )
        if look != self._look:
            self._look = look
            self.setPen(wire_pen(*look))
        if (carried, hot) != (self.badge.carried, self.badge.hot):
            self.badge.carried, self.badge.hot = carried, hot
            self.badge.update()
        self.badge.setVisible(detailed or highlighted or hot)

    def is_near(self, point: QPointF, reach: float) -> bool:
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
