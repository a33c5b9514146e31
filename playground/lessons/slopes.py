"""Each activation beside its slope, as the engine itself computes them."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from engine.layers.activations import ACTIVATIONS, Sigmoid
from engine.layers.operation import TRAINING, Workspace
from engine.shapes import Array
from playground.plots.chart import Chart
from playground.plots.items import Line
from playground.plots.legend import Legend
from playground.plots.scales import exact_scale, linear_scale
from playground.widgets.controls import Combo
from playground.widgets.layouts import column, frame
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


class SlopesFigure(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.choice, self.legend, self.chart = Combo(), Legend(), Chart()
        describe(self.choice, tr("Activation"))
        for name, kind in ACTIVATIONS.items():
            self.choice.addItem(tr(kind.label), name)
        self.choice.setCurrentIndex(self.choice.findData(Sigmoid.name))
        self.choice.currentIndexChanged.connect(self._draw)
        self.summary = label(role="caption", wrap=True)
        self.lines = (Line(self.chart), Line(self.chart))
        self.chart.setFixedHeight(em(10))
        self.chart.setAccessibleName(tr("An activation and its slope"))
        self.chart.hovered.connect(self._hovered)
        plot = frame(column(self.legend, self.chart, spacing=2, margins=8), "plot")
        self.setLayout(column(self.choice, plot, self.summary, spacing=6))
        self._draw()

    def _draw(self) -> None:
        name, colours = self.choice.currentData(), tokens().series[:2]
        self.curves = value_and_slope(name, Z)
        heights = linear_scale(float(np.min(self.curves)), float(np.max(self.curves)))
        self.chart.frame(exact_scale(-REACH, REACH, 5), heights, "z")
        for line, curve, colour in zip(self.lines, self.curves, colours, strict=True):
            line.show(Z, curve, colour, dashed=line is self.lines[1])
        self.legend.show_entries([(colours[0], "g(z)"), (colours[1], tr("slope g′(z), dashed"))])
        self.summary.setText(tr(ACTIVATIONS[name].summary))

    def _hovered(self, point: QPointF | None) -> None:
        if point is None:
            self.legend.show_reading("")
            return
        at = np.abs(Z - point.x()).argmin()
        value, slope = (curve[at] for curve in self.curves)
        self.legend.show_reading(f"z = {Z[at]:.2f}   g = {value:.3f}   g′ = {slope:.3f}")
