"""The size of the gradient at each layer."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from engine.design.graph import OUTPUT
from engine.probes.layers import LayerReading
from engine.shapes import Array
from playground.plots.items import Line
from playground.plots.layers import Layers
from playground.plots.plot import Plot, Rows
from playground.plots.scales import linear_scale, log_scale, named_scale
from playground.widgets.text import number_text, tr
from playground.widgets.theme import em, thick, tokens


def places(count: int, room: int) -> Array:
    """Networks of any depth share the axis: layers count from the left, and Output is last."""
    return np.append(np.arange(count - 1.0), room - 1)


def _norms(reading: LayerReading) -> Array:
    return np.array([*reading.gradient_norms.values()])


class GradientPlot(Plot[Layers]):
    def __init__(self) -> None:
        summary = tr(
            "How strongly each layer's weights are pushed. "
            "A steep slope means that some layers barely learn."
        )
        super().__init__(tr("Gradient norm by layer"), summary, log=True)
        self.start_line, self.now_line = Line(self.chart), Line(self.chart)
        self.ids: list[str] = []
        self.now: Array = np.empty(0)
        self.start: Array = np.empty(0)
        self._room = 0
        self.overlaid: list[tuple[str, str, Array]] = []
        self._others = self.chart.add_sketch(self._paint_overlays, depth=-150)

    def draw(self, layers: Layers) -> None:
        self.ids, self.now = list(layers.reading.gradient_norms), _norms(layers.reading)
        self.start = _norms(layers.start) if layers.start else np.full(len(self.now), np.nan)
        self.overlaid = [(name, colour, _norms(other)) for name, colour, other in layers.others]
        self._others.show_for(layers.overlays)
        curves = [self.now, self.start, *(norms for _, _, norms in self.overlaid)]
        chart, both = self.chart, np.concatenate(curves)
        self._room = max(map(len, curves))
        highest = both[np.isfinite(both)].max(initial=0)
        y = log_scale(both, chart.y_scale) if self.log else linear_scale(0, highest, chart.y_scale)
        room = int(chart.extent.width() / em(2.6 if self._room > 5 else 1.5))
        # Titles do not fit side by side, so layers are numbered.
        names = [layers.titles[i] if i == OUTPUT else str(n + 1) for n, i in enumerate(self.ids)]
        names[-1:-1] = map(str, range(len(names), self._room))
        chart.frame(named_scale(names, room), y, tr("layer"))
        across = places(len(self.ids), self._room)
        self.start_line.show(across, y.place(self.start), tokens().faint)
        self.now_line.show(across, y.place(self.now), tokens().series[2])
        remarks = [(None, tr("○ zero"))] if (self.now == 0).any() else []
        remarks += [] if np.isfinite(self.now).all() else [(None, tr("some not finite"))]
        own = [(tokens().series[2], tr("now"))]
        own += [(tokens().faint, tr("start"))] if layers.start else []
        others = [(colour, name) for name, colour, _ in self.overlaid]
        self.legend.show_entries([*own, *others, *remarks])

    def _paint_overlays(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for _, colour, norms in self.overlaid:
            known = ~np.isnan(norms)
            across = places(len(norms), self._room)[known]
            line = self.chart.polygon(across, self.chart.y_scale.place(norms[known]))
            self.chart.stroke(painter, line, colour, width=1.2)
            painter.setPen(QPen(QColor(colour), 4))
            painter.drawPoints(line)

    def paint(self, painter: QPainter, layers: Layers) -> None:
        """Points with a round pen are one call for all the layers."""
        chart, colours = self.chart, tokens()
        across = places(len(self.ids), self._room)
        size = 7 if len(self.ids) <= 12 else 4

        def dots(values: Array, chosen: Array, colour: str, diameter: float) -> None:
            chosen = np.flatnonzero(chosen & ~np.isnan(values))
            if len(chosen):
                painter.setPen(QPen(QColor(colour), thick(diameter), c=Qt.PenCapStyle.RoundCap))
                painter.drawPoints(
                    chart.polygon(across[chosen], chart.y_scale.place(values[chosen]))
                )

        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        every = np.ones(len(self.ids), bool)
        dots(self.start, every, colours.faint, size - 1)
        if layers.selection:
            dots(self.now, np.isin(self.ids, layers.selection), colours.accent, size + 6)
        dots(self.now, every, colours.series[2], size)
        dots(self.now, self.now == 0, colours.canvas, size - 2.5)

    def _index_at(self, point: QPointF) -> int:
        return min(max(round(point.x()), 0), len(self.ids) - 1)

    def click(self, point: QPointF, layers: Layers) -> None:
        self.layer_clicked.emit(self.ids[self._index_at(point)])

    def reading_at(self, point: QPointF, layers: Layers) -> str:
        index = self._index_at(point)
        return tr(
            "{layer}: {now}, at the start {start}",
            layer=layers.titles[self.ids[index]],
            now=number_text(self.now[index]),
            start=number_text(self.start[index]),
        )

    def table(self, layers: Layers) -> Rows:
        names = [layers.titles[node_id] for node_id in self.ids]
        return [
            ("layer", "gradient_norm", "at_start"),
            *zip(names, self.now, self.start, strict=True),
            *(
                (f"{name}: {depth}", norm, "")
                for name, _, norms in self.overlaid
                for depth, norm in enumerate(norms, start=1)
            ),
        ]
