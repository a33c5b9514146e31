"""The Compare screen: its bar, and under it the rivals, a sweep, a search or the stored runs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QSizePolicy, QStackedWidget, QWidget

from engine.data.bundled import BUNDLED
from engine.data.generated import PATTERNS
from engine.data.sources import find_source
from engine.messages import InputError
from engine.runs.store import StoredRun
from engine.runs.stored_experiments import MOST_RIVALS, MOST_SEEDS
from playground.compare.invitation import Invitation
from playground.compare.rivals_view import RivalsView
from playground.compare.search_view import SearchView
from playground.compare.stored_plots import is_of_data
from playground.compare.stored_view import StoredView
from playground.compare.sweep_view import SweepView
from playground.compare.variations import add_item, add_submenu, add_variations, refill
from playground.importing.data_actions import DataActions
from playground.state.lineup import Lineup
from playground.state.workbench import PAGE, RIVALS, Workbench
from playground.widgets.controls import Stepper, button
from playground.widgets.enlarging import as_tools, hide_for
from playground.widgets.layouts import column, frame, row
from playground.widgets.page import Page
from playground.widgets.text import describe, label, no_mnemonic, say, tr
from playground.widgets.theme import em, set_in_em

MOST_LISTED = 12


class CompareScreen(QWidget):
    def __init__(self, workbench: Workbench, window: QWidget) -> None:
        super().__init__()
        self.rivals, self.document = workbench.rivals, workbench.document
        self.navigation, self.archive = workbench.navigation, workbench.archive
        self._data_actions = DataActions(workbench, window)
        self.invitation = Page(partial(Invitation, self.rivals))
        self.side_by_side = Page(partial(RivalsView, workbench))
        self.sweep = Page(partial(SweepView, workbench))
        self.search = Page(partial(SearchView, workbench))
        self.stored = Page(partial(StoredView, workbench))
        self._stack = QStackedWidget()
        for page in (self.invitation, self.side_by_side, self.sweep, self.search, self.stored):
            self._stack.addWidget(page)
        pages = {
            RIVALS: (tr("Side by side"), tr("Up to four rivals, trained as you watch.")),
            "sweep": (tr("Vary a setting"), tr("Try many values of one or two settings.")),
            "search": (tr("Find a good network"), tr("Try many designs, and keep the best.")),
            "stored": (tr("Stored runs"), tr("The runs that you have trained before.")),
        }
        self.pages = {
            name: button(title, partial(self._go_to, name), hint, "screen")
            for name, (title, hint) in pages.items()
        }
        self.sets, self.additions = (QMenu(self, toolTipsVisible=True) for _ in range(2))
        self.data = button("", None, tr("The data of the project, which every rival learns."))
        self.data.setMenu(self.sets)
        self.add = button(tr("Add a rival") + "  ⌄", None, tr("A variation of the first rival."))
        self.add.setMenu(self.additions)
        hint = tr("Scale every rival to the same number of parameters, and keep it so.")
        self.equal = button(tr("Equal parameters"), self._toggle_equal, hint, "toggle")
        self.seeds = Stepper()
        self.seeds.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        set_in_em(self.seeds.setFixedWidth, 5.5)
        describe(self.seeds, tr("Seeds"), tr("Each rival trains this often, from other weights."))
        self.clear = button(tr("Start again"), self._clear, tr("Remove all the rivals."), "flat")
        self._tools = frame(row(self.equal, label(tr("Seeds"), "muted"), self.seeds, self.clear))
        for choice in (*self.pages.values(), self.equal):
            choice.setCheckable(True)
        switch = frame(row(*self.pages.values(), spacing=2, margins=2), "screens")
        as_tools(bar := frame(row(self.data, self.add, self._tools, None, switch)))
        self._bar = bar
        self.setLayout(layout := column(bar, self._stack, margins=(10, 8)))
        layout.setStretch(1, 1)

        self._stored_runs: Sequence[StoredRun] = ()
        self.sets.aboutToShow.connect(self._list_sets)
        self.additions.aboutToShow.connect(self._list_additions)
        self.seeds.stepped.connect(self._step_seeds)
        self.seeds.typed.connect(self._type_seeds)
        self.archive.changed.connect(self._read_store)
        for signal in (self.document.changed, self.navigation.changed):
            signal.connect(self._refresh)
        self._refresh()
        self._read_store()

    def _go_to(self, page: str) -> None:
        self.navigation.tabs[PAGE] = page
        self.navigation.changed.emit()

    def _refresh(self) -> None:
        lineup, page = self.rivals.lineup, self.navigation.tabs.get(PAGE, RIVALS)
        rivals = self.side_by_side if lineup.rivals else self.invitation
        others: dict[str, QWidget] = {
            "sweep": self.sweep,
            "search": self.search,
            "stored": self.stored,
        }
        self._stack.setCurrentWidget(others.get(page, rivals))
        hide_for("lesson", self._bar, bool(lineup.rivals and self.navigation.views.get("compare")))
        for name, choice in self.pages.items():
            choice.setChecked(name == page)
        title = say(self.document.project.data.source.title)
        title = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, em(11))
        self.data.setText(no_mnemonic(title) + "  ⌄")
        self.data.setAccessibleName(tr("Data"))
        self.add.setVisible(page == RIVALS)
        self.add.setEnabled(len(lineup.rivals) < MOST_RIVALS)
        self._tools.setVisible(page == RIVALS and bool(lineup.rivals))
        self.equal.setChecked(lineup.budget is not None)
        self.seeds.show_text(str(lineup.seeds))

    def _list_sets(self) -> None:
        refill(self.sets)
        for sets in (PATTERNS, BUNDLED):
            for name, entry in sets.items():
                choose = partial(self._data_actions.choose, find_source(name))
                add_item(self.sets, tr(entry.label), choose, tr(entry.summary))
            self.sets.addSeparator()
        add_item(self.sets, tr("Open file…"), self._data_actions.ask_for_file)

    def _read_store(self) -> None:
        self.archive.submit(self.archive.store.runs, partial(setattr, self, "_stored_runs"), self)

    def _list_additions(self) -> None:
        menu, rivals, project = self.additions, self.rivals, self.document.project
        refill(menu)
        add_item(menu, tr("A copy"), partial(rivals.add, tr("A copy"), lambda same: same))
        add_variations(menu, rivals.add, rivals.lineup.budget is not None)
        stored = add_submenu(menu, tr("Stored runs"))
        for run in [run for run in self._stored_runs if is_of_data(run, project)][:MOST_LISTED]:
            add_item(stored, run.name, partial(rivals.add_as_they_are, {run.name: run.project}))
        stored.setEnabled(not stored.isEmpty())
        from_build = partial(rivals.add_as_they_are, {tr("From Build"): project})
        add_item(menu, tr("The network in Build"), from_build)

    def _toggle_equal(self) -> None:
        def toggled(lineup: Lineup) -> Lineup:
            return lineup.with_budget(None if lineup.budget else lineup.rivals[0].parameters)

        self.rivals.edit(tr("Equal parameters"), toggled)
        self._refresh()

    def _step_seeds(self, steps: int) -> None:
        self._type_seeds(str(min(max(self.rivals.lineup.seeds + steps, 1), MOST_SEEDS)))

    def _type_seeds(self, text: str) -> None:
        def changed(lineup: Lineup) -> Lineup:
            if text not in map(str, range(1, MOST_SEEDS + 1)):
                raise InputError("Give from 1 to {limit} seeds.", limit=MOST_SEEDS)
            return replace(lineup, seeds=int(text))

        self.rivals.edit(tr("Seeds"), changed)
        self._refresh()

    def _clear(self) -> None:
        self.rivals.edit(tr("Start again"), lambda _: Lineup())
