"""A form that builds itself from the fields of a settings class."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from pydantic.fields import FieldInfo
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from engine.messages import InputError
from engine.settings import Settings, hints_of, placed
from playground.widgets.controls import button
from playground.widgets.editors import Editor, Stepping, SwitchEditor, editor_for
from playground.widgets.terms import link_terms
from playground.widgets.text import as_tooltip, describe, label, say, tr

Commit = Callable[[str, Callable[[Any], Any]], None]
"""Given a field's name and a function from its old value to the new; may raise InputError."""


def titled_fields(kind: type[Settings]) -> dict[str, FieldInfo]:
    return {name: field for name, field in kind.model_fields.items() if field.title}


class Form(QWidget):
    """Advanced fields fold away, fields without effect are hidden, and an error shows in place."""

    def __init__(
        self,
        fields: Mapping[str, FieldInfo],
        commit: Commit,
        stepping: Mapping[str, Stepping] | None = None,
        always: Sequence[str] = (),
        titles: Mapping[str, str] | None = None,
    ) -> None:
        """`always` names advanced fields that this form does not fold away."""
        super().__init__()
        self._commit = commit
        self._fields = fields
        self._folded = {name for name, field in fields.items() if hints_of(field).advanced} - set(
            always
        )
        self._subjects: Sequence[Settings] = ()
        self._titles = titles or {}
        self._makers = {
            name: make
            for name in sorted(fields, key=lambda name: name in self._folded)
            if (make := editor_for(fields[name], (stepping or {}).get(name)))
        }
        self.editors: dict[str, Editor] = {}
        """Each is made when it is first shown."""
        self._labels: dict[str, QLabel] = {}
        # Odd rows are left free for an error.
        self._rows = {name: 2 * place for place, name in enumerate(self._makers)}
        self.error = label(role="error", wrap=True)
        self.more = button(tr("More settings"), self._refresh, role="link")
        self.more.setCheckable(True)

        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(6)
        grid.setColumnStretch(0, 9)
        grid.setColumnStretch(1, 11)
        grid.addWidget(self.more, 2 * len(self._rows), 0, 1, 2, Qt.AlignmentFlag.AlignLeft)
        grid.addWidget(self.error, 1, 0, 1, 2)
        self.error.hide()
        self._refresh()

    def _add_row(self, name: str) -> None:
        field, line = self._fields[name], self._rows[name]
        title = self._titles.get(name) or tr(field.title or name)
        tooltip = tr(field.description or "")
        self.editors[name] = editor = self._makers[name]()
        self._labels[name] = caption = label(title, "muted", wrap=True)
        caption.setToolTip(as_tooltip(tooltip))
        link_terms(caption)
        describe(editor.widget, title, tooltip)
        editor.setParent(self)
        editor.setObjectName(name)
        editor.edited.connect(self._edited)
        if isinstance(editor, SwitchEditor):
            self._grid.addWidget(editor.widget, line, 1, Qt.AlignmentFlag.AlignRight)
            self._grid.addWidget(caption, line, 0, 1, 2)
            editor.widget.raise_()
        else:
            self._grid.addWidget(caption, line, 0)
            self._grid.addWidget(editor.widget, line, 1)

    def show_values(self, subjects: Sequence[Settings]) -> None:
        """Show the settings of one thing or several. Each field reads those that have it."""
        self.error.hide()
        if list(subjects) != list(self._subjects):
            self._subjects = subjects
            self._refresh()

    def _refresh(self) -> None:
        unfolded, foldable = self.more.isChecked(), False
        count = len(self.editors)
        for name in self._rows:
            applies = hints_of(self._fields[name]).when or (lambda _: True)
            values = [getattr(s, name) for s in self._subjects if hasattr(s, name) and applies(s)]
            foldable |= bool(values) and name in self._folded
            visible = bool(values) and (unfolded or name not in self._folded)
            if visible and name not in self.editors:
                self._add_row(name)
            if editor := self.editors.get(name):
                self._labels[name].setVisible(visible)
                editor.widget.setVisible(visible)
                if visible:
                    editor.show(values)
        if len(self.editors) > count:
            self._order_for_tab()
        self.more.setVisible(foldable)
        self.more.setText(tr("Fewer settings") if unfolded else tr("More settings"))

    def _order_for_tab(self) -> None:
        """Qt puts a new widget last in the whole window. Only `more` has been here all along."""
        widgets = [self.editors[name].widget for name in self._rows if name in self.editors]
        for first, second in pairwise([self.more, *widgets, self.more]):
            QWidget.setTabOrder(first, second)

    def _edited(self, value: Any) -> None:
        name = self.sender().objectName()
        try:
            self._commit(name, value if callable(value) else lambda _: value)
            self.error.hide()
        except InputError as error:
            self.show_error(name, error)
        self._refresh()

    def show_error(self, name: str, error: InputError) -> None:
        self._grid.addWidget(self.error, self._rows[name] + 1, 0, 1, 2)
        text = say(error.message).removeprefix(say(placed(name, "")))
        self.error.setText(text[:1].upper() + text[1:])
        self.error.show()
