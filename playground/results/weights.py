"""Whether a model's answers mean anything."""

import numpy as np

from engine.messages import InputError
from engine.model import Model


def usable(model: Model) -> Model:
    diverged = model.run.stopped == "diverged" and model.run.weights == "latest"
    if diverged or not all(np.isfinite(array).all() for array in model.arrays.values()):
        raise InputError(
            "Training diverged, so these weights predict nothing. Lower the learning rate, "
            "reset and train again."
        )
    return model
