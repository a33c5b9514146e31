"""A lesson's text on screen: its language, and the little markup that it may use."""

import html
import re
from functools import partial

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from engine.lessons.lesson import Text, in_language
from playground.widgets.enlarging import stage
from playground.widgets.terms import term_named
from playground.widgets.text import label

MARKS = {
    re.compile(r"\*\*(.+?)\*\*"): r"<b>\1</b>",
    re.compile(r"_\{([^{}]+)\}"): r"<sub>\1</sub>",
    re.compile(r"\^\{([^{}]+)\}"): r"<sup>\1</sup>",
}
TERM = re.compile(r"\[\[([^][|]+)(?:\|([^][|]+))?\]\]")
"""[[epochs]] links to the glossary, and [[die|dead-unit]] links other words to an entry."""


def _link(match: re.Match[str]) -> str:
    term = term_named(match[2] or match[1])
    return f'<a href="{term.id}">{match[1]}</a>' if term else match[0]


def local(text: Text | None) -> str:
    return in_language(text, QLocale.languageToCode(QLocale().language()))


def to_html(text: str) -> str:
    """Everything but **bold**, _{subscripts}, ^{superscripts}, [[terms]] and line ends is plain."""
    text = TERM.sub(_link, html.escape(text))
    for mark, tag in MARKS.items():
        text = mark.sub(tag, text)
    paragraphs = (part.replace("\n", "<br>") for part in re.split(r"\n\s*\n", text))
    return "".join(f'<p style="margin: 8px 0">{part}</p>' for part in paragraphs)


def to_plain(text: str) -> str:
    text = TERM.sub(lambda link: link[1] if term_named(link[2] or link[1]) else link[0], text)
    for mark in MARKS:
        text = mark.sub(r"\1", text)
    return text


def prose(text: str, role: str = "") -> QLabel:
    widget = label(role=role, wrap=True)
    widget.setTextFormat(Qt.TextFormat.RichText)
    widget.setText(to_html(text))
    widget.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
    if TERM.search(text):
        widget.setTextInteractionFlags(Qt.TextInteractionFlag.LinksAccessibleByMouse)
        widget.linkActivated.connect(partial(stage().term_wanted.emit, widget))
    policy = widget.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)  # one long word must not widen the page
    widget.setSizePolicy(policy)
    return widget
