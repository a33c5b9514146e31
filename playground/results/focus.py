"""What Errors and Explain are looking at. The workbench keeps it, so every card sees the same."""

from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

from engine.data.dataset import Dataset
from engine.evaluation.explanation import Importance
from engine.probes.examples import Pick
from engine.training.answered import Answered
from playground.state.workbench import ROW_FOR_INSIDE, Navigation


@dataclass
class Focus:
    data: str
    """The fingerprint of the data that the rest belongs to."""
    index: int | None = None
    """Where the row stands in the raw data. None until one is chosen."""
    typed: Any = None
    """The row as an encoder takes it, once any of its values has been typed."""
    edits: int = 0
    """Counts the changes of `index` and of `typed`."""
    doubts: dict[int, str] = field(default_factory=dict)
    """About typed values, by column."""
    order: list[str] | None = None
    """The columns stay in their places while a value is being edited."""
    column: int | None = None
    output: int | None = None
    """A class or a target. None is the usual one."""
    errors_by: str | None = None
    weighed: WeakKeyDictionary[Answered, Importance] = field(default_factory=WeakKeyDictionary)

    def choose_row(self, index: int | None) -> None:
        self.index, self.typed, self.doubts, self.order = index, None, {}, None
        self.edits += 1


def focus_of(navigation: Navigation, dataset: Dataset) -> Focus:
    focus: Focus | None = navigation.choices.get("focus")
    if not focus or focus.data != dataset.fingerprint:
        navigation.choices["focus"] = focus = Focus(dataset.fingerprint)
    return focus


def open_inside(navigation: Navigation, dataset: Dataset, index: int) -> None:
    navigation.choices[ROW_FOR_INSIDE] = dataset.fingerprint, Pick(index=index)
    navigation.show("inside")
