"""Joins the lessons to the window."""

from PySide6.QtCore import QObject

from playground.window.parts import Parts


class Teaching(QObject):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts.window)
        self.parts = parts
