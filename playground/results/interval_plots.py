"""The plots that show intervals: of scores, of promises kept, and around predictions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from engine.evaluation.comparison import NETWORK, Standing, shown_range
from engine.evaluation.conclusion import range_text, share_text
from engine.evaluation.outcomes import Band, Promises
from engine.training.metrics import METRICS, figure
from playground.plots.items import Dots, Line, dot_size
from playground.plots.plot import Plot, Rows
from playground.plots.scales import Scale, exact_scale, linear_scale, percent_scale
from playground.widgets.scores import score_title
from playground.widgets.text import number_text, say, tr
from playground.widgets.theme import faded, tokens

ROUND = Qt.PenCapStyle.RoundCap


@dataclass(frozen=True)
class Compared:
    metric: str
    standings: Sequence[Standing]


class StandingsPlot(Plot[Compared]):
    def __init__(self) -> None:
        summary = tr("The network and simpler models, trained and scored on the same rows.")
        super().__init__(tr("Beside other models"), summary)

    def draw(self, value: Compared) -> None:
        x, count = exact_scale(*shown_range(value.metric, value.standings), 5), len(value.standings)
        if METRICS[value.metric].percent:
            x = percent_scale(x.high, x.low)
        names = tuple((count - n - 0.6, say(each.label)) for n, each in enumerate(value.standings))
        title = score_title(value.metric)
        if METRICS[value.metric].sign < 0:
            title = tr("{metric}, lower is better", metric=title)
        self.chart.frame(x, Scale(0, count, names), title, grid=False)
        self.legend.show_entries([(None, tr("95% intervals, same rows"))])

    def paint(self, painter: QPainter, value: Compared) -> None:
        colours, area, scale = tokens(), self.chart.area, self.chart.x_scale
        place, metrics = self.chart.to_pixels, painter.fontMetrics()
        painter.setPen(QColor(colours.grid))
        for tick, _ in scale.ticks:
            painter.drawLine(place.map(QLineF(tick, 0, tick, len(value.standings))))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for (y, _), each in zip(self.chart.y_scale.ticks, value.standings, strict=True):
            colour = QColor(colours.series[0] if each.kind == NETWORK else colours.muted)
            text, at = figure(value.metric, each.value), np.clip(each.value, scale.low, scale.high)
            dot = place.map(QPointF(np.nan_to_num(at, nan=scale.low), y))
            width, below = metrics.horizontalAdvance(f"← {text}"), -7
            if at == each.value:
                low, high = np.clip(each.interval or (at, at), scale.low, scale.high)
                painter.setPen(QPen(colour, 2.5, c=ROUND))
                painter.drawLine(place.map(QLineF(low, y, high, y)))
                painter.setPen(QPen(colour, 10, c=ROUND))
                painter.drawPoint(dot)
            else:  # far off the scale, which would squeeze the others together
                text = f"{text} →" if each.value > at else f"← {text}"
                below = metrics.height() // 2
            left = np.clip(dot.x() - width / 2, area.left(), area.right() - width)
            painter.setPen(QColor(colours.text if at == each.value else colours.muted))
            box = QRectF(left, dot.y() + below - metrics.height(), width, metrics.height())
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def reading_at(self, point: QPointF, value: Compared) -> str:
        each = value.standings[max(len(value.standings) - 1 - int(point.y()), 0)]
        score, ends = figure(value.metric, each.value), range_text(value.metric, each.interval)
        return f"{say(each.label)}: {score} ({say(ends)})"

    def table(self, value: Compared) -> Rows:
        lines = ((say(s.label), s.value, *(s.interval or ("", ""))) for s in value.standings)
        return [("model", value.metric, "low", "high"), *lines]


class PromisePlot(Plot[Promises]):
    def __init__(self, title: str, summary: str, names: tuple[str, str]) -> None:
        super().__init__(title, summary)
        self.names = names
        self.ideal, self.line, self.dots = Line(self.chart), Line(self.chart), Dots(self.chart)

    def draw(self, value: Promises) -> None:
        colours, kept = tokens(), np.array([share.value for share in value.kept])
        scale = percent_scale(*value.shown_range[::-1])
        self.chart.frame(scale, scale, *self.names)
        ends = np.array([scale.low, scale.high])
        self.ideal.show(ends, ends, colours.faint, dashed=True)
        self.line.show(value.promised, kept, colours.series[0])
        self.dots.show(value.promised, kept, colours.series[0], 7, colours.canvas)
        entries = [(colours.series[0], tr("with 95% intervals")), (colours.faint, tr("perfect"))]
        self.legend.show_entries(entries)

    def paint(self, painter: QPainter, value: Promises) -> None:
        painter.setPen(QPen(QColor(tokens().series[0]), 1))
        for x, share in zip(value.promised, value.kept, strict=True):
            low, high = self.chart.y_scale.place(np.array(share.interval or [share.value] * 2))
            painter.drawLine(self.chart.to_pixels.map(QLineF(x, low, x, high)))

    def reading_at(self, point: QPointF, value: Promises) -> str:
        at = np.abs(value.promised - point.x()).argmin()
        kept = say(share_text(value.kept[at]))
        return f"{self.names[0]} {value.promised[at]:.1%}: {kept}"

    def table(self, value: Promises) -> Rows:
        pairs = zip(value.promised, value.kept, strict=True)
        lines = ((x, share.value, *(share.interval or ("", ""))) for x, share in pairs)
        return [(*self.names, "low", "high"), *lines]


class BandPlot(Plot[Band]):
    def __init__(self) -> None:
        summary = tr("Each row's true value, and the band in which the model expects it.")
        super().__init__(tr("How far off may an answer be?"), summary)
        self.inside, self.outside = Dots(self.chart), Dots(self.chart)
        self.lines = Line(self.chart), Line(self.chart)

    def draw(self, band: Band) -> None:
        colours, x = tokens(), linear_scale(band.predicted[0], band.predicted[-1], count=6)
        heights = np.concatenate([band.truth, band.lower, band.upper])
        y = linear_scale(heights.min(), heights.max(), count=6)
        self.chart.frame(x, y, tr("predicted {name}", name=band.name), tr("true"))
        held, size = (band.lower <= band.truth) & (band.truth <= band.upper), len(band.truth)
        for dots, rows, colour in ((self.inside, held, 0), (self.outside, ~held, 1)):
            fill = faded(colours.series[colour], 0.7)
            dots.show(band.predicted[rows], band.truth[rows], fill, dot_size(size))
        for line, ends in zip(self.lines, (band.lower, band.upper), strict=True):
            line.show(band.predicted, ends, colours.text)
        self.legend.show_entries(
            [
                (colours.text, tr("{level:.0%} interval", level=band.level)),
                (colours.series[0], tr("inside")),
                (colours.series[1], tr("outside")),
            ]
        )

    def reading_at(self, point: QPointF, band: Band) -> str:
        at = np.abs(band.predicted - point.x()).argmin()
        value, low, high = (number_text(v[at]) for v in (band.predicted, band.lower, band.upper))
        return tr("predicted {value}: from {low} to {high}", value=value, low=low, high=high)

    def table(self, band: Band) -> Rows:
        lines = zip(band.predicted, band.lower, band.upper, band.truth, strict=True)
        return [("predicted", "lower", "upper", "true"), *lines]
