"""Summary: the conclusion, and one card for each side of it."""

from functools import partial

from engine.evaluation.baselines import baseline, fitted, kinds_for
from engine.evaluation.comparison import Standing, standings
from engine.evaluation.conclusion import conclusion
from engine.evaluation.evaluation import Evaluation
from engine.evaluation.outcomes import Reliability, reliability_of
from engine.messages import Message, Progress
from engine.training.metrics import metrics_for
from playground.results.banner import Banner
from playground.results.decision_cards import (
    BandCard,
    Chooser,
    CoveragePlot,
    FlagCard,
    ask,
    reliability_plot,
)
from playground.results.explain_cards import ExplainCards
from playground.results.interval_plots import Compared, StandingsPlot
from playground.results.page import LatePage, ResultsPage
from playground.state.workbench import Workbench
from playground.widgets.layouts import column, frame, row
from playground.widgets.scores import score_title
from playground.widgets.text import say, tr

Found = tuple[list[Standing], Reliability | None]


class SummaryPage(ResultsPage):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.banner, self.standings = Banner(), StandingsPlot()
        hint = tr("The score to lead with. Training does not change.")
        self.lead = Chooser(tr("Metric"), hint, self._lead_with)
        self.standings.header.insertWidget(1, self.lead)
        self.flags, self.band = FlagCard(workbench), BandCard(workbench)
        self.reliability, self.coverage = reliability_plot(), CoveragePlot()
        self.band.banded.connect(self.coverage.show_band)
        self.explained = LatePage(partial(ExplainCards, workbench))
        (policy := self.explained.sizePolicy()).setRetainSizeWhenHidden(True)
        self.explained.setSizePolicy(policy)
        self.explained.hide()  # until the upper cards are filled, so that it is built apart
        self.band.target_chosen.connect(self._explain_again)
        upper = row()
        for part in (self.standings, self.flags, self.band, self.reliability, self.coverage):
            upper.addWidget(part, 1)
        self.setLayout(layout := column(self.banner))
        layout.addWidget(frame(upper), 1)
        layout.addWidget(self.explained, 1)

    def show_evaluation(self, evaluation: Evaluation | None) -> None:
        super().show_evaluation(evaluation)
        for part in (self.flags, self.band, self.explained):
            part.show_evaluation(evaluation)

    def refresh(self, evaluation: Evaluation) -> None:
        self.banner.say("", "")
        for plot in (self.standings, self.reliability):
            plot.show_empty("")
        self.redecide(evaluation)

    def redecide(self, evaluation: Evaluation) -> None:
        classes = len(evaluation.targets.labels)
        for part in (self.flags, self.reliability, self.band, self.coverage):
            part.setVisible(bool(classes) == (part in (self.flags, self.reliability)))
        titles = {name: score_title(name) for name in metrics_for(classes)}
        self.lead.show_options(titles, evaluation.model.metric)
        self._compare(evaluation)

    def _compare(self, evaluation: Evaluation, kind: str | None = None) -> None:
        """Show what is known, with one more kind of baseline each time."""
        dataset, answered = evaluation.dataset, evaluation.answered

        def work(progress: Progress) -> Found:
            if kind:
                baseline(dataset, kind, progress)
            trust = reliability_of(answered, evaluation.positive) if answered.classifies else None
            return standings(evaluation, fitted(dataset)), trust

        message = Message("Fitting simpler models") if kind else None
        self.start("compare", message, work, partial(self._show, evaluation))

    def _show(self, evaluation: Evaluation, found: Found) -> None:
        compared, reliability = found
        self.explained.show()
        said = conclusion(evaluation, compared, reliability)
        waiting = [k for k in kinds_for(evaluation.dataset) if k not in (s.kind for s in compared)]
        self.banner.say(say(said.headline), say(said.paragraph), said.is_good and not waiting)
        self.standings.show_value(Compared(evaluation.model.metric, compared))
        if reliability:
            self.reliability.show_value(reliability)
        if waiting:
            self._compare(evaluation, waiting[0])

    def _lead_with(self, metric: str) -> None:
        ask(self.document, tr("Choose the metric"), metric=metric)

    def _explain_again(self) -> None:
        if self.explained.is_built:
            self.explained.view.follow()
