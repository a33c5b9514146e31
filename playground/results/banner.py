"""The conclusion, in a strip across the screen."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from playground.widgets.layouts import column
from playground.widgets.strip import Strip
from playground.widgets.text import FittedLabel, as_tooltip, label
from playground.widgets.theme import em, font


class Banner(Strip):
    def __init__(self) -> None:
        super().__init__()
        self.headline, self.details = FittedLabel(), label(role="muted", wrap=True)
        self.setLayout(column(self.headline, self.details, spacing=3, margins=(14, 8)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def say(self, headline: str, details: str, is_good: bool = False) -> None:
        self.headline.setText(headline)
        self.details.setText(details)
        self.setToolTip(as_tooltip(f"{headline}\n{details}".strip()))
        self.tint(is_good)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        scale = 1.25 if self.width() > em(95) else 1
        self.headline.setFont(font(1.2 * scale, bold=True))
        self.details.setFont(font(scale))
        lines = max(self.details.heightForWidth(self.width() - 28), em(scale))
        self.setFixedHeight(self.headline.sizeHint().height() + min(lines, em(4)) + 19)
