"""The Results screen. It works only while it is shown, on a copy of the weights."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QStackedWidget, QWidget

from engine.data.dataset import Dataset
from engine.evaluation.baselines import Baseline, baselines
from engine.evaluation.evaluation import Classified, Evaluation, evaluate
from engine.evaluation.importance import Importance, importances
from engine.messages import Message, Progress
from engine.model import Model
from playground.results.pages import CurvesPage, ImportancePage, ScoresPage, WorstPage
from playground.state.document import NOT_HELD_OUT
from playground.state.jobs import Job
from playground.state.live_run import LiveRun
from playground.state.workbench import Workbench
from playground.widgets.controls import Combo, button
from playground.widgets.layouts import column, frame, row
from playground.widgets.scores import weights_text
from playground.widgets.text import describe, label, say, tr
from playground.widgets.theme import em

T = TypeVar("T")
SCORES, CURVES, WORST, IMPORTANCE = range(4)


class ResultsView(QWidget):
    def __init__(self, workbench: Workbench, predict: Callable[[], None]) -> None:
        super().__init__()
        self.training, self.document = training, document = workbench.training, workbench.document
        self.choices = workbench.navigation.choices
        self.split = "validation"
        self.evaluation: Evaluation | None = None
        self._model: Model | None = None
        self._run: LiveRun | None = None
        self._dataset: Dataset | None = None
        self._scored: object = None
        """Stands for the weights and rows that are shown, or are being scored."""
        self._baselines: dict[str, tuple[Baseline, ...]] = {}
        self._importances: list[Importance] | None = None
        self._jobs: dict[str, Job] = {}

        self.rows = Combo()
        describe(
            self.rows,
            tr("Rows"),
            tr("Choose on validation rows. Look at test rows once, at the end."),
        )
        self.rows.activated.connect(self._choose_split)
        self.sections = QButtonGroup(self)
        for index, title in enumerate(
            (tr("Scores"), tr("Curves"), tr("Worst rows"), tr("Importance"))
        ):
            self.sections.addButton(section := button(title, None, role="flat"), index)
            section.setCheckable(True)
            section.setStyleSheet("text-align: left")
        self.sections.button(self.choices.get("section", SCORES)).setChecked(True)
        self.sections.idClicked.connect(self._choose_section)
        self.status = label(role="caption", wrap=True)
        hint = tr("Write a CSV with a prediction for each row of another file.")
        self.predict_button = button(tr("Predict a file…"), predict, hint)
        sections = column(*self.sections.buttons(), spacing=0)
        side = frame(column(self.rows, sections, self.predict_button, self.status, None, spacing=5))
        side.setMinimumWidth(em(8.6))

        self.scores, self.curves = ScoresPage(document), CurvesPage(document, self.choices)
        self.worst, self.importance = WorstPage(), ImportancePage(document)
        self.empty, self.mark = label(role="muted", wrap=True), label(role="error", wrap=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.pages = QStackedWidget()
        for page in (self.scores, self.curves, self.worst, self.importance, self.empty):
            self.pages.addWidget(page)
        body = column(self.mark, self.pages, spacing=4)
        body.setStretch(1, 1)
        self.setLayout(layout := row(side, body, margins=10))
        layout.setStretch(1, 1)
        for signal in (self.document.changed, training.playing_changed, training.snapshot_changed):
            signal.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow(asked=True)

    def hideEvent(self, event: QHideEvent) -> None:
        if self._stop():
            self._scored = None

    def _choose_split(self) -> None:
        self.split = self.rows.currentData()
        self._follow(asked=True)

    def _choose_section(self) -> None:
        self.choices["section"] = self.sections.checkedId()
        if self.evaluation:
            self._show_section()
        else:  # scoring may have been cancelled
            self._scored = None
            self._follow(asked=True)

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
            return
        self._scored = wanted
        self._stop()
        self.predict_button.setEnabled(run.is_trained)
        if not (run.is_trained and run.dataset):
            self._show_empty(
                tr("To see scores, find the data in the Data panel. Predict works without it.")
                if run.is_trained
                else tr("Press Train. The results appear here when training pauses or ends.")
            )
        elif asked or not playing:
            self._evaluate(run.dataset)
        elif self.evaluation:
            self._show_status()
        else:
            self._show_empty(tr("Training. The results appear here when it pauses or ends."))

    def _begin(self, run: LiveRun) -> None:
        """Each run starts on validation rows, so that test rows do not steer the next edit."""
        if self._dataset is not run.dataset:
            self._baselines = {}
        self._run, self._dataset, self._scored = run, run.dataset, None
        names = {
            "validation": tr("Validation rows"),
            "test": tr("Test rows"),
            "train": tr("Training rows"),
        }
        dataset = run.dataset
        self.rows.clear()
        for split, name in names.items():
            if not dataset or split == "train" or (dataset.raw.split and dataset.splits[split]):
                self.rows.addItem(name, split)
        self.split = "validation" if self.rows.findData("validation") >= 0 else "train"
        self.rows.setCurrentIndex(self.rows.findData(self.split))
        if dataset:
            self.sections.button(CURVES).setVisible(bool(dataset.encoder.targets.labels))
            self.sections.button(IMPORTANCE).setVisible(bool(dataset.encoder.inputs.columns))
            if self.sections.button(self.sections.checkedId()).isHidden():
                self.sections.button(SCORES).setChecked(True)
        self._show_empty("")

    def _start(
        self, name: str, message: Message, work: Callable[[Progress], T], done: Callable[[T], None]
    ) -> None:
        if not (name in self._jobs and self._jobs[name].is_active):
            jobs = self.document.jobs
            self._jobs[name] = jobs.start(message, work, done, self._show_failure, owner=self)

    def _stop(self) -> bool:
        """Cancel what is under way, and return whether anything was."""
        unfinished = [job for job in self._jobs.values() if job.is_active]
        for job in unfinished:
            job.cancel()
        self._jobs = {}
        return bool(unfinished)

    def _evaluate(self, dataset: Dataset) -> None:
        split = self.split

        def work(model: Model, progress: Progress) -> tuple[Model, Evaluation]:
            return model, evaluate(model, dataset, split, progress)

        if not (self.evaluation and self.evaluation.split == split):
            self._show_empty(tr("Scoring…"))
        self._jobs["evaluation"] = self.training.with_model(
            Message("Predicting"), work, self._show, self._show_failure, owner=self
        )

    def _show(self, scored: tuple[Model, Evaluation]) -> None:
        self._stop()  # whatever is under way is for the earlier weights
        self._model, evaluation = scored
        self.evaluation, self._importances, dataset = evaluation, None, self.document.dataset
        assert dataset
        self.scores.show_evaluation(evaluation)
        self.scores.show_scores(evaluation, self._baselines.get(self.split, ()))
        self.curves.show_evaluation(evaluation)
        self.worst.show_evaluation(evaluation, from_table=dataset.raw.features.place_name == "line")
        doubt = "" if evaluation.held_out or evaluation.split == "train" else say(NOT_HELD_OUT)
        self.mark.setText(doubt)
        self.mark.setVisible(bool(doubt))
        self._show_status()
        self._show_section()

    def _show_status(self) -> None:
        assert self._model and self.document.dataset
        rows, run = self.document.dataset.splits[self.split], self._model.run
        text = tr(
            "{count:,} rows, {weights}.",
            count=len(rows or ()),
            weights=weights_text(run.weights_id),
        )
        self.status.setText(text + (" " + tr("Pause to update.") if self.training.playing else ""))

    def _show_section(self) -> None:
        """The slower figures are worked out only for the section that is open."""
        dataset, section = self.document.dataset, self.sections.checkedId()
        if not (self.evaluation and self._model and dataset):
            return
        self.pages.setCurrentIndex(section)
        if section == SCORES and self.split not in self._baselines:
            fit = partial(baselines, dataset, self.split)
            self._start("baselines", Message("Fitting a linear model"), fit, self._show_baselines)
        if section == IMPORTANCE and self._importances is None:
            self.importance.show_empty(
                tr("Each column is shuffled in turn. This can take a while.")
            )
            shuffle = partial(importances, self._model, dataset, self.split)
            self._start("importance", Message("Shuffling columns"), shuffle, self._show_importances)

    def _show_baselines(self, found: tuple[Baseline, Baseline]) -> None:
        assert self.evaluation
        self._baselines[self.split] = found
        self.scores.show_scores(self.evaluation, found)

    def _show_importances(self, found: list[Importance]) -> None:
        assert self.evaluation
        self._importances = found
        self.importance.show_importances(found, isinstance(self.evaluation.detail, Classified))

    def _show_failure(self, message: Message) -> None:
        self._show_empty(say(message))

    def _show_empty(self, text: str) -> None:
        self._stop()
        self.evaluation = self._model = None
        self.empty.setText(text)
        self.pages.setCurrentWidget(self.empty)
        self.mark.hide()
        self.status.clear()
