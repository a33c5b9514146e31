"""The Runs tab: stored runs with the repeat over seeds, and sweeps."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.analysis.sweeps import summarise
from engine.messages import InputError
from engine.runs.overlay import Overlay
from playground.compare.archive import Archive
from playground.compare.batches import BatchBar, score_name, spread_text
from playground.compare.scores import score_title
from playground.compare.stored_view import StoredView
from playground.compare.sweep_view import SweepView
from playground.widgets.controls import button
from playground.widgets.layouts import column, frame, row
from playground.widgets.text import tr

SEEDS = 5
BAND = "seeds"


class RunsTab(QWidget):
    def __init__(self, archive: Archive, folder: Callable[[], Path]) -> None:
        super().__init__()
        training = archive.training
        self.overlays = training.overlays
        self.stored, self.sweep = StoredView(archive, folder), SweepView(training)
        self.repeats = BatchBar(training.document)
        self.repeats.sweeping.changed.connect(self._show_band)
        self.repeat = button(
            tr("Repeat with {count} seeds", count=SEEDS),
            self._repeat,
            tr("Train the open project from other first weights, to see how much is luck."),
        )
        self.clear = button(
            tr("Clear overlays"), self._clear, tr("Show the current run alone."), "link"
        )
        self.overlays.changed.connect(self._enable)
        self.modes = [
            button(text, partial(self._choose, index), tooltip, "flat")
            for index, (text, tooltip) in enumerate(
                [
                    (tr("Stored"), tr("Compare, restore and export earlier runs.")),
                    (tr("Sweep"), tr("Train with several values of one setting.")),
                ]
            )
        ]
        for mode in self.modes:
            mode.setCheckable(True)
        stored_tools = frame(row(self.stored.tools, self.repeat, spacing=6))
        stored_status = frame(row(self.repeats, self.stored.status, self.clear))
        self._parts = [
            (stored_tools, self.stored, stored_status),
            (self.sweep.tools, self.sweep, self.sweep.status),
        ]
        tools = row(row(*self.modes, spacing=2), stored_tools, self.sweep.tools, spacing=14)
        pages = row(self.stored, self.sweep)
        layout = column(tools, pages, stored_status, self.sweep.status, spacing=5, margins=(10, 6))
        layout.setStretch(1, 1)
        for index in (1, 2):
            tools.setStretch(index, 1)
        self.repeats.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setLayout(layout)
        self._choose(0)
        self._enable()

    def take_over(self, old: "RunsTab") -> None:
        self.repeats.sweeping.take_over(old.repeats.sweeping)
        self.sweep.take_over(old.sweep)
        self._choose([mode.isChecked() for mode in old.modes].index(True))

    def _choose(self, chosen: int) -> None:
        for index in sorted(range(len(self.modes)), key=lambda index: index == chosen):
            self.modes[index].setChecked(index == chosen)
            for part in self._parts[index]:
                part.setVisible(index == chosen)

    def _enable(self) -> None:
        self.clear.setVisible(bool(self.overlays))

    def _clear(self) -> None:
        self.repeats.sweeping.forget()
        self.overlays.clear()

    def _repeat(self) -> None:
        try:
            self.repeats.start({}, SEEDS)
        except InputError as error:
            self.repeats.fail(error)

    def _show_band(self) -> None:
        self.repeat.setEnabled(not self.repeats.sweeping.running)
        summaries = summarise(self.repeats.sweeping.results)
        if not summaries:
            self.overlays.hide(BAND)
            return
        summary, score = summaries[0], score_name(summaries)
        name = tr("median of {count}", count=len(summary.results))
        band = summary.band() or summary.band("train_loss")
        self.overlays.show(BAND, Overlay(name, band=band))
        figures = tr(
            "{score}, median and range: {spread}.",
            score=score_title(score),
            spread=spread_text(summary, score),
        )
        self.repeats.add_remark(summaries, figures)
