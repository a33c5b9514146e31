"""Where the replay stands. It rewinds whatever is plugged into it: by default, the current run."""

from time import perf_counter
from typing import Protocol

from PySide6.QtCore import QObject, Qt, QTimer, Signal, SignalInstance

PLAY_SECONDS = 8.0
"""How long a whole run takes to play."""
FRAME_MS = 32


class Replayable(Protocol):
    @property
    def snapshot_changed(self) -> SignalInstance:
        """Fires whenever either epoch may have changed."""

    @property
    def playing(self) -> bool: ...

    @property
    def last_epoch(self) -> float:
        """0 while there is nothing to go back to."""

    @property
    def past_epoch(self) -> float | None:
        """The recorded moment that `show_epoch` chose, until something returns to the present."""

    def show_epoch(self, epoch: float | None) -> None:
        """Go to the recorded moment nearest to `epoch`, or with None to the present."""

    def pause(self) -> None: ...


class ReplayPosition(QObject):
    changed = Signal()

    def __init__(self, source: Replayable, parent: QObject) -> None:
        super().__init__(parent)
        self.source = self._usual = source
        self._sought = self._ticked = 0.0
        self._told: object = None
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        source.snapshot_changed.connect(self._follow)

    @property
    def epoch(self) -> float | None:
        """The moment on show. None is the present."""
        return self.source.past_epoch

    @property
    def last_epoch(self) -> float:
        return self.source.last_epoch

    @property
    def position(self) -> float:
        """The epoch that was asked for, which may lie between two recorded moments."""
        return self.last_epoch if self.epoch is None else self._sought

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def plug(self, source: Replayable | None) -> None:
        """Replay something else from now on, or with None the current run again."""
        if (source := source or self._usual) is not self.source:
            self.seek(None)
            self.source.snapshot_changed.disconnect(self._follow)
            self.source = source
            source.snapshot_changed.connect(self._follow)
            self._follow()

    def seek(self, epoch: float | None) -> None:
        """None, or the last epoch, is the present. Going back pauses training."""
        self._timer.stop()
        self._go_to(epoch)

    def play(self) -> None:
        """Play on from here to the present, or from the present start again."""
        self._ticked = perf_counter()
        self._timer.start()
        self._go_to(0 if self.epoch is None else self._sought)

    def pause(self) -> None:
        self._timer.stop()
        self._follow()

    def toggle(self) -> None:
        self.pause() if self.playing else self.play()

    def _tick(self) -> None:
        before, self._ticked = self._ticked, perf_counter()
        ahead = self.last_epoch * (self._ticked - before) / PLAY_SECONDS
        self._go_to(None if self.epoch is None else self._sought + ahead)

    def _go_to(self, epoch: float | None) -> None:
        if epoch is None or max(epoch, 0) >= self.last_epoch:
            self.source.show_epoch(None)
        else:
            if self.epoch is None:
                self.source.pause()
            self._sought = max(epoch, 0)
            self.source.show_epoch(self._sought)
        self._follow()

    @property
    def is_live(self) -> bool:
        return self.epoch is None and self.source.playing

    def _follow(self) -> None:
        if self.epoch is None:
            self._timer.stop()
        # In training only the end moves, which the run bar shows. A repaint would cost the trainer.
        place = self.last_epoch > 0 if self.is_live else (self.position, self.last_epoch)
        if (state := (self.epoch, place, self.playing)) != self._told:
            self._told = state
            self.changed.emit()
