"""The few controls that Qt lacks, or has in a form that surprises people."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QIcon,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QSlider,
    QStyle,
    QStyleOptionSlider,
    QToolButton,
    QWidget,
)

from playground.widgets.text import describe, no_mnemonic
from playground.widgets.theme import em, icon, tokens

COMBO_MARGINS = 40
"""Pixels that the style sheet gives to padding, borders and the arrow."""


def _wheel_is_meant(widget: QWidget, event: QWheelEvent) -> bool:
    """A wheel that merely passes over a control scrolls the panel instead."""
    event.setAccepted(widget.hasFocus())
    return widget.hasFocus()


def _is_for_the_window(line: QLineEdit | None, event: QEvent) -> bool:
    """A text field would take Ctrl+Z and Ctrl+E for itself, even with nothing half typed in it."""
    if event.type() != QEvent.Type.ShortcutOverride or line is None or line.isModified():
        return False
    assert isinstance(event, QKeyEvent)
    keys = QKeySequence.StandardKey
    of_text = any(map(event.matches, (keys.Cut, keys.Copy, keys.Paste, keys.SelectAll)))
    return bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier) and not of_text


class ValueField(QLineEdit):
    """The click that enters it selects its text, so that typing replaces a word such as "mixed"."""

    _entering = False

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._entering = event.reason() == Qt.FocusReason.MouseFocusReason
        super().focusInEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._entering and not self.hasSelectedText():
            self.selectAll()
        self._entering = False


class Stepper(QAbstractSpinBox):
    """Text between a minus and a plus. It reports what was asked for and shows what it is told."""

    stepped = Signal(int)
    typed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setLineEdit(ValueField())
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._shown = ""
        self.editingFinished.connect(self._finish)

    def show_text(self, text: str) -> None:
        self._shown = text
        self.lineEdit().setText(text)

    def _finish(self) -> None:
        if (text := self.text().strip()) != self._shown:
            self._shown = text
            self.typed.emit(text)

    def event(self, event: QEvent) -> bool:
        return not _is_for_the_window(self.lineEdit(), event) and super().event(event)

    def stepBy(self, steps: int) -> None:
        self._finish()
        self.stepped.emit(steps)

    def stepEnabled(self) -> QAbstractSpinBox.StepEnabledFlag:
        return self.StepEnabledFlag.StepUpEnabled | self.StepEnabledFlag.StepDownEnabled

    def wheelEvent(self, event: QWheelEvent) -> None:
        if _wheel_is_meant(self, event):
            super().wheelEvent(event)


class Combo(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(5)
        self.setMaxVisibleItems(16)

    def event(self, event: QEvent) -> bool:
        return not _is_for_the_window(self.lineEdit(), event) and super().event(event)

    def minimumSizeHint(self) -> QSize:
        """Typed text is never cut with an ellipsis, so it needs room in any system's font."""
        hint, metrics = super().minimumSizeHint(), self.fontMetrics()
        if self.isEditable():
            widths = [metrics.horizontalAdvance(self.itemText(i)) for i in range(self.count())]
            hint.setWidth(max(hint.width(), min(max(widths, default=0), em(7)) + COMBO_MARGINS))
        return hint

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + em(1.5))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if _wheel_is_meant(self, event):
            super().wheelEvent(event)


class Slider(QSlider):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Bring the handle to the pointer. Qt moves it by a page, if the thin groove is hit."""
        point, handle = event.position().toPoint(), self._handle()
        if event.button() == Qt.MouseButton.LeftButton and not handle.contains(point):
            along, span = point.x() - handle.width() // 2, self.width() - handle.width()
            low, high = self.minimum(), self.maximum()
            self.setValue(QStyle.sliderValueFromPosition(low, high, along, span))
        if self._handle().contains(point):  # the press can go on as a drag
            super().mousePressEvent(event)

    def _handle(self) -> QRect:
        self.initStyleOption(option := QStyleOptionSlider())
        return self.style().subControlRect(
            QStyle.ComplexControl.CC_Slider, option, QStyle.SubControl.SC_SliderHandle, self
        )

    def wheelEvent(self, event: QWheelEvent) -> None:
        if _wheel_is_meant(self, event):
            super().wheelEvent(event)


class Switch(QAbstractButton):
    """On or off; or mixed, with the knob in the middle."""

    def __init__(self) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.mixed = False

    def show_state(self, on: bool, mixed: bool = False) -> None:
        self.mixed = mixed
        self.setChecked(on)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(em(2.2), em(1.4))

    def hitButton(self, pos: QPoint) -> bool:
        return self.rect().contains(pos)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = tokens()
        track = QRectF(self.rect()).adjusted(1, 2, -1, -2)
        radius = track.height() / 2
        along = 0.5 if self.mixed else float(self.isChecked())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            painter.setPen(QColor(colours.text) if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.accent if self.isChecked() else colours.border))
            painter.drawRoundedRect(track, radius, radius)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor("white"))
            x = track.left() + radius + along * (track.width() - 2 * radius)
            painter.drawEllipse(QPointF(x, track.center().y()), radius - 2, radius - 2)


def button(
    text: str, on_click: Callable[[], object] | None, tooltip: str = "", role: str = ""
) -> QPushButton:
    widget = QPushButton(no_mnemonic(text))
    widget.setProperty("role", role)
    widget.setAutoDefault(False)
    # A click leaves the keyboard where it was, usually on the canvas.
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    describe(widget, text, tooltip)
    if on_click:
        widget.clicked.connect(on_click)
    return widget


def icon_button(
    name: str, tooltip: str, on_click: Callable[[], object] | None = None
) -> QToolButton:
    widget = QToolButton()
    widget.setIcon(icon(name))
    describe(widget, tooltip, tooltip)
    if on_click:
        widget.clicked.connect(on_click)
    return widget


def dot(colour: str) -> QIcon:
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawEllipse(15, 15, 34, 34)
    return QIcon(pixmap)
