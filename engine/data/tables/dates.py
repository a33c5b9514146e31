"""Dates and times, as days since 1970 began. A time alone is a fraction of a day."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from math import nan
from typing import Literal, get_args

import numpy as np

from engine.shapes import Array

DateOrder = Literal["day-first", "month-first", "year-first", "clock"]
"""'clock' reads 18.00.00 as a time, where the others would look for a date."""
ORDERS: tuple[DateOrder, ...] = get_args(DateOrder)
LAST_YEAR = 2068
"""The latest year that two digits stand for, where nothing shows better."""

_EPOCH = datetime(1970, 1, 1)
_DAY = timedelta(days=1)
_SPREADSHEET_EPOCH = 25569
_MONTH_NAMES = (
    "january januari janvier enero gennaio janeiro",
    "february februari fevrier febrero febbraio fevereiro",
    "march marzo mars marco maart mrz mrt",
    "april avril abril aprile",
    "mayo maio maggio mei",
    "june junio juin giugno junho",
    "july julio juillet luglio julho",
    "augustus aout agosto",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
)
"""Without accents. The start of a name counts too, which covers May, März and Okt."""
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
}
_ISO = re.compile(r"\d{4}-\d\d-\d\d|\d{8}T\d|\d{4}-?W\d\d")
_TIME = re.compile(
    r"(?:^|[ T,]+)(?P<noon>[上下]午)? ?(?P<hour>\d\d?):(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d(?:\.\d+)?))? ?(?P<half>[ap]m)?(?: ?(?:z|utc|[a-z]{1,2}[sdme]t))?"
    r"(?: ?(?P<sign>[+-])(?P<hours>[01]\d):?(?P<minutes>[0-5]\d))?$",
    re.I,
)
_DATE = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(\d{1,4}|[a-z]{3,10})(?:st|nd|rd|th)?[-/., 年]+"
    r"(\d{1,4}|[a-z]{3,10})(?:st|nd|rd|th)?(?:[-/., 月]+(\d{1,4})[日.]?|月)?"
)


def parse_date(text: str, order: DateOrder, last_year: int = LAST_YEAR) -> float:
    """Return days since 1970, or NaN. Times with an offset become UTC."""
    if _ISO.match(text):
        with suppress(ValueError, OverflowError):
            moment = datetime.fromisoformat(text)
            moment = moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
            return (moment - _EPOCH) / _DAY
    if order == "clock" and text.count(".") == 2 and ":" not in text:
        text = text.replace(".", ":")
    if not (time := _TIME.search(text)):
        return _day(text, order, last_year)
    hour, minute, second = int(time["hour"]), int(time["minute"]), float(time["second"] or 0)
    is_span = time["sign"] and not time.start()  # 10:00-11:00
    if hour > 24 or minute > 59 or second > 60 or is_span:
        return nan
    if half := time["half"] or time["noon"]:
        hour = hour % 12 + 12 * (half.lower() in ("pm", "下午"))
    if time["sign"]:
        minute -= int(time["sign"] + "1") * (60 * int(time["hours"]) + int(time["minutes"]))
    day = _day(text[: time.start()], order, last_year) if time.start() else 0
    return day + (hour * 3600 + minute * 60 + second) / 86400


@lru_cache(maxsize=2**14)
def _day(text: str, order: DateOrder, last_year: int) -> float:
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.lower()))
    if not (match := _DATE.fullmatch(plain.replace(" de ", " "))):
        return nan
    first, second, third = match.groups()
    if third is None:  # 2024-03 or March 2024
        year, month = (first, second) if len(first) == 4 and first.isdigit() else (second, first)
        day = "1"
        if len(year) != 4 or "." in text or "," in text or not "1800" < year < "2200":
            return nan
    elif first.isdigit() and (len(first) == 4 or (order == "year-first" and second.isdigit())):
        year, month, day = first, second, third
    elif first.isalpha() or (order == "month-first" and second.isdigit()):
        month, day, year = first, second, third
    else:
        day, month, year = first, second, third
    with suppress(ValueError, KeyError):
        number = int(month) if month.isdigit() else _MONTHS[month]
        full = {2: last_year - (last_year - int(year)) % 100, 4: int(year)}[len(year)]
        return (datetime(full, number, int(day)) - _EPOCH) / _DAY
    return nan


def is_date(text: str) -> bool:
    return not all(np.isnan(parse_date(text, order)) for order in ORDERS)


def year_of(days: float) -> int:
    return int(np.datetime64(int(days // 1), "D").astype("datetime64[Y]").astype(int)) + 1970


def short_years(texts: list[str], order: DateOrder) -> list[int]:
    """Return the years that are written with two digits, from 0 to 99."""
    days = ((parse_date(text, order, 1999), parse_date(text, order, 2099)) for text in texts)
    return sorted({year_of(early) % 100 for early, late in days if early < late})


def likely_last_year(years: list[int]) -> int:
    """Put the turn of the century in the widest gap between two-digit years, ending before 2050."""
    gaps = np.diff(years, append=years[0] + 100)
    latest = years[gaps.argmax()]
    return latest + (2000 if latest < 50 else 1900) + int(gaps.max()) // 2


def likely_orders(days: dict[DateOrder, Array]) -> list[DateOrder]:
    """Return the orders that read the most dates, the likeliest first."""
    unread = {order: np.isnan(values).sum() for order, values in days.items()}
    best = [order for order in days if unread[order] == min(unread.values())]
    if np.isnan(days[best[0]]).all():
        return best[:1]
    if "year-first" in best[1:]:
        # Days that are taken for years scatter the dates, as far as 2031.
        usual, other = (days[order][~np.isnan(days[order])] for order in (best[0], "year-first"))
        best.remove("year-first")
        if np.ptp(other) < np.ptp(usual) / 2:
            reaches_the_28th = usual.max() >= parse_date("2028-01-01", "day-first")
            best.insert(0 if reaches_the_28th else len(best), "year-first")
    return [order for order in best if order != "clock"] or best


def dates_of_numbers(numbers: Array) -> Array:
    """Read 20240131, the days that spreadsheets count from 1900, and Unix time."""
    distinct, inverse = np.unique(numbers, return_inverse=True)
    days = np.where((distinct > 10_000) & (distinct < 80_000), distinct - _SPREADSHEET_EPOCH, nan)
    for per_second in (1, 1000):
        seconds = distinct / per_second
        days = np.where((seconds > 1e8) & (seconds < 5e9), seconds / 86400, days)
    for index in np.flatnonzero((distinct > 18e6) & (distinct < 22e6)):
        digits = f"{distinct[index]:.0f}"
        days[index] = _day(f"{digits[:4]}-{digits[4:6]}-{digits[6:]}", "day-first", LAST_YEAR)
    return days[inverse]


def date_text(days: float) -> str:
    text = str(np.datetime64(round(days * 86400), "s")).replace("T", " ")
    return text[11:] if 0 <= days < 1 else text.removesuffix(" 00:00:00")
