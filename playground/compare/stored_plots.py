"""The curves and gradients of the chosen stored runs, and the scores of all on the same rows."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from engine.messages import Message
from engine.project import Project
from engine.runs.comparison import band
from engine.runs.overlay import Overlay
from engine.runs.results import Spread
from engine.runs.store import StoredRun
from engine.training.history import History
from engine.training.metrics import shown_metric
from playground.plots.live import connected
from playground.plots.rivals import Bands, Gradients, RivalCurves, RivalGradients, Series
from playground.plots.scores import Point, ScorePlot, SweepScores
from playground.state.overlays import COLOURS
from playground.state.workbench import Workbench
from playground.widgets.layouts import row
from playground.widgets.scores import score_title
from playground.widgets.text import say, tr


def is_of_data(run: StoredRun, project: Project) -> bool:
    """Other settings of the same rows are the same data."""
    theirs, ours = run.project.data.source, project.data.source
    return (theirs.kind, theirs.title) == (ours.kind, ours.title)


def _basis(run: StoredRun) -> object:
    """Losses can share an axis only if they are of one kind, on the same rows."""
    return run.run.data_fingerprint, run.project.training.objective


class StoredPlots(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.archive, document = workbench.archive, workbench.document
        self.scoreboard = workbench.scoreboard
        self.loss = connected(RivalCurves(), document)
        self.gradients = connected(RivalGradients(), document)
        self.by_size = connected(ScorePlot(tr("Score by size"), False, has_seeds=False), document)
        self.setLayout(row(self.loss, self.gradients, self.by_size))
        self._shown: Sequence[StoredRun] | None = None

    def show_runs(self, runs: Sequence[StoredRun], chosen: Sequence[StoredRun]) -> None:
        self._show_scores(runs, chosen)
        if chosen == self._shown:
            return
        self._shown, store = chosen, self.archive.store
        if not chosen:
            for plot in (self.loss, self.gradients):
                plot.show_empty(tr("Choose a run in the table."))
            return
        alike = [run for run in chosen if _basis(run) == _basis(chosen[0])][: len(COLOURS)]

        def read() -> list[Overlay]:
            return [Overlay(r.name, store.load(r.id).history, store.layers(r.id)) for r in alike]

        done = partial(self._show_curves, chosen, alike)
        self.archive.document.jobs.start(None, lambda _: read(), done, self._fail, owner=self)

    def metric_of(self, run: StoredRun) -> str:
        """Runs on the open data are shown by the open project's metric, and others by their own."""
        is_ours = is_of_data(run, self.archive.document.project)
        lead = self.scoreboard.metric if is_ours else run.metric
        return shown_metric(lead or "accuracy", run.run.selection_scores)

    def _fail(self, message: Message) -> None:
        for plot in (self.loss, self.gradients):
            plot.show_empty(say(message))

    def _show_scores(self, runs: Sequence[StoredRun], chosen: Sequence[StoredRun]) -> None:
        rows = {run.run.data_fingerprint for run in chosen[:1]}
        metric = self.metric_of(chosen[0]) if chosen else self.scoreboard.metric
        points = [
            Point(run.name, run.parameters, Spread(score, score, score))
            for run in runs
            if run.run.data_fingerprint in rows
            and (score := run.run.selection_scores.get(metric)) is not None
        ]
        self.by_size.suit_scale([point.x for point in points])
        self.by_size.show_value(SweepScores(points, tr("Parameters"), score_title(metric)))

    def _show_curves(
        self, chosen: Sequence[StoredRun], alike: list[StoredRun], read: list[Overlay]
    ) -> None:
        if chosen is not self._shown:
            return
        held_out = alike[0].run.selection_split == "validation"
        curves, gradients = [], []
        for run, each, colour in zip(alike, read, COLOURS, strict=False):
            history = each.history or History()
            if found := band([history.validation_loss if held_out else history.train_loss]):
                pace = run.run.train_seconds / (run.run.epochs or 1)
                curves.append(Series(run.name, colour, found, pace))
            if each.layers:
                norms = np.array([*each.layers.gradient_norms.values()])
                gradients.append(Series(run.name, colour, norms))
        left_out = len(chosen) - len(alike)
        remark = tr("{count} not comparable", count=left_out) if left_out else tr("chosen runs")
        title = tr("Validation loss") if held_out else tr("Training loss")
        self._fail(Message("This was not stored."))
        if curves:
            self.loss.show_value(Bands(title, curves, remark))
        if gradients:
            self.gradients.show_value(Gradients(gradients, remark))
