"""Dividing rows between training, validation and test."""

import numpy as np

from engine.messages import InputError
from engine.shapes import Array


def split_rows(
    strata: Array, validation: float, test: float, seed: int
) -> tuple[Array, Array, Array]:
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

    tested, validated = (max(round(share * len(line)), share > 0) for share in (test, validation))
    if tested + validated > len(line) - len(sizes):
        raise InputError(
            "{rows} rows are too few to hold some back for validation and test. "
            "Set those shares to 0, or add rows.",
            rows=len(line),
        )
    test_rows, validation_rows, train_rows = np.split(line, [tested, tested + validated])
    return np.sort(train_rows), np.sort(validation_rows), np.sort(test_rows)
