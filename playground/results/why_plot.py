"""From an average answer to one row's, column by column, with values that can be edited."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QTransform

from engine.evaluation.explanation import Explanation, amount_text
from playground.plots.chart import chart_font
from playground.plots.plot import Plot, Rows
from playground.plots.scales import Scale
from playground.results.marks import fill_bar, line_at
from playground.results.row_form import Editor, editor_for
from playground.widgets.controls import COMBO_MARGINS
from playground.widgets.layouts import discard
from playground.widgets.painting import CENTRE, LEFT, RIGHT
from playground.widgets.text import tr
from playground.widgets.theme import em, tokens

NAMES_SHARE, WORDS_SHARE = 0.29, 0.6
"""Of the width, at most: for the names, and for the names and values together."""


@dataclass(frozen=True, eq=False)
class Why:
    title: str
    explanation: Explanation
    order: Sequence[str]
    levels: Mapping[str, Sequence[str]]
    """Each column's categories."""
    remarks: Sequence[str] = ()

    def text(self, amount: float, is_step: bool = False) -> str:
        found = self.explanation
        if found.is_probability:
            text = f"{100 * amount:+z.1f}" if is_step else f"{amount:.1%}"
        else:
            reach = max(map(abs, found.contributions.values())) or abs(found.base)
            text = amount_text(amount, reach, "+" * is_step)
        return text.replace("-", "−")


class Step(NamedTuple):
    name: str
    start: float
    end: float
    column: str | None = None


class WhyPlot(Plot[Why]):
    typed = Signal(str, str)
    """A column's name, and its new value."""
    others_clicked = Signal()

    def __init__(self) -> None:
        summary = tr("Each column's share of the step from an average answer to this row's.")
        super().__init__(tr("Why this row?"), summary)
        self.steps: list[Step] = []
        self._names_end = self._values_end = 0.0
        self.editors: dict[str, Editor] = {}
        self._levels: Mapping[str, Sequence[str]] = {}

    def draw(self, why: Why) -> None:
        self.retitle(why.title)
        found, colours, extent = why.explanation, tokens(), self.chart.extent
        signs = [(colours.series[1], tr("raises")), (colours.series[0], tr("lowers"))]
        self.legend.show_entries([*signs, *((None, remark) for remark in why.remarks)])
        room = max(int((extent.height() - em(0.6)) / em(1.5 / self.chart.zoom**0.5)) - 2, 2)
        shown = why.order if len(why.order) <= room else why.order[: room - 1]
        self.steps, at = [Step(tr("An average row"), found.base, found.base)], found.base
        for name in shown:
            self.steps.append(Step(name, at, at := at + found.contributions[name], name))
        if rest := len(why.order) - len(shown):
            self.steps.append(Step(tr("{count:,} others", count=rest), at, found.prediction))
        last = (
            tr("Probability of {name}", name=found.output) if found.is_probability else found.output
        )
        self.steps.append(Step(last, found.prediction, found.prediction))

        low, high = (pick(step.end for step in self.steps) for pick in (min, max))
        width, label = (
            extent.width(),
            em(0.5 * max(len(why.text(s.end - s.start, True)) for s in self.steps) + 0.3),
        )
        length = QFontMetricsF(chart_font(0.92)).horizontalAdvance
        longest, widest = max(map(length, shown)), max(length(found.values[n]) for n in shown)
        self._names_end = min(NAMES_SHARE, max(longest + em(0.8), em(5)) / width)
        wanted = max(1.1 * widest + COMBO_MARGINS, em(7.5)) / width
        self._values_end = min(self._names_end + wanted, WORDS_SHARE)
        left = self._values_end * width + label
        per_pixel = (high - low or abs(high) or 1) / max(width - left - label, 1)
        spare = max(extent.height() / em(2.6) - len(self.steps), 0) / 2
        x = Scale(low - left * per_pixel, low + (width - left) * per_pixel)
        self.chart.frame(x, Scale(-spare, len(self.steps) + spare), "", grid=False)
        if not self.chart.is_figure:
            self._place_editors(why)

    def _line(self, place: int, start: float = 0, end: float = 1) -> QRectF:
        line = self.chart.to_pixels.mapRect(QRectF(0, len(self.steps) - 1 - place, 0, 1))
        width = self.chart.area.width()
        return QRectF(start * width, line.top(), (end - start) * width, line.height())

    def _place_editors(self, why: Why) -> None:
        if why.levels != self._levels:
            for editor in self.editors.values():
                discard(editor)
            self.editors, self._levels = {}, why.levels
        shown, zoom = [], self.chart.zoom
        for place, step in enumerate(self.steps):
            if (name := step.column) is None:
                continue
            if name not in self.editors:
                self.editors[name] = editor_for(name, why.levels[name])
                self.editors[name].setParent(self.chart)
                self.editors[name].typed.connect(self.typed)
            box = QTransform.fromScale(zoom, zoom).mapRect(
                self._line(place, self._names_end, self._values_end)
            )
            margin = max((box.height() - em(1.7)) / 2, 1)
            shown.append(editor := self.editors[name])
            editor.setFixedSize(box.adjusted(0, margin, 0, -margin).size().toSize())
            editor.move(round(box.left()), round(box.top() + margin))
            editor.show_text(why.explanation.values[name])
        for editor in self.editors.values():
            editor.setVisible(editor in shown)
        for before, after in pairwise([self.enlarge_button, *shown]):
            self.setTabOrder(before, after)

    def paint(self, painter: QPainter, why: Why) -> None:
        colours, last = tokens(), len(self.steps) - 1

        def write(place: QRectF, text: str, align: Qt.AlignmentFlag, colour: str) -> None:
            painter.setPen(QColor(colour))
            cut = painter.fontMetrics().elidedText(
                text, Qt.TextElideMode.ElideRight, int(place.width())
            )
            painter.drawText(place, align | Qt.TextFlag.TextDontClip, cut)

        for place, step in enumerate(self.steps):
            line = self._line(place)
            start, end = (self.chart.to_pixels.map(QPointF(at, 0)).x() for at in step[1:3])
            ink = colours.text if place else colours.muted
            painter.setFont(chart_font(0.92, bold=place == last))
            names_end = self._names_end - 0.01 if step.column else self._values_end
            write(self._line(place, 0, names_end), step.name, LEFT, ink)
            if step.column and self.chart.is_figure:
                value = why.explanation.values[step.column]
                write(
                    self._line(place, self._names_end, self._values_end), value, LEFT, colours.muted
                )
            if place in (0, last):
                painter.setFont(chart_font(1.25 if place else 0.92, bold=place > 0))
                width = painter.fontMetrics().horizontalAdvance(text := why.text(step.end)) + 2
                left = min(end - width / 2, line.right() - width)
                write(QRectF(left, line.top(), width, line.height()), text, CENTRE, ink)
                continue
            tall, is_up = min(0.62 * line.height(), em(1.3)), step.end > step.start
            bar = QRectF(start, line.center().y() - tall / 2, end - start, tall).normalized()
            painter.setPen(QColor(colours.faint))
            painter.drawLine(
                QLineF(start, line.top() - (place > 1) * (bar.top() - line.top()), start, bar.top())
            )
            fill_bar(painter, bar, colours.series[1 if is_up else 0])
            painter.setFont(chart_font())
            text, room = why.text(step.end - step.start, is_step=True), em(8)
            if is_up:
                write(
                    QRectF(bar.right() + 5, line.top(), room, line.height()),
                    text,
                    LEFT,
                    colours.muted,
                )
            else:
                write(
                    QRectF(bar.left() - 4 - room, line.top(), room, line.height()),
                    text,
                    RIGHT,
                    colours.muted,
                )

    def _is_others(self, step: Step | None) -> bool:
        return step is not None and step is self.steps[-2] and step.column is None

    def click(self, point: QPointF, why: Why) -> None:
        if self._is_others(line_at(point, self.steps)):
            self.others_clicked.emit()

    def reading_at(self, point: QPointF, why: Why) -> str:
        step, error = line_at(point, self.steps), why.explanation.error
        if self._is_others(step):
            return tr("Click to edit any of the columns.")
        if step is self.steps[0]:
            return tr("The mean answer for made-up rows like those of training.")
        if not (step and step.column):
            return ""
        text = f"{step.name}: {why.text(step.end - step.start, is_step=True)}"
        return f"{text} ± {why.text(2 * error, is_step=True)[1:]}" if error else text

    def table(self, why: Why) -> Rows:
        found = why.explanation
        lines = ((name, found.values[name], found.contributions[name]) for name in found.ranked)
        heading = ("column", "value", "contribution")
        return [heading, ("base", "", found.base), *lines, ("prediction", "", found.prediction)]
