"""The list of shortcuts, and About."""

from collections.abc import Iterable
from importlib.metadata import version

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QMessageBox, QWidget

from playground.widgets.layouts import column
from playground.widgets.text import tr
from playground.widgets.theme import em


def _gestures() -> list[tuple[str, str]]:
    return [
        (tr("Add a node by name"), tr("Tab, or double-click the canvas")),
        (tr("Leave the canvas"), tr("Shift+Tab")),
        (tr("Select the next or previous node"), "→  ←"),
        (tr("Select several nodes"), tr("Drag on the canvas, or Shift+click")),
        (tr("Widen or narrow"), tr("+ and −, or drag the number")),
        (tr("Type a width"), tr("A digit, Enter, or double-click the number")),
        (tr("Connect"), tr("Drag from a node's dot")),
        (tr("Rewire or disconnect"), tr("Drag a wire near its end")),
        (tr("Pan"), tr("Drag with the right or middle button, or with Space")),
        (tr("Zoom"), tr("Wheel")),
        (tr("Cancel a drag"), tr("Esc")),
    ]


def show_shortcuts(parent: QWidget, actions: Iterable[QAction]) -> None:
    from playground.widgets.table import Table

    keys = [
        (action.iconText(), action.shortcut().toString(QKeySequence.SequenceFormat.NativeText))
        for action in actions
        if not action.shortcut().isEmpty()
    ]
    table = Table(tr("Shortcuts"), left=2)
    table.show_rows((tr("To"), tr("Use")), _gestures() + keys)
    table.horizontalHeader().setStretchLastSection(True)
    dialog = QDialog(parent)
    dialog.setWindowTitle(tr("Shortcuts"))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setLayout(column(table, margins=10))
    dialog.resize(em(40), min(em(38), parent.height()))
    dialog.show()


def show_about(parent: QWidget) -> None:
    about = tr("Design neural networks by clicking, watch them learn, and export the weights.")
    QMessageBox.about(
        parent, "MLP Playground", f"MLP Playground {version('mlp-playground')}\n\n{about}"
    )
