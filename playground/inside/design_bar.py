"""The data, the depth and the widths, one click away from the picture."""

from PySide6.QtWidgets import QFrame, QSizePolicy

from engine.data.bundled import BUNDLED
from engine.data.dataset import DataSettings
from engine.data.generated import PATTERNS
from engine.data.sources import find_source
from engine.design import edits, stack
from engine.design.graph import MAX_NODES
from playground.inside.counter import captioned
from playground.member_chooser import MemberChooser
from playground.state.data_changes import change_data
from playground.state.training import Training
from playground.widgets.controls import Combo, Stepper
from playground.widgets.layouts import row
from playground.widgets.text import describe, say, tr
from playground.widgets.theme import set_in_em


class DesignBar(QFrame):
    def __init__(self, training: Training) -> None:
        super().__init__()
        self.document, self.member = training.document, MemberChooser(training)
        self.data, self.layers = Combo(), Stepper()
        self.data.setMinimumContentsLength(8)
        describe(self.data, tr("Data"), tr("A built-in set. The Build screen opens your own."))
        for name in (*PATTERNS, *BUNDLED):
            self.data.addItem(say(find_source(name).title), name)
        self.data.activated.connect(self._choose_data)
        describe(self.layers, tr("Depth"), tr("How many hidden Dense layers there are."))
        self.layers.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        set_in_em(self.layers.setFixedWidth, 4.8)
        self.layers.stepped.connect(self._step_depth)
        self.layers.typed.connect(self._type_depth)
        self.setLayout(row(self.data, captioned(self.layers), self.member, spacing=10))

    def refresh(self) -> None:
        self.member.refresh()
        title = say(self.document.project.data.source.title)
        self.data.setPlaceholderText(title)
        self.data.setCurrentIndex(self.data.findText(title))
        self.layers.show_text(str(len(stack.dense_layers(self.document.design))))

    def widen(self, node_id: str, steps: int) -> None:
        design = self.document.design
        if node_id in design and (width := edits.width_of(design[node_id])):
            widths = {node_id: edits.stepped_width(width, steps)}
            self.document.attempt(tr("Change width"), lambda design: edits.resize(design, widths))

    def _choose_data(self) -> None:
        change_data(self.document, DataSettings(source=find_source(self.data.currentData())))

    def _step_depth(self, steps: int) -> None:
        self._set_depth(len(stack.dense_layers(self.document.design)) + steps)

    def _type_depth(self, text: str) -> None:
        if text.isdecimal() and len(text) < 9:
            self._set_depth(int(text))
        self.refresh()

    def _set_depth(self, depth: int) -> None:
        depth = min(max(depth, 0), MAX_NODES)
        self.document.attempt(tr("Change depth"), lambda design: stack.set_depth(design, depth))
