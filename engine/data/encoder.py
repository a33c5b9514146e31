"""Turning raw values into what a network reads, and its outputs back into labels and units.

An encoder is fitted on training rows only, and travels with the model.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from engine.data.background import checked_background, fit_background
from engine.data.cuts import Cuts
from engine.data.features import Inputs
from engine.data.scaling import Scaling
from engine.data.source import RawData
from engine.data.targets import Targets
from engine.memory import require_memory
from engine.messages import InputError
from engine.settings import Settings
from engine.shapes import Array, Signature, size

DESCRIBED_CLASSES = 10


class EncoderDescription(Settings):
    """The part of an encoder that a model file keeps as JSON."""

    inputs: Annotated[Inputs, Field(discriminator="kind")]
    targets: Targets
    cuts: Cuts | None = None


@dataclass(frozen=True)
class Encoder:
    inputs: Inputs
    input_scaling: Scaling
    targets: Targets
    target_scaling: Scaling
    cuts: Cuts | None = None
    """How the rows were split, if that went by what they hold."""
    background: Array | None = None
    """Made-up rows for explanations. Models of format 1 have none."""

    @classmethod
    def fit(
        cls, raw: RawData, targets: Targets, y: Array, rows: Array, scale: bool, ramps: int
    ) -> Encoder:
        """Fit on `rows` of the data. `y` holds every row's class index, or its raw targets."""
        regression = targets.task == "regression"
        y = y[rows].reshape(len(rows), -1) if regression else y[rows]
        numbers = y if regression else np.empty((0, len(targets.names)))
        target_scaling = Scaling.fit(numbers, scale and regression)
        y = target_scaling.apply(y, np.empty(y.shape, np.float32)) if regression else y
        inputs = raw.features.fit(rows, y := _as_numbers(y, targets), scale, ramps)
        input_scaling = inputs.scaling(raw.x, rows, scale)
        background = fit_background(raw.features, inputs, rows, y)
        return cls(inputs, input_scaling, targets, target_scaling, background=background)

    @classmethod
    def restore(cls, description: EncoderDescription, arrays: Mapping[str, Array]) -> Encoder:
        inputs, targets = description.inputs, description.targets
        input_scaling = Scaling.restore(arrays, "", inputs.encoded_shape[0])
        target_scaling = Scaling.restore(arrays, "target_", len(targets.names))
        stored = arrays.get("background")
        background = None if stored is None else checked_background(stored, inputs)
        return cls(inputs, input_scaling, targets, target_scaling, description.cuts, background)

    @property
    def description(self) -> EncoderDescription:
        return EncoderDescription(inputs=self.inputs, targets=self.targets, cuts=self.cuts)

    @property
    def arrays(self) -> dict[str, Array]:
        background = {} if self.background is None else {"background": self.background}
        return self.input_scaling.arrays("") | self.target_scaling.arrays("target_") | background

    @property
    def signature(self) -> Signature:
        return Signature(self.inputs.encoded_shape, self.targets.outputs, self.targets.task)

    def encode(
        self, rows: Any, picked: Array | None = None, tick: Callable[[], None] = lambda: None
    ) -> Array:
        """Return float32 (rows, features), with images flattened channel by channel.

        `rows` is a Frame for a table, and otherwise an array. `tick` is called between blocks.
        """
        inputs, shape = self.inputs, self.inputs.encoded_shape
        rows = inputs.tidy(rows)
        picked = np.arange(len(rows)) if picked is None else picked
        require_memory(4 * len(picked) * size(shape))
        encoded = np.empty((len(picked), *shape), np.float32)
        start = 0
        for block in inputs.blocks(rows, picked):
            tick()
            self.input_scaling.apply(block, np.moveaxis(encoded[start : start + len(block)], 1, -1))
            start += len(block)
        return encoded.reshape(len(picked), size(shape))

    def encode_targets(self, y: Array) -> Array:
        """Return class indices as (rows,), or scaled numbers as (rows, targets)."""
        if self.targets.task == "classification":
            return self.targets.indices(y)
        if y.size != len(y) * len(self.targets.names):
            raise self.wrong_target()
        numbers = y.reshape(len(y), len(self.targets.names))
        return self.target_scaling.apply(numbers, np.empty(numbers.shape, np.float32))

    def quantities(self, scaled: Array) -> Array:
        """Turn a network's (rows, targets) into answers in the targets' own units."""
        return np.asarray(np.maximum(self.target_scaling.undo(scaled), self.targets.floor))

    @property
    def scaled_floor(self) -> Array:
        scaling = self.target_scaling
        return np.asarray((self.targets.floor - scaling.mean) / scaling.scale)

    def wrong_target(self) -> InputError:
        return InputError(
            "This model predicts {names}. Make that the target.",
            names=", ".join(self.targets.names),
        )

    def hide_own_targets(self, rows: Any, picked: Array, y: Array, encoded: Array) -> None:
        """Rewrite those inputs of the training rows that were worked out from their targets."""
        mean, scale = self.input_scaling.mean, self.input_scaling.scale
        for part, inputs in self.inputs.out_of_fold(rows, picked, _as_numbers(y, self.targets)):
            Scaling(mean[part], scale[part]).apply(inputs, encoded[:, part])


def _as_numbers(y: Array, targets: Targets) -> Array:
    """Return encoded targets as (rows, numbers) that can be averaged."""
    if targets.task == "regression":
        return y
    classes = np.arange(len(targets.labels))[-targets.outputs :]
    return np.asarray(y[:, None] == classes[:DESCRIBED_CLASSES])


def votes_of(encoders: Sequence[Encoder]) -> list[int]:
    """Return how much the member on each fold counts in an ensemble's mean.

    In a split by time the first members have seen only the oldest rows, so later ones count more.
    """
    return [
        number**2 if encoder.cuts and encoder.cuts.by == "time" else 1
        for number, encoder in enumerate(encoders, start=1)
    ]
