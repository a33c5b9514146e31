"""A network's picture as plain values: a tile for each unit, and the weights between them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import ceil, sqrt
from typing import Literal

import numpy as np

from engine.data.dataset import Dataset
from engine.design.graph import INPUT, OUTPUT
from engine.design.survey import Survey
from engine.messages import Message
from engine.probes.framing import Fold, Place
from engine.probes.trace import Trace
from engine.shapes import Array, Shape, is_image, size

Kind = Literal["plane", "curve", "bars", "weights", "map"]
"""What a tile holds. A plane is (rows, columns), with row 0 at the top. A curve has a value for
each place along the input, and bars a mean for each class or each band of the target. Weights and
maps are (rows, columns), or (rows, columns, 3) in colour."""
MOST_BARS, MOST_NAMES = 10, 500
TARGET_BANDS = 6


@dataclass(frozen=True)
class Group:
    """The units of one node that are shown."""

    node: str
    title: Message
    caption: tuple[Message, ...]
    shape: Shape
    place: Place
    kind: Kind
    tiles: Array
    """One for each unit. A probability is stretched to run from −1 to 1."""
    names: tuple[str, ...]
    """Of the shown inputs or classes."""
    silent: Array
    """True for each unit whose weights are all 0."""
    has_width: bool
    skips: bool


@dataclass(frozen=True)
class Link:
    source: str
    target: str
    """Either may be folded away."""
    weights: Array | None = None
    """(shown targets, shown sources). The weights for one channel count as their mean."""
    fed: range | None = None
    """The target's units that the source feeds, if it is only some."""


@dataclass(frozen=True)
class Portrait:
    groups: dict[str, Group]
    links: tuple[Link, ...]
    folds: tuple[Fold, ...]
    by_class: bool
    """Whether bars stand for classes."""


def tile_kind(survey: Survey, node_id: str, inputs: int, filters: bool) -> Kind:
    """`inputs` is 1 or 2 for data on a line or a plane. `filters` prefers them to their maps."""
    facts = survey.facts[node_id]
    has_weights = any(parameter.role == "weight" for parameter in facts.parameters)
    if inputs:
        return "plane" if inputs == 2 else "curve"
    if is_image(facts.shape):
        return "weights" if filters and has_weights else "map"
    reads_picture = is_image(facts.site.input) and facts.site.input[0] in (1, 3)
    return "weights" if has_weights and reads_picture else "bars"


def input_names(dataset: Dataset) -> tuple[str, ...]:
    """Name each input after what it holds. Pixels have no names."""
    inputs, columns = dataset.encoder.inputs, dataset.raw.columns
    if not columns or is_image(inputs.encoded_shape) or len(columns) > MOST_NAMES:
        return ()
    return tuple(inputs.input_names(columns))


def bar_shares(dataset: Dataset, y: Array) -> Array:
    """Return (rows, bars), so that values times it are their means by class or by target."""
    if dataset.signature.task == "classification":
        bars, count = y, min(len(dataset.encoder.targets.labels), MOST_BARS)
    else:
        count = TARGET_BANDS
        bars = y[:, 0].argsort().argsort() * count // len(y)
    members = bars[:, None] == np.arange(count)
    return np.asarray(members / np.maximum(members.sum(axis=0), 1), np.float32)


def as_pictures(stacks: Array, in_colour: bool) -> Array:
    """Lay (units, channels, height, width) out as one picture a unit, channels side by side."""
    units, channels, height, width = stacks.shape
    if in_colour and channels == 3:
        return np.moveaxis(stacks, 1, -1)
    across = ceil(sqrt(channels))
    down = ceil(channels / across)
    padded = np.pad(stacks, ((0, 0), (0, across * down - channels), (0, 0), (0, 0)))
    grid = padded.reshape(units, down, across, height, width).transpose(0, 1, 3, 2, 4)
    return grid.reshape(units, down * height, across * width)


def weight_pictures(survey: Survey, node_id: str, weights: Array) -> Array:
    if weights.ndim == 2:
        weights = weights.reshape(len(weights), *survey.facts[node_id].site.input)
    return as_pictures(weights.copy(), survey.design.sources[node_id] == [INPUT])


def silencing(names: Mapping[str, object]) -> tuple[str, str] | None:
    """Name a node's last scale and shift, if it has any. A scale of 0 silences a unit."""
    prefix = "norm." if "norm.weight" in names else ""
    return (f"{prefix}weight", f"{prefix}bias") if "weight" in names else None


def group_of(
    survey: Survey,
    arrays: Mapping[str, Array],
    node_id: str,
    place: Place,
    kind: Kind,
    tiles: Array,
    names: tuple[str, ...],
) -> Group:
    node, facts = survey.design[node_id], survey.facts[node_id]
    units = slice(place.units.start, place.units.stop)
    silent = np.zeros(len(place.units), bool)
    if (keys := silencing({p.name: p for p in facts.trained})) and node_id != OUTPUT:
        silent |= ~arrays[f"{node_id}.{keys[0]}"][units].reshape(len(silent), -1).any(axis=1)
    return Group(
        node_id,
        node.title,
        (Message("bypassed"),) if node.bypassed else tuple(node.layer.caption(facts.site)),
        facts.shape,
        place,
        kind,
        tiles,
        names[units],
        silent,
        bool(node.layer.width_field),
        node.layer.skips(facts.site) and not node.bypassed,
    )


def between(survey: Survey, target: str, matrix: Array, rows: range, columns: range) -> Array:
    """Return the part of a node's weights, or of their gradient, that joins the shown units."""
    channels = survey.facts[target].site.input[0]
    grouped = matrix.reshape(len(matrix), channels, -1)
    return np.asarray(grouped[rows.start : rows.stop, columns.start : columns.stop].mean(axis=2))


def links_of(
    survey: Survey, arrays: Mapping[str, Array], places: Mapping[str, Place]
) -> tuple[Link, ...]:
    links, weighted = [], {node.id for node in survey.layers}
    for target, facts in survey.facts.items():
        sources, start = survey.design.sources[target], 0
        for source in sources[:1] if survey.design[target].bypassed else sources:
            shape, weights, fed = survey.facts[source].shape, None, None
            if target in weighted and source in places and target in places:
                matrix = arrays[f"{target}.weight"]
                weights = between(
                    survey, target, matrix, places[target].units, places[source].units
                )
            elif len(sources) > 1 and shape != facts.shape:
                count = shape[0] if is_image(facts.shape) else size(shape)
                fed = range(start, start := start + count)
            if source in places or target in places:
                links.append(Link(source, target, weights, fed))
    return tuple(links)


def with_maps(portrait: Portrait, trace: Trace) -> Portrait:
    """Fill in the feature maps, which belong to one example."""
    groups = dict(portrait.groups)
    for node_id, group in groups.items():
        if group.kind == "map":
            units = group.place.units
            maps = trace.nodes[node_id].stages[-1].values[units.start : units.stop]
            groups[node_id] = replace(group, tiles=maps)
    return replace(portrait, groups=groups)
