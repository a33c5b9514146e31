"""Dates and times, as days since 1970 began. A time alone is a fraction of a day."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from math import nan
from typing import Literal

import numpy as np

from engine.shapes import Array

DateOrder = Literal["day-first", "month-first", "clock"]
"""'clock' reads 18.00.00 as a time, where the others would look for a date."""

_EPOCH = datetime(1970, 1, 1)
_DAY = timedelta(days=1)
_SPREADSHEET_EPOCH = 25569
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_TIME = re.compile(r"(?:^|[ T,]+)(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)?(?: utc)?$", re.I)
_DATE = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?[-/., 年]+"
    r"(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?(?:[-/., 月]+(\d{1,4})[日.]?|月)?"
)


def parse_date(text: str, order: DateOrder) -> float:
    """Return days since 1970, or NaN. Times with an offset become UTC."""
    if _ISO.match(text):
        with suppress(ValueError, OverflowError):
            moment = datetime.fromisoformat(text)
            moment = moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
            return (moment - _EPOCH) / _DAY
    if order == "clock" and text.count(".") == 2 and ":" not in text:
        text = text.replace(".", ":")
    if not (time := _TIME.search(text)):
        return _day(text, order)
    hour, minute, second = int(time[1]), int(time[2]), float(time[3] or 0)
    if hour > 24 or minute > 59 or second > 60:
        return nan
    if time[4]:
        hour = hour % 12 + 12 * (time[4].lower() == "pm")
    day = _day(text[: time.start()], order) if time.start() else 0
    return day + (hour * 3600 + minute * 60 + second) / 86400


@lru_cache(maxsize=2**14)
def _day(text: str, order: DateOrder) -> float:
    if not (match := _DATE.fullmatch(text.lower())):
        return nan
    first, second, third = match.groups()
    if third is None:  # 2024-03 or March 2024
        year, month = (first, second) if len(first) == 4 and first.isdigit() else (second, first)
        day = "1"
        if len(year) != 4 or "." in text or "," in text or not "1800" < year < "2200":
            return nan
    elif first.isdigit() and len(first) == 4:
        year, month, day = first, second, third
    elif first.isalpha() or (order == "month-first" and second.isdigit()):
        month, day, year = first, second, third
    else:
        day, month, year = first, second, third
    with suppress(ValueError):
        number = int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1
        century = {2: 2000 if int(year) < 69 else 1900, 4: 0}.get(len(year))
        if century is not None:
            return (datetime(century + int(year), number, int(day)) - _EPOCH) / _DAY
    return nan


def is_date(text: str) -> bool:
    orders: tuple[DateOrder, ...] = ("day-first", "month-first", "clock")
    return not all(np.isnan(parse_date(text, order)) for order in orders)


def dates_of_numbers(numbers: Array) -> Array:
    """Read 20240131, and the days that spreadsheets count from 1900."""
    distinct, inverse = np.unique(numbers, return_inverse=True)
    days = np.where((distinct > 10_000) & (distinct < 80_000), distinct - _SPREADSHEET_EPOCH, nan)
    for index in np.flatnonzero((distinct > 18e6) & (distinct < 22e6)):
        digits = f"{distinct[index]:.0f}"
        days[index] = _day(f"{digits[:4]}-{digits[4:6]}-{digits[6:]}", "day-first")
    return days[inverse]


def date_text(days: float) -> str:
    text = str(np.datetime64(round(days * 86400), "s")).replace("T", " ")
    return text[11:] if 0 <= days < 1 else text.removesuffix(" 00:00:00")
