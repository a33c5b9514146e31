"""Targets so far from all others that they must be slips, as opposed to a heavy tail."""

import numpy as np

from engine.data.tables.columns import Column
from engine.shapes import Array

TAIL_ROWS, FEWEST_TAIL_ROWS = 30, 10
GAP = 4
"""A slip is at least this many times as far from the median as the farthest sound value."""
SURPRISE = 8
"""And that gap is this many times the tail's own, which a true tail shows once in a thousand."""
MOST_SLIPS = 50


def odd_rows(values: Array, columns: tuple[Column, ...]) -> Array:
    """Return the few rows, if any, that would swamp a squared error and that no input explains."""
    rows = _beyond_the_tail(values.astype(float))
    return rows[:0] if len(rows) and any(_singles_out(c, rows) for c in columns) else rows


def _beyond_the_tail(values: Array) -> Array:
    """In a tail that falls as a power, i · log(dᵢ / dᵢ₊₁) has the same mean for every rank i."""
    distances = np.abs(values - np.median(values))
    most = min(max(len(values) // 100, 3), MOST_SLIPS)
    rows = np.argpartition(-distances, min(most + TAIL_ROWS, len(values) - 1))
    rows = rows[: most + TAIL_ROWS + 1]
    rows = rows[np.argsort(-distances[rows], kind="stable")]
    far = distances[rows][distances[rows] > 0][: len(values) // 2 + most]
    gaps = -np.diff(np.log(far))
    for count in range(min(most, len(gaps) - FEWEST_TAIL_ROWS), 0, -1):
        tail = gaps[count : count + TAIL_ROWS]
        usual = np.mean(tail * np.arange(1, len(tail) + 1))
        if gaps[count - 1] > max(np.log(GAP), SURPRISE * usual / count**0.5):
            others = np.delete(distances, rows[:count]) / far[count - 1]
            if count > np.square(others).sum() / 4:
                return np.sort(rows[:count])
    return rows[:0]


def _singles_out(column: Column, rows: Array) -> bool:
    """Whether the rows are just as exceptional in an input, as a giant is in height."""
    theirs, others = column.values[rows].astype(float), np.delete(column.values, rows).astype(float)
    if not column.is_numeric:
        return len(rows) > 1 and np.ptp(theirs) == 0 and np.sum(others == theirs[0]) < len(rows)
    if np.isnan(others).all():
        return False
    low, high = np.nanmin(others), np.nanmax(others)
    return bool((np.maximum(low - theirs, theirs - high) > (high - low) / 2).all())
