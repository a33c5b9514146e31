"""A row like a Form's, for choices that are only known once the data has been read."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QStyle, QStyleOptionComboBox, QStylePainter, QWidget

from playground.widgets.controls import Combo
from playground.widgets.layouts import row
from playground.widgets.text import describe, label


class _ElidedCombo(Combo):
    """Ends a long name in an ellipsis, where Qt would cut it through a letter."""

    def paintEvent(self, event: QPaintEvent) -> None:
        option, control = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        field = QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(control, option, field, self).width()
        text = self.currentText() or self.placeholderText()
        option.currentText = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
        with (painter := QStylePainter(self)):
            painter.drawComplexControl(control, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


class Picker(QWidget):
    picked = Signal(object)

    def __init__(self, title: str, tooltip: str) -> None:
        super().__init__()
        self.combo = _ElidedCombo()
        self._options: dict[Any, str] = {}
        describe(self.combo, title, tooltip)
        self.combo.activated.connect(self._activated)
        layout = row(label(title, "muted", wrap=True), self.combo, spacing=6)
        layout.setStretch(0, 9)
        layout.setStretch(1, 11)
        self.setLayout(layout)

    @property
    def value(self) -> Any:
        index = self.combo.currentIndex()
        return list(self._options)[index] if index >= 0 else None

    def show_options(
        self, options: Mapping[Any, str], current: object, otherwise: str = ""
    ) -> None:
        """`options` gives each value's text. `otherwise` is shown if `current` is none of them."""
        if list(options.items()) != list(self._options.items()):
            self._options = dict(options)
            self.combo.clear()
            self.combo.addItems(list(options.values()))
        self.combo.setPlaceholderText(otherwise)
        self.combo.setCurrentIndex(list(options).index(current) if current in options else -1)

    def _activated(self) -> None:
        self.picked.emit(self.value)
