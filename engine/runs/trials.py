"""From the settings to vary to the projects to train."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import inf, prod
from typing import Any

from engine.design import edits
from engine.design.graph import MAX_NODES, Design
from engine.design.stack import dense_layers, set_depth
from engine.messages import InputError
from engine.project import Project

MAX_TRIALS = 10_000


@dataclass(frozen=True, eq=False)
class Trial:
    number: int
    """Its place in the plan."""
    group: int
    """The same for trials that differ only in their seed."""
    settings: dict[str, Any]
    project: Project
    name: str = ""
    fold: int | None = None
    """To train just that member of the project's folds, and leave it unscored."""
    seconds: float = inf
    """A run that takes longer ends there, on its best weights."""

    @property
    def seed(self) -> int:
        return self.project.training.seed


def plan(project: Project, vary: Mapping[str, Sequence[Any]], seeds: int = 1) -> list[Trial]:
    """Return every combination of the values, each with `seeds` seeds from the project's own on."""
    count = seeds * prod(len(values) for values in vary.values())
    if not 1 <= count <= MAX_TRIALS:
        raise InputError(
            "That makes {count:,} runs, and a sweep takes from 1 to {limit:,}.",
            count=count,
            limit=MAX_TRIALS,
        )
    trials: list[Trial] = []
    project = project.recipes[0] if vary else project  # the values apply to one design
    for group, values in enumerate(product(*vary.values())):
        settings = dict(zip(vary, values, strict=True))
        base = varied(project, settings)
        for offset in range(seeds):
            trials.append(Trial(len(trials), group, settings, base.with_next_seed(offset)))
    return trials


def rivals(projects: Mapping[str, Project], seeds: int = 1) -> list[Trial]:
    """Return the named projects, each with `seeds` seeds from its own on."""
    return [
        Trial(group * seeds + offset, group, {}, project.with_next_seed(offset), name)
        for group, (name, project) in enumerate(projects.items())
        for offset in range(seeds)
    ]


def varied(project: Project, settings: Mapping[str, Any]) -> Project:
    """Apply the names of `Project.with_settings`, `hidden`, `depth`, `width` and `NODE.SETTING`.

    `hidden` lists the widths of the Dense layers, `depth` counts them and `width` sets them all.
    """
    before, rest, design = project, dict(settings), project.design
    if "hidden" in rest:
        if rest.keys() & {"width", "depth"}:
            raise InputError("hidden sets both width and depth, so it cannot be varied with them.")
        widths = rest.pop("hidden")
        design = _with_widths(set_depth(design, len(widths)), widths)
    if "depth" in rest:
        depth = rest.pop("depth")
        if type(depth) is not int or not 0 <= depth <= MAX_NODES:
            raise InputError("{value} is not a number of hidden layers.", value=depth)
        design = set_depth(design, depth)
    if "width" in rest:
        if not (count := len(dense_layers(design))) and "depth" not in settings:
            raise InputError("There is no Dense layer whose width could be varied.")
        design = _with_widths(design, [rest.pop("width")] * count)
    of_nodes = {name: rest.pop(name) for name in list(rest) if "." in name}
    project = project.changed(design=design).with_settings(**rest)
    for name, value in of_nodes.items():
        project = project.changed(design=_with_node_setting(project.design, name, value))
    return project.edited_from(before)


def _with_widths(design: Design, widths: Sequence[int]) -> Design:
    ids = (node.id for node in dense_layers(design))
    return edits.resize(design, dict(zip(ids, widths, strict=True)))


def _with_node_setting(design: Design, name: str, value: Any) -> Design:
    node_id, _, setting = name.partition(".")
    known = {
        node.id: [field for field in type(node.layer).model_fields if field != "kind"]
        for node in design.order
    }
    if setting not in known.get(node_id, ()):
        choices = [f"{node_id}.{field}" for field in known.get(node_id, ())] or known
        raise InputError(
            "There is no {name}. There are: {choices}.",
            name=name,
            choices=", ".join(choices),
        )
    return edits.configure(design, [node_id], **{setting: value})
