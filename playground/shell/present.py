"""Present: the pictures and the lesson on the whole screen, worked by a clicker."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QSizePolicy,
    QWidget,
)

from playground.feature import Action, Feature, Screen
from playground.shell.run_bar import RunBar
from playground.state.workbench import Workbench
from playground.widgets.controls import Combo, button, icon_button
from playground.widgets.enlarging import stage
from playground.widgets.layouts import row
from playground.widgets.text import FittedLabel, describe, tr
from playground.widgets.theme import em, theme

Key = Qt.Key


class Present(Feature):
    def actions(self) -> Sequence[Action]:
        preferences = self.workbench.preferences
        return [
            Action(
                "view/text",
                "present",
                tr("Present"),
                preferences.toggle_presenting,
                ["F11"],
                checked=lambda: preferences.presenting,
                button=tr("Show the pictures and the lesson on the whole screen, large (F11)."),
            )
        ]


class PresentBar(QWidget):
    """One thin line in place of the menus and the run bar, whose words it repeats."""

    def __init__(self, workbench: Workbench, screens: Sequence[Screen], run_bar: RunBar) -> None:
        super().__init__()
        self.navigation, self._run_bar, player = workbench.navigation, run_bar, workbench.player
        self.train = button(tr("Train"), player.toggle, run_bar.train.accessibleDescription())
        self.reset = button(tr("Reset"), player.reset, tr("Go back to the first weights."))
        self.screens, self.scores = Combo(), FittedLabel(role="strong")
        self.screens.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.screens.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.screens.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        describe(self.screens, tr("Screen"))
        for screen in screens:
            self.screens.addItem(screen.title, screen.name)
        hint = tr("Show the settings and the other tools, or put them away.")
        self.tools = button(tr("Tools"), lambda: stage().set_bare(not stage().is_bare), hint)
        self.tools.setCheckable(True)
        leave = workbench.preferences.toggle_presenting
        self.leave = icon_button("close", tr("Leave Present (F11 or Esc)"), leave)
        for each in (self.train, self.reset, self.tools):
            each.setProperty("role", "small")
        parts = (self.leave, self.tools, self.screens, self.train, self.reset, self.scores)
        self.setLayout(layout := row(*parts, spacing=6))
        layout.insertSpacing(5, 8)
        layout.setStretchFactor(self.scores, 1)
        self.screens.activated.connect(self._choose_screen)
        for signal in (run_bar.refreshed, self.navigation.changed, stage().changed):
            signal.connect(self._refresh)
        theme().changed.connect(self._refresh)

    def _choose_screen(self) -> None:
        self.navigation.show(self.screens.currentData())

    def showEvent(self, event: QEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        bar = self._run_bar
        self.train.setText(bar.train.text())
        self.train.setMinimumWidth(em(4))
        self.reset.setEnabled(bar.reset.isEnabled())
        self.tools.setChecked(not stage().is_bare)
        self.screens.setCurrentIndex(self.screens.findData(self.navigation.screen))
        shown = [f"{each.name.text()} {each.value.text()}" for each in (bar.epoch, bar.score)]
        self.scores.setText(" ".join([" · ".join(shown), *bar.lag.text().splitlines()]))


class Clicker(QObject):
    """Takes a clicker's keys before any widget can, while the window presents.

    Its arrows send PageDown and PageUp, and its blank-screen button B or a full stop. Its play
    button sends F5 or Shift+F5, and at the next press Esc. So here Shift+F5 does not reset, and
    that Esc pauses and does not leave.
    """

    def __init__(
        self, workbench: Workbench, turn: Callable[[int], object], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.player, self.preferences = workbench.player, workbench.preferences
        self._turn, self._views, self._was_play = turn, parent, False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            return False
        assert isinstance(event, QKeyEvent)
        if not (self._views.isVisible() and (command := self._command(event))):
            return False
        event.accept()
        if kind == QEvent.Type.KeyPress and not event.isAutoRepeat():
            self._was_play = event.key() == Key.Key_F5
            command()
        return True

    def _command(self, event: QKeyEvent) -> Callable[[], object] | None:
        key, is_plain = event.key(), not event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier
        if QApplication.activePopupWidget() or QApplication.mouseButtons() or not is_plain:
            return None
        if key in (Key.Key_PageDown, Key.Key_PageUp):
            return lambda: self._turn(1 if key == Key.Key_PageDown else -1)
        if key == Key.Key_F5:
            return self.player.toggle
        if key == Key.Key_Escape and (self._was_play or self.player.current.playing):
            return self.player.pause
        if isinstance(QApplication.focusWidget(), QLineEdit | QAbstractSpinBox | QComboBox):
            return None
        if key in (Key.Key_B, Key.Key_Period):
            return self.player.toggle
        if key == Key.Key_Escape and not stage().enlarged:
            return self.preferences.toggle_presenting
        return None
