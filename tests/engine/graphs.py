"""Random networks for property tests, drawn from the registries so that they hold every kind.

@seeded(50)
@given(projects())
def test_something(project):
    trainer = scrambled(trainer_of(project))
"""

from contextlib import suppress

import numpy as np
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from engine.design.graph import INPUT, OUTPUT, Design, Node, Wire
from engine.layers import HIDDEN_LAYERS, Activation, Concat, Dropout, Input, Norm, Output
from engine.layers.base import ShapeError, Site
from engine.project import Project
from engine.settings import Choice, marker
from engine.shapes import size
from engine.training.settings import TrainingSettings
from tests.engine.toys import FLAT, IMAGE, Toy

TOYS = [
    Toy(shape, **targets)
    for shape in (IMAGE, FLAT, (1, 7, 7))
    for targets in ({"classes": 3}, {"classes": 2}, {"targets": 1}, {"targets": 2})
]
NUMBERS = {
    "units": (3, 5, 1),
    "filters": (2, 1, 3),
    "kernel": (3, 1, 2, 4),
    "window": (2, 1, 3),
    "stride": (1, 2, 3),
    "padding": (0, 1, 2),
    "dropout": (0, 0.3),
}
"""Small values for the numeric settings. Others keep their defaults."""
MOST_VALUES = 600


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def options_of(kind):
    """Return the values worth trying for each setting of a kind of layer."""
    options = {}
    for name, field in kind.model_fields.items():
        if name == "init":
            continue
        if choice := marker(field, Choice):
            options[name] = list(choice.options)
        elif field.annotation is bool:
            options[name] = [field.default, not field.default]
        elif name in NUMBERS:
            options[name] = [None] * (field.default is None) + list(NUMBERS[name])
    return options


def layers(kinds=None):
    return st.one_of(
        st.builds(kind, **{name: st.sampled_from(v) for name, v in options_of(kind).items()})
        for kind in kinds or HIDDEN_LAYERS.values()
    )


@st.composite
def designs(draw, signature, most_nodes=8):
    """A trainable design with branches, joins and bypassed nodes."""
    nodes, wires = [Node(id=INPUT, layer=Input())], []
    shapes = {INPUT: signature.input_shape}

    def add(layer, sources, bypassed=False):
        node = Node(id=f"{layer.kind}{len(nodes)}", layer=layer, bypassed=bypassed)
        site = Site(tuple(shapes[source] for source in sources), signature)
        shapes[node.id] = site.input if bypassed else layer.output_shape(site)
        nodes.append(node)
        wires.extend(Wire(source, node.id) for source in sources)

    for _ in range(draw(st.integers(0, most_nodes))):
        layer, bypassed = draw(layers()), draw(st.integers(0, 7)) == 7
        small = [i for i in reversed(shapes) if size(shapes[i]) <= MOST_VALUES]
        first = draw(st.sampled_from(small[:1] * 3 + small))
        others = []
        if layer.joins:
            # A branch of the same shape, so that even Add has something to join.
            add(draw(layers([Activation, Norm, Dropout])), [first])
            fitting = [i for i in shapes if isinstance(layer, Concat) or shapes[i] == shapes[first]]
            fitting.remove(first)
            others = draw(st.lists(st.sampled_from(fitting), min_size=1, max_size=2, unique=True))
        for source in (first, *small):  # Conv and Pool fall back on the latest image that fits
            with suppress(ShapeError):
                add(layer, [source, *others], bypassed)
                break

    if len(ends := [i for i in shapes if all(wire.source != i for wire in wires)]) > 1:
        add(Concat(), ends)
    heads = ["auto", "linear", "sigmoid"] + ["softmax"] * (signature.task == "classification")
    output = Output(head=draw(st.sampled_from(heads)), bias=draw(st.booleans()))
    wires.append(Wire(nodes[-1].id, OUTPUT))
    return Design(nodes=[*nodes, Node(id=OUTPUT, layer=output)], wires=wires)


@st.composite
def projects(draw, most_nodes=8):
    """A random design on a small data file, with a gentle optimiser."""
    toy = draw(st.sampled_from(TOYS))
    training = TrainingSettings(optimizer="momentum", lr=1e-4, batch_size=8, epochs=10)
    design = draw(designs(toy.dataset.signature, most_nodes))
    return Project(data=toy.settings, design=design, training=training)


def scrambled(trainer):
    """Move every array off its start, where zeros and ones would hide mistakes."""
    weights, rng = trainer.weights, np.random.default_rng(1)
    weights.flat[weights.trained] += rng.normal(0, 0.1, weights.trained.stop)
    weights.flat[weights.statistics] += rng.uniform(0, 0.5, len(weights.flat[weights.statistics]))
    trainer.explorer.flat[...] = weights.flat
    return trainer
