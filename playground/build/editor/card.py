"""What a node shows. It is a plain value, so an item repaints only when its card changes."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.design import edits
from engine.design.graph import INPUT, Node
from engine.design.problems import Problem
from engine.design.survey import Facts
from engine.layers.block import Block, Weighted
from engine.shapes import shape_text
from playground.widgets.text import say, tr


@dataclass(frozen=True)
class NodeCard:
    title: str
    family: str
    figure: str
    caption: str
    footer: str
    resizable: bool
    bypassed: bool
    skips: bool
    """Whether it adds its own input to its output."""
    trouble: str
    """A few words on what blocks training here."""
    tooltip: str


def _trouble(kind: str) -> str:
    words = {
        "loose": tr("Not connected"),
        "no-input": tr("Nothing feeds it"),
        "dead-end": tr("Leads nowhere"),
        "one-input": tr("Needs a second input"),
        "unequal-shapes": tr("Its inputs differ in shape"),
        "needs-image": tr("Needs an image"),
        "image-too-small": tr("The image is too small"),
        "batch-of-one": tr("Needs a batch of 2 or more"),
        "too-large": tr("Too large for memory"),
        "no-data": tr("No data to train on"),
    }
    return words.get(kind, tr("Does not suit the data"))


def _skips(node: Node, facts: Facts | None) -> bool:
    if node.bypassed or not isinstance(node.layer, Block):
        return False
    return node.layer.skips(facts.site) if facts else node.layer.skip


def card_for(node: Node, facts: Facts | None, problems: Sequence[Problem], source: str) -> NodeCard:
    """`source` names the data, for Input."""
    width = edits.width_of(node)
    caption = [say(word) for word in node.layer.caption(facts.site if facts else None)]
    count = facts.count if facts else None
    if node.id == INPUT:
        caption, footer = [source], tr("from the data")
    elif node.bypassed:
        footer = tr("bypassed")
    elif count:
        footer = tr("1 parameter") if count == 1 else tr("{count:,} parameters", count=count)
    else:
        footer = "" if isinstance(node.layer, Weighted) else tr("no parameters")
    blocking = [problem.kind for problem in problems if problem.blocking]
    lines = [say(problem.message) for problem in problems] or [tr(node.layer.summary)]
    return NodeCard(
        title=say(node.title),
        family=node.layer.family,
        figure=str(width) if width else shape_text(facts.shape) if facts else "?",
        caption=" · ".join(caption),
        footer=footer,
        resizable=width is not None,
        bypassed=node.bypassed,
        skips=_skips(node, facts),
        trouble=_trouble(blocking[0]) if blocking else "",
        tooltip="\n".join([say(node.title), *lines]),
    )
