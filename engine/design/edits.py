"""Edits. Each returns the next design, or raises an InputError that says why it cannot."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from engine.design.graph import (
    INPUT,
    MAX_NODES,
    OUTPUT,
    TOO_MANY_NODES,
    Design,
    Node,
    Position,
    Wire,
)
from engine.layers.block import MAX_WIDTH
from engine.messages import InputError, Message


def require_room(design: Design, extra: int) -> None:
    if len(design.nodes) + extra > MAX_NODES:
        raise InputError(TOO_MANY_NODES)


def add_nodes(design: Design, nodes: Sequence[Node], wires: Iterable[Wire]) -> Design:
    """Return the design with more nodes, and with `wires` in place of all its wires."""
    require_room(design, len(nodes))
    # A stable sort keeps Output last in the file, where a reader looks for it.
    listed = sorted([*design.nodes, *nodes], key=lambda node: node.id == OUTPUT)
    return design.changed(nodes=listed, wires=list(wires))


def add_node(design: Design, node: Node) -> Design:
    """Add a node that is not wired to anything."""
    return add_nodes(design, [node], design.wires)


def insert_on_wire(design: Design, wire: Wire, node: Node) -> Design:
    """Splice `node` into `wire`."""
    if wire not in design.wires:
        raise InputError("That wire is no longer there.")
    wires = [Wire(node.id, wire.target) if old == wire else old for old in design.wires]
    return add_nodes(design, [node], [*wires, Wire(wire.source, node.id)])


def insert_after(design: Design, source: str, node: Node) -> Design:
    """Put `node` between `source` and all that it feeds. After Output means just before it."""
    if source == OUTPUT:
        return insert_before_output(design, node)
    wires = [Wire(node.id, old.target) if old.source == source else old for old in design.wires]
    return add_nodes(design, [node], [*wires, Wire(source, node.id)])


def insert_before_output(design: Design, node: Node) -> Design:
    if sources := design.sources[OUTPUT]:
        return insert_on_wire(design, Wire(sources[0], OUTPUT), node)
    return add_nodes(design, [node], [*design.wires, Wire(node.id, OUTPUT)])


def remove(design: Design, node_ids: Collection[str], wires: Collection[Wire] = ()) -> Design:
    """Remove nodes and wires. What a removed node fed is fed by its first input instead."""
    gone = set(node_ids) - {INPUT, OUTPUT}

    def survivor(source: str) -> str | None:
        while source in gone:
            if not design.sources[source]:
                return None
            source = design.sources[source][0]
        return source

    kept = [w for w in design.wires if w.target not in gone and w not in wires]
    healed = [Wire(source, wire.target) for wire in kept if (source := survivor(wire.source))]
    nodes = [node for node in design.nodes if node.id not in gone]
    return design.changed(nodes=nodes, wires=list(dict.fromkeys(healed)))


def refusal(design: Design, wire: Wire) -> Message | None:
    """Return why `wire` cannot be made, or None if it can."""
    names = {"source": design[wire.source].title, "target": design[wire.target].title}
    if wire.source == wire.target:
        return Message("A node cannot feed itself.")
    if wire.target == INPUT:
        return Message("Input takes the data, so nothing can feed it.")
    if wire.source == OUTPUT:
        return Message("Output is the end of the network, so it feeds nothing.")
    if wire in design.wires:
        return Message("{source} already feeds {target}.", **names)
    if wire.target in design.upstream(wire.source):
        return Message("That would make a loop: {target} comes before {source}.", **names)
    return None


def connect(design: Design, wire: Wire, replacing: Wire | None = None) -> Design:
    """Add a wire, or move one. A node that takes one input gives up the one that it had."""
    if wire == replacing:
        return design
    cut = remove(design, (), [replacing]) if replacing else design
    if reason := refusal(cut, wire):
        raise InputError(reason)
    if replacing and replacing.target == wire.target:
        return design.changed(wires=[wire if old == replacing else old for old in design.wires])
    joins = design[wire.target].layer.joins
    return cut.changed(wires=[*(w for w in cut.wires if joins or w.target != wire.target), wire])


def configure(design: Design, node_ids: Iterable[str], **changes: Any) -> Design:
    """Change settings on each of the nodes that has them."""
    nodes = []
    for node in (design[node_id] for node_id in node_ids):
        own = {name: changes[name] for name in changes.keys() & type(node.layer).model_fields}
        nodes.append(node.changed(layer=node.layer.changed(**own)))
    return design.with_nodes(nodes)


def resize(design: Design, widths: Mapping[str, int]) -> Design:
    """Set the units or filters of the nodes that have a width."""
    return design.with_nodes(
        node.changed(layer=node.layer.changed(**{node.layer.width_field: widths[node.id]}))
        for node in design.nodes
        if node.id in widths and node.layer.width_field
    )


def width_of(node: Node) -> int | None:
    return getattr(node.layer, node.layer.width_field) if node.layer.width_field else None


def stepped_width(width: int, steps: int) -> int:
    """Return the width some clicks away: by ones up to 8, then 12, 16, 24, 32, 48, 64 and so on."""
    for _ in range(abs(steps)):
        below = width if steps > 0 else width - 1
        stride = 1 if below < 8 else 2 ** (below.bit_length() - 2)
        width = max(1, (below // stride + (steps > 0)) * stride)
    return min(width, MAX_WIDTH)


def move(design: Design, positions: Mapping[str, Position]) -> Design:
    return design.with_nodes(design[i].changed(position=at) for i, at in positions.items())


def arrange(design: Design) -> Design:
    """Hand every node back to the automatic layout."""
    return design.with_nodes(node.changed(position=None) for node in design.nodes if node.position)


def rename(design: Design, node_id: str, name: str) -> Design:
    return design.with_nodes([design[node_id].changed(name=" ".join(name.split()))])


def bypass(design: Design, node_ids: Iterable[str], bypassed: bool) -> Design:
    nodes = (design[node_id] for node_id in node_ids)
    return design.with_nodes(node.changed(bypassed=bypassed) for node in nodes if not node.is_end)
