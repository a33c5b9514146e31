"""What could change the answer, as opposed to the routine notes on how data was read."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass

from engine.messages import Message

GRAVEST_FIRST = ("leak", "odd-target", "unseen", "copies", "time-order", "left-out", "guessed")


@dataclass(frozen=True)
class Caution:
    kind: str
    """Such as leak, copies, time-order, odd-target, guessed or left-out."""
    columns: tuple[str, ...]
    message: Message

    def json(self) -> dict[str, object]:
        return {"kind": self.kind, "columns": list(self.columns), "message": str(self.message)}


def ranked(cautions: Iterable[Caution]) -> list[Caution]:
    """Return them once each, the gravest first."""
    ranks = {kind: rank for rank, kind in enumerate(GRAVEST_FIRST)}
    return sorted(dict.fromkeys(cautions), key=lambda caution: ranks.get(caution.kind, len(ranks)))


class DataWarning(UserWarning):
    """How Python is told of a caution."""


def warn(cautions: Iterable[Caution]) -> None:
    """Call this from a public function, so that the warning names that function's caller."""
    for caution in cautions:
        warnings.warn(str(caution.message), DataWarning, stacklevel=3)
