"""The lesson panel: one page at a time, with the way back and forth."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QTimer, Signal
from PySide6.QtWidgets import QWidget

from engine.lessons.files import LessonFile
from engine.messages import InputError
from playground.lessons.bench import Bench
from playground.lessons.markup import local, prose, to_html
from playground.lessons.pages import EndPage, LessonPage, ListPage, QuizPage, StepPage, Visit
from playground.lessons.progress import Progress, Record
from playground.widgets.controls import button
from playground.widgets.layouts import column, discard, frame, row, rule, scrolling
from playground.widgets.text import label, tr
from playground.widgets.theme import theme


class LessonPanel(QWidget):
    tab_wanted = Signal(str)

    def __init__(self, files: Sequence[LessonFile], bench: Bench, progress: Progress) -> None:
        super().__init__()
        self.files, self.bench, self.progress = files, bench, progress
        self.visit: Visit | None = None
        self.page = LessonPage()
        self.title, self.place = prose("", "muted"), label(role="caption")
        self.list_button = button(tr("All lessons"), self.show_list, role="link")
        self.back_button = button(tr("Back"), self._back)
        self.next_button = button(tr("Next"), self._next)
        heading = row(self.title, self.list_button, margins=(15, 6))
        heading.setStretch(0, 1)
        self._holder = column(self.page)
        self.area = scrolling(self._holder)
        turning = row(self.back_button, None, self.place, None, self.next_button, margins=(15, 7))
        self._header = frame(column(heading, rule(), spacing=0))
        self._footer = frame(column(rule(), turning, spacing=0))
        self.setLayout(column(self._header, self.area, self._footer, spacing=0))
        self._looked_at: QWidget | None = None
        self._scrolling = QTimer(self, singleShot=True, interval=60)  # after the new layout
        self._scrolling.timeout.connect(self._scroll)
        theme().changed.connect(self._show_page)
        self._show_page()

    def take_over(self, old: "LessonPanel") -> None:
        """Show its page again, and leave the project in the window as it is."""
        self.visit, old.visit = old.visit, None
        old.page.blockSignals(True)
        self._show_page()

    def show_list(self) -> None:
        self.bench.forget()
        self.visit = None
        self._show_page()

    def open(self, file: LessonFile) -> None:
        self.bench.forget()
        self.visit = Visit(file, self.progress.record(file))
        page = self.visit.record.page
        self.go_to(page if page < self.visit.pages - 1 else 0)

    def go_to(self, page: int) -> None:
        assert self.visit
        self.bench.stop()
        self.visit.record.page = page
        self.visit.record.finished |= page == self.visit.pages - 1
        self._remember()
        self._show_page()
        if isinstance(self.page, StepPage):
            self.page.set_stage()

    def _back(self) -> None:
        assert self.visit
        self.go_to(self.visit.record.page - 1)

    def _next(self) -> None:
        assert self.visit
        if self.visit.record.page < self.visit.pages - 1:
            self.go_to(self.visit.record.page + 1)
        elif self.visit.file in self.files[:-1]:
            self.open(self.files[self.files.index(self.visit.file) + 1])
        else:
            self.show_list()

    def _restart(self) -> None:
        assert self.visit
        self.visit = Visit(self.visit.file, Record())
        self.go_to(0)

    def _remember(self) -> None:
        assert self.visit
        self.progress.keep(self.visit.file, self.visit.record)

    def _show_page(self) -> None:
        discard(self.page)
        self._scrolling.stop()
        try:
            self.page = self._new_page()
        except InputError as error:  # a file beside the lesson has gone since it was opened
            self.page = LessonPage()
            self.bench.document.failed.emit(error.message)
        self.page.progressed.connect(self._remember)
        self.page.look_at.connect(self._look_at)
        self._holder.addWidget(self.page)
        self.area.verticalScrollBar().setValue(0)
        self._header.setVisible(self.visit is not None)
        self._footer.setVisible(self.visit is not None)
        if visit := self.visit:
            page, is_last = visit.record.page, visit.record.page == visit.pages - 1
            self.title.setText(to_html(local(visit.file.lesson.title)))
            self.place.setText(f"{page + 1} / {visit.pages}")
            self.back_button.setEnabled(page > 0)
            onward = tr("Next lesson") if visit.file in self.files[:-1] else tr("Finish")
            self.next_button.setText(onward if is_last else tr("Next"))

    def _new_page(self) -> LessonPage:
        if not (visit := self.visit):
            return ListPage(self.files, self.progress, self.open)
        if visit.record.page == visit.pages - 1:
            return EndPage(visit, self._restart)
        if visit.record.page >= len(visit.file.lesson.steps):
            return QuizPage(visit)
        page = StepPage(visit, self.bench)
        page.wants_view.connect(self._show_view)
        return page

    def _show_view(self) -> None:
        assert isinstance(self.page, StepPage)
        step = self.page.step
        self.tab_wanted.emit(step.tab)
        self.bench.document.select([step.select] if step.select else [])

    def _look_at(self, part: QWidget) -> None:
        self._looked_at = part
        self._scrolling.start()

    def _scroll(self) -> None:
        assert self._looked_at
        self.area.verticalScrollBar().setValue(self._looked_at.mapTo(self.page, QPoint()).y() - 8)
