"""The plots of the Errors page. A click on any of them picks some rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPen

from engine.evaluation.explanation import sample_of
from engine.evaluation.mistakes import Classified, Part
from engine.shapes import Array
from playground.plots.chart import chart_font
from playground.plots.confusion import ConfusionMatrix
from playground.plots.items import Dots, Line, dot_size
from playground.plots.legend import Entry
from playground.plots.plot import Plot, Rows
from playground.plots.scales import Scale, linear_scale
from playground.results.marks import amount_scale, fill_bar, line_at, list_scale, value_scale, words
from playground.widgets.painting import LEFT
from playground.widgets.scores import percent_text
from playground.widgets.text import number_text, tr
from playground.widgets.theme import em, faded, tokens

SHOWN_POINTS, SHOWN_FAR = 800, 60


class ConfusionPlot(Plot[Classified]):
    picked = Signal(int, int)
    """The true class and the predicted one."""

    def __init__(self) -> None:
        summary = tr("How many rows of each true class were given each answer. Click to list them.")
        super().__init__(tr("Confusion"), summary)
        self.matrix = ConfusionMatrix(self.chart)
        self.chart.setCursor(Qt.CursorShape.PointingHandCursor)

    def draw(self, result: Classified) -> None:
        self.matrix.show(result.confusion, [str(label) for label in result.labels])
        self.legend.show_entries(self.matrix.legend)

    def click(self, point: QPointF, result: Classified) -> None:
        if 0 <= point.x() < len(result.labels) and 0 <= point.y() < len(result.labels):
            self.picked.emit(*self.matrix.cell_at(point))

    def reading_at(self, point: QPointF, result: Classified) -> str:
        true, said = self.matrix.cell_at(point)
        if true != said:
            return self.matrix.reading_at(point)
        return tr(
            "{name}: precision {precision}, recall {recall}",
            name=result.labels[true],
            precision=percent_text(result.precision[true]),
            recall=percent_text(result.recall[true]),
        )

    def table(self, result: Classified) -> Rows:
        return self.matrix.rows()


def _usual_range(values: Array) -> tuple[float, float]:
    """Leave out what lies so far away that it would squeeze the rest into a line."""
    low, high = np.quantile(values, [0.02, 0.98])
    near = values[np.abs(values - (low + high) / 2) <= 1.5 * (high - low)] if high > low else values
    return float(near.min()), float(near.max())


@dataclass(frozen=True, eq=False)
class Residuals:
    target: str
    predicted: Array
    residuals: Array
    """True minus predicted."""

    @cached_property
    def layout(self) -> tuple[Scale, Scale, Array, Array]:
        """The axes, the rows that are drawn inside them, and the rows that lie beyond."""
        low, high = _usual_range(self.residuals)
        x = linear_scale(*_usual_range(self.predicted), count=4)
        y = linear_scale(min(low, 0), max(high, 0), count=4)
        far = (x.place(self.predicted) != self.predicted) | (
            y.place(self.residuals) != self.residuals
        )
        beyond = np.flatnonzero(far)
        beyond = beyond[np.argsort(-np.abs(self.residuals[beyond]))]
        return x, y, sample_of(np.flatnonzero(~far), SHOWN_POINTS), beyond


class ResidualPlot(Plot[Residuals]):
    picked = Signal(object)
    """The places of the rows at a point, the nearest first."""

    def __init__(self) -> None:
        summary = tr(
            "True minus predicted. A pattern means a missed effect. Click a point to list it."
        )
        super().__init__(tr("Residuals"), summary)
        self.dots, self.far, self.zero = Dots(self.chart), Dots(self.chart), Line(self.chart)
        self.chart.setCursor(Qt.CursorShape.PointingHandCursor)

    def draw(self, value: Residuals) -> None:
        (x, y, shown, beyond), colours = value.layout, tokens()
        self.chart.frame(x, y, tr("predicted {name}", name=value.target), tr("true − predicted"))
        size, far = dot_size(len(shown)), beyond[:SHOWN_FAR]
        self.dots.show(
            value.predicted[shown], value.residuals[shown], faded(colours.series[0], 0.7), size
        )
        pinned = x.place(value.predicted[far]), y.place(value.residuals[far])
        self.far.show(*pinned, colours.series[1], 9, symbol="d")
        self.zero.show(np.array([x.low, x.high]), np.zeros(2), colours.muted, dashed=True)
        is_all = len(shown) + len(beyond) == len(value.predicted)
        rows = tr("rows") if is_all else tr("{count:,} of the rows", count=len(shown))
        off = [(colours.series[1], tr("beyond the edge: {count:,}", count=len(beyond)))]
        self.legend.show_entries(
            [(colours.series[0], rows), (colours.muted, tr("perfect")), *off[: len(far)]]
        )

    def _near(self, point: QPointF, value: Residuals) -> Array:
        x, y, shown, beyond = value.layout
        rows, to_pixels = np.concatenate([shown, beyond[:SHOWN_FAR]]), self.chart.to_pixels
        distances = np.hypot(
            (x.place(value.predicted[rows]) - point.x()) * to_pixels.m11(),
            (y.place(value.residuals[rows]) - point.y()) * to_pixels.m22(),
        )
        near = np.count_nonzero(distances <= distances.min() + 5)
        return np.asarray(rows[distances.argsort()[:near]])

    def click(self, point: QPointF, value: Residuals) -> None:
        self.picked.emit(self._near(point, value))

    def reading_at(self, point: QPointF, value: Residuals) -> str:
        at = self._near(point, value)[0]
        true, given = value.predicted[at] + value.residuals[at], value.predicted[at]
        return tr(
            "true {true}, predicted {predicted}",
            true=number_text(true),
            predicted=number_text(given),
        )

    def table(self, value: Residuals) -> Rows:
        return [("predicted", "residual"), *zip(value.predicted, value.residuals, strict=True)]


@dataclass(frozen=True, eq=False)
class Parts:
    title: str
    parts: Sequence[Part]
    overall: float
    measure: str
    percent: bool
    times: Array | None = None
    """For periods, the middle of each."""
    clock: str = ""
    are_dates: bool = False

    @property
    def scale(self) -> Scale:
        """One tiny part's interval must not squeeze all the bars."""
        largest = max([self.overall, *(part.error for part in self.parts)])
        reach = np.nanmax([largest, *(part.high for part in self.parts)])
        return amount_scale(0, min(reach, 1.5 * largest or reach), self.percent)

    def text(self, error: float) -> str:
        return percent_text(error) if self.percent or np.isnan(error) else number_text(error)


class PartsPlot(Plot[Parts]):
    picked = Signal(object)
    """A Part."""
    thickness = 0.66

    def __init__(self, title: str = "", summary: str = "") -> None:
        summary = summary or tr("The error among rows with each value. Click a bar to list them.")
        super().__init__(title or tr("By column"), summary)
        self.shown: Sequence[Part] = ()
        self.chart.setCursor(Qt.CursorShape.PointingHandCursor)

    def _name(self, part: Part) -> str:
        return words(part.name)

    def _frame(self, value: Parts) -> None:
        """Where not all fit, those that hold the most error are kept."""
        room = max(int((self.chart.extent.height() - em(2.5)) / em(0.7)), 1)
        kept = sorted(value.parts, key=lambda part: -part.error * part.count)[:room]
        self.shown = [part for part in value.parts if part in kept]
        y = list_scale([*map(self._name, self.shown)], self.chart)
        self.chart.frame(value.scale, y, value.measure, grid=False)

    def draw(self, value: Parts) -> None:
        self.retitle(value.title)
        self._frame(value)
        overall = tr("all rows: {error}", error=value.text(value.overall))
        entries: list[Entry] = [(tokens().text, tr("95% interval")), (tokens().muted, overall)]
        if hidden := len(value.parts) - len(self.shown):
            entries.append((None, tr("enlarge for {count} more", count=hidden)))
        self.legend.show_entries(entries)

    def paint(self, painter: QPainter, value: Parts) -> None:
        place, x, y = self.chart.to_pixels, self.chart.x_scale, self.chart.y_scale
        for n, part in enumerate(self.shown):
            middle, tall = self._middle(len(self.shown) - n - 0.5), self.thickness
            bar = place.mapRect(QRectF(0, middle - tall / 2, part.error, tall))
            fill_bar(painter, bar, faded(tokens().series[0], 0.8))
            if np.isfinite(part.high):
                painter.setPen(QPen(QColor(tokens().text), 1.2))
                painter.drawLine(
                    place.map(QLineF(part.low, middle, min(part.high, x.high), middle))
                )
        painter.setPen(QPen(QColor(tokens().muted), 1.2, Qt.PenStyle.DashLine))
        painter.drawLine(place.map(QLineF(value.overall, y.low, value.overall, y.high)))

    def _middle(self, line: float) -> float:
        return line

    def _part_at(self, point: QPointF, value: Parts) -> Part | None:
        return line_at(point, self.shown)

    def click(self, point: QPointF, value: Parts) -> None:
        if part := self._part_at(point, value):
            self.picked.emit(part)

    def reading_at(self, point: QPointF, value: Parts) -> str:
        if not (part := self._part_at(point, value)):
            return ""
        error, low, high = map(value.text, (part.error, part.low, part.high))
        template = tr(
            "{error} ({low} to {high}), {count:,} rows",
            error=error,
            low=low,
            high=high,
            count=part.count,
        )
        return f"{template}: {words(part.name)}"

    def table(self, value: Parts) -> Rows:
        lines = ((words(p.name), p.count, p.error, p.low, p.high) for p in value.parts)
        return [("part", "rows", "error", "low", "high"), *lines]


class SegmentsPlot(PartsPlot):
    """The names are long, so each stands above its bar."""

    thickness = 0.32

    def __init__(self) -> None:
        summary = tr("Rows that do worse than chance could explain. Click a bar to list them.")
        super().__init__(tr("Worst segments"), summary)

    def _name(self, part: Part) -> str:
        return tr("{count:,} rows", count=part.count)

    def _middle(self, line: float) -> float:
        return line - 0.24

    def paint(self, painter: QPainter, value: Parts) -> None:
        super().paint(painter, value)
        painter.setFont(chart_font(0.88))
        painter.setPen(QColor(tokens().text))
        for n, part in enumerate(self.shown):
            line = QRectF(0, len(self.shown) - n - 0.56, self.chart.x_scale.high, 0.5)
            place, cut = self.chart.to_pixels.mapRect(line), Qt.TextElideMode.ElideMiddle
            name = painter.fontMetrics().elidedText(words(part.name), cut, int(place.width()))
            painter.fillRect(painter.boundingRect(place, LEFT, name), QColor(tokens().canvas))
            painter.drawText(place, LEFT | Qt.TextFlag.TextDontClip, name)


class TimePlot(PartsPlot):
    def __init__(self) -> None:
        super().__init__(
            tr("Over time"), tr("The error in each period. Click one to list its rows.")
        )
        self.line, self.dots = Line(self.chart), Dots(self.chart)

    def _frame(self, value: Parts) -> None:
        assert value.times is not None
        self.shown = value.parts
        x = value_scale(value.times, value.are_dates)
        room = (x.high - x.low) / 30
        self.chart.frame(
            Scale(x.low - room, x.high + room, x.ticks), value.scale, value.clock, value.measure
        )
        errors = np.array([part.error for part in value.parts])
        self.line.show(value.times, errors, tokens().series[0])
        self.dots.show(value.times, errors, tokens().series[0], em(0.45))

    def paint(self, painter: QPainter, value: Parts) -> None:
        assert value.times is not None
        place, x, y = self.chart.to_pixels, self.chart.x_scale, self.chart.y_scale
        painter.setPen(faded(tokens().text, 0.6))
        for time, part in zip(value.times.tolist(), value.parts, strict=True):
            if np.isfinite(part.high):
                painter.drawLine(place.map(QLineF(time, part.low, time, min(part.high, y.high))))
        painter.setPen(QPen(QColor(tokens().muted), 1.2, Qt.PenStyle.DashLine))
        painter.drawLine(place.map(QLineF(x.low, value.overall, x.high, value.overall)))

    def _part_at(self, point: QPointF, value: Parts) -> Part | None:
        assert value.times is not None
        return value.parts[int(np.abs(value.times - point.x()).argmin())]
