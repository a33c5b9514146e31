"""A question: a prediction that an experiment settles, or one of the quiz."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from engine.lessons.lesson import Question
from playground.lessons.markup import local, prose
from playground.lessons.pieces import RIGHT, WRONG, OptionButton
from playground.widgets.layouts import column
from playground.widgets.text import label, tr
from playground.widgets.theme import tokens


class QuestionView(QWidget):
    def __init__(
        self,
        question: Question,
        chosen: frozenset[int],
        on_choice: Callable[[], object],
        folds: bool = False,
    ) -> None:
        """One that `folds` keeps only the right and the chosen options once it is revealed."""
        super().__init__()
        self._folds = folds
        self.question, self.chosen, self._on_choice = question, chosen, on_choice
        self.is_revealed = False
        self._multiple = len(question.correct) > 1
        self.options = {
            number: OptionButton(local(text), partial(self._choose, number))
            for number, text in enumerate(question.options, 1)
        }
        several = label(tr("Choose all that apply."), "caption", wrap=True)
        self.verdict, self.why = label(role="strong", wrap=True), prose(local(question.why))
        ask = prose(local(question.ask), "strong")
        self.setLayout(
            column(ask, several, *self.options.values(), self.verdict, self.why, spacing=5)
        )
        several.setVisible(self._multiple)
        self.reveal(False)

    def _choose(self, number: int) -> None:
        if not self.is_revealed:
            self.chosen = self.chosen ^ {number} if self._multiple else frozenset([number])
            self._on_choice()
        self.reveal(self.is_revealed)

    def reveal(self, revealed: bool) -> None:
        self.is_revealed, correct = revealed, self.question.correct
        off, on = "☐☑" if self._multiple else "○●"
        for number, option in self.options.items():
            chosen = number in self.chosen
            option.setCheckable(True)
            option.setChecked(chosen)
            option.setHidden(self._folds and revealed and not (chosen or number in correct))
            if revealed and number in correct:
                option.set_mark(RIGHT, tokens().good)
            elif revealed and chosen:
                option.set_mark(WRONG, tokens().error)
            else:
                option.set_mark(on if chosen else off, tokens().accent if chosen else None)
        wrong = tr("Partly: you missed some.") if self.chosen < correct else tr("Not quite.")
        self.verdict.setText(tr("Right.") if self.chosen == correct else wrong)
        self.verdict.setVisible(revealed and bool(self.chosen))
        self.why.setVisible(revealed and self.question.why is not None)
