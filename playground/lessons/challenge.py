"""A challenge on the page: its goals, and a check of the learner's network against them."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.lessons.claims import Claim, Values, measure_of, shown
from engine.lessons.lesson import START, Challenge
from engine.lessons.measures import MEASURES
from playground.lessons.demonstration import Demonstration
from playground.lessons.markup import local, prose, to_html
from playground.lessons.pieces import RIGHT, WRONG, card
from playground.lessons.stage import Stage
from playground.widgets.controls import button
from playground.widgets.layouts import column, row
from playground.widgets.text import label, say, tr


def _goal_text(goal: Claim, values: Values) -> str:
    def name(quantity: str) -> str:
        return say(MEASURES[measure_of(quantity)].label)

    relative = isinstance(goal.other, str) and not values
    bound = name(str(goal.other)) if relative else shown(goal.of, goal.bound(values))
    text = f"{name(goal.of)} {goal.sign} {bound}"
    if not values:
        return f"○  {text}"
    mark = RIGHT if goal.holds(values) else WRONG
    return tr(
        "{mark} {goal} (yours: **{value}**)",
        mark=mark,
        goal=text,
        value=shown(goal.of, values[goal.of]),
    )


class ChallengeView(QWidget):
    solved = Signal()

    def __init__(
        self, challenge: Challenge, start: Demonstration, stage: Stage, solved: bool
    ) -> None:
        super().__init__()
        self.challenge, self.start, self.stage = challenge, start, stage
        self.goals, self.verdict = prose(""), label(role="strong", wrap=True)
        self.check_button = button(tr("Check my network"), self._check)
        self.hints = [prose(local(hint.text), "muted") for hint in challenge.hints if hint.text]
        self.hint_button = button(tr("Show a hint"), self._show_hint, role="link")
        self.restart_button = button(tr("Start again"), self._restart, role="link")
        how = label(role="caption", wrap=True)
        how.setText(
            tr("Change the network under Settings, press Train, then check. Your work is kept.")
        )
        self.setLayout(
            column(
                card(label(tr("Goals"), "strong"), self.goals),
                how,
                self.check_button,
                self.verdict,
                row(self.hint_button, None, self.restart_button),
                *self.hints,
                spacing=10,
            )
        )
        how.setHidden(bool(start.starts[START].weights))  # it is to be solved by hand
        for hint in self.hints:
            hint.hide()
        self.hint_button.setHidden(not self.hints)
        self._show({}, tr("You have solved this before.") if solved else "")

    def _show(self, values: Values, verdict: str) -> None:
        lines = (_goal_text(goal, values) for goal in self.challenge.goals)
        self.goals.setText(to_html("\n\n".join(lines)))
        self.verdict.setText(verdict)
        self.verdict.setVisible(bool(verdict))

    def _show_hint(self) -> None:
        hidden = [hint for hint in self.hints if hint.isHidden()]
        hidden[0].show()
        self.hint_button.setVisible(len(hidden) > 1)

    def _restart(self) -> None:
        self.stage.show(self.start)
        self._show({}, "")

    def _check(self) -> None:
        document = self.stage.document
        if document.project.data != self.start.starts[START].project.data:
            self._show({}, tr("The data must stay as it was. Undo that change, or start again."))
        elif document.dataset and (obstacle := document.obstacle):
            self._show({}, say(obstacle))
        else:
            self.stage.judge(self.challenge.quantities, self._judge, owner=self)

    def _judge(self, values: Values) -> None:
        document = self.stage.document
        if all(goal.holds(values) for goal in self.challenge.goals):
            self._show(values, tr("Solved. Well done!"))
            self.solved.emit()
        elif document.dataset and not document.run.is_trained:
            self._show(values, tr("Not yet. This network has not been trained: press Train."))
        else:
            self._show(values, tr("Not yet."))
