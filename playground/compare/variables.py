"""What a sweep can vary in a project, and how its values are typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import isfinite
from typing import Any

from pydantic.fields import FieldInfo

from engine.design.graph import OUTPUT
from engine.design.stack import dense_layers
from engine.layers import Dense
from engine.messages import InputError
from engine.project import Project
from engine.settings import Choice, Settings, hints_of, marker
from playground.widgets.form import titled_fields
from playground.widgets.text import say, tr

MOST_SUGGESTED = 6
COMMA = re.compile("[,，]")


@dataclass(frozen=True)
class Variable:
    name: str
    """As `sweeps.varied` knows it."""
    title: str
    suggested: tuple[Any, ...]
    words: dict[Any, str] = field(default_factory=dict)
    """The values that have a name."""

    def text(self, value: Any) -> str:
        return self.words.get(value) or (f"{value:g}" if isinstance(value, float) else str(value))

    def parse(self, text: str) -> list[Any]:
        named = {word.casefold(): value for value, word in self.words.items()}
        parts = [part.strip() for part in COMMA.split(text) if part.strip()]
        if not parts:
            raise InputError("Type the values to try, with commas between them.")
        return [*dict.fromkeys(named.get(part.casefold(), _number(part)) for part in parts)]


def _number(text: str) -> float | str:
    """Other text is left for the setting itself to accept or explain."""
    try:
        number = float(text)
    except ValueError:
        return text
    return text if not isfinite(number) else int(number) if number.is_integer() else number


def _variable(name: str, title: str, info: FieldInfo, value: Any) -> Variable:
    hints, words = hints_of(info), dict[Any, str]()
    if choice := marker(info, Choice):
        words = {key: COMMA.sub("", tr(option.label)) for key, option in choice.options.items()}
    elif isinstance(value, bool):
        words = {False: tr("off"), True: tr("on")}
    values = [*words] or [preset for preset in hints.presets if preset is not None]
    if hints.none_label:
        words[None] = tr(hints.none_label)
    if not values and isinstance(value, int | float):
        values = [value + steps * type(value)(hints.step) for steps in range(3)]
    start = values.index(value) - MOST_SUGGESTED // 2 if value in values else 0
    start = max(min(start, len(values) - MOST_SUGGESTED), 0)
    return Variable(name, title, tuple(values[start : start + MOST_SUGGESTED]) or (value,), words)


def _fields(settings: Settings) -> Iterator[tuple[str, str, FieldInfo, Any]]:
    for name, info in titled_fields(type(settings)).items():
        if (hints_of(info).when or (lambda _: True))(settings):
            yield name, tr(info.title or name), info, getattr(settings, name)


def variables(project: Project) -> list[Variable]:
    """Return the whole network's settings, then training's, then each node's."""
    found = [
        Variable("width", tr("Width"), (2, 4, 8, 16, 32)),
        Variable("depth", tr("Hidden layers"), (0, 1, 2, 3, 5)),
    ]
    for node in dense_layers(project.design)[:1]:
        found += [_variable(*each) for each in _fields(node.layer) if each[0] != Dense.width_field]
    found += [_variable(*each) for each in _fields(project.training) if each[0] != "threads"]
    for node in project.design.order:
        if not node.is_end or node.id == OUTPUT:
            found += [
                _variable(f"{node.id}.{name}", f"{say(node.title)}: {title}", info, value)
                for name, title, info, value in _fields(node.layer)
            ]
    return found
