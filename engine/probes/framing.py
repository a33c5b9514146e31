"""Which nodes and units of a network a picture has room for, and in which columns."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.design.survey import Survey

FEWEST_COLUMNS = 6


@dataclass(frozen=True)
class Framing:
    rows: int = 10
    columns: int = 9
    focus: str = ""
    """A node that must not be folded away."""
    firsts: tuple[tuple[str, int], ...] = ()
    """The first unit to show, for each node that is not shown from its start."""


class Place(NamedTuple):
    column: int
    units: range


class Fold(NamedTuple):
    """A column that stands for several."""

    column: int
    nodes: tuple[str, ...]


def frame(survey: Survey, framing: Framing) -> tuple[dict[str, Place], tuple[Fold, ...]]:
    """Each node stands one column after its furthest source, so branches run side by side."""
    depths: dict[str, int] = {}
    levels: dict[int, list[str]] = {}
    for node_id in survey.facts:
        depth = 1 + max((depths[source] for source in survey.design.sources[node_id]), default=-1)
        depths[node_id] = depth
        levels.setdefault(depth, []).append(node_id)
    shown = _shown_depths(len(levels), framing.columns, depths.get(framing.focus, 0))

    places: dict[str, Place] = {}
    folds: list[Fold] = []
    firsts, column = dict(framing.firsts), 0
    for before, depth in zip([-1, *shown], shown, strict=False):
        if hidden := [node_id for d in range(before + 1, depth) for node_id in levels[d]]:
            folds.append(Fold(column, tuple(hidden)))
            column += 1
        sharing = len(levels[depth])
        room = max((framing.rows - 2 * (sharing - 1)) // sharing, 1)  # each has a heading
        for node_id in levels[depth]:
            count = survey.facts[node_id].shape[0]
            # A whole layer needs no pager, and the ends are worth squeezing in.
            spare = 0 if sharing > 1 else room // 3 if survey.design[node_id].is_end else 1
            fitting = count if count <= room + spare else room
            first = firsts.get(node_id, _first_of_source(survey, places, node_id))
            first = max(min(first, count - fitting), 0)
            places[node_id] = Place(column, range(first, first + fitting))
        column += 1
    return places, tuple(folds)


def _first_of_source(survey: Survey, places: dict[str, Place], node_id: str) -> int:
    """A node that only passes units on shows the same ones as the node before it."""
    sources = survey.design.sources[node_id]
    passes_on = sources and sources[0] in places and not survey.facts[node_id].multiply_adds
    return places[sources[0]].units.start if passes_on else 0


def _shown_depths(count: int, columns: int, focus: int) -> list[int]:
    """Keep both ends and the stretch that holds `focus`. Stretches overlap by one layer."""
    columns = max(columns, FEWEST_COLUMNS)
    if count <= columns:
        return list(range(count))
    if focus < columns - 2:
        return [*range(columns - 2), count - 1]
    if focus > count - columns + 2:
        return [0, *range(count - columns + 2, count)]
    length = columns - 4
    start = focus - 1 - (focus - columns + 2) % (length - 1)
    if start + length >= count - 2:
        return [0, *range(count - columns + 2, count)]
    return [0, *range(start, start + length), count - 1]
