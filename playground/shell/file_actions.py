"""The File menu's questions to the user."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from engine.data.source import FileSource
from engine.data.tables.formats import TABLE_FILES
from engine.files.model_file import is_model
from engine.files.project_file import SUFFIX
from engine.messages import InputError, Message
from engine.project import Project
from engine.templates import template
from playground.shell.gallery import Gallery
from playground.shell.preferences import Preferences
from playground.state.filing import Filing, state_for
from playground.widgets import dialogs
from playground.widgets.pictures import picture_kinds
from playground.widgets.text import tr

OPENING_TEMPLATE = "spiral"


class FileActions(QObject):
    data_chosen = Signal(object)
    """The path of a file or folder that is neither a project nor a model."""

    def __init__(self, filing: Filing, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self.filing, self.document = filing, filing.document
        self.preferences, self.window = preferences, window
        filing.used.connect(self._remember)

    def _remember(self, path: Path) -> None:
        self.preferences.remember(path)

    @property
    def folder(self) -> Path:
        source = self.document.project.data.source
        data = Path(source.path) if isinstance(source, FileSource) else None
        known = [path.parent for path in (self.filing.path, data, *self.preferences.recent) if path]
        return next((folder for folder in known if folder.is_dir()), Path.cwd())

    def suggested(self, suffix: str) -> Path:
        return self.folder / f"{self.filing.name or 'network'}{suffix}"

    def may_discard(self) -> bool:
        """Ask about unsaved work, and return whether it is safe to go on."""
        self.document.tasks.finish_essential()
        project, weights = self.filing.is_modified, self.filing.has_unsaved_weights
        if not (project or weights):
            return True
        if project and weights:
            question = tr("The project has changed, and its trained weights are not exported.")
        else:
            question = (
                tr("The project has changed.")
                if project
                else tr("The trained weights are not exported.")
            )
        if weights:
            question += "\n\n" + tr(
                "A run of more than a few seconds stays in the Runs tab, with its weights, until "
                "newer runs push it out."
            )
        answers = (
            [tr("Save…"), tr("Don't save")] if project else [tr("Export…"), tr("Don't export")]
        )
        answer = dialogs.ask_choice(self.window, question, answers)
        if answer != 0:
            return answer == 1
        self.filing.training.pause()
        if project and not self.save():
            return False
        if weights:
            self.export()
            self.document.tasks.finish_essential()
        return not self.filing.has_unsaved_weights

    def new(self) -> None:
        self.start_from(template(OPENING_TEMPLATE))

    def new_from_template(self) -> None:
        gallery = Gallery(self.window)
        gallery.chosen.connect(self.start_from)
        gallery.open()

    def start_from(self, project: Project) -> None:
        message = Message("Reading {name}", name=project.data.source.title)
        self.filing.begin(message, partial(state_for, project, None), self.may_discard)

    def ask_to_open(self) -> None:
        filters = [tr("Projects and models") + " (*.json *.npz)", tr("All files") + " (*)"]
        if path := dialogs.ask_file_to_open(self.window, tr("Open"), filters, self.folder):
            self.open(path)

    def ask_for_data(self) -> None:
        filters = [tr("All files") + " (*)", tr("Tables") + f" ({TABLE_FILES})"]
        if path := dialogs.ask_file_to_open(self.window, tr("Open data"), filters, self.folder):
            self.open(path)

    def open(self, path: Path) -> None:
        """Open a project or a model in place of the work, or data for the work."""
        try:
            if path.suffix.lower() != ".json" and not is_model(path):
                self.data_chosen.emit(path)
            else:
                self.filing.open(path, self.may_discard)
        except InputError as error:
            self.document.failed.emit(error.message)

    def save(self) -> bool:
        path = self.filing.project_path
        return self.filing.save(path) if path else self.save_as()

    def save_as(self) -> bool:
        kinds = {SUFFIX: tr("Project")}
        path = dialogs.ask_file_to_save(
            self.window, tr("Save project"), self.suggested(SUFFIX), kinds
        )
        return path is not None and self.filing.save(path)

    def export(self) -> None:
        self._export(tr("Export the latest weights"), best=False)

    def export_best(self) -> None:
        self._export(tr("Export the best weights"), best=True)

    def _export(self, title: str, best: bool) -> None:
        if (obstacle := self.document.obstacle) and not self.document.run.is_trained:
            self.document.failed.emit(
                Message("There are no weights to export. {reason}", reason=obstacle)
            )
        elif path := dialogs.ask_file_to_save(
            self.window, title, self.suggested(".npz"), {".npz": tr("Model")}
        ):
            self.filing.export(path, best)

    def export_picture(self, title: str, save: Callable[[Path], None]) -> None:
        if path := dialogs.ask_file_to_save(
            self.window, title, self.suggested(".png"), picture_kinds()
        ):
            try:
                self.document.informed.emit(Message("Saved {file}.", file=path.name))
                save(path)
            except InputError as error:
                self.document.failed.emit(error.message)
