"""Joins the views of a network's inside to the window."""

from functools import partial

from PySide6.QtCore import QObject

from engine.probes.timeline import TimelineRecorder
from playground.build.layers.layers_view import LayersView
from playground.inside.neurons_view import NeuronsView
from playground.inside.steps_view import StepsView
from playground.shell.parts import Parts
from playground.widgets.page import Page
from playground.widgets.text import tr


class Inspecting(QObject):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts.window)
        training, workspace = parts.training, parts.workspace
        # The past cannot be measured later, so it is recorded even while nothing shows it.
        training.want(self, [TimelineRecorder])
        self.layers = Page(partial(LayersView, training))
        self.neurons = Page(partial(NeuronsView, training))
        self.steps = Page(partial(StepsView, training))
        workspace.add_tab("layers", self.layers, tr("Layers"))
        workspace.add_tab("neurons", self.neurons, tr("Neurons"))
        workspace.add_tab("steps", self.steps, tr("Step-through"))
