"""Guesses that a person can settle, and keeping many remarks of one kind to one line."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from engine.data.cautions import Caution
from engine.data.tables.dates import LAST_YEAR, DateOrder, date_text, parse_date
from engine.data.tables.numbers import OTHER_MARK, Decimal, parse_number
from engine.data.tables.spelling import number_text
from engine.messages import Message

LEAST_FOLDED = 3
ORDER_NAMES: dict[DateOrder, Message] = {
    "day-first": Message("day first"),
    "month-first": Message("month first"),
    "year-first": Message("year first"),
}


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


def decimal_doubt(text: str, decimal: Decimal) -> tuple[Message, Answer, Answer]:
    first, second = (
        Answer(Message("{number}", number=number_text(parse_number(text, m)[0])), "decimal", m)
        for m in (decimal, OTHER_MARK[decimal])
    )
    message = Message(
        "{name}: '{text}' could have a decimal or a thousands mark. It was read as {number}; "
        "choose the decimal mark if that is wrong.",
        text=text,
        number=first.label,
    )
    return message, first, second


def order_doubt(
    text: str, orders: list[DateOrder], last_year: int | None
) -> tuple[Message, *tuple[Answer, ...]]:
    message = Message(
        "{name}: dates such as '{text}' can be read in more than one order. It was read as "
        "{date}; choose the date order if that is wrong.",
        text=text,
        date=date_text(parse_date(text, orders[0], last_year or LAST_YEAR)),
    )
    return message, *(Answer(ORDER_NAMES[order], "dates", order) for order in orders)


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
