"""What would make a score look better than the model is: leaks and imbalance."""

from collections.abc import Sequence

import numpy as np

from engine.data.cautions import Caution
from engine.data.leaks import find_leaks
from engine.data.tables.columns import Column
from engine.data.tables.spelling import number_text
from engine.messages import Message
from engine.shapes import Task

RARE_CLASS_RATIO = 5
_ALONE = Message(
    "{names} alone gives {target} away. If it is only known afterwards, it is a leak: "
    "leave it out, or the scores will be too good."
)
_TOGETHER = Message(
    "{names} together give {target} away. If they are only known afterwards, they are a leak: "
    "leave them out, or the scores will be too good."
)
_IMBALANCE = Message(
    "The classes are imbalanced: '{label}' has {count:,} of {rows:,} rows, and always naming "
    "the largest class scores {share:.1%}. Judge by balanced accuracy, precision and recall."
)


def cautions(features: Sequence[Column], target: Column, task: Task) -> list[Caution]:
    y = np.where(target.missing, np.nan, target.values)
    found = []
    for names in find_leaks(features, y, task == "classification"):
        message = _TOGETHER if len(names) > 1 else _ALONE
        message = message.with_values(names=", ".join(names), target=target.name)
        found.append(Caution("leak", names, message))
    return found + (_imbalance(target) if task == "classification" else [])


def _imbalance(target: Column) -> list[Caution]:
    values, counts = np.unique(target.values[~target.missing], return_counts=True)
    if len(values) < 2 or counts.max() < RARE_CLASS_RATIO * counts.min():
        return []
    rarest = values[counts.argmin()].item()
    message = _IMBALANCE.with_values(
        label=number_text(rarest) if target.is_numeric else target.levels[rarest],
        count=int(counts.min()),
        rows=int(counts.sum()),
        share=counts.max() / counts.sum(),
    )
    return [Caution("imbalance", (target.name,), message)]
