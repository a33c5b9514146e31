"""Joins importing, results and prediction to the window."""

from pathlib import Path

from PySide6.QtCore import QObject

from engine.data.dataset import DataSettings
from engine.data.sources import find_source
from engine.messages import InputError
from playground.window.parts import Parts


class OwnData(QObject):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts.window)
        self.parts = parts
        parts.files.data_chosen.connect(self.open)

    def open(self, path: Path) -> None:
        try:
            self.parts.document.change_data(DataSettings(source=find_source(path)))
        except InputError as error:
            self.parts.document.failed.emit(error.message)
