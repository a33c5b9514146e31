"""Dividing rows between training, validation and test."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.data.tables.columns import Column
from engine.messages import InputError
from engine.shapes import Array

TRAIN, VALIDATION, TEST = range(3)
Parts = tuple[Array, Array, Array]
"""The indices of the rows to train, validate and test on."""


@dataclass(frozen=True, eq=False)
class Division:
    """What a source says about how its rows are to be split."""

    how: Literal["none", "random", "group", "time"] = "random"
    column: Column | None = None
    """The groups that stay together, or the times whose latest are held back."""
    own: Array | None = None
    """TRAIN, VALIDATION or TEST for each row, where the set's makers have divided it."""


def _counts(rows: int, *shares: float) -> list[int]:
    return [max(round(share * rows), share > 0) for share in shares]


def split_rows(strata: Array, validation: float, test: float, seed: int) -> Parts:
    """Return the indices of the three parts, with each stratum in the same proportion in all.

    One row of every stratum is set aside for training, so a class with a single row is learned.
    """
    rng = np.random.default_rng(seed)
    shuffled = rng.permutation(len(strata))
    by_stratum = shuffled[np.argsort(strata[shuffled], kind="stable")]
    sizes = np.unique_counts(strata).counts
    rank = np.arange(len(strata)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    # Each stratum is spread evenly over 0 to 1, so any stretch of that line is a fair sample.
    place = (rank + np.repeat(rng.random(len(sizes)), sizes)) / np.repeat(sizes, sizes)
    place[np.cumsum(sizes) - 1] = 2
    line = by_stratum[np.argsort(place, kind="stable")]

    tested, validated = _counts(len(line), test, validation)
    if tested + validated > len(line) - len(sizes):
        raise InputError(
            "{rows} rows are too few to hold some back for validation and test. "
            "Set those shares to 0, or add rows.",
            rows=len(line),
        )
    test_rows, validation_rows, train_rows = np.split(line, [tested, tested + validated])
    return np.sort(train_rows), np.sort(validation_rows), np.sort(test_rows)


def split_groups(groups: Array, validation: float, test: float, seed: int) -> Parts:
    """Hold back whole groups, at random. Rows with no group form one."""
    distinct, inverse = np.unique(groups, return_inverse=True)
    return _split_ranked(
        np.random.default_rng(seed).permutation(len(distinct))[inverse], validation, test
    )


def split_by_time(times: Array, validation: float, test: float) -> Parts:
    """Test on the latest rows and validate on those before. Rows with no time are trained on."""
    return _split_ranked(np.unique(-times, return_inverse=True)[1], validation, test)


def _split_ranked(ranks: Array, validation: float, test: float) -> Parts:
    """Give the lowest ranks to test and the next to validation, never parting equal ranks."""
    totals = np.cumsum([0, *np.bincount(ranks)])
    groups, needed = len(totals) - 1, 1 + (validation > 0) + (test > 0)
    if groups < needed:
        raise InputError(
            "The column to split by has too few different values: {count}, where {needed} are "
            "needed. Choose another, or split at random.",
            count=groups,
            needed=needed,
        )

    def cut(after: int, rows: int, leave: int) -> int:
        nearest = np.abs(totals - totals[after] - rows).argmin()
        return int(np.clip(nearest, after + 1, groups - leave)) if rows else after

    tested, validated = _counts(len(ranks), test, validation)
    first = cut(0, tested, 1 + (validation > 0))
    part = np.searchsorted([first, cut(first, validated, 1)], ranks, side="right")
    return np.flatnonzero(part == 2), np.flatnonzero(part == 1), np.flatnonzero(part == 0)
