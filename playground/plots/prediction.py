"""What the network predicts: a boundary, a curve, a confusion matrix or predicted against true."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QBoxLayout

from engine.data.dataset import Dataset
from engine.messages import InputError
from engine.probes.instrument import Snapshot
from engine.probes.prediction import (
    Agreement,
    Confusion,
    Field,
    Points,
    Prediction,
    PredictionProbe,
)
from engine.shapes import Array
from playground.plots.brush import SYMBOLS, Brush
from playground.plots.confusion import ConfusionMatrix
from playground.plots.items import Dots, Line, Picture, blend, rgb
from playground.plots.plot import Plot, Rows
from playground.plots.scales import exact_scale, linear_scale, named_scale
from playground.state.training import Training
from playground.widgets.text import number_text, tr
from playground.widgets.theme import faded, tokens

SUBSCRIPTED = {"x1": "x₁", "x2": "x₂"}
SHADES = 255


def class_colours(probabilities: Array, hues: Sequence[int] | None = None) -> Array:
    """The likeliest class's colour, fading to the background where the network is unsure."""
    classes = probabilities.shape[-1]
    palette = np.array([rgb(tokens().colour(index)) for index in hues or range(classes)])
    if classes == 2:  # looking shades up is far cheaper than blending each pixel
        lead = np.linspace(-1, 1, SHADES)
        shades = blend(tokens().canvas, palette[(lead > 0) * 1], 0.48 * np.sqrt(np.abs(lead)))
        share = np.nan_to_num(probabilities[..., 1], nan=0.5)
        places = (share * SHADES).astype(np.intp)
        return np.asarray(shades.astype(np.uint8).take(places, 0, mode="clip"))
    second, first = np.moveaxis(np.sort(probabilities, axis=-1)[..., -2:], -1, 0)
    return blend(
        tokens().canvas, palette[probabilities.argmax(axis=-1)], 0.48 * np.sqrt(first - second)
    )


class PredictionPlot(Plot):
    instruments = (PredictionProbe,)

    def __init__(self, training: Training) -> None:
        super().__init__(
            training, tr("Prediction"), tr("What the network says, beside the true answers.")
        )
        self.picture, self.line = Picture(self.chart), Line(self.chart)
        self.line.item.setZValue(2)
        self.dots: list[Dots] = []
        self.matrix = ConfusionMatrix(self.chart)
        self.prediction: Prediction | None = None
        self._drawn: Prediction | None = None
        self._points: Points | None = None
        self.brush = Brush(self.document, self.chart)
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        header = layout.children()[0]
        assert isinstance(header, QBoxLayout)
        header.insertWidget(1, self.brush.start_button)
        layout.insertWidget(1, self.brush.tools)

    def invalidate(self) -> None:
        self._drawn = self._points = None

    @property
    def dataset(self) -> Dataset:
        assert self.document.dataset
        return self.document.dataset

    @property
    def labels(self) -> list[str]:
        return [str(label) for label in self.dataset.encoder.targets.labels]

    @property
    def axis_names(self) -> list[str]:
        return [SUBSCRIPTED.get(name, name) for name in self.dataset.plane_names]

    def _clear(self) -> None:
        self.picture.hide()
        self.line.hide()
        self.matrix.hide()
        for dots in self.dots:
            dots.hide()

    def refresh(self, snapshot: Snapshot | None) -> None:
        sheet = self.brush.sheet
        self.legend.setVisible(sheet is None)
        if snapshot or sheet is None:
            super().refresh(snapshot)
            return
        # There is nothing to predict yet, but there must be somewhere to draw.
        self._clear()
        self.prediction = self._drawn = None
        self._pages.setCurrentWidget(self.chart)
        self.save_button.setEnabled(False)
        side = exact_scale(-sheet.reach, sheet.reach)
        self.chart.frame(side, side, "x₁", "x₂", grid=False, square=True)

    def draw(self, snapshot: Snapshot) -> None:
        prediction = snapshot.reading(PredictionProbe)
        if prediction is self._drawn or prediction is None:
            return
        if self._drawn is None or type(prediction) is not type(self._drawn):
            self._clear()
        self.prediction = self._drawn = prediction
        if isinstance(prediction, Confusion):
            self.matrix.show(prediction.counts, self.labels)
            self.legend.show_entries(
                [*self.matrix.legend, (None, self._split_name(prediction.split))]
            )
        elif isinstance(prediction, Agreement):
            self._draw_agreement(prediction)
        elif prediction.values.ndim == 3:
            self._draw_plane(prediction)
        else:
            self._draw_curve(prediction)

    def _dots(self, index: int) -> Dots:
        while index >= len(self.dots):
            self.dots.append(Dots(self.chart))
        return self.dots[index]

    def _draw_plane(self, field: Field) -> None:
        (left, bottom), (right, top), colours = field.low, field.high, tokens()
        x, y = exact_scale(left, right), exact_scale(bottom, top)
        self.chart.frame(x, y, self.axis_names[0], self.axis_names[1], grid=False, square=True)
        low, high = (0, 1) if self.labels else np.percentile(field.train.y, [2, 98])

        def above_middle(values: Array) -> Array:
            share = np.clip((values - low) / ((high - low) or 1), 0, 1)
            return np.stack([1 - share, share], axis=-1)

        shares = field.values if self.labels else above_middle(field.values[..., 0])
        drawn = self.brush.sheet is not None
        hues = [int(label) for label in self.labels] if drawn else None
        area = QRectF(left, bottom, right - left, top - bottom)
        self.picture.show(class_colours(shares, hues), area, smooth=True)
        if drawn:
            self.save_button.setEnabled(True)
        if drawn or field.train is self._points:  # the brush shows every point of a drawing
            return
        self._points = field.train
        names = self.labels or [tr("low"), tr("high")]
        size = float(np.clip(self.chart.area.width() / 52, 3.4, 9))
        size *= 2 if len(field.train.y) < 20 else 1
        for part, (points, edge) in enumerate(
            ((field.train, colours.canvas), (field.held_out, colours.text))
        ):
            for index in range(len(names)) if points else ():
                assert points
                classes = points.y if self.labels else points.y > (low + high) / 2
                places, symbol = points.x[classes == index], SYMBOLS[index % len(SYMBOLS)]
                self._dots(2 * index + part).show(
                    places[:, 0], places[:, 1], colours.colour(index), size, edge, symbol
                )
        remark = [(None, tr("ringed: validation"))] if field.held_out else []
        self.legend.show_entries(
            [*((colours.colour(n), name) for n, name in enumerate(names)), *remark]
        )

    def _curve_places(self, field: Field) -> Array:
        count = len(field.values)
        return np.asarray(
            field.low[0] + (np.arange(count) + 0.5) / count * (field.high[0] - field.low[0])
        )

    def _draw_curve(self, field: Field) -> None:
        colours, truth = tokens(), field.train.y
        margin = 0.08 * np.ptp(truth) or 1
        y = exact_scale(truth.min() - margin, truth.max() + margin)
        if self.labels:
            y = named_scale(self.labels, 8)
        target = self.dataset.encoder.targets.names[0]
        self.chart.frame(exact_scale(field.low[0], field.high[0]), y, self.axis_names[0], target)
        values = field.values[:, -1] if field.values.shape[1] <= 2 else field.values.argmax(axis=1)
        self.line.show(self._curve_places(field), y.place(values), colours.text)
        if field.train is not self._points:
            self._points = field.train
            for index, points in enumerate((field.train, field.held_out)):
                if points:
                    self._dots(index).show(
                        points.x[:, 0],
                        y.place(points.y),
                        faded(colours.series[index], 0.6),
                        4,
                        symbol=SYMBOLS[index],
                    )
            held_out = [(colours.series[1], tr("validation"))] if field.held_out else []
            self.legend.show_entries(
                [(colours.text, tr("network")), (colours.series[0], tr("train")), *held_out]
            )

    def _split_name(self, split: str) -> str:
        return tr("validation rows") if split == "validation" else tr("training rows")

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
            true, scale.place(np.nan_to_num(predicted)), faded(tokens().series[0], 0.7), 5
        )
        self.legend.show_entries(
            [
                (tokens().series[0], self._split_name(agreement.split)),
                (tokens().faint, tr("perfect")),
            ]
        )

    def reading_at(self, point: QPointF) -> str:
        prediction, x, y = self.prediction, point.x(), point.y()
        if prediction is None or prediction is not self._drawn:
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
            f"{self.labels[values.argmax()]} ({values.max():.0%})"
            if self.labels
            else number_text(values[0])
        )
        return f"{', '.join(number_text(value) for value in (x, y)[: len(shares)])} → {answer}"

    def rows(self) -> Rows:
        if (prediction := self._drawn) is None:  # the data or the design has only just changed
            raise InputError("Preparing the network…")
        if isinstance(prediction, Agreement):
            return [("true", "predicted"), *zip(prediction.true, prediction.predicted, strict=True)]
        if isinstance(prediction, Confusion):
            return self.matrix.rows()
        grid = prediction.values.shape[:-1]
        cells = (np.indices(grid).reshape(len(grid), -1)[::-1].T + 0.5) / grid[0]
        places = prediction.low + cells * (prediction.high - prediction.low)
        outputs = [f"probability_{name}" for name in self.labels] or ["prediction"]
        table = np.hstack([places, prediction.values.reshape(len(places), -1)])
        return [[*self.dataset.plane_names[: len(grid)], *outputs], *table.tolist()]
