"""The middle of the window: palette, canvas and parameter bar."""

from pathlib import Path

from PySide6.QtCore import QRectF, Qt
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
from playground.widgets.layouts import FlowLayout, column, frame, row, rule
from playground.widgets.pictures import save_picture
from playground.widgets.text import tr


class GraphEditor(QWidget):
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

        tools = row(
            FlowLayout(*self.chips.values()), self.arrange_button, self.fit_button, spacing=2
        )
        tools.setContentsMargins(14, 10, 8, 4)
        tools.setStretch(0, 1)
        for each in (self.arrange_button, self.fit_button):
            tools.setAlignment(each, Qt.AlignmentFlag.AlignTop)
        as_tools(palette := frame(tools, "canvas"))
        layout = column(palette, self.canvas, rule(), self.parameters, spacing=0)
        layout.setStretchFactor(self.canvas, 1)
        self.setLayout(layout)

    def arrange(self) -> None:
        self.canvas.commands.arrange()
        self.canvas.fit()

    def save_picture(self, path: Path) -> None:
        """Draw a scene of its own: in full detail, with nothing selected and nothing cached."""
        scene = Scene(self.document, self)
        for item in scene.items():
            item.setCacheMode(item.CacheMode.NoCache)
        for node_id, item in scene.nodes.items():
            item.bars = self.canvas.graph.nodes[node_id].bars
        area = scene.extent.adjusted(-28, -20, 28, 20)

        def draw(painter: QPainter) -> None:
            scene.render(painter, QRectF(0, 0, area.width(), area.height()), area)

        try:
            save_picture(path, area.size().toSize(), draw)
        finally:
            scene.deleteLater()
