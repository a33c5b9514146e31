"""What the repeat over seeds and the sweep share: their epochs, their progress and their words."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from engine.analysis.sweeps import Summary, plan
from engine.messages import InputError
from playground.compare.scores import score_text
from playground.compare.sweeping import UNTRIED_EPOCHS, Sweeping
from playground.state.document import Document
from playground.widgets.controls import button
from playground.widgets.layouts import row
from playground.widgets.text import FittedLabel, as_tooltip, say, tr
from playground.widgets.theme import em


def score_name(summaries: Sequence[Summary]) -> str:
    return "r2" if any(summary.spread("r2") for summary in summaries) else "accuracy"


def spread_text(summary: Summary, name: str) -> str:
    if (spread := summary.spread(name)) is None:
        return "–"
    median, low, high = (score_text(name, value) for value in spread)
    return median if low == high else f"{median} ({low} – {high})"


def faults_text(summary: Summary) -> str:
    errors = [result.error for result in summary.results if result.error]
    if not errors:
        return ""
    return tr("{count} failed: {reason}", count=len(errors), reason=errors[0])


class BatchBar(QWidget):
    """Starts the trials, and shows their progress with Cancel, or a line of text."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document, self.sweeping = document, Sweeping(document, self)
        self.text, self.bar = FittedLabel(role="caption"), QProgressBar(textVisible=False)
        self.bar.setFixedWidth(em(7))
        self.bar.setAccessibleName(tr("Runs finished"))
        self.cancel = button(
            tr("Cancel"), self.sweeping.cancel, tr("Stop, and keep the finished runs."), "link"
        )
        layout = row(self.bar, self.cancel, self.text)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setMinimumHeight(self.cancel.sizeHint().height())
        self.sweeping.changed.connect(self._refresh)
        self._refresh()

    def start(self, vary: Mapping[str, Sequence[Any]], seeds: int) -> None:
        """Where the project trains until stopped, the trials go as far as its run has."""
        project, snapshot = self.document.project, self.document.run.snapshot
        if obstacle := self.document.obstacle:
            raise InputError(obstacle)
        if project.training.epochs is None:
            epochs = ceil(snapshot.epoch) if snapshot and snapshot.epoch >= 1 else UNTRIED_EPOCHS
            project = project.with_settings(epochs=epochs)
        self.sweeping.start(plan(project, vary, seeds))

    def say(self, text: str, is_error: bool = False) -> None:
        self.text.setText(text)
        self.text.setToolTip(as_tooltip(text))
        self.text.setProperty("role", "error" if is_error else "caption")
        self.text.style().polish(self.text)

    def fail(self, error: InputError) -> None:
        self.say(say(error.message), is_error=True)

    def _refresh(self) -> None:
        sweep, running, done = self.sweeping.sweep, self.sweeping.running, self.sweeping.results
        self.bar.setVisible(running)
        self.cancel.setVisible(running)
        if not sweep:
            self.say("")
            return
        self.bar.setRange(0, len(sweep.trials) if done else 0)
        self.bar.setValue(len(done))
        counts = {"done": len(done), "count": len(sweep.trials)}
        self.say(
            tr("Cancelled after {done} of {count} runs.", **counts)
            if sweep.cancelled
            else tr("{done} of {count} runs finished.", **counts)
        )

    def add_remark(self, summaries: Sequence[Summary], figures: str = "") -> None:
        """Follow the count of runs with how they were scored, and why any failed."""
        if not summaries:
            return
        results = [result for summary in summaries for result in summary.results]
        epochs = {result.trial.project.training.epochs for result in results}
        rows = (
            tr("Scored on the training rows.")
            if any(result.train and not result.validation for result in results)
            else tr("Scored on the validation rows.")
        )
        length = tr("Up to {epochs} epochs each.", epochs=epochs.pop()) if len(epochs) == 1 else ""
        parts = (self.text.text(), figures, faults_text(Summary(tuple(results))), length, rows)
        self.say(" ".join(part for part in parts if part))
