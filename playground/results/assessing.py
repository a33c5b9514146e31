"""Scoring the model on another labelled file."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.evaluation.assessment import Assessment, assess
from engine.evaluation.conclusion import score_text
from engine.evaluation.tables import score_table
from engine.messages import Message, Progress
from engine.model import Model
from playground.results.new_files import on_new_file
from playground.results.page import FittedTable
from playground.state.training import Training
from playground.widgets.notes import NotesDialog
from playground.widgets.text import tr
from playground.widgets.theme import em


class AssessmentDialog(NotesDialog):
    """The new scores beside those that the model had, and what has drifted."""

    def __init__(
        self, parent: QWidget, name: str, model: Model, found: Assessment, notes: Sequence[Message]
    ) -> None:
        score = score_text(model.metric, found.scores)
        heading = tr(
            "On {rows:,} rows of {file}: {score}.", rows=found.rows, file=name, score=score
        )
        super().__init__(parent, heading, [*found.remarks, *notes], found.cautions)
        self.setWindowTitle(tr("Scores"))
        columns = {Message("This file"): found.scores}
        if earlier := model.run.scores.get("validation"):
            columns[Message("Validation rows")] = earlier
        self.scores = FittedTable(tr("Scores"))
        self.scores.show_words(cells := score_table(columns))
        self.scores.setFixedHeight(height := em(1.6) * min(len(cells), 9) + em(0.8))
        self.body.insertWidget(1, self.scores)
        self.resize(min(em(42), parent.width()), min(self.height() + height, parent.height()))


def evaluate_file(training: Training, window: QWidget, path: Path) -> None:
    def work(model: Model, source: object, anyway: bool) -> Callable[[Progress], Assessment]:
        return partial(assess, model, source, anyway=anyway)

    def show(model: Model, found: Assessment) -> None:
        AssessmentDialog(window, path.name, model, found, ()).open()

    on_new_file(training, window, path, work, show)
