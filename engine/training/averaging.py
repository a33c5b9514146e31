"""Weight averaging: the optimiser explores, and the network is the mean of where it has been.

At a steady learning rate the weights never settle, but jitter around a good place. Their mean lies
nearer to it than any one of them, so the rate need not fade, and training can stop at any epoch.
"""

from engine.shapes import Array

PULL = 6
"""Step t counts in proportion to about t⁵, so the mean is mostly of the last fifth of the steps."""


def follow(mean: Array, newest: Array, step: int) -> None:
    """mean ← mean + (newest − mean) · 6 / (t + 5), for t from 1."""
    mean += (newest - mean) * (PULL / (step + PULL - 1))
