"""What the network says in the chosen mode: for one sample, or all over its inputs."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from engine.data.targets import Targets
from engine.probes.neurons import UnitShares
from engine.shapes import Array
from playground.plots.plot import Plot, Rows
from playground.plots.scales import Scale, exact_scale, linear_scale
from playground.widgets.text import number_text, tr
from playground.widgets.theme import em, faded, tokens


@dataclass(frozen=True)
class Answer:
    targets: Targets
    draws: Array
    """(draws, classes or targets)."""
    truth: Array | None


class AnswerBars(Plot[Answer]):
    def __init__(self) -> None:
        summary = tr("What the network says. With dropout on, a line spans several draws.")
        super().__init__(tr("Prediction"), summary)
        self.bars: list[tuple[str, Array, bool]] = []
        """Each has a name, its value in every draw, and whether it is the true answer."""

    def draw(self, answer: Answer) -> None:
        draws, truth, targets = answer.draws, answer.truth, answer.targets
        room = max(int((self.chart.extent.height() - em(1.5)) / em(0.78)), 2)
        if targets.task == "classification":
            likeliest = np.argsort(-draws[0], kind="stable").tolist()
            shown = [*dict.fromkeys(likeliest if truth is None else [int(truth), *likeliest])]
            self.bars = [
                (str(targets.labels[n]), draws[:, n], bool(n == truth))
                for n in sorted(shown[:room])
            ]
            x = Scale(0, 1, ((0, "0%"), (0.5, "50%"), (1, "100%")))
            said = f"{targets.labels[likeliest[0]]} ({draws[0].max():.0%})"
        else:
            self.bars = []
            for n, name in enumerate(targets.names[: room // 2]):
                self.bars.append((name, draws[:, n], False))
                self.bars += [] if truth is None else [(tr("true"), truth[n : n + 1], True)]
            values = np.concatenate([[0], *(values for _, values, _ in self.bars)])
            x = linear_scale(values.min(), values.max(), self.chart.x_scale, count=3)
            said = number_text(draws[0, 0])
        self.retitle(tr("Prediction: {answer}", answer=said))
        count = len(self.bars)
        ticks = tuple(
            (count - n - 0.5, f"✓ {name}" if true else name)
            for n, (name, _, true) in enumerate(self.bars)
        )
        self.chart.frame(x, Scale(0, count, ticks), "", grid=False)
        entries = [] if truth is None else [(tokens().good, tr("true"))]
        if len(draws) > 1:
            entries.append((tokens().text, tr("range of {count} draws", count=len(draws))))
        self.legend.show_entries(entries)

    def paint(self, painter: QPainter, answer: Answer) -> None:
        chart, colours = self.chart, tokens()
        tall = min(0.75 * chart.area.height() / len(self.bars), em(1.5))
        painter.setPen(QPen(QColor(colours.text), 2))
        for n, (_, values, true) in enumerate(self.bars):
            places = np.nan_to_num([0, values[0], values.min(), values.max()])
            rows = np.full(4, len(self.bars) - n - 0.5)
            zero, end, low, high = chart.polygon(chart.x_scale.place(places), rows).toList()
            track = QRectF(chart.area.left(), zero.y() - tall / 2, chart.area.width(), tall)
            painter.fillRect(track, QColor(colours.panel))
            bar = QRectF(zero.x(), track.top(), end.x() - zero.x(), tall).normalized()
            painter.fillRect(bar, QColor(colours.good if true else colours.series[0]))
            if len(values) > 1:
                painter.drawLine(QLineF(low, high))

    def reading_at(self, point: QPointF, answer: Answer) -> str:
        name, values, _ = self.bars[-1 - min(int(point.y()), len(self.bars) - 1)]
        return f"{name}: {number_text(values[0])}"

    def table(self, answer: Answer) -> Rows:
        return [answer.targets.labels or answer.targets.names, *answer.draws.tolist()]


class SharesPlot(Plot[UnitShares]):
    """A fitted curve as the sum of its last hidden layer's units."""

    def __init__(self) -> None:
        summary = tr("Each thin line is a unit's value times its weight in Output.")
        super().__init__(tr("Each unit's share of the fit"), summary)
        self.total: Array = np.empty(0)

    def draw(self, shares: UnitShares) -> None:
        self.total = shares.offset + shares.parts.sum(axis=0) + shares.rest
        every = np.vstack([shares.parts, self.total])
        y = linear_scale(every.min(), every.max(), self.chart.y_scale)
        self.chart.frame(exact_scale(shares.x[0], shares.x[-1]), y, tr("input"))
        colours = tokens()
        self.legend.show_entries(
            [(colours.text, tr("their sum, with the bias")), (None, tr("thin: units"))]
        )

    def paint(self, painter: QPainter, shares: UnitShares) -> None:
        chart = self.chart
        looks = [(faded(tokens().colour(unit), 0.75), 1.0) for unit in shares.units]
        looks.append((QColor(tokens().text), 2))
        for look, curve in zip(looks, (*shares.parts, self.total), strict=True):
            y = chart.y_scale.place(np.nan_to_num(curve[::3]))
            chart.stroke(painter, chart.polygon(shares.x[::3], y), *look)

    def reading_at(self, point: QPointF, shares: UnitShares) -> str:
        values = shares.parts[:, np.abs(shares.x - point.x()).argmin()]
        nearest = np.abs(values - point.y()).argmin()
        unit, value = shares.units[nearest] + 1, number_text(values[nearest])
        return tr("Unit {unit}: {value}", unit=unit, value=value)

    def table(self, shares: UnitShares) -> Rows:
        headings = ("x", "sum", *(f"unit_{unit + 1}" for unit in shares.units))
        return [headings, *np.vstack([shares.x, self.total, shares.parts]).T.tolist()]
