"""Notes on data, as text that can be copied."""

import html
from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from engine.data.tables.cautions import is_caution
from engine.messages import Message
from playground.widgets.controls import button
from playground.widgets.layouts import column, row
from playground.widgets.text import label, say, tr
from playground.widgets.theme import em, tokens

_ROW = "<tr><td align=center style='color: {}'>{}</td><td>{}</td></tr>"


class NoteList(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Notes"))
        self.setFrameShape(self.Shape.NoFrame)
        self.setStyleSheet("QTextBrowser { background: transparent }")
        self.document().setDocumentMargin(0)

    def show_notes(self, notes: Sequence[Message]) -> None:
        """Warnings of leaks and imbalance come first, and are marked."""
        marks = {True: (tokens().warning, "▲"), False: (tokens().faint, "•")}
        rows = (
            _ROW.format(*marks[is_caution(note)], html.escape(say(note)))
            for note in sorted(notes, key=lambda note: not is_caution(note))
        )
        self.setHtml(f"<table cellpadding=3>{''.join(rows)}</table>")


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
