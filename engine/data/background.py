"""The made-up rows that an explanation compares a row with. A model file may hold no real ones.

Each column's sorted training values are cut into equal slices, and only their means are kept. They
are dealt to the rows by a Gaussian copula, so columns that rose and fell together still do.
"""

from statistics import NormalDist

import numpy as np

from engine.data.features import Features, Inputs
from engine.data.scaling import Scaling, within_range
from engine.data.table_inputs import CategoryInput, ColumnInput, TableInputs
from engine.data.tables.columns import Column
from engine.messages import InputError
from engine.shapes import Array, is_image, size

SAMPLED_ROWS, SAMPLED_VALUES = 1000, 2**20
MOST_ROWS = 64
FEWEST_IN_SLICE = 5
"""With single values, columns that keep the same order would put the real rows together again."""


def fit_background(features: Features, inputs: Inputs, rows: Array, y: Array) -> Array:
    """Return (rows, columns) with a category as its place among the levels, or the mean picture.

    `y` is (rows, numbers). Categories have no order of their own, so they are put in that of `y`.
    """
    rng = np.random.default_rng(0)
    count = np.clip(SAMPLED_VALUES // size(inputs.encoded_shape), MOST_ROWS, SAMPLED_ROWS)
    picked = rng.permutation(len(rows))[:count]
    if is_image(inputs.encoded_shape):
        pictures = inputs.tidy(features.values[rows[picked]])
        with within_range():
            return np.asarray(pictures.mean(axis=0, keepdims=True, dtype=float), np.float32)
    sample = features.values[rows[picked]]
    if not isinstance(inputs, TableInputs):
        return _made_up(sample.astype(float), sample, np.array(True), rng)
    columns = zip(inputs.recipes, sample.columns, strict=True)
    values, keys = zip(*(_ordered(*pair, y[picked, 0]) for pair in columns), strict=True)
    are_numbers = np.array([column.is_numeric for column in sample.columns])
    return _made_up(np.column_stack(values).astype(float), np.column_stack(keys), are_numbers, rng)


def _ordered(recipe: ColumnInput, column: Column, y: Array) -> tuple[Array, Array]:
    """Return the values, and the keys to sort them by."""
    if not isinstance(recipe, CategoryInput):
        return column.values, np.where(column.missing, np.inf, column.values)
    codes = recipe.rows_of(column)
    means = np.bincount(codes, y) / np.maximum(np.bincount(codes), 1)
    return codes, means.argsort(kind="stable").argsort()[codes]


def _made_up(values: Array, keys: Array, are_numbers: Array, rng: np.random.Generator) -> Array:
    rows, columns = values.shape
    # An explanation's work is rows × columns, and with many columns the errors average out.
    count = MOST_ROWS if columns <= 6 else 32 if columns <= 12 else 16
    order = np.argsort(keys, axis=0)
    ordered = np.take_along_axis(values, order, axis=0)
    middles = ordered[((np.arange(count) + 0.5) * rows / count).astype(int)]
    quantiles = np.where(are_numbers & ~np.isnan(middles), _slice_means(ordered, count), middles)
    scores = np.empty((rows, columns))
    np.put_along_axis(scores, order, _normal_scores(np.sort(keys, axis=0)), axis=0)
    # A random mix of all the rows' normal scores has their correlations.
    mixed = rng.standard_normal((count, rows)) @ scores
    return np.take_along_axis(quantiles, mixed.argsort(axis=0).argsort(axis=0), axis=0)


@np.errstate(all="ignore")
def _slice_means(ordered: Array, count: int) -> Array:
    """Return `count` rows of means, which repeat if the slices are fewer. Counts stay whole."""
    slices = np.clip(len(ordered) // FEWEST_IN_SLICE, 1, count)
    starts, present = np.arange(slices) * len(ordered) // slices, ~np.isnan(ordered)
    numbers = np.where(present, ordered, 0)
    means = np.add.reduceat(numbers, starts) / np.add.reduceat(present, starts, dtype=int)
    means = np.where((numbers == numbers.round()).all(axis=0), means.round(), means)
    return np.asarray(means[((np.arange(count) + 0.5) * slices / count).astype(int)])


def _normal_scores(ordered: Array) -> Array:
    """Return the normal quantile of each sorted key's rank. Equal keys share their middle one."""
    rows = len(ordered)
    normal = np.array([NormalDist().inv_cdf((rank + 0.5) / rows) for rank in range(rows)])
    places, changes = np.arange(rows)[:, None], ordered[1:] != ordered[:-1]
    starts, ends = (np.insert(changes, at, True, axis=0) for at in (0, rows - 1))
    first = np.maximum.accumulate(np.where(starts, places, 0))
    last = np.minimum.accumulate(np.where(ends, places, rows)[::-1])[::-1]
    scores = normal[(first + last) // 2]
    return np.asarray(scores - scores.mean(axis=0))


def typical_row(inputs: Inputs, scaling: Scaling) -> Array:
    """Return a background of one row, from what a model that was saved without any still knows."""
    if not isinstance(inputs, TableInputs):
        channels, *sides = inputs.shape
        return np.broadcast_to(scaling.mean[:channels], (1, *sides, channels))
    row = []
    for recipe, part in zip(inputs.recipes, inputs.slices, strict=True):
        if isinstance(recipe, CategoryInput):
            frequency = recipe.table[:, 0] if recipe.statistics else scaling.mean[part]
            row.append(float(frequency.argmax()) if len(frequency) else 0)
        else:
            row.append(recipe.fill)
    return np.array([row], float)


def checked_background(background: Array, inputs: Inputs) -> Array:
    if isinstance(inputs, TableInputs):
        shape: tuple[int, ...] = (len(inputs.recipes),)
    else:
        shape = (*inputs.shape[1:], inputs.shape[0])
    fits = background.dtype.kind == "f" and background.shape[1:] == shape
    if fits and 0 < len(background) <= MOST_ROWS and not np.isinf(background).any():
        recipes = inputs.recipes if isinstance(inputs, TableInputs) else ()
        if all(
            np.isin(background[:, at], np.arange(len(recipe.levels) + 1)).all()
            for at, recipe in enumerate(recipes)
            if isinstance(recipe, CategoryInput)
        ):
            return background
    raise InputError("The model's background rows do not fit its columns.")
