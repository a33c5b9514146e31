"""What every kind of node declares: its settings, shape, parameters and operations."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

import numpy as np
from pydantic import ValidationError

from engine.layers.operation import Tensor, Workspace
from engine.messages import InputError, Message
from engine.settings import Settings, explain
from engine.shapes import Array, Shape, Signature, is_image, size

Role = Literal["weight", "offset", "statistic"]
"""Weights are trained and penalised, offsets (biases, scales) trained, statistics averaged."""


class Site(NamedTuple):
    """Where a layer stands: the shapes that reach it, and the data around the network."""

    inputs: tuple[Shape, ...]
    signature: Signature

    @property
    def input(self) -> Shape:
        return self.inputs[0]


@dataclass(frozen=True)
class Parameter:
    """An array that a layer keeps, in PyTorch's layout and under PyTorch's name."""

    name: str
    shape: Shape
    role: Role
    initial: float | Callable[[np.random.Generator, Shape], Array] = 0.0
    rate_factor: float = 1.0
    """It learns at this many times the learning rate."""


@dataclass(frozen=True)
class Note:
    """A remark about a layer. In the message, {node} stands for the node's title."""

    kind: str
    message: Message
    repair: tuple[Message, dict[str, Any]] | None = None
    """A label, and the settings of the layer that put it right."""


class ShapeError(Exception):
    """The layer cannot take its inputs. {first} and {other} stand for the nodes that feed it."""

    def __init__(self, note: Note, other: int = 0) -> None:
        super().__init__(note.kind)
        self.note = note
        self.other = other
        """Which input {other} is."""


if TYPE_CHECKING:
    from pydantic._internal._model_construction import ModelMetaclass
else:
    ModelMetaclass = type(Settings)


class _Checked(ModelMetaclass):
    """People make layers by hand, as in Dense(units=8), so a bad setting is an InputError."""

    def __call__(cls, /, **settings: Any) -> Any:
        try:
            return super().__call__(**settings)
        except ValidationError as error:
            raise InputError(explain(error)) from None


class Layer(Settings, metaclass=_Checked):
    """The settings of one node. Only `build` allocates, so the rest can run on every keystroke."""

    kind: str

    label: ClassVar[str]
    summary: ClassVar[str]
    family: ClassVar[str] = "plumbing"
    """Nodes of one family share a colour."""
    joins: ClassVar[bool] = False
    """Whether it takes two or more inputs instead of one."""
    width_field: ClassVar[str | None] = None
    """The setting that minus and plus change."""

    def __eq__(self, other: object) -> bool:
        """Quicker than pydantic's own, which matters since every edit compares every layer."""
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr_args__(self) -> Iterator[tuple[str, Any]]:
        fields = type(self).model_fields
        return ((k, v) for k, v in self if v != fields[k].default or k == self.width_field)

    def output_shape(self, site: Site) -> Shape:
        return site.input

    def parameters(self, site: Site) -> list[Parameter]:
        return []

    def multiply_adds(self, site: Site) -> int:
        """Count the products with weights for one sample."""
        return 0

    def buffered_values(self, site: Site) -> int:
        """Count the values that a forward pass keeps for one sample."""
        return size(self.output_shape(site))

    def notes(self, site: Site) -> list[Note]:
        """Return what is worth saying about a layer that does work."""
        return []

    def caption(self, site: Site | None) -> list[Message]:
        """Return a few words that tell this layer from others of its kind."""
        return []

    def uses_batch_statistics(self) -> bool:
        return False

    def skips(self, site: Site) -> bool:
        """Whether it adds its input to its output."""
        return False

    def patch(self, row: int, column: int) -> tuple[int, int] | None:
        """If its weights slide over an image: where their corner lies, for an output pixel."""
        return None

    def build(self, space: Workspace, site: Site, inputs: Sequence[Tensor]) -> Tensor:
        """Add this layer's operations to `space` and return their result."""
        raise NotImplementedError


def require_image(site: Site) -> Shape:
    if not is_image(site.input):
        message = Message(
            "{node} needs an image, but {first} gives a flat list of {count} values. "
            "Use image data, and put it before any Dense layer.",
            count=size(site.input),
        )
        raise ShapeError(Note("needs-image", message))
    return site.input
