"""Shifting and stretching numbers to about size 1."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from engine.messages import InputError
from engine.shapes import Array, size

BLOCK_VALUES = 2**18
"""Rows are encoded in blocks of about this many values, which bounds the float64 copies."""


@contextmanager
def within_range() -> Iterator[None]:
    """Refuse numbers that overflow, which would otherwise go on as infinities."""
    try:
        with np.errstate(over="raise"):
            yield
    except FloatingPointError:
        raise too_large() from None


def too_large() -> InputError:
    return InputError(
        "Some numbers are too large to compute with. Look in the data for a stray value such as "
        "1e300, or for values far beyond those that the model was trained on."
    )


@dataclass(frozen=True)
class Scaling:
    """encoded = (raw − mean) / scale."""

    mean: Array
    scale: Array

    @classmethod
    @within_range()
    def fit(cls, values: Array, standardise: bool) -> Scaling:
        """Fit one mean and scale for each entry of the last axis."""
        columns = values.reshape(-1, values.shape[-1])
        if not standardise:
            return cls(np.zeros(columns.shape[1]), np.ones(columns.shape[1]))
        mean = columns.mean(axis=0, dtype=np.float64)
        parts = np.array_split(columns, columns.size // 2**20 + 1)  # bounds the float64 copies
        deviation = np.sqrt(
            sum(np.square(part - mean).sum(axis=0) for part in parts) / len(columns)
        )
        varies = columns.max(axis=0) > columns.min(axis=0)
        return cls(mean, np.where(varies & (deviation > 0), deviation, 1.0))

    @classmethod
    def restore(cls, arrays: Mapping[str, Array], prefix: str, length: int) -> Scaling:
        mean, scale = (arrays.get(f"{prefix}{name}", np.empty(0)) for name in ("mean", "scale"))
        if not (
            mean.shape == scale.shape == (length,)
            and mean.dtype.kind == scale.dtype.kind == "f"
            and np.isfinite(np.stack([mean, scale])).all()
            and (scale > 0).all()
        ):
            raise InputError("The model's scaling is missing or does not fit its columns.")
        return cls(mean.astype(float), scale.astype(float))

    @property
    def changes_values(self) -> bool:
        return bool(self.mean.any() or (self.scale != 1).any())

    def arrays(self, prefix: str) -> dict[str, Array]:
        return {f"{prefix}mean": self.mean, f"{prefix}scale": self.scale}

    @within_range()
    def apply(self, values: Array, out: Array) -> Array:
        """Scale in float64, since a large offset would swamp float32, a block at a time."""
        block = max(1, BLOCK_VALUES // size(values.shape[1:]))
        for start in range(0, len(values), block):
            scaled = values[start : start + block] - self.mean
            scaled /= self.scale
            out[start : start + block] = scaled
        return out

    @within_range()
    def undo(self, encoded: Array) -> Array:
        return np.asarray(encoded * self.scale + self.mean)
