"""Which columns are inputs, which is the target, and which are better left out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.data.tables.columns import ID_NAME, Column
from engine.data.tables.options import Role
from engine.data.tables.questions import Answer, Question, guessed
from engine.messages import Message
from engine.shapes import Task

MAX_NUMBERED_CLASSES = 20
MAX_CODES = 200
"""So many whole numbers may still be the codes of classes."""
_CLASS_NAME = re.compile(
    r"(?i:(^|[\W_])(label|class|category|code|id|type|cluster|digit|letter)(e?s)?$)"
    r"|[a-z](Label|Class|Category|Code|I[dD]|Type)$|标签|类别"
)
_TARGET_NAMES = (
    re.compile(r"(target|label|class|y|outcome|标签|类别)s?", re.I),
    re.compile(r"(is_?)?(churn|surviv|fraud|default|species|diagnos|quality|exited).*", re.I),
    re.compile(r".*(price|target|label|价格|总价).*", re.I),
)
_NUMBER_NAME = re.compile(
    r"(?i:[\W_](no|nr|num)\.?$|[\W_]number$|nummer$|phone|^(id|nr)[\W_])|[a-z]N(o|r|umber)$|号码?$"
)
"""Such a name may also head a count, so the values must all differ as well."""
LONGEST_QUANTITY = 1e14


@dataclass(frozen=True)
class Casting:
    role: Role
    reason: Message | None = None
    """Why the role was suggested. None if it was chosen, or needs no reason."""
    question: Question | None = None


def cast(
    columns: Mapping[str, Column], chosen: Mapping[str, Role], group: str | None, named: bool
) -> dict[str, Casting]:
    """Return every column's role: the chosen one, or else a suggestion.

    `named` is whether the file has a header.
    """
    castings = {}
    for name, column in columns.items():
        if name in chosen:
            castings[name] = Casting(chosen[name])
        elif name == group:
            castings[name] = Casting("ignored", Message("it names the groups of the split"))
        else:
            reason = _reason_to_ignore(column, len(columns))
            castings[name] = Casting("ignored" if reason else "feature", reason)
    if "target" not in chosen.values():
        free = [
            column
            for name, column in columns.items()
            if name not in chosen and column.type != "date"
        ]
        usable = [column.name for column in free if castings[column.name].role == "feature"]
        names = [column.name for column in free]
        # A telling name counts even on a useless column, so that its fault is reported.
        telling = [name for name in names if _TARGET_NAMES[0].fullmatch(name)][-1:] or [
            name
            for pattern in _TARGET_NAMES
            for name in _plainest_first([n for n in usable[::-1] if pattern.fullmatch(n)])
        ]
        if telling:
            castings[telling[0]] = Casting("target", Message("its name suggests it"))
        elif usable:
            castings |= _by_place(
                columns[usable[0]], columns[usable[-1]], named and len(usable) < 30
            )
    # Rows with no target are left out, so what only they hold does not count.
    targets = [columns[name] for name in castings if castings[name].role == "target"]
    unlabelled = np.any([target.missing for target in targets], axis=0)
    for name, column in columns.items() if unlabelled.any() and not unlabelled.all() else ():
        is_suggested = name not in chosen and castings[name].role == "feature"
        if is_suggested and (reason := _reason_to_ignore(column.take(~unlabelled), len(columns))):
            castings[name] = Casting("ignored", reason)
    return castings


def _plainest_first(names: list[str]) -> list[str]:
    """Price comes before Max.Price."""
    return sorted(names, key=lambda name: len(re.findall(r"[A-Z]?[^\W_A-Z]+|[A-Z]+", name)))


def _by_place(first: Column, last: Column, is_described: bool) -> dict[str, Casting]:
    """Tables end in their target, except that rows of pixels and the like often start with it."""
    reason = Message("it is the last usable column")
    if is_described or first is last or not _are_codes(first) or _are_codes(last):
        return {last.name: Casting("target", reason)}
    counts = np.unique(last.values[~last.missing], return_counts=True)[1]
    target = first if counts.max() > 0.9 * counts.sum() else last
    if target is first:
        reason = Message("it comes first, and the last column hardly changes")
    message = Message(
        "The target could be {first} or {last}. {name} was taken; change it if that is wrong.",
        first=first.name,
        last=last.name,
        name=target.name,
    )
    answers = (
        Answer(Message("{name}", name=c.name), "role", "target", c.name) for c in (first, last)
    )
    return {target.name: Casting("target", reason, guessed([target.name], message, *answers))}


def _are_codes(column: Column) -> bool:
    """Whether it holds labels, or a few whole numbers that count from about 0."""
    if not column.is_numeric:
        return True
    distinct, rows = _whole_numbers(column)
    is_few = 0 < distinct <= max(2, min(100, rows / 5))
    return bool(is_few and np.nanmax(np.abs(column.values)) <= max(distinct + 1, 4))


def _reason_to_ignore(column: Column, columns: int) -> Message | None:
    missing = column.missing
    present = column.values[~missing] if missing.any() else column.values
    if not len(present):
        return Message("it is empty")
    if present.min() == present.max() and not missing.any():
        return Message("it never changes")
    if column.type == "text":
        return Message("it is free text or an identifier")
    if column.type == "number" and len(present) >= 8 and columns > 2:
        counts_rows = present[0] in (0, 1) and (np.diff(present) == 1).all()
        if counts_rows or (ID_NAME.search(column.name) and _is_serial(column)):
            return Message("it numbers the rows")
        is_code = _NUMBER_NAME.search(column.name) or present.min() > LONGEST_QUANTITY
        if is_code and _is_serial(column, distinct=0.95):
            return Message("it is free text or an identifier")
    return None


def _is_serial(column: Column, distinct: float = 0.5) -> bool:
    present = column.values[~column.missing]
    whole = (present == present.round()).all()
    return bool(whole and len(np.unique(present)) > distinct * len(present))


def _whole_numbers(target: Column) -> tuple[int, int]:
    """Return how many different whole numbers it holds, or 0 if it holds others, and its rows."""
    present = target.values[~target.missing]
    return len(np.unique(present)) if (present == present.round()).all() else 0, len(present)


def likely_task(targets: list[Column]) -> Task:
    """Labels are classes, and so are whole numbers that repeat, if few or if called labels."""
    if not targets[0].is_numeric:
        return "classification"
    distinct, rows = _whole_numbers(targets[0])
    most = MAX_CODES if _CLASS_NAME.search(targets[0].name) else MAX_NUMBERED_CLASSES
    few = len(targets) == 1 and 0 < distinct <= max(2, min(most, rows / 2))
    return "classification" if few else "regression"


def task_doubt(targets: list[Column]) -> list[Question]:
    """Whole numbers can count something or name it, and only a person knows which."""
    names = [target.name for target in targets]
    if not all(target.type == "number" for target in targets):
        return []
    if len(targets) > 1:
        flags = [t.name for t in targets if _whole_numbers(t)[0] == 2]
        message = Message(
            "Several targets are always treated as quantities, even those of only two values: "
            "{names}. Their predictions are numbers, not yes or no, and are scored by R². For "
            "classes, train on one target at a time.",
            names=", ".join(flags),
        )
        return [guessed(flags, message)] if flags else []
    (distinct, rows), values = _whole_numbers(targets[0]), targets[0].values
    if likely_task(targets) == "classification":
        is_doubtful = distinct > 4 and not _CLASS_NAME.search(names[0])
        message = Message(
            "{name} holds {count:,} different whole numbers, which were taken as classes. Choose "
            "regression as the task if they are amounts."
        )
    else:
        # Codes leave no number out, and none of them is rare.
        counts = (
            np.unique(values[~targets[0].missing], return_counts=True)[1] if distinct else values
        )
        is_run = 2 < distinct <= MAX_CODES and np.nanmax(values) - np.nanmin(values) < distinct
        is_named = 2 < distinct <= rows / 2 and _CLASS_NAME.search(names[0])
        is_doubtful = bool(is_named or (is_run and counts.min() > 1))
        message = Message(
            "{name} holds {count:,} different whole numbers, which were taken as a quantity. "
            "Choose classification as the task if they are the codes of classes."
        )
    answers = (
        Answer(Message("Classes"), "task", "classification"),
        Answer(Message("A quantity"), "task", "regression"),
    )
    message = message.with_values(name=names[0], count=distinct)
    return [guessed(names, message, *answers)] if is_doubtful else []
