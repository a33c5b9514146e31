"""From a file of new rows to a CSV of predictions."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.data.source import Source
from engine.data.sources import find_source
from engine.decisions.conformal import USUAL_LEVEL
from engine.evaluation.conclusion import correction_text, threshold_text
from engine.export.predictions import Written, write_predictions
from engine.messages import InputError, Message, Progress, sentences
from engine.model import Model
from playground.results.assessing import AssessmentDialog
from playground.results.decision_cards import LEVEL
from playground.results.new_files import on_new_file
from playground.state.workbench import Workbench
from playground.widgets import dialogs
from playground.widgets.notes import NotesDialog
from playground.widgets.scores import model_text
from playground.widgets.text import say, tr


def predict_file(workbench: Workbench, window: QWidget, path: Path, reasons: int = 0) -> None:
    files, document = workbench.files, workbench.document
    try:
        find_source(path)  # before the user is asked where to save
    except InputError as error:
        document.failed.emit(error.message)
        return
    suggestion, kinds = path.parent / f"{path.stem}-predictions.csv", {".csv": tr("CSV table")}
    out = dialogs.ask_file_to_save(window, tr("Save predictions"), suggestion, kinds)
    if not out:
        return
    protected = [files.path] if files.path else []
    wanted = workbench.navigation.choices.get(LEVEL, USUAL_LEVEL)

    def level_of(model: Model) -> float | None:
        margins = model.record.margins
        return wanted if margins and wanted in margins[0].levels else None

    def write(model: Model, source: Source, anyway: bool) -> Callable[[Progress], Written]:
        return partial(
            write_predictions,
            model,
            source,
            out,
            protected,
            like_input=True,
            anyway=anyway,
            interval=level_of(model),
            reasons=reasons,
        )

    def report(model: Model, written: Written) -> None:
        wrote = Message(
            "Wrote {rows:,} predictions to {file}. They come from {weights}.",
            rows=written.rows,
            file=out.name,
            weights=model_text(model),
        )
        level = level_of(model)
        ends = level and Message("lower and upper are a {level:.0%} interval.", level=level)
        how = [each for each in (threshold_text(model), correction_text(model), ends) if each]
        document.informed.emit(done := sentences([wrote, *how]))
        if found := written.assessment:
            AssessmentDialog(window, path.name, model, found, [done, *written.notes]).open()
        elif written.notes or written.cautions:
            NotesDialog(window, say(done), written.notes, written.cautions).open()

    on_new_file(workbench.training, window, path, write, report)
