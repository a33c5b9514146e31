"""The conclusion, in a strip across the screen."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from playground.widgets.layouts import column
from playground.widgets.text import FittedLabel, as_tooltip, label
from playground.widgets.theme import em, faded, font, theme, tokens


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.headline, self.details = FittedLabel(), label(role="muted", wrap=True)
        self._is_good = False
        self.setObjectName("conclusion")
        self.setLayout(column(self.headline, self.details, spacing=3, margins=(14, 8)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        theme().changed.connect(self._restyle)
        self._restyle()

    def say(self, headline: str, details: str, is_good: bool = False) -> None:
        self.headline.setText(headline)
        self.details.setText(details)
        self.setToolTip(as_tooltip(f"{headline}\n{details}".strip()))
        if is_good != self._is_good:
            self._is_good = is_good
            self._restyle()
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        scale = 1.25 if self.width() > em(95) else 1
        self.headline.setFont(font(1.2 * scale, bold=True))
        self.details.setFont(font(scale))
        lines = max(self.details.heightForWidth(self.width() - 28), em(scale))
        self.setFixedHeight(self.headline.sizeHint().height() + min(lines, em(4)) + 19)

    def _restyle(self) -> None:
        colour = faded(tokens().good if self._is_good else tokens().faint, 0.18)
        fill = colour.name(colour.NameFormat.HexArgb)
        self.setStyleSheet(f"#conclusion {{ background: {fill}; border-radius: 8px; }}")
