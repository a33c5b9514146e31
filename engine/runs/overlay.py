"""What a plot needs in order to draw another run behind the current one."""

from dataclasses import dataclass

from engine.probes.layers import LayerReading
from engine.training.history import History


@dataclass(frozen=True, eq=False)
class Overlay:
    """Each plot draws the part that it can, and any part may be missing."""

    name: str
    history: History | None = None
    layers: LayerReading | None = None


Overlaid = tuple[tuple[Overlay, int], ...]
"""Each overlay with the number of its colour."""
