"""A sweep's scores, against the setting or against the number of parameters."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import log10

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from engine.runs.results import Spread
from engine.shapes import Array
from playground.plots.plot import Plot, Rows
from playground.plots.scales import Scale, linear_scale, log_scale, named_scale
from playground.widgets.text import number_text, tr
from playground.widgets.theme import em, faded, thick, tokens


@dataclass(frozen=True)
class Point:
    name: str
    x: float | None
    """None for a value that is not a number."""
    score: Spread


@dataclass(frozen=True)
class SweepScores:
    points: Sequence[Point]
    x_name: str
    y_name: str

    @property
    def is_numeric(self) -> bool:
        return all(point.x is not None for point in self.points)


def _padded(scale: Scale) -> Scale:
    """Keep the first and last points off the edges."""
    margin = 0.04 * (scale.high - scale.low)
    return replace(scale, low=scale.low - margin, high=scale.high + margin)


class ScorePlot(Plot[SweepScores]):
    def __init__(self, title: str, joined: bool, has_seeds: bool = True) -> None:
        summary = tr("Each dot is the median over the seeds, and its bar is their range.")
        super().__init__(title, summary if has_seeds else "", log=False)
        self._key = tr("median and range") if has_seeds else tr("runs on the same rows")
        self.joined = joined
        self._across: Array = np.empty(0)
        self.show_value(SweepScores((), "", ""))

    def show_value(self, value: SweepScores) -> None:
        if value.points:
            super().show_value(value)
        else:
            self.show_empty(tr("Scores appear here as the runs finish."))

    def suit_scale(self, values: Sequence[object]) -> None:
        """Start on a log scale if these values span a wide range."""
        numbers = [value for value in values if isinstance(value, int | float) and value > 0]
        self.log_switch.setChecked(len(numbers) > 2 and log10(max(numbers) / min(numbers)) > 1)

    def draw(self, sweep: SweepScores) -> None:
        scores = np.array([point.score for point in sweep.points])
        # An R² has no floor, and one hopeless run would flatten all the others.
        x, self._across = self._x_axis(sweep)
        y = linear_scale(max(scores.min(), min(-1, scores.max() - 1)), scores.max(), count=4)
        self.chart.frame(_padded(x), _padded(y), sweep.x_name, sweep.y_name)
        self.legend.show_entries([(tokens().series[0], self._key)])

    def _x_axis(self, sweep: SweepScores) -> tuple[Scale, Array]:
        if not sweep.is_numeric:
            names = [point.name for point in sweep.points]
            return named_scale(names, int(self.chart.extent.width() / em(2))), np.arange(len(names))
        values = np.array([point.x for point in sweep.points], float)
        scale = log_scale(values) if self.log else linear_scale(values.min(), values.max(), count=4)
        across = scale.place(values)
        ticks = zip(across.tolist(), (p.name for p in sweep.points), strict=True)
        return replace(scale, ticks=tuple(sorted(ticks if self.joined else scale.ticks))), across

    def paint(self, painter: QPainter, sweep: SweepScores) -> None:
        order, colour = np.argsort(self._across), tokens().series[0]
        across, scores = self._across[order], np.array([p.score for p in sweep.points])[order]
        medians, lows, highs = (
            self.chart.polygon(across, self.chart.y_scale.place(values)) for values in scores.T
        )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(faded(colour, 0.45), 3))
        for index in range(len(across)):
            painter.drawLine(lows.at(index), highs.at(index))
        if self.joined and sweep.is_numeric:
            self.chart.stroke(painter, medians, colour)
        painter.setPen(QPen(QColor(colour), thick(7), c=Qt.PenCapStyle.RoundCap))
        painter.drawPoints(medians)

    def reading_at(self, point: QPointF, sweep: SweepScores) -> str:
        pixels = self.chart.to_pixels.map
        distances = [
            (pixels(QPointF(x, each.score.median)) - pixels(point)).manhattanLength()
            for x, each in zip(self._across, sweep.points, strict=True)
        ]
        nearest = sweep.points[int(np.argmin(distances))]
        median, low, high = map(number_text, nearest.score)
        return f"{nearest.name}: {median} ({low} – {high})"

    def table(self, sweep: SweepScores) -> Rows:
        yield ("value", sweep.x_name, "median", "lowest", "highest")
        yield from ((point.name, point.x, *point.score) for point in sweep.points)
