"""One batch forward and back."""

import numpy as np

from engine.data.dataset import Dataset
from engine.design.survey import Survey
from engine.layers.operation import TRAINING, Mode
from engine.network.program import Program
from engine.network.weights import Weights
from engine.shapes import Array
from engine.speed.threads import Crew
from engine.training.objective import Objective, class_weights
from engine.training.settings import TrainingSettings


class Batch:
    """The network and its loss, compiled for training on `size` rows at a time."""

    def __init__(
        self,
        survey: Survey,
        weights: Weights,
        dataset: Dataset,
        settings: TrainingSettings,
        size: int,
        gradients: Array,
        rng: np.random.Generator,
        mode: Mode = TRAINING,
        crew: Crew | None = None,
    ) -> None:
        self.x = dataset.train.x.astype(weights.flat.dtype, copy=False)
        self.y = dataset.train.y
        self.program = Program(survey, weights, size, mode, gradients, rng, crew)
        self.gradients, self.outputs = gradients, self.program.outputs
        self.statistics = self.program.statistics
        self.objective = Objective(
            self.program.space,
            self.program.logits,
            survey,
            settings,
            class_weights(settings, dataset),
        )

    def forward(self, rows: Array) -> float:
        """Return the loss on these training rows."""
        self.x.take(rows, 0, self.program.rows, "clip")  # "clip" writes straight into the buffer
        self.objective.set_targets(self.y.take(rows, 0))
        self.program.forward()
        return self.objective.forward()

    def backward(self) -> None:
        self.objective.backward()
        self.program.backward()

    def penalise(self) -> None:
        for add_slope in self.program.space.penalties:
            add_slope()

    def learn(self, rows: Array) -> float:
        """Fill `gradients` for these training rows, and return their loss."""
        loss = self.forward(rows)
        self.backward()
        self.penalise()
        return loss

    def weight_of(self, rows: Array) -> float:
        """Return how much these rows count in a mean."""
        weights = self.objective.weights
        return len(rows) if weights is None else float(weights[self.y[rows]].sum())
