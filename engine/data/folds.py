"""Cross-validation: the rows outside the test part take turns to be validated on."""

from typing import NamedTuple

import numpy as np

from engine.data.copies import Copies
from engine.data.dataset import Dataset, DataSettings, encode_parts
from engine.data.keys import column_keys
from engine.data.source import RawData
from engine.data.target_checks import target_keys
from engine.messages import InputError, Progress, no_progress
from engine.shapes import Array


class Fold(NamedTuple):
    number: int
    """From 0."""
    of: int


def fold_of(
    dataset: Dataset, settings: DataSettings, fold: Fold, progress: Progress = no_progress
) -> Dataset:
    """Return one fold, encoded afresh. It keeps apart whatever the data's own split does."""
    train, validation, test = dataset.parts
    rows, raw, cuts = np.union1d(train, validation), dataset.raw, dataset.encoder.cuts
    column = raw.division.column
    if cuts and cuts.column and not column:  # an order in time that was found, not chosen
        column = next(each for each in raw.division.times if each.name == cuts.column)
    if column and raw.division.how != "group":
        # Each fold is validated on the stretch of time that follows its training rows.
        times = np.nan_to_num(column.values[rows].astype(float), nan=-np.inf)
        earlier_rows = np.searchsorted(np.sort(times), times)
        stretch = earlier_rows * (fold.of + 1) // len(rows)
        trained, validated = stretch <= fold.number, stretch == fold.number + 1
    else:
        targets = dataset.encoder.targets
        y = targets.indices(raw.y) if targets.labels else raw.y
        units = column_keys(column) if column else _copy_sets(raw, y)
        classes = y if targets.labels else np.zeros(len(y))
        validated = _deal(units[rows], classes[rows], settings.split_seed) % fold.of == fold.number
        trained = ~validated
    if not (trained.any() and validated.any()):
        raise InputError("The data is too small for {count} folds.", count=fold.of)
    return encode_parts(raw, settings, (rows[trained], rows[validated], test), progress=progress)


def _copy_sets(raw: RawData, y: Array) -> Array:
    copies = Copies.among(raw.features, target_keys(y))
    return np.arange(len(copies.sets)) if copies.by_nature else copies.sets


def _deal(units: Array, classes: Array, seed: int) -> Array:
    """Return each row's turn. Units are shuffled and then dealt class by class."""
    _, first_rows, unit_of_row = np.unique(units, return_index=True, return_inverse=True)
    shuffle = np.random.default_rng(seed).permutation(len(first_rows))
    return np.asarray(np.argsort(np.lexsort((shuffle, classes[first_rows])))[unit_of_row])
