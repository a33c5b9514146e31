"""Compare: which is better, and am I sure?"""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from engine.runs.overlay import Overlay
from engine.runs.results import summarise
from playground.compare.stored_view import StoredView
from playground.compare.sweep_view import SweepView
from playground.feature import Action, Feature, Screen, Tab
from playground.state.experiments import FIX, SEEDS
from playground.state.fixing import BEFORE
from playground.state.workbench import Workbench
from playground.widgets.page import Page
from playground.widgets.text import tr


class Compare(Feature):
    def __init__(self, workbench: Workbench, window: QWidget) -> None:
        super().__init__(workbench, window)
        self.stored = Page(partial(StoredView, workbench))
        self.sweep = Page(partial(SweepView, workbench.experiments))
        workbench.experiments.changed.connect(self._show_overlays)
        self._show_overlays()

    def screens(self) -> Sequence[Screen]:
        tabs = [Tab("runs", tr("Runs"), self.stored), Tab("sweep", tr("Sweep"), self.sweep)]
        return [Screen("compare", tr("Compare"), tr("Which is better, and am I sure?"), tabs)]

    def actions(self) -> Sequence[Action]:
        keep, document = self.workbench.archive.keep_current, self.document
        return [
            Action(
                "training/runs",
                "keep-run",
                tr("Keep run"),
                keep,
                ["Ctrl+K"],
                lambda: document.run.is_trained,
            )
        ]

    def _show_overlays(self) -> None:
        """The repeat over seeds and the run before a fix are drawn behind the live plots."""
        overlays, fixing = self.training.overlays, self.workbench.fixing
        if summaries := summarise(self.workbench.experiments.results(SEEDS)):
            name = tr("median of {count}", count=len(summaries[0].results))
            band = summaries[0].band() or summaries[0].band("train_loss")
            overlays.show(SEEDS, Overlay(name, band=band))
        else:
            overlays.hide(SEEDS)
        if experiment := fixing.experiment:
            before = experiment.result_of(BEFORE)
            overlays.show(
                FIX,
                Overlay(tr("before"), before.history if before else None, fixing.earlier_layers),
            )
        else:
            overlays.hide(FIX)
