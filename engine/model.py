"""A trained model: all that is needed to score raw rows, or to go on training."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import Field, NonNegativeFloat, NonNegativeInt

from engine.data.cautions import warn
from engine.data.dataset import Dataset
from engine.data.encoder import Encoder
from engine.data.new_rows import read_new_rows
from engine.data.scaling import too_large
from engine.design.survey import Survey
from engine.layers.operation import INFERENCE, Mode
from engine.messages import InputError, Message, Progress, no_progress
from engine.network.inference import Inference, apply_head, classes_of, probabilities_of
from engine.network.weights import Weights
from engine.project import Project
from engine.settings import Settings
from engine.shapes import Array
from engine.training.history import History
from engine.training.scoring import Scorer
from engine.training.trainer import Stop, Trainer

Scores = dict[str, float | None]


class RunRecord(Settings):
    """How the weights came to be."""

    weights: Literal["latest", "best"]
    weights_step: NonNegativeInt
    weights_epoch: NonNegativeFloat
    steps: NonNegativeInt
    epochs: NonNegativeFloat
    stopped: Stop
    train_seconds: NonNegativeFloat
    threads: int
    data_fingerprint: str
    test_held_out: bool = True
    """False once training has gone on with data that differs from what it began with."""
    scores: dict[str, Scores | None] = Field(default_factory=dict)
    """By split: train, validation and test."""


@dataclass(frozen=True, eq=False)
class Model:
    project: Project
    encoder: Encoder
    arrays: Mapping[str, Array]
    """The weights, by keys such as dense1.weight, in PyTorch's layouts."""
    history: History
    run: RunRecord

    @classmethod
    def of(cls, project: Project, trainer: Trainer, best: bool = False) -> "Model":
        """Copy one consistent set of weights out of a trainer that is between two steps."""
        best = trainer.holds_best or (best and trainer.dataset.validation is not None)
        checkpoint = trainer.best if best else trainer.latest()
        run = RunRecord(
            weights="best" if best else "latest",
            weights_step=checkpoint.step,
            weights_epoch=checkpoint.epoch,
            steps=trainer.steps,
            epochs=trainer.epoch,
            stopped=trainer.stopped or "interrupted",
            train_seconds=trainer.seconds,
            threads=trainer.threads,
            data_fingerprint=trainer.dataset.fingerprint,
            test_held_out=trainer.test_held_out,
        )
        arrays = trainer.weights.named(checkpoint.flat)
        return cls(project, trainer.dataset.encoder, arrays, trainer.history.copy(), run)

    def trainer(self, dataset: Dataset, spare_cores: int = 0) -> Trainer:
        """Return a trainer that goes on from these weights. The optimiser starts afresh."""
        design, settings = self.project.design, self.project.training
        trainer = Trainer(design, dataset, settings, self.arrays, spare_cores=spare_cores)
        trainer.continue_from(self.run.weights_step, self.run.weights_epoch, self.history)
        trainer.seconds = self.run.train_seconds
        trainer.test_held_out = self.holds_out(dataset)
        return trainer

    def as_it_ended(self, dataset: Dataset) -> Trainer:
        """Return a trainer to read findings from. Its curves may go on past the weights kept."""
        trainer = self.trainer(dataset)
        trainer.history = self.history.copy()
        if self.run.stopped in ("epochs", "early"):
            trainer.stopped = self.run.stopped
        return trainer

    def holds_out(self, dataset: Dataset) -> bool:
        """Whether this data's test rows are known never to have been trained on."""
        return self.run.test_held_out and dataset.holds_out(self.encoder, self.run.data_fingerprint)

    def scored(self, dataset: Dataset) -> "Model":
        """Return the model with its scores on each split."""
        inference = Inference(self.survey, self.weights)
        scores = {
            name: Scorer(inference, dataset, rows, self.project.training).report() if rows else None
            for name, rows in dataset.splits.items()
        }
        return replace(
            self, run=self.run.changed(scores=scores, test_held_out=self.holds_out(dataset))
        )

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.project.design, self.encoder.signature)

    @cached_property
    def weights(self) -> Weights:
        weights = Weights(self.survey)
        weights.load(self.arrays)
        return weights

    @property
    def labels(self) -> Array:
        """The classes, in the order of `predict_proba`'s columns."""
        return np.array(self.encoder.targets.labels)

    def logits(
        self,
        rows: Any,
        dropout: bool = False,
        batch_statistics: bool = False,
        seed: int | None = None,
        progress: Progress = no_progress,
        anyway: bool = False,
    ) -> Array:
        """Return the last layer's sums as (rows, outputs), for a path, a DataFrame or an array.

        `dropout` leaves dropout on, drawn from `seed`, and `batch_statistics` normalises by these
        rows and not by the running averages. Both are mistakes, offered so that they can be seen.
        `anyway` goes on with rows that contradict the training data.
        """
        new = read_new_rows(rows, self.encoder, progress, anyway)
        warn(new.report.cautions if new is not rows else ())  # else whoever read them has told
        encoded = self.encoder.encode(new.inputs, tick=partial(progress, 0.8, Message("Scaling")))
        mode = Mode(dropout=dropout, batch_statistics=batch_statistics)
        logits = self.logits_of_encoded(
            encoded, partial(progress, 0.85, Message("Predicting")), mode, seed
        )
        if not np.isfinite(logits).all():  # they would pass for the first class
            raise too_large()
        return logits

    def logits_of_encoded(
        self,
        encoded: Array,
        tick: Callable[[], None] = lambda: None,
        mode: Mode = INFERENCE,
        seed: int | None = None,
    ) -> Array:
        """Return (rows, outputs) for rows as a Dataset holds them. `tick` is called often."""
        inference = Inference(self.survey, self.weights, mode, np.random.default_rng(seed))
        block = max(len(encoded), 1) if mode.batch_statistics else 8 * inference.chunk
        logits = np.empty((self.survey.outputs, len(encoded)), self.weights.flat.dtype)
        for start in range(0, len(encoded), block):
            tick()
            inference.logits(encoded[start : start + block], logits[:, start : start + block])
        return logits.T

    def decode(self, logits: Array) -> Array:
        """Turn (rows, outputs) into labels, or into numbers in the target's own units."""
        if self.encoder.targets.task == "classification":
            return np.asarray(self.labels[classes_of(self.survey.head, logits.T)])
        values = self.encoder.target_scaling.undo(apply_head(self.survey.head, logits.T).T)
        return values[:, 0] if values.shape[1] == 1 else values

    def probabilities(self, logits: Array) -> Array:
        if self.encoder.targets.task != "classification":
            raise InputError("This model predicts a quantity, so it has no probabilities.")
        return probabilities_of(self.survey.head, np.ascontiguousarray(logits.T))

    def predict(self, rows: Any, anyway: bool = False, **mode: Any) -> Array:
        """Return a label or a value for each row. The other arguments are those of `logits`."""
        new = read_new_rows(rows, self.encoder, mode.get("progress", no_progress), anyway)
        warn(new.report.cautions)
        return self.decode(self.logits(new, **mode))

    def predict_proba(self, rows: Any, anyway: bool = False, **mode: Any) -> Array:
        """Return (rows, classes). The other arguments are those of `logits`."""
        new = read_new_rows(rows, self.encoder, mode.get("progress", no_progress), anyway)
        warn(new.report.cautions)
        return self.probabilities(self.logits(new, **mode))

    def save(self, path: str | Path) -> None:
        """Write the .npz file, atomically."""
        from engine.files.model_file import save_model  # that module needs this class

        save_model(self, path)
