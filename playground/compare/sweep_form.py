"""Choosing what to vary: one setting or two, their values, and the seeds."""

from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from engine.project import Project
from playground.compare.variables import Variable, variables
from playground.widgets.controls import Combo
from playground.widgets.layouts import row
from playground.widgets.text import describe, label, tr
from playground.widgets.theme import em


class Axis(QWidget):
    """A setting and its values. An optional one starts with none."""

    def __init__(self, optional: bool) -> None:
        super().__init__()
        self.setting, self.values, self._optional = Combo(), QLineEdit(), optional
        self._variables: list[Variable] = []
        self.setting.setMinimumWidth(em(9))
        describe(self.setting, tr("Setting to vary"), tr("All else stays as in the open project."))
        describe(self.values, tr("Values"), tr("The values to try, with commas between them."))
        lead = label(tr("and") if optional else tr("Vary"), "muted")
        self.setLayout(row(lead, self.setting, self.values, spacing=6))
        self.setting.activated.connect(self._suggest)

    @property
    def _variable(self) -> Variable:
        return self._variables[self.setting.currentIndex()]

    @property
    def wanted(self) -> dict[str, list[Any]]:
        variable = self._variable
        return {variable.name: variable.parse(self.values.text())} if variable.name else {}

    def offer(self, project: Project) -> None:
        chosen = self._variable.name if self._variables else None
        self._variables = [Variable("", tr("nothing else"), ())] * self._optional + variables(
            project
        )
        names = [variable.name for variable in self._variables]
        self.setting.clear()
        self.setting.addItems([variable.title for variable in self._variables])
        if chosen in names:
            self.setting.setCurrentIndex(names.index(chosen))
        else:
            self._suggest()

    def show_values(self, name: str, values: list[Any]) -> None:
        names = [variable.name for variable in self._variables]
        if name in names:
            self.setting.setCurrentIndex(names.index(name))
            self._fill(values)

    def _suggest(self) -> None:
        self._fill(list(self._variable.suggested))

    def _fill(self, values: list[Any]) -> None:
        self.values.setText(", ".join(map(self._variable.text, values)))
        self.values.setCursorPosition(0)
        self.values.setEnabled(bool(self._variable.name))
