"""Where the example is chosen, beside what the network answers."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QApplication, QWidget

from engine.data.dataset import Dataset
from engine.layers.operation import Mode
from engine.probes.examples import Pick, picked_row
from engine.probes.observer import Look
from engine.shapes import is_image
from playground.inside.answers import Answer, AnswerBars
from playground.inside.choices import Choices
from playground.inside.counter import Counter, captioned
from playground.inside.pad import Pad, Photo
from playground.plots.live import connected
from playground.plots.plot import Plot
from playground.plots.prediction import PredictionPlot
from playground.state.document import Document
from playground.widgets.controls import Combo, Switch, button
from playground.widgets.layouts import FlowLayout, column, frame, row
from playground.widgets.text import describe, tr
from playground.widgets.theme import tokens

SNAP_PIXELS = 7


class ExampleCard(QWidget):
    changed = Signal()

    def __init__(self, document: Document, choices: Callable[[], Choices]) -> None:
        super().__init__()
        self.document, self._choices = document, choices
        self.look: Look | None = None
        self._dataset: Dataset | None = None
        self.prediction, self.pad, self.bars = PredictionPlot(), Pad(), AnswerBars()
        self.plots: tuple[Plot[Any], ...] = (self.pad, self.bars, self.prediction)
        for plot in self.plots:
            connected(plot, document)
        chart = self.prediction.chart
        self._ring = chart.add_sketch(self._paint_ring, cached=False)
        chart.clicked.connect(self._place)
        chart.hovered.connect(self._drag)
        chart.setCursor(Qt.CursorShape.CrossCursor)
        self.pad.edited.connect(self._pick)

        self.row = Counter(tr("Row"), tr("The validation row to give to the network."))
        self.row.changed.connect(self._choose_row)
        self.label = Combo()
        describe(self.label, tr("Meant as"), tr("The class of your drawing, which the loss needs."))
        self.label.setMinimumContentsLength(3)
        self.label.activated.connect(self._choose_label)
        self.dropout, self.batch_statistics, self.filters = Switch(), Switch(), Switch()
        describe(self.dropout, tr("Dropout on"), tr("Keep dropping units at inference."))
        describe(
            self.batch_statistics,
            tr("Batch statistics"),
            tr("Normalise by the batch at hand, and not by the running averages."),
        )
        describe(
            self.filters, tr("Show filters"), tr("Show filters' weights in place of their maps.")
        )
        switches = (self.filters, self.dropout, self.batch_statistics)
        for switch in switches:
            switch.clicked.connect(self._switch)
        hint = tr("Draw the dropped units afresh.")
        self.again = button(tr("Drop others"), self._drop_others, hint, "flat")
        self._groups = {each: captioned(each) for each in (self.row, self.label, *switches)}
        self._controls = frame(FlowLayout(*self._groups.values(), self.again, spacing=8))
        self.setLayout(layout := column(row(*self.plots), self._controls, spacing=4))
        layout.setStretch(0, 1)

    def fit(self) -> None:
        """Show the plots and the controls that suit the design and the data."""
        document, choices, dataset = self.document, self._choices(), self.document.fold
        if dataset and choices.data != dataset.fingerprint:
            choices.data, choices.pick = dataset.fingerprint, Pick()
        if dataset is not self._dataset:
            self._dataset = dataset
            images = bool(dataset and is_image(dataset.signature.input_shape))
            is_flat = dataset is None or dataset.plane is not None
            for plot, shown in zip(self.plots, (images, not is_flat, is_flat), strict=True):
                plot.setVisible(shown)
            self.label.clear()
            self.label.addItems(
                [str(each) for each in dataset.encoder.targets.labels] if dataset else []
            )
        survey, pick = document.survey, choices.pick
        layers = [node.layer for node in document.design.order if not node.bypassed]
        drops = any(getattr(layer, "dropout", 0) for layer in layers)
        normalises = bool(survey.batch_normalised)
        choices.mode = mode = Mode(
            choices.mode.dropout and drops, choices.mode.batch_statistics and normalises
        )
        predicts = choices.stop.phase == "predict"
        wanted = {
            self.row: dataset is not None and self.prediction.isHidden(),
            self.label: not (predicts or self.pad.isHidden()) and self.label.count() > 0,
            self.filters: any(layer.patch(0, 0) for layer in layers),
            self.dropout: drops and (predicts or mode.dropout),
            self.batch_statistics: normalises and (predicts or mode.batch_statistics),
        }
        for control, group in self._groups.items():
            group.setVisible(wanted[control])
        self.again.setVisible(drops and (mode.dropout or not predicts))
        self._controls.setVisible(any(wanted.values()))
        self.dropout.setChecked(mode.dropout)
        self.batch_statistics.setChecked(mode.batch_statistics)
        self.filters.setChecked(choices.filters)
        self.row.count = len(dataset.selection_rows) if dataset else 1
        rows, at = picked_row(dataset, pick) if dataset else (None, 0)
        is_counted = not dataset or rows is dataset.selection_rows
        self.row.index = at if is_counted else 0
        self.row.show_text(str(at + 1) if is_counted else "–")
        self.pad.pick = pick
        self.label.setEnabled(pick.ink is not None)
        if rows and self.label.count():
            self.label.setCurrentIndex(int(rows.y[at]) if pick.ink is None else pick.label)

    def show_empty(self, text: str) -> None:
        self.look = None
        for plot in self.plots:
            plot.show_empty(text)

    def show_look(self, look: Look) -> None:
        before, self.look, example = self.look, look, look.example
        if field := look.overview.field:
            if not before or before.overview is not look.overview:
                self.prediction.show_value(field)
            self.prediction.retitle(tr("Prediction: drag the ring"))
            self._ring.update()
            return
        encoder, truth = look.encoder, example.y if example.is_row else None
        if truth is not None and not look.portrait.by_class:
            truth = encoder.target_scaling.undo(truth[None])[0]
        self.bars.show_value(Answer(encoder.targets, look.answers, truth))
        if example.image is not None:
            old, new = self.pad.value, Photo(example.image, not example.is_row, self.pad.pick.shift)
            is_same = old and (old.is_drawn, old.shift) == (new.is_drawn, new.shift)
            if not (old and is_same and np.array_equal(old.pixels, new.pixels)):
                self.pad.show_value(new)

    def _paint_ring(self, painter: QPainter) -> None:
        if not self.look or (place := self.look.example.place) is None:
            return
        chart, answer = self.prediction.chart, self.look.answers[0]
        height = answer[-1] if len(answer) == 2 else answer.argmax()
        height = height if self.look.portrait.by_class else answer[0]
        y = place[1] if len(place) == 2 else chart.y_scale.place(np.nan_to_num([height]))[0]
        middle = chart.to_pixels.map(QPointF(place[0], y))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        radius = 8.5 if len(self.look.overview.y) > 20 else 13
        for colour, width in ((tokens().canvas, 4.5), (tokens().text, 2.2)):
            painter.setPen(QPen(QColor(colour), width))
            painter.drawEllipse(middle, radius, radius)

    def _drag(self, point: QPointF | None) -> None:
        if point is not None and QApplication.mouseButtons() & Qt.MouseButton.LeftButton:
            self._place(point)

    def _place(self, point: QPointF) -> None:
        """Near one of the data's points, the ring takes that very point."""
        if not (self.look and (field := self.look.overview.field)):
            return
        place = np.clip(np.array([point.x(), point.y()])[: len(field.low)], field.low, field.high)
        pixels = self.prediction.chart.area.width() / (field.high - field.low)
        distances = np.linalg.norm((field.train.x - place) * pixels, axis=1)
        if distances.min() <= (2 * SNAP_PIXELS if len(distances) < 20 else SNAP_PIXELS / 2):
            place = field.train.x[distances.argmin()]
        self._choices().pick = Pick(place=tuple(place.tolist()))
        self.changed.emit()

    def _pick(self, pick: Pick) -> None:
        self._choices().pick = pick
        self.fit()
        self.changed.emit()

    def _choose_row(self) -> None:
        self._pick(Pick(self.row.index))

    def _choose_label(self, label: int) -> None:
        self._pick(replace(self._choices().pick, label=label))

    def _switch(self) -> None:
        choices = self._choices()
        choices.mode = Mode(self.dropout.isChecked(), self.batch_statistics.isChecked())
        choices.filters = self.filters.isChecked()
        self._pick(choices.pick)

    def _drop_others(self) -> None:
        self._choices().seed += 1
        self.changed.emit()
