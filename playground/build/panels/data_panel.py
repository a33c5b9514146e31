"""Step 1: the data."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from engine.data.bundled import BUNDLED
from engine.data.dataset import Dataset, DataSettings
from engine.data.downloads import DOWNLOADS, Download
from engine.data.drawn import Drawn
from engine.data.generated import PATTERNS, Generated
from engine.data.images import ImageFolder
from engine.data.in_memory import InMemory
from engine.data.source import FileSource, ShapeOnly, Source
from engine.data.sources import find_source
from engine.data.tables.source import TableFile
from engine.design.graph import INPUT
from engine.settings import Kind, Option
from engine.shapes import is_image, shape_text
from playground.build.panels.section import Section
from playground.build.panels.thumbnails import Thumbnail
from playground.importing.data_actions import DataActions
from playground.state.data_changes import change_data
from playground.state.document import Document
from playground.widgets.controls import button
from playground.widgets.form import Form, titled_fields
from playground.widgets.layouts import frame, row
from playground.widgets.text import FittedLabel, as_tooltip, label, say, tr

PICTURED = ("circles", "quadrants", "spiral", "blobs")


def summary_of(dataset: Dataset) -> str:
    shape, targets = dataset.signature.input_shape, dataset.encoder.targets
    inputs = tr("1 feature") if shape == (1,) else tr("{count:,} features", count=shape[0])
    if dataset.encoder.inputs.kind == "table":  # one column may become many inputs
        count = len(dataset.raw.columns)
        inputs = tr("1 column") if count == 1 else tr("{count:,} columns", count=count)
    outputs = (
        tr("{count:,} classes", count=len(targets.labels)) if targets.labels else tr("regression")
    )
    rows = tr("{count:,} rows", count=len(dataset.raw.y))
    summary = " · ".join((rows, shape_text(shape) if is_image(shape) else inputs, outputs))
    if dataset.encoder.inputs.kind == "table" and shape != (len(dataset.raw.columns),):
        summary += "\n" + tr("Encoded as {count:,} inputs", count=shape[0])
    return summary


def _why_no_rows(document: Document) -> str:
    source = document.project.data.source
    if document.run.data.is_dropped:
        return tr("The rows are being prepared again.")
    if document.awaits_data:
        return tr("Trained elsewhere. Choose data of this shape, and the weights are kept.")
    if isinstance(source, ShapeOnly):
        return tr("No rows: it counts, but cannot train. Type sizes on Input and Output.")
    if isinstance(source, InMemory):
        return tr("Its rows are not saved with it.")
    if isinstance(source, Drawn):
        return tr("Draw two classes or more on the Prediction plot.")
    return tr("It could not be read.")


class DataPanel(Section):
    drawing_started = Signal()

    def __init__(self, document: Document, actions: DataActions) -> None:
        super().__init__(document, "1  " + tr("Data"))
        self._actions = actions
        self.thumbnails = {name: Thumbnail(name) for name in PICTURED}
        for thumbnail in self.thumbnails.values():
            thumbnail.clicked.connect(self._thumbnail_clicked)
        self.sets = QMenu(self, toolTipsVisible=True)
        self._list(PATTERNS)
        self._list(BUNDLED)
        self._list(DOWNLOADS)
        self.sets.addAction(tr("A folder of pictures or IDX files…"), actions.ask_for_folder)
        self.sets.addAction(tr("Draw your own points"), self._choose_drawing)
        self.sets.addAction(tr("A shape alone, for counting"), self._choose_shape)
        self.sets.triggered.connect(self._set_chosen)
        self.more_button = button(
            tr("More sets…"), None, tr("Real sets, downloads, folders of pictures and drawing.")
        )
        self.more_button.setMenu(self.sets)
        self.sets.aboutToHide.connect(self._unhover)
        self.open_button = button(
            tr("Open file…"),
            actions.ask_for_file,
            tr("Train on your own table, workbook, .npz or IDX file."),
        )
        self.name, self.summary = FittedLabel(), label(role="caption", wrap=True)
        self.columns_link = button(
            tr("Columns…"),
            actions.change_columns,
            tr("Change the target, the columns, the split or how the file is read."),
            "link",
        )
        self.notes_link = button(
            tr("Notes"),
            actions.show_notes,
            tr("What was left out, guessed or looks suspicious."),
            "link",
        )
        self.relink_link = button(
            tr("Find the data…"),
            actions.relink,
            tr("Say where it is now. The choices, the network and its weights are kept."),
            "link",
        )
        self.links = frame(
            row(self.columns_link, self.notes_link, self.relink_link, None, spacing=14)
        )
        fields = titled_fields(Generated) | titled_fields(ImageFolder) | titled_fields(DataSettings)
        self.form = Form(fields, self._commit)
        buttons = row(self.more_button, self.open_button, spacing=6)
        self.fill(
            row(*self.thumbnails.values(), spacing=4),
            buttons,
            self.name,
            self.summary,
            self.links,
            self.form,
        )
        document.loading_changed.connect(self.refresh)

    def _list(self, sets: Mapping[str, type[Kind] | Option]) -> None:
        for name, entry in sets.items():
            action = self.sets.addAction(tr(entry.label))
            action.setData(name)
            action.setToolTip(as_tooltip(tr(entry.summary)))
        self.sets.addSeparator()

    def _unhover(self) -> None:
        """The pointer leaves through the menu, so the button would stay lit."""
        self.more_button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)

    def choose(self, source: Source) -> None:
        self._actions.choose(source)
        self.refresh()

    def _thumbnail_clicked(self) -> None:
        if isinstance(thumbnail := self.sender(), Thumbnail):
            self.choose(find_source(thumbnail.name))

    def _set_chosen(self, action: QAction) -> None:
        if action.data() in DOWNLOADS:
            self._actions.use_download(Download.checked(name=action.data()))
        elif action.data():
            self.choose(find_source(action.data()))

    def _choose_drawing(self) -> None:
        self.choose(Drawn())
        self.drawing_started.emit()

    def _choose_shape(self) -> None:
        self.choose(ShapeOnly())
        self.document.select([INPUT])

    def _commit(self, name: str, change: Callable[[Any], Any]) -> None:
        data = self.document.wanted_data
        if name in DataSettings.model_fields:
            change_data(self.document, data.changed(**{name: change(getattr(data, name))}))
        else:
            source = data.source.changed(**{name: change(getattr(data.source, name))})
            change_data(self.document, data.changed(source=source))

    def refresh(self) -> None:
        data, dataset = self.document.project.data, self.document.fold
        pictured = data.source.name if isinstance(data.source, Generated) else None
        for name, thumbnail in self.thumbnails.items():
            thumbnail.setChecked(name == pictured)
        self.name.setText(say(data.source.title))
        self.name.setVisible(pictured not in PICTURED)
        self.summary.setText(summary_of(dataset) if dataset else _why_no_rows(self.document))
        notes = self.document.notes
        self.notes_link.setText(
            tr("1 note") if len(notes) == 1 else tr("{count:,} notes", count=len(notes))
        )
        self.relink_link.setText(
            tr("Download…") if isinstance(data.source, Download) else tr("Find the data…")
        )
        links = {
            self.columns_link: isinstance(data.source, TableFile),
            self.notes_link: bool(notes),
            self.relink_link: bool(self.document.run.data.error)
            and isinstance(data.source, FileSource | Download | InMemory),
        }
        for link, applies in links.items():
            link.setVisible(applies)
        self.links.setVisible(any(links.values()))
        wanted = self.document.wanted_data
        self.form.show_values([wanted.source, wanted] if self.document.run.data.imported else [])
