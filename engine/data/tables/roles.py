"""Which columns are inputs, which is the target, and which are better left out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.data.tables.columns import ID_NAME, Column
from engine.data.tables.options import Role
from engine.messages import Message
from engine.shapes import Task

MAX_NUMBERED_CLASSES = 20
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


def cast(
    columns: Mapping[str, Column], chosen: Mapping[str, Role], group: str | None
) -> dict[str, Casting]:
    """Return every column's role: the chosen one, or else a suggestion."""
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
        named = [name for name in names if _TARGET_NAMES[0].fullmatch(name)][-1:] or [
            name for pattern in _TARGET_NAMES for name in usable[::-1] if pattern.fullmatch(name)
        ]
        if named:
            castings[named[0]] = Casting("target", Message("its name suggests it"))
        elif usable:
            castings[usable[-1]] = Casting("target", Message("it is the last usable column"))
    return castings


def _reason_to_ignore(column: Column, columns: int) -> Message | None:
    missing = column.missing
    present = column.values[~missing]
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


def likely_task(targets: list[Column]) -> Task:
    """Labels are classes, and so are a few whole numbers that repeat."""
    if not targets[0].is_numeric:
        return "classification"
    present = targets[0].values[~targets[0].missing]
    if len(targets) > 1 or (present != present.round()).any():
        return "regression"
    distinct = len(np.unique(present))
    few = distinct <= max(2, min(MAX_NUMBERED_CLASSES, len(present) / 2))
    return "classification" if few else "regression"
