"""One unit's arithmetic for one example, term by term."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.design.graph import OUTPUT
from engine.design.survey import Survey
from engine.layers.activations import Function
from engine.layers.ends import HEAD_FUNCTIONS
from engine.layers.operation import INFERENCE, Tensor, Words, Workspace
from engine.probes.trace import NodeTrace, Trace
from engine.shapes import Array


class Unit(NamedTuple):
    node: str
    number: int
    """From 0. Of an image, it is the channel."""
    pixel: tuple[int, int] | None = None
    """The row and the column in a feature map. None stands for the middle."""


class Line(NamedTuple):
    """What one stage of the node makes of this unit."""

    words: Words
    value: float
    error: float | None
    function: type[Function] | None


@dataclass(frozen=True)
class Working:
    unit: Unit
    lines: tuple[Line, ...]
    """Output's last line is its output function."""
    arriving: tuple[tuple[int, int, float], ...]
    """For a unit without weights: each source that feeds it, which unit of that, and the value."""
    weights: Array | None
    """One for each of `inputs`: a row of the matrix, or a filter."""
    inputs: Array
    """What the weights multiply. For a filter that is a patch, with the padding's zeros."""
    corner: tuple[int, int] | None
    """Where the patch lies in the image before."""
    gradient: Array | None
    """Of `weights`."""
    offsets: dict[str, tuple[tuple[int, ...], float, float | None]]
    """The unit's bias, scale and shift, by name: each one's index, value and gradient."""
    is_dropped: bool


def apply_function(function: type[Function], z: Array) -> tuple[Array, Array]:
    """Return an activation and its slope for a list of values."""
    space = Workspace(len(z), np.float32, INFERENCE)
    tensor = Tensor((1,), z.astype(np.float32)[None], np.empty(0))
    operation = function(space, tensor)
    with np.errstate(all="ignore"):
        operation.forward()
        a = operation.output.value
        return a[0], np.broadcast_to(operation.slope(tensor.value, a), a.shape)[0]


def work_out(survey: Survey, trace: Trace, unit: Unit) -> Working:
    """A unit or a pixel beyond the node's last is taken as the last."""
    node, shape = trace.nodes[unit.node], survey.facts[unit.node].shape
    wanted = (unit.number, *(unit.pixel or [side // 2 for side in shape[1:]]))
    at = tuple(min(index, side - 1) for index, side in zip(wanted, shape, strict=False))
    unit = Unit(unit.node, at[0], (at[1], at[2]) if len(at) == 3 else None)
    lines = [
        Line(
            s.words,
            float(s.values[at]),
            None if s.error is None else float(s.error[at]),
            s.function,
        )
        for s in node.stages
    ]
    if unit.node == OUTPUT and survey.head != "linear":
        head, words = HEAD_FUNCTIONS[survey.head], Words(trace.head_formula, trace.loss_formula)
        function = head if issubclass(head, Function) else None
        lines.append(Line(words, float(trace.prediction[at]), None, function))

    weights = gradient = corner = None
    inputs = np.empty(0)
    arriving: tuple[tuple[int, int, float], ...] = ()
    weighted = {p.name for p in survey.facts[unit.node].trained if p.role == "weight"}
    if "weight" in weighted:
        weights, inputs = node.parameters["weight"][unit.number], node.inputs[0].ravel()
        gradient = node.gradients["weight"][unit.number] if node.gradients else None
        if unit.pixel and (corner := survey.design[unit.node].layer.patch(*unit.pixel)):
            inputs = _patch(node.inputs[0], corner, weights.shape[1:])
    else:
        arriving = _own_inputs(node.inputs, shape, at)
    offsets = {name: _offset(node, name, at) for name in node.parameters if name not in weighted}
    is_dropped = node.dropped is not None and bool(node.dropped[at])
    return Working(
        unit, tuple(lines), arriving, weights, inputs, corner, gradient, offsets, is_dropped
    )


def _own_inputs(
    inputs: tuple[Array, ...], shape: tuple[int, ...], at: tuple[int, ...]
) -> tuple[tuple[int, int, float], ...]:
    """Inputs of the node's own shape feed it value by value, and smaller ones end to end."""
    if all(x.shape == shape for x in inputs):
        return tuple((source, at[0], float(x[at])) for source, x in enumerate(inputs))
    index = int(np.ravel_multi_index(at, shape))
    for source, x in enumerate(inputs if len(inputs) > 1 else ()):
        if index < x.size:
            return ((source, index * len(x) // x.size, float(x.flat[index])),)
        index -= x.size
    return ()


def _offset(
    node: NodeTrace, name: str, at: tuple[int, ...]
) -> tuple[tuple[int, ...], float, float | None]:
    index = at[: node.parameters[name].ndim]
    gradient = float(node.gradients[name][index]) if node.gradients else None
    return index, float(node.parameters[name][index]), gradient


def _patch(image: Array, corner: tuple[int, int], size: tuple[int, ...]) -> Array:
    rows, columns = (start + np.arange(side) for start, side in zip(corner, size, strict=True))
    _, height, width = image.shape
    inside = ((rows >= 0) & (rows < height))[:, None] & (columns >= 0) & (columns < width)
    return np.where(inside, image.take(rows, 1, mode="clip").take(columns, 2, mode="clip"), 0)
