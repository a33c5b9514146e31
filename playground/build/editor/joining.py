"""What a new wire may mean when it ends on a node that already has its one input."""

from collections.abc import Callable
from functools import partial

from engine.design import edits
from engine.design.graph import OUTPUT, Design, Wire
from engine.design.survey import Survey
from engine.layers import Add, Concat, Layer
from playground.widgets.text import say, tr

Edit = Callable[[Design], Design]


def is_taken(design: Design, node_id: str) -> bool:
    return bool(design.sources[node_id]) and not design[node_id].layer.joins


def _join_before(wire: Wire, layer: Layer, design: Design) -> Design:
    node, old = design.new_node(layer), Wire(design.sources[wire.target][0], wire.target)
    return edits.connect(edits.insert_on_wire(design, old, node), Wire(wire.source, node.id))


def _add_after(wire: Wire, design: Design) -> Design:
    node = design.new_node(Add())
    return edits.connect(edits.insert_after(design, wire.target, node), Wire(wire.source, node.id))


def meanings(survey: Survey, wire: Wire) -> dict[str, Edit]:
    """A skip ends where the shapes agree. If nowhere, its Add then offers the repair."""
    design, (source, target) = survey.design, wire
    old, shapes = design.sources[target][0], {i: f.shape for i, f in survey.facts.items()}
    target_name, old_name = say(design[target].title), say(design[old].title)
    fits_after = target != OUTPUT and source in shapes and shapes[source] == shapes.get(target)
    found: dict[str, Edit] = {}
    if shapes.get(source) == shapes.get(old) or not fits_after:
        text = tr("Skip: add it to what goes into {target}", target=target_name)
        found[text] = partial(_join_before, wire, Add())
    if fits_after:
        text = tr("Skip: add it to what comes out of {target}", target=target_name)
        found[text] = partial(_add_after, wire)
    text = tr("Concatenate it with {old}", old=old_name)
    found[text] = partial(_join_before, wire, Concat())
    text = tr("Replace the wire from {old}", old=old_name)
    found[text] = partial(edits.connect, wire=wire)
    return found
