"""The glossary's window."""

from collections.abc import Callable, Sequence
from functools import cmp_to_key, partial
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import QCollator, QSize, Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget
from shiboken6 import isValid

from playground.feature import Action, Feature
from playground.lessons.feature import Lessons
from playground.state.workbench import Workbench
from playground.widgets.controls import button
from playground.widgets.enlarging import stage
from playground.widgets.layouts import column, row, scrolling
from playground.widgets.terms import Term, TermLinks, glossary
from playground.widgets.text import describe, label, no_mnemonic, tr
from playground.widgets.theme import em, font

if TYPE_CHECKING:
    from playground.shell.views import Views

Way = tuple[str, Callable[[], object]]
"""The words of a link, and what it does."""


class Glossary(Feature):
    def __init__(self, workbench: Workbench, window: QWidget) -> None:
        super().__init__(workbench, window)
        self.dialog: GlossaryDialog | None = None
        stage().term_wanted.connect(self._follow_link)

    def actions(self) -> Sequence[Action]:
        return [Action("help/help", "glossary", tr("Glossary"), self.open, ["F1"])]

    def connect_actions(self, actions: dict[str, Any]) -> None:
        self._actions = actions

    @property
    def _views(self) -> Views:
        return cast("Views", self.parent())

    def _follow_link(self, source: QWidget, term: str) -> None:
        if self._views.isVisible() and self.window in (source.window(), source.window().parent()):
            self.open(term)

    def open(self, term: str = "") -> None:
        if not (self.dialog and isValid(self.dialog) and self.dialog.isVisible()):
            self.dialog = GlossaryDialog(self._way_to, self._views)
        if term:
            self.dialog.look_up(term)
        self.dialog.show()
        self.dialog.activateWindow()

    def _way_to(self, term: Term) -> Way:
        from playground.lessons.classroom import built_in_lessons
        from playground.lessons.markup import local, to_plain

        if term.screen:
            action = self._actions[term.screen]
            return tr("See it in {screen}", screen=action.iconText()), action.trigger
        lessons = built_in_lessons()
        place = [file.id for file in lessons].index(term.lesson)
        title = to_plain(local(lessons[place].lesson.title))
        start = partial(self._views.feature(Lessons).start, lessons[place])
        return tr("Lesson {number}: {title}", number=place + 1, title=title), start


class GlossaryDialog(QDialog):
    def __init__(self, way_to: Callable[[Term], Way], parent: QWidget) -> None:
        super().__init__(parent)
        self._way_to, self.term = way_to, next(iter(glossary().values()))
        self.setWindowTitle(tr("Glossary"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.search = QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True)
        self.entries = QListWidget()
        describe(self.search, tr("Search"))
        describe(self.entries, tr("Glossary"))
        self.title, self.english = label(role="figure", wrap=True), label(role="muted")
        self.meaning = label(wrap=True)
        self.meaning.setFont(font(1.15))
        self._links = TermLinks(self.meaning)
        self.way = button("", self._go, role="link")
        entry = column(self.title, self.english, self.meaning, self.way, None, margins=(10, 0))
        self.setLayout(
            layout := row(column(self.search, self.entries), scrolling(entry), margins=10)
        )
        layout.setStretch(0, 1)
        layout.setStretch(1, 2)
        self.resize(QSize(em(42), em(19)).boundedTo(parent.size()))
        self.entries.currentItemChanged.connect(self._show)
        self.search.textChanged.connect(self._list)
        stage().term_wanted.connect(self._follow_link)
        self._list("")

    def _list(self, typed: str) -> None:
        """Names that match come first, in either language, and then entries that mention it."""
        typed, order = typed.strip().lower(), cmp_to_key(QCollator().compare)
        terms = sorted(glossary().values(), key=lambda term: order(term.title.lower()))
        named = [term for term in terms if any(typed in word.lower() for word in term.words)]
        self.entries.clear()
        for term in named + [t for t in terms if t not in named and typed in t.meaning.lower()]:
            QListWidgetItem(term.title, self.entries).setData(Qt.ItemDataRole.UserRole, term.id)
        self.entries.setCurrentRow(0)

    def _follow_link(self, source: QWidget, term: str) -> None:
        if source is self.meaning:
            self.look_up(term)

    def look_up(self, term: str) -> None:
        self.search.clear()
        (item,) = self.entries.findItems(glossary()[term].title, Qt.MatchFlag.MatchExactly)
        self.entries.setCurrentItem(item)

    def _show(self, item: QListWidgetItem | None) -> None:
        self.way.setVisible(item is not None)
        if item is None:
            self.title.clear()
            self.english.hide()
            self.meaning.setText(tr("No entry has these words."))
            return
        self.term = term = glossary()[item.data(Qt.ItemDataRole.UserRole)]
        self.title.setText(term.title)
        self.english.setText(term.name["en"])
        self.english.setVisible(term.name["en"] != term.title)
        self._links.other_than = term.id
        self.meaning.setText(term.meaning)
        self.way.setText(no_mnemonic(self._way_to(term)[0]))

    def _go(self) -> None:
        self.accept()
        self._way_to(self.term)[1]()
