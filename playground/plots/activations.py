"""A histogram of each layer's values, on one shared axis."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from engine.probes.histograms import Histograms
from engine.probes.instrument import Snapshot
from engine.probes.layers import LayerProbe, LayerReading
from engine.shapes import Array
from playground.plots.items import Picture, blend
from playground.plots.layer_names import titles
from playground.plots.plot import Plot, Rows
from playground.plots.scales import Scale, linear_scale, named_scale
from playground.state.training import Training
from playground.widgets.text import number_text, tr
from playground.widgets.theme import em, faded, tokens

SHOWN_BINS = 40
ALARMING_DEAD_SHARE = 0.4


def bulk(histograms: Histograms) -> tuple[float, float]:
    """Return a range that leaves out at most 2% of any layer at each end."""
    below = np.cumsum(histograms.shares, axis=1)
    bin_width = (histograms.high - histograms.low) / below.shape[1]
    low = histograms.low + bin_width * (below < 0.02).sum(axis=1)
    high = histograms.high - bin_width * (below[:, :-1] > 0.98).sum(axis=1)
    return float(low.min()), float(high.max())


def rebinned(histograms: Histograms, low: float, high: float) -> Array:
    """Return (rows, SHOWN_BINS) on one common range, sharing each bin out evenly."""
    rows, bins = histograms.shares.shape
    below = np.zeros((rows, bins + 1))
    np.cumsum(histograms.shares, axis=1, out=below[:, 1:])
    spans = np.maximum(histograms.high - histograms.low, 1e-300)[:, None]
    edges = np.linspace(low, high, SHOWN_BINS + 1)
    places = np.clip(edges - histograms.low[:, None], 0, spans) / spans * bins
    places[histograms.high <= high, -1] = bins  # a constant at the very top is in the last bin
    index = np.arange(rows)[:, None] * (bins + 1)
    cumulative = np.interp(places + index, np.arange(below.size), below.ravel())
    return np.asarray(np.maximum(np.diff(cumulative), 0))


def heights(shares: Array, log: bool) -> Array:
    """Scale each row to 1. A lone spike, such as a ReLU's zeros, is cut so that the rest shows."""
    if log:
        return np.asarray(np.clip(1 + np.log10(shares + 1e-12) / 3.5, 0, 1))
    second, first = np.sort(shares, axis=1)[:, -2:].T
    top = np.where(second > 0, np.minimum(first, 2.5 * second), first)
    return np.asarray(np.minimum(shares / np.maximum(top, 1e-12)[:, None], 1))


def matched(other: LayerReading, ids: tuple[str, ...], low: float, high: float) -> Array:
    """Return another run's shares in the rows of these layers. A layer that it lacks is empty."""
    shares = dict(zip(other.ids, rebinned(other.activations, low, high), strict=True))
    return np.array([shares.get(node_id, np.zeros(SHOWN_BINS)) for node_id in ids])


class ActivationPlot(Plot):
    """Outlines while there is room for them; with many layers, a strip of shades for each."""

    instruments = (LayerProbe,)

    def __init__(self, training: Training) -> None:
        summary = tr(
            "The values that each layer gives. Healthy ones are spread out, neither all 0 nor huge."
        )
        super().__init__(training, tr("Activations"), summary, log=False)
        self.strips = Picture(self.chart)
        self.outlines = self.chart.add_sketch(self._draw_outlines, depth=5, cached=False)
        self.notes = self.chart.add_sketch(self._draw_notes)
        self.reading: LayerReading | None = None
        self._drawn: LayerReading | None = None
        self._shares: Array = np.zeros((0, SHOWN_BINS))
        self._notes: object = None
        self._as_strips = False
        self.overlaid: list[tuple[str, Array]] = []
        """Each overlay's colour and shares."""
        self._overlaid_on: Scale | None = None
        self._others = self.chart.add_sketch(self._draw_overlays, depth=6)
        training.overlays.changed.connect(self.redraw)

    def invalidate(self) -> None:
        self._drawn = self._overlaid_on = None

    def draw(self, snapshot: Snapshot) -> None:
        reading = snapshot.reading(LayerProbe)
        if reading is self._drawn or reading is None:
            return
        self.reading = self._drawn = reading
        chart, histograms, count = self.chart, reading.activations, len(reading.ids)
        room = chart.height() - em(2.5)
        self._as_strips = room / count < em(1.35)
        others = [(o.name, colour, o.layers) for o, colour in self.training.overlays if o.layers]
        lows, highs = zip(bulk(histograms), *(bulk(r.activations) for *_, r in others), strict=True)
        x = linear_scale(min(lows), max(highs), chart.x_scale)
        names = named_scale(titles(self.document.design, reading.ids), int(room / em(1.15)))
        # The first layer is at the top, so the rows count downwards.
        y = Scale(0, count, tuple((count - place - 0.5, name) for place, name in names.ticks))
        chart.frame(x, y, tr("value"), grid=False)
        self._shares = rebinned(histograms, x.low, x.high)
        if x != self._overlaid_on:
            self._overlaid_on = x
            self.overlaid = [(c, matched(r, reading.ids, x.low, x.high)) for _, c, r in others]
            self._others.setVisible(bool(others) and not self._as_strips)
            self._others.update()
        if self._as_strips:  # each run gets a slice of each layer's strip
            slices = [
                blend(tokens().canvas, colour, heights(shares, self.log) ** 0.7)
                for colour, shares in [(tokens().series[0], self._shares), *self.overlaid]
            ]
            shades = np.stack(slices, axis=1).reshape(-1, SHOWN_BINS, 3)[::-1]
            self.strips.show(shades, QRectF(x.low, 0, x.high - x.low, count))
        else:
            self.strips.hide()
        self.outlines.setVisible(not self._as_strips)
        self.outlines.update()
        notes = ([d and round(d, 2) for d in reading.dead], reading.ids, self.document.selection)
        if notes != self._notes:
            self._notes = notes
            self.notes.update()
        remark = (
            tr("bluer is more common") if self._as_strips else tr("share of each layer's values")
        )
        own = (tokens().series[0], tr("now") if others else remark)
        self.legend.show_entries([own, *((colour, name) for name, colour, _ in others)])

    def _draw_outlines(self, painter: QPainter) -> None:
        self._outline(painter, self._shares, tokens().series[0], opacity=0.28)

    def _draw_overlays(self, painter: QPainter) -> None:
        for colour, shares in self.overlaid:
            self._outline(painter, shares, colour, opacity=0.06)

    def _outline(self, painter: QPainter, shares: Array, colour: str, opacity: float) -> None:
        x, count = self.chart.x_scale, len(shares)
        centres = (
            x.low
            + (np.arange(-1, SHOWN_BINS + 1) + 0.5).clip(0, SHOWN_BINS)
            * (x.high - x.low)
            / SHOWN_BINS
        )
        across = np.concatenate([centres[:1], centres, centres[-1:]])
        tall = heights(shares, self.log) * 0.8
        tall = np.hstack([tall[:, :1] * 0, tall[:, :1], tall, tall[:, -1:], tall[:, :1] * 0])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(colour))
        painter.setBrush(faded(colour, opacity))
        for index, outline in enumerate(tall):
            painter.drawPolygon(self.chart.polygon(across, count - index - 0.95 + outline))

    def _draw_notes(self, painter: QPainter) -> None:
        if not (reading := self.reading):
            return
        area, colours = self.chart.area, tokens()
        pitch = area.height() / len(reading.ids)
        for index, (node_id, dead) in enumerate(zip(reading.ids, reading.dead, strict=True)):
            band = QRectF(area.left(), area.top() + index * pitch, area.width(), pitch)
            if node_id in self.document.selection:
                painter.fillRect(band, faded(colours.accent, 0.14))
                painter.fillRect(QRectF(band.right(), band.top(), 3, pitch), QColor(colours.accent))
            if dead is not None and not self._as_strips:
                painter.setPen(
                    QColor(colours.warning if dead >= ALARMING_DEAD_SHARE else colours.muted)
                )
                text = tr("{share:.0%} dead", share=dead)
                painter.drawText(band.adjusted(0, 1, -2, 0), Qt.AlignmentFlag.AlignRight, text)

    def _index_at(self, point: QPointF) -> int:
        return min(max(int(len(self._shares) - point.y()), 0), len(self._shares) - 1)

    def click(self, point: QPointF) -> None:
        if self.reading:
            self.document.select([self.reading.ids[self._index_at(point)]])

    def reading_at(self, point: QPointF) -> str:
        index, x = self._index_at(point), self.chart.x_scale
        if not self.reading or self.reading.ids[index] not in self.document.design:
            return ""
        place = min(int((point.x() - x.low) / (x.high - x.low) * SHOWN_BINS), SHOWN_BINS - 1)
        return tr(
            "{layer}: {share:.1%} near {value}",
            layer=self.document.design[self.reading.ids[index]].title,
            share=self._shares[index, place],
            value=number_text(point.x()),
        )

    def rows(self) -> Rows:
        yield ("layer", "from", "to", "share")
        if self.reading:
            histograms = self.reading.activations
            for index, name in enumerate(titles(self.document.design, self.reading.ids)):
                shares = histograms.shares[index]
                edges = np.linspace(histograms.low[index], histograms.high[index], len(shares) + 1)
                yield from ((name, *bin) for bin in zip(edges[:-1], edges[1:], shares, strict=True))
