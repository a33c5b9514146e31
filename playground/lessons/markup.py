"""A lesson's text on screen: its language, and the little markup that it may use."""

import html
import re

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from engine.lessons.lesson import Text, in_language
from playground.widgets.text import label

MARKS = {
    re.compile(r"\*\*(.+?)\*\*"): r"<b>\1</b>",
    re.compile(r"_\{([^{}]+)\}"): r"<sub>\1</sub>",
    re.compile(r"\^\{([^{}]+)\}"): r"<sup>\1</sup>",
}


def local(text: Text | None) -> str:
    return in_language(text, QLocale.languageToCode(QLocale().language()))


def to_html(text: str) -> str:
    """Everything but **bold**, _{subscripts}, ^{superscripts} and line ends stays plain text."""
    text = html.escape(text)
    for mark, tag in MARKS.items():
        text = mark.sub(tag, text)
    paragraphs = (part.replace("\n", "<br>") for part in re.split(r"\n\s*\n", text))
    return "".join(f'<p style="margin: 8px 0">{part}</p>' for part in paragraphs)


def to_plain(text: str) -> str:
    for mark in MARKS:
        text = mark.sub(r"\1", text)
    return text


def prose(text: str, role: str = "") -> QLabel:
    widget = label(role=role, wrap=True)
    widget.setTextFormat(Qt.TextFormat.RichText)
    widget.setText(to_html(text))
    widget.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
    policy = widget.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)  # one long word must not widen the page
    widget.setSizePolicy(policy)
    return widget
