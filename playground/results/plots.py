"""The plots of the Results view."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QPainter

from engine.evaluation.importance import Importance
from engine.evaluation.mistakes import Classified
from engine.evaluation.thresholds import Curves
from engine.shapes import Array
from playground.plots.confusion import ConfusionMatrix
from playground.plots.items import Dots, Line, dot_size
from playground.plots.plot import Plot, Rows
from playground.plots.scales import Scale, exact_scale, linear_scale
from playground.widgets.text import number_text, tr
from playground.widgets.theme import em, faded, tokens

SHOWN_POINTS = 1500
BINS = 31


class ConfusionPlot(Plot[Classified]):
    def __init__(self) -> None:
        summary = tr("How many rows of each true class were given each answer.")
        super().__init__(tr("Confusion"), summary)
        self.matrix = ConfusionMatrix(self.chart)

    def draw(self, result: Classified) -> None:
        self.matrix.show(result.confusion, [str(label) for label in result.labels])
        self.legend.show_entries(self.matrix.legend)

    def reading_at(self, point: QPointF, result: Classified) -> str:
        return self.matrix.reading_at(point)

    def table(self, result: Classified) -> Rows:
        return self.matrix.rows()


@dataclass(frozen=True)
class Thresholded:
    curves: Curves
    threshold: float


class CurvePlot(Plot[Thresholded]):
    """The ROC curve or the precision-recall curve, with a dot at the threshold."""

    threshold_chosen = Signal(float)

    def __init__(self, roc: bool) -> None:
        title = tr("ROC") if roc else tr("Precision and recall")
        super().__init__(title, tr("One point for each threshold. Click to choose one."))
        self.roc = roc
        self.names = (
            (tr("false positive rate"), tr("recall")) if roc else (tr("recall"), tr("precision"))
        )
        self.chance, self.line, self.mark = Line(self.chart), Line(self.chart), Dots(self.chart)

    def _places(self, curves: Curves) -> tuple[Array, Array]:
        if self.roc:
            return curves.false_positive_rate, curves.recall
        return curves.recall, curves.precision

    def draw(self, value: Thresholded) -> None:
        (x, y), colours, unit = self._places(value.curves), tokens(), exact_scale(0, 1, 2)
        self.chart.frame(unit, unit, *self.names)
        shown = np.unique(np.linspace(0, len(x) - 1, SHOWN_POINTS).astype(int))
        self.line.show(x[shown], y[shown], colours.series[0])
        ends = np.array([0.0, 1.0])
        self.chance.show(ends, ends if self.roc else y[[-1, -1]], colours.faint, dashed=True)
        at = value.curves.at(value.threshold)
        across, up = (at.false_positive_rate, at.recall) if self.roc else (at.recall, at.precision)
        height = np.nan_to_num([up], nan=1)  # with no row picked, it is at the curve's start
        self.mark.show(np.array([across]), height, colours.series[1], 10, colours.canvas)
        score = (
            tr("area {value:.3f}", value=value.curves.roc_area)
            if self.roc
            else tr("average precision {value:.3f}", value=value.curves.average_precision)
        )
        self.legend.show_entries(
            [
                (colours.series[0], score),
                (colours.series[1], tr("threshold {value:.3f}", value=value.threshold)),
                (colours.faint, tr("chance")),
            ]
        )

    def _nearest(self, point: QPointF, value: Thresholded) -> tuple[float, float, float]:
        x, y = self._places(value.curves)
        at = np.hypot(x - point.x(), y - point.y()).argmin()
        return min(value.curves.thresholds.item(at), 1), x.item(at), y.item(at)

    def click(self, point: QPointF, value: Thresholded) -> None:
        self.threshold_chosen.emit(self._nearest(point, value)[0])

    def reading_at(self, point: QPointF, value: Thresholded) -> str:
        threshold, x, y = self._nearest(point, value)
        return f"≥ {threshold:.3f}: {self.names[0]} {x:.3f}, {self.names[1]} {y:.3f}"

    def table(self, value: Thresholded) -> Rows:
        return [
            ("threshold", *self.names),
            *zip(value.curves.thresholds, *self._places(value.curves), strict=True),
        ]


@dataclass(frozen=True)
class Errors:
    target: str
    predicted: Array
    residuals: Array


class ResidualPlot(Plot[Errors]):
    def __init__(self) -> None:
        summary = tr("Predicted less true, in the target's units. A pattern means a missed effect.")
        super().__init__(tr("Residuals"), summary)
        self.dots, self.zero = Dots(self.chart), Line(self.chart)

    def draw(self, errors: Errors) -> None:
        predicted, residuals = errors.predicted, errors.residuals
        x = linear_scale(predicted.min(), predicted.max(), count=4)
        y = linear_scale(min(residuals.min(), 0), max(residuals.max(), 0), count=4)
        self.chart.frame(x, y, tr("predicted {name}", name=errors.target), tr("residual"))
        step = len(predicted) // SHOWN_POINTS + 1
        self.dots.show(
            predicted[::step],
            residuals[::step],
            faded(tokens().series[0], 0.7),
            dot_size(len(predicted)),
        )
        self.zero.show(np.array([x.low, x.high]), np.zeros(2), tokens().muted, dashed=True)
        rows = tr("rows") if step == 1 else tr("1 row in {count}", count=step)
        self.legend.show_entries([(tokens().series[0], rows), (tokens().muted, tr("perfect"))])

    def reading_at(self, point: QPointF, errors: Errors) -> str:
        predicted, residuals = errors.predicted, errors.residuals
        across = (predicted - point.x()) / (self.chart.x_scale.high - self.chart.x_scale.low)
        down = (residuals - point.y()) / (self.chart.y_scale.high - self.chart.y_scale.low)
        at = np.hypot(across, down).argmin()
        true, given = number_text(predicted[at] - residuals[at]), number_text(predicted[at])
        return tr("true {true}, predicted {predicted}", true=true, predicted=given)

    def table(self, errors: Errors) -> Rows:
        return [("predicted", "residual"), *zip(errors.predicted, errors.residuals, strict=True)]


class SpreadPlot(Plot[Errors]):
    def __init__(self) -> None:
        super().__init__(tr("Spread"), tr("How many rows have each size of residual."))
        self.counts, self.edges = np.zeros(BINS, int), np.linspace(-1, 1, BINS + 1)

    def draw(self, errors: Errors) -> None:
        residuals = errors.residuals
        reach = float(np.abs(residuals).max()) or 1
        self.counts, self.edges = np.histogram(residuals, BINS, (-reach, reach))
        y = linear_scale(0, max(self.counts.max(), 4), count=4)
        self.chart.frame(
            exact_scale(-reach, reach), y, tr("residual of {name}", name=errors.target), tr("rows")
        )
        usual = number_text(np.percentile(np.abs(residuals), 90))
        self.legend.show_entries([(tokens().series[0], tr("90% are within ±{size}", size=usual))])

    def paint(self, painter: QPainter, errors: Errors) -> None:
        for left, right, count in zip(self.edges, self.edges[1:], self.counts, strict=False):
            bar = self.chart.to_pixels.mapRect(QRectF(left, 0, right - left, count))
            painter.fillRect(bar.adjusted(0, 0, -1, 0), QColor(tokens().series[0]))

    def reading_at(self, point: QPointF, errors: Errors) -> str:
        at = int(np.clip(self.edges.searchsorted(point.x()) - 1, 0, BINS - 1))
        low, high = map(number_text, self.edges[at : at + 2])
        return tr("{count:,} rows from {low} to {high}", count=self.counts[at], low=low, high=high)

    def table(self, errors: Errors) -> Rows:
        return [("from", "to", "rows"), *zip(self.edges, self.edges[1:], self.counts, strict=False)]


@dataclass(frozen=True)
class Importances:
    columns: list[Importance]
    """The most important first."""
    measure: str


class ImportancePlot(Plot[Importances]):
    def __init__(self) -> None:
        summary = tr("How far the score falls when one column's values are shuffled.")
        super().__init__(tr("Permutation importance"), summary)
        self.top: list[Importance] = []

    def draw(self, value: Importances) -> None:
        self.top = top = value.columns[
            : max(int((self.chart.extent.height() - em(2.5)) / em(0.95)), 1)
        ]
        x = linear_scale(
            min(0, *(each.drop - each.deviation for each in top)),
            max(0.01, *(each.drop + each.deviation for each in top)),
        )
        names = tuple((len(top) - n - 0.5, each.column) for n, each in enumerate(top))
        self.chart.frame(x, Scale(0, len(top), names), value.measure, grid=False)
        shown = tr("{shown} of {count:,} columns", shown=len(top), count=len(value.columns))
        self.legend.show_entries(
            [(tokens().series[0], shown), (tokens().text, tr("deviation between shuffles"))]
        )

    def paint(self, painter: QPainter, value: Importances) -> None:
        painter.setPen(QColor(tokens().text))
        tall = min(0.7, em(2) * len(self.top) / self.chart.area.height())
        for n, each in enumerate(self.top):
            y, place = len(self.top) - n - 0.5, self.chart.to_pixels
            bar = QRectF(0, y - tall / 2, each.drop, tall).normalized()
            painter.fillRect(place.mapRect(bar), QColor(tokens().series[0]))
            painter.drawLine(
                place.map(QLineF(each.drop - each.deviation, y, each.drop + each.deviation, y))
            )

    def reading_at(self, point: QPointF, value: Importances) -> str:
        each = self.top[max(len(self.top) - 1 - int(point.y()), 0)]
        return f"{each.column}: {each.drop:.3f} ± {each.deviation:.3f}"

    def table(self, value: Importances) -> Rows:
        return [
            ("column", "drop", "deviation"),
            *((i.column, i.drop, i.deviation) for i in value.columns),
        ]
