"""Training and validation loss over the epochs."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from engine.analysis.instrument import Snapshot
from engine.shapes import Array
from engine.training.history import History
from playground.document.training import Training
from playground.plots.items import Dots, Line
from playground.plots.legend import Entry
from playground.plots.plot import Plot, Rows
from playground.plots.scales import linear_scale, log_scale
from playground.widgets.text import number_text, tr
from playground.widgets.theme import tokens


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

    def invalidate(self) -> None:
        self._drawn = None

    def draw(self, snapshot: Snapshot) -> None:
        self.history = history = snapshot.history
        train, validation = history.train_loss.points, history.validation_loss.points
        if (state := (len(train), history.train_loss.last, len(history.changes))) == self._drawn:
            return
        self._drawn = state
        earlier = self.document.run.earlier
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
        everything = np.concatenate([points for _, points, _, _ in curves])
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
                shown = thinned(points, int(chart.area.width()))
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

    def _draw_marks(self, painter: QPainter) -> None:
        """A dotted line wherever a setting was changed."""
        area = self.chart.area
        painter.setPen(QPen(QColor(tokens().faint), 1, Qt.PenStyle.DotLine))
        for epoch in self._marked:
            x = self.chart.to_pixels.map(QPointF(epoch, 0)).x()
            painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
        if self.marks.data(0) and not self.document.run.earlier:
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
        nearest = [points[np.abs(points[:, 0] - point.x()).argmin()] for points in curves]
        values = " / ".join(number_text(value) for _, value in nearest)
        return (
            tr("epoch {epoch}: {values}", epoch=number_text(nearest[0][0]), values=values)
            if nearest
            else ""
        )

    def rows(self) -> Rows:
        yield ("curve", "epoch", "value")
        for name, curve in self.history.curves.items():
            yield from ((name, epoch, value) for epoch, value in curve.points.tolist())
