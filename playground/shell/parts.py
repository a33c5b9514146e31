"""The parts of a window that its features build on."""

from dataclasses import dataclass

from PySide6.QtWidgets import QMainWindow

from playground.shell.file_actions import FileActions
from playground.shell.menus import Menus
from playground.shell.notices import Notices
from playground.shell.preferences import Preferences
from playground.shell.run_bar import RunBar
from playground.shell.workspace import Workspace
from playground.state.document import Document
from playground.state.filing import Filing
from playground.state.training import Training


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
