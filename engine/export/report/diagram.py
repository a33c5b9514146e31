"""The network as a column of boxes. Wires that pass a box by bow out to the right."""

from engine.design.graph import INPUT, Node
from engine.design.survey import Survey
from engine.export.flow import runs_of, steps_of
from engine.export.report.markup import Markup, svg, tag, words
from engine.messages import Message
from engine.shapes import shape_text

WIDTH, HEIGHT, PITCH = 440, 50, 72
BOW, WIDEST_BOW = 22, 160
LONGEST_TITLE = 40


def _title(nodes: list[Node]) -> str:
    first, last = nodes[0].title, nodes[-1].title
    several = Message("{count} × ({first} to {last})", count=len(nodes), first=first, last=last)
    text = words(several if len(nodes) > 1 else first)
    return text if len(text) <= LONGEST_TITLE else text[: LONGEST_TITLE - 1] + "…"


def _box(survey: Survey, nodes: list[Node], top: int) -> Markup:
    layer, facts = nodes[0].layer, survey.facts[nodes[0].id]
    caption = " · ".join(map(words, layer.caption(facts.site)))
    count = Message("{count:,} parameters", count=facts.count * len(nodes)) if facts.count else ""
    right = {"x": WIDTH - 12, "text_anchor": "end"}
    return tag(
        "g",
        tag("rect", x=1, y=top, width=WIDTH - 1, height=HEIGHT, rx=8, class_=layer.family),
        tag("text", _title(nodes), x=14, y=top + (21 if caption else 30), class_="name"),
        tag("text", caption, x=14, y=top + 39),
        tag("text", shape_text(facts.shape), y=top + (21 if count else 30), class_="name", **right),
        tag("text", count, y=top + 39, **right),
    )


def _wire(source: int, target: int) -> Markup:
    start, end = source * PITCH + 1, target * PITCH + 1
    if target == source + 1:
        path = f"M{WIDTH // 2} {start + HEIGHT}V{end}m-4 -6l4 6l4 -6"
    else:
        start, end = start + HEIGHT * 2 // 3, end + HEIGHT // 3
        far = WIDTH + min(BOW * (target - source), WIDEST_BOW)
        path = f"M{WIDTH} {start}C{far} {start} {far} {end} {WIDTH} {end}m7 -5l-7 5l7 3"
    return tag("path", d=path, class_="wire")


def diagram(survey: Survey) -> Markup:
    runs = runs_of(steps_of(survey))
    boxes = [[survey.design[INPUT]], *([step.node for step in run] for run in runs)]
    place = {nodes[-1].id: index for index, nodes in enumerate(boxes)}
    wires = [(place[source], row) for row, run in enumerate(runs, 1) for source in run[0].sources]
    bowed = any(target > source + 1 for source, target in wires)
    return svg(
        Message("The network, from Input down to Output"),
        WIDTH + 2 + WIDEST_BOW * bowed,
        (len(boxes) - 1) * PITCH + HEIGHT + 2,
        *(_wire(*wire) for wire in wires),
        *(_box(survey, nodes, index * PITCH + 1) for index, nodes in enumerate(boxes)),
    )
