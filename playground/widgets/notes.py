"""Notes on data, as text that can be copied."""

import html
from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt, QUrl, Signal
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from engine.data.cautions import Caution
from engine.data.tables.questions import Answer, answers_to
from engine.messages import Message
from playground.widgets.controls import button
from playground.widgets.layouts import column, row
from playground.widgets.text import label, say, tr
from playground.widgets.theme import em, tokens

_ROW = "<tr><td align=center style='color: {}'>{}</td><td>{}</td></tr>"
_LINK = "<a href='answer:{}' style='color: {}; font-weight: 600'>{}</a>"


class NoteList(QTextBrowser):
    """Cautions come first and are marked. Those that are questions offer their answers as links."""

    answered = Signal(object, object)
    """A Caution, and the Answer that was clicked."""

    def __init__(self, answerable: bool = True) -> None:
        super().__init__(openLinks=False)
        self._answerable = answerable
        self.offered: list[tuple[Caution, Answer]] = []
        self.anchorClicked.connect(self._answer)
        self.setAccessibleName(tr("Notes"))
        self.setFrameShape(self.Shape.NoFrame)
        self.setStyleSheet("QTextBrowser { background: transparent }")
        self.document().setDocumentMargin(0)

    def show_notes(self, notes: Sequence[Message], cautions: Sequence[Caution] = ()) -> None:
        self.offered = []
        grave = [html.escape(say(c.message)) + self._links(c) for c in cautions]
        said = {caution.message for caution in cautions}
        rows = [_ROW.format(tokens().warning, "▲", text) for text in grave]
        rows += [
            _ROW.format(tokens().faint, "•", html.escape(say(note)))
            for note in notes
            if note not in said
        ]
        self.setHtml(f"<table cellpadding=3>{''.join(rows)}</table>")

    def _links(self, caution: Caution) -> str:
        links = []
        for answer in answers_to(caution) if self._answerable else ():
            text = html.escape(say(answer.label)).replace(" ", "&nbsp;")
            links.append(_LINK.format(len(self.offered), tokens().accent, text))
            self.offered.append((caution, answer))
        return "<br>" + " &nbsp;·&nbsp; ".join(links) if links else ""

    def _answer(self, link: QUrl) -> None:
        self.answered.emit(*self.offered[int(link.path())])


class NotesDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        heading: str,
        notes: Sequence[Message],
        cautions: Sequence[Caution] = (),
        on_answer: Callable[[Caution, Answer], None] | None = None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Notes"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.heading, self.notes = label(heading, "strong", wrap=True), NoteList(bool(on_answer))
        self.notes.show_notes(notes, cautions)
        if on_answer:
            self.notes.answered.connect(self.accept)
            self.notes.answered.connect(on_answer)
        close = button(tr("Close"), self.accept)
        close.setDefault(True)
        self.body = column(self.heading, self.notes, row(None, close), spacing=10, margins=14)
        self.setLayout(self.body)
        height = min(9 + 2.6 * (len(notes) + len(cautions)), 28)
        self.resize(QSize(em(36), em(height)).boundedTo(parent.size()))
