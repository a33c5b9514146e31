"""Joins the views of a network's inside to the window."""

from collections.abc import Callable
from functools import cached_property
from typing import Generic, TypeVar

from PySide6.QtCore import QObject
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.analysis.timeline import TimelineRecorder
from playground.document.training import Training
from playground.inside.layers_view import LayersView
from playground.inside.neurons_view import NeuronsView
from playground.inside.steps_view import StepsView
from playground.widgets.layouts import column
from playground.widgets.text import tr
from playground.window.parts import Parts

V = TypeVar("V", bound=QWidget)


class Page(QWidget, Generic[V]):
    """Builds its view when it is first shown or asked for, so that the window opens fast."""

    def __init__(self, build: Callable[[Training], V], training: Training) -> None:
        super().__init__()
        self._build, self._training = build, training
        self.setLayout(layout := column())
        self._layout = layout
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @cached_property
    def view(self) -> V:
        self._layout.addWidget(view := self._build(self._training))
        return view

    def showEvent(self, event: QShowEvent) -> None:
        self.view.show()


class Inspecting(QObject):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts.window)
        training, workspace = parts.training, parts.workspace
        # The past cannot be measured later, so it is recorded even while nothing shows it.
        training.want(self, [TimelineRecorder])
        self.layers, self.neurons = Page(LayersView, training), Page(NeuronsView, training)
        self.steps = Page(StepsView, training)
        workspace.add_tab("layers", self.layers, tr("Layers"))
        workspace.add_tab("neurons", self.neurons, tr("Neurons"))
        workspace.add_tab("steps", self.steps, tr("Step-through"))
