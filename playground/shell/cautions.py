"""A line under the scores, for as long as something could make them mislead."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from playground.importing.data_actions import DataActions
from playground.state.experiments import LEAK
from playground.state.workbench import Workbench
from playground.widgets.controls import button
from playground.widgets.layouts import row
from playground.widgets.scores import score_text, score_title
from playground.widgets.text import FittedLabel, as_tooltip, label, say, tr


class CautionStrip(QFrame):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.workbench, self.document = workbench, workbench.document
        self.setProperty("role", "caution")
        self.text, self.without = FittedLabel(), label(role="strong")
        self.remedy = button("", self._apply_remedy, role="link")
        self.more = button(
            "", self._show_all, tr("What was left out, guessed or looks suspicious."), "link"
        )
        self._remedy: Callable[[], None] | None = None
        parts = (label("▲", "warning"), self.text, self.without, self.remedy, self.more)
        self.setLayout(layout := row(*parts, spacing=12, margins=(14, 3)))
        layout.setStretch(1, 1)
        for source in (self.document, workbench.experiments, workbench.data_watch):
            source.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        workbench, dataset = self.workbench, self.document.dataset
        cautions = dataset.cautions if dataset else []
        text = say(cautions[0].message) if cautions else ""
        without, remedy, self._remedy = "", "", None
        if workbench.data_watch.is_outdated:
            name = self.document.project.data.source.title
            text = tr(
                "{name} has changed. The rows in use are still those that were imported.", name=name
            )
            remedy, self._remedy = tr("Import again"), workbench.data_watch.import_again
        elif workbench.leaks.can_leave_out:
            without = self._score_without()
            remedy, self._remedy = tr("Leave out"), workbench.leaks.leave_out
        self.text.setText(text)
        self.text.setToolTip(as_tooltip(text))
        self.setAccessibleName(text)
        count = len(cautions)
        more = (
            tr("All {count} cautions", count=count) if count > 1 else tr("Details") if count else ""
        )
        for widget, words in ((self.without, without), (self.remedy, remedy), (self.more, more)):
            widget.setText(words)
            widget.setAccessibleName(words)
            widget.setVisible(bool(words))
        self.setHidden(not text)

    def _score_without(self) -> str:
        experiments = self.workbench.experiments
        for result in experiments.results(LEAK):
            name = self.workbench.scoreboard.metric
            score = score_text(name, result.scores.get(name))
            return tr("{name} without: {score}", name=score_title(name), score=score)
        return tr("Training without…") if experiments.is_running(LEAK) else ""

    def _apply_remedy(self) -> None:
        if self._remedy:
            self._remedy()

    def _show_all(self) -> None:
        DataActions(self.workbench, self.window()).show_notes()
