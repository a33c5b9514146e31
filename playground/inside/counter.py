"""Small controls for the views' bars."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from playground.widgets.controls import Stepper
from playground.widgets.layouts import frame, row
from playground.widgets.text import describe, label
from playground.widgets.theme import set_in_em


class Counter(Stepper):
    """Picks one of `count` things, going round at the ends. People count from 1, `index` from 0."""

    changed = Signal()

    def __init__(self, name: str, tooltip: str, index: int = 0) -> None:
        super().__init__()
        self.index, self.count = index, 1
        describe(self, name, tooltip)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        set_in_em(self.setFixedWidth, 5.4)
        self.show_text(str(index + 1))
        self.stepped.connect(self._stepped)
        self.typed.connect(self._typed)

    def limit(self, count: int) -> None:
        self.count = count
        if self.index >= count:
            self.index = 0
            self.show_text("1")

    def choose(self, index: int) -> None:
        self.index = index % self.count
        self.show_text(str(self.index + 1))
        self.changed.emit()

    def _stepped(self, steps: int) -> None:
        self.choose(self.index + steps)

    def _typed(self, text: str) -> None:
        is_number = text.isdecimal() and len(text) < 12
        self.choose(min(max(int(text), 1), self.count) - 1 if is_number else self.index)


def captioned(control: QWidget) -> QWidget:
    """Put a control's name before it."""
    caption = label(control.accessibleName(), "muted")
    caption.setToolTip(control.toolTip())
    group = frame(row(caption, control, spacing=6))
    set_in_em(group.setMinimumHeight, 1.75)
    return group
