"""The base of the Results screen's pages, and of groups of cards inside them."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QSizePolicy, QWidget

from engine.evaluation.evaluation import Evaluation
from engine.evaluation.tables import Cells
from engine.messages import Message, Progress
from playground.state.jobs import Failed, Job
from playground.state.workbench import Navigation, Workbench
from playground.widgets.layouts import Part, column, frame
from playground.widgets.page import Page
from playground.widgets.table import Table
from playground.widgets.text import FittedLabel, say

OPEN_PAGE = "results/page"
"""Where `Navigation.tabs` keeps the page that is open."""


def open_page(navigation: Navigation, name: str) -> None:
    """Go to summary, decision, errors or explain."""
    navigation.tabs[OPEN_PAGE] = name
    navigation.show("results")


class ResultsPage(QWidget):
    """It is shown one value, and works only while it can be seen.

    What the user has chosen to look at belongs in `choices`, which outlasts the page.
    """

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.workbench, self.document = workbench, workbench.document
        self.choices = workbench.navigation.choices
        self.evaluation: Evaluation | None = None
        self._drawn: Evaluation | None = None
        self._jobs: dict[str, Job] = {}
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def refresh(self, evaluation: Evaluation) -> None:
        """Draw the value. Anything slow goes through `start`."""
        raise NotImplementedError

    def redecide(self, evaluation: Evaluation) -> None:
        """Only the model's decision, such as its threshold, has changed since `refresh`."""
        self.refresh(evaluation)

    def show_evaluation(self, evaluation: Evaluation | None) -> None:
        self.evaluation, drawn = evaluation, self._drawn
        same_answers = evaluation and drawn and evaluation.answered is drawn.answered
        if not same_answers:
            self._stop()
            self._drawn = None
        if evaluation and evaluation is not drawn and self.isVisible():
            self._drawn = evaluation
            (self.redecide if same_answers else self.refresh)(evaluation)

    def start[T](
        self,
        name: str,
        message: Message | None,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Failed | None = None,
    ) -> None:
        """Replace the job of that name. New answers cancel it, and so does hiding the page."""
        if name in self._jobs:
            self._jobs[name].cancel()
        self._jobs[name] = self.document.jobs.start(message, work, done, failed, owner=self)

    def showEvent(self, event: QShowEvent) -> None:
        self.show_evaluation(self.evaluation)

    def hideEvent(self, event: QHideEvent) -> None:
        if self._stop():
            self._drawn = None

    def _stop(self) -> bool:
        """Cancel what is under way, and return whether anything was."""
        unfinished = [job for job in self._jobs.values() if job.is_active]
        for job in unfinished:
            job.cancel()
        self._jobs = {}
        return bool(unfinished)


class LatePage[P: ResultsPage](Page[P]):
    """Built when it is first seen, since building them all at once would stall the window."""

    def __init__(self, build: Callable[[], P]) -> None:
        super().__init__(self._built)
        self._make = build
        self._evaluation: Evaluation | None = None

    def _built(self) -> P:
        (page := self._make()).show_evaluation(self._evaluation)
        return page

    def show_evaluation(self, evaluation: Evaluation | None) -> None:
        self._evaluation = evaluation
        if self.is_built:
            self.view.show_evaluation(evaluation)


def card(title: str, *parts: Part) -> QFrame:
    widget = frame(
        column(FittedLabel(title, "heading"), *parts, spacing=4, margins=(10, 8)), "plot"
    )
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    return widget


class FittedTable(Table):
    """The names give way, so that the numbers are always in view."""

    def show_rows(self, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        super().show_rows(headings, rows)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def show_words(self, cells: Cells) -> None:
        headings, *rows = ([c if isinstance(c, str) else say(c) for c in each] for each in cells)
        self.show_rows(headings, rows)
