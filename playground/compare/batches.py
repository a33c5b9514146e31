"""What the repeat over seeds and the sweep share: their progress and their words."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from engine.messages import InputError
from engine.runs.results import Summary, summarise
from playground.state.experiments import Experiments
from playground.widgets.controls import button
from playground.widgets.layouts import row
from playground.widgets.scores import score_text, score_title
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

    def __init__(self, experiments: Experiments, kind: str) -> None:
        super().__init__()
        self.experiments, self.kind = experiments, kind
        self.text, self.bar = FittedLabel(role="caption"), QProgressBar(textVisible=False)
        self.bar.setFixedWidth(em(7))
        self.bar.setAccessibleName(tr("Runs finished"))
        self.cancel = button(
            tr("Cancel"),
            partial(experiments.cancel, kind),
            tr("Stop, and keep the finished runs."),
            "link",
        )
        layout = row(self.bar, self.cancel, self.text)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setMinimumHeight(self.cancel.sizeHint().height())
        experiments.changed.connect(self._refresh)
        self._refresh()

    def start(self, vary: Mapping[str, Sequence[Any]], seeds: int) -> None:
        try:
            self.experiments.sweep(self.kind, vary, seeds)
        except InputError as error:
            self.fail(error)

    def say(self, text: str, is_error: bool = False) -> None:
        self.text.setText(text)
        self.text.setToolTip(as_tooltip(text))
        self.text.setProperty("role", "error" if is_error else "caption")
        self.text.style().polish(self.text)

    def fail(self, error: InputError) -> None:
        self.say(say(error.message), is_error=True)

    def _refresh(self) -> None:
        sweep, done = self.experiments.by_kind.get(self.kind), self.experiments.results(self.kind)
        running = self.experiments.is_running(self.kind)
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
        self._add_remark(summarise(done))

    def _add_remark(self, summaries: Sequence[Summary]) -> None:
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
        score, figures = score_name(summaries), ""
        if len(summaries) == 1:
            spread = spread_text(summaries[0], score)
            figures = tr(
                "{score}, median and range: {spread}.", score=score_title(score), spread=spread
            )
        parts = (self.text.text(), figures, faults_text(Summary(tuple(results))), length, rows)
        self.say(" ".join(part for part in parts if part))
