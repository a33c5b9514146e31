"""Lessons. Their code is imported when first needed, so that the window opens fast."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from engine.messages import InputError
from playground import saving
from playground.feature import Action, Feature, Panel, Tab
from playground.state.workbench import Workbench
from playground.widgets import dialogs
from playground.widgets.controls import button
from playground.widgets.page import Page
from playground.widgets.text import no_mnemonic, tr

if TYPE_CHECKING:
    from engine.lessons.files import LessonFile
    from playground.lessons.classroom import Classroom


class Lessons(Feature):
    def __init__(self, workbench: Workbench, window: QWidget) -> None:
        super().__init__(workbench, window)
        if workbench.is_practice:
            from playground.lessons.board import Board
            from playground.lessons.panel import LessonPanel

            self.board = Page(partial(Board, self._classroom()))
            self.panel = LessonPanel(self._classroom())
            hint = tr("Close the lessons, and bring back what you had open.")
            self.leave_button = button(tr("Back to my work"), self.leave, hint, "flat")

    def panels(self) -> Sequence[Panel]:
        if not self.workbench.is_practice:
            return ()
        tab = Tab("lesson", tr("Lesson"), self.panel)
        return [Panel(tab, width=19.5, corner=self.leave_button, turn=self._turn, cover=self.board)]

    def _turn(self, way: int) -> None:
        """A clicker cannot scroll, so a long page is read to its end before it is turned.

        Its experiment is run, or its answer shown, on the way.
        """
        panel, bar = self.panel, self.panel.area.verticalScrollBar()
        if bar.value() != (bar.maximum() if way > 0 else 0):
            bar.setValue(bar.value() + way * bar.pageStep() * 4 // 5)
        elif way > 0 and panel.page.reveal():
            return
        elif panel.visit:
            (panel.next_button if way > 0 else panel.back_button).click()
        elif way > 0:
            self.start(panel.files[0])

    def actions(self) -> Sequence[Action]:
        is_open = self.workbench.is_practice
        return [
            Action("lessons/lessons", "lessons", tr("All lessons"), self.start, ["F4"]),
            Action("lessons/lessons", "go-to-lesson", tr("Go to a lesson"), items=self._listed),
            Action("lessons/files", "open-lesson", tr("Open a lesson file…"), self._ask_to_open),
            Action(
                "lessons/files",
                "leave-lessons",
                tr("Back to my work"),
                self.leave,
                enabled=lambda: is_open,
            ),
        ]

    def _listed(self) -> Sequence[Action]:
        from playground.lessons.classroom import built_in_lessons
        from playground.lessons.markup import local, to_plain

        return [
            Action(
                "",
                "",
                no_mnemonic(f"{number}  {to_plain(local(file.lesson.title))}"),
                partial(self.start, file),
            )
            for number, file in enumerate(built_in_lessons(), 1)
        ]

    def _classroom(self) -> Classroom:
        """Return the lessons' workbench, which is made and shown if need be."""
        from playground.lessons.classroom import Classroom

        if isinstance(self.workbench, Classroom):
            return self.workbench
        classroom = Classroom(
            self.workbench.preferences, partial(saving.may_discard, window=self.window)
        )
        self.workbench.switch_wanted.emit(classroom)
        return classroom

    def start(self, file: LessonFile | None = None) -> None:
        """Open a lesson, or the list of them."""
        self._classroom().open(file)

    def leave(self) -> None:
        self._classroom().stage.stop()
        self.workbench.switch_wanted.emit(None)

    def _ask_to_open(self) -> None:
        title, filters = tr("Open a lesson"), [tr("Lessons") + " (*.toml)"]
        if path := dialogs.ask_file_to_open(
            self.window, title, filters, self.workbench.files.folder
        ):
            self.open(path)

    def open(self, path: Path) -> None:
        from engine.lessons.files import open_lesson

        try:
            self.start(open_lesson(path))
        except InputError as error:
            self.document.failed.emit(error.message)
