"""Each kind of layer as ONNX operators, for inference. Images are (N, channels, height, width)."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.design.graph import INPUT, OUTPUT
from engine.export.flow import Step, steps_of
from engine.export.onnx.builder import Builder
from engine.layers.activations import GELU, LeakyReLU
from engine.layers.normalisation import EPSILON
from engine.member import Member
from engine.shapes import Array, is_image


@dataclass(frozen=True)
class Place:
    """A step, with its arrays and the graph that it goes into."""

    graph: Builder
    step: Step
    arrays: Mapping[str, Array]

    @property
    def layer(self) -> Any:
        return self.step.node.layer

    def weights(self, *names: str, prefix: str = "") -> list[str]:
        """Add those of the named arrays that the layer has."""
        keys = (f"{self.step.node.id}.{prefix}{name}" for name in names)
        return [self.graph.constant(self.arrays[k], name=k) for k in keys if k in self.arrays]


def _gelu(g: Builder, z: str) -> str:
    factor = g.op("Add", g.op("Mul", g.op("Mul", z, z), g.constant(GELU.C3)), g.constant(GELU.C1))
    return g.op("Mul", z, g.op("Sigmoid", g.op("Mul", z, factor)))


def _exact_gelu(g: Builder, z: str) -> str:
    gate = g.op("Add", g.op("Erf", g.op("Mul", z, g.constant(0.5**0.5))), g.constant(1))
    return g.op("Mul", g.op("Mul", z, gate), g.constant(0.5))


ACTIVATIONS: dict[str, Callable[[Builder, str], str]] = {
    "none": lambda g, z: z,
    "step": lambda g, z: g.cast(g.op("GreaterOrEqual", z, g.constant(0)), np.float32),
    "sigmoid": lambda g, z: g.op("Sigmoid", z),
    "tanh": lambda g, z: g.op("Tanh", z),
    "relu": lambda g, z: g.op("Relu", z),
    "leaky-relu": lambda g, z: g.op("LeakyRelu", z, alpha=LeakyReLU.LEAK),
    "elu": lambda g, z: g.op("Elu", z),
    "gelu": _gelu,
    "gelu-exact": _exact_gelu,
    "silu": lambda g, z: g.op("Mul", z, g.op("Sigmoid", z)),
    "softplus": lambda g, z: g.op("Softplus", z),
    "sine": lambda g, z: g.op("Sin", z),
}

HEADS: dict[str, Callable[[Builder, str], str]] = {
    "softmax": lambda g, z: g.op("Softmax", z, axis=1),
    "sigmoid": ACTIVATIONS["sigmoid"],
    "linear": ACTIVATIONS["none"],
    "step": ACTIVATIONS["step"],
}


def _batch_norm(at: Place, x: str, prefix: str) -> str:
    arrays = at.weights("weight", "bias", "running_mean", "running_var", prefix=prefix)
    return at.graph.op("BatchNormalization", x, *arrays, epsilon=EPSILON)


def _layer_norm(at: Place, x: str, prefix: str) -> str:
    arrays = at.weights("weight", "bias", prefix=prefix)
    return at.graph.op("LayerNormalization", x, *arrays, axis=1, epsilon=EPSILON)


NORMS = {"batch": _batch_norm, "layer": _layer_norm}
POOLS = {
    "max": "MaxPool",
    "average": "AveragePool",
    "global-max": "GlobalMaxPool",
    "global-average": "GlobalAveragePool",
}


def _dropout(at: Place, x: str) -> str:
    if not at.layer.dropout or at.layer.dropout_scaling == "training":
        return x
    return at.graph.op("Mul", x, at.graph.constant(1 - at.layer.dropout))


def _linear(at: Place, x: str) -> str:
    flat = at.graph.op("Flatten", x) if is_image(at.step.facts.site.input) else x
    return at.graph.op("Gemm", flat, *at.weights("weight", "bias"), transB=1)


def _rest_of_block(at: Place, x: str, z: str) -> str:
    if at.layer.norm != "none":
        z = NORMS[at.layer.norm](at, z, "norm.")
    a = _dropout(at, ACTIVATIONS[at.layer.activation](at.graph, z))
    return at.graph.op("Add", a, x) if at.layer.skips(at.step.facts.site) else a


def _conv(at: Place, x: str) -> str:
    arrays, layer = at.weights("weight", "bias"), at.layer
    z = at.graph.op("Conv", x, *arrays, strides=[layer.stride] * 2, pads=[layer.margin] * 4)
    return _rest_of_block(at, x, z)


def _pool(at: Place, x: str) -> str:
    kind, window = POOLS[at.layer.pooling], at.layer.window
    if not is_image(at.step.facts.shape):
        return at.graph.op("Flatten", at.graph.op(kind, x))
    return at.graph.op(kind, x, kernel_shape=[window] * 2, strides=[at.layer.stride or window] * 2)


def _concat(at: Place, *parts: str) -> str:
    if not is_image(at.step.facts.shape):
        parts = tuple(at.graph.op("Flatten", part) for part in parts)
    return at.graph.op("Concat", *parts, axis=1)


def _dense(at: Place, x: str) -> str:
    return _rest_of_block(at, x, _linear(at, x))


def _activation(at: Place, x: str) -> str:
    return ACTIVATIONS[at.layer.activation](at.graph, x)


def _norm(at: Place, x: str) -> str:
    return NORMS[at.layer.norm](at, x, "")


def _gain(at: Place, x: str) -> str:
    return at.graph.op("Mul", x, *at.weights("weight"))


def _add(at: Place, *parts: str) -> str:
    return at.graph.op("Sum", *parts)


LAYERS: dict[str, Callable[..., str]] = {
    "dense": _dense,
    "conv": _conv,
    "activation": _activation,
    "norm": _norm,
    "gain": _gain,
    "dropout": _dropout,
    "pool": _pool,
    "add": _add,
    "concat": _concat,
    "output": _linear,
}


def add_network(graph: Builder, member: Member, encoded: str) -> str:
    """Return the logits."""
    values = {INPUT: encoded}
    for step in steps_of(member.survey):
        inputs = (values[source] for source in step.sources)
        place = Place(graph, step, member.arrays)
        values[step.node.id] = LAYERS[step.node.layer.kind](place, *inputs)
    return values[OUTPUT]
