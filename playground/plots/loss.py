"""Training and validation loss over the epochs."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QHBoxLayout, QToolButton

from engine.probes.instrument import Snapshot
from engine.shapes import Array
from engine.training.history import History
from playground.plots.items import Dots, Line
from playground.plots.legend import Entry
from playground.plots.plot import Plot, Rows
from playground.plots.scales import linear_scale, log_scale
from playground.state.overlays import Overlay
from playground.state.training import Training
from playground.widgets.text import describe, number_text, tr
from playground.widgets.theme import faded, tokens


def held_out_loss(history: History) -> Array:
    points = history.validation_loss.points
    return points if len(points) else history.train_loss.points


def thinned(points: Array, most: int) -> Array:
    """Keep each stretch's lowest and highest point: more than the pixels can show costs time."""
    group = len(points) // most
    if group < 2:
        return points
    whole = len(points) // (2 * group) * 2 * group
    values, starts = points[:whole, 1].reshape(-1, 2 * group), np.arange(0, whole, 2 * group)
    kept = np.sort(np.concatenate([starts + values.argmin(axis=1), starts + values.argmax(axis=1)]))
    return np.concatenate([points[:1], points[kept], points[whole:], points[-1:]])


def smoothed(points: Array) -> Array:
    """Average each point with those before it. The weights sum to 1 from the first point on."""
    if (count := len(points)) < 2:
        return points
    span, values = max(3, count // 40), points[:, 1]
    weights = np.exp(-np.arange(4 * span) / span)
    means = np.convolve(values, weights)[:count] / np.convolve(np.ones(count), weights)[:count]
    return np.column_stack([points[:, 0], means.clip(values.min(), values.max())])


def curve_of(overlay: Overlay) -> Array:
    if overlay.band:
        return np.column_stack([overlay.band.epochs, overlay.band.median])
    return held_out_loss(overlay.history or History())


class LossPlot(Plot):
    def __init__(self, training: Training) -> None:
        summary = tr(
            "How wrong the network is. If validation rises while train falls, it is overfitting."
        )
        super().__init__(training, tr("Loss"), summary, log=True)
        self.earlier, self.train, self.validation = (Line(self.chart) for _ in range(3))
        self.start = Dots(self.chart)
        self.marks = self.chart.add_sketch(self._draw_marks)
        self.history = History()
        self._marked: list[float] = []
        self._drawn: object = None
        self.overlaid: list[tuple[Overlay, str, Array]] = []
        self._others = self.chart.add_sketch(self._draw_overlays, depth=-150)
        training.overlays.changed.connect(self.redraw)

        self.smooth_switch = QToolButton()
        self.smooth_switch.setText(tr("smooth"))
        self.smooth_switch.setCheckable(True)
        describe(self.smooth_switch, tr("Smooth"), tr("Draw a running average of each curve."))
        self.smooth_switch.toggled.connect(self.redraw)
        header = next(h for h in self.findChildren(QHBoxLayout) if h.indexOf(self.log_switch) >= 0)
        header.insertWidget(header.indexOf(self.log_switch), self.smooth_switch)

    def invalidate(self) -> None:
        self._drawn = None

    def _gather_overlays(self) -> None:
        curves = (
            (overlay, colour, curve_of(overlay)) for overlay, colour in self.training.overlays
        )
        self.overlaid = [each for each in curves if len(each[2])]
        self._others.setVisible(bool(self.overlaid))
        self._others.update()

    def _as_shown(self, points: Array) -> Array:
        points = smoothed(points) if self.smooth_switch.isChecked() else points
        return thinned(points, int(self.chart.area.width()))

    def draw(self, snapshot: Snapshot) -> None:
        self.history = history = snapshot.history
        train, validation = history.train_loss.points, history.validation_loss.points
        if (state := (len(train), history.train_loss.last, len(history.changes))) == self._drawn:
            return
        if self._drawn is None:
            self._gather_overlays()
        self._drawn = state
        earlier = None if self.overlaid else self.document.run.earlier
        curves = [
            (self.train, train, tokens().series[0], tr("train")),
            (self.validation, validation, tokens().series[1], tr("validation")),
            (
                self.earlier,
                held_out_loss(earlier) if earlier else train[:0],
                tokens().faint,
                tr("last run"),
            ),
        ]
        extents = [points for _, points, _, _ in curves]
        for overlay, _, points in self.overlaid:
            edges = (overlay.band.low, overlay.band.high) if overlay.band else ()
            extents += [points, *(np.column_stack([points[:, 0], edge]) for edge in edges)]
        everything = np.concatenate(extents)
        if not len(everything):
            self.show_empty(
                tr("The loss is not finite, even before training. Use smaller first weights.")
            )
            return
        chart, values = self.chart, everything[:, 1]
        limit = self.document.project.training.epochs or 0
        x = linear_scale(0, max(everything[:, 0].max(), min(limit, 10), 1), chart.x_scale, count=4)
        y = (
            log_scale(values, chart.y_scale)
            if self.log
            else linear_scale(0, values.max(), chart.y_scale)
        )
        chart.frame(x, y, tr("epoch"))
        entries: list[Entry] = []
        for line, points, colour, name in curves:
            if len(points):
                shown = self._as_shown(points)
                line.show(shown[:, 0], y.place(shown[:, 1]), colour)
                entries.append((colour, name))
            else:
                line.hide()
        self.legend.show_entries(entries)
        if len(train) == 1:  # a line needs two points
            self.start.show(train[:, 0], y.place(train[:, 1]), tokens().series[0], 6)
        else:
            self.start.hide()
        marked = [change.epoch for change in history.changes]
        if marked != self._marked or (len(train) <= 1) != self.marks.data(0):
            self._marked = marked
            self.marks.setData(0, len(train) <= 1)
            self.marks.setVisible(bool(marked) or len(train) <= 1)
            self.marks.update()

    def _draw_overlays(self, painter: QPainter) -> None:
        """They hold still, so they are one cached picture. The legend has no room for names."""
        chart, metrics = self.chart, painter.fontMetrics()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for overlay, colour, points in self.overlaid:
            if band := overlay.band:
                around = chart.y_scale.place(np.concatenate([band.low, band.high[::-1]]))
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(faded(colour, 0.25))
                painter.drawPolygon(chart.polygon(np.r_[band.epochs, band.epochs[::-1]], around))
            epochs, values = self._as_shown(points).T
            line = chart.polygon(epochs, chart.y_scale.place(values))
            painter.setPen(QColor(colour))
            painter.drawPolyline(line)
            painter.setPen(QPen(QColor(colour), 5, c=Qt.PenCapStyle.RoundCap))
            painter.drawPoint(line.last())
        for index, (overlay, colour, _) in enumerate(self.overlaid):
            room, height = int(chart.area.width() * 0.7), metrics.height()
            name = metrics.elidedText(overlay.name, Qt.TextElideMode.ElideRight, room)
            width = metrics.horizontalAdvance(name) + 6
            place = QRectF(chart.area.right() - width, index * height, width, height)
            painter.fillRect(place, faded(tokens().canvas, 0.8))
            painter.setPen(QColor(colour))
            painter.drawText(place, Qt.AlignmentFlag.AlignCenter, name)

    def _draw_marks(self, painter: QPainter) -> None:
        """A dotted line wherever a setting was changed."""
        area = self.chart.area
        painter.setPen(QPen(QColor(tokens().faint), 1, Qt.PenStyle.DotLine))
        for epoch in self._marked:
            x = self.chart.to_pixels.map(QPointF(epoch, 0)).x()
            painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
        if self.marks.data(0) and not (self.document.run.earlier or self.overlaid):
            painter.setPen(QColor(tokens().muted))
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, tr("Press Train"))

    def reading_at(self, point: QPointF) -> str:
        reach = (self.chart.x_scale.high - self.chart.x_scale.low) / 80
        for change in self.history.changes:
            if abs(change.epoch - point.x()) < reach:
                return f"{change.setting}: {change.before} → {change.after}"
        curves = [
            c.points
            for c in (self.history.train_loss, self.history.validation_loss)
            if len(c.points)
        ]
        curves += [points for _, _, points in self.overlaid]
        nearest = [points[np.abs(points[:, 0] - point.x()).argmin()] for points in curves]
        if not nearest:
            return ""
        epoch = min((at for at, _ in nearest), key=lambda at: abs(at - point.x()))
        values = " / ".join(
            number_text(value) if points[-1, 0] >= epoch - 1 else "–"
            for points, (_, value) in zip(curves, nearest, strict=True)
        )
        return tr("epoch {epoch}: {values}", epoch=number_text(epoch), values=values)

    def rows(self) -> Rows:
        yield ("curve", "epoch", "value")
        for name, curve in self.history.curves.items():
            yield from ((name, epoch, value) for epoch, value in curve.points.tolist())
        for overlay, _, points in self.overlaid:
            yield from ((overlay.name, epoch, value) for epoch, value in points.tolist())
