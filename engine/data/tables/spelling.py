"""When two spellings mean the same."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache

from engine.messages import InputError

MISSING = ("", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "?", "\\N", "<NA>")
"""Missing in any column. "None" is not among them, since it is a common category."""

_NO_VALUE = {marker.casefold() for marker in MISSING} | {"none", "-", "--", "–", "—", ".", "nat"}
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00\ufeff\u200b]")
_RULE = re.compile(r"[-=+:| ]*")
_PLAIN_NUMBER = re.compile(r"[+-]?\d{1,15}(\.\d+)?")
YES_AND_NO = (
    ("yes", "y", "true", "t", "1", "ja", "wahr", "oui", "vrai", "sí", "si", "是"),
    ("no", "n", "false", "f", "0", "nein", "falsch", "non", "faux", "否"),
)


class Typed(str):
    """A number that was stored as one, spelled with a decimal point. 1.234 is then no thousand."""


def tidy(text: str) -> str:
    """Drop what cannot be seen: stray spaces, control codes, and '…' or ="…" round the whole."""
    if isinstance(text, Typed):
        return text
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    text = " ".join(text.split())
    if text.startswith('="') and text.endswith('"'):  # how exports stop Excel from retyping a cell
        return text[2:-1].strip()
    return text[1:-1].strip() if len(text) > 1 and text[0] == text[-1] == "'" else text


def folded(text: str) -> str:
    """Return what 'Yes', 'yes' and 'YES.' have in common, or '7', '07' and '7.0'."""
    text = unicodedata.normalize("NFKC", text).casefold()
    text = text.removesuffix(".") or text
    return number_text(float(text)) if _PLAIN_NUMBER.fullmatch(text) else text


def truth(text: str) -> bool | None:
    """Return whether the text means yes, or None if it means neither yes nor no."""
    yes, no = (folded(text) in words for words in YES_AND_NO)
    return yes if yes or no else None


def is_no_value(text: str) -> bool:
    """Whether the text is a way to leave out a number or a date."""
    return text.casefold() in _NO_VALUE


def is_rule(cells: list[str]) -> bool:
    """Whether the cells are a line drawn across a table, such as ---+--- or |---|:--|."""
    return all(map(_RULE.fullmatch, cells)) and any("---" in c or "===" in c for c in cells)


def number_text(number: float) -> str:
    return str(number).removesuffix(".0")


def matches(wanted: Iterable[str], present: Iterable[str]) -> list[int]:
    """Return where each wanted text stands in `present`, or -1. An exact match comes first."""
    exact = {text: index for index, text in enumerate(present)}
    loose = cache(lambda: {folded(text): index for text, index in reversed(exact.items())})
    return [exact.get(t, -1) if t in exact or not t else loose().get(folded(t), -1) for t in wanted]


def find_name(name: str, names: list[str]) -> str:
    """Return the column that a person means by `name`."""
    if (index := matches([tidy(name)], names)[0]) >= 0:
        return names[index]
    likely = get_close_matches(name, names, 30, 0) if len(names) > 30 else names
    raise InputError(
        "There is no column called '{name}'. The columns include: {names}.",
        name=name,
        names=", ".join(likely),
    )
