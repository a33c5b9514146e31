"""A model file lists its nodes in the order of computing, with nothing left to work out."""

from engine.design.graph import Design, Node
from engine.layers import Conv, Pool
from engine.settings import Settings


class AsDrawn(Settings):
    """What it takes to get the person's own design back."""

    order: tuple[str, ...] = ()
    automatic: tuple[str, ...] = ()
    """The nodes whose padding or stride follows their other settings."""


def _automatic(node: Node) -> dict[str, int]:
    if isinstance(node.layer, Conv):
        return {"padding": node.layer.kernel // 2}
    return {"stride": node.layer.window} if isinstance(node.layer, Pool) else {}


def spelled_out(design: Design) -> tuple[Design, AsDrawn]:
    nodes, automatic = [], []
    for node in design.order:
        if blanks := {k: v for k, v in _automatic(node).items() if getattr(node.layer, k) is None}:
            automatic.append(node.id)
        nodes.append(node.changed(layer=node.layer.changed(**blanks)))
    drawn = AsDrawn(order=tuple(node.id for node in design.nodes), automatic=tuple(automatic))
    return design.changed(nodes=tuple(nodes)), drawn


def as_drawn(design: Design, drawn: AsDrawn) -> Design:
    places, nodes = {node_id: place for place, node_id in enumerate(drawn.order)}, []
    for node in sorted(design.nodes, key=lambda node: places.get(node.id, 0)):
        blanks = dict.fromkeys(_automatic(node) if node.id in drawn.automatic else ())
        nodes.append(node.changed(layer=node.layer.changed(**blanks)))
    return design.changed(nodes=tuple(nodes))
