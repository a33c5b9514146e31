"""Typing a row's values: one at a time beside its reasons, or all of them in a form."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QFormLayout, QStyleOptionComboBox, QWidget

from engine.messages import InputError
from playground.widgets.controls import COMBO_MARGINS, Combo, ValueField, button
from playground.widgets.layouts import column, row, scrolling
from playground.widgets.text import describe, label, say, tr
from playground.widgets.theme import em

MOST_LISTED = 50


class TextEditor(ValueField):
    typed = Signal(str, str)
    """The column's name, and the text."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.setPlaceholderText(tr("no value"))
        self.editingFinished.connect(self._finish)

    def show_text(self, text: str) -> None:
        if not (self.hasFocus() and self.isModified()):
            self.setText(text)
            self.setCursorPosition(0)

    def _finish(self) -> None:
        if self.isModified():
            self.setModified(False)
            self.typed.emit(self.name, self.text())


class LevelEditor(Combo):
    typed = Signal(str, str)

    def __init__(self, name: str, levels: Sequence[str]) -> None:
        super().__init__()
        self.name = name
        for level in levels:
            self.addItem(level or tr("no value"), level)
        self.activated.connect(self._finish)

    def show_text(self, text: str) -> None:
        if self.findData(text) < 0:
            self.addItem(text or tr("no value"), text)
        self.setCurrentIndex(self.findData(text))

    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        """Long categories often begin alike, so the middle is what gives way."""
        super().initStyleOption(option)
        cut, room = Qt.TextElideMode.ElideMiddle, self.width() - COMBO_MARGINS
        option.currentText = self.fontMetrics().elidedText(self.currentText(), cut, room)

    def text(self) -> str:
        return str(self.currentData())

    def _finish(self) -> None:
        self.typed.emit(self.name, self.text())


Editor = TextEditor | LevelEditor


def editor_for(name: str, levels: Sequence[str]) -> Editor:
    editor = LevelEditor(name, levels) if 0 < len(levels) <= MOST_LISTED else TextEditor(name)
    describe(editor, name, tr("Change {name} to see what happens to the answer.", name=name))
    return editor


class RowForm(QDialog):
    def __init__(
        self,
        parent: QWidget,
        values: Mapping[str, str],
        levels: Mapping[str, Sequence[str]],
        use: Callable[[dict[str, str]], None],
    ) -> None:
        """`use` is given the changed values, and may refuse one by raising InputError."""
        super().__init__(parent)
        self._values, self._use = values, use
        self.setWindowTitle(tr("Try a row"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.editors = {name: editor_for(name, levels[name]) for name in values}
        form = QFormLayout()
        for name, editor in self.editors.items():
            editor.show_text(values[name])
            caption = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, em(13))
            form.addRow(label(caption), editor)
        self.fault = label(role="error", wrap=True)
        self.go = button(tr("Explain"), self.accept, role="accent")
        self.go.setDefault(True)
        buttons = row(None, button(tr("Cancel"), self.reject), self.go)
        self.setLayout(column(scrolling(form), self.fault, buttons, margins=12))
        self.resize(em(28), min(em(6.5 + 2.1 * len(values)), em(33)))

    def accept(self) -> None:
        texts = {name: editor.text() for name, editor in self.editors.items()}
        try:
            self._use({name: text for name, text in texts.items() if text != self._values[name]})
        except InputError as error:
            self.fault.setText(say(error.message))
        else:
            super().accept()
