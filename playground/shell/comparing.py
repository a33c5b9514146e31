"""Joins findings, stored runs and sweeps to the window."""

from PySide6.QtCore import QObject

from playground.build.panels.findings_panel import FindingsPanel
from playground.compare.archive import Archive
from playground.compare.fixing import Fixing
from playground.compare.tab import RunsTab
from playground.shell.parts import Parts
from playground.widgets.controls import button
from playground.widgets.page import Page
from playground.widgets.text import tr


class Comparing(QObject):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts.window)
        self.parts = parts
        workspace, training = parts.workspace, parts.training
        self.findings = FindingsPanel(training, workspace.right)
        below_inspector = workspace.right_column.indexOf(workspace.inspector) + 1
        workspace.right_column.insertWidget(below_inspector, self.findings)
        # These two belong to the training, and so outlive a change of language.
        self.fixing = training.findChild(Fixing) or Fixing(training)
        self.fixing.report_to(self.findings)
        folder = parts.preferences.home / "runs"
        self.archive = training.findChild(Archive) or Archive(parts.filing, folder, self._new_name)

        self.runs = Page(lambda: RunsTab(self.archive, lambda: parts.files.folder))
        workspace.add_tab("runs", self.runs, tr("Runs"))
        tooltip = tr("Store this run as it is now, and never clear it away (Ctrl+K).")
        self.keep = button(tr("Keep run"), self.archive.keep_current, tooltip)
        parts.run_bar.actions_row.insertWidget(0, self.keep)
        self._keep_action = parts.menus.add(
            parts.menus.training, "keep-run", tr("Keep run"), self.archive.keep_current, "Ctrl+K"
        )
        training.snapshot_changed.connect(self._enable)
        parts.document.changed.connect(self._enable)
        self._trained: bool | None = None
        self._enable()

    def take_over(self, old: "Comparing") -> None:
        if old.runs.is_built:
            self.runs.view.take_over(old.runs.view)

    def _enable(self) -> None:
        if (trained := self.parts.document.run.is_trained) != self._trained:
            self._trained = trained
            self.keep.setEnabled(trained)
            self._keep_action.setEnabled(trained)

    def _new_name(self) -> str:
        preferences = self.parts.preferences
        last = preferences.text("last_run")
        number = int(last) + 1 if last.isdecimal() else 1
        preferences.set("last_run", str(number))
        return tr("Run {number}", number=number)
