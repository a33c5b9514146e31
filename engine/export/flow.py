"""A design as the exporters read it: the nodes that do work, in order, with their true sources."""

from collections import Counter
from dataclasses import dataclass

from engine.design.graph import INPUT, Node
from engine.design.survey import Facts, Survey
from engine.messages import InputError

SHORTEST_RUN = 3


@dataclass(frozen=True)
class Step:
    node: Node
    facts: Facts
    sources: tuple[str, ...]
    """The nodes whose values it reads, looking through bypassed ones."""


def steps_of(survey: Survey) -> list[Step]:
    """Return a step for each node after Input that is not bypassed."""
    for problem in survey.problems:
        if problem.blocking:
            raise InputError(problem.message)
    steps, origin = [], {INPUT: INPUT}
    for node_id, facts in survey.facts.items():
        if node_id != INPUT:
            node = survey.design[node_id]
            sources = tuple(origin[source] for source in survey.design.sources[node_id])
            origin[node_id] = sources[0] if node.bypassed else node_id
            if not node.bypassed:
                steps.append(Step(node, facts, sources))
    return steps


def uses_of(steps: list[Step]) -> Counter[str]:
    return Counter(source for step in steps for source in step.sources)


def runs_of(steps: list[Step]) -> list[list[Step]]:
    """Group equal layers that follow each other in a line. Any other step is a run of one."""
    uses = uses_of(steps)

    def repeats(last: Step, step: Step) -> bool:
        in_line = step.sources == (last.node.id,) and uses[last.node.id] == 1
        return in_line and (step.node.layer, step.facts.site) == (last.node.layer, last.facts.site)

    groups: list[list[Step]] = []
    for step in steps:
        if groups and repeats(groups[-1][-1], step):
            groups[-1].append(step)
        else:
            groups.append([step])
    return [
        run
        for group in groups
        for run in ([group] if len(group) >= SHORTEST_RUN else [[step] for step in group])
    ]
