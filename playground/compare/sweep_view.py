"""Choosing a setting to vary, and seeing how the score follows it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from engine.messages import InputError
from engine.runs.results import Summary, summarise
from engine.runs.trials import varied
from playground.compare.batches import BatchBar, faults_text, score_name, spread_text
from playground.compare.score_plot import Point, ScorePlot, SweepScores
from playground.compare.variables import Variable, variables
from playground.plots.live import connected
from playground.state.experiments import SWEEP, Experiments
from playground.widgets.controls import Combo, button
from playground.widgets.layouts import column, frame, row
from playground.widgets.scores import score_title
from playground.widgets.table import Table
from playground.widgets.text import describe, label, tr
from playground.widgets.theme import em

SEED_COUNTS = (1, 3, 5, 10)


class SweepView(QWidget):
    def __init__(self, experiments: Experiments) -> None:
        super().__init__()
        self.experiments, self.document = experiments, experiments.document
        self.variables: list[Variable] = []
        self.swept = Variable("", "", ())
        self._shown: object = None
        self.summaries: list[Summary] = []
        self.status = BatchBar(experiments, SWEEP)
        self.setting, self.values, self.seeds = Combo(), QLineEdit(), Combo()
        self.setting.setMinimumWidth(em(10))
        describe(self.setting, tr("Setting to vary"), tr("All else stays as in the open project."))
        describe(self.values, tr("Values"), tr("The values to try, with commas between them."))
        describe(self.seeds, tr("Seeds"), tr("Each value is trained this often, on one split."))
        self.seeds.addItems([str(count) for count in SEED_COUNTS])
        self.seeds.setCurrentIndex(1)
        self.start = button(tr("Start"), self._start, tr("Train once for each value and seed."))
        self.use = button(tr("Use"), self._use, tr("Put the selected value into the project."))
        vary, over, seeds = (label(text, "muted") for text in (tr("Vary"), tr("over"), tr("Seeds")))
        parts = (vary, self.setting, over, self.values, seeds, self.seeds, self.start, self.use)

        self.table = Table(tr("Results of the sweep"))
        self.empty = label(tr("Choose a setting and its values, then press Start."), "muted", True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.empty)
        self._pages.addWidget(self.table)
        self.by_setting = connected(ScorePlot(tr("Score by setting"), joined=True), self.document)
        self.by_size = connected(ScorePlot(tr("Score by size"), joined=False), self.document)
        plots = row(self.by_setting, self.by_size)
        table = frame(row(self._pages, margins=6), "plot")
        self.setLayout(
            layout := column(row(*parts, spacing=6), plots, table, self.status, margins=10)
        )
        layout.setStretch(1, 3)
        layout.setStretch(2, 2)

        self.setting.activated.connect(self._suggest)
        self.values.returnPressed.connect(self._start)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        experiments.changed.connect(self._show)
        self.document.changed.connect(self._offer)
        self._show()

    @property
    def variable(self) -> Variable:
        return self.variables[self.setting.currentIndex()]

    def showEvent(self, event: QShowEvent) -> None:
        self._offer()

    def _offer(self) -> None:
        if not self.isVisible():
            return
        chosen = self.variable.name if self.variables else ""
        self.variables = variables(self.document.project)
        names = [variable.name for variable in self.variables]
        self.setting.clear()
        self.setting.addItems([variable.title for variable in self.variables])
        if chosen in names:
            self.setting.setCurrentIndex(names.index(chosen))
        else:
            self._suggest()

    def _suggest(self) -> None:
        self.values.setText(", ".join(map(self.variable.text, self.variable.suggested)))
        self.values.setCursorPosition(0)

    def _start(self) -> None:
        if self.experiments.is_running(SWEEP):
            return
        try:
            values = self.variable.parse(self.values.text())
        except InputError as error:
            self.status.fail(error)
        else:
            self.status.start({self.variable.name: values}, SEED_COUNTS[self.seeds.currentIndex()])

    def _enable(self) -> None:
        self.start.setEnabled(not self.experiments.is_running(SWEEP))
        self.use.setEnabled(len(self.table.selectionModel().selectedRows()) == 1)

    def _use(self) -> None:
        settings = self.summaries[self.table.selectionModel().selectedRows()[0].row()].settings
        try:
            self.document.edit(self.swept.title, varied(self.document.project, settings))
        except InputError as error:
            self.status.fail(error)

    def _show(self) -> None:
        sweep = self.experiments.by_kind.get(SWEEP)
        if sweep is not self._shown and (trials := sweep and sweep.trials):
            (name,) = trials[0].settings
            known = {variable.name: variable for variable in variables(trials[0].project)}
            self.swept = known.get(name, Variable(name, name, ()))
            self.by_setting.suit_scale([trial.settings[name] for trial in trials])
        self._shown = sweep
        self.summaries = summaries = summarise(self.experiments.results(SWEEP))
        swept, score = self.swept, score_name(summaries)
        rows, by_setting, by_size = [], [], []
        for summary in summaries:
            value, size = summary.settings[swept.name], summary.parameters
            name, runs = swept.text(value), faults_text(summary) or str(len(summary.results))
            spreads = (spread_text(summary, score), spread_text(summary, "loss").split(" ")[0])
            rows.append([name, *spreads, "–" if size is None else f"{size:,}", runs])
            if summary.score:
                by_setting.append(
                    Point(name, value if type(value) in (int, float) else None, summary.score)
                )
                by_size.append(Point(name, size, summary.score))
        headings = [swept.title, score_title(score), tr("Loss"), tr("Parameters"), tr("Runs")]
        self.table.show_rows(headings, rows)
        self._pages.setCurrentWidget(self.table if rows else self.empty)
        self.by_setting.show_value(SweepScores(by_setting, swept.title, score_title(score)))
        self.by_size.suit_scale([point.x for point in by_size])
        self.by_size.show_value(SweepScores(by_size, tr("Parameters"), score_title(score)))
        self._enable()
