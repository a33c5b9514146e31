"""The pieces that every layer is built from: tensors, operations and their workspace.

A batch is a matrix with one column per sample, so a dense layer is the textbook's z = W a + b.
An image's column holds its pixels in channel, row, column order, so flattening costs nothing.

Every array is allocated once, when a network is compiled. Operations then write into them with
`out=`, because a small network's speed is set by the number of NumPy calls and allocations.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from engine.messages import Message
from engine.shapes import Array, Shape, aligned_zeros, size

SPREAD_VALUES = 2**15


@dataclass(frozen=True)
class Mode:
    """What differs between training and inference."""

    dropout: bool = False
    batch_statistics: bool = False
    gradients: bool = False


INFERENCE = Mode()
TRAINING = Mode(dropout=True, batch_statistics=True, gradients=True)


@dataclass(slots=True, eq=False)
class Tensor:
    """A value, and the gradient of the loss with respect to it."""

    shape: Shape
    value: Array
    grad: Array
    """Empty where no gradient is wanted."""

    @property
    def wants_grad(self) -> bool:
        return self.grad.size > 0

    def detached(self) -> Tensor:
        """Return the same value with the way back cut."""
        return Tensor(self.shape, self.value, np.empty(0))


class Words(NamedTuple):
    """An operation as a learner is told it. "The error" is the loss's gradient, and δ is ∂L/∂z."""

    forward: Message
    backward: Message
    drops: bool = False
    """Whether it is the step that silences units."""


class Operation:
    """One small differentiable step from an input tensor to an output tensor."""

    is_plumbing: ClassVar[bool] = False
    """Whether it only moves values about, and so needs no words."""

    def __init__(
        self, space: Workspace, input: Tensor, shape: Shape | None = None, learns: bool = False
    ) -> None:
        self.input = input
        self.output = space.tensor(shape or input.shape, learns or input.wants_grad)

    def forward(self) -> None:
        """Compute `output.value` from `input.value`."""
        raise NotImplementedError

    def backward(self) -> None:
        """Overwrite `input.grad`, and any parameter's gradient, from `output.grad`."""
        raise NotImplementedError

    def words(self) -> Words:
        raise NotImplementedError


class Workspace:
    """Hands out the arrays of one compiled network and collects its operations in order."""

    def __init__(
        self,
        batch: int,
        dtype: DTypeLike,
        mode: Mode,
        parameters: Mapping[str, Tensor] | None = None,
        rng: np.random.Generator | None = None,
    ) -> None:
        self.batch = batch
        self.dtype = np.dtype(dtype)
        self.mode = mode
        self.rng = rng
        self.parameters = parameters or {}
        self.operations: list[Operation] = []
        self.penalties: list[Callable[[], None]] = []
        """Each adds to a gradient the slope of a penalty that is no part of the loss shown."""
        self.by_node: dict[str, list[Operation]] = {}
        self.node = ""
        """The id of the node that is being built."""
        self.taps: dict[tuple[str, str], Tensor] = {}
        """Tensors inside a node, by (node id, stage), for instruments to read."""
        self._shared: dict[object, Array] = {}

    def add(self, operation: Operation) -> Tensor:
        self.operations.append(operation)
        self.by_node.setdefault(self.node, []).append(operation)
        return operation.output

    def tap(self, stage: str, tensor: Tensor) -> Tensor:
        self.taps[self.node, stage] = tensor
        return tensor

    def parameter(self, name: str) -> Tensor:
        return self.parameters[f"{self.node}.{name}"]

    def array(self, *shape: int) -> Array:
        return aligned_zeros(shape, self.dtype)

    def tensor(self, shape: Shape, wants_grad: bool) -> Tensor:
        rows = size(shape)
        grad_rows = rows if wants_grad and self.mode.gradients else 0
        return Tensor(shape, self.array(rows, self.batch), self.array(grad_rows, self.batch))

    def constant(self, value: float, *shape: int) -> Array:
        """Return a read-only array. With no shape it is 0-d, which is faster than a float."""
        key = ("constant", value, shape)
        if key not in self._shared:
            self._shared[key] = self.array(*shape)
            self._shared[key].fill(value)
            self._shared[key].flags.writeable = False
        return self._shared[key]

    def scratch(self, *shape: int, dtype: DTypeLike | None = None, slot: int = 0) -> Array:
        """Return an array for use within one call. Operations share it, so it stays in cache."""
        key = ("scratch", shape, dtype, slot)
        if key not in self._shared:
            self._shared[key] = aligned_zeros(shape, dtype or self.dtype)
        return self._shared[key]

    def spreader(self, rows: int, columns: int) -> Callable[[Array], Array]:
        """Return a function that makes a column ready to combine with a (rows, columns) matrix.

        For a small matrix, copying the column out to full size is faster than broadcasting it.
        """
        if columns == 1 or rows * columns > SPREAD_VALUES:
            return lambda column: column
        matrix = self.scratch(rows, columns, slot=-1)

        def spread(column: Array) -> Array:
            matrix[...] = column
            return matrix

        return spread

    def contiguous(self, tensor: Tensor) -> Tensor:
        """Return `tensor` laid out row by row. Only the raw input is not: it is transposed."""
        return tensor if tensor.value.flags.c_contiguous else self.add(Copy(self, tensor))


class Copy(Operation):
    is_plumbing = True

    def forward(self) -> None:
        self.output.value[...] = self.input.value

    def backward(self) -> None:
        self.input.grad[...] = self.output.grad
