"""Names for layers on an axis."""

from collections.abc import Sequence

from engine.design.graph import OUTPUT, Design
from playground.widgets.text import say


def titles(design: Design, ids: Sequence[str]) -> list[str]:
    """A plot is a frame behind the design, so it may still show a layer that has been deleted."""
    return [say(design[i].title) if i in design else i for i in ids]


def numbers(design: Design, ids: Sequence[str]) -> list[str]:
    """Each layer's depth, since titles do not fit side by side."""
    return [say(design[i].title) if i == OUTPUT else str(depth + 1) for depth, i in enumerate(ids)]
