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
SplitKind = Literal["auto", "random", "group", "time"]


@dataclass(frozen=True, eq=False)
class Division:
    """What a source says about how its rows are to be split."""

    how: SplitKind | Literal["none"] = "random"
    column: Column | None = None
    """The groups that stay together, or the times whose latest are held back."""
    times: tuple[Column, ...] = ()
    """The columns that could put the rows in order of time."""
    own: Array | None = None
    """TRAIN, VALIDATION or TEST for each row, where the set's makers have divided it."""
    by_position: bool = True
    """For rows that never change. A file's rows are split by what they hold: see holdout.py."""


def _counts(rows: int, *shares: float) -> list[int]:
    return [max(round(share * rows), share > 0) for share in shares]


def _too_few(rows: int) -> InputError:
    return InputError(
        "{rows} rows are too few to hold some back for validation and test. "
        "Set those shares to 0, or add rows.",
        rows=rows,
    )


def counts_by_stratum(sizes: Array, *shares: float) -> list[Array]:
    """Return how many rows each stratum gives to each share. All keep one to train on."""
    spare, counts = np.maximum(sizes - 1, 0), []
    for total in _counts(int(sizes.sum()), *shares):
        if total > spare.sum():
            raise _too_few(int(sizes.sum()))
        room = max(spare.sum(), 1)
        counts.append(np.diff((np.cumsum(spare) * total + room // 2) // room, prepend=0))
        spare = spare - counts[-1]
    return counts


def split_by_position(
    division: Division, strata: Array, validation: float, test: float, seed: int
) -> Parts:
    if division.how == "none":
        everything = np.arange(len(strata))
        return everything, everything, everything
    if division.column and division.how == "group":
        distinct, inverse = np.unique(division.column.values, return_inverse=True)
        ranks = np.random.default_rng(seed).permutation(len(distinct))[inverse]
        return split_ranked(ranks, validation, test)
    if division.column:
        ranks = np.unique(-division.column.values, return_inverse=True)[1]
        return split_ranked(ranks, validation, test)
    if division.own is None:
        return split_rows(strata, validation, test, seed)
    rest = np.flatnonzero(division.own != TEST)
    train, validated, _ = split_rows(strata[rest], validation, 0, seed)
    return rest[train], rest[validated], np.flatnonzero((division.own == TEST) & (test > 0))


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
        raise _too_few(len(line))
    test_rows, validation_rows, train_rows = np.split(line, [tested, tested + validated])
    return np.sort(train_rows), np.sort(validation_rows), np.sort(test_rows)


def split_ranked(ranks: Array, validation: float, test: float) -> Parts:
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
