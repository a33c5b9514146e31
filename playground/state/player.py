"""What Train, Step, Reset and the replay drive: the rivals if on show, and else the open run."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from playground.state.replay import ReplayPosition
from playground.state.rivals import Rivals
from playground.state.training import Training


class Player(QObject):
    changed = Signal()
    """The other one is now being driven."""

    def __init__(
        self, rivals: Rivals, replay: ReplayPosition, shows_rivals: Callable[[], bool]
    ) -> None:
        super().__init__(rivals)
        self.training, self.rivals, self._replay = rivals.training, rivals, replay
        self._shows_rivals = shows_rivals
        self.current: Training | Rivals = self.training
        rivals.changed.connect(self.choose)

    def choose(self) -> None:
        has_rivals = self._shows_rivals() and self.rivals.lineup.rivals
        if (current := self.rivals if has_rivals else self.training) is not self.current:
            self.current = current
            self._replay.plug(current)
            self.changed.emit()

    def toggle(self) -> None:
        self.current.toggle()

    def step(self) -> None:
        self.current.step()

    def reset(self) -> None:
        self.current.reset()

    def pause(self) -> None:
        """Either may be training out of sight."""
        self.training.pause()
        self.rivals.pause()
