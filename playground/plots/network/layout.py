"""Where each part of a network's picture goes, at a given size."""

from dataclasses import dataclass
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainterPath

from engine.design.graph import INPUT, OUTPUT
from engine.probes.framing import Fold, Framing
from engine.probes.portrait import Group, Link, Portrait
from playground.widgets.theme import em, thick

HEADING, PAGER, ARCS = 2.5, 1.3, 1.3
"""Heights, in lines of text."""
MOST_ROWS, MOST_COLUMNS = 16, 10


def _zoom(size: QSizeF) -> float:
    """Text grows and shrinks a little with the picture."""
    return min(max(min(size.width() / em(58), size.height() / em(28)), 0.85), 1.2)


def framing_for(size: QSizeF) -> Framing:
    """Return how many units and layers are legible at this size."""
    rows = int((size.height() - em(HEADING + PAGER + 0.6)) / em(2.05))
    columns = int(size.width() / em(7.2) / max(_zoom(size), 1))
    return Framing(min(max(rows, 3), MOST_ROWS), min(columns, MOST_COLUMNS))


@dataclass(frozen=True)
class Box:
    """The places of one node's parts."""

    tiles: list[QRectF]
    heading: QRectF
    pager: QRectF | None
    extent: QRectF
    """Around its tiles."""


class Layout:
    def __init__(self, portrait: Portrait, size: QSizeF) -> None:
        self.key = layout_key(portrait, size)
        groups = sorted(portrait.groups.values(), key=lambda group: group.place.column)
        count = groups[-1].place.column + 1
        self.line = line = em() * _zoom(size)
        self.width = size.width()
        self.spacing = size.width() / count
        left, right = (self._margin(portrait.groups[end], size) for end in (INPUT, OUTPUT))
        self.spacing = spacing = min((size.width() - left - right) / (count - 1), 26 * line)
        start = left + (size.width() - left - right - spacing * (count - 1)) / 2
        self._paths: dict[tuple[str, str, int, int], QPainterPath] = {}

        def column(node_id: str) -> int:
            return portrait.groups[node_id].place.column if node_id in portrait.groups else -9

        has_arcs = any(group.skips for group in groups) or any(
            column(link.target) - column(link.source) > 1 and link.source in portrait.groups
            for link in portrait.links
        )
        self.bottom = size.height() - line * (0.2 + ARCS * has_arcs)
        self.boxes: dict[str, Box] = {}
        for place, members in groupby(groups, lambda group: group.place.column):
            stack, top = list(members), 0.0
            shares = [len(group.place.units) + 2.5 for group in stack]
            for group, share in zip(stack, shares, strict=True):
                tall = self.bottom * share / sum(shares)
                band = QRectF(start + (place - 0.5) * spacing, top, spacing, tall)
                band.setTop(top + 0.4 * line * bool(top))
                self.boxes[group.node] = self._box(group, band, size.width())
                top += tall
        middle = (self.bottom + HEADING * line) / 2
        self.folds: dict[Fold, QRectF] = {}
        for fold in portrait.folds:
            self.folds[fold] = area = QRectF(0, 0, min(3.8 * line, 0.66 * spacing), 5.5 * line)
            area.moveCenter(QPointF(start + fold.column * spacing, middle))

    def _margin(self, group: Group, size: QSizeF) -> float:
        """Return the room from the picture's edge to the middle of an end, with its names."""
        longest = max(map(len, group.names), default=0)
        names = min(0.45 * self.line * longest, 6.5 * self.line, size.width() / 9)
        if group.node == OUTPUT:
            names = (names + (1.2 if len(group.names) > 5 else 2.6) * self.line) * (
                len(group.names) > 1
            )
        return min(3.2 * self.line, 0.45 * self.spacing) + names

    def _box(self, group: Group, band: QRectF, width: float) -> Box:
        line, count, x = self.line, len(group.place.units), round(band.center().x())
        is_paged = count < group.shape[0]
        room = band.adjusted(0, HEADING * line, 0, -PAGER * line * is_paged)
        largest = (5.5 if group.kind == "map" and count <= 3 else 4.2) * line
        largest = thick(largest)  # an audience needs a small network to fill the picture
        # A value's label reaches a little past the right of its tile.
        widest = min(self.spacing * (0.56 if count > 1 else 0.68), 2 * (width - x) - line)
        pitch = max(min(room.height() / count, largest * 1.18, widest), 3)
        side = max(round(pitch - max(0.13 * pitch, 3)), 2)
        pitch = max(min(room.height() / count, thick(pitch)), pitch)
        top = room.center().y() - pitch * count / 2 + (pitch - side) / 2
        tiles = [QRectF(x - side // 2, round(top + n * pitch), side, side) for n in range(count)]
        extent = tiles[0].united(tiles[-1])
        wide = min(self.spacing - 4, 11 * line, 2 * x, 2 * (width - x))
        heading = QRectF(x - wide / 2, band.top() + 0.15 * line, wide, 2.1 * line)
        pager = QRectF(0, extent.bottom() + 2, min(wide, 7 * line), 1.2 * line)
        pager.moveLeft(x - pager.width() / 2)
        return Box(tiles, heading, pager if is_paged else None, extent)

    def steppers(self, node_id: str) -> tuple[QRectF, QRectF]:
        """Return the minus and the plus of a node that has a width."""
        heading, side = self.boxes[node_id].heading, round(1.15 * self.line)
        reach = min(0.44 * heading.width() - side / 2, 3.1 * self.line)
        minus, plus = (
            QRectF(
                round(heading.center().x() + way * reach - side / 2),
                round(heading.top()),
                side,
                side,
            )
            for way in (-1, 1)
        )
        return minus, plus

    def ports(self, node_id: str) -> list[QRectF]:
        """Return a node's tiles, or the fold that hides it."""
        if node_id in self.boxes:
            return self.boxes[node_id].tiles
        return [area for fold, area in self.folds.items() if node_id in fold.nodes]

    def wire(self, link: Link, target: int, source: int) -> QPainterPath:
        """Return the wire between two tiles, each counted among its node's shown ones."""
        if (key := (link.source, link.target, target, source)) not in self._paths:
            start, end = self.ports(link.source)[source], self.ports(link.target)[target]
            self._paths[key] = curve(outlet(start), inlet(end))
        return self._paths[key]


def layout_key(portrait: Portrait, size: QSizeF) -> object:
    groups = [
        (g.node, g.place, g.shape, g.kind, g.skips, g.names) for g in portrait.groups.values()
    ]
    links = [(link.source, link.target) for link in portrait.links]
    return size.toTuple(), em(), portrait.folds, groups, links


def inlet(tile: QRectF) -> QPointF:
    return QPointF(tile.left(), tile.center().y())


def outlet(tile: QRectF) -> QPointF:
    return QPointF(tile.right(), tile.center().y())


def curve(start: QPointF, end: QPointF) -> QPainterPath:
    path, bend = QPainterPath(start), QPointF((end.x() - start.x()) / 2, 0)
    path.cubicTo(start + bend, end - bend, end)
    return path
