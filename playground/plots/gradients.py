"""The size of the gradient at each layer."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from engine.probes.instrument import Snapshot
from engine.probes.layers import LayerProbe, LayerReading
from engine.shapes import Array
from playground.plots.items import Line
from playground.plots.layer_names import numbers, titles
from playground.plots.plot import Plot, Rows
from playground.plots.scales import linear_scale, log_scale, named_scale
from playground.state.training import Training
from playground.widgets.text import number_text, tr
from playground.widgets.theme import em, tokens


def places(count: int, room: int) -> Array:
    """Networks of any depth share the axis: layers count from the left, and Output is last."""
    return np.append(np.arange(count - 1.0), room - 1)


class GradientPlot(Plot):
    instruments = (LayerProbe,)

    def __init__(self, training: Training) -> None:
        summary = tr(
            "How strongly each layer's weights are pushed. "
            "A steep slope means that some layers barely learn."
        )
        super().__init__(training, tr("Gradient norm by layer"), summary, log=True)
        self.start_line, self.now_line = Line(self.chart), Line(self.chart)
        self.dots = self.chart.add_sketch(self._draw_dots, cached=False)
        self.ids: list[str] = []
        self.now: Array = np.empty(0)
        self.start: Array = np.empty(0)
        self._reading: LayerReading | None = None
        self._room = 0
        self.overlaid: list[tuple[str, str, Array]] = []
        self._others = self.chart.add_sketch(self._draw_overlays, depth=-150)
        training.overlays.changed.connect(self.redraw)

    def invalidate(self) -> None:
        self._reading = None

    def _gather_overlays(self) -> None:
        self.overlaid = [
            (overlay.name, colour, np.array([*overlay.layers.gradient_norms.values()]))
            for overlay, colour in self.training.overlays
            if overlay.layers
        ]
        self._others.setVisible(bool(self.overlaid))
        self._others.update()

    def draw(self, snapshot: Snapshot) -> None:
        reading, first = snapshot.reading(LayerProbe), self.document.run.first_reading
        if reading is self._reading or reading is None or first is None:
            return
        if self._reading is None:
            self._gather_overlays()
        self._reading, self.ids = reading, list(reading.gradient_norms)
        self.now, self.start = (np.array(list(r.gradient_norms.values())) for r in (reading, first))
        curves = [self.now, self.start, *(norms for _, _, norms in self.overlaid)]
        chart, both = self.chart, np.concatenate(curves)
        self._room = max(map(len, curves))
        highest = both[np.isfinite(both)].max(initial=0)
        y = log_scale(both, chart.y_scale) if self.log else linear_scale(0, highest, chart.y_scale)
        room = int(chart.width() / em(2.6 if self._room > 5 else 1.5))
        names = numbers(self.document.design, self.ids)
        names[-1:-1] = map(str, range(len(names), self._room))
        chart.frame(named_scale(names, room), y, tr("layer"))
        across = places(len(self.ids), self._room)
        self.start_line.show(across, y.place(self.start), tokens().faint)
        self.now_line.show(across, y.place(self.now), tokens().series[2])
        self.dots.update()
        remarks = [(None, tr("○ zero"))] if (self.now == 0).any() else []
        remarks += [] if np.isfinite(self.now).all() else [(None, tr("some not finite"))]
        own = [(tokens().series[2], tr("now")), (tokens().faint, tr("start"))]
        others = [(colour, name) for name, colour, _ in self.overlaid]
        self.legend.show_entries([*own, *others, *remarks])

    def _draw_overlays(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for _, colour, norms in self.overlaid:
            known = ~np.isnan(norms)
            across = places(len(norms), self._room)[known]
            line = self.chart.polygon(across, self.chart.y_scale.place(norms[known]))
            painter.setPen(QColor(colour))
            painter.drawPolyline(line)
            painter.setPen(QPen(QColor(colour), 4))
            painter.drawPoints(line)

    def _draw_dots(self, painter: QPainter) -> None:
        """Points with a round pen are one call for all the layers."""
        chart, colours = self.chart, tokens()
        across = places(len(self.ids), self._room)
        size = 7 if len(self.ids) <= 12 else 4

        def dots(values: Array, chosen: Array, colour: str, diameter: float) -> None:
            chosen = np.flatnonzero(chosen & ~np.isnan(values))
            if len(chosen):
                painter.setPen(QPen(QColor(colour), diameter, c=Qt.PenCapStyle.RoundCap))
                painter.drawPoints(
                    chart.polygon(across[chosen], chart.y_scale.place(values[chosen]))
                )

        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        every = np.ones(len(self.ids), bool)
        dots(self.start, every, colours.faint, size - 1)
        dots(self.now, np.isin(self.ids, self.document.selection), colours.accent, size + 6)
        dots(self.now, every, colours.series[2], size)
        dots(self.now, self.now == 0, colours.canvas, size - 2.5)

    def _index_at(self, point: QPointF) -> int:
        return min(max(round(point.x()), 0), len(self.ids) - 1)

    def click(self, point: QPointF) -> None:
        self.document.select(self.ids[self._index_at(point) :][:1])

    def reading_at(self, point: QPointF) -> str:
        index = self._index_at(point)
        if not self.ids or self.ids[index] not in self.document.design:
            return ""
        return tr(
            "{layer}: {now}, at the start {start}",
            layer=self.document.design[self.ids[index]].title,
            now=number_text(self.now[index]),
            start=number_text(self.start[index]),
        )

    def rows(self) -> Rows:
        names = titles(self.document.design, self.ids)
        return [
            ("layer", "gradient_norm", "at_start"),
            *zip(names, self.now, self.start, strict=True),
            *(
                (f"{name}: {depth}", norm, "")
                for name, _, norms in self.overlaid
                for depth, norm in enumerate(norms, start=1)
            ),
        ]
