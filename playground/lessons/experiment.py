"""An experiment on the page: predict, run, read the result."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.lessons.claims import Values, fill, shown
from engine.lessons.lesson import ExperimentStep
from engine.lessons.measures import MEASURES
from playground.lessons.classroom import Classroom
from playground.lessons.demonstration import Demonstration
from playground.lessons.markup import local, prose, to_html
from playground.lessons.pieces import OptionButton, card
from playground.lessons.question import QuestionView
from playground.widgets.controls import button
from playground.widgets.enlarging import as_tools, hide_for
from playground.widgets.layouts import column, frame
from playground.widgets.text import describe, label, say, tr, verb
from playground.widgets.theme import tokens


class ExperimentView(QWidget):
    finished = Signal()

    def __init__(
        self,
        experiment: ExperimentStep,
        demonstration: Demonstration,
        classroom: Classroom,
        prediction: QuestionView | None,
    ) -> None:
        super().__init__()
        self.experiment, self.demonstration = experiment, demonstration
        self.classroom, self.stage, self.prediction = classroom, classroom.stage, prediction
        self.run_button = button("", self._run_or_stop)
        self.runs = {
            name: OptionButton(local(side.label), partial(self.stage.open_run, name))
            for name, side in experiment.runs.items()
        }
        hint = tr("Open this run, for the Settings and the other screens.")
        for choice in self.runs.values():
            describe(choice, choice.accessibleName(), hint)
        self.result = prose("")
        self.surprise = label(
            tr("This run did not come out as the lesson expects. Trust its numbers over the text."),
            "error",
            wrap=True,
        )
        self.explore = card(label(tr("Try it"), "strong"), prose(local(experiment.explore)))
        self.measure = label(role="caption", wrap=True)
        self._runs = frame(column(self.measure, *self.runs.values(), spacing=4))
        self.again_button = button(tr("Run it again"), classroom.run_experiment)
        self._afterwards = frame(column(self.again_button, self.explore, spacing=10))
        as_tools(self._afterwards)
        parts = (self.run_button, self._runs, self.surprise, self.result, self._afterwards)
        self.setLayout(column(*parts, spacing=10))
        self._was_done = self.is_done
        self.stage.changed.connect(self._refresh)
        self.stage.document.changed.connect(self._refresh)
        self._refresh()

    @property
    def is_running(self) -> bool:
        return self.stage.is_running and self.stage.demonstration is self.demonstration

    @property
    def is_done(self) -> bool:
        return self.demonstration.values is not None

    def _run_or_stop(self) -> None:
        if self.is_running:
            self.stage.stop()
            self.classroom.player.pause()
        else:
            self.classroom.run_experiment()

    def _refresh(self) -> None:
        experiment, values, done = self.experiment, self.demonstration.values or {}, self.is_done
        text = verb("Stop") if self.is_running else tr("Run the experiment")
        self.run_button.setText(text)
        self.run_button.setAccessibleName(text)
        self.run_button.setHidden(done)
        hide_for("unfinished", self._afterwards, not done)
        if done:
            self._show_runs(values)
            self.result.setText(to_html(fill(local(experiment.result), values)))
        self._runs.setVisible(done and len(self.runs) > 1)
        self.result.setVisible(done)
        self.surprise.setVisible(done and not all(c.holds(values) for c in experiment.claims))
        self.explore.setVisible(experiment.explore is not None)
        if done != self._was_done:
            self._was_done = done
            if done:
                self.finished.emit()
        if self.prediction and self.prediction.is_revealed != done:
            self.prediction.reveal(done)

    def _show_runs(self, values: Values) -> None:
        demonstration, document = self.demonstration, self.stage.document
        name, seeds = say(MEASURES[self.experiment.shows].label), demonstration.seeds
        several = tr("{measure}, median of {count} seeds", measure=name, count=seeds)
        self.measure.setText(several if seeds > 1 else name)
        linked = document.lineup.linked
        following = demonstration.rivals[linked : linked + 1] if linked is not None else []
        for name, choice in self.runs.items():
            is_open = name in following or document.project == demonstration.starts[name].project
            choice.set_mark("▶" if is_open else "", tokens().accent)
            quantity = f"{name}.{self.experiment.shows}"
            choice.figure.setText(to_html(shown(quantity, values[quantity])))
            choice.figure.show()
