"""Decision: what to do with the model's answers."""

from math import floor

from engine.evaluation.evaluation import Evaluation
from engine.evaluation.thresholds import Curves
from playground.plots.live import connected
from playground.results.page import FittedTable, ResultsPage, card
from playground.results.plots import (
    CurvePlot,
    Thresholded,
)
from playground.state.workbench import Workbench
from playground.widgets.controls import Slider
from playground.widgets.layouts import row
from playground.widgets.picker import Picker
from playground.widgets.scores import percent_text
from playground.widgets.text import FittedLabel, describe, label, tr

THRESHOLD_STEPS = 1000


class DecisionPage(ResultsPage):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.positive = Picker(tr("Looking for"), tr("This class is set against all the others."))
        self.positive.picked.connect(self._show_class)
        self.slider, self.reading = Slider(), label()
        self.slider.setRange(0, THRESHOLD_STEPS)
        self.slider.setSingleStep(10)
        self.slider.setPageStep(100)
        describe(
            self.slider,
            tr("Threshold"),
            tr(
                "Rows whose probability reaches this are picked out. Choose it on validation rows, "
                "then filter the probability column of your predictions by it."
            ),
        )
        self.slider.valueChanged.connect(self._show_threshold)
        self.outcome, self.rates = FittedTable(tr("Outcome")), FittedLabel(role="caption")
        self.plots = [connected(CurvePlot(roc), self.document) for roc in (True, False)]
        for plot in self.plots:
            plot.threshold_chosen.connect(self._move_slider)
        self._curves: Curves | None = None
        controls = (self.positive, row(self.slider, self.reading), self.outcome, self.rates)
        self.setLayout(row(card(tr("Threshold"), *controls), *self.plots))

    def refresh(self, evaluation: Evaluation) -> None:
        if labels := evaluation.targets.labels:
            self.positive.show_options(dict(enumerate(map(str, labels))), evaluation.positive)
            self.slider.setValue(self.choices.get("threshold", THRESHOLD_STEPS // 2))
            self._show_class(evaluation.positive)

    def _show_class(self, index: int) -> None:
        assert self.evaluation
        answered = self.evaluation.answered
        self._curves = Curves.of(answered.truth == index, answered.outputs[:, index])
        self._show_threshold()

    def _move_slider(self, threshold: float) -> None:
        self.slider.setValue(floor(threshold * THRESHOLD_STEPS))

    def _show_threshold(self) -> None:
        self.choices["threshold"] = self.slider.value()
        threshold = self.slider.value() / THRESHOLD_STEPS
        self.reading.setText(f"{threshold:.3f}")
        rows, rates = [], ""
        if self._curves:
            at = self._curves.at(threshold)
            rows = [
                [
                    self.positive.combo.currentText(),
                    f"{at.true_positives:,}",
                    f"{at.false_negatives:,}",
                ],
                [tr("the others"), f"{at.false_positives:,}", f"{at.true_negatives:,}"],
            ]
            rates = tr(
                "Precision {precision} · recall {recall}",
                precision=percent_text(at.precision),
                recall=percent_text(at.recall),
            )
        self.outcome.show_rows([tr("Truly"), tr("Picked"), tr("Not picked")], rows)
        self.rates.setText(rates)
        for plot in self.plots:
            if self._curves:
                plot.show_value(Thresholded(self._curves, threshold))
            else:
                plot.show_empty(tr("A curve needs rows of this class and of another."))
