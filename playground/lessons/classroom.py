"""The lessons' own workbench. The user's is left as it is while this one is shown."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial

from PySide6.QtCore import Signal

from engine.lessons.files import LessonFile, read_lessons
from engine.lessons.setups import missing_download
from engine.messages import InputError
from playground.lessons.progress import Progress, Record
from playground.lessons.stage import Demonstration, Stage
from playground.locations import LESSONS
from playground.state.preferences import Preferences
from playground.state.project_files import ProjectFiles
from playground.state.workbench import Workbench


@cache
def built_in_lessons() -> list[LessonFile]:
    return read_lessons(LESSONS)


@dataclass
class Visit:
    """The lesson that is open."""

    file: LessonFile
    record: Record
    demonstrations: dict[int, Demonstration] = field(default_factory=dict)
    """By page."""

    @property
    def pages(self) -> int:
        """The steps, then the quiz, then the end."""
        return len(self.file.lesson.steps) + len(self.file.lesson.quiz) + 1


class Classroom(Workbench):
    turned = Signal()
    """Another page is to be shown."""
    is_practice = True

    def __init__(
        self, preferences: Preferences, may_discard: Callable[[ProjectFiles], bool]
    ) -> None:
        super().__init__(preferences)
        self.files.practise("", self.document.state)
        self.stage = Stage(self.files, partial(may_discard, self.files))
        self.progress = Progress(preferences.home)
        self.visit: Visit | None = None

    def open(self, file: LessonFile | None) -> None:
        """Take up a lesson where it was left. None leads to the list of lessons."""
        self.stage.forget()
        self.navigation.tabs["side"] = "lesson"
        self.navigation.changed.emit()
        self.visit = visit = Visit(file, self.progress.record(file)) if file else None
        if visit:
            self.go_to(visit.record.page if visit.record.page < visit.pages - 1 else 0)
        else:
            self.turned.emit()

    def go_to(self, page: int) -> None:
        assert self.visit
        self.stage.stop()
        self.visit.record.page = page
        self.visit.record.finished |= page == self.visit.pages - 1
        self.remember()
        self.turned.emit()
        if page < len(self.visit.file.lesson.steps):
            with suppress(InputError):  # the page has said so
                self._set_stage(self.visit, page)

    def back(self) -> None:
        assert self.visit
        self.go_to(self.visit.record.page - 1)

    def onward(self) -> None:
        assert self.visit
        lessons = built_in_lessons()
        if self.visit.record.page < self.visit.pages - 1:
            self.go_to(self.visit.record.page + 1)
        elif self.visit.file in lessons[:-1]:
            self.open(lessons[lessons.index(self.visit.file) + 1])
        else:
            self.open(None)

    def restart(self) -> None:
        assert self.visit
        self.visit = Visit(self.visit.file, Record())
        self.go_to(0)

    def remember(self) -> None:
        assert self.visit
        self.progress.keep(self.visit.file, self.visit.record)

    def show_what_the_step_is_about(self) -> None:
        assert self.visit
        step = self.visit.file.lesson.steps[self.visit.record.page]
        self.navigation.tab_wanted.emit(step.tab)
        self.document.select([step.select] if step.select else [])

    def _set_stage(self, visit: Visit, page: int) -> None:
        """Put in the window what the text speaks of."""
        projects, shown = visit.file.projects(page).values(), visit.demonstrations.get(page)
        if shown and shown.states:
            self.stage.restore([*shown.states.values()][-1])
        elif projects and not any(map(missing_download, projects)):
            self.stage.show(next(iter(projects)), self.show_what_the_step_is_about)
            return
        self.show_what_the_step_is_about()

    def close(self) -> None:
        self.stage.stop()
        super().close()
