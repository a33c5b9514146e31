"""The app's way of matching a category, in the terms that ONNX has for text.

A few levels get a regular expression each, in RE2's syntax. Many would be too slow that way, so
their text is trimmed, put in lower case and looked up in a list.
"""

import re
import unicodedata
from collections import Counter

from engine.data.table_inputs import CategoryInput
from engine.data.tables.spelling import MISSING, folded

MOST_PATTERNS, LONGEST_PATTERN = 200, 100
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


def _cell(pattern: str) -> str:
    """The counterpart of `tidy`."""
    text = f"{_EDGE}(?:{pattern}){_EDGE}"
    return f"""{text}|{_EDGE}(?:'{text}'|="{text}"){_EDGE}"""


def _texts(recipe: CategoryInput) -> dict[str, int]:
    return {t: row for row, level in enumerate(recipe.levels) for t in recipe.spellings(level) if t}


def _blank(recipe: CategoryInput) -> int:
    return recipe.levels.index("") if "" in recipe.levels else len(recipe.levels)


def patterns(recipe: CategoryInput) -> list[tuple[str, int]] | None:
    """Return patterns and their rows, or None for too many. The first that matches counts."""
    texts = _texts(recipe)
    if len(texts) > MOST_PATTERNS or max(map(len, texts), default=0) > LONGEST_PATTERN:
        return None
    alike = Counter(map(folded, texts))
    found = [("|".join(map(_literal, MISSING)), _blank(recipe))]
    found += [(_exactly(text), row) for text, row in texts.items() if alike[folded(text)] > 1]
    found += [(_loosely(text), row) for text, row in texts.items()]
    return [(_cell(pattern), row) for pattern, row in found]


def listed(recipe: CategoryInput) -> tuple[dict[str, int], dict[str, int]]:
    """Return the row for each exact text, and for each text with A to Z in lower case."""
    texts = _texts(recipe)
    loose: dict[str, int] = {}
    for text, row in reversed(texts.items()):
        plain = folded(text)
        cases = {text, plain, text.upper(), text.title(), text.capitalize()}
        cases |= {unicodedata.normalize("NFD", text)}
        if re.fullmatch(r"\d+", plain):
            cases |= {*(plain.zfill(width) for width in range(9)), f"{plain}.0", f"{plain}.00"}
        forms = (form.format(case) for case in cases for form in ("{}", "{}.", "'{}'"))
        loose |= {form.encode().lower().decode(): row for form in forms}
    return texts | dict.fromkeys(MISSING, _blank(recipe)), loose
