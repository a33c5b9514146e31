"""Giving the pictures more room: one view can fill the window, and Present puts the tools away."""

from functools import cache

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QSplitterHandle, QWidget

from playground.widgets.controls import icon_button
from playground.widgets.text import tr
from playground.widgets.theme import icon

STAGE = "stage"
"""The object name of the area that an enlarged widget fills."""


def hide_for(reason: str, widget: QWidget, hidden: bool = True) -> None:
    """A widget that was hidden for several reasons comes back when the last has gone."""
    before = set(str(widget.property("hidden_for") or "").split())
    reasons = before | {reason} if hidden else before - {reason}
    widget.setProperty("hidden_for", " ".join(reasons))
    if bool(reasons) != bool(before):
        widget.setHidden(bool(reasons))


class Stage(QObject):
    """What any view may need to know of the window, or ask of it."""

    changed = Signal()
    figure_wanted = Signal(object)
    """A Figure that the user wants to copy or save."""
    term_wanted = Signal(QWidget, str)
    """The widget whose link to the glossary was clicked, and the term's id."""

    def __init__(self) -> None:
        super().__init__()
        self.is_bare = False
        """Whether the tools are put away."""
        self.enlarged: list[Enlarger] = []

    def set_bare(self, is_bare: bool) -> None:
        self.is_bare = is_bare
        self.changed.emit()


@cache
def stage() -> Stage:
    return Stage()


class _Tool(QObject):
    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._widget = widget
        stage().changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        hide_for("present", self._widget, stage().is_bare)


def as_tools(*widgets: QWidget) -> None:
    """Declare that an audience need not see these, so that Present puts them away."""
    for widget in widgets:
        _Tool(widget)


class Enlarger(QObject):
    """Goes back with Esc, and by itself when its widget is hidden, or the window would be bare."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._widget, self._hidden = widget, list[QWidget]()
        self.button = icon_button("enlarge", tr("Fill the window, or go back"), self.toggle)
        self._escape = QShortcut(QKeySequence.StandardKey.Cancel, widget, self.toggle)
        self._escape.setEnabled(False)

    @property
    def is_on(self) -> bool:
        return self in stage().enlarged

    def toggle(self) -> None:
        reason = str(id(self))
        if self.is_on:
            stage().enlarged.remove(self)
            self._widget.removeEventFilter(self)
        else:
            stage().enlarged.append(self)
            self._hidden = _others_on_stage(self._widget)
            self._widget.installEventFilter(self)
        for other in self._hidden:
            hide_for(reason, other, self.is_on)
        self.button.setIcon(icon("shrink" if self.is_on else "enlarge"))
        for each in (self, *stage().enlarged):  # Esc undoes the latest
            each._escape.setEnabled(each in stage().enlarged[-1:])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide and self.is_on and not event.spontaneous():
            self.toggle()
        return False


def _others_on_stage(widget: QWidget) -> list[QWidget]:
    others = []
    while widget.objectName() != STAGE and (parent := widget.parentWidget()):
        for other in parent.children():
            rival = other is not widget and not isinstance(other, QSplitterHandle)
            if rival and isinstance(other, QWidget):
                others += [other] if other.isVisible() or other.property("hidden_for") else []
        widget = parent
    return others
