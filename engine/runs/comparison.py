"""Comparing runs: what differs between their projects, and the spread of their curves."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
from pydantic.fields import FieldInfo

from engine.data.tables.source import TableSource
from engine.design.edits import width_of
from engine.design.graph import Design, Node
from engine.messages import Message
from engine.project import Project
from engine.settings import Choice, Settings, hints_of, marker
from engine.shapes import Array
from engine.training.history import Curve

ABSENT = "–"
BAND_POINTS = 256

Words = Message | str
_Facts = dict[str, tuple[Message, Words]]


@dataclass(frozen=True)
class Difference:
    name: str
    title: Message
    values: tuple[Words, ...]
    """One for each project."""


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


def listed(words: Sequence[object]) -> Words:
    """Join words that may be messages. Halving keeps a long list from nesting deeply."""
    if len(words) < 2:
        return Message("{name}", name=words[0]) if words else Message("none")
    half = len(words) // 2
    return Message("{first}, {second}", first=listed(words[:half]), second=listed(words[half:]))


def _describe(project: Project) -> _Facts:
    source = project.data.source
    facts: _Facts = {"data": (Message("Data"), source.title)}
    facts |= {f"data.{name}": fact for name, fact in _settings(source).items()}
    if isinstance(source, TableSource):
        facts |= _table(source)
    facts |= _settings(project.data) | _design(project.design)
    facts["blend"] = Message("Designs blended"), str(len(project.recipes))
    return facts | _settings(project.training)


def _table(source: TableSource) -> _Facts:
    splits = {
        "random": Message("at random"),
        "time": Message("by time"),
        "group": Message("by group"),
    }
    split = [splits.get(source.split, Message("automatic")), *filter(None, [source.split_column])]
    roles = {
        "target": Message("{name} as the target"),
        "ignored": Message("without {name}"),
        "feature": Message("with {name}"),
    }
    columns = [
        roles.get(choice.role or "", Message("{name} read another way")).with_values(name=name)
        for name, choice in source.columns.items()
    ]
    return _settings(source.read) | {
        "columns": (Message("Columns"), listed(columns) if columns else Message("automatic")),
        "split": (Message("Split"), listed(split)),
    }


def _settings(settings: Settings, *left_out: str | None) -> _Facts:
    """Only what a form would show: the settings that have a title and an effect."""
    facts: _Facts = {}
    for name, field in type(settings).model_fields.items():
        applies = hints_of(field).when or (lambda _: True)
        if field.title and name not in left_out and applies(settings):
            facts[name] = Message(field.title), _worded(getattr(settings, name), field)
    return facts


def _worded(value: object, field: FieldInfo) -> Words:
    if value is None:
        return Message(word) if (word := hints_of(field).none_label) else ABSENT
    if (choice := marker(field, Choice)) and isinstance(value, str):
        return Message(choice.options[value].label)
    if isinstance(value, bool):
        return Message("on" if value else "off")
    if isinstance(value, tuple):
        return listed([_worded(each, field) for each in value])
    if value in ("none", "balanced"):
        return Message("none" if value == "none" else "balanced")
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def _design(design: Design) -> _Facts:
    nodes = [node for node in design.order if not node.bypassed]
    in_a_row = set(pairwise(node.id for node in design.order))
    branches = [
        Message("{first} → {second}", first=design[a].title, second=design[b].title)
        for a, b in sorted(set(design.wires) - in_a_row)
    ]
    facts: _Facts = {
        "layers": (Message("Layers"), layers_of(design)),
        "wires": (Message("Branches"), listed(branches)),
    }
    each = [_settings(node.layer, node.layer.width_field) for node in nodes]
    for name, (title, _) in {name: fact for own in each for name, fact in own.items()}.items():
        values = [own[name][1] for own in each if name in own]
        facts[name] = title, values[0] if len(set(values)) == 1 else _counted(values)
    return facts


def layers_of(design: Design) -> Words:
    return _counted(_label(node) for node in design.order if not (node.bypassed or node.is_end))


def _label(node: Node) -> Words:
    kind, width = Message(node.layer.label), width_of(node)
    return Message("{kind} {width}", kind=kind, width=width) if width else kind


def _counted(words: Iterable[Words]) -> Words:
    """Return 'a ×3, b' for a, a, a, b."""
    runs = [(word, len(list(same))) for word, same in groupby(words)]
    repeated = Message("{word} ×{count}")
    return listed([w if n == 1 else repeated.with_values(word=w, count=n) for w, n in runs])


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
    values.sort(axis=0)  # which puts the gaps last, and is far quicker than np.nanmedian
    last, places = np.maximum((~np.isnan(values)).sum(axis=0) - 1, 0), np.arange(len(epochs))
    median = (values[last // 2, places] + values[(last + 1) // 2, places]) / 2
    return Band(epochs, median, values[0], values[last, places])
