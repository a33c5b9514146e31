"""The glossary's terms, and links to them from wherever a label uses one."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil
from typing import cast

from PySide6.QtCore import QEvent, QLineF, QLocale, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPen, QTextLayout
from PySide6.QtWidgets import QLabel, QToolTip

from playground.locations import GLOSSARY
from playground.widgets.enlarging import stage
from playground.widgets.text import FittedLabel, as_tooltip
from playground.widgets.theme import faded, tokens


@dataclass(frozen=True)
class Term:
    id: str
    name: Mapping[str, str]
    text: Mapping[str, str]
    also: Sequence[str] = ()
    lesson: str = ""
    screen: str = ""
    """Where it can be seen at work, if no lesson teaches it."""

    @property
    def words(self) -> list[str]:
        return [*self.name.values(), *self.also]

    @property
    def title(self) -> str:
        return _local(self.name)

    @property
    def meaning(self) -> str:
        return _local(self.text)


def _local(text: Mapping[str, str]) -> str:
    return text.get(QLocale.languageToCode(QLocale().language()), text["en"])


@cache
def glossary() -> dict[str, Term]:
    entries = tomllib.loads(GLOSSARY.read_text("utf-8"))
    return {key: Term(key, **entry) for key, entry in entries.items()}


@cache
def _vocabulary() -> tuple[re.Pattern[str], dict[str, Term]]:
    terms = {word.lower(): term for term in glossary().values() for word in term.words}
    choices = (
        rf"(?<![a-z]){re.escape(word)}s?(?![a-z])" if word.isascii() else word
        for word in sorted(terms, key=len, reverse=True)
    )
    return re.compile("|".join(choices), re.IGNORECASE | re.ASCII), terms


def terms_in(text: str) -> Iterator[tuple[int, int, Term]]:
    """Yield where the first use of each term starts and ends."""
    (pattern, terms), seen = _vocabulary(), set()
    for match in pattern.finditer(text):
        term = terms.get(word := match[0].lower()) or terms[word[:-1]]
        if term.id not in seen:
            seen.add(term.id)
            yield *match.span(), term


def term_named(name: str) -> Term | None:
    """Find a term by its id, or by any of its words."""
    whole = (term for start, end, term in terms_in(name) if end - start == len(name))
    return glossary().get(name) or next(whole, None)


def underline(painter: QPainter, place: QRectF) -> None:
    """Mark the word in this place as a link to the glossary."""
    painter.setPen(QPen(faded(tokens().muted, 0.7), 1, Qt.PenStyle.DotLine))
    y = int(place.bottom()) - 1
    painter.drawLine(QLineF(place.left(), y, place.right() - 1, y))


class TermLinks(QObject):
    """Underlines the terms in a plain label that is flush left. Its text stays as it is."""

    def __init__(self, label: QLabel, other_than: str = "") -> None:
        super().__init__(label)
        self._label, self.other_than = label, other_than
        self._key: object = None
        self._places: list[tuple[QRectF, Term]] = []
        label.setMouseTracking(True)
        label.installEventFilter(self)

    @property
    def places(self) -> list[tuple[QRectF, Term]]:
        label = self._label
        if (key := (label.text(), label.size(), label.font())) != self._key:
            self._key, self._places = key, [*self._lay_out()]
        return self._places

    def _lay_out(self) -> Iterator[tuple[QRectF, Term]]:
        """Break the lines as the label does."""
        label, area = self._label, QRectF(self._label.contentsRect())
        text = label.text().replace("\n", "\N{LINE SEPARATOR}")
        layout = QTextLayout(
            text, label.fitted_font() if isinstance(label, FittedLabel) else label.font()
        )
        lines, height = [], 0.0
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(area.width() if label.wordWrap() else 1e6)
            line.setPosition(QPointF(0, height))
            height += ceil(line.height())
            lines.append(line)
        layout.endLayout()
        if label.alignment() & Qt.AlignmentFlag.AlignVCenter:
            area.translate(0, (area.height() - height) / 2)
        for start, end, term in terms_in(text):
            for line in lines if term.id != self.other_than else ():
                first = max(start, line.textStart())
                last = min(end, line.textStart() + line.textLength())
                if first < last:
                    left, right = (
                        cast(tuple[float, int], line.cursorToX(at))[0] for at in (first, last)
                    )
                    place = QRectF(left, line.y(), right - left, line.height())
                    yield place.translated(area.topLeft()), term

    def _term_at(self, point: QPointF) -> Term | None:
        return next((term for place, term in self.places if place.contains(point)), None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind, label = event.type(), self._label
        if kind == QEvent.Type.Paint and self.places:
            with QPainter(label) as painter:
                for place, _ in self.places:
                    underline(painter, place.intersected(QRectF(label.rect())))
        elif isinstance(event, QMouseEvent):
            term = self._term_at(event.position())
            label.setCursor(Qt.CursorShape.PointingHandCursor) if term else label.unsetCursor()
            is_press = kind == QEvent.Type.MouseButtonPress
            if term and is_press and event.button() == Qt.MouseButton.LeftButton:
                stage().term_wanted.emit(label, term.id)
                return True
        elif isinstance(event, QHelpEvent) and not label.toolTip():
            term = self._term_at(QPointF(event.pos()))
            if term:
                QToolTip.showText(event.globalPos(), as_tooltip(term.meaning), label)
            return term is not None
        return False


def link_terms(*labels: QLabel) -> None:
    for label in labels:
        TermLinks(label)
