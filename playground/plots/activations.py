"""A histogram of each layer's values, on one shared axis."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from engine.probes.histograms import Histograms
from engine.probes.layers import LayerReading
from engine.shapes import Array
from playground.plots.items import Picture, blend
from playground.plots.layers import Layers
from playground.plots.plot import Plot, Rows
from playground.plots.scales import Scale, linear_scale, named_scale
from playground.widgets.enlarging import stage
from playground.widgets.terms import underline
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


def bins_of(histograms: Histograms, names: list[str] | list[float]) -> Rows:
    """Yield each bin's row name, edges and share."""
    for name, low, high, shares in zip(
        names, histograms.low, histograms.high, histograms.shares, strict=True
    ):
        edges = np.linspace(low, high, len(shares) + 1)
        yield from ((name, *cells) for cells in zip(edges, edges[1:], shares, strict=False))


def matched(other: LayerReading, ids: tuple[str, ...], low: float, high: float) -> Array:
    """Return another run's shares in the rows of these layers. A layer that it lacks is empty."""
    shares = dict(zip(other.ids, rebinned(other.activations, low, high), strict=True))
    return np.array([shares.get(node_id, np.zeros(SHOWN_BINS)) for node_id in ids])


class ActivationPlot(Plot[Layers]):
    """Outlines while there is room for them; with many layers, a strip of shades for each."""

    def __init__(self) -> None:
        summary = tr(
            "The values that each layer gives. Healthy ones are spread out, neither all 0 nor huge."
        )
        super().__init__(tr("Activations"), summary, log=False)
        self.strips = Picture(self.chart)
        self._notes = self.chart.add_sketch(self._paint_notes)
        self._dead_places: list[QRectF] = []
        """Of the notes on the screen, which link to the glossary."""
        self._shares: Array = np.zeros((0, SHOWN_BINS))
        self._as_strips = False
        self.overlaid: list[tuple[str, Array]] = []
        """Each overlay's colour and shares."""
        self._others = self.chart.add_sketch(self._paint_overlays, depth=6)

    def draw(self, layers: Layers) -> None:
        reading, others = layers.reading, layers.others
        chart, histograms, count = self.chart, reading.activations, len(reading.ids)
        room = chart.extent.height() - em(2.5)
        self._as_strips = room / count < em(1.35)
        lows, highs = zip(bulk(histograms), *(bulk(r.activations) for *_, r in others), strict=True)
        x = linear_scale(min(lows), max(highs), chart.x_scale)
        names = named_scale([layers.titles[i] for i in reading.ids], int(room / em(1.15)))
        # The first layer is at the top, so the rows count downwards.
        y = Scale(0, count, tuple((count - place - 0.5, name) for place, name in names.ticks))
        chart.frame(x, y, tr("value"), grid=False)
        self._shares = rebinned(histograms, x.low, x.high)
        self.overlaid = [(c, matched(r, reading.ids, x.low, x.high)) for _, c, r in others]
        self._others.show_for(others and not self._as_strips and (layers.overlays, self.log))
        if self._as_strips:  # each run gets a slice of each layer's strip
            slices = [
                blend(tokens().canvas, colour, heights(shares, self.log) ** 0.7)
                for colour, shares in [(tokens().series[0], self._shares), *self.overlaid]
            ]
            shades = np.stack(slices, axis=1).reshape(-1, SHOWN_BINS, 3)[::-1]
            self.strips.show(shades, QRectF(x.low, 0, x.high - x.low, count))
        else:
            self.strips.hide()
        dead = [share and round(share, 2) for share in reading.dead]
        self._notes.show_for((dead, reading.ids, layers.selection))
        remark = (
            tr("bluer is more common") if self._as_strips else tr("share of each layer's values")
        )
        own = (tokens().series[0], tr("now") if others else remark)
        self.legend.show_entries([own, *((colour, name) for name, colour, _ in others)])

    def paint(self, painter: QPainter, layers: Layers) -> None:
        if not self._as_strips:
            self._outline(painter, self._shares, tokens().series[0], opacity=0.28)

    def _paint_overlays(self, painter: QPainter) -> None:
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
        painter.setPen(self.chart.thin_pen(colour))
        painter.setBrush(faded(colour, opacity))
        for index, outline in enumerate(tall):
            painter.drawPolygon(self.chart.polygon(across, count - index - 0.95 + outline))

    def _paint_notes(self, painter: QPainter) -> None:
        if not (layers := self.value):
            return
        reading, area, colours = layers.reading, self.chart.area, tokens()
        pitch, places = area.height() / len(reading.ids), []
        for index, (node_id, dead) in enumerate(zip(reading.ids, reading.dead, strict=True)):
            band = QRectF(area.left(), area.top() + index * pitch, area.width(), pitch)
            if node_id in layers.selection:
                painter.fillRect(band, faded(colours.accent, 0.14))
                painter.fillRect(QRectF(band.right(), band.top(), 3, pitch), QColor(colours.accent))
            if dead is not None and not self._as_strips:
                painter.setPen(
                    QColor(colours.warning if dead >= ALARMING_DEAD_SHARE else colours.muted)
                )
                text = tr("{share:.0%} dead", share=dead)
                down = max(1, pitch / 2 - em(1))  # near the layer's name, clear of a low tail
                room, right = band.adjusted(0, down, -2, 0), Qt.AlignmentFlag.AlignRight
                painter.drawText(room, right, text)
                places.append(painter.boundingRect(room, right, text))
        if not self.chart.is_figure:
            self._dead_places = places
            for place in places:
                underline(painter, place)

    def _index_at(self, point: QPointF) -> int:
        return min(max(int(len(self._shares) - point.y()), 0), len(self._shares) - 1)

    def click(self, point: QPointF, layers: Layers) -> None:
        if any(place.contains(self.chart.to_pixels.map(point)) for place in self._dead_places):
            stage().term_wanted.emit(self, "dead-unit")
        else:
            self.layer_clicked.emit(layers.reading.ids[self._index_at(point)])

    def reading_at(self, point: QPointF, layers: Layers) -> str:
        index, x = self._index_at(point), self.chart.x_scale
        place = min(int((point.x() - x.low) / (x.high - x.low) * SHOWN_BINS), SHOWN_BINS - 1)
        return tr(
            "{layer}: {share:.1%} near {value}",
            layer=layers.titles[layers.reading.ids[index]],
            share=self._shares[index, place],
            value=number_text(point.x()),
        )

    def table(self, layers: Layers) -> Rows:
        names = [layers.titles[node_id] for node_id in layers.reading.ids]
        return [("layer", "from", "to", "share"), *bins_of(layers.reading.activations, names)]
