"""What is wrong with a design, in a learner's words, and the repair where one is obvious."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from engine.design import edits
from engine.design.graph import INPUT, OUTPUT, Design, Node, Wire
from engine.layers import Concat
from engine.layers.base import Note, ShapeError, Site
from engine.layers.block import MAX_WIDTH, Weighted
from engine.messages import Message
from engine.shapes import Shape


@dataclass(frozen=True)
class Repair:
    label: Message
    edit: Callable[[Design], Design] | None = None
    training: Mapping[str, object] | None = None
    """Training settings to change."""


@dataclass(frozen=True)
class Problem:
    kind: str
    node: str | None
    message: Message
    repair: Repair | None = None
    blocking: bool = True
    """Whether it prevents training. It never prevents editing or saving."""


def layer_problem(node: Node, note: Note, blocking: bool) -> Problem:
    repair = None
    if note.repair:
        label, changes = note.repair
        repair = Repair(label, partial(edits.configure, node_ids=[node.id], **changes))
    return Problem(note.kind, node.id, note.message.with_values(node=node.title), repair, blocking)


def shape_problem(design: Design, node: Node, site: Site, error: ShapeError) -> Problem:
    sources = design.sources[node.id]
    first, other = design[sources[0]], design[sources[error.other]]
    problem = layer_problem(node, error.note, blocking=True)
    repair = problem.repair or _removal(node)
    if error.other:
        repair = _equal_widths(design, node, (first, site.input), (other, site.inputs[error.other]))
    message = problem.message.with_values(first=first.title, other=other.title)
    return Problem(problem.kind, node.id, message, repair)


def _equal_widths(design: Design, join: Node, *sides: tuple[Node, Shape]) -> Repair:
    """Widen or narrow the later side to match the earlier; failing that, concatenate."""
    later, earlier = sorted(sides, key=lambda side: -design.order.index(side[0]))
    for (node, shape), (other, wanted) in ((later, earlier), (earlier, later)):
        fits = shape[1:] == wanted[1:] and wanted[0] <= MAX_WIDTH
        if fits and edits.width_of(node) and not node.bypassed and not _widens(design, node, other):
            label = Message("Make {node} {width} wide", node=node.title, width=wanted[0])
            return Repair(label, partial(edits.resize, widths={node.id: wanted[0]}))
    return Repair(Message("Use Concat"), partial(_replace_with_concat, node_id=join.id))


def _widens(design: Design, node: Node, other: Node) -> bool:
    """Whether the width of `other` follows that of `node`, so that resizing cannot catch it up."""
    pending, seen = [other], {other.id}
    while pending:
        if (current := pending.pop()) is node:
            return True
        if current.bypassed or not edits.width_of(current):
            fresh = set(design.sources[current.id]) - seen
            seen |= fresh
            pending += [design[source] for source in fresh]
    return False


def _replace_with_concat(design: Design, node_id: str) -> Design:
    old = design[node_id]
    new = design.new_node(Concat(), old.position).changed(name=old.name)
    return design.changed(
        nodes=[new if node is old else node for node in design.nodes],
        wires=[[new.id if end == old.id else end for end in wire] for wire in design.wires],
    )


def _removal(node: Node) -> Repair:
    label = Message("Remove {node}", node=node.title)
    return Repair(label, partial(edits.remove, node_ids=[node.id]))


def _connection(design: Design, source: str, target: str) -> Repair | None:
    wire = Wire(source, target)
    if edits.refusal(design, wire):
        return None
    label = Message(
        "Connect {source} to {target}", source=design[source].title, target=design[target].title
    )
    return Repair(label, partial(edits.connect, wire=wire))


def wiring_problems(design: Design, shapes: Mapping[str, Shape]) -> list[Problem]:
    unfed = [n.id for n in design.order if n.id != INPUT and not design.sources[n.id]]
    unused = [n.id for n in design.order if n.id != OUTPUT and not design.targets[n.id]]
    alone = set(unfed) & set(unused)
    starts, ends = ([i for i in ids if i not in alone] for ids in (unfed, unused))
    gap = _connection(design, ends[0], starts[0]) if len(starts) == len(ends) == 1 else None

    problems = []
    for node in design.order:
        if node.id in alone:
            message = Message(
                "{node} is not connected. Drop it on a wire, or drag wires to its two dots.",
                node=node.title,
            )
            repair = Repair(Message("Put it before Output"), partial(_splice_in, node_id=node.id))
            problems.append(Problem("loose", node.id, message, repair))
        elif node.id in starts:
            message = Message("Nothing feeds {node}. Drag a wire to its left dot.", node=node.title)
            problems.append(Problem("no-input", node.id, message, gap))
        elif node.id in ends and not gap:
            message = Message(
                "{node} leads nowhere. Drag a wire from its right dot towards Output.",
                node=node.title,
            )
            removal = None if node.is_end or starts else _removal(node)
            problems.append(Problem("dead-end", node.id, message, removal))
        elif node.layer.joins and not node.bypassed and len(design.sources[node.id]) == 1:
            message = Message(
                "{node} needs a second input. Drag a wire to it from an earlier node.",
                node=node.title,
            )
            problems.append(Problem("one-input", node.id, message, _skip(design, node, shapes)))
    return problems + _perceptron_problems(design)


def _splice_in(design: Design, node_id: str) -> Design:
    node = design[node_id].changed(position=None)
    return edits.insert_before_output(edits.remove(design, [node_id]), node)


def _skip(design: Design, join: Node, shapes: Mapping[str, Shape]) -> Repair | None:
    """Offer the nearest earlier node that fits as the join's second input."""
    source = first = design.sources[join.id][0]
    while design.sources[source]:
        source = design.sources[source][0]
        if isinstance(join.layer, Concat) or shapes.get(source) == shapes.get(first):
            return _connection(design, source, join.id)
    return None


def _perceptron_problems(design: Design) -> list[Problem]:
    if design.output.head != "step":
        return []
    if not any(
        isinstance(n.layer, Weighted) and not (n.is_end or n.bypassed) for n in design.nodes
    ):
        return []
    message = Message(
        "{node} ends in a step, which has no slope, so no gradient reaches the hidden layers. "
        "The perceptron rule trains {node} alone."
    )
    note = Note("step-blocks-gradient", message, (Message("Use a smooth output"), {"head": "auto"}))
    return [layer_problem(design[OUTPUT], note, blocking=False)]
