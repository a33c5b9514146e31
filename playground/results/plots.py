"""The plots of the Results view."""

from typing import Generic, TypeVar

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QPainter

from engine.evaluation.evaluation import Classified
from engine.evaluation.importance import Importance
from engine.evaluation.thresholds import Curves
from engine.probes.instrument import Snapshot
from engine.shapes import Array
from playground.plots.confusion import ConfusionMatrix
from playground.plots.items import Dots, Line
from playground.plots.plot import Plot, Rows
from playground.plots.scales import Scale, exact_scale, linear_scale
from playground.state.training import Training
from playground.widgets.text import number_text, tr
from playground.widgets.theme import em, faded, tokens

T = TypeVar("T")
SHOWN_POINTS = 1500
BINS = 31


class ResultPlot(Plot, Generic[T]):
    """Shows what it is given, and not the run's latest snapshot."""

    result: T
    _has_result = False

    def show_result(self, result: T) -> None:
        self.result, self._has_result = result, True
        self._pages.setCurrentWidget(self.chart)
        self.save_button.setEnabled(True)
        self.redraw()

    def show_empty(self, text: str) -> None:
        self._has_result = False
        super().show_empty(text)

    def redraw(self) -> None:
        if self._has_result and self.isVisible():
            self.draw_result()

    def refresh(self, snapshot: Snapshot | None) -> None:
        """Snapshots change nothing here."""

    def draw_result(self) -> None:
        raise NotImplementedError

    def _hovered(self, point: QPointF | None) -> None:
        super()._hovered(point if self._has_result else None)


class ConfusionPlot(ResultPlot[Classified]):
    def __init__(self, training: Training) -> None:
        summary = tr("How many rows of each true class were given each answer.")
        super().__init__(training, tr("Confusion"), summary)
        self.matrix = ConfusionMatrix(self.chart)

    def draw_result(self) -> None:
        self.matrix.show(self.result.confusion, [str(label) for label in self.result.labels])
        self.legend.show_entries(self.matrix.legend)

    def reading_at(self, point: QPointF) -> str:
        return self.matrix.reading_at(point)

    def rows(self) -> Rows:
        return self.matrix.rows()


class CurvePlot(ResultPlot[Curves]):
    """The ROC curve or the precision-recall curve, with a dot at the threshold."""

    threshold_chosen = Signal(float)

    def __init__(self, training: Training, roc: bool) -> None:
        title = tr("ROC") if roc else tr("Precision and recall")
        super().__init__(training, title, tr("One point for each threshold. Click to choose one."))
        self.roc, self.threshold = roc, 0.5
        self.names = (
            (tr("false positive rate"), tr("recall")) if roc else (tr("recall"), tr("precision"))
        )
        self.chance, self.line, self.mark = Line(self.chart), Line(self.chart), Dots(self.chart)

    @property
    def places(self) -> tuple[Array, Array]:
        curves = self.result
        if self.roc:
            return curves.false_positive_rate, curves.recall
        return curves.recall, curves.precision

    def draw_result(self) -> None:
        (x, y), colours, unit = self.places, tokens(), exact_scale(0, 1, 2)
        self.chart.frame(unit, unit, *self.names)
        shown = np.unique(np.linspace(0, len(x) - 1, SHOWN_POINTS).astype(int))
        self.line.show(x[shown], y[shown], colours.series[0])
        ends = np.array([0.0, 1.0])
        self.chance.show(ends, ends if self.roc else y[[-1, -1]], colours.faint, dashed=True)
        self.mark_threshold(self.threshold)
        score = (
            tr("area {value:.3f}", value=self.result.roc_area)
            if self.roc
            else tr("average precision {value:.3f}", value=self.result.average_precision)
        )
        self.legend.show_entries([(colours.series[0], score), (colours.faint, tr("chance"))])

    def mark_threshold(self, threshold: float) -> None:
        self.threshold = threshold
        if self._has_result:
            at = self.result.at(threshold)
            x, y = (at.false_positive_rate, at.recall) if self.roc else (at.recall, at.precision)
            height = np.nan_to_num([y], nan=1)  # with no row picked, it is at the curve's start
            self.mark.show(np.array([x]), height, tokens().series[1], 10, tokens().canvas)

    def _nearest(self, point: QPointF) -> tuple[float, float, float]:
        x, y = self.places
        at = np.hypot(x - point.x(), y - point.y()).argmin()
        return min(self.result.thresholds.item(at), 1), x.item(at), y.item(at)

    def click(self, point: QPointF) -> None:
        self.threshold_chosen.emit(self._nearest(point)[0])

    def reading_at(self, point: QPointF) -> str:
        threshold, x, y = self._nearest(point)
        return f"≥ {threshold:.3f}: {self.names[0]} {x:.3f}, {self.names[1]} {y:.3f}"

    def rows(self) -> Rows:
        return [("threshold", *self.names), *zip(self.result.thresholds, *self.places, strict=True)]


Errors = tuple[str, Array, Array]
"""A target's name, its predictions and their residuals."""


class ResidualPlot(ResultPlot[Errors]):
    def __init__(self, training: Training) -> None:
        summary = tr("Predicted less true, in the target's units. A pattern means a missed effect.")
        super().__init__(training, tr("Residuals"), summary)
        self.dots, self.zero = Dots(self.chart), Line(self.chart)

    def draw_result(self) -> None:
        name, predicted, residuals = self.result
        x = linear_scale(predicted.min(), predicted.max(), count=4)
        y = linear_scale(min(residuals.min(), 0), max(residuals.max(), 0), count=4)
        self.chart.frame(x, y, tr("predicted {name}", name=name), tr("residual"))
        step = len(predicted) // SHOWN_POINTS + 1
        self.dots.show(predicted[::step], residuals[::step], faded(tokens().series[0], 0.6), 4)
        self.zero.show(np.array([x.low, x.high]), np.zeros(2), tokens().muted, dashed=True)
        rows = tr("rows") if step == 1 else tr("1 row in {count}", count=step)
        self.legend.show_entries([(tokens().series[0], rows), (tokens().muted, tr("perfect"))])

    def reading_at(self, point: QPointF) -> str:
        _, predicted, residuals = self.result
        across = (predicted - point.x()) / (self.chart.x_scale.high - self.chart.x_scale.low)
        down = (residuals - point.y()) / (self.chart.y_scale.high - self.chart.y_scale.low)
        at = np.hypot(across, down).argmin()
        true, given = number_text(predicted[at] - residuals[at]), number_text(predicted[at])
        return tr("true {true}, predicted {predicted}", true=true, predicted=given)

    def rows(self) -> Rows:
        return [("predicted", "residual"), *zip(*self.result[1:], strict=True)]


class SpreadPlot(ResultPlot[Errors]):
    def __init__(self, training: Training) -> None:
        super().__init__(training, tr("Spread"), tr("How many rows have each size of residual."))
        self.counts, self.edges = np.zeros(BINS, int), np.linspace(-1, 1, BINS + 1)
        self.bars = self.chart.add_sketch(self._draw_bars)

    def draw_result(self) -> None:
        name, _, residuals = self.result
        reach = float(np.abs(residuals).max()) or 1
        self.counts, self.edges = np.histogram(residuals, BINS, (-reach, reach))
        y = linear_scale(0, max(self.counts.max(), 4), count=4)
        self.chart.frame(
            exact_scale(-reach, reach), y, tr("residual of {name}", name=name), tr("rows")
        )
        self.bars.update()
        usual = number_text(np.percentile(np.abs(residuals), 90))
        self.legend.show_entries([(None, tr("90% are within ±{size}", size=usual))])

    def _draw_bars(self, painter: QPainter) -> None:
        for left, right, count in zip(self.edges, self.edges[1:], self.counts, strict=False):
            bar = self.chart.to_pixels.mapRect(QRectF(left, 0, right - left, count))
            painter.fillRect(bar.adjusted(0, 0, -1, 0), QColor(tokens().series[0]))

    def reading_at(self, point: QPointF) -> str:
        at = int(np.clip(self.edges.searchsorted(point.x()) - 1, 0, BINS - 1))
        low, high = map(number_text, self.edges[at : at + 2])
        return tr("{count:,} rows from {low} to {high}", count=self.counts[at], low=low, high=high)

    def rows(self) -> Rows:
        return [("from", "to", "rows"), *zip(self.edges, self.edges[1:], self.counts, strict=False)]


class ImportancePlot(ResultPlot[list[Importance]]):
    def __init__(self, training: Training) -> None:
        summary = tr("How far the score falls when one column's values are shuffled.")
        super().__init__(training, tr("Permutation importance"), summary)
        self.measure = ""
        self.top: list[Importance] = []
        self.bars = self.chart.add_sketch(self._draw_bars)

    def draw_result(self) -> None:
        self.top = top = self.result[: max((self.chart.height() - em(2.5)) // em(0.95), 1)]
        x = linear_scale(
            min(0, *(each.drop - each.deviation for each in top)),
            max(0.01, *(each.drop + each.deviation for each in top)),
        )
        names = tuple((len(top) - n - 0.5, each.column) for n, each in enumerate(top))
        self.chart.frame(x, Scale(0, len(top), names), self.measure, grid=False)
        self.bars.update()
        shown = tr("{shown} of {count:,} columns", shown=len(top), count=len(self.result))
        self.legend.show_entries(
            [(tokens().series[0], shown), (tokens().text, tr("deviation between shuffles"))]
        )

    def _draw_bars(self, painter: QPainter) -> None:
        painter.setPen(QColor(tokens().text))
        for n, each in enumerate(self.top):
            y, place = len(self.top) - n - 0.5, self.chart.to_pixels
            bar = QRectF(0, y - 0.35, each.drop, 0.7).normalized()
            painter.fillRect(place.mapRect(bar), QColor(tokens().series[0]))
            painter.drawLine(
                place.map(QLineF(each.drop - each.deviation, y, each.drop + each.deviation, y))
            )

    def reading_at(self, point: QPointF) -> str:
        each = self.top[max(len(self.top) - 1 - int(point.y()), 0)]
        return f"{each.column}: {each.drop:.3f} ± {each.deviation:.3f}"

    def rows(self) -> Rows:
        return [
            ("column", "drop", "deviation"),
            *((i.column, i.drop, i.deviation) for i in self.result),
        ]
