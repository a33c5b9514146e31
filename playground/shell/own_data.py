"""Joins importing, results and prediction to the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QFileDialog

from engine.data.dataset import DataSettings
from engine.data.downloads import DOWNLOADS, Download, download
from engine.data.idx import IDX_NAME, IdxFiles
from engine.data.images import ImageFolder
from engine.data.source import FileSource
from engine.data.sources import find_source
from engine.data.tables.formats import TABLE_FILES
from engine.data.tables.source import TableFile
from engine.messages import InputError, Message
from engine.shapes import is_image
from playground.importing.import_view import ImportView
from playground.results.predicting import predict_file
from playground.results.results_view import ResultsView
from playground.shell.parts import Parts
from playground.widgets import dialogs
from playground.widgets.page import Page
from playground.widgets.text import tr


class OwnData(QObject):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts.window)
        self.parts, self.document = parts, parts.document
        self.results = Page(partial(ResultsView, parts.training, self.predict))
        parts.workspace.add_tab("results", self.results, tr("Results"))
        parts.files.data_chosen.connect(self.open)
        panel = parts.workspace.data
        panel.folder_wanted.connect(self.ask_for_folder)
        panel.columns_wanted.connect(self.change_columns)
        panel.relink_wanted.connect(self.relink)
        panel.download_wanted.connect(self.use_download)
        panel.drawing_started.connect(partial(parts.workspace.show_tab, "live"))
        add = parts.menus.add_to_file_menu
        add("predict", tr("Predict a file…"), self.predict, "Ctrl+P", before="export")

    def open(self, path: Path) -> None:
        current = self.document.project.data
        try:
            source = find_source(path)
        except InputError as error:
            self.document.failed.emit(error.message)
            return
        if isinstance(source, TableFile):
            again = isinstance(current.source, TableFile) and current.source.path == source.path
            self._import(current if again else DataSettings(source=source))
        else:
            self.parts.workspace.data.choose(source)

    def change_columns(self) -> None:
        self._import(self.document.project.data)

    def _import(self, data: DataSettings) -> None:
        ImportView(self.document, data, self.parts.window).open()

    def ask_for_folder(self) -> None:
        self._ask_folder(tr("Open a folder of pictures or IDX files"), self.open)

    def _ask_folder(self, title: str, then: Callable[[Path], None]) -> None:
        dialog = QFileDialog(self.parts.window, title, str(self.parts.files.folder))
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(lambda name: then(Path(name)))
        dialog.open()

    def _ask_file(self, title: str, then: Callable[[Path], None]) -> None:
        window = self.parts.window
        filters = [tr("All files") + " (*)", tr("Tables") + f" ({TABLE_FILES})"]
        if path := dialogs.ask_file_to_open(window, title, filters, self.parts.files.folder):
            then(path)

    def relink(self) -> None:
        source = self.document.project.data.source
        if isinstance(source, Download):
            self._download(source, partial(self.document.relink, source))
        elif isinstance(source, FileSource):
            name = Path(source.path).name
            is_folder = isinstance(source, ImageFolder) or (
                isinstance(source, IdxFiles) and not IDX_NAME.fullmatch(name)
            )
            (self._ask_folder if is_folder else self._ask_file)(
                tr("Find {name}", name=name),
                lambda path: self.document.relink(source.changed(path=str(path.absolute()))),
            )

    def use_download(self, source: Download) -> None:
        self._download(source, partial(self.parts.workspace.data.choose, source))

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
            if dialogs.ask_choice(self.parts.window, question, [tr("Download")]) == 0:
                message = Message("Downloading {file}", file=remote.label)
                tasks.start(message, partial(download, source), lambda _: then())

        tasks = self.document.tasks
        if source.is_cached:
            reading = Message("Reading {name}", name=source.title)
            tasks.start(reading, lambda _: source.is_intact, ask_if_needed)
        else:
            ask_if_needed(False)

    def predict(self) -> None:
        if not self.document.run.is_trained:
            self.document.failed.emit(Message("Train the network, or open a model, to predict."))
            return
        window, signature = self.parts.window, self.document.survey.signature
        kind: int | None = 0
        if signature and is_image(signature.input_shape):
            answers = [tr("A file…"), tr("A folder…")]
            kind = dialogs.ask_choice(window, tr("Where are the pictures to predict?"), answers)
        if kind is not None:
            then = partial(predict_file, self.parts.filing, window)
            (self._ask_folder if kind else self._ask_file)(tr("Choose the rows to predict"), then)
