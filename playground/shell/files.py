"""New, Open and Save."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.files.model_file import is_model
from engine.files.project_file import is_project
from engine.messages import InputError
from engine.project import Project
from engine.templates import template
from playground import saving
from playground.feature import Action, Feature
from playground.importing.data_actions import DataActions
from playground.state.workbench import OPENING_TEMPLATE, Workbench
from playground.widgets import dialogs
from playground.widgets.text import no_mnemonic, tr


class Files(Feature):
    def __init__(self, workbench: Workbench, window: QWidget) -> None:
        super().__init__(workbench, window)
        workbench.files.opened.connect(self._offer_share)

    def _offer_share(self) -> None:
        DataActions(self.workbench, self.window).offer_share()

    def actions(self) -> Sequence[Action]:
        save = partial(saving.save, self.workbench.files, self.window)
        open_data = DataActions(self.workbench, self.window).ask_for_file
        return [
            Action("file/open", "new", tr("New"), self.new, ["Ctrl+N"]),
            Action(
                "file/open", "templates", tr("New from template…"), self.show_gallery, ["Ctrl+T"]
            ),
            Action("file/open", "open", tr("Open…"), self.ask_to_open, ["Ctrl+O"]),
            Action("file/open", "recent", tr("Open recent"), items=self._recent),
            Action("file/open", "open-data", tr("Open data…"), open_data, ["Ctrl+Shift+O"]),
            Action("file/save", "save", tr("Save"), save, ["Ctrl+S"]),
            Action("file/save", "save-as", tr("Save as…"), partial(save, True), ["Ctrl+Shift+S"]),
            Action("file/quit", "quit", tr("Quit"), self.window.close, ["Ctrl+Q"]),
        ]

    def _recent(self) -> Sequence[Action]:
        paths = self.workbench.preferences.recent
        items = [Action("", "", no_mnemonic(str(path)), partial(self.open, path)) for path in paths]
        return items or [Action("", "", tr("Nothing yet"), enabled=lambda: False)]

    @property
    def _may_discard(self) -> partial[bool]:
        """A file may arrive after this feature has gone, so the question must stand alone."""
        return partial(saving.may_discard, self.workbench.files, self.window)

    def new(self) -> None:
        self.start_from(template(OPENING_TEMPLATE))

    def show_gallery(self) -> None:
        from playground.shell.gallery import Gallery

        gallery = Gallery(self.window)
        gallery.chosen.connect(self.start_from)
        gallery.open()

    def start_from(self, project: Project) -> None:
        self.workbench.files.start_from(project, self._may_discard)

    def ask_to_open(self) -> None:
        filters = [tr("Projects and models") + " (*.json *.npz *.onnx)", tr("All files") + " (*)"]
        folder = self.workbench.files.folder
        if path := dialogs.ask_file_to_open(self.window, tr("Open"), filters, folder):
            self.open(path)

    def open(self, path: Path) -> None:
        """Open a project or a model in place of the work, or data for the work."""
        try:
            if not (is_project(path) or is_model(path)):
                DataActions(self.workbench, self.window).open(path)
            else:
                self.workbench.files.open(path, self._may_discard)
        except InputError as error:
            self.document.failed.emit(error.message)
