"""An Observer as an instrument, for a network's picture that follows a trainer."""

from functools import cache
from typing import ClassVar, Self

from engine.probes.framing import Framing
from engine.probes.instrument import Instrument, Watcher, WeightsCopy
from engine.probes.observer import Look, Observer, Query
from engine.training.trainer import Trainer


class LookProbe(Instrument[Look]):
    framing: ClassVar[Framing] = Framing()

    def __init__(self, trainer: Trainer, observer: Observer | None = None) -> None:
        super().__init__(trainer)
        self.observer = observer or Observer(trainer.survey, trainer.dataset, trainer.settings)

    @classmethod
    def create(cls, watcher: Watcher) -> Self:
        """Every framing shares one observer."""
        shared = None if cls is LookProbe else watcher.instrument(LookProbe).observer
        return cls(watcher.trainer, shared)

    def read(self) -> Look:
        return self.observer.look(WeightsCopy(self.trainer).read(), Query(self.framing))


@cache
def look_probe(framing: Framing) -> type[LookProbe]:
    """Instruments are asked for by their class, so each framing has one."""
    return type("FramedLookProbe", (LookProbe,), {"framing": framing})
