"""What is painted over a network's picture: one example's values, lit wires, pulses and a loupe."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap

from engine.design.graph import OUTPUT
from engine.probes.observer import Look
from engine.probes.portrait import Group, Link, between
from engine.probes.working import Unit, work_out
from engine.shapes import Array
from playground.plots.network import wires
from playground.plots.network.drawing import blank_pixmap, brief, signed
from playground.plots.network.labels import paint_value
from playground.plots.network.layout import Layout
from playground.plots.network.tiles import corner, paint_tile, tile_images
from playground.widgets.painting import draw_text
from playground.widgets.text import tr
from playground.widgets.theme import Tokens, faded, tokens

Phase = Literal["predict", "forward", "loss", "backward", "update"]
MOST_PULSES = 40


class Stop(NamedTuple):
    """A moment of the pass. Forward and backward have one for each node."""

    phase: Phase = "predict"
    node: str = OUTPUT


@dataclass(frozen=True)
class Focus:
    stop: Stop = field(default_factory=Stop)
    chosen: Unit | None = None
    pointed: Unit | None = None
    progress: float = 1
    """Of the animation that leads to the stop."""
    values: bool = True
    """Whether the example is shown at all."""


def wire_values(look: Look, link: Link, phase: Phase) -> Array:
    """Return a link's weights, or in the update their changes."""
    assert link.weights is not None
    gradients, groups = look.trace.nodes[link.target].gradients, look.portrait.groups
    if phase != "update" or not gradients:
        return link.weights
    rows, columns = (groups[node].place.units for node in (link.target, link.source))
    return -look.trace.rate * between(look.survey, link.target, gradients["weight"], rows, columns)


@lru_cache(maxsize=16)
def _dot(radius: float, density: float, colours: Tokens) -> QPixmap:
    pixmap = blank_pixmap(QSizeF(2 * radius + 2, 2 * radius + 2), density)
    with QPainter(pixmap) as painter:
        _paint_dot(painter, QPointF(radius + 1, radius + 1), radius)
    return pixmap


def _paint_dot(painter: QPainter, middle: QPointF, radius: float) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(tokens().canvas))
    painter.setBrush(QColor(tokens().text))
    painter.drawEllipse(middle, radius, radius)


@dataclass
class Marks:
    painter: QPainter
    layout: Layout
    look: Look
    focus: Focus
    is_figure: bool

    def paint(self) -> None:
        focus, groups = self.focus, self.look.portrait.groups
        unit = focus.pointed or focus.chosen
        if unit and (tile := self._tile_of(unit)) is not None:
            self._light(unit, tile)
        if focus.stop.phase in ("forward", "backward") and focus.stop.node in groups:
            self._pulses()
        for group in groups.values():
            if group.kind == "map":
                self._maps(group)
            self._states(group)
            if focus.values:
                self._places(group)
        for each in (focus.chosen, focus.pointed):
            if each and (tile := self._tile_of(each)) is not None:
                self._outline(self.layout.boxes[each.node].tiles[tile], tokens().text)
        if unit and self._tile_of(unit) is not None and groups[unit.node].kind == "map":
            self._patch(unit)
        for group in groups.values() if focus.values else ():
            self._values(group)
        if focus.pointed and (tile := self._tile_of(focus.pointed)) is not None:
            self._loupe(focus.pointed, tile)

    def _tile_of(self, unit: Unit) -> int | None:
        group = self.look.portrait.groups.get(unit.node)
        shown = group and unit.number in group.place.units
        return unit.number - group.place.units.start if group and shown else None

    def _dot(self, middle: QPointF, radius: float) -> None:
        if self.is_figure:
            _paint_dot(self.painter, middle, radius)
        else:
            dot = _dot(radius, self.painter.device().devicePixelRatioF(), tokens())
            self.painter.drawPixmap(middle - QPointF(radius + 1, radius + 1), dot)

    def _outline(self, area: QRectF, colour: str, rounded: bool = True) -> None:
        painter, radius = self.painter, corner(area.width()) * rounded
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colour), 2 if rounded else 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(area, radius, radius)

    def _side(self, link: Link, node_id: str) -> bool:
        """Whether the link is the one along which the pass reaches the node."""
        return node_id == (link.source if self.focus.stop.phase == "backward" else link.target)

    def _light(self, unit: Unit, tile: int) -> None:
        for link in self.look.portrait.links:
            touching = list(wires.wires_at(link, unit.node, tile))
            if touching and (self.focus.pointed or self._side(link, unit.node)):
                values = wire_values(self.look, link, self.focus.stop.phase)
                wires.light(self.painter, self.layout, link, values, touching)

    def _pulses(self) -> None:
        """Dots run along the wires. At rest, they stay on those of the chosen unit."""
        focus, layout, portrait = self.focus, self.layout, self.look.portrait
        node, is_moving = focus.stop.node, focus.progress < 1
        tile = self._tile_of(focus.chosen) if focus.chosen and focus.chosen.node == node else None
        along = focus.progress if is_moving else 0.55
        along = 1 - along if focus.stop.phase == "backward" else along
        for link in (link for link in portrait.links if self._side(link, node)):
            paths: list[QPainterPath] = []
            if link.weights is None:
                paths = wires.plain_paths(layout, portrait, link) if is_moving else []
            elif is_moving:
                strongest = np.argsort(-np.abs(link.weights), axis=None)[:MOST_PULSES].tolist()
                paths = [layout.wire(link, *divmod(n, link.weights.shape[1])) for n in strongest]
            elif tile is not None:
                paths = [layout.wire(link, *wire) for wire in wires.wires_at(link, node, tile)]
            if (target := portrait.groups.get(link.target)) and target.skips:
                paths.append(wires.skip_path(layout, link))
            for path in paths:
                self._dot(path.pointAtPercent(along), round(0.22 * layout.line))

    def _is_reached(self, node_id: str) -> bool:
        (phase, now), order = self.focus.stop, list(self.look.survey.facts)
        if phase not in ("forward", "backward") or now not in order:
            return True
        ahead = (order.index(node_id) - order.index(now)) * (1 if phase == "forward" else -1)
        return ahead < 0 or (ahead == 0 and self.focus.progress > 0.85)

    def _errors(self, group: Group) -> Group | None:
        """Once the error has come back to them, feature maps give way to maps of δ."""
        delta, units = self.look.trace.nodes[group.node].delta, group.place.units
        has_come = self.focus.stop.phase == "backward" and self._is_reached(group.node)
        if group.kind != "map" or delta is None or not has_come:
            return None
        return replace(group, tiles=delta[units.start : units.stop])

    def _maps(self, group: Group) -> None:
        tiles = self.layout.boxes[group.node].tiles
        if errors := self._errors(group):
            images = tile_images(errors, 0, False)
            for tile, image in zip(tiles, images, strict=True):
                paint_tile(self.painter, tile, image, False, not self.is_figure)
        elif not self._is_reached(group.node):
            for tile in tiles:
                self.painter.fillRect(tile.adjusted(1, 1, -1, -1), faded(tokens().canvas, 0.7))

    def _states(self, group: Group) -> None:
        """Cover the tiles of units that are silenced, or dropped for this example."""
        painter, colours, units = self.painter, tokens(), group.place.units
        dropped, gone = self.look.trace.nodes[group.node].dropped, np.zeros(len(units), bool)
        has_come = self.focus.stop.phase != "forward" or self._is_reached(group.node)
        if dropped is not None and self.focus.values and has_come:
            gone |= dropped[units.start : units.stop].reshape(len(units), -1).all(axis=1)
        for index in np.flatnonzero(gone | group.silent).tolist():
            tile = self.layout.boxes[group.node].tiles[index]
            painter.fillRect(tile.adjusted(1, 1, -1, -1), faded(colours.canvas, 0.8))
            if gone[index]:
                draw_text(painter, tile, "×", colours.muted, 0.6 * tile.height())
            elif not group.skips:
                draw_text(painter, tile, tr("off"), colours.muted, 0.7 * self.layout.line)

    def _places(self, group: Group) -> None:
        """Mark where the example lies in each tile."""
        plane, place = self.look.overview.field, self.look.example.place
        if plane is None or place is None:
            return
        shares = ((place - plane.low) / (plane.high - plane.low)).clip(0, 1).tolist()
        self.painter.setPen(QPen(faded(tokens().text, 0.7), 0))
        for tile in self.layout.boxes[group.node].tiles:
            x = tile.left() + shares[0] * tile.width()
            if len(shares) == 1:
                self.painter.drawLine(QLineF(x, tile.top() + 2, x, tile.bottom() - 2))
            else:
                radius = 3 if tile.width() > 45 else 2
                self._dot(QPointF(x, tile.bottom() - shares[1] * tile.height()), radius)

    def _values(self, group: Group) -> None:
        phase, trace = self.focus.stop.phase, self.look.trace
        node = trace.nodes[group.node]
        values = trace.prediction if group.node == OUTPUT else node.stages[-1].values
        if phase == "update" or len(group.shape) > 1 or not self._is_reached(group.node):
            return
        if (shown := node.delta if phase == "backward" else values) is None:
            return
        units, line = group.place.units, self.layout.line
        tiles = self.layout.boxes[group.node].tiles
        for tile, value in zip(tiles, shown[units.start : units.stop].tolist(), strict=True):
            if tile.height() >= 0.85 * line:
                text = signed(value) if phase == "backward" or abs(value) > 1 else brief(value)
                paint_value(self.painter, tile, text, group, line, not self.is_figure)

    def _pixels(self, tile: QRectF, group: Group, corner: tuple[int, int], side: int) -> None:
        down, across = tile.height() / group.shape[1], tile.width() / group.shape[2]
        area = QRectF(corner[1] * across, corner[0] * down, side * across, side * down)
        self._outline(area.translated(tile.topLeft()).intersected(tile), tokens().text, False)

    def _patch(self, unit: Unit) -> None:
        """Frame a map's pixel, and the patch that it is made from in each map before."""
        look, boxes = self.look, self.layout.boxes
        working, tile = work_out(look.survey, look.trace, unit), self._tile_of(unit)
        if working.corner is None or working.unit.pixel is None or tile is None:
            return
        group = look.portrait.groups[unit.node]
        self._pixels(boxes[unit.node].tiles[tile], group, working.unit.pixel, 1)
        source = look.portrait.groups.get(look.survey.design.sources[unit.node][0])
        for before in boxes[source.node].tiles if source and source.kind == "map" else ():
            assert source
            self._pixels(before, source, working.corner, working.inputs.shape[-1])

    def _loupe(self, unit: Unit, index: int) -> None:
        painter, layout, portrait = self.painter, self.layout, self.look.portrait
        group, tile = portrait.groups[unit.node], layout.boxes[unit.node].tiles[index]
        side = round(min(8.5 * layout.line, 0.5 * layout.bottom))
        left = tile.right() + 2.6 * layout.line
        if left + side > layout.width - 6:
            left = tile.left() - side - layout.line
        top = tile.top() - side - 4 if tile.top() > side + 10 else tile.bottom() + 8
        area = QRectF(round(left), round(min(top, layout.bottom - side - 6)), side, side)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(tokens().muted), 1))
        painter.setBrush(QColor(tokens().canvas))
        painter.drawRoundedRect(area.adjusted(-4.5, -4.5, 4.5, 4.5), 9, 9)
        pixels = round(side * painter.device().devicePixelRatioF())
        (image,) = tile_images(self._errors(group) or group, pixels, portrait.by_class, index)
        paint_tile(painter, area, image, group.kind == "plane", not self.is_figure)
        if unit.pixel and group.kind == "map":
            self._pixels(area, group, unit.pixel, 1)
