"""The words in a network's picture: headings, names, pagers, folds, values and the legend."""

import re
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QPixmap

from engine.design.graph import INPUT
from engine.probes.portrait import Group, Portrait
from engine.shapes import shape_text
from playground.plots.network.drawing import blank_pixmap
from playground.plots.network.layout import Layout
from playground.plots.prediction import SUBSCRIPTED
from playground.widgets.painting import LEFT, RIGHT, canvas_font, draw_text
from playground.widgets.text import say, tr
from playground.widgets.theme import Tokens, faded, tokens


def input_name(name: str) -> str:
    return re.sub(r"(?<![^·])x[12](?=[·²]|$)", lambda found: SUBSCRIPTED[found[0]], name)


def paint_labels(painter: QPainter, layout: Layout, portrait: Portrait, editable: bool) -> None:
    colours, line = tokens(), layout.line
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for group in portrait.groups.values():
        _paint_heading(painter, layout, group, editable and group.has_width)
        box, units = layout.boxes[group.node], group.place.units
        for tile, name in zip(box.tiles, group.names, strict=False):
            area = QRectF(2, tile.top(), tile.left() - 0.4 * line, tile.height())
            if group.node == INPUT:
                text = input_name(name)
                draw_text(painter, area, text, colours.muted, 0.8 * line, align=RIGHT, is_name=True)
            elif len(group.names) > 1:
                area.setCoords(tile.right() + 4, tile.top(), layout.width, tile.bottom())
                area.setLeft(
                    area.left() + (2.3 * line if is_beside(group, tile, line) else 0.4 * line)
                )
                draw_text(painter, area, name, colours.text, 0.8 * line, bold=True, align=LEFT)
        if pager := box.pager:
            text = f"{units.start + 1}–{units.stop} / {group.shape[0]:,}"
            draw_text(painter, pager.adjusted(line, 0, -line, 0), text, colours.muted, 0.68 * line)
            for sign, align, more in (
                ("‹", LEFT, units.start > 0),
                ("›", RIGHT, units.stop < group.shape[0]),
            ):
                colour, area = (
                    colours.text if more else colours.border,
                    pager.adjusted(6, 0, -6, -2),
                )
                if editable:
                    draw_text(painter, area, sign, colour, line, bold=True, align=align)
    for fold, area in layout.folds.items():
        painter.setPen(QColor(colours.border))
        painter.setBrush(QColor(colours.panel))
        for shift in (8, 4, 0):
            painter.drawRoundedRect(area.translated(shift - 4, 4 - shift), 7, 7)
        middle = QRectF(
            area.left() - 2, area.center().y() - 1.1 * line, area.width() - 4, 1.4 * line
        )
        draw_text(painter, middle, f"+{len(fold.nodes)}", colours.text, 1.05 * line, bold=True)
        draw_text(
            painter, middle.translated(0, 1.2 * line), tr("layers"), colours.muted, 0.7 * line
        )


def _paint_heading(painter: QPainter, layout: Layout, group: Group, has_steppers: bool) -> None:
    colours, line, heading = tokens(), layout.line, layout.boxes[group.node].heading
    title = QRectF(heading.left(), heading.top(), heading.width(), 1.15 * line)
    words, metrics = list(map(say, group.caption)), QFontMetricsF(canvas_font(0.66 * line))
    while True:  # the tooltip has the words that do not fit
        caption = " · ".join([shape_text(group.shape), *words])
        if len(words) < 2 or metrics.horizontalAdvance(caption) < heading.width() - 6:
            break
        del words[0]
    area = title.translated(0, 1.1 * line)
    draw_text(painter, area, caption, colours.muted, 0.72 * line, shrink=0.85)
    if has_steppers:
        minus, plus = layout.steppers(group.node)
        title.setCoords(minus.right(), title.top(), plus.left(), title.bottom())
        for button in (minus, plus):
            painter.setPen(QColor(colours.border))
            painter.setBrush(QColor(colours.card))
            painter.drawRoundedRect(button.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            painter.setPen(QPen(QColor(colours.muted), 1.4))
            for arm in (QPointF(0.2 * line, 0), QPointF(0, 0.2 * line))[: 1 + (button is plus)]:
                painter.drawLine(QLineF(button.center() - arm, button.center() + arm))
    draw_text(painter, title, say(group.title), colours.text, 0.84 * line, bold=True)


def is_beside(group: Group, tile: QRectF, line: float) -> bool:
    """Whether a value must stand beside its tile, since on it it would hide too much."""
    return tile.width() < 2.7 * line or (group.kind == "bars" and group.shape != (1,))


def paint_value(
    painter: QPainter, tile: QRectF, text: str, group: Group, line: float, cached: bool
) -> None:
    size = QSizeF(round(2.3 * line), round(0.94 * line))
    if is_beside(group, tile, line):
        corner = QPointF(tile.right() - 3, round(tile.center().y() - size.height() / 2))
    else:
        corner = QPointF(
            tile.right() + round(0.6 * line) - size.width(), tile.bottom() + 3 - size.height()
        )
    if cached:
        density = painter.device().devicePixelRatioF()
        painter.drawPixmap(corner, _pill(text, *size.toTuple(), density, tokens()))
    else:
        _paint_pill(painter, QRectF(corner, size), text)


def _paint_pill(painter: QPainter, area: QRectF, text: str) -> None:
    colours, radius = tokens(), area.height() / 2
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(colours.border))
    painter.setBrush(faded(colours.canvas, 0.92))
    painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
    draw_text(
        painter, area.adjusted(2, 0, -2, 0), text, colours.text, 0.66 * area.height(), shrink=0.7
    )


@lru_cache(maxsize=2048)
def _pill(text: str, width: float, height: float, density: float, colours: Tokens) -> QPixmap:
    pixmap = blank_pixmap(QSizeF(width, height), density)
    with QPainter(pixmap) as painter:
        _paint_pill(painter, QRectF(0, 0, width, height), text)
    return pixmap


def tile_key(portrait: Portrait) -> str:
    """Say what the tiles show."""
    kinds = {group.kind for group in portrait.groups.values() if group.node != INPUT}
    texts = {
        "plane": tr("each unit over the plane"),
        "curve": tr("each unit along the input"),
        "map": tr("feature maps"),
        "weights": tr("weights as pictures"),
        "bars": tr("mean by class") if portrait.by_class else tr("mean from low to high targets"),
    }
    return tr("Tiles: {what}", what="; ".join(texts[kind] for kind in texts if kind in kinds))


def paint_legend(painter: QPainter, area: QRectF, line: float, changes: bool) -> float:
    """Paint it at the right of `area`, and return where it begins."""
    colours, right = tokens(), area.right()
    names = (tr("falls"), tr("rises")) if changes else (tr("negative"), tr("positive"))
    for colour, name in zip(colours.series, names, strict=False):
        width = QFontMetricsF(canvas_font(0.74 * line)).horizontalAdvance(name) + 2
        place = QRectF(right - width, area.top(), width, area.height())
        draw_text(painter, place, name, colours.muted, 0.74 * line)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colour), 3, c=Qt.PenCapStyle.RoundCap))
        x, y = place.left() - 0.4 * line, place.center().y()
        painter.drawLine(QLineF(x - line, y, x, y))
        right = x - 1.8 * line
    return right
