"""Find a good network: a time budget, a live leaderboard and the race."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from engine.design.stack import blocks
from engine.messages import InputError, Message, sentences
from engine.runs.candidates import name_of
from engine.runs.search import Board, Entry
from playground.compare.banner import Banner
from playground.compare.ranking import Cell, Line, Ranking
from playground.plots.live import connected
from playground.plots.race import RacePlot
from playground.state.workbench import Workbench
from playground.widgets.controls import Combo, button
from playground.widgets.layouts import column, frame, row
from playground.widgets.text import FittedLabel, describe, label, say, tr
from playground.widgets.theme import em

BUDGETS = (20, 60, 300, 900, 3600)


def _budget_text(seconds: int) -> str:
    if seconds <= 60:
        return tr("{count} seconds", count=seconds)
    return tr("{count} minutes", count=seconds // 60)


def _line(number: int, entry: Entry, board: Board) -> Line:
    project, name = entry.project, say(name_of(entry.project.design))
    dropout = max((getattr(n.layer, "dropout", 0) for n in blocks(project.design)), default=0)
    cells = [
        Cell(
            "● " * (number in board.blend) + (name if number else tr("{name} (first)", name=name))
        ),
        Cell(tr("failed") if entry.error else f"{entry.loss or 0:.1%}", entry.loss),
        Cell(f"{entry.folds}/{project.data.folds}", entry.folds),
        Cell(f"{project.training.lr:g}", project.training.lr),
        Cell(f"{dropout:g}", dropout),
        Cell(f"{entry.parameters:,}" if entry.parameters else "–", entry.parameters),
    ]
    return Line(number, cells)


class SearchView(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.searching, self.document = workbench.searching, workbench.document
        self.budget = Combo()
        describe(self.budget, tr("Time"), tr("How long to search. It can be stopped sooner."))
        self.budget.addItems([_budget_text(seconds) for seconds in BUDGETS])
        self.budget.setCurrentIndex(1)
        self.budget.setMinimumContentsLength(9)
        self.start = button(tr("Search"), self._start, tr("Try other designs beside this one."))
        self.stop = button(tr("Stop"), self.searching.stop, tr("Keep the best so far."))
        self.bar, self.banner = QProgressBar(textVisible=False, maximum=1000), Banner()
        self.bar.setFixedWidth(em(12))
        self.bar.setAccessibleName(tr("Time"))
        self.table, self.status = Ranking(tr("Leaderboard")), FittedLabel(role="caption")
        self.status.setText(
            tr("● is in the blend. A design that does badly on one fold stops there.")
        )
        self.race = connected(RacePlot(), self.document)
        hint = tr("Make it the open network, with its weights. Undo brings back the one before.")
        self.keep_blend = button(tr("Keep the blend"), self.searching.open, hint)
        self.keep_one = button(tr("Keep only this"), self._keep_chosen, hint)
        show_results = partial(workbench.navigation.show, "results")
        self.results = button(
            tr("See its results"), show_results, tr("Its scores, with intervals.")
        )

        form = row(label(tr("Time"), "muted"), self.budget, self.start, self.stop, self.bar, None)
        tools = row(self.results, self.keep_blend, self.keep_one, None, spacing=6)
        table = frame(column(self.table, self.status, tools, margins=8), "plot")
        (body := row(table, self.race)).setStretch(0, 1)
        body.setStretch(1, 1)
        self.setLayout(layout := column(frame(form), self.banner, frame(body)))
        layout.setStretch(2, 1)
        self._clock = QTimer(self, interval=200)
        self._clock.timeout.connect(self._show_time)
        self.table.chosen_changed.connect(self._enable)
        self.searching.changed.connect(self._show)
        self.document.changed.connect(self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    @property
    def _board(self) -> Board:
        return self.searching.search.board if self.searching.search else Board()

    def _start(self) -> None:
        try:
            self.searching.start(BUDGETS[self.budget.currentIndex()])
        except InputError as error:
            self.document.failed.emit(error.message)

    @property
    def _chosen(self) -> list[int]:
        return [n for n, each in self._board.ranked if each.is_finalist and n in self.table.chosen]

    def _keep_chosen(self) -> None:
        self.searching.open(self._chosen)

    def _enable(self) -> None:
        running = self.searching.is_running
        self.start.setVisible(not running)
        self.budget.setEnabled(not running)
        for widget in (self.bar, self.stop):
            widget.setVisible(running)
        has_found = bool(self._board.blend) and not running
        self.keep_blend.setEnabled(has_found)
        self.keep_one.setEnabled(has_found and len(self._chosen) == 1)
        self.results.setEnabled(self.searching.is_open)

    def _show_time(self) -> None:
        if (search := self.searching.search) and self.searching.is_running:
            self.bar.setValue(min(round(1000 * search.elapsed / search.seconds), 1000))
            self._clock.start()
        else:
            self._clock.stop()

    def _show(self) -> None:
        if not self.isVisible():
            return
        board, search = self._board, self.searching.search
        lines = [_line(number, entry, board) for number, entry in board.ranked]
        titles = [
            tr("Design"),
            tr("Loss"),
            tr("Folds"),
            tr("Rate"),
            tr("Dropout"),
            tr("Parameters"),
        ]
        self.table.show_lines(titles if lines else [], lines)
        if search and lines:
            self.race.show_value((board, search.seconds))
        else:
            self.race.show_empty(tr("Each design appears here as it finishes."))
        self.banner.say(self._sentence(board), self.searching.is_open and board.blend != (0,))
        self._show_time()
        self._enable()

    def _sentence(self, board: Board) -> str:
        searching = self.searching
        if not searching.search:
            return tr(
                "Tries varied designs beside the open one, on the same folds, and keeps the best "
                "or a blend."
            )
        if searching.is_running:
            return tr("Searching. Designs tried so far: {count}.", count=board.tried)
        if not board.blend:
            return tr("No design has finished all of its folds. Give the search more time.")
        counts = {"count": board.tried, "size": len(board.blend), "share": board.progress[-1][1]}
        if sum(entry.is_finalist for _, entry in board.ranked) == 1 < board.tried:
            return tr("Only one design has finished all of its folds. Give the search more time.")
        if board.blend == (0,):
            return tr("Of {count} designs, none did better than the first.", count=board.tried)
        found = Message(
            "Of {count} designs, the best {size} together have {share:.1%} of the first one's loss."
            if len(board.blend) > 1
            else "Of {count} designs, the best has {share:.1%} of the first one's loss.",
            **counts,
        )
        caution = Message("Choosing flatters that figure; the scores in Results allow for it.")
        return say(sentences([found, caution]))
