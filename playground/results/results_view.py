"""The Results screen. It works only while it is shown, on a copy of the weights."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from engine.data.dataset import Dataset
from engine.evaluation.evaluation import Evaluation, evaluate
from engine.messages import Message, Progress
from engine.model import Model
from playground.results.decision_page import DecisionPage
from playground.results.errors_page import ErrorsPage
from playground.results.explain_page import ExplainPage
from playground.results.page import OPEN_PAGE, LatePage, open_page
from playground.results.summary_page import SummaryPage
from playground.state.document import not_held_out
from playground.state.jobs import Job
from playground.state.live_run import LiveRun
from playground.state.workbench import Workbench
from playground.widgets.controls import Combo, button
from playground.widgets.layouts import column, row
from playground.widgets.scores import model_text
from playground.widgets.text import FittedLabel, describe, label, say, tr


class ResultsView(QWidget):
    def __init__(
        self,
        workbench: Workbench,
        predict: Callable[..., None],
        evaluate_file: Callable[[], None],
        report: Callable[[], None],
    ) -> None:
        super().__init__()
        self.training, self.document = workbench.training, workbench.document
        self.navigation = workbench.navigation
        self.split = "validation"
        self.evaluation: Evaluation | None = None
        self._run: LiveRun | None = None
        self._dataset: Dataset | None = None
        self._scored: object = None
        """Stands for the weights and rows that are shown, or are being scored."""
        self._job: Job | None = None

        self.pages: dict[str, LatePage[Any]] = {
            "summary": LatePage(partial(SummaryPage, workbench)),
            "decision": LatePage(partial(DecisionPage, workbench)),
            "errors": LatePage(partial(ErrorsPage, workbench)),
            "explain": LatePage(partial(ExplainPage, workbench, predict)),
        }
        titles = {
            "summary": (tr("Summary"), tr("How good is it?")),
            "decision": (tr("Decision"), tr("What should be done with an answer?")),
            "errors": (tr("Errors"), tr("Where does it go wrong?")),
            "explain": (tr("Explain"), tr("What do its answers depend on?")),
        }
        self.tabs = {
            name: button(title, partial(open_page, self.navigation, name), question, "toggle")
            for name, (title, question) in titles.items()
        }
        for tab in self.tabs.values():
            tab.setCheckable(True)
        self.rows = Combo()
        self.rows.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToContents)
        hint = tr("Choose on validation rows. Look at test rows once, at the end.")
        describe(self.rows, tr("Rows"), hint)
        self.rows.activated.connect(self._choose_split)
        self.status = FittedLabel(role="caption")
        hint = tr("Type in a row, and see its answer and the reasons for it.")
        self.try_button = button(tr("Try a row…"), self._try_row, hint)
        hint = tr("Write a CSV with a prediction for each row of another file.")
        self.predict_button = button(tr("Predict a file…"), predict, hint)
        hint = tr("Score the model on another labelled file, and see which columns have drifted.")
        self.evaluate_button = button(tr("Evaluate…"), evaluate_file, hint)
        hint = tr("Write all of this as one page, to print or to pass on.")
        self.report_button = button(tr("Report…"), report, hint)
        self._need_weights = (self.predict_button, self.evaluate_button, self.report_button)
        tools = row(self.try_button, *self._need_weights, spacing=6)
        bar = row(row(*self.tabs.values(), spacing=4), self.rows, self.status, tools, spacing=14)
        bar.setStretch(2, 1)

        self.empty, self.mark = label(role="muted", wrap=True), label(role="error", wrap=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.stack = QStackedWidget()
        self.stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        for widget in (self.empty, *self.pages.values()):
            self.stack.addWidget(widget)
        self.setLayout(layout := column(bar, self.mark, self.stack, margins=(10, 8)))
        layout.setStretch(2, 1)
        self.navigation.changed.connect(self._navigated)
        self.document.changed.connect(self._follow)
        self.training.playing_changed.connect(self._follow)
        self.training.snapshot_changed.connect(self._follow)

    @property
    def summary(self) -> SummaryPage:
        return cast(SummaryPage, self.pages["summary"].view)

    @property
    def decision(self) -> DecisionPage:
        return cast(DecisionPage, self.pages["decision"].view)

    @property
    def errors(self) -> ErrorsPage:
        return cast(ErrorsPage, self.pages["errors"].view)

    @property
    def explain(self) -> ExplainPage:
        return cast(ExplainPage, self.pages["explain"].view)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow(asked=True)
        self._show_page()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._stop():
            self._scored = None

    def _choose_split(self) -> None:
        self.split = self.rows.currentData()
        self._follow(asked=True)

    def _try_row(self) -> None:
        open_page(self.navigation, "explain")
        self.explain.try_row()

    def _navigated(self) -> None:
        if self._job and self._job.cancelled:
            self._scored = None
            self._follow(asked=True)
        self._show_page()

    def _show_page(self) -> None:
        chosen = self.navigation.tabs.get(OPEN_PAGE, "summary")
        for name, tab in self.tabs.items():
            tab.setChecked(name == chosen)
        self.stack.setCurrentWidget(self.pages[chosen] if self.evaluation else self.empty)

    def _follow(self, asked: bool = False) -> None:
        """A running trainer is left in peace, unless someone has just `asked`."""
        if not self.isVisible():
            return
        run, playing = self.document.run, self.training.playing
        if (run, run.dataset) != (self._run, self._dataset):
            self._begin(run)
        # Settings can change the weights too: fewer epochs may bring back the best ones.
        snapshot = self.training.snapshot
        weights = "moving" if playing else snapshot and snapshot.weights
        wanted = (run.edition, weights, self.split)
        if wanted == self._scored and not (asked and playing):
            self._follow_decision()
            return
        self._scored = wanted
        self._stop()
        for each in self._need_weights:
            each.setEnabled(run.is_trained)
        if not (run.is_trained and run.dataset):
            self._show_empty(
                tr("To see scores, find the data in the Data panel. Predict works without it.")
                if run.is_trained
                else tr("Press Train. The results appear here when training pauses or ends.")
            )
        elif asked or not playing:
            self._evaluate(run.dataset)
        elif self.evaluation:
            self._show_status(self.evaluation)
        else:
            self._show_empty(tr("Training. The results appear here when it pauses or ends."))

    def _follow_decision(self) -> None:
        """Another threshold, class or metric needs no new answers. One job runs at a time."""
        project, shown = self.document.project, self.evaluation
        is_busy = self._job is not None and self._job.is_active
        if shown and not is_busy and shown.model.project.asked != project.asked:
            work = partial(shown.as_asked, project)
            self._job = self.document.jobs.start(None, work, self._show, owner=self)

    def _begin(self, run: LiveRun) -> None:
        """Each run starts on validation rows, so that test rows do not steer the next edit."""
        self._run, self._dataset, self._scored = run, (dataset := run.dataset), None
        folded = dataset and dataset.others
        names = {
            "validation": tr("Cross-validated rows") if folded else tr("Validation rows"),
            "test": tr("Test rows"),
            "train": tr("Training rows"),
        }
        self.rows.clear()
        for split, name in names.items():
            if not dataset or split == "train" or (dataset.raw.split and dataset.splits[split]):
                self.rows.addItem(name, split)
        self.split = "validation" if self.rows.findData("validation") >= 0 else "train"
        self.rows.setCurrentIndex(self.rows.findData(self.split))
        self._show_empty("")

    def _stop(self) -> bool:
        """Cancel the scoring, and return whether it was under way."""
        job, self._job = self._job, None
        if unfinished := job is not None and job.is_active:
            assert job
            job.cancel()
        return unfinished

    def _evaluate(self, dataset: Dataset) -> None:
        split = self.split

        def work(model: Model, progress: Progress) -> Evaluation:
            return evaluate(model, dataset, split, progress)

        if not (self.evaluation and self.evaluation.split == split):
            self._show_empty(tr("Scoring…"))
        self._job = self.training.with_model(
            Message("Predicting"), work, self._show, self._show_failure, owner=self, settled=False
        )

    def _show(self, evaluation: Evaluation | None) -> None:
        self.evaluation = evaluation
        for page in self.pages.values():
            page.show_evaluation(evaluation)
        doubtful = evaluation and evaluation.split != "train" and not evaluation.held_out
        self.mark.setText(say(not_held_out(evaluation.model)) if evaluation and doubtful else "")
        self.mark.setVisible(bool(doubtful))
        self.try_button.setEnabled(bool(evaluation and evaluation.dataset.raw.columns))
        self._show_status(evaluation) if evaluation else self.status.clear()
        self._show_page()
        self._follow_decision()

    def _show_status(self, evaluation: Evaluation) -> None:
        count, weights = len(evaluation.answered.index), model_text(evaluation.model)
        text = tr("{count:,} rows, {weights}.", count=count, weights=weights)
        self.status.setText(text + (" " + tr("Pause to update.") if self.training.playing else ""))

    def _show_failure(self, message: Message) -> None:
        self._show_empty(say(message))

    def _show_empty(self, text: str) -> None:
        self._stop()
        self.empty.setText(text)
        self._show(None)
