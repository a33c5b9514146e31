"""Letting one widget fill the window for a while."""

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QAbstractButton, QSplitterHandle, QWidget

from playground.widgets.theme import icon

STAGE = "stage"
"""The object name of the area that an enlarged widget fills."""


class Enlarger(QObject):
    """Goes back by itself when its widget is hidden, or the window would stay bare."""

    toggled = Signal(bool)

    def __init__(self, widget: QWidget, button: QAbstractButton) -> None:
        super().__init__(widget)
        self._widget, self._button = widget, button
        self._hidden: list[QWidget] = []
        button.clicked.connect(self.toggle)

    @property
    def is_on(self) -> bool:
        return bool(self._hidden)

    def toggle(self) -> None:
        hidden, self._hidden = self._hidden, []
        for other in hidden:
            other.show()
        if hidden:
            self._widget.removeEventFilter(self)
        else:
            self._hidden = _hide_all_but(self._widget)
            self._widget.installEventFilter(self)
        self._button.setIcon(icon("shrink" if self.is_on else "enlarge"))
        self.toggled.emit(self.is_on)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide and self.is_on and not event.spontaneous():
            self.toggle()
        return False


def _hide_all_but(widget: QWidget) -> list[QWidget]:
    """Hide what shares the stage with `widget`, and return it for showing again."""
    hidden = []
    while widget.objectName() != STAGE and (parent := widget.parentWidget()):
        for other in parent.children():
            rival = other is not widget and not isinstance(other, QSplitterHandle)
            if rival and isinstance(other, QWidget) and other.isVisible():
                other.hide()
                hidden.append(other)
        widget = parent
    return hidden
