"""The Neurons view: what the selected node's units respond to, in a form that suits the data."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import ceil

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from engine.data.dataset import Dataset
from engine.design.graph import INPUT
from engine.layers.operation import Mode
from engine.probes.instrument import Snapshot, WeightsCopy
from engine.probes.neurons import SHOWN_UNITS
from engine.probes.prediction import Field, PredictionProbe
from engine.probes.responses import GridResponse, Query, Response, ResponseProbe, SampleResponse
from engine.shapes import Array, is_image
from playground.card_view import ComputedView
from playground.inside.answers import Answer, AnswerBars, SharesPlot
from playground.inside.counter import Counter, captioned
from playground.inside.pad import Pad
from playground.inside.tiles import Sheet, Tiles, sheet_of
from playground.plots.prediction import PredictionPlot
from playground.state.training import Training
from playground.widgets.controls import Combo, Switch, button
from playground.widgets.layouts import FlowLayout
from playground.widgets.text import describe, say, tr

ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class NeuronsView(ComputedView[Response]):
    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.node, self.seed = "", 0
        self.response: Response | None = None
        self._probe: ResponseProbe | None = None
        self._dataset: Dataset | None = None
        self._inputs = 0
        """1 or 2 for data that can be drawn on a line or a plane, and otherwise 0."""
        self._field: Field | None = None

        self.layer = Combo()
        self.layer.setMinimumContentsLength(9)
        describe(self.layer, tr("Layer"), tr("Whose units to show. It follows the selection."))
        self.layer.activated.connect(self._choose_layer)
        self.page = Counter(tr("Page"), tr("A wide layer is shown 64 units at a time."))
        self.row = Counter(tr("Example"), tr("The validation row to give to the network."))
        self.dropout, self.batch_statistics = Switch(), Switch()
        describe(
            self.dropout,
            tr("Dropout on"),
            tr("Keep dropping units at inference. It needs a layer with a drop rate."),
        )
        describe(
            self.batch_statistics,
            tr("Batch statistics"),
            tr("Normalise by the batch at hand, not the running averages. It needs BatchNorm."),
        )
        self.again = button(
            tr("Drop others"), self._drop_others, tr("Draw the dropped units afresh."), "flat"
        )
        self.pad, self.bars = Pad(), AnswerBars()
        self.weights = Tiles(tr("Weights"), tr("What each unit looks for in its input."))
        self.units = Tiles(tr("Units"), tr("What each unit gives. Point at one to read its value."))
        self.shares, self.prediction = SharesPlot(), PredictionPlot()
        self.row.changed.connect(self.pad.reset)
        for signal in (self.page.changed, self.row.changed, self.pad.edited):
            signal.connect(self._new_snapshot)
        self.dropout.toggled.connect(self.redraw)
        self.batch_statistics.toggled.connect(self.redraw)
        controls = (self.layer, self.page, self.row, self.dropout, self.batch_statistics)
        self._groups = {control: captioned(control) for control in controls}
        self.arrange(
            FlowLayout(*self._groups.values(), self.again, spacing=12),
            (self.pad, 4),
            (self.weights, 6),
            (self.units, 6),
            (self.shares, 6),
            (self.bars, 5),
            (self.prediction, 5),
        )

    @property
    def mode(self) -> Mode:
        return Mode(self.dropout.isChecked(), self.batch_statistics.isChecked())

    def invalidate(self) -> None:
        """Fit the controls and the cards to the design and the data."""
        if not self.isVisible():
            return
        document, survey, dataset = self.document, self.document.survey, self.document.dataset
        if dataset is not self._dataset:
            plane = dataset.plane if dataset else None
            self._dataset, self._field = dataset, None
            self._inputs = 0 if plane is None else plane.shape[1]
            self.pad.reset()
        nodes = document.design.order
        ids = [node.id for node in nodes]
        wanted = (*reversed(document.selection), self.node, *(n.id for n in survey.layers), INPUT)
        self.node = next(node_id for node_id in wanted if node_id in ids)
        self.layer.clear()
        for node in nodes:
            self.layer.addItem(say(node.title), node.id)
        self.layer.setCurrentIndex(ids.index(self.node))
        facts = survey.facts.get(self.node)
        self.page.limit(ceil(facts.shape[0] / SHOWN_UNITS) if facts else 1)
        self.row.limit(len(dataset.validation or dataset.train) if dataset else 1)
        self.dropout.setEnabled(
            any(not n.bypassed and getattr(n.layer, "dropout", 0) for n in nodes)
        )
        self.batch_statistics.setEnabled(bool(survey.batch_normalised))
        for switch in (self.dropout, self.batch_statistics):
            switch.setChecked(switch.isChecked() and switch.isEnabled())

        images = bool(dataset and is_image(dataset.signature.input_shape))
        self._groups[self.page].setVisible(self.page.count > 1)
        self._groups[self.row].setVisible(not self._inputs)
        self.again.setVisible(self.mode.dropout)
        self.cards.setStretchFactor(self.units, 14 if self._inputs == 2 else 6)
        if not self.has_enlarged_card:
            self.pad.setVisible(images)
            self.weights.setVisible(not self._inputs)
            self.bars.setVisible(not self._inputs)
            self.shares.setVisible(self._inputs == 1)
            self.prediction.setVisible(self._inputs > 0)

    def refresh(self, snapshot: Snapshot | None) -> None:
        if snapshot and self._inputs and not self._field:
            # One reading gives the range and the points, so it is not asked for again.
            field = snapshot.reading(PredictionProbe)
            self._field = field if isinstance(field, Field) else None
            self.training.want(self, [WeightsCopy] if field else [WeightsCopy, PredictionProbe])
        if self._field or not (snapshot and self._inputs):
            super().refresh(snapshot)

    def _query(self) -> Query:
        first, pad = self.page.index * SHOWN_UNITS, self.pad
        return Query(self.node, first, self.mode, self.seed, self.row.index, pad.shift, pad.strokes)

    def question(self) -> object:
        return self.document.survey, self._query()

    def job(self, weights: dict[str, Array]) -> Callable[[], Response]:
        survey, probe = self.document.survey, self._probe
        assert self._dataset
        if not probe or (probe.survey, probe.mode) != (survey, self.mode):
            probe = self._probe = ResponseProbe(survey, self._dataset, self.mode)
        return partial(probe.measure, weights, self._query(), self._field, self.pad.ink)

    def present(self, result: Response) -> None:
        self.response = result
        title = self.document.design[result.query.node].title
        if isinstance(result, SampleResponse):
            self._present_sample(result, say(title))
        else:
            self._present_map(result, tr("Units of {layer}", layer=title))

    def _present_map(self, response: GridResponse, title: str) -> None:
        first, responses = response.query.first, response.responses
        if response.shares:
            remark = tr("along the input, each on its own scale")
            self.units.show_value(Sheet(title, "curves", responses[:, None], remark, first=first))
            self.shares.show_value(response.shares)
        else:
            remark = tr("over the same plane as the prediction, each on its own scale")
            upright = responses[:, ::-1]  # the plane's second input grows upwards
            self.units.show_value(Sheet(title, "planes", upright, remark, first=first))
        self.prediction.show_value(response.field)

    def _present_sample(self, response: SampleResponse, title: str) -> None:
        assert self._dataset
        query, design = response.query, self.document.design
        maps = response.values.ndim == 3
        heading = (
            tr("Maps of {layer}", layer=title) if maps else tr("Units of {layer}", layer=title)
        )
        self.units.show_value(sheet_of(heading, response.values, first=query.first))

        heading = tr("Weights of {layer}", layer=design[response.layer].title)
        reads_data, weights = design.sources[response.layer][0] == INPUT, response.weights
        columns = self._dataset.raw.columns
        named = reads_data and weights.shape[1:] == (len(columns),)
        first = query.first if response.layer == query.node else 0
        sheet = sheet_of(heading, weights, names=tuple(columns) if named else (), first=first)
        if reads_data and weights.ndim == 4 and weights.shape[1] == 3:
            with np.errstate(all="ignore"):
                colours = 0.5 + weights / (2 * np.abs(weights).max(axis=(1, 2, 3), keepdims=True))
            sheet = replace(sheet, kind="photos", tiles=np.moveaxis(colours, 1, -1))
        self.weights.show_value(sheet)

        self.bars.show_value(
            Answer(self._dataset.encoder.targets, response.predictions, response.truth)
        )
        if (image := response.sample).ndim > 1:
            image = np.atleast_3d(image)
            photo = image if image.shape[2] == 3 else image.mean(axis=2, keepdims=True).repeat(3, 2)
            remark = tr("draw over it")
            if any(query.shift):
                right, down = query.shift
                remark = tr("shifted {right} right, {down} down", right=right, down=down)
            heading = tr("Drawing") if response.truth is None else tr("Example")
            self.pad.show_value(Sheet(heading, "photos", photo[None], remark))

    def _choose_layer(self) -> None:
        self.document.select([self.layer.currentData()])

    def _drop_others(self) -> None:
        self.seed += 1
        self._new_snapshot()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS and self.pad.isVisible():
            self.pad.move_by(ARROWS[event.key()])
        else:
            super().keyPressEvent(event)
