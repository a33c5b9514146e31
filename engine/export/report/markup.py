"""HTML and SVG elements. Whatever is not Markup already is escaped on its way in."""

from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from html import escape

from engine.messages import Message

TRANSLATE: ContextVar[Callable[[str], str]] = ContextVar("translate", default=str)
"""Puts every Message into the language of the report that is being written."""


class Markup(str):
    """Text that is HTML."""


def words(value: object) -> str:
    return value.render(TRANSLATE.get()) if isinstance(value, Message) else str(value)


def tag(name: str, /, *children: object, **attributes: object) -> Markup:
    """In attributes, `class_` stands for class and `text_anchor` for text-anchor."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(_text(value))}"'
        for key, value in attributes.items()
    )
    inside = "".join(c if isinstance(c, Markup) else escape(words(c)) for c in children)
    return Markup(f"<{name}{written}>{inside}</{name}>")


def _text(value: object) -> str:
    return f"{value:.1f}" if isinstance(value, float) else words(value)


def svg(title: object, width: int, height: int, *children: Markup) -> Markup:
    box = f"0 0 {width} {height}"
    return tag("svg", tag("title", title), *children, viewBox=box, width=width, role="img")


def table(headings: Sequence[object], rows: Iterable[Sequence[object]], kind: str = "") -> Markup:
    head = [tag("tr", *(tag("th", heading) for heading in headings))] if headings else []
    body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag("table", *head, *body, class_=kind)
