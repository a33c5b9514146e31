"""Activation functions, each beside its slope: a = g(z) going forward, δ = ∂L/∂a · g'(z) back."""

from collections.abc import Sequence
from math import pi, sqrt
from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from engine.layers.base import Layer, Note, Site
from engine.layers.operation import Operation, Tensor, Words, Workspace
from engine.messages import Message
from engine.settings import Choice, Kind, registry
from engine.shapes import Array


class Function(Operation, Kind):
    """A function applied to every value on its own."""

    initialiser: ClassVar[str] = "he"
    """The initialiser that "auto" picks for it."""
    limits: ClassVar[tuple[float, float] | None] = None
    """The values at which it saturates."""
    can_die: ClassVar[bool] = False

    def __init__(self, space: Workspace, input: Tensor) -> None:
        super().__init__(space, input)
        shape = input.value.shape
        self.scratch, self.spare = space.scratch(*shape), space.scratch(*shape, slot=1)
        self.mask = space.scratch(*shape, dtype=bool)
        # NumPy's maximum is three times faster against a whole array than against one number.
        self.zeros = space.constant(0, *shape)
        self.zero, self.one = space.constant(0), space.constant(1)

    def slope(self, z: Array, a: Array) -> Array:
        """Return g'(z), given also a = g(z)."""
        raise NotImplementedError

    def backward(self) -> None:
        slope = self.slope(self.input.value, self.output.value)
        np.multiply(self.output.grad, slope, out=self.input.grad)

    def words(self) -> Words:
        return Words(Message(self.summary), Message("δ = the arriving error ⊙ g′(z)"))

    def sigmoid(self, z: Array, out: Array) -> Array:
        np.exp(np.negative(z, out=out), out=out)
        np.add(out, self.one, out=out)
        return np.divide(self.one, out, out=out)

    def is_positive(self, z: Array) -> Array:
        """Return 1 where z > 0 and 0 elsewhere."""
        self.scratch[...] = np.greater(z, self.zero, out=self.mask)
        return self.scratch


class Identity(Function):
    name, label = "none", "None"
    summary = "a = z. Without an activation, any number of layers draws a straight line."
    initialiser = "xavier"

    def forward(self) -> None:
        self.output.value[...] = self.input.value

    def slope(self, z: Array, a: Array) -> Array:
        return self.one


class Step(Function):
    name, label = "step", "Step"
    summary = "a = 1 where z ≥ 0, else 0. Its slope is 0, so no gradient passes."
    initialiser = "xavier"

    def forward(self) -> None:
        np.heaviside(self.input.value, self.one, out=self.output.value)

    def slope(self, z: Array, a: Array) -> Array:
        return self.zeros


class Sigmoid(Function):
    name, label = "sigmoid", "Sigmoid"
    summary = "a = 1 / (1 + exp(−z)), from 0 to 1. Its slope, a(1 − a), is at most 0.25."
    initialiser = "xavier"
    limits = (0, 1)
    in_place = True

    def forward(self) -> None:
        self.sigmoid(self.input.value, out=self.output.value)

    def slope(self, z: Array, a: Array) -> Array:
        slope = np.subtract(self.one, a, out=self.scratch)
        return np.multiply(slope, a, out=slope)


class Tanh(Function):
    name, label = "tanh", "Tanh"
    summary = "a = tanh(z), from −1 to 1. Its slope is 1 − a²."
    initialiser = "xavier"
    limits = (-1, 1)
    in_place = True

    def forward(self) -> None:
        np.tanh(self.input.value, out=self.output.value)

    def slope(self, z: Array, a: Array) -> Array:
        slope = np.square(a, out=self.scratch)
        return np.subtract(self.one, slope, out=slope)


class ReLU(Function):
    name, label = "relu", "ReLU"
    summary = "a = max(z, 0). Its slope is 1 where z > 0, else 0."
    can_die = in_place = True

    def forward(self) -> None:
        np.maximum(self.input.value, self.zeros, out=self.output.value)

    def slope(self, z: Array, a: Array) -> Array:
        return self.is_positive(a)


class LeakyReLU(Function):
    name, label = "leaky-relu", "Leaky ReLU"
    summary = "a = max(z, 0.01 z). A little gradient always passes, so units cannot die."
    in_place = True
    LEAK = 0.01

    def forward(self) -> None:
        leaked = np.multiply(self.input.value, self.LEAK, out=self.scratch)
        np.maximum(self.input.value, leaked, out=self.output.value)

    def slope(self, z: Array, a: Array) -> Array:
        slope = self.is_positive(a)
        slope *= 1 - self.LEAK
        slope += self.LEAK
        return slope


class ELU(Function):
    name, label = "elu", "ELU"
    summary = "a = z where z > 0, else exp(z) − 1. Its slope is min(a, 0) + 1."
    in_place = True

    def forward(self) -> None:
        below = np.minimum(self.input.value, self.zeros, out=self.scratch)
        np.exp(below, out=below)
        below -= self.one
        np.maximum(self.input.value, self.zeros, out=self.output.value)
        self.output.value += below

    def slope(self, z: Array, a: Array) -> Array:
        slope = np.minimum(a, self.zeros, out=self.scratch)
        return np.add(slope, self.one, out=slope)


class SiLU(Function):
    """a = z s with the gate s = sigmoid(z), so da/dz = s + a (1 − s)."""

    name, label = "silu", "SiLU"
    summary = "a = z · sigmoid(z), a smooth ReLU."

    def __init__(self, space: Workspace, input: Tensor) -> None:
        super().__init__(space, input)
        self.gate = space.array(*input.value.shape)

    def forward(self) -> None:
        self.sigmoid(self.input.value, out=self.gate)
        np.multiply(self.input.value, self.gate, out=self.output.value)

    def slope(self, z: Array, a: Array) -> Array:
        slope = np.subtract(self.one, self.gate, out=self.scratch)
        slope *= a
        return np.add(slope, self.gate, out=slope)


class GELU(SiLU):
    """The tanh form. As (1 + tanh(u / 2)) / 2 = sigmoid(u), it is a = z s with s = sigmoid(u)
    and u = c₁z + c₃z³. So da/dz = s + a (1 − s)(c₁ + 3c₃z²)."""

    name, label = "gelu", "GELU"
    summary = "a = z (1 + tanh(√(2/π) (z + 0.044715 z³))) / 2, a smooth ReLU."
    C1 = 2 * sqrt(2 / pi)
    C3 = 0.044715 * C1

    def forward(self) -> None:
        z = self.input.value
        u = np.square(z, out=self.scratch)
        u *= self.C3
        u += self.C1
        u *= z
        np.multiply(z, self.sigmoid(u, out=self.gate), out=self.output.value)

    def slope(self, z: Array, a: Array) -> Array:
        du = np.square(z, out=self.spare)
        du *= 3 * self.C3
        du += self.C1
        slope = np.subtract(self.one, self.gate, out=self.scratch)
        slope *= a
        slope *= du
        return np.add(slope, self.gate, out=slope)


class ExactGELU(SiLU):
    """a = z Φ(z), where Φ is the normal distribution function. So da/dz = Φ(z) + z Φ'(z)."""

    name, label = "gelu-exact", "Exact GELU"
    summary = "a = z (1 + erf(z / √2)) / 2, as in PyTorch. GELU is within 0.001 of it, and faster."

    def forward(self) -> None:
        from scipy.special import ndtr

        z = self.input.value
        np.multiply(z, ndtr(z, out=self.gate), out=self.output.value)

    def slope(self, z: Array, a: Array) -> Array:
        slope = np.square(z, out=self.scratch)
        slope *= -0.5
        np.exp(slope, out=slope)
        slope *= z
        slope /= sqrt(2 * pi)
        return np.add(slope, self.gate, out=slope)


class Softplus(Function):
    """Computed as max(z, 0) + log(1 + exp(−|z|)), which cannot overflow."""

    name, label = "softplus", "Softplus"
    summary = "a = log(1 + exp(z)), a smooth ReLU. Its slope is sigmoid(z)."

    def forward(self) -> None:
        bend = np.abs(self.input.value, out=self.scratch)
        np.exp(np.negative(bend, out=bend), out=bend)
        np.maximum(self.input.value, self.zeros, out=self.output.value)
        self.output.value += np.log1p(bend, out=bend)

    def slope(self, z: Array, a: Array) -> Array:
        return self.sigmoid(z, out=self.scratch)


class Sine(Function):
    name, label = "sine", "Sine"
    summary = "a = sin(z), good at fine detail. Its slope is cos(z)."
    initialiser = "he-uniform"

    def forward(self) -> None:
        np.sin(self.input.value, out=self.output.value)

    def slope(self, z: Array, a: Array) -> Array:
        return np.cos(z, out=self.scratch)


ACTIVATIONS: dict[str, type[Function]] = registry(
    Identity, Step, Sigmoid, Tanh, ReLU, LeakyReLU, ELU, GELU, ExactGELU, SiLU, Softplus, Sine
)

ActivationName = Annotated[
    str,
    Choice(ACTIVATIONS),
    Field(title="Activation", description="The bend that lets a network draw more than lines."),
]


def activate(space: Workspace, z: Tensor, name: str) -> Tensor:
    space.tap("preactivation", z)
    a = z if name == Identity.name else space.add(ACTIVATIONS[name](space, z))
    return space.tap("activation", a)


def activation_notes(name: str) -> list[Note]:
    if name != Step.name:
        return []
    message = Message(
        "{node} uses a step, which is flat on both sides: a small change to a weight changes "
        "nothing, so no gradient passes and no layer up to here can learn. "
        "A sigmoid is a step with a slope."
    )
    repair = Message("Use a sigmoid")
    return [Note("step-blocks-gradient", message, (repair, {"activation": Sigmoid.name}))]


class Activation(Layer):
    kind: Literal["activation"] = "activation"
    activation: ActivationName = "relu"

    label = "Activation"
    summary = "Applies a function such as ReLU to every value."
    family = "activation"

    def notes(self, site: Site) -> list[Note]:
        return activation_notes(self.activation)

    def caption(self, site: Site | None) -> list[Message]:
        return [Message(ACTIVATIONS[self.activation].label)]

    def build(self, space: Workspace, site: Site, inputs: Sequence[Tensor]) -> Tensor:
        return activate(space, inputs[0], self.activation)
