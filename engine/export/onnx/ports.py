"""What an ONNX file asks for and gives. This needs no onnx package."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.data.array_inputs import ArrayInputs
from engine.data.encoder import Encoder
from engine.data.scaling import Scaling
from engine.data.table_inputs import ColumnInput, NumberInput
from engine.model import Model
from engine.shapes import Array, Shape, is_image

MOST_ROUNDING = 1e-4
"""Numbers are taken as doubles if float32 would move them by this share of their deviation."""

Element = Literal["float", "double", "string"]


@dataclass(frozen=True)
class Port:
    name: str
    type: Element
    shape: Shape
    """Of one row."""
    column: str | None = None
    range: tuple[float, float] | None = None
    """For images, the values that stand for black and for white."""


def output_name(encoder: Encoder) -> str:
    return "probabilities" if encoder.targets.task == "classification" else "prediction"


def class_output_name(model: Model) -> str:
    """A model whose class is not simply the likeliest gives it too. For any other this is empty."""
    if model.decision.threshold is None and not model.decision.calibration:
        return ""
    name = "class_index"
    while name in model.encoders[0].inputs.columns:
        name += "_output"
    return name


def is_coarse(scaling: Scaling) -> Array:
    """Whether float32 would blur each of these numbers."""
    return np.asarray(np.abs(scaling.mean) * 2.0**-24 > MOST_ROUNDING * scaling.scale)


def _is_count(recipe: NumberInput) -> bool:
    """Whether the quantiles are those of whole numbers that float32 holds exactly, as years are."""
    fence = (recipe.fence.low, recipe.fence.high) if recipe.fence else ()
    return all(
        abs(x) < 2**22 and (4 * x).is_integer() for x in (recipe.fill, *fence, *recipe.knots)
    )


def input_ports(encoders: Sequence[Encoder]) -> list[Port]:
    """All the folds share them, so a number is a double if any of them needs one."""
    by_column = zip(*map(_ports_of, encoders), strict=True)
    return [max(ports, key=lambda port: port.type == "double") for ports in by_column]


def _ports_of(encoder: Encoder) -> list[Port]:
    inputs, scaling = encoder.inputs, encoder.input_scaling
    coarse = is_coarse(scaling)
    if isinstance(inputs, ArrayInputs):
        pixels_range = (0, 255) if inputs.pixels else inputs.range
        first, *pixels = inputs.shape
        shape = tuple(pixels) if is_image(inputs.shape) and first == 1 else (*pixels, first)
        return [Port("x", "double" if coarse.any() else "float", shape, range=pixels_range)]

    def port(recipe: ColumnInput, first_input: int) -> Port:
        name = recipe.name
        if name == output_name(encoder):
            while name in inputs.columns:
                name += "_input"
        if recipe.type == "category":
            return Port(name, "string", (1,), recipe.name)
        precise = recipe.type == "date" or (coarse[first_input] and not _is_count(recipe))
        return Port(name, "double" if precise else "float", (1,), recipe.name)

    return [port(r, part.start) for r, part in zip(inputs.recipes, inputs.slices, strict=True)]
