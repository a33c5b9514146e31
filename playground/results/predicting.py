"""From a file of new rows to a CSV of predictions."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.data.new_rows import Contradiction
from engine.data.source import Source
from engine.data.sources import find_source
from engine.data.tables.corrections import corrected
from engine.export.predictions import Written, write_predictions
from engine.messages import InputError, Message, Progress
from engine.model import Model
from engine.training.state import WeightsId
from playground.state.project_files import ProjectFiles
from playground.widgets import dialogs
from playground.widgets.notes import NotesDialog
from playground.widgets.scores import weights_text
from playground.widgets.text import say, tr


def predict_file(files: ProjectFiles, window: QWidget, path: Path, reasons: int = 0) -> None:
    document = files.document
    try:
        source = find_source(path)
    except InputError as error:
        document.failed.emit(error.message)
        return
    suggestion, kinds = path.parent / f"{path.stem}-predictions.csv", {".csv": tr("CSV table")}
    out = dialogs.ask_file_to_save(window, tr("Save predictions"), suggestion, kinds)
    if not out:
        return
    protected = [files.path] if files.path else []

    def start(source: Source, anyway: bool = False) -> None:
        def write(model: Model, progress: Progress) -> tuple[Written, WeightsId] | Contradiction:
            model.require_sound()
            try:
                written = write_predictions(
                    model,
                    source,
                    out,
                    protected,
                    progress,
                    like_input=True,
                    anyway=anyway,
                    reasons=reasons,
                )
            except Contradiction as contradiction:
                return contradiction
            return written, model.run.weights_id

        def finish(result: tuple[Written, WeightsId] | Contradiction) -> None:
            if isinstance(result, Contradiction):
                ask(source, result)
            else:
                report(*result)

        files.training.with_model(Message("Reading {name}", name=path.name), write, finish)

    def ask(source: Source, contradiction: Contradiction) -> None:
        answers = contradiction.answers
        labels = [*(say(answer.label) for answer in answers), tr("Predict anyway")]
        picked = dialogs.ask_choice(window, say(contradiction.reason), labels)
        if picked == len(answers):
            start(source, anyway=True)
        elif picked is not None:
            start(corrected(source, **{answers[picked].setting: answers[picked].value}))

    def report(written: Written, weights: WeightsId) -> None:
        done = Message(
            "Wrote {rows:,} predictions to {file}. They come from {weights}.",
            rows=written.rows,
            file=out.name,
            weights=weights_text(weights),
        )
        document.informed.emit(done)
        if written.notes or written.cautions:
            NotesDialog(window, say(done), written.notes, written.cautions).open()

    start(source)
