"""The design as PyTorch code, which follows every edit."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFontDatabase, QShowEvent
from PySide6.QtWidgets import QApplication, QFrame, QPlainTextEdit

from engine.export.torch import torch_code
from engine.messages import InputError, Message
from playground.build.highlighter import Highlighter
from playground.state.document import Document
from playground.widgets.controls import button
from playground.widgets.layouts import column, row
from playground.widgets.text import describe, label, say, tr
from playground.widgets.theme import set_in_em, theme, tokens

DELAY_MS = 80
"""The code waits for a pause in the edits, so that it never slows a drag."""


def code_of(document: Document) -> str:
    """Raises InputError if the design is unfinished."""
    run = document.run
    encoders = [fold.encoder for fold in run.dataset.folds] if run.dataset else run.data.encoders
    return torch_code(document.project, run.data.signatures, encoders)


class CodeView(QFrame):
    def __init__(self, document: Document, save: Callable[[], object]) -> None:
        super().__init__()
        self.document = document
        self._timer = QTimer(self, interval=DELAY_MS, singleShot=True)
        self._timer.timeout.connect(self.refresh)
        document.changed.connect(self._schedule)

        self.text = QPlainTextEdit(readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        flags = Qt.TextInteractionFlag
        self.text.setTextInteractionFlags(
            flags.TextSelectableByMouse | flags.TextSelectableByKeyboard
        )
        describe(self.text, tr("PyTorch code"))
        self._highlighter = Highlighter(self.text.document())
        self.problem = label(role="muted", wrap=True)
        self.problem.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.copy = button(tr("Copy"), self._copy, tr("Copy the whole file."))
        self.save = button(tr("Save…"), save, tr("Save the code as a Python file."))
        words = tr("This network, its preprocessing and its training, for PyTorch.")
        self._hint = label(words, "caption", wrap=True)
        layout = row(spacing=12, margins=10)
        layout.addWidget(self.text, 1)
        layout.addWidget(self.problem, 1)
        layout.addLayout(column(self.copy, self.save, self._hint, None))
        self.setLayout(layout)
        theme().changed.connect(self._restyle)
        self._restyle()
        # The network is what people come for, and it stands below the imports.
        QTimer.singleShot(0, self, self._scroll_to_network)

    def _restyle(self) -> None:
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        self.text.setStyleSheet(
            f"QPlainTextEdit {{ background: {tokens().canvas}; border: none; border-radius: 8px; "
            f"padding: 6px; font: {QApplication.font().pointSizeF()}pt '{family}'; }}"
        )
        set_in_em(self._hint.setFixedWidth, 8)
        self._highlighter.rehighlight()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _scroll_to_network(self) -> None:
        found = self.text.document().find("class Network")
        self.text.verticalScrollBar().setValue(found.blockNumber())

    def _schedule(self) -> None:
        if self.isVisible():
            self._timer.start()

    def refresh(self) -> None:
        try:
            code = code_of(self.document)
        except InputError as error:
            code = ""
            self.problem.setText(tr("There is no code yet. {reason}", reason=say(error.message)))
        self.text.setVisible(bool(code))
        self.problem.setVisible(not code)
        for action in (self.copy, self.save):
            action.setEnabled(bool(code))
        if code and code != self.text.toPlainText():
            bars = (self.text.horizontalScrollBar(), self.text.verticalScrollBar())
            places = [bar.value() for bar in bars]
            self.text.setPlainText(code)
            for bar, place in zip(bars, places, strict=True):
                bar.setValue(place)

    def _copy(self) -> None:
        self.refresh()
        if self.copy.isEnabled():
            QApplication.clipboard().setText(self.text.toPlainText())
            self.document.informed.emit(Message("Copied the PyTorch code."))
