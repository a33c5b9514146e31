"""What is being looked at. The workbench keeps it, so it outlasts a change of language."""

from dataclasses import dataclass, field

from engine.layers.operation import INFERENCE, Mode
from engine.probes.examples import Pick
from engine.probes.working import Unit
from playground.plots.network.marks import Stop
from playground.state.workbench import ROW_FOR_INSIDE, Navigation


@dataclass
class Choices:
    pick: Pick = field(default_factory=Pick)
    data: str = ""
    """The fingerprint of the data that `pick` belongs to."""
    unit: Unit | None = None
    stop: Stop = field(default_factory=Stop)
    mode: Mode = INFERENCE
    seed: int = 0
    filters: bool = False
    focus: str = ""
    """The node that is kept unfolded."""
    firsts: dict[str, int] = field(default_factory=dict)


def choices_of(navigation: Navigation) -> Choices:
    if "inside" not in navigation.choices:
        navigation.choices["inside"] = Choices()
    choices: Choices = navigation.choices["inside"]
    if sent := navigation.choices.pop(ROW_FOR_INSIDE, None):
        choices.data, choices.pick = sent
    return choices
