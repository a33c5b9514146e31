"""Many values of one or two settings: a verdict, plots and a table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QProgressBar, QStackedWidget, QWidget

from engine.messages import InputError
from engine.runs.experiment import Experiment
from engine.runs.results import Summary, common_metric, summarise
from engine.runs.trials import varied
from engine.runs.verdict import Verdict, common_loss, verdict
from playground.compare.banner import Banner
from playground.compare.ranking import Cell, Line, Ranking, cell_of
from playground.compare.sweep_form import Axis
from playground.compare.variables import Variable, variables
from playground.plots.heat_map import Grid, HeatMap
from playground.plots.live import connected
from playground.plots.scores import Point, ScorePlot, SweepScores
from playground.state.experiments import SWEEP
from playground.state.workbench import Workbench
from playground.widgets.controls import Combo, button
from playground.widgets.layouts import column, frame, row
from playground.widgets.scores import ends_text, score_text, score_title
from playground.widgets.text import FittedLabel, describe, label, say, tr
from playground.widgets.theme import em

SEED_COUNTS = (1, 3, 5, 10)


def _spread_cell(summary: Summary, name: str) -> Cell:
    if (spread := summary.spread(name)) is None:
        return Cell("–")
    median, low, high = (score_text(name, value) for value in spread)
    between = tr("{low} to {high}", low=low, high=high)
    return Cell(median if low == high or name == "loss" else f"{median} ({between})", spread.median)


def _runs_cell(summary: Summary) -> Cell:
    if errors := [result.error for result in summary.results if result.error]:
        return Cell(tr("{count} failed: {reason}", count=len(errors), reason=errors[0]))
    return cell_of(str(len(summary.results)))


class SweepView(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.workbench, self.experiments = workbench, workbench.experiments
        self.document = document = workbench.document
        self.summaries: dict[int, Summary] = {}
        """By group."""
        self._sweep: Experiment | None = None
        self._swept: list[tuple[Variable, list[Any]]] = []
        self.axes, self.seeds = (Axis(optional=False), Axis(optional=True)), Combo()
        describe(self.seeds, tr("Seeds"), tr("Each value is trained this often, on one split."))
        self.seeds.addItems([str(count) for count in SEED_COUNTS])
        self.seeds.setCurrentIndex(2)
        self.start = button(tr("Start"), self._start, tr("Train once for each value and seed."))
        cancel = partial(self.experiments.cancel, SWEEP)
        self.cancel = button(tr("Cancel"), cancel, tr("Stop, and keep the finished runs."))
        self.bar, self.banner = QProgressBar(textVisible=False), Banner()
        self.bar.setFixedWidth(em(7))
        self.bar.setAccessibleName(tr("Runs finished"))
        self.by_setting = connected(ScorePlot(tr("Score by setting"), joined=True), document)
        self.by_size = connected(ScorePlot(tr("Score by size"), joined=False), document)
        self.heat_map, self._first_plot = connected(HeatMap(), document), QStackedWidget()
        self._first_plot.addWidget(self.by_setting)
        self._first_plot.addWidget(self.heat_map)
        self.table, self.status = Ranking(tr("Results of the sweep")), FittedLabel(role="caption")
        self.compare = button(tr("Add as a rival"), self._compare, tr("Watch it side by side."))
        self.open = button(tr("Open in Build"), self._open, tr("With its first seed's weights."))
        self.use = button(tr("Use"), self._use, tr("Put the selected value into the project."))

        seeds = label(tr("Seeds"), "muted")
        form = row(*self.axes, seeds, self.seeds, self.start, self.bar, self.cancel)
        tools = row(self.compare, self.open, self.use, None, spacing=6)
        table = frame(column(self.table, self.status, tools, margins=8), "plot")
        (plots := column(self._first_plot, self.by_size)).setStretch(0, 6)
        plots.setStretch(1, 5)
        (body := row(table, frame(plots))).setStretch(0, 1)
        body.setStretch(1, 1)
        self.setLayout(layout := column(frame(form), self.banner, frame(body)))
        layout.setStretch(2, 1)
        for axis in self.axes:
            axis.offer(document.project)
            axis.values.returnPressed.connect(self._start)
        self.table.chosen_changed.connect(self._enable)
        self.heat_map.cell_clicked.connect(self._choose_cell)
        self.experiments.changed.connect(self._show)
        document.changed.connect(self._offer)

    def showEvent(self, event: QShowEvent) -> None:
        self._offer()
        self._show()

    def _offer(self) -> None:
        for axis in self.axes if self.isVisible() else ():
            axis.offer(self.document.project)

    def _start(self) -> None:
        if self.experiments.is_running(SWEEP):
            return
        try:
            first, second = (axis.wanted for axis in self.axes)
            if first.keys() & second.keys():
                raise InputError("Choose two different settings.")
            self.experiments.sweep(SWEEP, first | second, SEED_COUNTS[self.seeds.currentIndex()])
        except InputError as error:
            self.document.failed.emit(error.message)

    @property
    def _chosen(self) -> list[Summary]:
        return [self.summaries[key] for key in self.table.chosen if key in self.summaries]

    def _enable(self) -> None:
        running, chosen = self.experiments.is_running(SWEEP), self._chosen
        self.start.setVisible(not running)
        for widget in (self.bar, self.cancel):
            widget.setVisible(running)
        self.compare.setEnabled(bool(chosen))
        if (grid := self.heat_map.value) and len(self._swept) == 2:
            cells = [divmod(summary.group, len(grid.y_values)) for summary in chosen]
            self.heat_map.show_value(replace(grid, chosen=cells))
        self.use.setEnabled(len(chosen) == 1)
        self.open.setEnabled(len(chosen) == 1 and chosen[0].results[0].stopped != "failed")

    def _name(self, summary: Summary) -> str:
        return self._namer()(summary)

    def _namer(self) -> Callable[[Summary], str]:
        """It holds no widget, so another thread may use it."""
        swept = [variable for variable, _ in self._swept]
        return lambda summary: " · ".join(
            f"{each.title} {each.text(summary.settings[each.name])}" for each in swept
        )

    def _compare(self) -> None:
        projects = {self._name(each): each.results[0].trial.project for each in self._chosen}
        self.workbench.rivals.add_as_they_are(projects)

    def _open(self) -> None:
        summary, show = self._chosen[0], partial(self.workbench.navigation.show, "build")
        self.workbench.training.pause()
        self.experiments.open(summary.results[0], self._name(summary), show)

    def _use(self) -> None:
        summary = self._chosen[0]
        try:
            self.document.edit(self._name(summary), varied(self.document.project, summary.settings))
        except InputError as error:
            self.document.failed.emit(error.message)

    def _choose_cell(self, x: int, y: int) -> None:
        self.table.choose([x * len(self._swept[1][1]) + y])

    def _adopt(self, sweep: Experiment | None) -> None:
        self._sweep, self._swept = sweep, []
        if not (sweep and sweep.trials):
            return
        first = sweep.trials[0]
        known = {
            each.name: each for p in (self.document.project, first.project) for each in variables(p)
        }
        for axis, name in zip(self.axes, first.settings, strict=False):
            values = list(dict.fromkeys(trial.settings[name] for trial in sweep.trials))
            self._swept.append((known.get(name, Variable(name, name, ())), values))
            axis.show_values(name, values)
        self.by_setting.suit_scale(self._swept[0][1] if self._swept else ())

    def _show(self) -> None:
        if not self.isVisible():
            return
        if (sweep := self.experiments.by_kind.get(SWEEP)) is not self._sweep:
            self._adopt(sweep)
        summaries = summarise(sweep.results) if sweep and self._swept else []
        self.summaries = {summary.group: summary for summary in summaries}
        metric = common_metric(self.workbench.scoreboard.metric, summaries)
        self._show_table(summaries, metric)
        self._show_plots(summaries, metric)
        self._show_progress(sweep)
        self._enable()

    def _show_table(self, summaries: list[Summary], metric: str) -> None:
        """Losses of different kinds are left out, or sorting would rank them."""
        measured = [r.row_losses for each in summaries for r in each.results if r.row_losses]
        scores = [metric, "loss"] if common_loss(measured) == "own" else [metric]
        lines = []
        for summary in summaries:
            values = [cell_of(each.text(summary.settings[each.name])) for each, _ in self._swept]
            size = Cell("–" if (count := summary.parameters) is None else f"{count:,}", count)
            spreads = [_spread_cell(summary, name) for name in scores]
            ends = summary.interval(metric)
            spreads.insert(1, Cell(ends_text(metric, ends) or "–", ends and ends[0]))
            lines.append(Line(summary.group, [*values, *spreads, size, _runs_cell(summary)]))
        titles = [*(each.title for each, _ in self._swept), *map(score_title, scores)]
        titles.insert(len(self._swept) + 1, tr("95% interval"))
        self.table.show_lines([*titles, tr("Parameters"), tr("Runs")] if lines else [], lines)

    def _show_plots(self, summaries: list[Summary], metric: str) -> None:
        scored = [(summary, score) for summary in summaries if (score := summary.spread(metric))]
        title, is_grid = score_title(metric), len(self._swept) == 2
        sizes = [Point(self._name(each), each.parameters, score) for each, score in scored]
        self.by_size.suit_scale([point.x for point in sizes])
        self.by_size.show_value(SweepScores(sizes, tr("Parameters"), title))
        self._first_plot.setCurrentWidget(self.heat_map if is_grid else self.by_setting)
        if is_grid:
            (across, xs), (up, ys) = self._swept
            scores = np.full((len(xs), len(ys)), np.nan)
            for summary, score in scored:
                scores.flat[summary.group] = score.median
            x_texts, y_texts = [*map(across.text, xs)], [*map(up.text, ys)]
            self.heat_map.show_value(
                Grid(scores.T, metric, across.title, x_texts, up.title, y_texts)
            )
            return
        swept, points = self._swept[0][0] if self._swept else Variable("", "", ()), []
        for summary, score in scored:
            value = summary.settings[swept.name]
            points.append(
                Point(swept.text(value), value if type(value) in (int, float) else None, score)
            )
        self.by_setting.show_value(SweepScores(points, swept.title, title))

    def _show_progress(self, sweep: Experiment | None) -> None:
        if not (sweep and sweep.trials):
            self.banner.say(tr("Choose a setting and its values, then press Start."))
            self.status.setText(tr("Each value gets a row here. Click a heading to sort them."))
            return
        results, project = sweep.results, sweep.trials[0].project
        counts = {"done": len(results), "count": len(sweep.trials)}
        self.bar.setRange(0, len(sweep.trials) if results else 0)
        self.bar.setValue(len(results))
        progress = (
            tr("Cancelled after {done} of {count} runs.", **counts)
            if sweep.cancelled
            else tr("{done} of {count} runs finished.", **counts)
        )
        epochs = {trial.project.training.epochs for trial in sweep.trials}
        remarks = (
            progress,
            tr("Data: {name}.", name=project.data.source.title),
            tr("Up to {epochs} epochs each.", epochs=epochs.pop()) if len(epochs) == 1 else "",
            tr("Scored on the training rows.")
            if any(result.train and not result.validation for result in results)
            else tr("Scored on the validation rows."),
        )
        self.status.setText(" ".join(filter(None, remarks)))
        self.banner.say(progress)
        if len(self.summaries) > 1 and not self.experiments.is_running(SWEEP):
            namer, judged = self._namer(), partial(self._show_verdict, sweep)
            self.document.jobs.start(None, lambda _: verdict(results, namer), judged, owner=self)

    def _show_verdict(self, sweep: Experiment, found: Verdict) -> None:
        if sweep is self._sweep:
            self.banner.say(say(found.sentence), bool(found.behind) or found.winner is not None)
