"""Summary: the conclusion, and one card for each side of it."""

from engine.evaluation.evaluation import Evaluation
from playground.results.explain_cards import ExplainCards
from playground.results.page import FittedTable, ResultsPage, card
from playground.state.workbench import Workbench
from playground.widgets.layouts import column
from playground.widgets.scores import score_text
from playground.widgets.text import tr


class SummaryPage(ResultsPage):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.scores = FittedTable(tr("Scores"))
        self.explained = ExplainCards(workbench)
        self.setLayout(column(card(tr("Scores"), self.scores), self.explained))

    def show_evaluation(self, evaluation: Evaluation | None) -> None:
        super().show_evaluation(evaluation)
        self.explained.show_evaluation(evaluation)

    def refresh(self, evaluation: Evaluation) -> None:
        rows = [[name, score_text(name, score)] for name, score in evaluation.scores.items()]
        self.scores.show_rows(["", tr("Network")], rows)
