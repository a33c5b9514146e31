"""The moment of a run that the Layers view shows, and the base of its cards."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from engine.probes.statistics import Quantity, Statistics
from engine.probes.timeline import Timeline
from engine.shapes import Array
from playground.plots.plot import Plot
from playground.plots.scales import Scale, linear_scale, named_scale
from playground.widgets.text import tr
from playground.widgets.theme import em, faded, tokens

COLUMNS = 192


def quantity_names() -> dict[Quantity, str]:
    return {
        "activations": tr("Activations"),
        "preactivations": tr("Pre-activations"),
        "weights": tr("Weights"),
        "gradients": tr("Gradients"),
    }


def figure_names() -> dict[str, str]:
    return {
        "gradient_norm": tr("Gradient norm"),
        "update_ratio": tr("Update ÷ weight"),
        "activation_std": tr("Activation spread"),
        "dead": tr("Dead share"),
        "saturated": tr("Saturated share"),
    }


@dataclass(frozen=True)
class Moment:
    timeline: Timeline
    """Its last frame is the present."""
    index: int
    titles: dict[str, str]
    figure: str
    quantity: Quantity
    selection: tuple[str, ...] = ()

    @property
    def frame(self) -> Statistics:
        return self.timeline.frames[self.index]

    def time_scale(self, current: Scale) -> Scale:
        epochs = self.timeline.epochs
        if epochs[-1] > epochs[0]:
            return linear_scale(epochs[0], epochs[-1], current, count=4)
        when = tr("before training") if not self.frame.step else f"{epochs[0]:,.0f}"
        # The range is empty, so that the first real one replaces it.
        return Scale(-2, -1, ((-1.5, when),))

    def nearest(self, epochs: Array) -> Array:
        """Return the index of the frame nearest to each epoch."""
        own = self.timeline.epochs
        return np.searchsorted((own[1:] + own[:-1]) / 2, epochs)

    def columns(self, area: QRectF, time: Scale) -> tuple[Array, QRectF]:
        """Return the frame for each column of a picture over time, and where that picture goes."""
        first, last = self.timeline.epochs[[0, -1]]
        if first == last:
            return np.array([self.index]), area
        per_epoch = area.width() / (time.high - time.low)
        place = area.adjusted((first - time.low) * per_epoch, 0, (last - time.high) * per_epoch, 0)
        return self.nearest(np.linspace(first, last, COLUMNS)), place


class MomentPlot(Plot[Moment]):
    def paint_cursor(self, painter: QPainter, moment: Moment) -> None:
        """Mark the moment on an axis of time, unless it is the present."""
        if moment.index < len(moment.timeline.frames) - 1:
            x = self.chart.to_pixels.map(QPointF(moment.frame.epoch, 0)).x()
            painter.setPen(QColor(tokens().warning))
            painter.drawLine(QLineF(x, self.chart.area.top() - 4, x, self.chart.area.bottom() + 3))


class LayerRows(MomentPlot):
    """Has a row for each layer, with the first at the top."""

    ids: tuple[str, ...] = ()

    def layer_scale(self, moment: Moment, ids: tuple[str, ...]) -> Scale:
        self.ids, count = ids, len(ids)
        room = int((self.chart.extent.height() - em(2.5)) / em(0.95))
        names = named_scale([moment.titles[node_id] for node_id in ids], room)
        return Scale(0, count, tuple((count - place - 0.5, name) for place, name in names.ticks))

    @property
    def pitch(self) -> float:
        return self.chart.area.height() / len(self.ids)

    def band(self, index: int) -> QRectF:
        area = self.chart.area
        return QRectF(area.left(), area.top() + index * self.pitch, area.width(), self.pitch)

    def paint_selection(self, painter: QPainter, moment: Moment) -> None:
        for index, node_id in enumerate(self.ids):
            if node_id in moment.selection:
                band = self.band(index)
                painter.fillRect(band.adjusted(-band.left(), 0, 0, 0), faded(tokens().accent, 0.14))
                marker = QRectF(band.right(), band.top(), 3, band.height())
                painter.fillRect(marker, QColor(tokens().accent))

    def index_at(self, point: QPointF) -> int:
        return min(max(int(len(self.ids) - point.y()), 0), len(self.ids) - 1)

    def click(self, point: QPointF, moment: Moment) -> None:
        self.layer_clicked.emit(self.ids[self.index_at(point)])
