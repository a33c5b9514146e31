"""A design is a graph of nodes joined by wires. It may be unfinished, but never has a cycle."""

import re
from collections.abc import Iterable, Iterator, Sized
from functools import cached_property
from heapq import heappop, heappush
from itertools import count
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, field_validator, model_validator

from engine.layers import AnyLayer, Input, Layer, Output
from engine.messages import InputError, Message
from engine.settings import Settings

INPUT, OUTPUT = "input", "output"
MAX_NODES = 1000
MAX_WIRES = 20_000
TOO_MANY_NODES = Message("A design can have {limit:,} nodes at most.", limit=MAX_NODES)

Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]
Position = tuple[Coordinate, Coordinate]


class Node(Settings):
    id: Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,39}$")]
    """Never changes, and keys the node's arrays in a model file."""
    layer: AnyLayer
    name: Annotated[str, Field(max_length=80)] = ""
    position: Position | None = None
    """Where it was put by hand. None leaves it to the automatic layout."""
    bypassed: bool = False
    """Whether it passes its first input on untouched."""

    @property
    def title(self) -> Message:
        if self.name:
            return Message("{name}", name=self.name)
        label = Message(self.layer.label)
        if self.id == self.layer.kind:
            return label
        if numbered := re.fullmatch(rf"{self.layer.kind}(\d+)", self.id):
            return Message("{kind} {number}", kind=label, number=numbered[1])
        return Message("{name}", name=self.id)

    @property
    def is_end(self) -> bool:
        return self.id in (INPUT, OUTPUT)


class Wire(NamedTuple):
    source: str
    target: str


class Design(Settings):
    nodes: tuple[Node, ...] = (
        Node(id=INPUT, layer=Input()),
        Node(id=OUTPUT, layer=Output()),
    )
    wires: Annotated[tuple[Wire, ...], Field(max_length=MAX_WIRES)] = (Wire(INPUT, OUTPUT),)
    """The order of the wires into a node is the order of its inputs."""

    @field_validator("nodes", mode="before")
    @classmethod
    def _are_not_too_many(cls, nodes: Any) -> Any:
        """Asked first, since checking each of a huge number would take long."""
        if isinstance(nodes, Sized) and len(nodes) > MAX_NODES:
            raise InputError(TOO_MANY_NODES)
        return nodes

    @model_validator(mode="after")
    def _is_well_formed(self) -> Self:
        if "order" in vars(self):  # pydantic asks again whenever it is put into a project
            return self
        if len(self.by_id) != len(self.nodes):
            raise ValueError("two nodes have the same id")
        ends = {n.id: n.layer.kind for n in self.nodes if isinstance(n.layer, Input | Output)}
        if ends != {INPUT: INPUT, OUTPUT: OUTPUT} or self[INPUT].bypassed or self[OUTPUT].bypassed:
            raise ValueError("a design has one Input and one Output, with those words as their ids")
        if self.by_id.keys() & {"encoder", "history"}:
            raise ValueError("the ids 'encoder' and 'history' are kept for model files")
        for source, target in self.wires:
            if source not in self or target not in self or source == OUTPUT or target == INPUT:
                raise ValueError(f"no wire can run from {source} to {target}")
        if len(set(self.wires)) != len(self.wires):
            raise ValueError("a wire is listed twice")
        for node in self.nodes:
            if len(self.sources[node.id]) > 1 and not node.layer.joins:
                raise ValueError(f"{node.id} takes one input, but has several")
        if len(self.order) != len(self.nodes):
            raise ValueError("the wires form a loop")
        return self

    def __getitem__(self, node_id: str) -> Node:
        return self.by_id[node_id]

    def __contains__(self, node_id: str) -> bool:
        return node_id in self.by_id

    @cached_property
    def by_id(self) -> dict[str, Node]:
        return {node.id: node for node in self.nodes}

    @cached_property
    def sources(self) -> dict[str, list[str]]:
        """The nodes that feed each node."""
        return self._grouped((target, source) for source, target in self.wires)

    @cached_property
    def targets(self) -> dict[str, list[str]]:
        """The nodes that each node feeds."""
        return self._grouped(self.wires)

    def _grouped(self, pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {node_id: [] for node_id in self.by_id}
        for key, value in pairs:
            groups[key].append(value)
        return groups

    @cached_property
    def order(self) -> tuple[Node, ...]:
        """The nodes, each after all that feed it, and otherwise as listed."""
        places = {node.id: place for place, node in enumerate(self.nodes)}
        waiting = {node_id: len(sources) for node_id, sources in self.sources.items()}
        ready = [places[node_id] for node_id, inputs in waiting.items() if not inputs]
        ordered = []
        while ready:
            ordered.append(self.nodes[heappop(ready)])
            for target in self.targets[ordered[-1].id]:
                waiting[target] -= 1
                if not waiting[target]:
                    heappush(ready, places[target])
        return tuple(ordered)

    @cached_property
    def structure(self) -> tuple[object, ...]:
        """All that decides what the network computes: not names, not positions."""
        return tuple((n.id, n.layer, n.bypassed, *self.sources[n.id]) for n in self.order)

    @property
    def output(self) -> Output:
        layer = self[OUTPUT].layer
        assert isinstance(layer, Output)
        return layer

    def upstream(self, node_id: str) -> set[str]:
        """Return the node and all that feed it, however indirectly."""
        found, pending = {node_id}, [node_id]
        while pending:
            fresh = set(self.sources[pending.pop()]) - found
            found |= fresh
            pending += fresh
        return found

    def unused_ids(self, kind: str) -> Iterator[str]:
        return (f"{kind}{number}" for number in count(1) if f"{kind}{number}" not in self)

    def new_node(self, layer: Layer, position: Position | None = None) -> Node:
        return Node(id=next(self.unused_ids(layer.kind)), layer=layer, position=position)

    def with_nodes(self, replacements: Iterable[Node]) -> Design:
        """Return the design with new versions of some of its nodes."""
        new = {node.id: node for node in replacements}
        return self.changed(nodes=[new.get(node.id, node) for node in self.nodes])
