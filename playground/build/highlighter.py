"""Colours for the Python that the exporter writes."""

import re
from keyword import kwlist

from PySide6.QtGui import QColor, QSyntaxHighlighter

from playground.widgets.theme import tokens

PARTS = re.compile(
    r'(?P<remark>#.*|""".*""")|(?P<text>"[^"]*")'
    rf"|\b(?P<keyword>{'|'.join(kwlist)})\b"
    r"|(?P<name>(?<=def )\w+|(?<=class )\w+)|\b(?P<number>\d[\d.]*(?:e[-+]\d+)?)"
)
IN_DOCSTRING = 1


class Highlighter(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        colours = tokens()
        inside, turns = self.previousBlockState() == IN_DOCSTRING, text.count('"""') == 1
        self.setCurrentBlockState(IN_DOCSTRING if inside != turns else 0)
        if inside or turns:
            self.setFormat(0, len(text), QColor(colours.muted))
            return
        by_part = {
            "remark": colours.muted,
            "text": colours.good,
            "keyword": colours.series[3],
            "name": colours.accent,
            "number": colours.warning,
        }
        for part in PARTS.finditer(text):
            self.setFormat(part.start(), len(part[0]), QColor(by_part[str(part.lastgroup)]))
