"""Backpropagation against finite differences."""

import numpy as np

from engine.layers.operation import TRAINING
from engine.training.batch import Batch

STEPS = (1e-6, 1e-7, 1e-5, 1e-8)
"""A step may straddle a kink such as ReLU's, so agreement at any one of these counts."""


def backpropagate(trainer, rows=7, mode=TRAINING):
    """Return the gradient on the first rows, and a function that gives their loss again."""
    rng, gradients = np.random.default_rng(0), np.zeros_like(trainer.weights.flat)
    start = rng.bit_generator.state
    batch = Batch(
        trainer.survey,
        trainer.weights,
        trainer.dataset,
        trainer.settings,
        rows,
        gradients,
        rng,
        mode,
    )

    def loss():
        rng.bit_generator.state = start  # the same dropout masks every time
        return batch.forward(np.arange(rows))

    for _ in range(2):  # a gradient that is added to, not overwritten, would double
        loss()
        batch.backward()
    return gradients.copy(), loss


@np.errstate(over="ignore")
def check_gradients(trainer, rows=7):
    """Compare slopes along a random direction within each trained array."""
    gradients, loss = backpropagate(trainer, rows)
    rng = np.random.default_rng(2)
    for key, array in trainer.weights.named().items():
        if trainer.weights.declared[key].role == "statistic":
            continue
        direction, start = rng.normal(size=array.shape), array.copy()
        claimed = np.vdot(trainer.weights.named(gradients)[key], direction)
        for step in STEPS:
            losses = []
            for sign in (1, -1):
                array[...] = start + sign * step * direction
                losses.append(loss())
            array[...] = start
            measured = (losses[0] - losses[1]) / (2 * step)
            if abs(measured - claimed) <= 1e-6 * abs(claimed) + 1e-8 * max(1, losses[0]):
                break
        else:
            raise AssertionError(f"{key}: backpropagation says {claimed}, differences {measured}")
