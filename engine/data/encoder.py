"""Turning raw values into what a network reads, and its outputs back into labels and units.

An encoder is fitted on training rows only, and travels with the model.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from engine.messages import InputError
from engine.settings import Settings
from engine.shapes import Array, Shape, Signature, Task, is_image, shape_text, size

MAX_CLASSES = 2000

Label = bool | int | float | str


@dataclass(frozen=True)
class Scaling:
    """encoded = (raw − mean) / scale."""

    mean: Array
    scale: Array

    @classmethod
    def fit(cls, values: Array, standardise: bool) -> "Scaling":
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
    def restore(cls, arrays: Mapping[str, Array], prefix: str, length: int) -> "Scaling":
        mean, scale = (arrays.get(f"{prefix}{name}", np.empty(0)) for name in ("mean", "scale"))
        if not (
            mean.shape == scale.shape == (length,) and mean.dtype.kind == scale.dtype.kind == "f"
        ):
            raise InputError("The model's scaling is missing or does not fit its columns.")
        return cls(mean, scale)

    def arrays(self, prefix: str) -> dict[str, Array]:
        return {f"{prefix}mean": self.mean, f"{prefix}scale": self.scale}

    def apply(self, values: Array, out: Array) -> Array:
        """Scale in float64, since a large offset would swamp float32, a block at a time."""
        block = max(1, 2**16 // size(values.shape[1:]))
        for start in range(0, len(values), block):
            out[start : start + block] = (values[start : start + block] - self.mean) / self.scale
        return out

    def undo(self, encoded: Array) -> Array:
        return np.asarray(encoded * self.scale + self.mean)


class ArrayInputs(Settings):
    """Numbers that are scaled per column, or images that are scaled per channel."""

    kind: Literal["array"] = "array"
    shape: Annotated[tuple[Annotated[int, Field(ge=1)], ...], Field(min_length=1, max_length=3)]
    columns: tuple[str, ...] = ()

    def tidy(self, x: Array) -> Array:
        """Return (rows, features) or (rows, height, width, channels), or say what is wrong."""
        wanted = (*self.shape[1:], self.shape[0])
        if x.ndim == 1 and (size(wanted) == 1 or len(x) == size(wanted)):
            x = x.reshape(-1, size(wanted))
        if is_image(self.shape) and x.ndim == 2 and x.shape[1] == size(wanted):
            x = x.reshape(-1, *self.shape).transpose(0, 2, 3, 1)
        if is_image(self.shape) and x.ndim == 3:
            x = x[..., None]
        if x.shape[1:] != wanted:
            raise InputError(
                "Each row needs {wanted} values, but these have {found}.",
                wanted=shape_text(wanted),
                found=shape_text(x.shape[1:]) or 1,
            )
        require_finite(x, "x")
        return x


def require_finite(values: Array, name: str) -> None:
    if values.dtype.kind not in "biuf":
        raise InputError("{name} must hold numbers.", name=name)
    if values.dtype.kind == "f" and not (finite := np.isfinite(values)).all():
        rows = np.flatnonzero(~finite.reshape(len(values), -1).all(axis=1))
        raise InputError(
            "{name} has missing or infinite values in {count:,} of its rows, first at index {row}.",
            name=name,
            count=len(rows),
            row=rows[0],
        )


def sample_shape(x: Array) -> Shape:
    """Return the shape of one raw sample as the network sees it, with channels first."""
    return (x.shape[3], *x.shape[1:3]) if x.ndim == 4 else (1, *x.shape[1:])[x.ndim < 3 :]


class Targets(Settings):
    task: Task
    names: Annotated[tuple[str, ...], Field(min_length=1)]
    labels: Annotated[tuple[Label, ...], Field(max_length=MAX_CLASSES)] = ()
    """The classes, in the order of the network's outputs."""

    @model_validator(mode="after")
    def _has_classes(self) -> Self:
        if self.task == "classification" and len(self.labels) < 2:
            raise ValueError("classification needs two labels or more")
        return self

    @classmethod
    def of(cls, y: Array, task: Task, names: tuple[str, ...]) -> "Targets":
        if task == "regression" or y.dtype.kind == "f":
            require_finite(y, ", ".join(names))
        if task == "regression":
            return cls(task=task, names=names)
        if y.ndim > 1:
            raise InputError("Classification needs one target, and this data has several.")
        labels = np.unique(y).tolist()
        if len(labels) < 2:
            raise InputError(
                "Every row has the class '{label}', so there is nothing to tell apart.",
                label=labels[0],
            )
        if len(labels) > MAX_CLASSES:
            raise InputError(
                "{name} has {count:,} different values, too many for classes (the limit is "
                "{limit:,}). If it is a quantity, make the task regression.",
                name=names[0],
                count=len(labels),
                limit=MAX_CLASSES,
            )
        return cls(task=task, names=names, labels=tuple(labels))

    @property
    def outputs(self) -> int:
        if self.task == "regression":
            return len(self.names)
        return 1 if len(self.labels) == 2 else len(self.labels)

    def indices(self, y: Array) -> Array:
        found, inverse = np.unique(y, return_inverse=True)
        index_of = {label: index for index, label in enumerate(self.labels)}
        if unknown := [label for label in found.tolist() if label not in index_of]:
            raise InputError("The model knows no class called '{label}'.", label=unknown[0])
        return np.array([index_of[label] for label in found.tolist()], np.intp)[inverse]


class EncoderDescription(Settings):
    """The part of an encoder that a model file keeps as JSON."""

    inputs: ArrayInputs
    targets: Targets


@dataclass(frozen=True)
class Encoder:
    inputs: ArrayInputs
    input_scaling: Scaling
    targets: Targets
    target_scaling: Scaling

    @classmethod
    def fit(
        cls, inputs: ArrayInputs, targets: Targets, x: Array, y: Array, scale: bool
    ) -> "Encoder":
        regression = targets.task == "regression"
        numbers = y.reshape(len(y), -1) if regression else np.empty((0, len(targets.names)))
        return cls(
            inputs,
            Scaling.fit(inputs.tidy(x), scale),
            targets,
            Scaling.fit(numbers, scale and regression),
        )

    @classmethod
    def restore(cls, description: EncoderDescription, arrays: Mapping[str, Array]) -> "Encoder":
        inputs, targets = description.inputs, description.targets
        input_scaling = Scaling.restore(arrays, "", inputs.shape[0])
        return cls(
            inputs, input_scaling, targets, Scaling.restore(arrays, "target_", len(targets.names))
        )

    @property
    def description(self) -> EncoderDescription:
        return EncoderDescription(inputs=self.inputs, targets=self.targets)

    @property
    def arrays(self) -> dict[str, Array]:
        return self.input_scaling.arrays("") | self.target_scaling.arrays("target_")

    @property
    def signature(self) -> Signature:
        return Signature(self.inputs.shape, self.targets.outputs, self.targets.task)

    def encode(self, rows: Any) -> Array:
        """Return float32 (rows, features), with images flattened channel by channel."""
        x = self.inputs.tidy(np.asarray(rows))
        encoded = np.empty((len(x), *self.inputs.shape), np.float32)
        self.input_scaling.apply(x, out=np.moveaxis(encoded, 1, -1))
        return encoded.reshape(len(x), size(self.inputs.shape))

    def encode_targets(self, y: Array) -> Array:
        """Return class indices as (rows,), or scaled numbers as (rows, targets)."""
        if self.targets.task == "classification":
            return self.targets.indices(y)
        numbers = y.reshape(len(y), len(self.targets.names))
        return self.target_scaling.apply(numbers, np.empty(numbers.shape, np.float32))
