"""An experiment on the page: predict, run, read the result."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.lessons.claims import fill, shown
from engine.lessons.lesson import ExperimentStep
from engine.lessons.measures import MEASURES
from engine.project import Project
from playground.lessons.markup import local, prose, to_html
from playground.lessons.pieces import OptionButton, card
from playground.lessons.question import QuestionView
from playground.lessons.stage import Demonstration, Stage
from playground.widgets.controls import button
from playground.widgets.layouts import column
from playground.widgets.text import label, say, tr, verb
from playground.widgets.theme import tokens


class ExperimentView(QWidget):
    started = Signal(object)
    """The new Demonstration."""
    finished = Signal()

    def __init__(
        self,
        experiment: ExperimentStep,
        projects: Mapping[str, Project],
        stage: Stage,
        demonstration: Demonstration | None,
        prediction: QuestionView | None,
    ) -> None:
        """`demonstration` is an earlier go at it, whose results are shown again."""
        super().__init__()
        self.experiment, self.projects, self.stage = experiment, projects, stage
        self.demonstration, self.prediction = demonstration, prediction
        self.run_button = button("", self._run_or_stop)
        self.runs = {
            name: OptionButton(local(side.label), partial(self._show_run, name))
            for name, side in experiment.runs.items()
        }
        self.result = prose("")
        self.surprise = label(
            tr("This run did not come out as the lesson expects. Trust its numbers over the text."),
            "error",
            wrap=True,
        )
        self.explore = card(label(tr("Try it"), "strong"), prose(local(experiment.explore)))
        self.hint = label(tr("Click a run to see it in the window."), "caption", wrap=True)
        measure = label(say(MEASURES[experiment.shows].label), "caption", wrap=True)
        runs = column(measure, *self.runs.values(), self.hint, spacing=4)
        self.setLayout(
            column(self.run_button, runs, self.surprise, self.result, self.explore, spacing=10)
        )
        self._was_done = self.is_done
        stage.changed.connect(self._refresh)
        stage.document.changed.connect(self._refresh)
        self._refresh()

    @property
    def is_running(self) -> bool:
        return self.demonstration is not None and self.stage.demonstration is self.demonstration

    @property
    def is_done(self) -> bool:
        return self.demonstration is not None and not self.demonstration.pending

    def _run_or_stop(self) -> None:
        if self.is_running:
            self.stage.stop()
            self.stage.training.pause()
        else:
            self.demonstration = Demonstration(self.projects, self.experiment.quantities)
            self.stage.start(self.demonstration)
            self.started.emit(self.demonstration)

    def _show_run(self, name: str) -> None:
        if self.is_running:
            return
        if self.demonstration and name in self.demonstration.states:
            self.stage.restore(self.demonstration.states[name])
        else:
            self.stage.show(self.projects[name])

    def _refresh(self) -> None:
        experiment, document, done = self.experiment, self.stage.document, self.is_done
        values = self.demonstration.values if self.demonstration else {}
        idle = tr("Run it again") if done else tr("Run the experiment")
        self.run_button.setText(text := verb("Stop") if self.is_running else idle)
        self.run_button.setAccessibleName(text)
        for name, choice in self.runs.items():
            state = self.demonstration and self.demonstration.states.get(name)
            in_view = document.project == (state.project if state else self.projects[name])
            choice.set_mark("▶" if in_view else "", tokens().accent)
            quantity = f"{name}.{experiment.shows}"
            choice.figure.setText(to_html(shown(quantity, values[quantity]) if state else "–"))
            choice.figure.show()
        if done:
            self.result.setText(to_html(fill(local(experiment.result), values)))
        self.result.setVisible(done)
        self.hint.setVisible(done and len(self.runs) > 1)
        self.surprise.setVisible(done and not all(c.holds(values) for c in experiment.claims))
        self.explore.setVisible(done and experiment.explore is not None)
        if done != self._was_done:
            self._was_done = done
            if done:
                self.finished.emit()
        if self.prediction and self.prediction.is_revealed != done:
            self.prediction.reveal(done)
