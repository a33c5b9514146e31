"""Treating a design as a stack of hidden layers, as the Network panel and the command line do."""

from collections.abc import Collection, Sequence
from itertools import islice, pairwise
from typing import Any

from engine.design import edits, fragments
from engine.design.graph import INPUT, OUTPUT, Design, Node, Wire
from engine.layers import Conv, Dense, Layer, Output, Pool
from engine.layers.block import Block
from engine.messages import InputError


def chain(layers: Sequence[Layer], output: Output | None = None) -> Design:
    """Return Input, the layers and Output in a row, named dense1, dense2 and so on."""
    empty = Design()
    ids = {layer.kind: empty.unused_ids(layer.kind) for layer in layers}
    nodes = [Node(id=next(ids[layer.kind]), layer=layer) for layer in layers]
    path = [INPUT, *(node.id for node in nodes), OUTPUT]
    design = edits.add_nodes(empty, nodes, (Wire(*pair) for pair in pairwise(path)))
    return design.with_nodes([Node(id=OUTPUT, layer=output)]) if output else design


def stack(hidden: Sequence[int | Layer] = (), conv: Sequence[int] = (), **settings: Any) -> Design:
    """Return convolutions, each followed by max pooling, then dense layers of the given widths.

    `settings` are those of Dense and Output, such as activation="tanh", and apply throughout.
    """
    if not all(
        isinstance(each, Collection) and not isinstance(each, str) for each in (hidden, conv)
    ):
        raise InputError("Give the layers as a list, as in hidden=[64, 32].")
    layers: list[Layer] = []
    for filters in conv:
        layers += [Conv.checked(filters=filters), Pool()]
    layers += [each if isinstance(each, Layer) else Dense.checked(units=each) for each in hidden]
    return restyle(chain(layers), **settings)


def blocks(design: Design) -> list[Node]:
    """Return the Dense and Conv nodes, in order."""
    return [node for node in design.order if isinstance(node.layer, Block)]


def dense_layers(design: Design) -> list[Node]:
    return [node for node in design.order if isinstance(node.layer, Dense)]


def restyle(design: Design, /, **settings: Any) -> Design:
    """Change settings on every layer with weights, and leave stand-alone nodes as they are."""
    if unknown := settings.keys() - Dense.model_fields - Output.model_fields.keys():
        raise InputError("There is no setting called {name} here.", name=min(unknown))
    return edits.configure(design, [*(node.id for node in blocks(design)), OUTPUT], **settings)


def set_depth(design: Design, depth: int) -> Design:
    """Add or remove Dense layers at the end. Named and hand-wired ones are never removed."""
    layers = dense_layers(design)
    if depth > len(layers):
        last = layers[-1].layer if layers else Dense()
        plain = fragments.Fragment(nodes=(Node(id="new", layer=last),), wires=(Wire("", "new"),))
        return fragments.paste(design, plain, _end_of_stack(design), depth - len(layers))
    spare = [node.id for node in reversed(layers) if _is_plain(design, node)]
    if len(spare) < len(layers) - depth:
        raise InputError(
            "{count} of the hidden layers were named or wired by hand. "
            "Delete those on the canvas if you want fewer.",
            count=len(layers) - len(spare),
        )
    return edits.remove(design, list(islice(spare, len(layers) - depth)))


def _end_of_stack(design: Design) -> str:
    """New layers go before Output, unless it is loose and there is a last layer to follow."""
    layers = dense_layers(design)
    return layers[-1].id if layers and not design.sources[OUTPUT] else OUTPUT


def _is_plain(design: Design, node: Node) -> bool:
    """Whether the node is unnamed, and a mere link that ends or starts no branch."""
    sources, targets = design.sources[node.id], design.targets[node.id]
    if node.name or len(sources) != 1 or len(targets) != 1:
        return False
    return not design[targets[0]].layer.joins
