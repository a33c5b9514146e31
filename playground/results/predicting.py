"""From a file of new rows to a CSV of predictions."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.data.source import Source
from engine.data.sources import find_source
from engine.data.tables.options import ReadOptions
from engine.data.tables.source import TableFile
from engine.files.predictions import Written, write_predictions
from engine.messages import InputError, Message, Progress
from playground.results.weights import usable
from playground.state.filing import Filing
from playground.widgets import dialogs
from playground.widgets.notes import NotesDialog
from playground.widgets.text import say, tr


def _as_in_training(source: Source, trained_on: Source, window: QWidget) -> Source | None:
    """A file like one that had to be corrected may need the same. None means Cancel."""
    if not (isinstance(source, TableFile) and isinstance(trained_on, TableFile)):
        return source
    alike = source.changed(read=trained_on.read)
    if trained_on.read == ReadOptions() or source.path == trained_on.path:
        return alike
    question = tr(
        "You corrected how {trained} is read. Should {name} be read the same way?",
        trained=trained_on.title,
        name=source.title,
    )
    answer = dialogs.ask_choice(window, question, [tr("The same way"), tr("Detect afresh")])
    return None if answer is None else (alike, source)[answer]


def predict_file(filing: Filing, window: QWidget, path: Path) -> None:
    document = filing.document
    try:
        source = _as_in_training(find_source(path), document.project.data.source, window)
    except InputError as error:
        document.failed.emit(error.message)
        return
    suggestion, kinds = path.parent / f"{path.stem}-predictions.csv", {".csv": tr("CSV table")}
    out = source and dialogs.ask_file_to_save(window, tr("Save predictions"), suggestion, kinds)
    if not out:
        return
    copied, protected = filing.training.model(), [filing.path] if filing.path else []

    def write(progress: Progress) -> Written:
        model = usable(copied.result())
        return write_predictions(model, source, out, protected, progress, like_input=True)

    def report(written: Written) -> None:
        done = Message("Wrote {rows:,} predictions to {file}.", rows=written.rows, file=out.name)
        document.informed.emit(done)
        if written.notes:
            NotesDialog(window, say(done), written.notes).open()

    document.tasks.start(Message("Reading {name}", name=path.name), write, report)
