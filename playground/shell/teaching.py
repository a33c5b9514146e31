"""Joins the lessons to the window."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QMenu, QTabWidget

from engine.messages import InputError, no_progress
from engine.templates import template
from playground.lessons.shelter import Shelter
from playground.locations import LESSONS
from playground.shell.file_actions import OPENING_TEMPLATE
from playground.shell.parts import Parts
from playground.state.autosave import INTERVAL_MS
from playground.state.filing import state_for
from playground.widgets import dialogs
from playground.widgets.controls import button
from playground.widgets.enlarging import shrink_all
from playground.widgets.text import no_mnemonic, tr
from playground.widgets.theme import em, theme

if TYPE_CHECKING:
    from engine.lessons.files import LessonFile
    from playground.lessons.panel import LessonPanel


class Teaching(QObject):
    """While lessons are open they share the left column with the settings, as two tabs.

    Their code is imported when first needed, so that the window opens fast.
    """

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts.window)
        self.parts = parts
        self._shelter: Shelter | None = None
        self._sizes: list[int] = []
        self._spent: list[Shelter] = []
        self._overlap = QTimer(self, singleShot=True, interval=5 * INTERVAL_MS)
        self._overlap.timeout.connect(self._drop_copies)

        menus = parts.menus
        self.menu = menu = QMenu(tr("&Lessons"), parts.window)
        parts.window.menuBar().insertMenu(menus.help.menuAction(), menu)
        menus.add(menu, "lessons", tr("All lessons"), self.show_list, "F4")
        self._end_of_list = menu.addSeparator()
        menus.add(menu, "open-lesson", tr("Open a lesson file…"), self._ask_to_open)
        self.leave_action = menus.add(menu, "leave-lessons", tr("Back to my work"), self.leave)
        self.leave_action.setEnabled(False)
        menu.aboutToShow.connect(self._list_lessons)
        parts.document.closing.connect(self._drop_copies)

    @property
    def is_open(self) -> bool:
        return self._shelter is not None

    @cached_property
    def files(self) -> "list[LessonFile]":
        from engine.lessons.files import read_lessons

        return read_lessons(LESSONS)

    @cached_property
    def panel(self) -> "LessonPanel":
        from playground.lessons.bench import Bench
        from playground.lessons.panel import LessonPanel
        from playground.lessons.progress import Progress

        # The bench belongs to the filing, so an experiment outlives a change of language.
        filing, may_discard = self.parts.filing, self.parts.files.may_discard
        bench = filing.findChild(Bench) or Bench(filing, may_discard)
        bench.may_discard = may_discard
        panel = LessonPanel(self.files, bench, Progress(self.parts.preferences.home))
        panel.tab_wanted.connect(self._show_tab)
        return panel

    @cached_property
    def tabs(self) -> QTabWidget:
        tabs = QTabWidget()
        tabs.addTab(self.panel, tr("Lesson"))
        hint = tr("Close the lessons, and bring back what you had open.")
        self.leave_button = button(tr("Back to my work"), self.leave, hint, "flat")
        tabs.setCornerWidget(self.leave_button)
        theme().changed.connect(self._measure)
        return tabs

    def take_over(self, old: "Teaching") -> None:
        """Go on where the views in another language left off."""
        self._spent, old._spent = old._spent, []
        self._overlap.start()
        if old.is_open:
            self.parts.window.removeEventFilter(old)
            self._shelter, old._shelter = old._shelter, None
            self.files = old.files
            self._show_panel(old._sizes)
            self.panel.take_over(old.panel)
            self.tabs.setCurrentIndex(old.tabs.currentIndex())

    def _measure(self) -> None:
        self.tabs.setMinimumWidth(em(20))

    def _list_lessons(self) -> None:
        from playground.lessons.markup import local, to_plain

        self.menu.aboutToShow.disconnect(self._list_lessons)
        self.menu.insertSeparator(self._end_of_list)
        for number, file in enumerate(self.files, 1):
            text = no_mnemonic(f"{number}  {to_plain(local(file.lesson.title))}")
            action = self.menu.addAction(text, partial(self.start, file))
            self.menu.insertAction(self._end_of_list, action)

    def show_list(self) -> None:
        self._enter()
        self.panel.show_list()

    def start(self, file: "LessonFile") -> None:
        self._enter()
        self.panel.open(file)

    def _ask_to_open(self) -> None:
        title, filters = tr("Open a lesson"), [tr("Lessons") + " (*.toml)"]
        window, folder = self.parts.window, self.parts.files.folder
        if path := dialogs.ask_file_to_open(window, title, filters, folder):
            self.open(path)

    def open(self, path: Path) -> None:
        from engine.lessons.files import open_lesson

        try:
            self.start(open_lesson(path))
        except InputError as error:
            self.parts.document.failed.emit(error.message)

    def _enter(self) -> None:
        parts = self.parts
        shrink_all(parts.workspace)
        if not self._shelter:
            self._shelter = Shelter(parts.filing, parts.preferences.home / "autosave")
            # From here on nothing in the window is the user's, so no edit can reach their file.
            blank = state_for(template(OPENING_TEMPLATE), None, no_progress)
            parts.filing.practise("", blank)
            self._show_panel(parts.workspace.splitters["whole"].sizes())
        self.tabs.setCurrentIndex(0)

    def _show_panel(self, sizes_before: list[int]) -> None:
        workspace, self._sizes = self.parts.workspace, sizes_before
        splitter = workspace.splitters["whole"]
        splitter.replaceWidget(0, self.tabs)
        self.tabs.addTab(workspace.left, tr("Settings"))
        self._measure()
        splitter.setSizes([em(21), sum(sizes_before) - em(21)])
        self.parts.window.installEventFilter(self)
        self.leave_action.setEnabled(True)

    def leave(self) -> bool:
        """Bring the user's work back, unless they want to keep what they made in the lesson."""
        parts, workspace = self.parts, self.parts.workspace
        if not self._shelter:
            return True
        self.panel.bench.stop()
        if not parts.files.may_discard():
            return False
        shrink_all(workspace)
        self.panel.show_list()
        shelter, self._shelter = self._shelter, None
        shelter.give_back()
        self._spent.append(shelter)
        self._overlap.start()
        self.tabs.removeTab(1)
        workspace.splitters["whole"].replaceWidget(0, workspace.left)
        workspace.splitters["whole"].setSizes(self._sizes)
        self.tabs.setParent(workspace)  # hidden, and deleted with the other views
        workspace.left.show()
        parts.window.removeEventFilter(self)
        self.leave_action.setEnabled(False)
        return True

    def _drop_copies(self) -> None:
        while self._spent:
            shelter = self._spent.pop()
            shelter.close()
            shelter.deleteLater()

    def _show_tab(self, name: str) -> None:
        workspace = self.parts.workspace
        workspace.show_tab(name if name in workspace.pages else "live")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """On closing, the user's work comes back first, so that the window can ask about it."""
        if event.type() == QEvent.Type.Close and not self.leave():
            event.ignore()
            return True
        return False
