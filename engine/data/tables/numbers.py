"""Numbers as people write them: 1.234,5 and $1,200 and (45) and 12 kg."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import nan
from typing import Literal

import numpy as np

from engine.data.tables.spelling import Typed
from engine.data.tables.units import CURRENCY, CURRENCY_CODES
from engine.shapes import Array

Decimal = Literal["point", "comma"]
OTHER_MARK: dict[Decimal, Decimal] = {"point": "comma", "comma": "point"}

_PARTS = re.compile(
    rf"([+-]?) ?(?:[A-Z]{{0,2}}([{CURRENCY}])|({'|'.join(CURRENCY_CODES)}))? ?([+-]?)"
    r"([.,]?\d(?:[\d.,' ]*\d)?\.?)([eE][+-]?\d+)?(-?) ?"
    rf"((?:(?:[^\W\d]|[%°/{CURRENCY}]){{1,10}}[23]?)?)"
)
_NO_MONEY = re.compile(rf"[{CURRENCY}] ?-|- ?[{CURRENCY}]")
"""How a spreadsheet's accounting format shows zero."""


def _digits(mark: str, groups: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{groups}]\d{{3}})+|[1-9]\d?(?:[{groups}]\d\d)+[{groups}]\d{{3}}"
    return re.compile(rf"(\d*|{grouped})(?:[{mark}](\d*))?")


_DIGITS = {"point": _digits(".", ",' "), "comma": _digits(",", ".' ")}


def parse_number(text: str, decimal: Decimal) -> tuple[float, str]:
    """Return the number, or NaN, and its unit. 12% is 0.12, with the unit %."""
    decimal = "point" if isinstance(text, Typed) else decimal
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(str.maketrans("−–’", "--'"))
    bracketed = text.startswith("(") and text.endswith(")")
    parts = _PARTS.fullmatch(text[1:-1] if bracketed else text)
    if not parts or not (digits := _DIGITS[decimal].fullmatch(parts[5])):
        return 0.0 if _NO_MONEY.fullmatch(text) else nan, ""
    sign, symbol, code, inner_sign, _, exponent, last_sign, unit = parts.groups("")
    whole = re.sub(r"\D", "", digits[1])
    value = float(f"{whole or 0}.{digits[2] or 0}{exponent}")
    value = -value if bracketed or "-" in (sign, inner_sign, last_sign) else value
    unit = unit.strip(CURRENCY) or unit or symbol or code
    return value / 100 if unit == "%" else value, CURRENCY_CODES.get(unit, unit)


def is_number(text: str) -> bool:
    return not all(np.isnan(parse_number(text, mark)[0]) for mark in OTHER_MARK)


def is_ambiguous(text: str) -> bool:
    """Whether the text, like 1,234, is one number with a decimal point and another with a comma."""
    return not isinstance(text, Typed) and bool(re.fullmatch(r"\D*[1-9]\d{0,2}[.,]\d{3}\D*", text))


def looks_grouped(texts: Sequence[str]) -> bool:
    """Whether the marks could all be for thousands, and some values are hundreds without one."""
    marked = [text for text in texts if "," in text or "." in text]
    hundreds = any(re.fullmatch(r"-?\d{3}", text) for text in texts)
    return bool(marked) and hundreds and all(map(is_ambiguous, marked))


def evident_mark(texts: Iterable[str], lead: int = 1) -> Decimal | None:
    """Return the decimal mark that reads at least `lead` more of the texts, if either does."""
    votes = Counter(
        mark
        for text in texts
        if "," in text or "." in text
        for mark in OTHER_MARK
        if not np.isnan(parse_number(text, mark)[0])
    )
    if abs(votes["point"] - votes["comma"]) < lead:
        return None
    return "point" if votes["point"] > votes["comma"] else "comma"


def parse_numbers(texts: Sequence[str], decimal: Decimal) -> tuple[Array, list[str]]:
    """Return the numbers, and each one's unit."""
    joined = "".join(texts)
    if "_" not in joined and (decimal == "point" or "." not in joined):
        with suppress(ValueError):  # plain numbers need no patterns
            plain = texts if decimal == "point" else [text.replace(",", ".") for text in texts]
            return np.array(plain, float), [""] * len(texts)
    parsed = [parse_number(text, decimal) for text in texts]
    return np.array([value for value, _ in parsed], float), [unit for _, unit in parsed]


def find_missing_code(values: Array) -> float | None:
    """Return a round number, such as -200 or 9999, that repeats far from all other values."""
    for code in (np.fmin.reduce(values), np.fmax.reduce(values)) if len(values) else ():
        if not re.fullmatch(r"-(1|9+|[1-9]00+)\.0|-?99+\.[09]", str(code)):
            continue
        present = values[~np.isnan(values)]
        rest = present[present != code]
        distinct = np.unique(rest)
        nines = "999" in str(code)
        if len(distinct) < 5 or len(present) - len(rest) < max(2, 0 if nines else len(rest) / 200):
            continue
        gap = np.abs(distinct - code).min()
        wrong_sign = code < 0 <= distinct[0] and gap > 5 * np.median(np.diff(distinct))
        if wrong_sign or gap > 2 * (distinct[-1] - distinct[0]):
            return float(code)
    return None
