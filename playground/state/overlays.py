"""Other runs, drawn behind the current one in the loss, gradient and histogram plots."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from engine.probes.layers import LayerReading
from engine.runs.comparison import Band
from engine.training.history import History
from playground.state.document import Document
from playground.widgets.theme import tokens

COLOURS = (3, 4, 5, 6, 8, 9, 7)
"""Places in the theme's series. The first three belong to the current run."""


@dataclass(frozen=True, eq=False)
class Overlay:
    """Each plot draws the part that it can, and any part may be missing."""

    name: str
    history: History | None = None
    layers: LayerReading | None = None
    band: Band | None = None
    """The median and range of several runs' losses."""


class Overlays(QObject):
    """An overlay keeps its colour while it shows. Opening another project removes them all."""

    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._shown: dict[Hashable, tuple[Overlay, int]] = {}
        document.replaced.connect(self.clear)

    def __iter__(self) -> Iterator[tuple[Overlay, str]]:
        """Yield each overlay with its colour."""
        return ((overlay, tokens().series[place]) for overlay, place in self._shown.values())

    def __contains__(self, key: Hashable) -> bool:
        return key in self._shown

    def __len__(self) -> int:
        return len(self._shown)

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
