"""The app's way of matching a category, as regular expressions in RE2's syntax.

ONNX cannot trim or fold text, but it can ask whether text matches a pattern. One pattern for
each binary digit of a level's number finds the level in a few steps.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from engine.data.table_inputs import CategoryInput
from engine.data.tables.spelling import MISSING, folded

LEVELS_AT_ONCE = 63
"""Runtimes limit a pattern's size."""
_SPACE = r"[\t-\r\x1c-\x1f\x85\pZ]"
_EDGE = r"[\x00\t-\r\x1c-\x1f\x85\pZ\x{200b}\x{feff}]*"
_FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


def _literal(text: str) -> str:
    plain = (c if c.isalnum() else f"{_SPACE}+" if c == " " else f"\\x{{{ord(c):x}}}" for c in text)
    return "".join(plain)


def _exactly(text: str) -> str:
    return "|".join(map(_literal, dict.fromkeys([text, unicodedata.normalize("NFD", text)])))


def _loosely(text: str) -> str:
    """The counterpart of `folded`."""
    plain = folded(text)
    if number := re.fullmatch(r"(-?)(\d+)(\.\d+)?", plain, re.A):
        sign, whole, part = number.groups()
        decimals = f"{_literal(part)}0*" if part else r"(?:\.0+)?"
        forms = [f"{sign or '[+]?'}0*{whole}{decimals}"]
    else:
        forms = [_exactly(plain), _exactly(text.removesuffix(".") or text)]
    forms.append(_literal(plain.translate(_FULL_WIDTH)))
    return rf"(?i:{'|'.join(dict.fromkeys(forms))})\.?"


def _cell(patterns: list[str]) -> str:
    """The counterpart of `tidy`."""
    text = f"{_EDGE}(?:{'|'.join(patterns)}){_EDGE}"
    return f"""{text}|{_EDGE}(?:'{text}'|="{text}"){_EDGE}"""


def searches(recipe: CategoryInput) -> Iterator[tuple[list[str], list[int]]]:
    """Yield patterns and rows. If the patterns' answers spell n > 0, the cell has rows[n − 1].

    A later search overrules an earlier one, as an exact match does a loose one in the app.
    """
    texts = {
        text: row for row, level in enumerate(recipe.levels) for text in recipe.spellings(level)
    }
    blank = texts.pop("", len(recipe.levels))
    first = {folded(text): text for text in reversed(texts)}
    alike = Counter(map(folded, texts))
    loose = [(_loosely(text), texts[text]) for text in first.values()]
    exact = [(_exactly(text), row) for text, row in texts.items() if alike[folded(text)] > 1]
    for found in (loose, exact, [("|".join(map(_literal, MISSING)), blank)]):
        for start in range(0, len(found), LEVELS_AT_ONCE):
            patterns, rows = zip(*found[start : start + LEVELS_AT_ONCE], strict=True)
            digits = range(len(rows).bit_length())
            yield (
                [_cell([p for n, p in enumerate(patterns, 1) if n >> d & 1]) for d in digits],
                [*rows],
            )
