"""Inside: how does it compute, and what has it learned?"""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from playground.feature import Action, Feature, Screen, Tab
from playground.inside.diagram import Diagram
from playground.inside.neurons_view import NeuronsView
from playground.inside.steps_view import StepsView
from playground.state.workbench import Workbench
from playground.widgets.page import Page
from playground.widgets.text import tr


class Inside(Feature):
    def __init__(self, workbench: Workbench, window: QWidget) -> None:
        super().__init__(workbench, window)
        self.neurons = Page(partial(NeuronsView, self.training))
        self.steps = Page(partial(StepsView, self.training))
        self.diagram = Page(partial(Diagram, self.training))

    def screens(self) -> Sequence[Screen]:
        tabs = [
            Tab("neurons", tr("Neurons"), self.neurons),
            Tab("steps", tr("Step-through"), self.steps),
            Tab("diagram", tr("Diagram"), self.diagram),
        ]
        question = tr("How does it compute, and what has it learned?")
        return [Screen("inside", tr("Inside"), question, tabs)]

    def actions(self) -> Sequence[Action]:
        text = tr("Export the neuron diagram…")
        export = partial(
            self.export_picture, text, lambda path: self.diagram.view.save_picture(path)
        )
        return [Action("file/pictures", "export-diagram", text, export)]
