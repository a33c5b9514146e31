"""The small boxes that open on the canvas: the node search, and a line to type in."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QListWidget, QListWidgetItem, QWidget

from engine.layers import HIDDEN_LAYERS, Layer
from engine.layers.block import Weighted
from engine.messages import InputError
from engine.settings import Choice, hints_of, marker
from playground.widgets.controls import dot
from playground.widgets.layouts import column
from playground.widgets.text import as_tooltip, describe, tr
from playground.widgets.theme import em, tokens


class _Line(QLineEdit):
    """Reports keys and loss of focus to whoever opened it."""

    def __init__(
        self, parent: QWidget, on_key: Callable[[int], bool], on_leave: Callable[[], None]
    ) -> None:
        super().__init__(parent)
        self._on_key, self._on_leave = on_key, on_leave

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._on_key(event.key()):
            super().keyPressEvent(event)
        event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (
            Qt.FocusReason.PopupFocusReason,
            Qt.FocusReason.ActiveWindowFocusReason,
        ):
            self._on_leave()


ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class InlineEditor:
    """Types over a node's name or number. Enter or a click elsewhere accepts; Escape does not."""

    def __init__(self, canvas: QWidget, on_error: Callable[[InputError], None]) -> None:
        self.canvas, self._on_error = canvas, on_error
        self.line = _Line(canvas, self._key, self._accept)
        self.line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.line.hide()
        self._commit: Callable[[str], None] | None = None
        self._before = ""

    def open(
        self, area: QRect, name: str, text: str, commit: Callable[[str], None], typed: str = ""
    ) -> None:
        self._commit, self._before = commit, text
        describe(self.line, name)
        place = QRect(0, 0, max(area.width(), em(6)), self.line.sizeHint().height())
        place.moveCenter(area.center())
        self.line.setGeometry(place)
        self.line.setText(typed or text)
        if not typed:
            self.line.selectAll()
        self.line.show()
        self.line.setFocus()

    def cancel(self) -> None:
        self._commit = None
        self._accept()

    def _key(self, key: int) -> bool:
        if key == Qt.Key.Key_Escape:
            self._commit = None
        if closes := key in (*ENTER, Qt.Key.Key_Escape):
            self._accept()
            self.canvas.setFocus()
        return closes

    def _accept(self) -> None:
        commit, self._commit = self._commit, None
        if self.line.hasFocus():
            self.canvas.setFocus()
        self.line.hide()
        try:
            if commit and self.line.text() != self._before:
                commit(self.line.text())
        except InputError as error:
            self._on_error(error)


def search_entries() -> list[tuple[str, str, Layer]]:
    """Return (name, summary, layer) for each kind, and for each variant, such as Tanh."""
    entries = [
        (tr(kind.label), tr(kind.summary), kind.checked()) for kind in HIDDEN_LAYERS.values()
    ]
    for kind in HIDDEN_LAYERS.values():
        for name, field in kind.model_fields.items():
            if (
                (choice := marker(field, Choice))
                and not issubclass(kind, Weighted)
                and not hints_of(field).advanced
            ):
                entries += [
                    (
                        f"{tr(option.label)} ({tr(kind.label)})",
                        tr(option.summary),
                        kind.checked(**{name: key}),
                    )
                    for key, option in choice.options.items()
                    if key != "none"
                ]
    return entries


class NodeSearch(QFrame):
    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas)
        self.canvas = canvas
        self.setProperty("role", "card")
        self.line = _Line(self, self._key, self.hide)
        self.line.setPlaceholderText(tr("Search for a node"))
        describe(self.line, tr("Search for a node"))
        self.results = QListWidget()
        self.results.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.results.setFocusProxy(self.line)
        self.results.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(self.line, self.results, spacing=5, margins=6))
        self.line.textChanged.connect(self._filter)
        self.results.itemClicked.connect(self._choose)
        self._chosen: Callable[[Layer], None] | None = None
        self._matches: list[Layer] = []
        self.hide()

    def open(self, near: QPoint, chosen: Callable[[Layer], None]) -> None:
        self._chosen = chosen
        room = self.canvas.rect().adjusted(4, 4, -4, -4)
        self.resize(em(14), min(em(16), room.height()))
        x = min(max(near.x(), room.left()), room.right() - self.width())
        self.move(x, min(max(near.y(), room.top()), room.bottom() - self.height()))
        self.line.clear()
        self._filter()
        self.show()
        self.line.setFocus()

    def _filter(self) -> None:
        words = self.line.text().strip().casefold()
        found = [e for e in search_entries() if words in f"{e[0]} {e[2].kind}".casefold()]
        found.sort(key=lambda entry: not entry[0].casefold().startswith(words))
        self._matches = [layer for _, _, layer in found]
        self.results.clear()
        for name, summary, layer in found:
            item = QListWidgetItem(dot(tokens().family(layer.family)), name, self.results)
            item.setToolTip(as_tooltip(summary))
        self.results.setCurrentRow(0)

    def _key(self, key: int) -> bool:
        if key in ENTER:
            self._choose()
        elif key == Qt.Key.Key_Escape:
            self.canvas.setFocus()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self._matches:
            step = 1 if key == Qt.Key.Key_Down else -1
            self.results.setCurrentRow((self.results.currentRow() + step) % len(self._matches))
        else:
            return False
        return True

    def _choose(self) -> None:
        if self._matches and self._chosen:
            self.canvas.setFocus()
            self.hide()
            self._chosen(self._matches[self.results.currentRow()])
