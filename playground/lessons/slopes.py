"""Each activation beside its slope, as the engine itself computes them."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from engine.layers.activations import ACTIVATIONS, Sigmoid
from engine.layers.operation import TRAINING, Workspace
from engine.shapes import Array
from playground.plots.items import Line
from playground.plots.live import connected
from playground.plots.plot import Plot, Rows
from playground.plots.scales import exact_scale, linear_scale
from playground.state.document import Document
from playground.widgets.controls import Combo
from playground.widgets.layouts import column, row
from playground.widgets.text import describe, label, tr
from playground.widgets.theme import em, tokens

REACH = 5
Z = np.linspace(-REACH, REACH, 401)


def value_and_slope(name: str, z: Array) -> tuple[Array, Array]:
    space = Workspace(len(z), z.dtype, TRAINING)
    input = space.tensor((1,), wants_grad=True)
    function = ACTIVATIONS[name](space, input)
    input.value[...], function.output.grad[...] = z, 1
    function.forward()
    function.backward()
    return function.output.value[0], input.grad[0]


class SlopesPlot(Plot[str]):
    """Its value is an activation's name."""

    def __init__(self) -> None:
        summary = tr("The error is multiplied by the slope on its way back.")
        super().__init__(tr("An activation and its slope"), summary)
        self.lines = (Line(self.chart), Line(self.chart))

    def draw(self, name: str) -> None:
        curves, colours = value_and_slope(name, Z), tokens().series[:2]
        heights = linear_scale(float(np.min(curves)), float(np.max(curves)))
        self.chart.frame(exact_scale(-REACH, REACH, 5), heights, "z")
        for line, curve, colour in zip(self.lines, curves, colours, strict=True):
            line.show(Z, curve, colour, dashed=line is self.lines[1])
        function = f"{tr(ACTIVATIONS[name].label)}: g(z)"
        self.legend.show_entries([(colours[0], function), (colours[1], tr("slope g′(z), dashed"))])

    def reading_at(self, point: QPointF, name: str) -> str:
        at = np.abs(Z - point.x()).argmin()
        value, slope = (curve[at] for curve in value_and_slope(name, Z))
        return f"z = {Z[at]:.2f}   g = {value:.3f}   g′ = {slope:.3f}"

    def table(self, name: str) -> Rows:
        return [("z", "value", "slope"), *zip(Z, *value_and_slope(name, Z), strict=True)]


class SlopesFigure(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.choice, self.plot = Combo(), connected(SlopesPlot(), document)
        describe(self.choice, tr("Activation"))
        for name, kind in ACTIVATIONS.items():
            self.choice.addItem(tr(kind.label), name)
        self.choice.setCurrentIndex(self.choice.findData(Sigmoid.name))
        self.choice.currentIndexChanged.connect(self._show)
        self.choice.setFixedWidth(em(9))
        self.summary = label(wrap=True)
        self.setLayout(layout := column(row(self.choice, self.summary), self.plot))
        layout.setStretch(1, 1)
        self._show()

    def _show(self) -> None:
        self.plot.show_value(name := self.choice.currentData())
        self.summary.setText(tr(ACTIVATIONS[name].summary))
