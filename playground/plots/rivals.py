"""Rivals on one axis: their curves, as bands over the seeds, and their gradients."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log10

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen

from engine.runs.comparison import Band
from engine.shapes import Array
from playground.plots.chart import Chart, chart_font
from playground.plots.plot import Plot, Rows
from playground.plots.scales import Scale, exact_scale, linear_scale, log_scale
from playground.widgets.painting import UNCLIPPED
from playground.widgets.text import number_text, tr
from playground.widgets.theme import em, faded, thick, tokens


@dataclass(frozen=True, eq=False)
class Series[T]:
    name: str
    colour: int
    values: T
    seconds_per_epoch: float = 1.0


@dataclass(frozen=True, eq=False)
class Bands:
    title: str
    series: Sequence[Series[Band]]
    remark: str
    is_loss: bool = True


@dataclass(frozen=True, eq=False)
class Gradients:
    series: Sequence[Series[Array]]
    remark: str


def _legend_beside_title[T](plot: Plot[T]) -> None:
    """These plots are wide and low."""
    plot.body.removeWidget(plot.legend)
    plot.header.insertWidget(1, plot.legend, 1)


def _snug_log_scale(values: Array) -> Scale:
    """A log scale in eighths of a decade, since rivals often differ by less than a whole one."""
    whole = log_scale(values)
    places = whole.place(values[np.isfinite(values)])
    if not len(places):
        return whole
    low, high = float(np.floor(8 * places.min()) / 8), float(np.floor(8 * places.max() + 1) / 8)
    ticks = tuple(tick for tick in whole.ticks if low <= tick[0] <= high)
    if high - low <= 1:
        even = exact_scale(10**low, 10**high).ticks
        ticks = tuple((log10(value), text) for value, text in even)
    return Scale(low, high, ticks, log=True) if len(ticks) > 1 else whole


def _room_for_names[T](chart: Chart, series: Sequence[Series[T]]) -> int:
    measure = QFontMetrics(chart_font()).horizontalAdvance
    return int(
        np.clip(
            max(measure(each.name) for each in series) + 14,
            em(4.6),
            max(chart.extent.width() / 3.7, em(4.6)),
        )
    )


def _paint_names[T](
    painter: QPainter, chart: Chart, ends: list[tuple[float, Series[T]]], axis: str
) -> None:
    """Name each line at its end, so that colour is not the only clue. No two names overlap.

    The axis is named at its end too, which saves a row.
    """
    metrics, left = painter.fontMetrics(), chart.area.right() + 7
    line, room = metrics.height() - 2, chart.extent.width() - left
    painter.setPen(QColor(tokens().muted))
    corner = chart.extent.width() - metrics.horizontalAdvance(axis) - 1
    painter.drawText(QPointF(corner, chart.area.bottom() + 4 + metrics.ascent()), axis)
    ends = sorted(ends, key=lambda end: end[0])
    top = -1e9
    for place, (y, series) in enumerate(ends):
        lowest = chart.area.bottom() + 3 - (len(ends) - place) * line
        top = min(max(y - line / 2, top + line), lowest)
        painter.setPen(QColor(tokens().colour(series.colour)))
        name = metrics.elidedText(series.name, Qt.TextElideMode.ElideRight, int(room))
        flags = Qt.AlignmentFlag.AlignVCenter.value | UNCLIPPED
        painter.drawText(QRectF(left, top, room, line), flags, name)


class RivalCurves(Plot[Bands]):
    def __init__(self) -> None:
        summary = tr("Each line is the median over the seeds, and its band is their range.")
        super().__init__(tr("Validation loss"), summary, log=True)
        hint = tr("Plot against each rival's own training time, in place of epochs.")
        self.seconds_switch = self.add_switch(tr("seconds"), tr("By seconds"), hint)
        self._bands = self.chart.add_sketch(self._paint_bands)
        _legend_beside_title(self)

    def _across(self, series: Series[Band]) -> Array:
        by_time = self.seconds_switch.isChecked()
        return series.values.epochs * (series.seconds_per_epoch if by_time else 1)

    def draw(self, curves: Bands) -> None:
        chart, by_time = self.chart, self.seconds_switch.isChecked()
        edges = np.concatenate([e for s in curves.series for e in (s.values.low, s.values.high)])
        last = max(self._across(series)[-1] for series in curves.series)
        x = linear_scale(0, max(last, 0.01 if by_time else 1), chart.x_scale, count=5)
        if curves.is_loss and self.log:
            y = _snug_log_scale(edges)
        else:  # an R² can be hugely negative
            y = linear_scale(
                0 if curves.is_loss else max(edges.min(), -1), edges.max(), chart.y_scale, 3
            )
        chart.frame(x, y, "", right_margin=_room_for_names(chart, curves.series))
        self.retitle(curves.title)
        self.log_switch.setEnabled(curves.is_loss)
        self.legend.show_entries([(None, curves.remark)])
        self._bands.update()

    def _paint_bands(self, painter: QPainter) -> None:
        chart, place, ends = self.chart, self.chart.y_scale.place, []
        for series in self.value.series if self.value else ():
            band, across, colour = (
                series.values,
                self._across(series),
                tokens().colour(series.colour),
            )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, chart.is_figure)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(colour, 0.24))
            around = place(np.concatenate([band.low, band.high[::-1]]))
            painter.drawPolygon(chart.polygon(np.concatenate([across, across[::-1]]), around))
            chart.stroke(painter, line := chart.polygon(across, place(band.median)), colour)
            painter.setPen(QPen(QColor(colour), thick(5), c=Qt.PenCapStyle.RoundCap))
            painter.drawPoint(line.last())
            ends.append((line.last().y(), series))
        axis = tr("seconds") if self.seconds_switch.isChecked() else tr("epoch")
        _paint_names(painter, chart, ends, axis)

    def reading_at(self, point: QPointF, curves: Bands) -> str:
        values = (
            np.interp(point.x(), self._across(each), each.values.median, right=np.nan)
            for each in curves.series
        )
        pairs = zip(curves.series, values, strict=True)
        known = ", ".join(f"{s.name} {number_text(v)}" for s, v in pairs if np.isfinite(v))
        return f"{number_text(point.x())}: {known}"

    def table(self, curves: Bands) -> Rows:
        yield ("rival", "epoch", "seconds", "median", "lowest", "highest")
        for series in curves.series:
            band = series.values
            columns = (band.epochs, band.epochs * series.seconds_per_epoch)
            for cells in zip(*columns, band.median, band.low, band.high, strict=True):
                yield (series.name, *cells)


class RivalGradients(Plot[Gradients]):
    """Networks of any depth span the whole axis, from their first layer to Output."""

    quantity = "gradient_norm"

    def __init__(self) -> None:
        title, summary, self._last_layer = self._words()
        super().__init__(title, summary, log=True)
        _legend_beside_title(self)

    def _words(self) -> tuple[str, str, str]:
        summary = tr(
            "How strongly each layer's weights are pushed. "
            "A steep slope means that some layers barely learn."
        )
        return tr("Gradient norm by layer"), summary, tr("Output")

    @staticmethod
    def _across(norms: Array) -> Array:
        return np.linspace(1, 0, len(norms))[::-1]

    def draw(self, gradients: Gradients) -> None:
        chart, every = self.chart, np.concatenate([series.values for series in gradients.series])
        highest = every[np.isfinite(every)].max(initial=0)
        y = (
            log_scale(every, chart.y_scale)
            if self.log
            else linear_scale(0, highest, chart.y_scale, 3)
        )
        x = Scale(-0.04, 1.04, ((0, tr("first")), (1, self._last_layer)))
        chart.frame(x, y, "", right_margin=_room_for_names(chart, gradients.series))
        self.legend.show_entries([(None, gradients.remark)])

    def paint(self, painter: QPainter, gradients: Gradients) -> None:
        chart, ends = self.chart, []
        for series in gradients.series:
            if (known := ~np.isnan(norms := series.values)).any():
                colour = tokens().colour(series.colour)
                line = chart.polygon(self._across(norms)[known], chart.y_scale.place(norms[known]))
                chart.stroke(painter, line, colour)
                size = 7 if len(norms) <= 12 else 4
                painter.setPen(QPen(QColor(colour), thick(size), c=Qt.PenCapStyle.RoundCap))
                painter.drawPoints(line)
                ends.append((line.last().y(), series))
        _paint_names(painter, chart, ends, tr("layer"))

    def reading_at(self, point: QPointF, gradients: Gradients) -> str:
        def nearest(norms: Array) -> str:
            return number_text(norms[np.abs(self._across(norms) - point.x()).argmin()])

        return ", ".join(f"{each.name} {nearest(each.values)}" for each in gradients.series)

    def table(self, gradients: Gradients) -> Rows:
        yield ("rival", "layer", self.quantity)
        for series in gradients.series:
            yield from ((series.name, n, norm) for n, norm in enumerate(series.values, start=1))


class RivalSpreads(RivalGradients):
    """The same for the size of the hidden layers' values."""

    quantity = "activation_std"

    def _words(self) -> tuple[str, str, str]:
        summary = tr("The standard deviation of each hidden layer's values.")
        return tr("Activation spread"), summary, tr("last")
