"""The lessons' own workbench. The user's is left as it is while this one is shown."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial

from PySide6.QtCore import Signal

from engine.lessons.files import LessonFile, read_lessons
from engine.lessons.lesson import START, Step
from engine.lessons.setups import missing_download
from engine.messages import InputError
from playground.lessons.demonstration import Demonstration
from playground.lessons.notebook import Notebook
from playground.lessons.progress import Progress, Record
from playground.lessons.stage import Stage
from playground.locations import LESSONS
from playground.state.preferences import Preferences
from playground.state.project_files import ProjectFiles
from playground.state.workbench import PAGE, RIVALS, Workbench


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

    def staged(self, page: int) -> int:
        """Return the step to show. The quiz, or a step without its data, keeps the one before."""
        steps = self.file.lesson.steps
        page = min(page, len(steps) - 1)
        while page and steps[page].setups and not self.demonstration(page):
            page -= 1
        return page

    def demonstration(self, page: int) -> Demonstration | None:
        """Return None if the step has no runs, or their data has not been downloaded."""
        if page not in self.demonstrations:
            step, starts = self.file.lesson.steps[page], self.file.starts(page)
            if not starts or any(missing_download(each.project) for each in starts.values()):
                return None
            if step.experiment:  # "until stopped" needs an end
                starts = {
                    n: s.with_settings(epochs=s.project.training.horizon) for n, s in starts.items()
                }
            self.demonstrations[page] = Demonstration(
                step, {START: starts[START]} if step.challenge else starts
            )
        return self.demonstrations[page]


class Classroom(Workbench):
    turned = Signal()
    """Another page is to be shown."""
    is_practice = True

    def __init__(
        self, preferences: Preferences, may_discard: Callable[[ProjectFiles], bool]
    ) -> None:
        super().__init__(preferences)
        self.files.practise("", self.document.state)
        self.stage = Stage(self, partial(may_discard, self.files))
        self.notebook = Notebook(self.files)
        self.progress = Progress(preferences.home)
        self.visit: Visit | None = None
        self.step: Step | None = None
        """The one whose views are on show, which stay for the quiz."""
        self.shows_all = False
        self.stage.changed.connect(self._show_views)

    @property
    def awaits_prediction(self) -> bool:
        shown = self.stage.demonstration
        return bool(shown and shown.step.predict and not shown.has_begun)

    def open(self, file: LessonFile | None) -> None:
        """Take up a lesson where it was left. None leads to the list of lessons."""
        self._clear_stage()
        self.navigation.tabs["side"] = "lesson"
        self._show_views()
        self.navigation.changed.emit()
        self.visit = visit = Visit(file, self.progress.record(file)) if file else None
        if visit:
            self.go_to(visit.record.page if visit.record.page < visit.pages - 1 else 0)
        else:
            self.turned.emit()

    def go_to(self, page: int) -> None:
        assert self.visit
        self.visit.record.page = page
        self.visit.record.finished |= page == self.visit.pages - 1
        self.remember()
        with suppress(InputError):  # the page says so
            staged = self.visit.staged(page)
            if staged == page or self.step is not self.visit.file.lesson.steps[staged]:
                self._set_stage(self.visit, staged)
        self.turned.emit()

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
        self._clear_stage()
        for page in range(len(self.visit.file.lesson.steps)):
            self.notebook.erase(self.progress.work_on(self.visit.file, page))
        self.visit = Visit(self.visit.file, Record())
        self.go_to(0)

    def remember(self) -> None:
        assert self.visit
        self.progress.keep(self.visit.file, self.visit.record)

    def run_experiment(self) -> None:
        self._go_to_screen()
        self.stage.run()

    def toggle_views(self) -> None:
        """Show the screen whole, or again only what the step speaks of."""
        self.shows_all = not self.shows_all
        self._show_views() if self.shows_all else self._go_to_screen()

    def _clear_stage(self) -> None:
        self.player.pause()
        self.notebook.close()
        self.stage.stop()
        self.stage.demonstration = self.step = None
        self.shows_all = False

    def _set_stage(self, visit: Visit, page: int) -> None:
        """Put in the window what the text speaks of."""

        def shown() -> None:
            if step.challenge:
                self.notebook.open(self.progress.work_on(visit.file, page))
            self.document.select([step.select] if step.select else [])
            if step.play:
                self.navigation.tab_wanted.emit(step.play)

        self._clear_stage()
        self.step = step = visit.file.lesson.steps[page]
        self.navigation.choices.clear()
        self.stage.demonstration = demonstration = visit.demonstration(page)
        self._go_to_screen()
        self.stage.show(demonstration, shown) if demonstration else shown()

    def _go_to_screen(self) -> None:
        assert self.step
        self.navigation.screen, self.navigation.tabs[PAGE] = self.step.screen, RIVALS
        self._show_views()
        self.navigation.changed.emit()

    def _show_views(self) -> None:
        navigation, step = self.navigation, self.step
        narrowed = step if not self.shows_all else None
        views: dict[str, tuple[str, ...]] = {narrowed.screen: narrowed.views} if narrowed else {}
        is_covered = self.awaits_prediction or bool(narrowed and narrowed.figure)
        wanted = (views, is_covered, not (step and step.challenge))
        if wanted != (navigation.views, navigation.is_covered, navigation.offers_fixes):
            navigation.views, navigation.is_covered, navigation.offers_fixes = wanted
            navigation.changed.emit()

    def close(self) -> None:
        self._clear_stage()
        super().close()
