"""A rival's width and depth, one click away."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.design import edits
from engine.design.stack import dense_layers
from engine.messages import InputError
from engine.project import Project
from engine.runs.rivals import depth_of
from engine.runs.trials import varied
from playground.compare.variations import Edit
from playground.widgets.controls import Stepper
from playground.widgets.layouts import column
from playground.widgets.text import describe, tr

MOST_STEPPERS, SPACING = 6, 4


def _whole(text: str) -> int:
    digits = "".join(text.replace(",", "").split()[:1])
    if not digits.isdecimal() or len(digits) > 9:
        raise InputError("{value} is not a whole number.", value=text)
    return int(digits)


class LayerSteppers(QWidget):
    """Each hidden layer has a stepper while there is room. Otherwise one serves them all."""

    def __init__(self, edit: Callable[[str, Edit, bool], None]) -> None:
        """`edit` is also told whether the change is meant to alter the number of parameters."""
        super().__init__()
        self._edit, self._project = edit, Project()
        self._groups: list[list[str]] = []
        self.widths, self.layers = [Stepper() for _ in range(MOST_STEPPERS)], Stepper()
        for place, stepper in enumerate(self.widths):
            describe(stepper, tr("Units"), tr("How many neurons the layer has."))
            stepper.stepped.connect(partial(self._step_width, place))
            stepper.typed.connect(partial(self._type_width, place))
        describe(self.layers, tr("Hidden layers"), tr("Add or remove a hidden layer."))
        self.layers.stepped.connect(self._step_depth)
        self.layers.typed.connect(self._type_depth)
        self.setLayout(layout := column(self.layers, *self.widths, None, spacing=SPACING))
        layout.setSizeConstraint(layout.SizeConstraint.SetNoConstraint)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_project(self._project)

    def show_project(self, project: Project) -> None:
        self._project, layers = project, dense_layers(project.design)
        room = (self.height() + SPACING) // (self.layers.sizeHint().height() + SPACING) - 1
        ids = [node.id for node in layers]
        self._groups = [[i] for i in ids] if len(ids) <= min(max(room, 1), MOST_STEPPERS) else [ids]
        self.layers.show_text(
            tr("1 layer") if len(ids) == 1 else tr("{count} layers", count=len(ids))
        )
        for place, stepper in enumerate(self.widths):
            stepper.setVisible(place < len(self._groups))
        for stepper, group in zip(self.widths, self._groups, strict=False):
            widths = {edits.width_of(project.design[node_id]) for node_id in group}
            each = tr("{width} each") if len(group) > 1 else "{width}"
            stepper.show_text(each.format(width=widths.pop()) if len(widths) == 1 else tr("mixed"))

    def _resize(self, place: int, width: Callable[[int], int]) -> None:
        def resized(project: Project) -> Project:
            design = project.design
            widths = {i: width(edits.width_of(design[i]) or 1) for i in self._groups[place]}
            return project.changed(design=edits.resize(design, widths))

        if place < len(self._groups):
            self._edit(tr("Units"), resized, True)

    def _step_width(self, place: int, steps: int) -> None:
        self._resize(place, lambda width: edits.stepped_width(width, steps))

    def _type_width(self, place: int, text: str) -> None:
        self._resize(place, lambda _: _whole(text))

    def _set_depth(self, depth: Callable[[int], int]) -> None:
        self._edit(tr("Hidden layers"), lambda p: varied(p, {"depth": depth(depth_of(p))}), False)

    def _step_depth(self, steps: int) -> None:
        self._set_depth(lambda depth: max(depth + steps, 0))

    def _type_depth(self, text: str) -> None:
        self._set_depth(lambda _: _whole(text))
