"""What Dense and Conv share: a linear map, then normalisation, activation, dropout and a skip."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from engine.layers.activations import ACTIVATIONS, ActivationName, activate, activation_notes
from engine.layers.base import Layer, Note, Parameter, Site
from engine.layers.dropout import DropRate, DropScaling, drop, drop_caption
from engine.layers.initialisers import INITIALISERS
from engine.layers.joins import Sum, fork
from engine.layers.normalisation import NORM_FIELD, NORMS, BatchNorm
from engine.layers.operation import Operation, Tensor, Workspace
from engine.messages import Message
from engine.settings import Choice, Hints, Option
from engine.shapes import Shape, shape_text, size

MAX_WIDTH = 1_000_000

AUTO_INIT = Option("Auto", "He for ReLU and its relatives, Xavier for tanh, sigmoid and Output.")
NO_NORM = Option("None", "Values go to the activation as they are.")


class Weighted(Layer):
    """A layer with a matrix of weights. In plots, "per layer" means per such node."""

    init: Annotated[
        str,
        Choice({"auto": AUTO_INIT, **INITIALISERS}),
        Field(title="Initialisation", description="How the weights are drawn before training."),
        Hints(advanced=True),
    ] = "auto"
    init_scale: Annotated[
        float,
        Field(ge=0, le=1e6, title="Initial scale"),
        Field(description="The standard deviation for Normal, or the value for Constant."),
        Hints(
            presets=(0.001, 0.01, 0.1, 1, 10),
            advanced=True,
            when=lambda layer: layer.init != "auto" and INITIALISERS[layer.init].uses_scale,
        ),
    ] = 0.01
    bias: Annotated[
        bool,
        Field(title="Bias", description="Whether each unit adds a learned constant, b."),
        Hints(advanced=True),
    ] = True

    family = "weights"

    def weight_shape(self, site: Site) -> Shape:
        raise NotImplementedError

    def automatic_init(self) -> str:
        return "xavier"

    def parameters(self, site: Site) -> list[Parameter]:
        shape = self.weight_shape(site)
        initialiser = INITIALISERS[self.automatic_init() if self.init == "auto" else self.init]
        weight = Parameter("weight", shape, "weight", initialiser(self.init_scale))
        return [weight, Parameter("bias", shape[:1], "offset")] if self.bias else [weight]

    def multiply_adds(self, site: Site) -> int:
        return size(self.weight_shape(site)) * size(self.output_shape(site)[1:])


class Block(Weighted):
    """A whole hidden layer."""

    norm: Annotated[str, Choice({"none": NO_NORM, **NORMS}), NORM_FIELD] = "none"
    activation: ActivationName = "relu"
    dropout: DropRate = 0.0
    dropout_scaling: DropScaling = "training"
    skip: Annotated[
        bool,
        Field(title="Skip connection"),
        Field(description="Adds the layer's input to its output, where their shapes agree."),
    ] = False

    def linear_map(self, space: Workspace, site: Site, input: Tensor) -> Operation:
        raise NotImplementedError

    def automatic_init(self) -> str:
        return ACTIVATIONS[self.activation].initialiser

    def skips(self, site: Site) -> bool:
        return self.skip and site.input == self.output_shape(site)

    def parameters(self, site: Site) -> list[Parameter]:
        parameters = super().parameters(site)
        if self.norm in NORMS:
            parameters += NORMS[self.norm].parameters(self.output_shape(site), "norm.")
        return parameters

    def buffered_values(self, site: Site) -> int:
        stages = 2 + 2 * (self.norm in NORMS) + 2 * (self.dropout > 0) + self.skips(site)
        return stages * size(self.output_shape(site))

    def notes(self, site: Site) -> list[Note]:
        notes = activation_notes(self.activation)
        if self.skip and not self.skips(site):
            message = Message(
                "{node} has no skip, because {before} values go in and {after} come out.",
                before=shape_text(site.input),
                after=shape_text(self.output_shape(site)),
            )
            notes.append(Note("skip-not-applied", message))
        return notes

    def caption(self, site: Site | None) -> list[Message]:
        words = [Message(NORMS[self.norm].label)] if self.norm in NORMS else []
        linear = self.activation == "none"
        words.append(Message("Linear" if linear else ACTIVATIONS[self.activation].label))
        if self.dropout:
            words.append(drop_caption(self.dropout))
        if self.skip:
            words.append(Message("no skip" if site and not self.skips(site) else "skip"))
        return words

    def uses_batch_statistics(self) -> bool:
        return self.norm == BatchNorm.name

    def build(self, space: Workspace, site: Site, inputs: Sequence[Tensor]) -> Tensor:
        x, *shortcut = fork(space, inputs[0], 2 if self.skips(site) else 1)
        z = space.add(self.linear_map(space, site, x))
        if self.norm in NORMS:
            z = space.add(NORMS[self.norm](space, z, "norm."))
        a = drop(space, activate(space, z, self.activation), self.dropout, self.dropout_scaling)
        return space.add(Sum(space, [a, *shortcut])) if shortcut else a
