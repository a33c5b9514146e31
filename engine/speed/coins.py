"""Many tosses of a bent coin, for dropout."""

import numpy as np

from engine.shapes import Array


class Coins:
    """Each raw 64-bit word gives four 16-bit draws, far cheaper than four random floats."""

    def __init__(self, rng: np.random.Generator, tails: float, heads: Array) -> None:
        """`tails` is their chance, and `heads` the array of booleans to fill."""
        self._words, self._heads = rng.bit_generator.random_raw, heads
        self._word_count = -(-heads.size // 4)
        self._threshold = np.array(round(tails * 2**16), np.uint16)

    def toss(self) -> Array:
        """Return what `rng.random(shape) >= tails` would."""
        draws = np.ndarray(self._heads.shape, np.uint16, self._words(self._word_count))
        return np.greater_equal(draws, self._threshold, out=self._heads)
