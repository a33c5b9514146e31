"""The lesson panel: one page at a time, with the way back and forth."""

from functools import partial

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import QWidget

from engine.messages import InputError
from playground.lessons.classroom import Classroom, Visit, built_in_lessons
from playground.lessons.markup import local, prose, to_html
from playground.lessons.pages import EndPage, LessonPage, ListPage, QuizPage, StepPage
from playground.widgets.controls import button
from playground.widgets.enlarging import as_tools, hide_for
from playground.widgets.layouts import column, discard, frame, row, rule, scrolling
from playground.widgets.text import label, tr
from playground.widgets.theme import theme


class LessonPanel(QWidget):
    def __init__(self, classroom: Classroom) -> None:
        super().__init__()
        self.classroom, self.files = classroom, built_in_lessons()
        self.page = LessonPage()
        self.title, self.place = prose("", "muted"), label(role="caption")
        self.list_button = button(tr("All lessons"), partial(classroom.open, None), role="link")
        self.back_button = button(tr("Back"), classroom.back)
        self.next_button = button(tr("Next"), classroom.onward)
        hint = tr("Show the whole screen, or only the views that this step speaks of.")
        self.views_button = button(tr("Show all"), classroom.toggle_views, hint, "link")
        heading = row(self.title, self.list_button, margins=(15, 6))
        heading.setStretch(0, 1)
        self._holder = column(self.page)
        self.area = scrolling(self._holder)
        middle = (None, self.place, self.views_button, None)
        turning = row(self.back_button, *middle, self.next_button, margins=(15, 7))
        self._header = frame(column(heading, rule(), spacing=0))
        self._footer = frame(column(rule(), turning, spacing=0))
        self.setLayout(column(self._header, self.area, self._footer, spacing=0))
        as_tools(self._header)
        self._looked_at: QWidget | None = None
        self._scrolling = QTimer(self, singleShot=True, interval=60)  # after the new layout
        self._scrolling.timeout.connect(self._scroll)
        theme().changed.connect(self._show_page)
        classroom.turned.connect(self._show_page)
        classroom.navigation.changed.connect(self._word_the_views)
        self._show_page()

    @property
    def visit(self) -> Visit | None:
        return self.classroom.visit

    def _show_page(self) -> None:
        discard(self.page)
        self._scrolling.stop()
        try:
            self.page = self._new_page()
        except InputError as error:  # a file beside the lesson has gone since it was opened
            self.page = LessonPage()
            self.classroom.document.failed.emit(error.message)
        self.page.progressed.connect(self.classroom.remember)
        self.page.look_at.connect(self._look_at)
        self._holder.addWidget(self.page)
        self.area.verticalScrollBar().setValue(0)
        hide_for("list", self._header, self.visit is None)
        self._footer.setVisible(self.visit is not None)
        self._word_the_views()
        if visit := self.visit:
            page, is_last = visit.record.page, visit.record.page == visit.pages - 1
            self.title.setText(to_html(local(visit.file.lesson.title)))
            self.place.setText(f"{page + 1} / {visit.pages}")
            self.back_button.setEnabled(page > 0)
            onward = tr("Next lesson") if visit.file in self.files[:-1] else tr("Finish")
            self.next_button.setText(onward if is_last else tr("Next"))

    def _new_page(self) -> LessonPage:
        if not (visit := self.visit):
            return ListPage(self.files, self.classroom.progress, self.classroom.open)
        if visit.record.page == visit.pages - 1:
            return EndPage(visit, self.classroom.restart)
        if visit.record.page >= len(visit.file.lesson.steps):
            return QuizPage(visit)
        return StepPage(visit, self.classroom)

    def _word_the_views(self) -> None:
        classroom, step = self.classroom, self.classroom.step
        self.views_button.setText(tr("Show less") if classroom.shows_all else tr("Show all"))
        is_narrowed = bool(step and (step.views or step.figure))
        self.views_button.setVisible(is_narrowed and not classroom.awaits_prediction)

    def _look_at(self, part: QWidget) -> None:
        self._looked_at = part
        self._scrolling.start()

    def _scroll(self) -> None:
        assert self._looked_at
        self.area.verticalScrollBar().setValue(self._looked_at.mapTo(self.page, QPoint()).y() - 8)
