"""What would make a score look better than the model is: leaks and imbalance."""

from collections.abc import Iterable, Sequence

import numpy as np

from engine.data.tables.columns import Column
from engine.data.tables.spelling import number_text
from engine.messages import Message
from engine.shapes import Array, Task

SAMPLE_ROWS = 5000
LEAK_SHARE = 0.02
"""A column leaks if it alone leaves less than this share of the target unexplained."""
RARE_CLASS_RATIO = 5
_LEAK = Message(
    "{name} alone gives {target} away. If it is only known afterwards, it is a leak: "
    "leave it out, or the scores will be too good."
)
_IMBALANCE = Message(
    "The classes are imbalanced: '{label}' has {count:,} of {rows:,} rows, and always naming "
    "the largest class scores {share:.1%}. Judge by balanced accuracy, precision and recall."
)


def is_caution(note: Message) -> bool:
    return note.template in (_LEAK.template, _IMBALANCE.template)


def leaks(notes: Iterable[Message]) -> dict[str, Message]:
    """Return the notes that warn of a leak, by the column's name."""
    return {str(note.values["name"]): note for note in notes if note.template == _LEAK.template}


def cautions(features: Sequence[Column], target: Column, task: Task) -> list[Message]:
    known = np.flatnonzero(~target.missing)
    rows = np.random.default_rng(0).choice(known, min(len(known), SAMPLE_ROWS), replace=False)
    y = target.values[rows]
    by_chance = _difference_of_neighbours(y, task) if len(rows) >= 30 else 0
    notes = [
        _LEAK.with_values(name=column.name, target=target.name)
        for column in (features if by_chance and len(features) > 1 else ())
        if _unexplained(column.values[rows], y, task) < LEAK_SHARE * by_chance
    ]
    return notes + (_imbalance(target, known) if task == "classification" else [])


def _difference_of_neighbours(y: Array, task: Task) -> float:
    steps = np.diff(y)
    return float(np.mean(steps != 0 if task == "classification" else np.square(steps)))


def _unexplained(x: Array, y: Array, task: Task) -> float:
    """In the order of a column that fixes the target, neighbours have much the same target."""
    ordered = y[np.argsort(x, kind="stable")]
    if task == "regression":
        return _difference_of_neighbours(ordered, task)
    borders = max(len(np.unique(y)), len(np.unique(x)) if x.dtype.kind == "i" else 0) - 1
    allowed = min(borders / (len(y) - 1), 0.1 * _difference_of_neighbours(y, task))
    return _difference_of_neighbours(ordered, task) - allowed


def _imbalance(target: Column, known: Array) -> list[Message]:
    values, counts = np.unique(target.values[known], return_counts=True)
    if len(values) < 2 or counts.max() < RARE_CLASS_RATIO * counts.min():
        return []
    rarest = values[counts.argmin()].item()
    message = _IMBALANCE.with_values(
        label=number_text(rarest) if target.is_numeric else target.levels[rarest],
        count=int(counts.min()),
        rows=len(known),
        share=counts.max() / len(known),
    )
    return [message]
