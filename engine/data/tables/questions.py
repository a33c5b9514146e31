"""Guesses that a person can settle, and keeping many remarks of one kind to one line."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from engine.data.cautions import Caution
from engine.messages import Message

LEAST_FOLDED = 3


@dataclass(frozen=True)
class Answer:
    label: Message
    setting: str
    """A field of ReadOptions or of ColumnChoice, or "task"."""
    value: object
    column: str | None = None
    """The column to change, if it is not those that the question is about."""


@dataclass(frozen=True)
class Question(Caution):
    answers: tuple[Answer, ...] = ()


def guessed(columns: Sequence[str], message: Message, *answers: Answer) -> Question:
    return Question("guessed", tuple(columns), message, answers)


def answers_to(caution: Caution) -> tuple[Answer, ...]:
    return caution.answers if isinstance(caution, Question) else ()


def asks_for(caution: Caution, setting: str) -> bool:
    return any(answer.setting == setting for answer in answers_to(caution))


def unsettled(cautions: Iterable[Caution], task_is_chosen: bool) -> list[Caution]:
    """The task is chosen outside the source, which therefore asks even when it has been."""
    return [c for c in cautions if not (task_is_chosen and asks_for(c, "task"))]


def listed(items: Sequence[object], most: int = 5) -> str:
    return ", ".join(map(str, items[:most])) + (", …" if len(items) > most else "")


def _alike(messages: Sequence[Message]) -> list[list[int]]:
    """Group the places of messages that say the same of different columns."""
    groups: dict[object, list[int]] = {}
    for index, message in enumerate(messages):
        key = (message.template, message.values.get("why")) if "name" in message.values else index
        groups.setdefault(key, []).append(index)
    return [
        part
        for group in groups.values()
        for part in ([group] if len(group) >= LEAST_FOLDED else [[index] for index in group])
    ]


def _as_one(messages: Sequence[Message]) -> Message:
    if len(messages) == 1:
        return messages[0]
    return Message(
        "{first} Likewise {count:,} more columns: {names}.",
        first=messages[0],
        count=len(messages) - 1,
        names=listed([message.values["name"] for message in messages[1:]], 8),
    )


def folded_notes(notes: Sequence[Message]) -> list[Message]:
    return [_as_one([notes[index] for index in group]) for group in _alike(notes)]


def folded_cautions(cautions: Sequence[Caution]) -> list[Caution]:
    return [
        replace(
            cautions[group[0]],
            columns=tuple(name for index in group for name in cautions[index].columns),
            message=_as_one([cautions[index].message for index in group]),
        )
        for group in _alike([caution.message for caution in cautions])
    ]
