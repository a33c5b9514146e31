"""The frame of a side panel."""

from PySide6.QtWidgets import QWidget

from playground.state.document import Document
from playground.widgets.layouts import Part, column
from playground.widgets.text import label


class Section(QWidget):
    def __init__(self, document: Document, title: str) -> None:
        super().__init__()
        self.document = document
        self.heading = label(title, "heading", wrap=True)

    def fill(self, *parts: Part) -> None:
        """Lay out the parts under the heading, and follow the document from now on."""
        self.setLayout(column(self.heading, *parts, spacing=8, margins=(15, 13)))
        self.document.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError
