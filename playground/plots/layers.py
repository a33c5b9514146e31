"""The value that the activation and gradient plots draw."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.probes.layers import LayerReading
from engine.runs.overlay import Overlaid
from playground.widgets.theme import tokens


@dataclass(frozen=True)
class Layers:
    reading: LayerReading
    titles: Mapping[str, str]
    """By node id."""
    start: LayerReading | None = None
    """The reading before training."""
    selection: tuple[str, ...] = ()
    overlays: Overlaid = ()

    @property
    def others(self) -> list[tuple[str, str, LayerReading]]:
        """The name, colour and reading of each overlay that has one."""
        return [(o.name, tokens().colour(n), o.layers) for o, n in self.overlays if o.layers]
