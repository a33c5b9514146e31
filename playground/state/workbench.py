"""Everything that lasts. Views are made from it, and can be thrown away at any time."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from engine.messages import no_progress
from engine.templates import template
from playground.state.archive import Archive
from playground.state.autosave import Autosave
from playground.state.data_watch import DataWatch
from playground.state.document import Document
from playground.state.experiments import Experiments
from playground.state.jobs import Jobs
from playground.state.leaks import LeakCheck
from playground.state.player import Player
from playground.state.preferences import Preferences
from playground.state.project_files import ProjectFiles
from playground.state.replay import ReplayPosition
from playground.state.rivals import Rivals
from playground.state.scoreboard import Scoreboard
from playground.state.searching import Searching
from playground.state.training import Training
from playground.state.undo import State
from playground.state.weight_edits import WeightEdits

OPENING_TEMPLATE = "spiral"
PAGE, RIVALS = "compare/page", "rivals"
"""Where `Navigation.tabs` keeps the page of Compare that is open, and its first page."""
ROW_FOR_INSIDE = "inside/row"
"""Where another screen leaves, in `Navigation.choices`, the data's fingerprint and a Pick."""


class Navigation(QObject):
    """Where the user is, and what they have chosen to look at there."""

    changed = Signal()
    tab_wanted = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.screen = "build"
        self.tabs: dict[str, str] = {}
        """The open tab of each screen, and of the side column."""
        self.choices: dict[str, Any] = {}
        """Such as the threshold in Results. They belong to the project, and go with it."""
        self.views: dict[str, tuple[str, ...]] = {}
        """The only parts to show, of each screen that is not shown whole."""
        self.is_covered = False
        """Whether a panel's cover stands in place of the screens."""
        self.offers_fixes = True
        document.replaced.connect(self.choices.clear)

    def show(self, screen: str, tab: str | None = None) -> None:
        self.screen = screen
        if tab:
            self.tabs[screen] = tab
        self.changed.emit()


class Workbench(QObject):
    switch_wanted = Signal(object)
    """Another Workbench for the window to show, or None for the user's own."""
    is_practice = False

    def __init__(self, preferences: Preferences, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.preferences = preferences
        self.jobs = Jobs(self)
        self.document = Document(State.load(template(OPENING_TEMPLATE), no_progress), self.jobs)
        self.navigation = Navigation(self.document)
        self.training = Training(self.document)
        self.replay = ReplayPosition(self.training, self)
        self.scoreboard = Scoreboard(self.training)
        self.weight_edits = WeightEdits(self.training)
        self.experiments = Experiments(self.document)
        self.searching = Searching(self.training, self.experiments)
        self.rivals = Rivals(self.training)
        self.player = Player(self.rivals, self.replay, self._shows_rivals)
        self.navigation.changed.connect(self.player.choose)
        self.rivals.wanted_on_show.connect(self._show_rivals)
        self.leaks = LeakCheck(self.training, self.experiments)
        self.data_watch = DataWatch(self.document)
        self.files = ProjectFiles(self.training, self.experiments, preferences)
        self.archive = Archive(self.files)
        self.autosave = Autosave(self.files, preferences.home / "autosave", self.is_practice)

    def _shows_rivals(self) -> bool:
        navigation = self.navigation
        return navigation.screen == "compare" and navigation.tabs.get(PAGE, RIVALS) == RIVALS

    def _show_rivals(self) -> None:
        self.navigation.tabs[PAGE] = RIVALS
        self.navigation.show("compare")

    def close(self) -> None:
        self.replay.pause()
        self.rivals.close()
        self.training.close()
        self.data_watch.close()
        self.jobs.cancel_all()
        self.archive.close()
        self.autosave.close()
        self.jobs.close()
