"""A 64-bit key for each row, made from what it holds and not from where it stands.

Models keep cut points among these keys, so the arithmetic here is part of the file format.
"""

from hashlib import blake2b

import numpy as np

from engine.data.scaling import BLOCK_VALUES
from engine.data.tables.columns import Column
from engine.data.tables.spelling import folded
from engine.shapes import Array, size

_DROPPED_BITS = 20
"""That leaves about ten digits, so a number keeps its key when another program saves it again."""


def mixed(keys: Array) -> Array:
    """SplitMix64's last step: each bit of a key comes to affect every other."""
    keys = keys.astype(np.uint64) + 0x9E3779B97F4A7C15
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        keys ^= keys >> shift
        keys *= np.uint64(factor)
    return np.asarray(keys ^ (keys >> 31))


def joined(keys: Array, more: Array) -> Array:
    return mixed(keys * np.uint64(3) + more.astype(np.uint64))


def fractions(keys: Array) -> Array:
    """Return the keys as numbers spread evenly from 0 to 1."""
    return np.asarray((keys >> 11) / 2**53)


def number_keys(values: Array) -> Array:
    values = np.where(np.isnan(values), np.inf, values.astype(float) + 0.0)  # -0 + 0 is 0
    # Whole numbers keep every digit, since they may be long codes or times.
    bits = values.view(np.uint64)
    rounded = (bits + 2 ** (_DROPPED_BITS - 1)) >> _DROPPED_BITS << _DROPPED_BITS
    return np.asarray(np.where(values == np.rint(values), bits, rounded))


def column_keys(column: Column) -> Array:
    if column.is_numeric:
        return number_keys(column.values)
    return np.asarray(_level_keys(column.levels)[column.values])


def _level_keys(levels: tuple[str, ...]) -> Array:
    """The last is for a missing cell."""
    texts = (folded(level).encode(errors="replace") for level in (*levels, ""))
    return np.frombuffer(b"".join(blake2b(t, digest_size=8).digest() for t in texts), "<u8")


def table_keys(columns: tuple[Column, ...]) -> Array:
    keys = np.zeros(len(columns[0].values), np.uint64)
    length = BLOCK_VALUES // 16  # short enough to stay in the cache
    for column in columns:
        of_level = None if column.is_numeric else _level_keys(column.levels)
        for start in range(0, len(keys), length):
            values, block = column.values[start : start + length], keys[start : start + length]
            block[:] = joined(block, number_keys(values) if of_level is None else of_level[values])
    return keys


def array_keys(x: Array) -> Array:
    width = size(x.shape[1:])
    factors, length = mixed(np.arange(width)) | 1, max(BLOCK_VALUES // width, 1)
    keys = np.empty(len(x), np.uint64)
    for start in range(0, len(x), length):
        bits = number_keys(x[start : start + length].reshape(-1, width))
        keys[start : start + length] = ((bits ^ (bits >> 32)) * factors).sum(axis=1)
    return mixed(keys)
