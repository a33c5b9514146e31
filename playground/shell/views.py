"""All that the window shows of one workbench, in one language."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QTabWidget, QWidget

from playground.feature import Action, Feature, Screen, Tab
from playground.shell.cautions import CautionStrip
from playground.shell.features import FEATURES
from playground.shell.menus import Menus
from playground.shell.notices import Notices
from playground.shell.present import Clicker, PresentBar
from playground.shell.replay_bar import ReplayBar
from playground.shell.run_bar import RunBar
from playground.state.workbench import Navigation, Workbench
from playground.widgets.enlarging import STAGE, hide_for, stage
from playground.widgets.layouts import column, row, rule
from playground.widgets.splitter import ACROSS, Splitter
from playground.widgets.theme import em, theme

SIDE = "side"


class Tabs(QTabWidget):
    """Which of them is open is the workbench's to remember."""

    left_page = Signal()

    def __init__(self, name: str, tabs: Sequence[Tab], navigation: Navigation) -> None:
        super().__init__(tabBarAutoHide=True)
        self.name, self.names, self.navigation = name, [tab.name for tab in tabs], navigation
        self.setProperty("role", "" if len(tabs) > 1 else "bare")
        for tab in tabs:
            self.addTab(tab.widget, tab.title)
        self.follow()
        self.tabBarClicked.connect(self._leave_page)
        self.currentChanged.connect(self._remember)

    def follow(self) -> None:
        if (wanted := self.navigation.tabs.get(self.name)) in self.names:
            self.setCurrentIndex(self.names.index(wanted))

    def _remember(self, index: int) -> None:
        self.navigation.tabs[self.name] = self.names[index]

    def _leave_page(self) -> None:
        """Qt would hand the focus to the next page's first button, which then looks chosen."""
        if (focused := self.focusWidget()) and self.currentWidget().isAncestorOf(focused):
            self.left_page.emit()


class Views(QWidget):
    def __init__(self, workbench: Workbench, window: QMainWindow) -> None:
        super().__init__()  # it is styled once, when the window takes it
        self.workbench, navigation = workbench, workbench.navigation
        self._features = {kind: kind(workbench, window) for kind in FEATURES}
        features = self._features.values()
        self._screens = [screen for feature in features for screen in feature.screens()]
        self._panels = [panel for feature in features for panel in feature.panels()]
        actions = [action for feature in features for action in feature.actions()]
        actions += [self._action(number, screen) for number, screen in enumerate(self._screens, 1)]

        self.menus = Menus(window.menuBar(), actions, self)
        self.addActions(list(self.menus.actions.values()))  # for their keys, with the menus hidden
        for feature in features:
            feature.setParent(self)
            feature.connect_actions(self.menus.actions)
        self.run_bar = RunBar(workbench, self._screens, [a for a in actions if a.button])
        self.cautions = CautionStrip(workbench)
        self.tabs = {s.name: Tabs(s.name, s.tabs, navigation) for s in self._screens}
        self.stack = QStackedWidget()
        for screen in self._screens:
            self.stack.addWidget(screen.around(self.tabs[screen.name]))
            self.tabs[screen.name].left_page.connect(self.focus_screen)
        self.side = Tabs(SIDE, [panel.tab for panel in self._panels], navigation)
        if cover := self._panels[0].cover:
            self.stack.addWidget(cover)
        if corner := self._panels[0].corner:
            self.side.setCornerWidget(corner)
        self._side_width, store = em(self._panels[0].width), workbench.preferences.store
        sizes, name = (self._side_width, 1000), self._panels[0].tab.name
        self._split = Splitter(ACROSS, (self.side, self.stack), (0, 1), sizes, store, name)
        self._split.setObjectName(STAGE)
        self.present_bar = PresentBar(workbench, self._screens, self.run_bar)
        self.present_bar.hide()
        self._clicker = Clicker(workbench, self._turn, self)
        self.replay_bar = ReplayBar(workbench.replay, self.menus.actions["record"].trigger)
        self.notices = Notices(workbench, window)
        foot = (self.present_bar, self.replay_bar, self.notices, self.replay_bar.record)
        self._foot = row(*foot, margins=(8, 1))
        for index, share in enumerate((11, 6, 5)):
            self._foot.setStretch(index, share)
        self._foot.setAlignment(self.replay_bar, Qt.AlignmentFlag.AlignVCenter)
        strips = [strip for feature in features for strip in feature.strips()]
        parts = [self.run_bar, *strips, self.cautions, rule(), self._split, rule()]
        self._whole = column(*parts, self._foot, spacing=0)
        self.setLayout(self._whole)
        self._whole.setStretchFactor(self._split, 1)

        document = workbench.document
        for signal in (
            document.changed,
            document.selection_changed,
            document.loading_changed,
            workbench.training.playing_changed,
            workbench.preferences.changed,
        ):
            signal.connect(self.menus.refresh)
        navigation.changed.connect(self._navigate)
        navigation.tab_wanted.connect(self.show_tab)
        stage().changed.connect(self._navigate)
        theme().changed.connect(self._measure)
        self._measure()
        self._navigate()

    def feature[F: Feature](self, kind: type[F]) -> F:
        feature = self._features[kind]
        assert isinstance(feature, kind)
        return feature

    def prepare(self) -> Iterator[None]:
        for feature in self._features.values():
            yield from feature.prepare()

    def show_tab(self, name: str) -> None:
        for screen in self._screens:
            for tab in screen.tabs:
                if name == tab.name or name in tab.states:
                    self.workbench.navigation.show(screen.name, tab.name)
                    tab.states.get(name, int)()

    def _action(self, number: int, screen: Screen) -> Action:
        navigation = self.workbench.navigation
        show, keys = partial(navigation.show, screen.name), [f"Ctrl+{number}"]
        return Action(
            "view/screens",
            screen.name,
            screen.title,
            show,
            keys,
            checked=lambda: navigation.screen == screen.name,
        )

    def present(self, on: bool) -> None:
        """Leave one thin bar. Notices then take room only while there are any."""
        self.setMinimumSize(int(on), int(on))  # a full screen cannot grow to fit
        self.run_bar.setHidden(on)
        self.present_bar.setVisible(on)
        self.notices.keep_room(not on)
        self._foot.removeWidget(self.notices)
        self._whole.removeWidget(self.notices)
        if on:
            self._whole.insertWidget(self._whole.count() - 1, self.notices)
        else:
            self._foot.insertWidget(2, self.notices, 5)
        # An enlarged view leaves the lesson on show.
        self.stack.setObjectName(STAGE if on and self._panels[0].turn else "")
        handle = self.window().windowHandle()
        (handle.installEventFilter if on else handle.removeEventFilter)(self._clicker)
        self._whole.activate()
        self.focus_screen()

    def _turn(self, way: int) -> None:
        """Without a lesson, the screens are the pages."""
        if turn := self._panels[0].turn:
            turn(way)
        else:
            index = (self.stack.currentIndex() + way) % len(self._screens)
            self.workbench.navigation.show(self._screens[index].name)

    def _measure(self) -> None:
        width = em(self._panels[0].width)
        self.side.setMinimumWidth(em(self._panels[0].width - 0.5))
        if width != self._side_width:
            self._side_width = width
            self._split.restore((width, max(self.width() - width, 1)))

    def _navigate(self) -> None:
        screen = self.workbench.navigation.screen
        is_covered = self.workbench.navigation.is_covered
        index = len(self.tabs) if is_covered else list(self.tabs).index(screen)
        if is_another := index != self.stack.currentIndex():
            self.stack.setFocus()
            if leaving := self.stack.currentWidget():
                leaving.hide()  # or it would be laid out for the other's room
        for tabs in (self.tabs[screen], self.side):
            tabs.follow()
        panels = [panel for panel in self._panels if panel.turn or not stage().is_bare]
        is_wanted = any(screen in (panel.screens or [screen]) for panel in panels)
        hide_for("screen", self.side, not is_wanted)
        if is_another:
            self._split.refresh()
            self.stack.setCurrentIndex(index)
            self.focus_screen()
        self.menus.refresh()

    def focus_screen(self) -> None:
        """Or Qt would pick the screen's first button, which then looks chosen."""
        page = self.stack.currentWidget()
        (page if page and not isinstance(page, Tabs) else self.stack).setFocus()
