"""Every kind of node. To add one, write its class and list it in LAYERS."""

from typing import TYPE_CHECKING

from engine.layers.activations import Activation
from engine.layers.base import Layer
from engine.layers.conv import Conv
from engine.layers.dense import Dense
from engine.layers.dropout import Dropout
from engine.layers.ends import Input, Output
from engine.layers.gain import Gain
from engine.layers.joins import Add, Concat
from engine.layers.normalisation import Norm
from engine.layers.pooling import Pool
from engine.settings import one_of, registry_by_kind

LAYERS: dict[str, type[Layer]] = registry_by_kind(
    Input, Dense, Conv, Activation, Norm, Gain, Dropout, Pool, Add, Concat, Output
)
HIDDEN_LAYERS = {kind: layer for kind, layer in LAYERS.items() if layer not in (Input, Output)}
"""The kinds that can be added to a design."""

if TYPE_CHECKING:
    AnyLayer = Layer
else:
    AnyLayer = one_of(LAYERS)

__all__ = [
    "HIDDEN_LAYERS",
    "LAYERS",
    "Activation",
    "Add",
    "AnyLayer",
    "Concat",
    "Conv",
    "Dense",
    "Dropout",
    "Gain",
    "Input",
    "Layer",
    "Norm",
    "Output",
    "Pool",
]
