"""The menu bar, and with it every shortcut, made from the features' actions."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from playground.feature import Action
from playground.widgets.text import tr


def _layout() -> dict[str, tuple[str, tuple[str, ...]]]:
    """Return each menu's title and groups."""
    return {
        "file": (tr("&File"), ("open", "save", "weights", "other-forms", "pictures", "quit")),
        "edit": (tr("&Edit"), ("history", "nodes")),
        "view": (tr("&View"), ("screens", "graph", "colours", "text")),
        "network": (tr("&Network"), ("nodes", "whole")),
        "training": (tr("&Training"), ("run", "runs")),
        "lessons": (tr("&Lessons"), ("lessons", "files")),
        "help": (tr("&Help"), ("help",)),
    }


class Menus(QObject):
    def __init__(self, bar: QMenuBar, declared: Sequence[Action], parent: QWidget) -> None:
        """The menus belong to `parent`, and go with it."""
        super().__init__(parent)
        self.actions: dict[str, QAction] = {}
        self._declared = {action.name: action for action in declared}
        bar.clear()
        for name, (title, groups) in _layout().items():
            bar.addMenu(menu := QMenu(title, parent))
            for group in groups:
                menu.addSeparator()
                for action in (a for a in declared if a.group == f"{name}/{group}"):
                    self.actions[action.name] = _add(menu, action)
        assert self.actions.keys() == self._declared.keys(), "an action names no known group"

    def refresh(self) -> None:
        for name, action in self._declared.items():
            if action.enabled or action.checked:
                _update(self.actions[name], action)


def _add(menu: QMenu, declared: Action) -> QAction:
    if declared.items:
        submenu = menu.addMenu("")
        submenu.aboutToShow.connect(partial(_fill, submenu, declared))
        action = submenu.menuAction()
    else:
        action = menu.addAction("")
        action.setShortcuts([QKeySequence(key) for key in declared.keys])
        action.setCheckable(declared.checked is not None)
        action.triggered.connect(lambda: declared.run())
    _update(action, declared)
    return action


def _fill(menu: QMenu, declared: Action) -> None:
    assert declared.items
    menu.clear()
    for item in declared.items():
        _add(menu, item)


def _update(action: QAction, declared: Action) -> None:
    action.setText(declared.text if isinstance(declared.text, str) else declared.text())
    action.setEnabled(not declared.enabled or bool(declared.enabled()))
    action.setChecked(bool(declared.checked and declared.checked()))
