"""A card that says what is wrong, and offers the way out."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from playground.widgets.controls import button, dot
from playground.widgets.layouts import column, row
from playground.widgets.terms import link_terms
from playground.widgets.text import describe, label
from playground.widgets.theme import em


class AdviceCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.mark, self.title, self.text = (
            label(),
            label(role="strong", wrap=True),
            label(role="caption", wrap=True),
        )
        link_terms(self.title, self.text)
        self.action = button("", self._act)
        self.action.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.action_text = label(wrap=True)  # a button's own text cannot wrap
        self.action_text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.action.setLayout(column(self.action_text, margins=5))
        heading = row(self.mark, self.title, spacing=3)
        heading.setStretch(1, 1)
        self.setLayout(column(heading, self.text, self.action, margins=10))
        self._on_click: Callable[[], None] | None = None
        self._on_action: Callable[[], None] | None = None

    def fill(
        self,
        colour: str,
        title: str,
        text: str,
        on_click: Callable[[], None],
        action: tuple[str, Callable[[], None]] | None,
    ) -> None:
        self.mark.setPixmap(dot(colour).pixmap(em()))
        self.title.setText(title)
        self.text.setText(text)
        self._on_click, self._on_action = on_click, action[1] if action else None
        self.action.setVisible(action is not None)
        if action:
            self.action_text.setText(action[0])
            describe(self.action, action[0], action[0])
        self.show()

    def _act(self) -> None:
        if self._on_action:
            self._on_action()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._on_click:
            self._on_click()
