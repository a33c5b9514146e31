"""What matters, one column's effect, and the pixels that mattered."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter

from engine.evaluation.effects import Effect
from engine.evaluation.explanation import Importance, amount_text
from engine.shapes import Array
from playground.plots.items import Dots, Picture, rgb
from playground.plots.plot import Plot, Rows
from playground.plots.scales import Scale, linear_scale, named_scale
from playground.results.marks import (
    amount_scale,
    colours_of,
    fill_bar,
    line_at,
    list_scale,
    value_scale,
)
from playground.widgets.scores import percent_text
from playground.widgets.text import number_text, tr
from playground.widgets.theme import em, faded, tokens

THIN_LINES = 30


@dataclass(frozen=True, eq=False)
class Matters:
    importance: Importance
    output: int | None
    unit: str
    """The target's name. Probabilities have none."""
    chosen: int

    @property
    def sizes(self) -> Array:
        return self.importance.of(self.output) * (100 if self.importance.is_probability else 1)

    @property
    def ranked(self) -> list[int]:
        return list(np.argsort(-self.sizes, kind="stable").tolist())


class MattersPlot(Plot[Matters]):
    picked = Signal(int)

    def __init__(self) -> None:
        summary = tr("How far each column moves an answer, on average. Click one for its effect.")
        super().__init__(tr("What matters"), summary)
        self.shown: list[int] = []
        self.chart.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("What matters"))

    def draw(self, value: Matters) -> None:
        ranked, room = value.ranked, max(int((self.chart.extent.height() - em(2.5)) / em(1.2)), 1)
        self.shown = ranked[:room]
        if value.chosen not in self.shown:
            self.shown[-1] = value.chosen
        name = (
            tr("mean change in {name}", name=value.unit)
            if value.unit
            else tr("mean change in probability, in points")
        )
        y = list_scale([value.importance.columns[at] for at in self.shown], self.chart)
        self.chart.frame(linear_scale(0, value.sizes.max(), count=4), y, name, grid=False)
        count = tr("{shown} of {count:,} columns", shown=len(self.shown), count=len(ranked))
        remarks = [tr("click a column for its effect"), *[count] * (len(ranked) > room)]
        self.legend.show_entries([(None, remark) for remark in remarks])

    def paint(self, painter: QPainter, value: Matters) -> None:
        sizes = value.sizes
        for line, at in enumerate(reversed(self.shown)):
            bar = self.chart.to_pixels.mapRect(QRectF(0, line + 0.17, sizes[at], 0.66))
            fill_bar(painter, bar, faded(tokens().series[0], 1 if at == value.chosen else 0.5))

    def click(self, point: QPointF, value: Matters) -> None:
        if (at := line_at(point, self.shown)) is not None:
            self.picked.emit(at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()))
        if not (step and self.value):
            super().keyPressEvent(event)
            return
        ranked = self.value.ranked
        self.picked.emit(ranked[(ranked.index(self.value.chosen) + step) % len(ranked)])

    def reading_at(self, point: QPointF, value: Matters) -> str:
        at = line_at(point, self.shown)
        return (
            "" if at is None else f"{value.importance.columns[at]}: {number_text(value.sizes[at])}"
        )

    def table(self, value: Matters) -> Rows:
        names, sizes = value.importance.columns, value.importance.of(value.output)
        return [("column", "mean contribution"), *((names[at], sizes[at]) for at in value.ranked)]


@dataclass(frozen=True, eq=False)
class Curve:
    effect: Effect
    output: int
    output_name: str
    percent: bool

    @property
    def lines(self) -> Array:
        return self.effect.answers[:, :, self.output]


class EffectPlot(Plot[Curve]):
    def __init__(self) -> None:
        summary = tr("The answers for real rows, with this one column set to each of its values.")
        super().__init__(tr("Effect"), summary)
        self.dots = Dots(self.chart)
        self.thin = self.chart.add_sketch(self._paint_rows, depth=-150)

    def draw(self, value: Curve) -> None:
        effect, lines, colour = value.effect, value.lines, tokens().series[0]
        self.retitle(tr("Effect of {name}", name=effect.column.name))
        if effect.is_curve:
            x = value_scale(effect.places, effect.column.type == "date")
        else:
            longest = max(int(self.chart.extent.width() / len(effect.places) / em(0.45)) - 1, 4)
            names = [n if len(n) <= longest else n[: longest - 1] + "…" for n in effect.names]
            x = named_scale(names, len(names))
        mean = lines.mean(axis=0)
        drawn = np.vstack([lines[:THIN_LINES], mean])
        y = amount_scale(0 if value.percent else drawn.min(), drawn.max(), value.percent)
        self.chart.frame(x, y, effect.axis_name, value.output_name)
        self.dots.hide() if effect.is_curve else self.dots.show(effect.places, mean, colour, 10)
        self.thin.update()
        self.legend.show_entries([(colour, tr("average")), (None, tr("one thin line a row"))])

    def paint(self, painter: QPainter, value: Curve) -> None:
        if value.effect.is_curve:
            mean = self.chart.polygon(value.effect.places, value.lines.mean(axis=0))
            self.chart.stroke(painter, mean, tokens().series[0], 3)

    def _paint_rows(self, painter: QPainter) -> None:
        if value := self.value:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            pen = self.chart.thin_pen(tokens().series[0])
            pen.setColor(faded(tokens().series[0], 0.25))
            painter.setPen(pen)
            for line in value.lines[:THIN_LINES]:
                painter.drawPolyline(self.chart.polygon(value.effect.places, line))

    def reading_at(self, point: QPointF, value: Curve) -> str:
        at = np.abs(value.effect.places - point.x()).argmin()
        mean = float(value.lines[:, at].mean())
        text = (
            percent_text(mean) if value.percent else amount_text(mean, float(np.ptp(value.lines)))
        )
        return f"{value.effect.column.name} = {value.effect.names[at]}: {text}"

    def table(self, value: Curve) -> Rows:
        means = zip(value.effect.names, value.lines.mean(axis=0), strict=True)
        return [(value.effect.column.name, value.output_name), *means]


@dataclass(frozen=True, eq=False)
class Seen:
    title: str
    remark: str
    image: Array
    pixels: Array | None = None
    """Each pixel's contribution, to lay over the picture."""


class PixelPlot(Plot[Seen]):
    def __init__(self) -> None:
        summary = tr(
            "How each part of the picture moves the answer from that for the mean picture."
        )
        super().__init__(tr("Picture"), summary)
        self.picture = Picture(self.chart)

    def draw(self, value: Seen) -> None:
        self.retitle(value.title)
        shown, colours = colours_of(value.image), tokens()
        height, width, _ = shown.shape
        side = max(height, width)
        x, y = (Scale((length - side) / 2, (length + side) / 2) for length in (width, height))
        self.chart.frame(x, y, "", grid=False, square=True)
        entries: list[tuple[str | None, str]] = [(None, value.remark)]
        if (pixels := value.pixels) is not None:
            canvas = rgb(colours.canvas)
            grey = canvas + 0.3 * shown.mean(axis=2, keepdims=True) / 255 * (
                rgb(colours.text) - canvas
            )
            hue = np.where(pixels[..., None] > 0, rgb(colours.series[1]), rgb(colours.series[0]))
            shown = grey + np.abs(pixels[..., None]) / (np.abs(pixels).max() or 1) * (hue - grey)
            entries[:0] = [(colours.series[1], tr("raises")), (colours.series[0], tr("lowers"))]
        self.picture.show(shown[::-1], QRectF(0, 0, width, height))
        self.legend.show_entries(entries)

    def reading_at(self, point: QPointF, value: Seen) -> str:
        height, width = value.image.shape[:2]
        if not (0 <= point.x() < width and 0 <= point.y() < height):
            return ""
        y, x = height - 1 - int(point.y()), int(point.x())
        amount = np.mean(value.image[y, x]) if value.pixels is None else value.pixels[y, x]
        return f"[{y}, {x}]: {number_text(amount)}"

    def table(self, value: Seen) -> Rows:
        amounts = np.atleast_3d(value.image).mean(axis=2) if value.pixels is None else value.pixels
        return [("row", "column", "value"), *((*at, n) for at, n in np.ndenumerate(amounts))]
