"""The network as it is being read: one step for each operation that computes something."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from engine.data.array_inputs import require_row_size
from engine.layers import Activation, Input, Layer
from engine.layers.base import ShapeError, Site
from engine.memory import require_memory
from engine.shapes import Array, Shape, Signature, is_image, size

BYTES_A_WEIGHT = 20


class UnsupportedError(Exception):
    """No layer does what an operation asks for."""

    def __init__(self, setting: str = "", operation: str = "") -> None:
        super().__init__(setting)
        self.setting, self.operation = setting, operation


def require(condition: object) -> None:
    if not condition:
        raise UnsupportedError


@dataclass(eq=False)
class Step:
    shape: Shape
    sources: list[Step]
    layer: Layer | None = None
    """None for a Scaled and a Softmax, which are no nodes of their own in a design."""
    arrays: dict[str, Array] = field(default_factory=dict)
    operation: str = ""


class Scaled(Step):
    """gain · x + shift, with those two arrays broadcast to the step's shape."""


class Softmax(Step):
    """Only the Output node can have one."""


@dataclass(frozen=True)
class Value:
    """A tensor that depends on the input."""

    step: Step
    shape: Shape
    """Of one row, as the file has it. Flattening changes this, and not the step's own shape."""
    column: str | None = None
    """Its name, if it is one of several inputs that have yet to be joined."""
    is_class: bool = False
    """Whether it is the class that the step's values pick."""


class Sketch:
    def __init__(self, shape: Shape, batch: int) -> None:
        require_row_size(shape)
        self.batch = batch
        self.input = Step(shape, [], Input())
        self.steps = [self.input]
        self.columns: tuple[str, ...] = ()
        self.labels: tuple[int | str, ...] = ()
        self.is_turned = False
        """Whether the input's channels have been moved to the front."""
        self.operation = ""
        """The one that is being read."""
        self._weights = 0

    def append(self, step: Step) -> Value:
        step.operation = self.operation
        self.steps.append(step)
        return Value(step, step.shape)

    def add(self, layer: Layer, inputs: Sequence[Value], **arrays: Array) -> Value:
        require(not any(x.column or x.is_class for x in inputs))
        site = Site(tuple(x.step.shape for x in inputs), Signature(self.input.shape, 1))
        try:
            shape = layer.output_shape(site)
        except ShapeError:
            raise UnsupportedError from None
        wanted = {parameter.name: parameter.shape for parameter in layer.parameters(site)}
        if wanted != {name: array.shape for name, array in arrays.items()}:
            raise ValueError(f"the weights of {self.operation} do not fit its input")
        # One array of the file may serve many layers, and each will have its own copy.
        self._weights += sum(map(size, wanted.values()))
        require_memory(BYTES_A_WEIGHT * self._weights)
        return self.append(Step(shape, [x.step for x in inputs], layer, arrays))

    def scaled(self, x: Value, gain: Array | float, shift: Array | float) -> Value:
        require(not (x.column or x.is_class) and size(x.shape) == size(x.step.shape))
        arrays = {
            name: np.broadcast_to(array, (1, *x.shape)).reshape(x.step.shape)
            for name, array in (("gain", gain), ("shift", shift))
        }
        self._weights += size(x.shape) * bool(np.ndim(gain) or np.ndim(shift))
        require_memory(BYTES_A_WEIGHT * self._weights)
        return Value(self.append(Scaled(x.step.shape, [x.step], None, arrays)).step, x.shape)

    def as_it_looks(self, x: Value) -> Value:
        """Return a value whose step has the very shape that the file sees, for what needs that."""
        if x.shape != x.step.shape:
            require(
                size(x.shape) == size(x.step.shape) and (is_image(x.shape) or len(x.shape) == 1)
            )
            self.rearrange_input(lambda array: array.reshape(x.shape))
        return x

    def rearrange_input(self, move: Callable[[Array], Array]) -> None:
        """No layer moves values about, but until the first one the input itself can be moved."""
        early = [s for s in self.steps[1:] if not isinstance(s.layer, Activation)]
        require(all(isinstance(step, Scaled) for step in early) and not self.columns)
        shape = move(np.broadcast_to(0, self.input.shape)).shape
        for step in self.steps:
            step.shape, step.arrays = shape, {k: move(array) for k, array in step.arrays.items()}
