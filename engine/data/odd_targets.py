"""Targets so far from all others that they must be slips, as opposed to a heavy tail."""

import numpy as np

from engine.data.leaks import standardised
from engine.data.tables.columns import Column
from engine.shapes import Array

TAIL_ROWS, FEWEST_TAIL_ROWS = 30, 10
LEAST_GAP, SURE_GAP = 4, 100
"""How many times as far out as the farthest sound value a slip is."""
SURPRISE = 6
"""Between those, the gap must be this many times the tail's own. True tails seldom show one."""
MOST_SLIPS = 50
FITTED_ROWS = 5000


def odd_rows(values: Array, columns: tuple[Column, ...]) -> Array:
    """Return the few rows, if any, that would swamp a squared error and that no input explains."""
    values = values / max(np.abs(values.astype(float)).max(), 1e-300)
    distances = np.abs(values - np.median(values))
    if distances.max() ** 2 <= 0.05 * np.square(distances).sum() / _most_slips(len(values)):
        return np.arange(0)
    rows = _beyond_the_tail(distances)
    rows = rows if len(rows) else _beyond_the_fit(values, distances, columns)
    return rows[:0] if len(rows) and any(_singles_out(c, rows) for c in columns) else rows


def _most_slips(rows: int) -> int:
    return min(max(rows // 100, 3), MOST_SLIPS)


def _beyond_the_tail(distances: Array) -> Array:
    """In a tail that falls as a power, i · log(dᵢ / dᵢ₊₁) has the same mean for every rank i."""
    most = _most_slips(len(distances))
    tail_rows = min(max(len(distances) // 10, FEWEST_TAIL_ROWS), TAIL_ROWS)
    rows = np.argsort(-distances)[: most + tail_rows + 1]
    far = distances[rows][distances[rows] > 0]
    gaps = -np.diff(np.log(far))
    for count in range(min(most, len(gaps) - FEWEST_TAIL_ROWS), 0, -1):
        tail = gaps[count : count + tail_rows]
        usual = np.mean(tail * np.arange(1, len(tail) + 1))
        needed = np.clip(SURPRISE * usual, np.log(LEAST_GAP), np.log(SURE_GAP))
        others = np.delete(distances, rows[:count]) / far[count - 1]
        if gaps[count - 1] > needed and count > np.square(others).sum() / 4:
            return np.sort(rows[:count])
    return rows[:0]


def _beyond_the_fit(values: Array, distances: Array, columns: tuple[Column, ...]) -> Array:
    """One zero too many may lie within the tail, and yet far from what the inputs suggest."""
    farthest = np.argsort(-distances)
    suspects, others = np.split(farthest, [_most_slips(len(values))])
    others = others[:: len(others) // FITTED_ROWS + 1]
    rows = np.concatenate([suspects, others])
    y, sound = values[rows], slice(len(suspects), None)
    if len(others) < 30:
        return rows[:0]
    _, x = standardised([column.take(rows) for column in columns], y, logarithm=False)
    errors = np.abs(x @ np.linalg.lstsq(x[sound], y[sound])[0] - y)
    if errors[sound].std() > y[sound].std() / 2:  # the inputs say too little
        return rows[:0]
    odd = rows[_beyond_the_tail(errors)]
    rest = np.delete(distances, odd).max()
    return np.sort(odd) if (distances[odd] > 1.5 * rest).all() else rows[:0]


def _singles_out(column: Column, rows: Array) -> bool:
    """Whether the rows are just as exceptional in an input, as a giant is in height."""
    theirs, others = column.values[rows].astype(float), np.delete(column.values, rows).astype(float)
    if not column.is_numeric:
        return len(rows) > 1 and np.ptp(theirs) == 0 and np.sum(others == theirs[0]) < len(rows)
    if np.isnan(others).all():
        return False
    low, high = np.nanmin(others), np.nanmax(others)
    return bool((np.maximum(low - theirs, theirs - high) > (high - low) / 2).all())
