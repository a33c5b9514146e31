"""Asking where some data is."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from engine.data.tables.formats import TABLE_FILES
from playground.widgets import dialogs
from playground.widgets.text import tr


def ask_for_data(parent: QWidget, title: str, start: Path, then: Callable[[Path], None]) -> None:
    filters = [tr("All files") + " (*)", tr("Tables") + f" ({TABLE_FILES})"]
    if path := dialogs.ask_file_to_open(parent, title, filters, start):
        then(path)


def ask_for_folder(parent: QWidget, title: str, start: Path, then: Callable[[Path], None]) -> None:
    dialog = QFileDialog(parent, title, str(start))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    dialog.open()
