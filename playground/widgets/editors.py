"""One editor for each type of setting, chosen from the setting's own declaration."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from annotated_types import Ge, Le
from pydantic.fields import FieldInfo
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from engine.settings import Choice, hints_of, marker
from playground.widgets.controls import Combo, Stepper, Switch, ValueField
from playground.widgets.text import as_tooltip, tr

Stepping = Callable[[Any, int], Any]


class Editor(QObject):
    """Shows the values of one setting on several things, as "mixed" where they differ."""

    edited = Signal(object)
    """The new value, or a function from each old value to its new one."""

    widget: QWidget

    def show(self, values: Sequence[Any]) -> None:
        self._show(values[0], mixed=any(value != values[0] for value in values))

    def _show(self, value: Any, mixed: bool) -> None:
        raise NotImplementedError


def _plain_number(text: str, whole: bool) -> str:
    """Accept 1,000 for a whole number and 0,5 for a fraction."""
    if whole:
        return re.sub(r"[,\s](?=\d{3}\b)", "", text)
    return text.replace(",", ".") if re.fullmatch(r"\d*,\d+", text) else text


class SwitchEditor(Editor):
    widget: Switch

    def __init__(self) -> None:
        super().__init__()
        self.widget = Switch()
        self.widget.clicked.connect(self._clicked)

    def _clicked(self) -> None:
        self.edited.emit(self.widget.isChecked())

    def _show(self, value: Any, mixed: bool) -> None:
        self.widget.show_state(value and not mixed, mixed)


class ChoiceEditor(Editor):
    widget: Combo

    def __init__(self, choice: Choice) -> None:
        super().__init__()
        self.names = list(choice.options)
        self.widget = Combo()
        self.widget.setPlaceholderText(tr("mixed"))
        for index, option in enumerate(choice.options.values()):
            self.widget.addItem(tr(option.label))
            self.widget.setItemData(
                index, as_tooltip(tr(option.summary)), Qt.ItemDataRole.ToolTipRole
            )
        self.widget.activated.connect(self._activated)

    def _activated(self, index: int) -> None:
        self.edited.emit(self.names[index])

    def _show(self, value: Any, mixed: bool) -> None:
        self.widget.setCurrentIndex(-1 if mixed else self.names.index(value))


class PresetEditor(Editor):
    """A list of usual values, in which any other can be typed."""

    widget: Combo

    def __init__(self, field: FieldInfo) -> None:
        super().__init__()
        self.hints = hints_of(field)
        self.whole = field.annotation in (int, int | None)
        self.takes_list = any(isinstance(value, str) for value in self.hints.presets)
        self.presets = {self._text(value): value for value in self.hints.presets}
        self.widget = Combo()
        self.widget.setLineEdit(line := ValueField())
        self.widget.setInsertPolicy(Combo.InsertPolicy.NoInsert)
        self.widget.setCompleter(None)  # type: ignore[arg-type]
        self.widget.addItems(list(self.presets))
        self._shown = ""
        self.widget.activated.connect(self._finish)
        line.editingFinished.connect(self._finish)

    def _text(self, value: Any) -> str:
        if value is None or isinstance(value, str):
            return tr(value or self.hints.none_label)
        if isinstance(value, tuple):
            return ", ".join(map(self._text, value))
        return (
            f"{value:,}"
            if self.whole
            else f"{value:.10f}".rstrip("0").rstrip(".")
            if value >= 1e-6
            else f"{value:g}"
        )

    def _finish(self) -> None:
        if (text := self.widget.currentText().strip()) != self._shown:
            self._shown = text
            self.edited.emit(
                self.presets.get(text, text if self.takes_list else _plain_number(text, self.whole))
            )

    def _show(self, value: Any, mixed: bool) -> None:
        self._shown = tr("mixed") if mixed else self._text(value)
        self.widget.setCurrentIndex(self.widget.findText(self._shown))
        self.widget.setEditText(self._shown)


class NumberEditor(Editor):
    widget: Stepper

    def __init__(self, field: FieldInfo, stepping: Stepping | None) -> None:
        super().__init__()
        self.whole = field.annotation is int
        self.step = hints_of(field).step
        self.stepping = stepping or self._add_steps
        lowest, highest = marker(field, Ge), marker(field, Le)
        self.limits: tuple[Any, Any] = (lowest.ge if lowest else 0, highest.le if highest else 1e18)
        self.widget = Stepper()
        self.widget.stepped.connect(self._stepped)
        self.widget.typed.connect(self._typed)

    def _add_steps(self, value: float, steps: int) -> float:
        return round(value + steps * self.step, 10)

    def _stepped(self, steps: int) -> None:
        self.edited.emit(
            lambda value: min(max(self.stepping(value, steps), self.limits[0]), self.limits[1])
        )

    def _typed(self, text: str) -> None:
        self.edited.emit(_plain_number(text, self.whole))

    def _show(self, value: Any, mixed: bool) -> None:
        padded = not self.whole and round(value, 2) == value and self.step < 1
        self.widget.show_text(
            tr("mixed") if mixed else f"{value:.2f}" if padded else f"{value:.10g}"
        )


def editor_for(field: FieldInfo, stepping: Stepping | None = None) -> Callable[[], Editor] | None:
    """Return what makes the editor, or None for a field that needs one of its own."""
    if choice := marker(field, Choice):
        return partial(ChoiceEditor, choice)
    if field.annotation is bool:
        return SwitchEditor
    if hints_of(field).presets:
        return partial(PresetEditor, field)
    return partial(NumberEditor, field, stepping) if field.annotation in (int, float) else None
