"""The verdict, in a strip across the screen."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from playground.widgets.layouts import row
from playground.widgets.text import as_tooltip, label
from playground.widgets.theme import em, faded, font, theme, tokens


class Banner(QFrame):
    """Its height is fixed, so that nothing moves when the sentence changes."""

    def __init__(self) -> None:
        super().__init__()
        self.text, self._is_decided = label(wrap=True), False
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setObjectName("verdict")
        self.setLayout(row(self.text, margins=(14, 0)))
        theme().changed.connect(self._restyle)
        self._restyle()

    def say(self, text: str, is_decided: bool = False) -> None:
        self.text.setText(text)
        self.setToolTip(as_tooltip(text))
        if is_decided != self._is_decided:
            self._is_decided = is_decided
            self._restyle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        scale = 1.25 if self.width() > em(95) else 1.04
        self.text.setFont(font(scale))
        self.setFixedHeight(em(2.45 * scale))

    def _restyle(self) -> None:
        colour = faded(tokens().good if self._is_decided else tokens().faint, 0.18)
        fill = colour.name(colour.NameFormat.HexArgb)
        self.setStyleSheet(f"#verdict {{ background: {fill}; border-radius: 8px; }}")
