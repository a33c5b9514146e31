"""Short ways to arrange widgets."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

Part = QWidget | QLayout | None
"""None is a stretch."""
Margins = int | tuple[int, int]


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int, margins: Margins) -> None:
    across, down = (margins, margins) if isinstance(margins, int) else margins
    layout.setContentsMargins(across, down, across, down)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)


def row(*parts: Part, spacing: int = 8, margins: Margins = 0) -> QHBoxLayout:
    _fill(layout := QHBoxLayout(), parts, spacing, margins)
    return layout


def column(*parts: Part, spacing: int = 8, margins: Margins = 0) -> QVBoxLayout:
    _fill(layout := QVBoxLayout(), parts, spacing, margins)
    return layout


def frame(layout: QLayout | None = None, role: str = "") -> QFrame:
    widget = QFrame()
    widget.setProperty("role", role)
    if layout:
        widget.setLayout(layout)
    return widget


def rule() -> QFrame:
    return frame(role="rule")


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(frame(layout))
    return area


def discard(widget: QWidget) -> None:
    """Remove a widget now and delete it later, which is safe inside its own signal."""
    widget.hide()
    if (parent := widget.parentWidget()) and (layout := parent.layout()):
        layout.removeWidget(widget)
    widget.deleteLater()


class FlowLayout(QLayout):
    """A row that wraps, so that nothing is clipped in a narrow window or a wordy language."""

    def __init__(self, *widgets: QWidget, spacing: int = 5) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self.setSpacing(spacing)
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.sizeHint())
        return size

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in zip(self._items, self._places(rect.width()), strict=True):
            item.setGeometry(place.translated(rect.topLeft()))

    def _places(self, width: int) -> list[QRect]:
        places, x, y, bottom = [], 0, 0, 0
        for item in self._items:
            size = item.sizeHint()
            if x and x + size.width() > width:
                x, y = 0, bottom + self.spacing()
            places.append(QRect(QPoint(x, y), size))
            x, bottom = x + size.width() + self.spacing(), max(bottom, y + size.height())
        return places
