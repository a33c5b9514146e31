"""One figure of every layer through the whole run, as shades."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter

from engine.shapes import Array
from playground.build.layers.moment import LayerRows, Moment, figure_names
from playground.plots.items import image_of, rgb
from playground.plots.plot import Rows
from playground.plots.scales import Scale, log_scale
from playground.widgets.text import number_text, tr
from playground.widgets.theme import em, tokens

SHARES = ("dead", "saturated")
SHARE_SCALE = Scale(0, 1, ((1, "100%"), (0.5, "50%"), (0, "0%")))


def ramp(strength: Array) -> Array:
    """Return shades that stand out more and more from the background."""
    colours = tokens()
    stops = np.array([rgb(c) for c in (colours.selection, colours.accent, colours.text)])
    return np.stack([np.interp(strength, (0, 0.55, 1), channel) for channel in stops.T], axis=-1)


def figure_text(figure: str, value: float | None) -> str:
    if value is None:
        return "–"
    return f"{value:.0%}" if figure in SHARES else number_text(value)


class LayerMap(LayerRows):
    epoch_chosen = Signal(float)

    def __init__(self) -> None:
        summary = tr("Each row is a layer, and time runs to the right. Click to go to a moment.")
        super().__init__(tr("Gradient norm"), summary)
        self.shades = SHARE_SCALE
        self._strength: Array = np.empty((0, 0))
        self._colours: Array = np.empty((0, 0, 3))

    def draw(self, moment: Moment) -> None:
        colours, figure = tokens(), moment.figure
        self.retitle(figure_names()[figure])
        of_weights = figure in ("gradient_norm", "update_ratio")
        ids = moment.frame.ids("weights" if of_weights else "activations")
        values = moment.timeline.map_of(figure)[np.isin([*moment.frame.layers], ids)]
        time, layers = moment.time_scale(self.chart.x_scale), self.layer_scale(moment, ids)
        self.chart.frame(time, layers, tr("epoch"), grid=False, right_margin=em(3))
        self.shades = shades = SHARE_SCALE if figure in SHARES else log_scale(values, self.shades)
        self._strength = (shades.place(values) - shades.low) / (shades.high - shades.low)
        self._colours = ramp(np.nan_to_num(self._strength))
        broken = np.zeros(values.shape, bool)
        for row, column in np.argwhere(~np.isfinite(values)).tolist():
            layer = moment.timeline.frames[column].layers[ids[row]]
            broken[row, column] = getattr(layer, figure) is not None
        zero, absent = (values == 0) & shades.log, np.isnan(values) & ~broken
        entries: list[tuple[str | None, str]] = []
        for cells, colour, name in (
            (zero, colours.warning, tr("zero")),
            (broken, colours.error, tr("not finite")),
            (absent, colours.grid, tr("does not apply")),
        ):
            if cells.any():
                self._colours[cells], self._strength[cells] = rgb(colour), cells is not absent
                entries.append((colour, name))
        self.legend.show_entries(entries or [(None, tr("by layer, over time"))])

    def paint(self, painter: QPainter, moment: Moment) -> None:
        columns, place = moment.columns(self.chart.area, self.chart.x_scale)
        self.paint_selection(painter, moment)
        painter.drawImage(place, image_of(self._colours[:, columns]))
        for index, node_id in enumerate(self.ids if self.pitch >= em(0.85) else ()):
            band = self.band(index)
            painter.fillRect(QRectF(band.left(), band.top(), band.width(), 1), tokens().canvas)
            if len(columns) == 1:
                value = getattr(moment.frame.layers[node_id], moment.figure)
                strong = self._strength[index, moment.index] > 0.4
                painter.setPen(QColor(tokens().on_accent if strong else tokens().text))
                text = figure_text(moment.figure, value)
                painter.drawText(band, Qt.AlignmentFlag.AlignCenter, text)
        self.paint_cursor(painter, moment)
        self._paint_key(painter)

    def _paint_key(self, painter: QPainter) -> None:
        area, shades = self.chart.area, self.shades
        bar = QRectF(area.right() + 7, area.top(), 6, area.height())
        painter.drawImage(bar, image_of(ramp(np.linspace(1, 0, 64))[:, None]))
        painter.setPen(QColor(tokens().muted))
        free_from = -1e9
        for value, text in sorted(shades.ticks, reverse=True):
            y = bar.bottom() - bar.height() * (value - shades.low) / (shades.high - shades.low)
            if y >= free_from:
                painter.drawText(QPointF(bar.right() + 3, y + em(0.25)), text)
                free_from = y + em(0.8)

    def click(self, point: QPointF, moment: Moment) -> None:
        super().click(point, moment)
        if point.x() >= self.chart.x_scale.low >= 0:
            self.epoch_chosen.emit(point.x())

    def reading_at(self, point: QPointF, moment: Moment) -> str:
        frame, node_id = moment.timeline.at(point.x()), self.ids[self.index_at(point)]
        return tr(
            "{layer}, epoch {epoch}: {value}",
            layer=moment.titles[node_id],
            epoch=number_text(frame.epoch),
            value=figure_text(moment.figure, getattr(frame.layers[node_id], moment.figure)),
        )

    def table(self, moment: Moment) -> Rows:
        yield ("epoch", *(moment.titles[node_id] for node_id in self.ids))
        for frame in moment.timeline.frames:
            yield (frame.epoch, *(getattr(frame.layers[i], moment.figure) for i in self.ids))
