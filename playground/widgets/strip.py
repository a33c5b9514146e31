"""A band across a screen, for a verdict or a conclusion."""

from PySide6.QtWidgets import QFrame

from playground.widgets.theme import faded, theme, tokens


class Strip(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.is_good = False
        self.setObjectName("strip")
        theme().changed.connect(self._restyle)
        self._restyle()

    def tint(self, is_good: bool) -> None:
        if is_good != self.is_good:
            self.is_good = is_good
            self._restyle()

    def _restyle(self) -> None:
        colour = faded(tokens().good if self.is_good else tokens().faint, 0.18)
        fill = colour.name(colour.NameFormat.HexArgb)
        self.setStyleSheet(f"#strip {{ background: {fill}; border-radius: 8px; }}")
