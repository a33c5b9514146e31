"""Where nodes go: in columns by depth, with branches in lanes and long chains wrapped into rows."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from math import ceil, dist

from engine.design.graph import INPUT, OUTPUT, Design, Position

WIDTH, HEIGHT = 140, 150
COLUMN, LANE, GUTTER = WIDTH + 46, HEIGHT + 28, 24
ARC = 24
"""How far a layer's own skip rises above it."""
ROW_LENGTHS = (6, 8, 10, 14, 18, 26, 36, 56)
CANVAS_ASPECT = 3.2


def arrange(design: Design) -> dict[str, Position]:
    """Return each node's top left corner.

    A hand-placed node keeps its slot in the grid, so that moving it leaves the others in place.
    """
    columns = _columns(design)
    lanes = _lanes(design, columns)
    length = _row_length(max(columns.values()) + 1, max(lanes.values()) + 1)
    depths: dict[int, int] = defaultdict(int)
    for node_id, column in columns.items():
        depths[column // length] = max(depths[column // length], lanes[node_id] + 1)
    tops, top = {}, 0
    for row in sorted(depths):
        tops[row] = top
        top += depths[row] * LANE + GUTTER

    slots = {
        node_id: (column % length * COLUMN, tops[column // length] + lanes[node_id] * LANE)
        for node_id, column in columns.items()
    }
    placed = {node.id: node.position for node in design.nodes if node.position}
    positions: dict[str, Position] = {**slots, **placed}
    obstacles = list(placed.values())
    vacated = [slots[node_id] for node_id in placed if node_id in slots]
    for node_id, slot in slots.items() if placed else ():
        if node_id not in placed and _overlaps(*slot, obstacles):
            del positions[node_id]
            positions[node_id] = _free_place(slot, vacated, list(positions.values()))
    return positions


def _free_place(slot: Position, vacated: Sequence[Position], taken: list[Position]) -> Position:
    """Return the nearest free place: above or below the slot, or where a placed node was."""
    lanes = ((slot[0], slot[1] + side * n * LANE) for n in count(1) for side in (1, -1))
    free = [next(place for place in lanes if not _overlaps(*place, taken))]
    free += [place for place in vacated if not _overlaps(*place, taken)]
    return min(free, key=lambda place: dist(place, slot))


def _overlaps(x: float, y: float, others: list[Position]) -> bool:
    return any(abs(x - left) < WIDTH and abs(y - top) < HEIGHT for left, top in others)


def _columns(design: Design) -> dict[str, int]:
    """A node stands after all that feed it. Pieces cut off from Input follow in turn."""
    columns: dict[str, int] = {}
    leads_out = design.upstream(OUTPUT)
    unfed = [node.id for node in design.order if not design.sources[node.id]]
    alone = [i for i in unfed if not design.targets[i] and not design[i].is_end]
    for start in sorted(set(unfed) - set(alone), key=lambda i: (i != INPUT, i in leads_out, i)):
        joined = [columns[target] for target in design.targets[start] if target in columns]
        after_all = 0 if OUTPUT in columns else max(columns.values(), default=-1) + 1
        columns[start] = max(min(joined) - 1, 0) if joined else after_all
        for node in design.order:
            if before := [columns[s] for s in design.sources[node.id] if s in columns]:
                columns[node.id] = max(before) + 1
    waiting = (node_id for node_id in alone if not design[node_id].position)
    return columns | {node_id: index % ROW_LENGTHS[0] for index, node_id in enumerate(waiting)}


def _lanes(design: Design, columns: dict[str, int]) -> dict[str, int]:
    """A node keeps to the highest lane among its sources, or else takes the next free one."""
    lanes: dict[str, int] = {}
    taken: set[tuple[int, int]] = set()
    for node in sorted(design.order, key=lambda n: not (design.sources[n.id] or n.is_end)):
        if node.id in columns:
            lane = min((lanes[s] for s in design.sources[node.id] if s in lanes), default=0)
            while (columns[node.id], lane) in taken:
                lane += 1
            lanes[node.id] = lane
            taken.add((columns[node.id], lane))
    return lanes


def _row_length(columns: int, lanes: int) -> int:
    """Choose the length that lets the graph be shown largest. The few choices keep it steady."""

    def extent(length: int) -> float:
        height = ceil(columns / length) * (lanes * LANE + GUTTER)
        return max(min(length, columns) * COLUMN, height * CANVAS_ASPECT)

    return min(ROW_LENGTHS, key=extent)
