"""The plots of the Results view."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, Signal

from engine.evaluation.thresholds import Curves
from engine.shapes import Array
from playground.plots.items import Dots, Line
from playground.plots.plot import Plot, Rows
from playground.plots.scales import exact_scale
from playground.widgets.text import tr
from playground.widgets.theme import tokens

SHOWN_POINTS = 1500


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
