"""The designs that a search tries. They differ widely, since a blend gains from their differing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from engine.data.dataset import Dataset
from engine.design.graph import Design
from engine.design.stack import blocks
from engine.layers import Conv, Dense, Gain
from engine.messages import Message
from engine.probes.layers import activation_of
from engine.project import Project
from engine.suggestion import Recipe, has_pictures

OPENING = (
    Recipe(sparsity=0.02, activation="silu", lr=0.006, weight_decay=0.05, steps=6000),
    Recipe(hidden=(), lr=0.01, weight_decay=0.03, sparsity=0.02),
    Recipe(sparsity=0.3, dropout=0.1, activation="gelu"),
    Recipe(hidden=(128, 128, 128), sparsity=0.04, lr=0.002, steps=5000),
    Recipe(hidden=(256,), sparsity=0.05, dropout=0.3, weight_decay=1.0),
)
"""For little noise, a straight line, many useless columns, interactions, and much noise."""
CHOICES: dict[str, Sequence[Any]] = {
    "hidden": ((), (32,), (256,), (64, 64), (128, 128), (256, 128), (64, 64, 64), (128, 128, 128)),
    "activation": ("relu", "relu", "silu", "gelu", "tanh", "elu"),
    "dropout": (0.0, 0.0, 0.1, 0.2, 0.4),
    "sparsity": (None, 0.01, 0.03, 0.1, 0.2, 0.4),
    "lr": (0.001, 0.002, 0.003, 0.006, 0.01),
    "weight_decay": (0.0, 0.03, 0.1, 0.3, 1.0),
    "steps": (2000, 4000, 8000),
}
PICTURE_CHOICES: dict[str, Sequence[Any]] = {
    **CHOICES,
    "conv": ((8, 16), (16, 32), (32, 64), (16, 32, 64)),
    "hidden": ((), (64,), (128,)),
    "sparsity": (None,),
    "lr": (0.001, 0.003),
    "steps": (500, 1000, 2000),
}
REDRAWN = 0.35
"""The share of a leader's settings that a variation of it draws anew."""


def recipes(dataset: Dataset, leaders: Sequence[Recipe], seed: int) -> Iterator[Recipe]:
    """Yield the opening ones, and then by turns a random one and a variation of a leader.

    `leaders` is read anew each time, so the caller keeps it up to date.
    """
    rng, choices = Random(seed), CHOICES
    if has_pictures(dataset):
        choices = PICTURE_CHOICES
    else:
        yield from (Recipe(), *OPENING)

    def drawn(share: float) -> dict[str, Any]:
        picked = (name for name in choices if rng.random() < share)
        return {name: rng.choice(choices[name]) for name in picked}

    while True:
        yield Recipe(**drawn(1))
        if leaders:
            yield replace(rng.choice(leaders), **drawn(REDRAWN))


def in_place_of(start: Project, recipe: Recipe, dataset: Dataset) -> Project:
    """Return the recipe as a project that aims at the same loss, and is used in the same way."""
    made, aim = recipe.project(start.data, dataset), start.training
    kept = {"loss", "focal_alpha", "focal_gamma", "class_weights", "seed"}
    training = made.training.changed(**aim.model_dump(include=kept))
    return start.changed(design=made.design, training=training)


def name_of(design: Design) -> Message:
    """Such as "Gain, 128-128 ReLU"."""
    if not (hidden := blocks(design)):
        return Message("Linear")
    widths = "-".join(
        str(layer.units if isinstance(layer, Dense) else f"{layer.filters}c")
        for node in hidden
        if isinstance(layer := node.layer, Dense | Conv)
    )
    gains = any(isinstance(node.layer, Gain) for node in design.order)
    message = Message("Gain, {widths} {activation}" if gains else "{widths} {activation}")
    return message.with_values(widths=widths, activation=Message(activation_of(hidden[0]).label))
