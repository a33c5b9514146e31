"""What a network is asked to predict."""

from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from engine.data.array_inputs import require_finite
from engine.data.source import MAX_CLASSES, too_many_classes
from engine.data.tables.spelling import matches
from engine.messages import InputError
from engine.settings import Settings
from engine.shapes import Array, Task

Label = bool | int | float | str


class Targets(Settings):
    task: Task
    names: Annotated[tuple[str, ...], Field(min_length=1)]
    labels: Annotated[tuple[Label, ...], Field(max_length=MAX_CLASSES)] = ()
    """The classes, in the order of the network's outputs."""
    never_negative: tuple[bool, ...] = ()
    """For each quantity, whether the data has none below 0. Then neither has any answer."""
    in_percent: bool = False
    """Whether 14% counts as 14. Models of format 1 learned it as 0.14."""

    @model_validator(mode="after")
    def _has_classes(self) -> Self:
        if self.task == "classification" and len(self.labels) < 2:
            raise ValueError("classification needs two labels or more")
        if len(self.never_negative) not in (0, len(self.names)):
            raise ValueError("never_negative does not fit the targets")
        return self

    @classmethod
    def of(cls, y: Array, task: Task, names: tuple[str, ...]) -> Targets:
        if task == "regression" or y.dtype.kind == "f":
            require_finite(y, ", ".join(names))
        if task == "regression":
            return cls(task=task, names=names, never_negative=(True,) * len(names)).admitting(y)
        if y.ndim > 1:
            raise InputError("Classification needs one target, and this data has several.")
        labels = np.unique(y).tolist()
        if len(labels) < 2:
            raise InputError(
                "Every row has the class '{label}', so there is nothing to tell apart. "
                "Choose another target, or add rows of another class.",
                label=labels[0],
            )
        if len(labels) > MAX_CLASSES:
            raise too_many_classes(names[0], len(labels))
        return cls(task=task, names=names, labels=tuple(labels))

    def admitting(self, y: Array) -> Targets:
        """Return the targets without the floor of each one that is negative somewhere in `y`."""
        if not any(self.never_negative) or y.size != len(y) * len(self.names):
            return self
        above = (y.reshape(len(y), -1) >= 0).all(axis=0)
        return self.changed(never_negative=np.logical_and(above, self.never_negative).tolist())

    @property
    def floor(self) -> Array:
        """The least answer for each quantity."""
        return np.where(self.never_negative or [False] * len(self.names), 0.0, -np.inf)

    @property
    def outputs(self) -> int:
        if self.task == "regression":
            return len(self.names)
        return 1 if len(self.labels) == 2 else len(self.labels)

    def indices(self, y: Array) -> Array:
        found = np.unique(y)
        # A class that was written 01 is still found where it is written 1, and Yes where YES.
        places = matches(map(str, found.tolist()), map(str, self.labels))
        if -1 in places:
            unknown = found[places.index(-1)]
            raise InputError("The model knows no class called '{label}'.", label=str(unknown))
        return np.array(places, np.intp)[found.searchsorted(y)]
