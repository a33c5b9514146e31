"""Noticing that a table's rows were written down as time went by."""

import re
from collections.abc import Iterable

import numpy as np

from engine.data.tables.columns import Column

ORDERED_SHARE = 0.9
"""Of the steps from row to row. It lets in a few late entries, and one series after another."""
FEWEST_ROWS, FEWEST_TIMES = 20, 5
_TIME_NAME = re.compile(r"year|yr|time|ts|epoch|(unix|event)[\W_]?time|年份?|时间", re.I)
_CALENDARS = ((1500, 2200), (190001, 220012), (5e8, 5e9), (5e11, 5e12))
"""Years, years with their months, and seconds or milliseconds since 1970."""


def holds_times(column: Column) -> bool:
    """A number needs both the name and the size, since a `time` is often a duration."""
    if column.type == "date":
        return True
    if not (column.is_numeric and _TIME_NAME.fullmatch(column.name)):
        return False
    least, most = np.fmin.reduce(column.values), np.fmax.reduce(column.values)
    return any(low <= least and most <= high for low, high in _CALENDARS)


def in_time_order(columns: Iterable[Column]) -> Column | None:
    """Return the column of times that the rows follow best, forwards or backwards, if any."""
    orders = {column: order for column in columns if (order := _order(column))}
    return max(orders, key=orders.__getitem__, default=None)


def _order(column: Column) -> tuple[float, int] | None:
    """Return the share of steps that go the usual way, and how many steps there are."""
    times = column.values[~column.missing]
    if len(times) < max(FEWEST_ROWS, len(column.values) / 2):
        return None
    steps = np.diff(times)
    forwards, backwards = int((steps > 0).sum()), int((steps < 0).sum())
    share = max(forwards, backwards) / max(forwards + backwards, 1)
    # Times within one day that start again and again are hours of the day.
    if share < ORDERED_SHARE or (share < 1 and np.ptp(times) <= 1):
        return None
    counts = np.unique_counts(times).counts
    if len(counts) < FEWEST_TIMES or counts.max() > len(times) / 2:
        return None
    return share, forwards + backwards
