"""Decision: which rows to flag, or how far off a predicted quantity may be."""

from PySide6.QtWidgets import QGridLayout

from engine.decisions.decision import CALIBRATIONS
from engine.evaluation.conclusion import band_text, outcome_text, threshold_text, trust_text
from engine.evaluation.evaluation import Evaluation
from engine.evaluation.outcomes import Band, Flagging, Reliability, reliability_of
from engine.evaluation.tables import outcome_table, score_table
from engine.messages import Message, sentences
from playground.results.banner import Banner
from playground.results.decision_cards import (
    BandCard,
    Chooser,
    CoveragePlot,
    FlagCard,
    ask,
    reliability_plot,
)
from playground.results.decision_plots import PrecisionPlot, RocPlot
from playground.results.page import FittedTable, ResultsPage, card
from playground.state.workbench import Workbench
from playground.widgets.layouts import column, frame, row
from playground.widgets.text import label, say, tr


class DecisionPage(ResultsPage):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.banner = Banner()
        self.flags, self.band = FlagCard(workbench), BandCard(workbench)
        self.precision, self.roc = PrecisionPlot(), RocPlot()
        self.reliability, self.coverage = reliability_plot(), CoveragePlot()
        self.outcome, self.scores = FittedTable(tr("Outcome")), FittedTable(tr("Scores"))
        self.flags.flagged.connect(self._show_flagging)
        self.band.banded.connect(self._show_band)
        hint = tr("This class is set against all the others.")
        self.positive = Chooser(tr("Looking for"), hint, self._look_for)
        hint = tr("Whether they are fitted to the validation rows.")
        self.calibrate = Chooser(tr("Probabilities"), hint, self._calibrate)
        self._flagging: Flagging | None = None

        choices = row(label(tr("Looking for"), "muted"), self.positive, None)
        choices.addWidget(label(tr("Probabilities"), "muted"))
        choices.addWidget(self.calibrate)
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(8)
        grid.addWidget(self.flags, 0, 0, 2, 1)
        grid.addWidget(card(tr("Outcome"), self.outcome, choices), 0, 1)
        grid.addWidget(self.reliability, 1, 1)
        grid.addWidget(self.precision, 0, 2)
        grid.addWidget(self.roc, 1, 2)
        for line in range(2):
            grid.setRowStretch(line, 1)
        for place, share in enumerate((8, 7, 5)):
            grid.setColumnStretch(place, share)
        beside = frame(column(self.coverage, card(tr("Scores"), self.scores)))
        self._classes, self._quantities = frame(grid), frame(across := row())
        across.addWidget(self.band, 3)
        across.addWidget(beside, 2)
        self.setLayout(layout := column(self.banner))
        for part in (self._classes, self._quantities):
            layout.addWidget(part, 1)

    def show_evaluation(self, evaluation: Evaluation | None) -> None:
        super().show_evaluation(evaluation)
        for part in (self.flags, self.band):
            part.show_evaluation(evaluation)

    def refresh(self, evaluation: Evaluation) -> None:
        self._flagging = None
        self.reliability.show_empty("")
        self.redecide(evaluation)

    def redecide(self, evaluation: Evaluation) -> None:
        labels, project = evaluation.targets.labels, evaluation.model.project
        self._classes.setVisible(bool(labels))
        self._quantities.setVisible(not labels)
        if not labels:
            self.scores.show_words(
                score_table({Message("Score (95% interval)"): evaluation.scores})
            )
            return
        self.positive.show_options(dict(enumerate(map(str, labels))), evaluation.positive)
        ways = {name: say(Message(option.label)) for name, option in CALIBRATIONS.items()}
        self.calibrate.show_options(ways, project.calibrate)
        answered, positive = evaluation.answered, evaluation.positive
        self.start("trust", None, lambda _: reliability_of(answered, positive), self._show_trust)

    def _show_trust(self, reliability: Reliability) -> None:
        self.reliability.show_value(reliability)
        self._conclude()

    def _show_flagging(self, flagging: Flagging | None) -> None:
        self._flagging = flagging
        self.outcome.show_words(outcome_table(flagging) if flagging else [[]])
        for plot in (self.precision, self.roc):
            plot.show_value(flagging) if flagging else plot.show_empty(self.flags.plot.empty.text())
        self._conclude()

    def _conclude(self) -> None:
        assert self.evaluation
        model, details = self.evaluation.model, []
        if self._flagging:
            details.append(outcome_text(self._flagging.outcome))
        if chosen := threshold_text(model):
            details.append(Message("Predict and every export use this threshold."))
        trust = self.reliability.value
        if isinstance(trust, Reliability) and self.evaluation.split != "train":
            details.append(trust_text(model, trust))
        likeliest = Message("No threshold is chosen, so each row gets its likeliest class.")
        self.banner.say(say(chosen or likeliest), say(sentences(details)))

    def _show_band(self, band: Band | None) -> None:
        self.coverage.show_band(band)
        headline, *details = band_text(band) if band else [Message("This model has no intervals.")]
        self.banner.say(say(headline), say(sentences(details)))

    def _look_for(self, index: int) -> None:
        assert self.evaluation
        name = self.evaluation.targets.labels[index]
        ask(self.document, tr("Choose the class to look for"), positive=name)

    def _calibrate(self, way: str) -> None:
        ask(self.document, tr("Correct the probabilities"), calibrate=way)
