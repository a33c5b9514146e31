"""Notes on data, as a list that stays quick however many there are."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from engine.messages import Message
from playground.widgets.controls import button, dot
from playground.widgets.layouts import column, row
from playground.widgets.text import label, say, tr
from playground.widgets.theme import em, tokens


class NoteList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Notes"))
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSelectionMode(self.SelectionMode.NoSelection)

    @property
    def texts(self) -> list[str]:
        return [self.item(index).text() for index in range(self.count())]

    def show_notes(self, notes: Sequence[Message], warnings: Collection[Message] = ()) -> None:
        """Those of the notes that are `warnings` come first."""
        self.clear()
        warned = set(warnings)
        marks = {True: dot(tokens().warning), False: dot(tokens().faint)}
        for note in sorted(notes, key=lambda note: note not in warned):
            self.addItem(QListWidgetItem(marks[note in warned], say(note)))


class NotesDialog(QDialog):
    def __init__(self, parent: QWidget, heading: str, notes: Sequence[Message]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Notes"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.heading, self.notes = label(heading, "strong", wrap=True), NoteList()
        self.notes.show_notes(notes)
        close = button(tr("Close"), self.accept)
        close.setDefault(True)
        self.setLayout(column(self.heading, self.notes, row(None, close), spacing=10, margins=14))
        self.resize(QSize(em(36), em(min(9 + 2.6 * len(notes), 28))).boundedTo(parent.size()))
