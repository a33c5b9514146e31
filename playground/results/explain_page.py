"""Explain: what the model's answers depend on."""

from functools import partial

from engine.evaluation.evaluation import Evaluation
from engine.evaluation.importance import importances
from engine.messages import Message
from playground.plots.live import connected
from playground.results.page import ResultsPage
from playground.results.plots import (
    ImportancePlot,
    Importances,
)
from playground.state.workbench import Workbench
from playground.widgets.layouts import row
from playground.widgets.text import tr


class ExplainCards(ResultsPage):
    """The lower row of the Summary."""

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.plot = connected(ImportancePlot(), self.document)
        self.setLayout(row(self.plot))

    def refresh(self, evaluation: Evaluation) -> None:
        if not evaluation.dataset.encoder.inputs.columns:
            self.plot.show_empty("")
            return
        self.plot.show_empty(tr("Each column is shuffled in turn. This can take a while."))
        shuffle = partial(importances, evaluation.model, evaluation.dataset, evaluation.split)
        classifies = evaluation.answered.classifies
        measure = tr("fall in balanced accuracy") if classifies else tr("fall in R²")
        self.start(
            "importance",
            Message("Shuffling columns"),
            shuffle,
            lambda found: self.plot.show_value(Importances(found, measure)),
        )

    def redecide(self, evaluation: Evaluation) -> None:
        """The threshold changes no probability."""


class ExplainPage(ExplainCards):
    def try_row(self) -> None:
        """Called when Try a row has opened this page."""
