"""The pieces that every layer is built from: tensors, operations and their workspace.

A batch is a matrix with one column per sample, so a dense layer is the textbook's z = W a + b.
An image's column holds its pixels in channel, row, column order, so flattening costs nothing.

Every array is allocated once, when a network is compiled. So where the maths says a = tanh(z), the
code says `np.tanh(z, out=a)`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from engine.messages import Message
from engine.shapes import Array, Shape, size
from engine.speed.buffers import Buffers
from engine.speed.threads import Crew


@dataclass(frozen=True)
class Mode:
    """What differs between training and inference."""

    dropout: bool = False
    batch_statistics: bool = False
    gradients: bool = False
    reuses: bool = False
    """Whether arrays are written over once used. Only the nodes' outputs can then be read."""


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
    in_place: ClassVar[bool] = False
    """Whether both ways still work if its output and its input are the same arrays."""
    needs_output: ClassVar[bool] = True
    """Whether going back reads `output.value`."""

    def __init__(
        self, space: Workspace, input: Tensor, shape: Shape | None = None, learns: bool = False
    ) -> None:
        self.input = input
        self.inputs: Sequence[Tensor] = (input,)
        wants_grad = learns or input.wants_grad
        if self.in_place:
            self.output = space.tensor_over(input, wants_grad)
        else:
            self.output = space.tensor(shape or input.shape, wants_grad)

    def forward(self) -> None:
        """Compute `output.value` from `input.value`."""
        raise NotImplementedError

    def backward(self) -> None:
        """Overwrite `input.grad`, and any parameter's gradient, from `output.grad`."""
        raise NotImplementedError

    def words(self) -> Words:
        raise NotImplementedError


class Workspace(Buffers):
    """Hands out the arrays of one compiled network and collects its operations in order."""

    def __init__(
        self,
        batch: int,
        dtype: DTypeLike,
        mode: Mode,
        parameters: Mapping[str, Tensor] | None = None,
        rng: np.random.Generator | None = None,
        statistics: Mapping[str, Array] | None = None,
        crew: Crew | None = None,
    ) -> None:
        super().__init__(dtype)
        self.batch, self.mode, self.rng, self.crew = batch, mode, rng, crew
        self.parameters, self.statistics = parameters or {}, statistics or {}
        self.operations: list[Operation] = []
        self.penalties: list[Callable[[], None]] = []
        """Each adds to a gradient the slope of a penalty that is no part of the loss shown."""
        self.by_node: dict[str, list[Operation]] = {}
        self.node = ""
        """The id of the node that is being built."""
        self.taps: dict[tuple[str, str], Tensor] = {}
        """Tensors inside a node, by (node id, stage), for instruments to read."""

    def add(self, operation: Operation) -> Tensor:
        self.operations.append(operation)
        self.by_node.setdefault(self.node, []).append(operation)
        for input in operation.inputs if self.mode.reuses else ():
            if input.grad is not operation.output.grad:
                self.give_back(input.grad)  # going back, later operations finish with it first
        return operation.output

    def tap(self, stage: str, tensor: Tensor) -> Tensor:
        self.taps[self.node, stage] = tensor
        return tensor

    def parameter(self, name: str) -> Tensor:
        return self.parameters[f"{self.node}.{name}"]

    def statistic(self, name: str) -> Array:
        """Return where this batch's own value for a running average goes."""
        return self.statistics[f"{self.node}.{name}"]

    def tensor(self, shape: Shape, wants_grad: bool) -> Tensor:
        return Tensor(shape, self.array(size(shape), self.batch), self.grad(shape, wants_grad))

    def grad(self, shape: Shape, wanted: bool) -> Array:
        if wanted and self.mode.gradients:
            return self.borrow(size(shape), self.batch)
        return self.array(0, self.batch)

    def tensor_over(self, input: Tensor, wants_grad: bool) -> Tensor:
        """Return a tensor like `input`, in the same arrays as far as they can be spared."""
        if not self.mode.reuses:
            return self.tensor(input.shape, wants_grad)
        earlier = self.by_node.get(self.node, [])
        is_spare = any(op.output is input and not op.needs_output for op in earlier[-1:])
        value = input.value if is_spare else self.array(*input.value.shape)
        grad = input.grad if input.wants_grad else self.grad(input.shape, wants_grad)
        return Tensor(input.shape, value, grad)

    def contiguous(self, tensor: Tensor) -> Tensor:
        """Return `tensor` laid out row by row. Only the raw input is not: it is transposed."""
        return tensor if tensor.value.flags.c_contiguous else self.add(Copy(self, tensor))


class Copy(Operation):
    is_plumbing = True

    def forward(self) -> None:
        self.output.value[...] = self.input.value

    def backward(self) -> None:
        self.input.grad[...] = self.output.grad
