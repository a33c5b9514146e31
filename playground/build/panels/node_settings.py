"""Changing one setting on many nodes, which the inspector and the Network panel both do."""

from collections.abc import Callable, Iterable
from typing import Any

from engine.design.edits import stepped_width
from engine.design.graph import Node
from engine.layers import LAYERS
from playground.state.document import Document
from playground.widgets.text import tr

WIDTH_STEPPING = {kind.width_field: stepped_width for kind in LAYERS.values() if kind.width_field}


def change_nodes(
    document: Document, nodes: Iterable[Node], name: str, change: Callable[[Any], Any]
) -> None:
    having = [node for node in nodes if name in type(node.layer).model_fields]
    changed = [
        n.changed(layer=n.layer.changed(**{name: change(getattr(n.layer, name))})) for n in having
    ]
    if having:
        setting = tr(type(having[0].layer).model_fields[name].title or name)
        document.edit_design(
            tr("Set {setting}", setting=setting), document.design.with_nodes(changed)
        )
