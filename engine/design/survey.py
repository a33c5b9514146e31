"""Shapes, counts and problems of a design. Nothing is allocated, so it runs on every edit."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from engine.design.graph import INPUT, OUTPUT, Design, Node
from engine.design.problems import Problem, layer_problem, shape_problem, wiring_problems
from engine.layers import Layer
from engine.layers.base import Note, Parameter, ShapeError, Site
from engine.layers.block import Weighted
from engine.shapes import Shape, Signature, size

BYTES_PER_VALUE = 4


@dataclass(frozen=True)
class Facts:
    """What follows from a layer's settings and inputs."""

    site: Site
    shape: Shape
    parameters: tuple[Parameter, ...] = ()
    multiply_adds: int = 0
    buffered_values: int = 0
    notes: tuple[Note, ...] = ()

    @cached_property
    def trained(self) -> tuple[Parameter, ...]:
        return tuple(p for p in self.parameters if p.role != "statistic")

    @cached_property
    def count(self) -> int:
        return sum(size(parameter.shape) for parameter in self.trained)

    @property
    def arithmetic(self) -> str:
        """The count as a sum, such as '16 × 32 + 32 + 2 × 32'."""
        terms: list[str] = []
        for previous, parameter in zip((None, *self.trained), self.trained, strict=False):
            count = f"{size(parameter.shape):,}"
            if parameter.role == "weight":
                terms.append(" × ".join(f"{n:,}" for n in reversed(parameter.shape)))
            elif previous and previous.initial == 1 and terms[-1] == count:
                terms[-1] = f"2 × {count}"  # a norm's scale and its shift
            else:
                terms.append(count)
        return " + ".join(terms)


@lru_cache(maxsize=4096)
def _facts(layer: Layer, site: Site) -> Facts:
    return Facts(
        site,
        layer.output_shape(site),
        tuple(layer.parameters(site)),
        layer.multiply_adds(site),
        layer.buffered_values(site),
        tuple(layer.notes(site)),
    )


class Survey:
    """A design measured against its data. Without a signature, only the wiring is checked."""

    def __init__(self, design: Design, signature: Signature | None) -> None:
        self.design = design
        self.signature = signature
        self.facts: dict[str, Facts] = {}
        """By node id, in order. A node whose shape cannot be known is absent."""
        found = [p for node in design.order for p in self._measure(node)] if signature else []
        shapes = {node_id: facts.shape for node_id, facts in self.facts.items()}
        self.problems: list[Problem] = wiring_problems(design, shapes) + found

    def _measure(self, node: Node) -> list[Problem]:
        assert self.signature
        sources = self.design.sources[node.id]
        if node.id == INPUT:
            inputs: tuple[Shape, ...] = (self.signature.input_shape,)
        elif sources and all(source in self.facts for source in sources):
            inputs = tuple(self.facts[source].shape for source in sources)
        else:
            return []
        site = Site(inputs, self.signature)
        if node.bypassed:
            self.facts[node.id] = Facts(site, site.input)
            return []
        try:
            facts = self.facts[node.id] = _facts(node.layer, site)
        except ShapeError as error:
            return [shape_problem(self.design, node, site, error)]
        return [layer_problem(node, note, blocking=False) for note in facts.notes]

    @cached_property
    def parameters(self) -> int:
        return sum(facts.count for facts in self.facts.values())

    @property
    def parameter_shapes(self) -> set[tuple[str, str, Shape]]:
        """Two surveys with the same ones can take each other's weights."""
        return {(i, p.name, p.shape) for i, facts in self.facts.items() for p in facts.parameters}

    @property
    def multiply_adds(self) -> int:
        return sum(facts.multiply_adds for facts in self.facts.values())

    @property
    def weight_bytes(self) -> int:
        return self.parameters * BYTES_PER_VALUE

    @property
    def buffered_values(self) -> int:
        return sum(facts.buffered_values for facts in self.facts.values())

    @cached_property
    def layers(self) -> list[Node]:
        """The nodes with weights, in order. Their number is the network's depth."""
        weighted = (n for n in self.design.order if isinstance(n.layer, Weighted))
        return [node for node in weighted if not node.bypassed]

    @property
    def outputs(self) -> int:
        return self.facts[OUTPUT].shape[0]

    @property
    def head(self) -> str:
        assert self.signature
        return self.design.output.head_for(self.signature)

    @cached_property
    def batch_normalised(self) -> list[Node]:
        return [n for n in self.design.order if n.layer.uses_batch_statistics() and not n.bypassed]
