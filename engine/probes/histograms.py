"""Histograms of many layers at once. Unlike np.histogram, they take NaN and constants."""

from dataclasses import dataclass

import numpy as np

from engine.shapes import Array

BINS = 32


@dataclass(frozen=True)
class Histograms:
    """One histogram a row, each with equal bins from its own lowest to its highest value."""

    low: Array
    high: Array
    shares: Array
    """(rows, BINS). What a row lacks to sum to 1 was not finite."""

    @classmethod
    def of(cls, samples: Array) -> Histograms:
        """Count each row of (rows, values)."""
        low, high, weights = samples.min(axis=1), samples.max(axis=1), None
        if not (np.isfinite(low).all() and np.isfinite(high).all()):
            weights = (finite := np.isfinite(samples)).ravel()
            stand_in = np.where(finite, samples, -np.inf).max(axis=1, keepdims=True)
            samples = np.where(finite, samples, np.nan_to_num(stand_in, neginf=0))
            low, high = samples.min(axis=1), samples.max(axis=1)
        low, high = low.astype(float), high.astype(float)
        per_unit = (BINS - 1e-6) / np.where(high > low, high - low, 1)
        places = samples.astype(float)
        places -= low[:, None]
        places *= per_unit[:, None]
        bins = places.astype(np.intp)
        bins += BINS * np.arange(len(samples))[:, None]
        counts = np.bincount(bins.ravel(), weights, minlength=BINS * len(samples))
        return cls(low, high, counts.reshape(-1, BINS) / samples.shape[1])
