"""The course of a wire: a curve where the way is free, else along a channel clear of nodes."""

from collections.abc import Iterable
from heapq import nsmallest
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath

from engine.design.graph import Position
from playground.build.editor.layout import HEIGHT, WIDTH

CLEARANCE, TRACK, STUB, CORNER = 16, 11, 13, 9
NEARBY_ROWS = 4


def output_port(corner: Position) -> Position:
    return corner[0] + WIDTH, corner[1] + HEIGHT / 2


def input_port(corner: Position) -> Position:
    return corner[0], corner[1] + HEIGHT / 2


class Route(NamedTuple):
    start: Position
    end: Position
    channel: float | None = None
    """The height at which it runs across, if it cannot go straight."""

    @property
    def middle(self) -> Position:
        (x1, y1), (x2, y2) = self.start, self.end
        return (x1 + x2) / 2, (y1 + y2) / 2 if self.channel is None else self.channel

    def path(self) -> QPainterPath:
        (x1, y1), (x2, y2) = self.start, self.end
        path = QPainterPath(QPointF(x1, y1))
        if self.channel is not None:
            out, back = x1 + STUB, x2 - STUB
            turns = [(out, y1), (out, self.channel), (back, self.channel), (back, y2), (x2, y2)]
            _round_through(path, [QPointF(*turn) for turn in turns])
        elif y1 == y2:
            path.lineTo(x2, y2)
        else:
            bend = max(abs(x2 - x1) / 2, 2 * STUB)
            path.cubicTo(x1 + bend, y1, x2 - bend, y2, x2, y2)
        return path


def _round_through(path: QPainterPath, points: list[QPointF]) -> None:
    def short_of(corner: QPointF, towards: QPointF) -> QPointF:
        leg = towards - corner
        return corner + leg * min(0.5, CORNER / max(leg.manhattanLength(), 1))

    for corner, following in pairwise(points):
        path.lineTo(short_of(corner, path.currentPosition()))
        path.quadTo(corner, short_of(corner, following))
    path.lineTo(points[-1])


class Router:
    """Routes wires one after another, giving each that needs a channel a track of its own."""

    def __init__(self, corners: Iterable[Position], headroom: float = 0) -> None:
        """`headroom` is kept clear above every node."""
        self.above = max(CLEARANCE, headroom + TRACK / 2)
        self.lefts, self.tops = np.array(list(corners), float).T
        self.tracks: list[tuple[float, float, float]] = []

    def route(self, source: Position, target: Position) -> Route:
        start, end = output_port(source), input_port(target)
        if 0 < end[0] - start[0] < WIDTH:  # too narrow for a node to be in the way
            return Route(start, end)
        left, right = sorted((start[0] + STUB, end[0] - STUB))
        tops = set(self.tops[(self.lefts < right) & (self.lefts + WIDTH > left)].tolist())
        upper, lower = sorted((start[1], end[1]))
        if end[0] > start[0] and not any(upper - HEIGHT <= top <= lower for top in tops):
            return Route(start, end)

        def is_free(y: float) -> bool:
            if any(top - self.above < y < top + HEIGHT + TRACK for top in tops):
                return False
            return not any(
                abs(y - at) < TRACK and a < right and left < b for at, a, b in self.tracks
            )

        def detour(y: float) -> float:
            """Above is a little better than below, so that skips arch over their layers."""
            return abs(y - start[1]) + abs(y - end[1]) + (y > lower) * 5 * TRACK

        level = [start[1], end[1]] if end[0] > start[0] else [(upper + lower) / 2]
        nearby = nsmallest(NEARBY_ROWS, tops, key=lambda top: abs(top + HEIGHT / 2 - level[0]))
        heights = [
            y
            for top in nearby
            for by in range(0, 4 * TRACK, TRACK)
            for y in (top - self.above - by, top + HEIGHT + CLEARANCE + by)
        ]
        beyond = min([upper, *tops, *(at for at, _, _ in self.tracks)]) - self.above - TRACK
        heights = [*sorted([*level, *heights], key=detour), beyond]
        channel = next(filter(is_free, heights))
        self.tracks.append((channel, left, right))
        return Route(start, end, channel)
