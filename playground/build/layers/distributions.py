"""Histograms: of every layer at one moment, and of one layer through the run."""

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QPainter

from engine.probes.histograms import Histograms
from engine.shapes import Array
from playground.build.layers.moment import LayerRows, Moment, MomentPlot, quantity_names
from playground.plots.activations import bins_of, bulk, heights, rebinned
from playground.plots.items import blend, image_of
from playground.plots.plot import Rows
from playground.plots.scales import Scale, linear_scale
from playground.widgets.text import number_text, tr
from playground.widgets.theme import em, faded, tokens

UNLIKE = 30
"""On one axis with a histogram this many times wider, another would be a single spike."""


def _shades(tall: Array) -> Array:
    return blend(tokens().canvas, tokens().series[0], tall**0.7)


def _bin_at(shares: Array, scale: Scale, value: float) -> float:
    place = int((value - scale.low) / (scale.high - scale.low) * len(shares))
    return float(shares[min(max(place, 0), len(shares) - 1)])


class LayerHistograms(LayerRows):
    def __init__(self) -> None:
        summary = tr("How each layer's values are spread at the chosen moment.")
        super().__init__(tr("Activations"), summary, log=False)
        self.own_ranges = False
        self.shares: Array = np.empty((0, 0))

    def draw(self, moment: Moment) -> None:
        self.retitle(quantity_names()[moment.quantity])
        histograms = moment.frame.histograms[moment.quantity]
        spans = histograms.high - histograms.low
        self.own_ranges = bool(spans.max() > UNLIKE * spans[spans > 0].min(initial=np.inf))
        if self.own_ranges:
            x = Scale(0, 1, ((0, tr("lowest")), (1, tr("highest"))))
            low = np.where(spans > 0, 0, 0.5)
            histograms = Histograms(low, 1 - low, histograms.shares)
            remark = tr("sizes differ: each on its own range")
        else:
            x = linear_scale(*bulk(histograms), self.chart.x_scale, count=4)
            remark = tr("share of each layer's values")
        y = self.layer_scale(moment, moment.frame.ids(moment.quantity))
        self.chart.frame(x, y, tr("value"), grid=False)
        self.shares = rebinned(histograms, x.low, x.high)
        if (histograms.shares.sum(axis=1) < 0.9999).any():
            self.legend.show_entries([(tokens().error, tr("some not finite"))])
        else:
            self.legend.show_entries([(None, remark)])

    def paint(self, painter: QPainter, moment: Moment) -> None:
        tall, x, colour = heights(self.shares, self.log), self.chart.x_scale, tokens().series[0]
        if self.pitch < em(1):
            painter.drawImage(self.chart.area, image_of(_shades(tall)))
        else:
            edges = np.linspace(x.low, x.high, tall.shape[1] + 1).repeat(2)
            painter.setPen(QColor(colour))
            painter.setBrush(faded(colour, 0.28))
            for index, bars in enumerate(np.pad(tall.repeat(2, axis=1), ((0, 0), (1, 1)))):
                floor = len(tall) - index - 0.92
                painter.drawPolygon(self.chart.polygon(edges, floor + 0.8 * bars))
            if self.own_ranges:
                self._paint_ranges(painter, moment.frame.histograms[moment.quantity])
        self.paint_selection(painter, moment)

    def _paint_ranges(self, painter: QPainter, histograms: Histograms) -> None:
        painter.setPen(QColor(tokens().text))
        for index, (low, high) in enumerate(zip(histograms.low, histograms.high, strict=True)):
            painter.drawText(self.band(index), Qt.AlignmentFlag.AlignLeft, number_text(low))
            painter.drawText(self.band(index), Qt.AlignmentFlag.AlignRight, number_text(high))

    def reading_at(self, point: QPointF, moment: Moment) -> str:
        index, value = self.index_at(point), point.x()
        if self.own_ranges:
            histograms = moment.frame.histograms[moment.quantity]
            value = histograms.low[index] + value * (histograms.high - histograms.low)[index]
        return tr(
            "{layer}: {share:.1%} near {value}",
            layer=moment.titles[self.ids[index]],
            share=_bin_at(self.shares[index], self.chart.x_scale, point.x()),
            value=number_text(value),
        )

    def table(self, moment: Moment) -> Rows:
        names = [moment.titles[node_id] for node_id in self.ids]
        histograms = moment.frame.histograms[moment.quantity]
        return [("layer", "from", "to", "share"), *bins_of(histograms, names)]


class Drift(MomentPlot):
    """The selected layer's histogram at every moment, side by side."""

    epoch_chosen = Signal(float)

    def __init__(self) -> None:
        summary = tr("How the selected layer's histogram moved. Each column is one moment.")
        super().__init__(tr("Over time"), summary, log=False)
        self.node = ""
        self.shares: Array = np.empty((0, 0))

    def _histograms(self, moment: Moment) -> Histograms:
        row = moment.frame.ids(moment.quantity).index(self.node)
        each = [frame.histograms[moment.quantity] for frame in moment.timeline.frames]
        return Histograms(
            np.array([h.low[row] for h in each]),
            np.array([h.high[row] for h in each]),
            np.array([h.shares[row] for h in each]),
        )

    def draw(self, moment: Moment) -> None:
        ids = moment.frame.ids(moment.quantity)
        candidates = (*reversed(moment.selection), self.node, ids[0])
        self.node = next(node_id for node_id in candidates if node_id in ids)
        self.retitle(tr("{layer} over time", layer=moment.titles[self.node]))
        every = self._histograms(moment)
        # Moments that have blown up run off the axis, or they would flatten all before them.
        sizes = np.maximum(np.abs(every.low), np.abs(every.high))
        usual = np.median(sizes[: moment.index + 1])
        tame = sizes <= UNLIKE * (usual or sizes.max())
        low, high = bulk(Histograms(every.low[tame], every.high[tame], every.shares[tame]))
        y = linear_scale(low, high, self.chart.y_scale, count=4)
        self.chart.frame(moment.time_scale(self.chart.x_scale), y, tr("epoch"), grid=False)
        self.shares = rebinned(every, y.low, y.high)
        entries: list[tuple[str | None, str]] = [
            (tokens().series[0], quantity_names()[moment.quantity])
        ]
        self.legend.show_entries(entries + [(None, tr("some off the scale"))] * (not tame.all()))

    def paint(self, painter: QPainter, moment: Moment) -> None:
        columns, place = moment.columns(self.chart.area, self.chart.x_scale)
        shades = _shades(heights(self.shares, self.log))[columns]
        painter.drawImage(place, image_of(shades.transpose(1, 0, 2)[::-1]))
        self.paint_cursor(painter, moment)

    def click(self, point: QPointF, moment: Moment) -> None:
        if point.x() >= self.chart.x_scale.low >= 0:
            self.epoch_chosen.emit(point.x())

    def reading_at(self, point: QPointF, moment: Moment) -> str:
        index = int(moment.nearest(np.array(point.x())))
        return tr(
            "Epoch {epoch}: {share:.1%} near {value}",
            epoch=number_text(moment.timeline.frames[index].epoch),
            share=_bin_at(self.shares[index], self.chart.y_scale, point.y()),
            value=number_text(point.y()),
        )

    def table(self, moment: Moment) -> Rows:
        epochs = moment.timeline.epochs.tolist()
        return [("epoch", "from", "to", "share"), *bins_of(self._histograms(moment), epochs)]
