"""Pieces of a design: copying, pasting and repeating them."""

from collections.abc import Collection
from typing import Annotated, Self

from pydantic import Field, model_validator

from engine.design import edits
from engine.design.graph import MAX_NODES, OUTPUT, Design, Node, Wire
from engine.layers import HIDDEN_LAYERS
from engine.messages import InputError
from engine.settings import Settings


class Fragment(Settings):
    """Some nodes and the wires between them."""

    nodes: Annotated[tuple[Node, ...], Field(min_length=1, max_length=MAX_NODES)]
    wires: tuple[Wire, ...]
    """A wire from a node outside the fragment marks a place where the signal comes in."""

    @model_validator(mode="after")
    def _is_well_formed(self) -> Self:
        if any(node.layer.kind not in HIDDEN_LAYERS for node in self.nodes):
            raise ValueError("Input and Output cannot be copied")
        if not self.ids.issuperset(wire.target for wire in self.wires):
            raise ValueError("a wire leads out of the fragment")
        return self

    @property
    def ids(self) -> set[str]:
        return {node.id for node in self.nodes}

    @property
    def exit(self) -> str | None:
        """The last node, if the fragment has one way in and one way out and so fits in a chain."""
        feeders = {wire.source for wire in self.wires}
        last = self.ids - feeders
        fed = self.ids == {wire.target for wire in self.wires}
        return last.pop() if fed and len(last) == 1 and len(feeders - self.ids) == 1 else None


def copy(design: Design, node_ids: Collection[str]) -> Fragment:
    nodes = [node for node in design.order if node.id in node_ids and not node.is_end]
    if not nodes:
        raise InputError("Select the nodes first. Input and Output cannot be copied.")
    inside = {node.id for node in nodes}
    wires = [wire for wire in design.wires if wire.target in inside]
    # A loose first node is a way in as well.
    wires += [Wire("", node.id) for node in nodes if not design.sources[node.id]]
    return Fragment(nodes=tuple(nodes), wires=tuple(wires))


def paste(design: Design, fragment: Fragment, after: str = OUTPUT, times: int = 1) -> Design:
    """Splice copies into the chain after a node, or before Output.

    A fragment with several ways in or out is added unwired, for the user to connect.
    """
    edits.require_room(design, len(fragment.nodes) * times)
    fresh = {node.layer.kind: design.unused_ids(node.layer.kind) for node in fragment.nodes}
    at_end = after == OUTPUT
    start = next(iter(design.sources[OUTPUT]), None) if at_end else after
    feeder = start if (exit := fragment.exit) else None
    nodes: list[Node] = []
    wires: list[Wire] = []
    for _ in range(times):
        ids = {node.id: next(fresh[node.layer.kind]) for node in fragment.nodes}
        nodes += [node.changed(id=ids[node.id], position=None) for node in fragment.nodes]
        for old in fragment.wires:
            if source := ids.get(old.source, feeder):
                wires.append(Wire(source, ids[old.target]))
        feeder = ids[exit] if exit else None

    def passed_on(wire: Wire) -> Wire:
        moves = wire.target == OUTPUT if at_end else wire.source == start
        return Wire(feeder, wire.target) if feeder and moves else wire

    return edits.add_nodes(design, nodes, [*map(passed_on, design.wires), *wires])


def repeat(design: Design, node_ids: Collection[str], copies: int) -> Design:
    """Follow the nodes with `copies` more of themselves."""
    fragment = copy(design, node_ids)
    if fragment.exit is None and copies > 1:
        raise InputError("To repeat nodes, select a part with one way in and one way out.")
    return paste(design, fragment, fragment.exit or OUTPUT, copies)
