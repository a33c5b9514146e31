"""What is common to all that plays on the training thread: its frames, its pulse and its speed."""

from collections import deque
from collections.abc import Callable
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from playground.state.document import Document
from playground.state.jobs import HEARTBEAT_MS, Job


class Polling(QObject):
    """The trainer never signals. A timer takes the newest snapshot and asks for the next."""

    snapshot_changed = Signal()
    playing_changed = Signal()

    def __init__(self, document: Document, frame_ms: int) -> None:
        super().__init__(document)
        self.document = document
        self.playing = False
        self.jobs, self.worker = document.jobs, document.jobs.trainer
        self._asking: Job | None = None
        self._arrived: Callable[[], bool] | None = None
        """Takes in the answer, and returns whether it still applies."""
        self._commands = 0
        """Counts commands, to tell a snapshot from before the latest one."""
        self._seen = -1
        self._progress: deque[tuple[float, int]] = deque(maxlen=30)
        self._frames = QTimer(self, interval=frame_ms, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self._frame)
        self._pulse = QTimer(self, interval=HEARTBEAT_MS, timerType=Qt.TimerType.PreciseTimer)
        self._pulse.timeout.connect(self._beat)

    def play(self) -> None:
        raise NotImplementedError

    def pause(self) -> None:
        raise NotImplementedError

    def _ask(self) -> None:
        """Start `_asking`, a job that ends by setting `_arrived`, if there is anything to ask."""
        raise NotImplementedError

    def _still_waiting(self) -> None:
        """Called for a frame that has no answer yet."""

    def _announce(self) -> None:
        self.snapshot_changed.emit()

    @property
    def is_settled(self) -> bool:
        """Whether nothing is running and the snapshot is up to date."""
        return not self._frames.isActive()

    @property
    def steps_per_second(self) -> float | None:
        if not self.playing or len(self._progress) < 5:
            return None
        (then, before), (now, after) = self._progress[0], self._progress[-1]
        return (after - before) / (now - then)

    def toggle(self) -> None:
        self.pause() if self.playing else self.play()

    def _set_playing(self, playing: bool) -> None:
        self._progress.clear()
        self._refresh()
        if playing != self.playing:
            self.playing = playing
            self._pulse.start() if playing else self._pulse.stop()
            self.playing_changed.emit()

    def _beat(self) -> None:
        self.worker.heartbeat.beat()

    def _refresh(self) -> None:
        self._commands += 1
        if not self._frames.isActive():
            self._frames.start()

    def _frame(self) -> None:
        self.jobs.deliver()
        if self._asking and self._asking.is_active:
            self._still_waiting()
            return
        arrived, self._arrived, self._asking = self._arrived, None, None
        fresh = arrived is not None and arrived()
        if self.playing or self._seen != self._commands:
            self._ask()
        if not self._asking:
            self._frames.stop()
        if fresh:
            self._announce()

    def _note(self, command: int, steps: int, stopped: bool) -> None:
        """Count a snapshot, which was asked for after that command."""
        self._seen = command
        if self.playing:
            self._progress.append((perf_counter(), steps))
            if stopped and command == self._commands:
                self._set_playing(False)

    def close(self) -> None:
        self.pause()
        self._frames.stop()
        self._pulse.stop()
