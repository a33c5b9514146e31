"""Translation, and showing text as text: Qt would read a name such as <b> as markup."""

import html

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtGui import QFont, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from engine.messages import Message

CONTEXT = "playground"
"""Of every text in the catalogues, and the start of their file names."""


def translate(template: str) -> str:
    return QCoreApplication.translate(CONTEXT, template)


def say(message: Message) -> str:
    return message.render(translate)


def tr(template: str, /, **values: object) -> str:
    return say(Message(template, **values))


def verb(word: str) -> str:
    """Translate a command whose English word is also a noun elsewhere, such as Step."""
    return QCoreApplication.translate(CONTEXT, word, "verb")


def with_keys(text: str, keys: str) -> str:
    """Add a shortcut as this system writes it: Ctrl is ⌘ on macOS."""
    shown = QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
    return tr("{text} ({keys})", text=text, keys=shown)


def as_tooltip(text: str) -> str:
    """Escape the text. Being rich text, the result also wraps at a readable width."""
    return "<qt>" + html.escape(text).replace("\n", "<br>") + "</qt>" if text else ""


def describe(widget: QWidget, name: str, tooltip: str = "") -> None:
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(tooltip)
    widget.setToolTip(as_tooltip(tooltip))


def no_mnemonic(text: str) -> str:
    """Buttons and menus would turn & into an underline."""
    return text.replace("&", "&&")


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Return a plain-text label. The roles are those of the style sheet."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("role", role)
    return widget


class FittedLabel(QLabel):
    """One line that shrinks a little where room is short, and is then cut with an ellipsis."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def fitted_font(self) -> QFont:
        font, room = self.font(), self.width() - 4
        needed = max(self.fontMetrics().horizontalAdvance(self.text()), 1)
        if needed > room:
            font.setPointSizeF(font.pointSizeF() * max(0.8, 0.95 * room / needed))
        return font

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.width() - 4
        with QPainter(self) as painter:
            painter.setFont(self.fitted_font())
            text = painter.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


def number_text(value: float) -> str:
    """Three significant digits, without an exponent where that reads better."""
    if 1000 <= abs(value) < 1e7:
        return f"{value:,.0f}"
    return f"{value:.3g}".replace("e-0", "e-").replace("e+0", "e").replace("e+", "e")
