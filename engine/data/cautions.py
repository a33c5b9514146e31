"""What could change the answer, as opposed to the routine notes on how data was read."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass

from engine.messages import Message


@dataclass(frozen=True)
class Caution:
    kind: str
    """Such as leak, copies, time-order, odd-target, guessed or left-out."""
    columns: tuple[str, ...]
    message: Message

    def json(self) -> dict[str, object]:
        return {"kind": self.kind, "columns": list(self.columns), "message": str(self.message)}


class DataWarning(UserWarning):
    """How Python is told of a caution."""


def warn(cautions: Iterable[Caution]) -> None:
    """Call this from a public function, so that the warning names that function's caller."""
    for caution in cautions:
        warnings.warn(str(caution.message), DataWarning, stacklevel=3)
