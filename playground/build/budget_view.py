"""A table of all layers, the memory that training takes, and the parameter budget."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QWidget

from engine.design.budget import fit_to_budget
from engine.design.survey import BYTES_PER_VALUE
from engine.project import Project
from engine.shapes import bytes_text, shape_text
from engine.training.checks import Memory
from playground.state.document import Document
from playground.state.workbench import Navigation
from playground.widgets.controls import button
from playground.widgets.form import Form
from playground.widgets.layouts import column, row, scrolling
from playground.widgets.table import Table
from playground.widgets.text import label, say, tr
from playground.widgets.theme import em, set_in_em

SETTINGS_COLUMN = 1


class BudgetView(QWidget):
    def __init__(self, document: Document, navigation: Navigation) -> None:
        super().__init__()
        self.document, self.navigation = document, navigation
        self.table = Table(tr("Layers"), left=2)
        self.table.clicked.connect(self._row_clicked)
        self.form = Form({"budget": Project.model_fields["budget"]}, self._set_budget)
        hint = tr("Scale all widths together, to as many parameters as the budget allows.")
        self.fit_button = button(tr("Fit widths to budget"), self._fit, hint)

        names = (
            tr("Weights"),
            tr("Gradients and optimiser"),
            tr("Activations"),
            tr("Working copies"),
            tr("In all"),
        )
        self.sizes = [label() for _ in names]
        memory = QGridLayout()
        memory.setColumnStretch(0, 1)
        for line, (name, size) in enumerate(zip(names, self.sizes, strict=True)):
            memory.addWidget(label(name, "muted"), line, 0)
            memory.addWidget(size, line, 1, Qt.AlignmentFlag.AlignRight)
        heading = label(tr("Memory for training"), "heading")
        self.total = label(role="heading")
        parts = (self.total, self.form, self.fit_button, heading, memory, None)
        self._side = scrolling(column(*parts, margins=(8, 0)))
        set_in_em(self._side.setFixedWidth, 17)
        self._whole = row(self.table, self._side, margins=10)
        self.setLayout(self._whole)
        document.changed.connect(self._refresh)
        navigation.changed.connect(self._refresh)
        document.selection_changed.connect(self._show_selection)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """With height to spare, the table gets the whole width."""
        ways = QBoxLayout.Direction
        is_tall = self.height() > em(26) and self.width() < em(65)
        self._whole.setDirection(ways.TopToBottom if is_tall else ways.LeftToRight)
        self.table.setColumnHidden(SETTINGS_COLUMN, is_tall)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        survey, project = self.document.survey, self.document.project
        headings = (
            tr("Node"),
            tr("Settings"),
            tr("Shape"),
            tr("Worked out"),
            tr("Parameters"),
            tr("Share"),
            tr("Memory"),
            tr("Multiply-adds"),
        )
        rows = [
            (
                say(survey.design[node_id].title),
                " · ".join(say(word) for word in survey.design[node_id].layer.caption(facts.site)),
                shape_text(facts.shape),
                facts.arithmetic,
                f"{facts.count:,}",
                f"{facts.count / max(survey.parameters, 1):.1%}",
                bytes_text(facts.count * BYTES_PER_VALUE),
                f"{facts.multiply_adds:,}",
            )
            for node_id, facts in survey.facts.items()
        ]
        self.table.show_rows(headings, rows)
        self._arrange()
        self._show_selection()
        memory = Memory.of(survey, project.training, self.document.dataset)
        sizes = (memory.weights, memory.optimiser, memory.activations, memory.copies, memory.total)
        for widget, size in zip(self.sizes, sizes, strict=True):
            widget.setText(bytes_text(size))
        self.total.setText(tr("{count:,} parameters", count=survey.parameters))
        self.form.show_values([project])
        self.fit_button.setVisible(self.navigation.offers_fixes)
        self.fit_button.setEnabled(bool(project.budget and survey.signature))

    def _show_selection(self) -> None:
        self.table.select_rows(
            [n for n, i in enumerate(self.document.survey.facts) if i in self.document.selection]
        )

    def _row_clicked(self, index: QModelIndex) -> None:
        ids = list(self.document.survey.facts)
        self.document.select(ids[each.row()] for each in self.table.selectionModel().selectedRows())

    def _set_budget(self, name: str, change: Callable[[Any], Any]) -> None:
        project = self.document.project
        self.document.edit(tr("Set budget"), project.changed(budget=change(project.budget)))

    def _fit(self) -> None:
        signature, budget = self.document.survey.signature, self.document.project.budget
        if signature and budget:
            self.document.attempt(
                tr("Fit widths to budget"), lambda d: fit_to_budget(d, signature, budget)
            )
