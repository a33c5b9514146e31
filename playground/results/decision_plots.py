"""The plots of a threshold: the gains curve, the ROC curve and precision against recall."""

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen

from engine.evaluation.outcomes import Flagging
from engine.shapes import Array
from playground.plots.items import Dots, Line
from playground.plots.plot import Plot, Rows
from playground.plots.scales import percent_scale
from playground.widgets.text import tr
from playground.widgets.theme import tokens


class _Curve(Plot[Flagging]):
    """One point for each threshold, with a dot at the one in use."""

    def __init__(self, title: str, summary: str, names: tuple[str, str]) -> None:
        super().__init__(title, summary)
        self.names = names
        self.chance, self.line, self.mark = Line(self.chart), Line(self.chart), Dots(self.chart)

    def places(self, value: Flagging) -> tuple[Array, Array]:
        raise NotImplementedError

    def _draw(self, value: Flagging, at: tuple[float, float], chance: list[float]) -> None:
        colours = tokens()
        self.chart.frame(percent_scale(1), percent_scale(1), *self.names)
        self.line.show(*self.places(value), colours.series[0])
        self.chance.show(np.array([0.0, 1.0]), np.array(chance), colours.faint, dashed=True)
        x, y = np.nan_to_num([[at[0]], [at[1]]], nan=self.places(value)[1][0])
        self.mark.show(x, y, colours.text, 10, colours.canvas)
        entries = [(colours.series[0], value.name), (colours.faint, tr("chance"))]
        self.legend.show_entries(entries)

    def _nearest(self, point: QPointF, value: Flagging) -> int:
        x, y = self.places(value)
        return int(np.hypot(x - point.x(), y - point.y()).argmin())

    def reading_at(self, point: QPointF, value: Flagging) -> str:
        at, (x, y) = self._nearest(point, value), self.places(value)
        threshold = min(value.curves.thresholds[at], 1)
        return f"≥ {threshold:.3f}: {self.names[0]} {x[at]:.1%}, {self.names[1]} {y[at]:.1%}"

    def table(self, value: Flagging) -> Rows:
        lines = zip(value.curves.thresholds, *self.places(value), strict=True)
        return [("threshold", *self.names), *lines]


class GainsPlot(_Curve):
    share_chosen = Signal(float)

    def __init__(self) -> None:
        summary = tr(
            "How much of the class is found by flagging the likeliest rows. Drag the line."
        )
        names = tr("rows flagged, likeliest first"), tr("found")
        super().__init__(tr("Which rows to flag"), summary, names)
        self._dragged: float | None = None
        self.chart.viewport().installEventFilter(self)
        self.chart.viewport().setCursor(Qt.CursorShape.SizeHorCursor)

    def places(self, value: Flagging) -> tuple[Array, Array]:
        return value.curves.flagged, value.curves.recall

    def _at(self, value: Flagging) -> tuple[float, float]:
        if self._dragged is None:
            return value.outcome.flagged.value, value.outcome.recall.value
        return self._dragged, float(np.interp(self._dragged, *self.places(value)))

    def show_value(self, value: Flagging) -> None:
        self._dragged = None
        super().show_value(value)

    def draw(self, value: Flagging) -> None:
        self._draw(value, self._at(value), [0, 1])

    def paint(self, painter: QPainter, value: Flagging) -> None:
        flagged, found = self._at(value)
        area, dot = self.chart.area, self.chart.to_pixels.map(QPointF(flagged, found))
        painter.setPen(QPen(QColor(tokens().text), 1))
        painter.drawLine(QLineF(dot.x(), area.top(), dot.x(), area.bottom()))
        text = tr("{flagged:.0%} flagged, {found:.0%} found", flagged=flagged, found=found)
        metrics = painter.fontMetrics()
        width, line = metrics.horizontalAdvance(text), metrics.height()
        x = dot.x() + 9 if dot.x() + 9 + width < area.right() else dot.x() - 9 - width
        painter.drawText(QPointF(x, min(dot.y() + 1.4 * line, area.bottom() - 4)), text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The line follows the pointer at once, and the choice is made on release."""
        if isinstance(event, QMouseEvent) and self.value:
            if Qt.MouseButton.LeftButton in event.buttons():
                place = self.chart.to_pixels.inverted()[0].map(event.position() / self.chart.zoom)
                self._dragged = float(np.clip(place.x(), 0, 1))
                self.redraw()
            elif event.type() == QEvent.Type.MouseButtonRelease and self._dragged is not None:
                self.share_chosen.emit(self._dragged)
        return False


class RocPlot(_Curve):
    def __init__(self) -> None:
        names = tr("false positive rate"), tr("recall")
        super().__init__(tr("ROC"), tr("One point for each threshold."), names)

    def places(self, value: Flagging) -> tuple[Array, Array]:
        return value.curves.false_positive_rate, value.curves.recall

    def draw(self, value: Flagging) -> None:
        outcome = value.outcome
        alarms = outcome.false_alarms / (outcome.false_alarms + outcome.passed)
        self._draw(value, (alarms, outcome.recall.value), [0, 1])


class PrecisionPlot(_Curve):
    def __init__(self) -> None:
        names = tr("recall"), tr("precision")
        super().__init__(tr("Precision and recall"), tr("One point for each threshold."), names)

    def places(self, value: Flagging) -> tuple[Array, Array]:
        return value.curves.recall, value.curves.precision

    def draw(self, value: Flagging) -> None:
        at = value.outcome.recall.value, value.outcome.precision.value
        self._draw(value, at, [value.curves.precision[-1]] * 2)
