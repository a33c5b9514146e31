"""A search as it goes: each design's loss at the time that it finished, and the blend's."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from engine.runs.candidates import name_of
from engine.runs.search import Board, Entry
from playground.plots.plot import Plot, Rows
from playground.plots.scales import linear_scale
from playground.widgets.text import say, tr
from playground.widgets.theme import thick, tokens

HIGHEST = 130
"""Per cent. One hopeless design would flatten all the others, so it is left off."""


def _shown(board: Board) -> list[tuple[int, Entry]]:
    return [(n, each) for n, each in board.ranked if each.loss and 100 * each.loss <= HIGHEST]


class RacePlot(Plot[tuple[Board, float]]):
    """Takes the board and the budget in seconds."""

    def __init__(self) -> None:
        summary = tr(
            "Each dot is a design. Below 100% it beats the one that the search began with."
        )
        super().__init__(tr("The race"), summary)

    def draw(self, value: tuple[Board, float]) -> None:
        board, seconds = value
        shares = [each.loss or 1 for _, each in _shown(board)] + [p[1] for p in board.progress]
        low, high = 100 * min([*shares, 0.98]), 100 * max([*shares, 1.02])
        room = 0.04 * (high - low)
        self.chart.frame(
            linear_scale(0, seconds, count=5),
            linear_scale(low - room, high + room, count=5),
            tr("Seconds"),
            tr("Loss, % of the first design's"),
        )
        colours, left_off = tokens(), board.tried - len(_shown(board))
        entries = [
            (colours.good, tr("blend")),
            (colours.series[0], tr("all folds")),
            (colours.faint, tr("fewer folds")),
        ]
        if left_off:
            entries.append((colours.panel, tr("{count} far worse, not shown", count=left_off)))
        self.legend.show_entries(entries)

    def paint(self, painter: QPainter, value: tuple[Board, float]) -> None:
        (board, seconds), colours, chart = value, tokens(), self.chart
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colours.muted), thick(1), Qt.PenStyle.DashLine))
        painter.drawPolyline(chart.polygon(np.array([0, seconds]), np.full(2, 100.0)))
        if board.progress:
            times, losses = np.transpose(board.progress)
            times = np.append(times, max(each.seconds for each in board.entries)).clip(0, seconds)
            steps = chart.polygon(times.repeat(2)[1:-1], 100 * losses.repeat(2))
            chart.stroke(painter, steps, colours.good)
        for number, entry in reversed(_shown(board)):
            place = chart.to_pixels.map(self._place(entry, seconds))
            dots = [(colours.series[0], 11) if entry.is_finalist else (colours.faint, 7)]
            for colour, size in [(colours.good, 17)] * (number in board.blend) + dots:
                painter.setPen(QPen(QColor(colour), thick(size), c=Qt.PenCapStyle.RoundCap))
                painter.drawPoint(place)

    @staticmethod
    def _place(entry: Entry, seconds: float) -> QPointF:
        return QPointF(min(entry.seconds, seconds), 100 * (entry.loss or 1))

    def reading_at(self, point: QPointF, value: tuple[Board, float]) -> str:
        pixels = self.chart.to_pixels.map
        nearest = min(
            (each for _, each in _shown(value[0])),
            key=lambda each: (
                pixels(self._place(each, value[1])) - pixels(point)
            ).manhattanLength(),
            default=None,
        )
        return f"{say(name_of(nearest.project.design))}: {nearest.loss:.1%}" if nearest else ""

    def table(self, value: tuple[Board, float]) -> Rows:
        yield ("design", "seconds", "folds", "relative loss", "in the blend")
        for number, each in value[0].ranked:
            name = say(name_of(each.project.design))
            yield (name, each.seconds, each.folds, each.loss, number in value[0].blend)
