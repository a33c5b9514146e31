"""Choosing data: files, folders and downloads."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.data.cautions import Caution
from engine.data.dataset import DataSettings
from engine.data.downloads import DOWNLOADS, Download, download
from engine.data.idx import IDX_NAME, IdxFiles
from engine.data.images import ImageFolder
from engine.data.in_memory import InMemory
from engine.data.source import FileSource, Source
from engine.data.sources import find_source
from engine.data.tables.corrections import answered
from engine.data.tables.questions import Answer
from engine.data.tables.source import TableFile
from engine.messages import InputError, Message
from engine.storage import same_file
from playground.state.data_changes import change_data, relink
from playground.state.workbench import Workbench
from playground.widgets import dialogs
from playground.widgets.data_dialogs import ask_for_data, ask_for_folder
from playground.widgets.notes import NotesDialog
from playground.widgets.text import say, tr


class DataActions:
    def __init__(self, workbench: Workbench, window: QWidget) -> None:
        self.document, self.files, self.window = workbench.document, workbench.files, window

    def choose(self, source: Source) -> None:
        """Other data starts with default settings, since the last ones may not suit it."""
        change_data(self.document, DataSettings(source=source), read_again=True)

    def show_notes(self) -> None:
        document = self.document

        def answer(question: Caution, answer: Answer) -> None:
            if isinstance(document.wanted_data.source, TableFile):
                change_data(document, answered(document.wanted_data, question, answer))

        if dataset := document.dataset:
            heading = say(document.project.data.source.title)
            NotesDialog(self.window, heading, document.notes, dataset.cautions, answer).open()

    def open(self, path: Path) -> None:
        current = self.document.project.data
        try:
            source = find_source(path)
        except InputError as error:
            self.document.failed.emit(error.message)
            return
        if isinstance(source, TableFile):
            before = current.source
            again = isinstance(before, TableFile) and same_file(Path(before.path), source.file)
            self._import(current if again else DataSettings(source=source))
        else:
            self.choose(source)

    def change_columns(self) -> None:
        self._import(self.document.project.data)

    def _import(self, data: DataSettings) -> None:
        from playground.importing.import_view import ImportView

        ImportView(self.document, data, self.window).open()

    def ask_for_file(self) -> None:
        ask_for_data(self.window, tr("Open data"), self.files.folder, self.open)

    def ask_for_folder(self) -> None:
        title = tr("Open a folder of pictures or IDX files")
        ask_for_folder(self.window, title, self.files.folder, self.open)

    def relink(self) -> None:
        source = self.document.project.data.source
        if isinstance(source, Download):
            self._download(source, partial(relink, self.document, source))
        elif isinstance(source, InMemory):
            ask_for_data(self.window, tr("Open data"), self.files.folder, self._relink_to_file)
        elif isinstance(source, FileSource) and not self.offer_share():
            name = Path(source.path).name
            is_folder = isinstance(source, ImageFolder) or (
                isinstance(source, IdxFiles) and not IDX_NAME.fullmatch(name)
            )
            (ask_for_folder if is_folder else ask_for_data)(
                self.window,
                tr("Find {name}", name=name),
                self.files.folder,
                lambda path: relink(self.document, source.changed(path=str(path.absolute()))),
            )

    def _relink_to_file(self, path: Path) -> None:
        saved = self.document.project.data.source
        self.document.load(
            Message("Reading {name}", name=path.name),
            lambda _: saved.moved_to(find_source(path)),
            partial(relink, self.document),
        )

    def offer_share(self) -> bool:
        """If the project names data on a network share, ask. Return whether it is being read."""
        source = self.document.project.data.source
        if not (isinstance(source, FileSource) and (path := source.withheld_path)):
            return False
        question = tr(
            "This project's data is at {path}. Open it? Your computer may sign in to that server.",
            path=str(path),
        )
        if agreed := dialogs.ask_choice(self.window, question, [tr("Open")]) == 0:
            relink(self.document, source.changed(path=str(path)))
        return agreed

    def use_download(self, source: Download) -> None:
        self._download(source, partial(self.choose, source))

    def _download(self, source: Download, then: Callable[[], None]) -> None:
        """The network is used only after a yes, and only for files that are absent or damaged."""

        def ask_if_needed(intact: bool) -> None:
            if intact:
                then()
                return
            remote = DOWNLOADS[source.name]
            question = tr(
                "Download {name}? It is {size} MB from {address}, and is kept in {folder}.",
                name=remote.label,
                size=remote.megabytes,
                address=remote.address,
                folder=str(source.folder),
            )
            if dialogs.ask_choice(self.window, question, [tr("Download")]) == 0:
                message = Message("Downloading {file}", file=remote.label)
                self.document.load(message, partial(download, source), lambda _: then())

        if source.is_cached:
            reading = Message("Reading {name}", name=source.title)
            self.document.load(reading, lambda _: source.is_intact, ask_if_needed)
        else:
            ask_if_needed(False)
