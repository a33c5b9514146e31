"""The first minute: a line that says what the task is, and a tour that can be ignored."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from engine.data.sources import find_source
from playground.build.feature import Build
from playground.feature import Action, Feature
from playground.state.workbench import OPENING_TEMPLATE, Workbench
from playground.widgets.controls import button, icon_button
from playground.widgets.enlarging import as_tools, hide_for, stage
from playground.widgets.layouts import discard, frame, row
from playground.widgets.terms import link_terms
from playground.widgets.text import label, tr
from playground.widgets.theme import tokens

if TYPE_CHECKING:
    from playground.shell.views import Views

SEEN = "tour_seen"
"""The preference that keeps the line away."""
Stop = tuple[str, Callable[["Views"], QWidget]]


def _stops() -> list[Stop]:
    return [
        (
            tr(
                "The dots are the data. The colour behind them is the network's answer for each "
                "place. It starts as a guess, since the weights are random."
            ),
            lambda views: views.feature(Build).prediction,
        ),
        (
            tr("Press Train. At each step the weights move a little, to lower the loss."),
            lambda views: views.run_bar.train,
        ),
        (
            tr(
                "The loss says how wrong the answers are. The validation curve is for rows that "
                "are never trained on, so it is the one to trust."
            ),
            lambda views: views.feature(Build).loss,
        ),
        (
            tr(
                "This is the network. − and + change a layer's number of units, and + on a wire "
                "adds a layer. How small can it be and still learn?"
            ),
            lambda views: views.feature(Build).editor,
        ),
        (
            tr(
                "Inside shows every unit at work, Compare trains rivals side by side, and Results "
                "scores the model. Click an underlined word, or press F1, for the glossary."
            ),
            lambda views: cast(QWidget, views.run_bar.screens["build"].parentWidget()),
        ),
    ]


class Outline(QWidget):
    """Runs along the edge of a widget, and lets the mouse through."""

    def __init__(self, target: QWidget) -> None:
        super().__init__(target)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        target.installEventFilter(self)
        self.resize(target.size())
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.resize(watched.size())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(tokens().text), 3))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5), 6, 6)


class Tour(Feature):
    def __init__(self, workbench: Workbench, window: QWidget) -> None:
        super().__init__(workbench, window)
        self.stop: int | None = None
        self.outline: Outline | None = None
        self.text = label(wrap=True)
        self.onward = button("", self._go_on, role="small")
        hint = tr("Short experiments that teach how networks learn (F4).")
        self.lessons = button(tr("Lessons"), self._open_lessons, hint, "small")
        self.dismiss = icon_button("close", tr("Dismiss. Help › Tour brings it back."), self._end)
        layout = row(self.text, self.onward, self.lessons, self.dismiss, margins=(14, 3))
        layout.setStretch(0, 1)
        self.strip = frame(layout, "welcome")
        link_terms(self.text)

    def strips(self) -> Sequence[QWidget]:
        return [self.strip]

    def actions(self) -> Sequence[Action]:
        is_own = not self.workbench.is_practice
        return [Action("help/help", "tour", tr("Tour"), self._begin, enabled=lambda: is_own)]

    def connect_actions(self, actions: dict[str, object]) -> None:
        self.strip.setParent(self._views)
        as_tools(self.strip)
        for signal in (self.document.changed, self.workbench.navigation.changed, stage().changed):
            signal.connect(self._refresh)
        self._refresh()

    @property
    def _views(self) -> Views:
        return cast("Views", self.parent())

    def _begin(self) -> None:
        self.workbench.navigation.show("build", "live")
        self.stop = None
        self._go_on()

    def _go_on(self) -> None:
        if self.stop == len(_stops()) - 1:
            self._end()
        else:
            self.stop = 0 if self.stop is None else self.stop + 1
            self.workbench.navigation.show("build", "live")

    def _end(self) -> None:
        self.stop = None
        self.workbench.preferences.set(SEEN, True)
        self._refresh()

    def _open_lessons(self) -> None:
        self._views.menus.actions["lessons"].trigger()

    def _refresh(self) -> None:
        workbench, source = self.workbench, self.document.project.data.source
        is_new = not (workbench.is_practice or workbench.preferences.flag(SEEN))
        welcomes = is_new and source.title == find_source(OPENING_TEMPLATE).title
        is_shown = workbench.navigation.screen == "build" and (welcomes or self.stop is not None)
        hide_for("tour", self.strip, not is_shown)
        if self.outline:
            discard(self.outline)
            self.outline = None
        if self.stop is None:
            self.text.setText(
                tr(
                    "The task: teach this network to tell the blue spiral from the orange one. "
                    "Press Train, and watch Prediction."
                )
            )
            self.onward.setText(tr("Take the tour"))
        elif is_shown and not stage().is_bare:
            text, target = (stops := _stops())[self.stop]
            self.text.setText(f"{self.stop + 1}/{len(stops)}   {text}")
            self.onward.setText(tr("Finish") if self.stop == len(stops) - 1 else tr("Next"))
            self.outline = Outline(target(self._views))
        self.onward.setAccessibleName(self.onward.text())
