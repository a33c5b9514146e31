"""Training and validation loss over the epochs."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from engine.runs.comparison import Band, band
from engine.runs.overlay import Overlaid, Overlay
from engine.shapes import Array
from engine.training.history import History
from engine.training.scoring import Scores
from playground.plots.items import Dots, Line
from playground.plots.legend import Entry
from playground.plots.plot import Plot, Rows
from playground.plots.scales import linear_scale, log_scale
from playground.widgets.scores import score_text, score_title
from playground.widgets.text import number_text, tr
from playground.widgets.theme import faded, thick, tokens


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
    return held_out_loss(overlay.history or History())


@dataclass(frozen=True)
class Losses:
    history: History
    best_epoch: float | None = None
    holds_best: bool = False
    """Whether the network has gone back to the best epoch's weights."""
    planned_epochs: int | None = None
    earlier: History | None = None
    """The run before this one. Overlays take its place."""
    overlays: Overlaid = ()
    cursor: float | None = None
    """The epoch that the replay has gone back to."""
    members: tuple[History, ...] = ()
    """All those of an ensemble. `history` is one of them."""
    member_scores: tuple[Scores, ...] = ()
    """Each one's on its own validation rows, with the weights that it has in use."""
    metric: str = "accuracy"
    """The one to lead with."""

    @property
    def marked_epoch(self) -> float | None:
        """Only validation rows can say which epoch is best."""
        return self.best_epoch if len(self.history.validation_loss.points) > 1 else None


class LossPlot(Plot[Losses]):
    def __init__(self) -> None:
        summary = tr(
            "How wrong the network is. If validation rises while train falls, it is overfitting."
        )
        super().__init__(tr("Loss"), summary, log=True)
        self.earlier, self.train, self.validation = (Line(self.chart) for _ in range(3))
        self.start = Dots(self.chart)
        self.overlaid: list[tuple[Overlay, str, Array]] = []
        self.bands: list[tuple[Band, str]] = []
        self._members = self.chart.add_sketch(self._paint_bands, depth=-100, cached=False)
        self._others = self.chart.add_sketch(self._paint_overlays, depth=-150)
        self.smooth_switch = self.add_switch(
            tr("smooth"), tr("Smooth"), tr("Draw a running average of each curve.")
        )

    def _as_shown(self, points: Array) -> Array:
        points = smoothed(points) if self.smooth_switch.isChecked() else points
        return thinned(points, int(self.chart.area.width()))

    def draw(self, losses: Losses) -> None:
        train, validation = losses.history.train_loss.points, losses.history.validation_loss.points
        others = ((each, tokens().colour(n), curve_of(each)) for each, n in losses.overlays)
        self.overlaid = [each for each in others if len(each[2])]
        self._others.show_for(losses.overlays and (losses.overlays, self.smooth_switch.isChecked()))
        earlier = None if self.overlaid else losses.earlier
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
        extents += [points for _, _, points in self.overlaid]
        spreads = (
            (band(each.curves[name] for each in losses.members), colour)
            for name, colour in zip(
                ("train_loss", "validation_loss"), tokens().series, strict=False
            )
        )
        self.bands = [(spread, colour) for spread, colour in spreads if spread]
        self._members.setVisible(bool(self.bands))
        self._members.update()
        extents += [np.column_stack([b.epochs, e]) for b, _ in self.bands for e in (b.low, b.high)]
        everything = np.concatenate(extents)
        if not len(everything):
            self.show_empty(
                tr("The loss is not finite, even before training. Use smaller first weights.")
            )
            return
        chart, values = self.chart, everything[:, 1]
        limit = losses.planned_epochs or 0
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
        if losses.marked_epoch is not None:
            epoch = number_text(losses.marked_epoch)
            in_use = tr("○ best epoch {epoch}, weights in use", epoch=epoch)
            says_more = losses.holds_best and not losses.members  # their line needs the room
            entries.append((None, in_use if says_more else tr("○ best epoch {epoch}", epoch=epoch)))
        if losses.members:
            entries.append((None, _about_the_band(losses)))
        self.legend.show_entries(entries)
        if len(train) == 1:  # a line needs two points
            self.start.show(train[:, 0], y.place(train[:, 1]), tokens().series[0], 6)
        else:
            self.start.hide()

    def _paint_bands(self, painter: QPainter) -> None:
        chart = self.chart
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, chart.is_figure)
        painter.setPen(Qt.PenStyle.NoPen)
        for spread, colour in self.bands:
            epochs = np.concatenate([spread.epochs, spread.epochs[::-1]])
            edge = chart.y_scale.place(np.concatenate([spread.low, spread.high[::-1]]))
            painter.setBrush(faded(colour, 0.24))
            painter.drawPolygon(chart.polygon(epochs, edge))

    def _paint_overlays(self, painter: QPainter) -> None:
        """They hold still, so they are one cached picture. Names are too long for the legend."""
        chart, metrics = self.chart, painter.fontMetrics()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for _, colour, points in self.overlaid:
            epochs, values = self._as_shown(points).T
            line = chart.polygon(epochs, chart.y_scale.place(values))
            chart.stroke(painter, line, colour, width=1.2)
            painter.setPen(QPen(QColor(colour), thick(5), c=Qt.PenCapStyle.RoundCap))
            painter.drawPoint(line.last())
        for index, (overlay, colour, _) in enumerate(self.overlaid):
            room, height = int(chart.area.width() * 0.7), metrics.height()
            name = metrics.elidedText(overlay.name, Qt.TextElideMode.ElideRight, room)
            width = metrics.horizontalAdvance(name) + 6
            place = QRectF(chart.area.right() - width, index * height, width, height)
            painter.fillRect(place, faded(tokens().canvas, 0.8))
            painter.setPen(QColor(colour))
            painter.drawText(place, Qt.AlignmentFlag.AlignCenter, name)

    def paint(self, painter: QPainter, losses: Losses) -> None:
        area, history = self.chart.area, losses.history
        painter.setPen(QPen(QColor(tokens().faint), 1, Qt.PenStyle.DotLine))
        for change in history.changes:
            x = self.chart.to_pixels.map(QPointF(change.epoch, 0)).x()
            painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
        if losses.cursor is not None:
            x = self.chart.to_pixels.map(QPointF(losses.cursor, 0)).x()
            later = QRectF(QPointF(x, area.top()), area.bottomRight())
            painter.fillRect(later, faded(tokens().canvas, 0.55))
            painter.setPen(QColor(tokens().text))
            painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
        if (epoch := losses.marked_epoch) is not None:
            loss = self.chart.y_scale.place(np.interp([epoch], *history.validation_loss.points.T))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(tokens().text), 1.5))
            painter.drawEllipse(self.chart.to_pixels.map(QPointF(epoch, loss[0])), 4, 4)
        if len(history.train_loss.points) <= 1 and not (losses.earlier or self.overlaid):
            painter.setPen(QColor(tokens().muted))
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, tr("Press Train"))

    def reading_at(self, point: QPointF, losses: Losses) -> str:
        reach = (self.chart.x_scale.high - self.chart.x_scale.low) / 80
        for change in losses.history.changes:
            if abs(change.epoch - point.x()) < reach:
                return f"{change.setting}: {change.before} → {change.after}"
        curves = [
            c.points
            for c in (losses.history.train_loss, losses.history.validation_loss)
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

    def table(self, losses: Losses) -> Rows:
        yield ("curve", "epoch", "value")
        for name, curve in losses.history.curves.items():
            yield from ((name, epoch, value) for epoch, value in curve.points.tolist())
        for overlay, _, points in self.overlaid:
            yield from ((overlay.name, epoch, value) for epoch, value in points.tolist())
        for number, member in enumerate(losses.members, start=1):
            for name, curve in member.curves.items():
                yield from ((f"member{number}.{name}", *point) for point in curve.points.tolist())


def _about_the_band(losses: Losses) -> str:
    count, scores = len(losses.members), losses.member_scores
    if not scores:
        return tr("band: all {count} members", count=count)
    metric = losses.metric if losses.metric in scores[0] else "loss"
    values = [each[metric] or 0 for each in scores]
    low, high = (score_text(metric, value) for value in (min(values), max(values)))
    span = tr("{name} {low} to {high}", name=score_title(metric), low=low, high=high)
    return tr("band of {count}: {span}", count=count, span=span)
