"""The small parts that lesson pages are made of."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from playground.lessons.markup import prose, to_plain
from playground.widgets.layouts import Part, column, frame, row
from playground.widgets.text import label
from playground.widgets.theme import em, font

RIGHT, WRONG = "✓", "✗"


class OptionButton(QPushButton):
    """A button whose text wraps, with a mark before it and a figure after it."""

    def __init__(self, text: str, on_click: Callable[[], object], mark: str = "") -> None:
        super().__init__()
        self.mark, self.caption = label(mark, "muted"), prose(text)
        self.figure = prose("", "strong")
        self.figure.setWordWrap(False)
        self.figure.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.figure.hide()
        self.mark.setFixedWidth(em(1.1))
        layout = row(self.mark, self.caption, self.figure, spacing=5, margins=(9, 6))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._layout = layout
        self.setAccessibleName(to_plain(text))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.clicked.connect(on_click)

    def set_mark(self, mark: str, colour: str | None = None) -> None:
        self.mark.setText(mark)
        self.mark.setStyleSheet(f"color: {colour}" if colour else "")

    def sizeHint(self) -> QSize:
        return self._layout.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._layout.minimumSize()


def card(*parts: Part) -> QFrame:
    return frame(column(*parts, spacing=5, margins=10), "card")


def formula(text: str) -> QFrame:
    line = prose(text.replace("\n", "\n\n"))  # superscripts need room between the lines
    large = font(1.25)
    large.setWeight(QFont.Weight.Medium)
    line.setFont(large)
    line.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return frame(column(line, margins=(6, 9)), "plot")
