"""What the network predicts: a boundary, a curve, a confusion matrix or predicted against true."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from engine.probes.prediction import (
    Agreement,
    Confusion,
    Field,
    Prediction,
)
from engine.shapes import Array
from playground.plots.confusion import ConfusionMatrix
from playground.plots.items import Dots, Line, Picture, blend, dot_size, rgb
from playground.plots.legend import Entry
from playground.plots.plot import Plot, Rows
from playground.plots.scales import Scale, exact_scale, linear_scale, named_scale
from playground.widgets.text import number_text, tr
from playground.widgets.theme import faded, tokens

SUBSCRIPTED = {"x1": "x₁", "x2": "x₂"}
SHADES = 255
SYMBOLS = ("o", "s", "t1", "d", "t")
"""So that classes differ in more than colour."""


@dataclass(frozen=True)
class BlankSheet:
    """Somewhere to draw points, before there are enough of them to train on."""

    reach: float


@lru_cache(maxsize=16)
def _shades(background: str, first: str, second: str) -> Array:
    lead = np.linspace(-1, 1, SHADES)
    hues = np.array([rgb(first), rgb(second)])[(lead > 0) * 1]
    return blend(background, hues, 0.48 * np.sqrt(np.abs(lead))).astype(np.uint8)


def class_colours(probabilities: Array, hues: Sequence[int]) -> Array:
    """The likeliest class's colour, fading to the background where the network is unsure."""
    colours = [tokens().colour(index) for index in hues]
    if len(colours) == 2:  # looking shades up is far cheaper than blending each pixel
        share = probabilities[..., 1]
        places = (np.where(np.isnan(share), 0.5, share) * SHADES).astype(np.intp)
        return np.asarray(_shades(tokens().canvas, *colours).take(places, 0, mode="clip"))
    palette = np.array([rgb(colour) for colour in colours])
    second, first = np.moveaxis(np.sort(probabilities, axis=-1)[..., -2:], -1, 0)
    return blend(
        tokens().canvas, palette[probabilities.argmax(axis=-1)], 0.48 * np.sqrt(first - second)
    )


def _axis_names(field: Field) -> list[str]:
    return [SUBSCRIPTED.get(name, name) for name in field.inputs]


def _source(prediction: Confusion | Agreement) -> str:
    """Name the rows and the weights."""
    epoch = number_text(prediction.epoch)
    if prediction.split == "validation":
        return tr("validation rows, epoch {epoch}", epoch=epoch)
    return tr("training rows, epoch {epoch}", epoch=epoch)


class PredictionPlot(Plot[Prediction | BlankSheet]):
    def __init__(self) -> None:
        super().__init__(tr("Prediction"), tr("What the network says, beside the true answers."))
        self.picture, self.line = Picture(self.chart), Line(self.chart)
        self.line.item.setZValue(2)
        self.dots: list[Dots] = []
        self.matrix = ConfusionMatrix(self.chart)
        self.has_brush = False
        """A brush shows the points of a drawing itself, as they are made."""
        self.has_axes = True
        """Without them a plane has more room. A saved figure always has them."""
        self._kind: object = None

    def show_value(self, value: Prediction | BlankSheet) -> None:
        super().show_value(value)
        if isinstance(value, BlankSheet):
            self.save_button.setEnabled(False)

    def _clear(self) -> None:
        self.picture.hide()
        self.line.hide()
        self.matrix.hide()
        for dots in self.dots:
            dots.hide()

    def draw(self, value: Prediction | BlankSheet) -> None:
        # A field's points are costly to draw and hold still, so only a change redraws them.
        points, chart = value.train if isinstance(value, Field) else None, self.chart
        kind = (type(value), points, chart.extent, chart.zoom, chart.is_figure, tokens())
        if is_new := kind != self._kind:
            self._kind = kind
            self._clear()
        if isinstance(value, BlankSheet):
            side = exact_scale(-value.reach, value.reach)
            chart.frame(side, side, "x₁", "x₂", grid=False, square=True)
            self.legend.show_entries(())
        elif isinstance(value, Confusion):
            self.matrix.show(value.counts, value.labels)
            self.legend.show_entries([*self.matrix.legend, (None, _source(value))])
        elif isinstance(value, Agreement):
            self._draw_agreement(value)
        elif value.values.ndim == 3:
            self._draw_plane(value, is_new)
        else:
            self._draw_curve(value, is_new)

    def _dots(self, index: int) -> Dots:
        while index >= len(self.dots):
            self.dots.append(Dots(self.chart))
        return self.dots[index]

    def _draw_plane(self, field: Field, with_points: bool) -> None:
        (left, bottom), (right, top), colours = field.low, field.high, tokens()
        x, y = exact_scale(left, right), exact_scale(bottom, top)
        across, up = _axis_names(field)
        if not (self.has_axes or self.chart.is_figure):
            x, y, across, up = Scale(left, right), Scale(bottom, top), "", ""
        self.chart.frame(x, y, across, up, grid=False, square=True)
        low, high = (0, 1) if field.labels else np.percentile(field.train.y, [2, 98])

        def above_middle(values: Array) -> Array:
            share = np.clip((values - low) / ((high - low) or 1), 0, 1)
            return np.stack([1 - share, share], axis=-1)

        shares = field.values if field.labels else above_middle(field.values[..., 0])
        names = field.labels or (tr("low"), tr("high"))
        hues = [int(name) if field.is_drawn else n for n, name in enumerate(names)]
        area = QRectF(left, bottom, right - left, top - bottom)
        self.picture.show(class_colours(shares, hues), area, smooth=True)
        if not with_points:
            return
        entries: list[Entry] = [
            (colours.colour(n), name) for n, name in zip(hues, names, strict=True)
        ]
        if field.is_drawn and self.has_brush:
            self.legend.show_entries(entries)
            return
        size = float(np.clip(self.chart.area.width() / 52, 3.4, 9))
        size *= 2 if len(field.train.y) < 20 else 1
        for part, (points, edge) in enumerate(
            ((field.train, colours.canvas), (field.held_out, colours.text))
        ):
            for index, hue in enumerate(hues) if points else ():
                assert points
                classes = points.y if field.labels else points.y > (low + high) / 2
                places, symbol = points.x[classes == index], SYMBOLS[hue % len(SYMBOLS)]
                self._dots(2 * index + part).show(
                    places[:, 0], places[:, 1], colours.colour(hue), size, edge, symbol
                )
        remark = [(None, tr("ringed: validation"))] if field.held_out else []
        self.legend.show_entries([*entries, *remark])

    def _curve_places(self, field: Field) -> Array:
        count = len(field.values)
        return np.asarray(
            field.low[0] + (np.arange(count) + 0.5) / count * (field.high[0] - field.low[0])
        )

    def _draw_curve(self, field: Field, with_points: bool) -> None:
        colours, truth = tokens(), field.train.y
        margin = 0.08 * np.ptp(truth) or 1
        y = exact_scale(truth.min() - margin, truth.max() + margin)
        if field.labels:
            y = named_scale(field.labels, 8)
        self.chart.frame(
            exact_scale(field.low[0], field.high[0]), y, _axis_names(field)[0], field.target
        )
        values = field.values[:, -1] if field.values.shape[1] <= 2 else field.values.argmax(axis=1)
        placed = y.place(values)  # drawn along the edge, it would show a bend that is not there
        self.line.show(self._curve_places(field), placed, colours.text, outside=placed != values)
        if with_points:
            for index, points in enumerate((field.train, field.held_out)):
                if points:
                    self._dots(index).show(
                        points.x[:, 0],
                        y.place(points.y),
                        faded(colours.series[index], 0.6),
                        dot_size(len(truth)),
                        symbol=SYMBOLS[index],
                    )
            held_out = [(colours.series[1], tr("validation"))] if field.held_out else []
            self.legend.show_entries(
                [(colours.text, tr("network")), (colours.series[0], tr("train")), *held_out]
            )

    def _draw_agreement(self, agreement: Agreement) -> None:
        scale = linear_scale(agreement.true.min(), agreement.true.max(), count=4)
        self.chart.frame(scale, scale, tr("true"), tr("predicted"), square=True)
        ends = np.array([scale.low, scale.high])
        self.line.show(ends, ends, tokens().faint, dashed=True)
        true, predicted = (
            agreement.true[:: len(agreement.true) // 400 + 1],
            agreement.predicted[:: len(agreement.true) // 400 + 1],
        )
        self._dots(0).show(
            true,
            scale.place(np.nan_to_num(predicted)),
            faded(tokens().series[0], 0.7),
            dot_size(len(true)),
        )
        self.legend.show_entries(
            [
                (tokens().series[0], _source(agreement)),
                (tokens().faint, tr("perfect")),
            ]
        )

    def reading_at(self, point: QPointF, prediction: Prediction | BlankSheet) -> str:
        x, y = point.x(), point.y()
        if isinstance(prediction, BlankSheet):
            return ""
        if isinstance(prediction, Agreement):
            nearest = np.hypot(prediction.true - x, prediction.predicted - y).argmin()
            true, predicted = prediction.true[nearest], prediction.predicted[nearest]
            return tr(
                "true {true}, predicted {predicted}",
                true=number_text(true),
                predicted=number_text(predicted),
            )
        if isinstance(prediction, Confusion):
            return self.matrix.reading_at(point)
        shares = (np.array([x, y])[: len(prediction.low)] - prediction.low) / (
            prediction.high - prediction.low
        )
        side = len(prediction.values)
        values = prediction.values[tuple(np.clip(shares[::-1] * side, 0, side - 1).astype(int))]
        answer = (
            f"{prediction.labels[values.argmax()]} ({values.max():.0%})"
            if prediction.labels
            else number_text(values[0])
        )
        return f"{', '.join(number_text(value) for value in (x, y)[: len(shares)])} → {answer}"

    def table(self, prediction: Prediction | BlankSheet) -> Rows:
        if isinstance(prediction, BlankSheet):
            return ()
        if isinstance(prediction, Agreement):
            return [("true", "predicted"), *zip(prediction.true, prediction.predicted, strict=True)]
        if isinstance(prediction, Confusion):
            return self.matrix.rows()
        grid = prediction.values.shape[:-1]
        cells = (np.indices(grid).reshape(len(grid), -1)[::-1].T + 0.5) / grid[0]
        places = prediction.low + cells * (prediction.high - prediction.low)
        outputs = [f"probability_{name}" for name in prediction.labels] or ["prediction"]
        table = np.hstack([places, prediction.values.reshape(len(places), -1)])
        return [[*prediction.inputs, *outputs], *table.tolist()]
