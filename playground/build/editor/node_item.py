"""A node on the canvas."""

from typing import Literal

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsRectItem, QStyleOptionGraphicsItem, QWidget

from engine.design.graph import INPUT, OUTPUT
from playground.build.editor.card import NodeCard
from playground.build.editor.layout import ARC, HEIGHT, WIDTH
from playground.widgets.painting import CENTRE, LEFT, canvas_font, draw_text
from playground.widgets.text import as_tooltip
from playground.widgets.theme import faded, tokens

Zone = Literal["input", "output", "minus", "plus", "figure", "title", "body"]

DETAILED_ZOOM = 0.58
"""Below this a node shows only its name and width, in larger letters."""
NAMED_ZOOM = 0.19
"""Below this it shows only its width."""
BODY = QRectF(0, 0, WIDTH, HEIGHT)
BARS = QRectF(12, 95, WIDTH - 24, 24)
ZONES: dict[Zone, QRectF] = {
    "input": QRectF(-11, HEIGHT / 2 - 13, 21, 26),
    "output": QRectF(WIDTH - 10, HEIGHT / 2 - 13, 21, 26),
    "minus": QRectF(10, 41, 26, 26),
    "plus": QRectF(WIDTH - 36, 41, 26, 26),
    "figure": QRectF(38, 40, WIDTH - 76, 28),
    "title": QRectF(0, 0, WIDTH, 32),
    "body": BODY,
}


def draw_sign(
    painter: QPainter, centre: QPointF, plus: bool, colour: str, arm: float = 3.5
) -> None:
    painter.setPen(QPen(QColor(colour), 1.5, c=Qt.PenCapStyle.RoundCap))
    painter.drawLine(QLineF(centre - QPointF(arm, 0), centre + QPointF(arm, 0)))
    if plus:
        painter.drawLine(QLineF(centre - QPointF(0, arm), centre + QPointF(0, arm)))


class NodeItem(QGraphicsRectItem):
    """Only `paint` is in Python, and its result is cached, so a frame costs no Python calls."""

    def __init__(self, node_id: str, card: NodeCard) -> None:
        super().__init__(BODY.adjusted(-8, -5 - ARC, 8, 5))
        self.node_id, self.card = node_id, card
        self.selected = False
        self.detailed = self.named = True
        self.hovered: Zone | None = None
        self.bars: tuple[int, ...] = ()
        """The histogram of its activations, as heights."""
        self.health: str | None = None
        """A colour token: good, warning or error."""
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)
        self.setToolTip(as_tooltip(card.tooltip))
        self.setZValue(2)

    def change(self, **state: object) -> None:
        """Set attributes, and repaint if any differs."""
        if any(getattr(self, name) != value for name, value in state.items()):
            vars(self).update(state)
            self.update()
            if "card" in state:
                self.setToolTip(as_tooltip(self.card.tooltip))

    def zone_at(self, point: QPointF) -> Zone | None:
        """`point` is in the node's own coordinates."""
        absent = {"input": self.node_id == INPUT, "output": self.node_id == OUTPUT}
        absent |= dict.fromkeys(("minus", "plus"), not (self.card.resizable and self.detailed))
        absent["figure"] = not self.detailed
        return next(
            (z for z, area in ZONES.items() if not absent.get(z) and area.contains(point)), None
        )

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        colours, card = tokens(), self.card
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if card.skips:
            self._paint_skip(painter)
        edge = (
            colours.accent if self.selected else colours.error if card.trouble else colours.border
        )
        plain, marked = (1, 2) if self.detailed else (2, 5) if self.named else (2, 10)
        thick = marked if self.selected or card.trouble else plain
        dashes = Qt.PenStyle.DashLine if card.bypassed else Qt.PenStyle.SolidLine
        painter.setPen(QPen(QColor(edge), thick, dashes))
        painter.setBrush(QColor(colours.canvas if card.bypassed else colours.card))
        painter.drawRoundedRect(BODY, 10, 10)
        painter.setOpacity(0.5 if card.bypassed else 1)
        if not self.named:
            figure, colour = (
                ("!", colours.error) if card.trouble else (card.figure, colours.family(card.family))
            )
            draw_text(
                painter, BODY.adjusted(6, 0, -6, 0), figure, colour, 84, bold=True, shrink=0.3
            )
            if self.health != "good":
                self._paint_health(painter, QPointF(WIDTH - 26, 26), 14)
            return
        self._paint_details(painter) if self.detailed else self._paint_outline(painter)
        painter.setOpacity(1)
        for zone, x, absent in (("input", 0, INPUT), ("output", WIDTH, OUTPUT)):
            if self.node_id != absent:
                painter.setPen(QPen(QColor(colours.muted), 1.3))
                painter.setBrush(QColor(colours.accent if self.hovered == zone else colours.canvas))
                radius = 6.5 if self.hovered == zone else 4.5
                painter.drawEllipse(QPointF(x, HEIGHT / 2), radius, radius)

    def _paint_skip(self, painter: QPainter) -> None:
        """An arc from the side where values come in to the side where they leave."""
        colour, thick = tokens().muted, 1.8 if self.detailed else 4 if self.named else 7
        arc, end = QPainterPath(QPointF(8, 1)), QPointF(WIDTH - 8, -1)
        rise = -ARC * 4 / 3 + thick  # a cubic curve reaches three quarters of the way
        arc.cubicTo(QPointF(22, rise), QPointF(WIDTH - 22, rise), end)
        for barb in (QPointF(-9, -4), QPointF(0, -10)):
            arc.moveTo(end + barb)
            arc.lineTo(end)
        painter.strokePath(arc, QPen(QColor(colour), thick, c=Qt.PenCapStyle.RoundCap))

    def _paint_outline(self, painter: QPainter) -> None:
        colours, card = tokens(), self.card
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.family(card.family)))
        painter.drawRoundedRect(QRectF(14, 9, WIDTH - (48 if self.health else 28), 7), 4, 4)
        draw_text(
            painter, QRectF(6, 22, WIDTH - 12, 34), card.title, colours.muted, 27, shrink=0.75
        )
        figure, colour = ("!", colours.error) if card.trouble else (card.figure, colours.text)
        draw_text(
            painter, QRectF(10, 52, WIDTH - 20, 54), figure, colour, 48, bold=True, shrink=0.4
        )
        lines = card.caption.split(" · ", 1)
        for index, line in enumerate(lines):
            area = QRectF(5, 124 + 21 * (index - len(lines) / 2), WIDTH - 10, 21)
            draw_text(painter, area, line, colours.muted, 20, shrink=0.85)
        self._paint_health(painter, QPointF(WIDTH - 16, 13), 7)

    def _paint_details(self, painter: QPainter) -> None:
        colours, card = tokens(), self.card
        family = colours.family(card.family)
        painter.setPen(QColor(colours.border))
        painter.drawLine(QLineF(1, 32, WIDTH - 1, 32))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(family))
        painter.drawEllipse(QPointF(15, 16.5), 4, 4)
        draw_text(
            painter, QRectF(26, 0, WIDTH - 34, 33), card.title, colours.text, 13, True, LEFT, 0.9
        )

        figure = ZONES["figure"] if card.resizable else QRectF(8, 40, WIDTH - 16, 28)
        draw_text(painter, figure, card.figure, colours.text, 22, bold=True, shrink=0.55)
        buttons: tuple[Zone, ...] = ("minus", "plus") if card.resizable else ()
        for zone in buttons:
            hot = self.hovered == zone
            painter.setPen(QColor(colours.accent if hot else colours.border))
            painter.setBrush(QColor(colours.accent if hot else colours.panel))
            painter.drawEllipse(ZONES[zone].center(), 11, 11)
            draw_sign(
                painter,
                ZONES[zone].center(),
                zone == "plus",
                colours.on_accent if hot else colours.muted,
            )
        draw_text(
            painter, QRectF(8, 71, WIDTH - 16, 18), card.caption, colours.muted, 12, shrink=0.72
        )

        if card.trouble:
            painter.setFont(canvas_font(11, bold=True))
            painter.setPen(QColor(colours.error))
            painter.drawText(
                BARS.adjusted(-4, -6, 4, 6), CENTRE | Qt.TextFlag.TextWordWrap, card.trouble
            )
        elif self.bars:
            pitch = BARS.width() / len(self.bars)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(family, 0.6))
            painter.drawRects(
                [
                    QRectF(BARS.left() + index * pitch, BARS.bottom() - height, pitch - 1.5, height)
                    for index, height in enumerate(self.bars)
                ]
            )
        draw_text(
            painter, QRectF(12, 124, WIDTH - 34, 20), card.footer, colours.muted, 11, align=LEFT
        )
        self._paint_health(painter, QPointF(WIDTH - 14, 134), 4)

    def _paint_health(self, painter: QPainter, centre: QPointF, radius: float) -> None:
        """A dot when all is well; else a larger one with a mark, so colour is not the only sign."""
        if self.health is None:
            return
        radius *= 1 if self.health == "good" else 1.7
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(getattr(tokens(), self.health)))
        painter.drawEllipse(centre, radius, radius)
        if self.health != "good":
            area = QRectF(centre - QPointF(radius, radius), centre + QPointF(radius, radius))
            draw_text(painter, area, "!", tokens().canvas, 1.7 * radius, bold=True)
