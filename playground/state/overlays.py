"""Other runs, drawn behind the current one in the loss, gradient and histogram plots."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from engine.runs.overlay import Overlay
from playground.state.document import Document

COLOURS = (3, 4, 5, 6, 8, 9, 7)
"""Places in the theme's series. The first three belong to the current run."""


class Stored(NamedTuple):
    """The key of a stored run's overlay."""

    id: str


class Overlays(QObject):
    """An overlay keeps its colour while it shows. Opening another project removes them all."""

    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._shown: dict[Hashable, tuple[Overlay, int]] = {}
        document.replaced.connect(self.clear)

    def __iter__(self) -> Iterator[tuple[Overlay, int]]:
        """Yield each overlay with the number of its colour."""
        return iter(self._shown.values())

    def __contains__(self, key: Hashable) -> bool:
        return key in self._shown

    def __len__(self) -> int:
        return len(self._shown)

    @property
    def stored_ids(self) -> tuple[str, ...]:
        return tuple(key.id for key in self._shown if isinstance(key, Stored))

    def get(self, key: Hashable) -> Overlay | None:
        return self._shown[key][0] if key in self._shown else None

    def show(self, key: Hashable, overlay: Overlay) -> None:
        """Add or replace one. When the colours run out, the oldest makes way."""
        if key not in self._shown and len(self._shown) == len(COLOURS):
            del self._shown[next(iter(self._shown))]
        taken = {other: place for other, (_, place) in self._shown.items()}
        place = taken.get(key) or next(p for p in COLOURS if p not in taken.values())
        self._shown[key] = overlay, place
        self.changed.emit()

    def hide(self, key: Hashable) -> None:
        if self._shown.pop(key, None):
            self.changed.emit()

    def clear(self) -> None:
        if self._shown:
            self._shown.clear()
            self.changed.emit()
