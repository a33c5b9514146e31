"""The wires between tiles: weights by sign and size, and plain links in grey."""

from collections.abc import Iterator, Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from engine.probes.portrait import Link, Portrait
from engine.shapes import Array
from playground.plots.network.drawing import sign_colour
from playground.plots.network.layout import ARCS, Layout, curve, inlet, outlet
from playground.widgets.theme import faded, tokens

LEVELS = 6
FEW_WIRES, MOST_WIRES = 64, 300
"""Up to the first, wires get wide pens, which are slow. Past the second, weak ones are left out."""


def strengths(weights: Array) -> Array:
    """Return whole numbers from −LEVELS to LEVELS, the largest weight being at one end."""
    weights = np.nan_to_num(weights, posinf=0, neginf=0)
    shares = np.abs(weights) / (np.abs(weights).max() or 1)
    return np.asarray(np.ceil(shares * LEVELS - 1e-4) * np.sign(weights), int)


def _stroke(
    painter: QPainter, paths: Sequence[QPainterPath], level: int, opacity: float, widest: float
) -> None:
    """A `widest` of 0 asks for hairlines, doubled for the strongest."""
    share = abs(level) / LEVELS
    colour = faded(sign_colour(level), opacity) if level else QColor(tokens().grid)
    width = widest and max(widest * share**1.3, 1)
    painter.setPen(QPen(colour, width if width > 1 else 0, c=Qt.PenCapStyle.FlatCap))
    for path in paths:
        painter.drawPath(path)
        if not widest and share > 0.8:
            painter.drawPath(path.translated(0.5, 0.8))


def paint_weights(
    painter: QPainter, layout: Layout, links: Sequence[tuple[Link, Array]], is_figure: bool
) -> None:
    total = sum(weights.size for _, weights in links)
    is_few = total <= FEW_WIRES
    widest = layout.line * (0.27 if is_few else 0.13) if is_few or is_figure else 0
    by_level: dict[int, list[QPainterPath]] = {}
    for link, weights in links:
        levels, order = strengths(weights).ravel(), np.argsort(-np.abs(weights), axis=None)
        for index in order[: None if is_figure else max(MOST_WIRES // len(links), 32)].tolist():
            path = layout.wire(link, *divmod(index, weights.shape[1]))
            by_level.setdefault(int(levels[index]), []).append(path)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for level in sorted(by_level, key=abs):
        share = abs(level) / LEVELS
        opacity = 0.3 + 0.25 * share if is_few else 0.12 + 0.5 * share**1.4
        _stroke(painter, by_level[level], level, opacity, widest)


def wires_at(link: Link, node_id: str, tile: int) -> Iterator[tuple[int, int]]:
    """Yield the target and the source of each of a link's wires that touch one tile."""
    if link.weights is not None and node_id == link.target:
        yield from ((tile, source) for source in range(link.weights.shape[1]))
    elif link.weights is not None and node_id == link.source:
        yield from ((target, tile) for target in range(len(link.weights)))


def light(
    painter: QPainter, layout: Layout, link: Link, weights: Array, wires: list[tuple[int, int]]
) -> None:
    levels = strengths(weights)
    widest = 0.27 * layout.line if len(wires) <= 8 else 0
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for wire in wires:
        level, path = int(levels[wire]), layout.wire(link, *wire)
        paths = [path] if widest or abs(level) < 3 else [path, path.translated(-0.5, -0.8)]
        _stroke(painter, paths, level, 0.55 + 0.45 * abs(level) / LEVELS, widest)


def plain_paths(layout: Layout, portrait: Portrait, link: Link) -> list[QPainterPath]:
    """A link without weights runs unit to unit where it can, and otherwise as one bundle."""
    starts, ends = layout.ports(link.source), layout.ports(link.target)
    source, target = portrait.groups.get(link.source), portrait.groups.get(link.target)
    if target and link.fed:
        fed = [
            tile for tile, unit in zip(ends, target.place.units, strict=True) if unit in link.fed
        ]
        pager = layout.boxes[link.target].pager
        ends = fed or ([pager] if pager else ends)
    is_far = ends[0].center().x() - starts[0].center().x() > 1.5 * layout.spacing
    if source and target and not is_far and len(starts) == len(ends):
        first = link.fed.start if link.fed else 0
        if source.place.units.start + first in target.place.units:
            return [curve(outlet(a), inlet(b)) for a, b in zip(starts, ends, strict=True)]
    return _bundle(layout, starts, ends, is_far)


def _bundle(
    layout: Layout, starts: list[QRectF], ends: list[QRectF], is_far: bool
) -> list[QPainterPath]:
    """A far one passes under the columns in between."""
    left, right = starts[0].right(), ends[0].left()
    reach = 0.8 * (layout.spacing - starts[0].width()) if is_far else 0.45 * (right - left)
    heights = [(tiles[0].top() + tiles[-1].bottom()) / 2 for tiles in (starts, ends)]
    if is_far:
        heights = [layout.bottom + 0.8 * ARCS * layout.line] * 2
    first, last = QPointF(left + reach, heights[0]), QPointF(right - reach, heights[1])
    fans = [curve(outlet(tile), first) for tile in starts]
    return [curve(first, last), *fans, *(curve(last, inlet(tile)) for tile in ends)]


def skip_path(layout: Layout, link: Link) -> QPainterPath:
    """Return the arc from the foot of a layer's source to the foot of the layer."""

    def foot(node_id: str, side: int) -> QPointF:
        box, tile = layout.boxes.get(node_id), layout.ports(node_id)[-1]
        bottom = box.pager.bottom() if box and box.pager else tile.bottom() + 3
        return QPointF(tile.center().x() + side * 0.6 * layout.line, bottom)

    start, end = foot(link.source, 1), foot(link.target, 0) + QPointF(0, 0.45 * layout.line)
    low = max(start.y(), end.y()) + 0.9 * layout.line
    path, third = QPainterPath(start), (end.x() - start.x()) / 4
    path.cubicTo(QPointF(start.x() + third, low), QPointF(end.x() - third, low), end)
    return path


def paint_plain(painter: QPainter, layout: Layout, portrait: Portrait) -> None:
    colours = tokens()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for link in portrait.links:
        if link.weights is None:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(faded(colours.faint, 0.8), 0))
            for path in plain_paths(layout, portrait, link):
                painter.drawPath(path)
        if (group := portrait.groups.get(link.target)) and group.skips:
            path, pen = skip_path(layout, link), QPen(QColor(colours.muted), 1.4)
            painter.strokePath(path, pen)
            end, radius = path.currentPosition(), 0.4 * layout.line
            painter.setPen(pen)
            painter.setBrush(QColor(colours.canvas))
            painter.drawEllipse(end, radius, radius)
            for arm in (QPointF(0.55 * radius, 0), QPointF(0, 0.55 * radius)):
                painter.drawLine(QLineF(end - arm, end + arm))
