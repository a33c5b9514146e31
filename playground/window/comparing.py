"""Joins findings, stored runs and sweeps to the window."""

from PySide6.QtCore import QObject

from playground.panels.findings_panel import FindingsPanel
from playground.runs.fixing import Fixing
from playground.window.parts import Parts


class Comparing(QObject):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts.window)
        self.parts = parts
        workspace, training = parts.workspace, parts.training
        self.findings = FindingsPanel(training, workspace.right)
        below_inspector = workspace.right_column.indexOf(workspace.inspector) + 1
        workspace.right_column.insertWidget(below_inspector, self.findings)
        self.fixing = Fixing(training, self.findings)
