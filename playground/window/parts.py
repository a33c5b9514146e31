"""The parts of a window that its features build on."""

from dataclasses import dataclass

from PySide6.QtWidgets import QMainWindow

from playground.document.document import Document
from playground.document.filing import Filing
from playground.document.training import Training
from playground.window.file_actions import FileActions
from playground.window.menus import Menus
from playground.window.notices import Notices
from playground.window.preferences import Preferences
from playground.window.run_bar import RunBar
from playground.window.workspace import Workspace


@dataclass(frozen=True)
class Parts:
    window: QMainWindow
    document: Document
    training: Training
    filing: Filing
    files: FileActions
    preferences: Preferences
    workspace: Workspace
    run_bar: RunBar
    menus: Menus
    notices: Notices
