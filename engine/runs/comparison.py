"""Comparing runs: what differs between their projects, and the spread of their curves."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np

from engine.design.edits import width_of
from engine.design.graph import Design, Node
from engine.messages import Message
from engine.project import Project
from engine.settings import Settings, hints_of
from engine.shapes import Array
from engine.training.history import Curve

ABSENT = "–"
BAND_POINTS = 256

_Facts = dict[str, tuple[Message, str]]


@dataclass(frozen=True)
class Difference:
    name: str
    title: Message
    values: tuple[str, ...]
    """One for each project, as written in files."""


def differences(projects: Sequence[Project]) -> list[Difference]:
    """Return each setting on which the projects do not all agree. Positions and names are none."""
    described = [_describe(project) for project in projects]
    titles = {name: title for facts in described for name, (title, _) in facts.items()}
    found = []
    for name, title in titles.items():
        # A setting that some projects lack differs because of another, such as a layer more.
        if len({facts[name][1] for facts in described if name in facts}) > 1:
            values = tuple(facts[name][1] if name in facts else ABSENT for facts in described)
            found.append(Difference(name, title, values))
    return found


def _describe(project: Project) -> _Facts:
    source = project.data.source
    facts = {"data": (Message("Data"), str(source.title))}
    facts |= {f"data.{name}": fact for name, fact in _settings(source).items()}
    facts |= _settings(project.data) | _design(project.design)
    return facts | _settings(project.training)


def _settings(settings: Settings, *left_out: str | None) -> _Facts:
    facts = {}
    for name, field in type(settings).model_fields.items():
        if name not in ("kind", "name", "source", *left_out):
            value = getattr(settings, name)
            text = f"{value:.12g}" if isinstance(value, float) else str(value)
            absent = hints_of(field).none_label or ABSENT
            facts[name] = Message(field.title or name), absent if value is None else text
    return facts


def _design(design: Design) -> _Facts:
    nodes = [node for node in design.order if not node.bypassed]
    in_a_row = set(pairwise(node.id for node in design.order))
    branches = ", ".join(f"{a} → {b}" for a, b in sorted(set(design.wires) - in_a_row))
    facts = {
        "layers": (Message("Layers"), _counted(_label(n) for n in nodes if not n.is_end) or ABSENT),
        "wires": (Message("Branches"), branches or ABSENT),
    }
    each = [_settings(node.layer, node.layer.width_field) for node in nodes]
    for name, (title, _) in {name: fact for own in each for name, fact in own.items()}.items():
        values = [own[name][1] for own in each if name in own]
        facts[name] = title, values[0] if len(set(values)) == 1 else _counted(values)
    return facts


def _label(node: Node) -> str:
    return f"{node.layer.kind} {width_of(node) or ''}".strip()


def _counted(words: Iterable[str]) -> str:
    """Return 'a ×3, b' for a, a, a, b."""
    runs = [(word, len(list(same))) for word, same in groupby(words)]
    return ", ".join(word if count == 1 else f"{word} ×{count}" for word, count in runs)


@dataclass(frozen=True)
class Band:
    epochs: Array
    median: Array
    low: Array
    high: Array


def band(curves: Iterable[Curve]) -> Band | None:
    """Return the median, lowest and highest of some curves. Each counts only as far as it goes."""
    tracks = [curve.points.T for curve in curves if len(curve.points)]
    if not tracks:
        return None
    epochs = np.unique(np.concatenate([track[0] for track in tracks]))
    epochs = epochs[np.linspace(0, len(epochs) - 1, min(len(epochs), BAND_POINTS)).astype(int)]
    values = np.array([np.interp(epochs, x, y, left=np.nan, right=np.nan) for x, y in tracks])
    return Band(epochs, np.nanmedian(values, axis=0), np.nanmin(values, 0), np.nanmax(values, 0))
