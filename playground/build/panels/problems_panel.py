"""What stands in the way of training, each with its repair."""

from functools import partial

from engine.design.problems import Problem
from playground.build.panels.cards import AdviceCard
from playground.build.panels.section import Section
from playground.state.document import Document
from playground.widgets.text import label, say, tr
from playground.widgets.theme import theme, tokens

MOST_CARDS = 3


class ProblemsPanel(Section):
    def __init__(self, document: Document) -> None:
        super().__init__(document, tr("Problems"))
        self.cards = [AdviceCard() for _ in range(MOST_CARDS)]
        self.rest = label(role="caption")
        document.selection_changed.connect(self.refresh)
        theme().changed.connect(self.refresh)
        self.fill(*self.cards, self.rest)

    def _problems(self) -> list[Problem]:
        """The selection's come first. A skip that is not applied is routine, unless asked about."""
        selection = self.document.selection
        problems = [
            p
            for p in self.document.problems
            if p.kind != "skip-not-applied" or (p.node,) == selection
        ]
        return sorted(
            problems, key=lambda problem: (problem.node not in selection, not problem.blocking)
        )

    def refresh(self) -> None:
        document, problems = self.document, self._problems()
        self.setHidden(not (problems and self.parent()))
        self.heading.setText(tr("Problems") if any(p.blocking for p in problems) else tr("Notes"))
        for card, problem in zip(self.cards, problems, strict=False):
            repair = problem.repair
            card.fill(
                tokens().error if problem.blocking else tokens().warning,
                say(document.design[problem.node].title) if problem.node else tr("Training"),
                say(problem.message),
                partial(document.select, [problem.node] if problem.node else []),
                (say(repair.label), partial(document.repair, repair)) if repair else None,
            )
        for card in self.cards[len(problems) :]:
            card.hide()
        self.rest.setText(tr("and {count} more", count=len(problems) - MOST_CARDS))
        self.rest.setVisible(len(problems) > MOST_CARDS)
