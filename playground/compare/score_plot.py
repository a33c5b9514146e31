"""A sweep's scores, against the setting or against the number of parameters."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import log10

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from engine.analysis.sweeps import Spread
from engine.probes.instrument import Snapshot
from engine.shapes import Array
from playground.plots.plot import Plot, Rows
from playground.plots.scales import Scale, linear_scale, log_scale, named_scale
from playground.state.training import Training
from playground.widgets.text import number_text, tr
from playground.widgets.theme import em, faded, tokens


@dataclass(frozen=True)
class Point:
    name: str
    x: float | None
    """None for a value that is not a number."""
    score: Spread


class ScorePlot(Plot):
    def __init__(self, training: Training, title: str, joined: bool) -> None:
        summary = tr("Each dot is the median over the seeds, and its bar is their range.")
        super().__init__(training, title, summary, log=False)
        self.joined = joined
        self.points: Sequence[Point] = ()
        self.x_name = self.y_name = ""
        self._across: Array = np.empty(0)
        self._marks = self.chart.add_sketch(self._draw_points)
        self._stale = True

    def show_points(self, points: Sequence[Point], x_name: str, y_name: str) -> None:
        self.points, self.x_name, self.y_name = points, x_name, y_name
        self.redraw()

    def suit_scale(self, values: Sequence[object]) -> None:
        """Start on a log scale if these values span a wide range."""
        numbers = [value for value in values if isinstance(value, int | float) and value > 0]
        self.log_switch.setChecked(len(numbers) > 2 and log10(max(numbers) / min(numbers)) > 1)

    def invalidate(self) -> None:
        self._stale = True

    def refresh(self, snapshot: Snapshot | None) -> None:
        """The sweep is shown whatever has become of the open project."""
        if not self._stale:
            return
        self._stale = False
        if not self.points:
            self.show_empty(tr("Scores appear here as the runs finish."))
            return
        self._pages.setCurrentWidget(self.chart)
        self.save_button.setEnabled(True)
        scores = np.array([point.score for point in self.points])
        x, self._across = self._x_axis()
        y = linear_scale(scores.min(), scores.max(), count=4)
        self.chart.frame(x, y, self.x_name, self.y_name)
        self.legend.show_entries([(tokens().series[0], tr("median and range"))])
        self._marks.update()

    @property
    def _is_numeric(self) -> bool:
        return all(point.x is not None for point in self.points)

    def _x_axis(self) -> tuple[Scale, Array]:
        if not self._is_numeric:
            names = [point.name for point in self.points]
            return named_scale(names, self.chart.width() // em(2)), np.arange(len(names))
        values = np.array([point.x for point in self.points], float)
        scale = log_scale(values) if self.log else linear_scale(values.min(), values.max(), count=4)
        across = scale.place(values)
        ticks = zip(across.tolist(), (p.name for p in self.points), strict=True)
        return replace(scale, ticks=tuple(sorted(ticks if self.joined else scale.ticks))), across

    def _draw_points(self, painter: QPainter) -> None:
        if len(self.points) != len(self._across) or not self.points:
            return
        order, colour = np.argsort(self._across), tokens().series[0]
        across, scores = self._across[order], np.array([p.score for p in self.points])[order]
        medians, lows, highs = (self.chart.polygon(across, values) for values in scores.T)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(faded(colour, 0.45), 3))
        for index in range(len(across)):
            painter.drawLine(lows.at(index), highs.at(index))
        if self.joined and self._is_numeric:
            painter.setPen(QColor(colour))
            painter.drawPolyline(medians)
        painter.setPen(QPen(QColor(colour), 7, c=Qt.PenCapStyle.RoundCap))
        painter.drawPoints(medians)

    def reading_at(self, point: QPointF) -> str:
        if len(self.points) != len(self._across) or not self.points:
            return ""
        pixels = self.chart.to_pixels.map
        distances = [
            (pixels(QPointF(x, each.score.median)) - pixels(point)).manhattanLength()
            for x, each in zip(self._across, self.points, strict=True)
        ]
        nearest = self.points[int(np.argmin(distances))]
        median, low, high = map(number_text, nearest.score)
        return f"{nearest.name}: {median} ({low} – {high})"

    def rows(self) -> Rows:
        yield ("value", self.x_name, "median", "lowest", "highest")
        yield from ((point.name, point.x, *point.score) for point in self.points)
