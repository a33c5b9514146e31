"""The middle of the window: palette, canvas and parameter bar."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from engine.layers import HIDDEN_LAYERS
from playground.build.editor.badges import Badges
from playground.build.editor.canvas import Canvas
from playground.build.editor.palette import Chip
from playground.build.editor.parameter_bar import ParameterBar
from playground.build.editor.scene import Scene
from playground.member_chooser import MemberChooser
from playground.state.training import Training
from playground.widgets.controls import button
from playground.widgets.enlarging import as_tools
from playground.widgets.figure import Figure, figure_button, paint_title
from playground.widgets.layouts import FlowLayout, column, frame, row, rule
from playground.widgets.text import tr

KEEP_SHAPE = Qt.AspectRatioMode.KeepAspectRatio


class GraphEditor(QWidget, Figure):
    figure_room = (44, 24)

    def __init__(self, training: Training) -> None:
        super().__init__()
        self.document = training.document
        self.canvas = Canvas(self.document)
        self.badges = Badges(self.canvas.graph, training)
        self.chips = {name: Chip(kind, self.canvas) for name, kind in HIDDEN_LAYERS.items()}
        self.arrange_button = button(
            tr("Arrange"), self.arrange, tr("Lay out all nodes afresh."), "flat"
        )
        hint = tr("Show the whole graph. The wheel zooms, and the right or middle button pans.")
        self.fit_button = button(tr("Fit"), self.canvas.fit, hint, "flat")
        self.member = MemberChooser(training)
        self.parameters = ParameterBar(self.document, self.member)
        self.member.refresh()

        self.save_button = figure_button(self)
        buttons = (self.arrange_button, self.fit_button, self.save_button)
        tools = row(FlowLayout(*self.chips.values(), spacing=3), *buttons, spacing=2)
        tools.setContentsMargins(10, 10, 6, 4)
        tools.setStretch(0, 1)
        for each in buttons:
            tools.setAlignment(each, Qt.AlignmentFlag.AlignTop)
        as_tools(palette := frame(tools, "canvas"))
        layout = column(palette, self.canvas, rule(), self.parameters, spacing=0)
        layout.setStretchFactor(self.canvas, 1)
        self.setLayout(layout)

    def arrange(self) -> None:
        self.canvas.commands.arrange()
        self.canvas.fit()

    def figure_title(self) -> str:
        return tr("The network")

    def paint_figure(self, painter: QPainter, size: QSizeF) -> None:
        """Draw a scene of its own: in full detail, with no buttons and nothing cached."""
        scene = Scene(self.document, self)
        for item in scene.items():
            item.setCacheMode(item.CacheMode.NoCache)
        for node_id, item in scene.nodes.items():
            item.bars = self.canvas.graph.nodes[node_id].bars
            item.card = replace(item.card, resizable=False)
        for wire in scene.wires.values():
            wire.badge.has_plus = False
            (pen := wire.pen()).setCosmetic(False)
            wire.setPen(pen)
        remark = tr("{count:,} parameters", count=self.document.survey.parameters)
        if any(item.bars for item in scene.nodes.values()):
            remark += " · " + tr("bars: how each node's values are spread")
        area = paint_title(painter, size, self.figure_title(), remark)
        extent = scene.extent.adjusted(-10, -10, 10, 10)
        place = QRectF(QPointF(), extent.size().scaled(area.size(), KEEP_SHAPE))
        place.moveCenter(area.center())
        scene.render(painter, place, extent)
        scene.deleteLater()
