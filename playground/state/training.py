"""Drives the current run on the training thread, and brings its snapshots to the views."""

from collections import deque
from collections.abc import Callable, Collection
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from engine.messages import InputError, Message
from engine.model import Model
from engine.probes.instrument import Instrument, InstrumentType, R, Snapshot
from engine.training.trainer import Trainer
from playground.state.document import Document
from playground.state.overlays import Overlays
from playground.state.run import Run
from playground.state.training_thread import TrainingThread
from playground.widgets.text import tr

FRAME_MS = 32
HEARTBEAT_MS = 5
IMMINENT_SECONDS = 0.5
WATCHABLE_PACE = 300.0
"""Steps a second at which a toy set takes a few seconds to learn."""


class Training(QObject):
    """The trainer never signals. A timer takes the newest snapshot and asks for the next."""

    snapshot_changed = Signal()
    playing_changed = Signal()
    pace_changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document
        self.overlays = Overlays(document)
        self.playing = False
        self.pace: float | None = None
        self._errors: SimpleQueue[Exception] = SimpleQueue()
        self.worker = TrainingThread(self._errors.put)
        self._run = document.run
        self._run_began = perf_counter()
        self._settings = document.project.training
        self._is_toy: bool | None = None
        self._wanted: dict[int, Collection[InstrumentType]] = {}
        self._pending: tuple[Run, int, Future[Snapshot]] | None = None
        self._commands = 0
        """Counts commands, to tell a snapshot from before the latest one."""
        self._seen = -1
        self._progress: deque[tuple[float, int]] = deque(maxlen=30)

        self._frames = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self._frame)
        self._pulse = QTimer(self, interval=HEARTBEAT_MS, timerType=Qt.TimerType.PreciseTimer)
        self._pulse.timeout.connect(self._beat)
        document.changed.connect(self._follow_document)
        document.selection_changed.connect(self._refresh)
        self._follow_document()

    @property
    def snapshot(self) -> Snapshot | None:
        return self.document.run.snapshot

    @property
    def is_settled(self) -> bool:
        """Whether nothing is running and the snapshot is up to date."""
        return not self._frames.isActive()

    @property
    def is_imminent(self) -> bool:
        """Whether a new run's first snapshot is so near that clearing a view would flicker."""
        young = perf_counter() - self._run_began < IMMINENT_SECONDS
        return self.snapshot is None and young and not self.document.obstacle

    @property
    def steps_per_second(self) -> float | None:
        if not self.playing or len(self._progress) < 5:
            return None
        (then, before), (now, after) = self._progress[0], self._progress[-1]
        return (after - before) / (now - then)

    def want(self, view: object, instruments: Collection[InstrumentType]) -> None:
        """Say what a view needs. A hidden view wants nothing, and so costs nothing."""
        self._wanted[id(view)] = instruments
        if instruments:
            self._refresh()

    def set_pace(self, steps_per_second: float | None) -> None:
        self.pace = steps_per_second
        self.worker.set_pace(steps_per_second)
        self.pace_changed.emit()

    def toggle(self) -> None:
        self.pause() if self.playing else self.play()

    def play(self) -> None:
        if self._prepare():
            run, project = self._run, self.document.project
            self.worker.play(lambda: run.watcher(project).trainer)
            self._set_playing(True)

    def pause(self) -> None:
        self.worker.pause()
        self._set_playing(False)

    def reset(self) -> None:
        self.pause()
        self.document.reset()

    def step(self) -> None:
        self.pause()
        if self._prepare():
            run, project = self._run, self.document.project
            stepped = self.worker.submit(lambda: _one_step(run.watcher(project).trainer))
            self.document.tasks.start(None, lambda _: stepped.result(), lambda _: None)

    def model(self, best: bool = False) -> Future[Model]:
        """Copy the weights between two steps."""
        run, project = self.document.run, self.document.project
        return self.worker.submit(lambda: run.model(project, best))

    def read(self, instrument: type[Instrument[R]], done: Callable[[R | None], None]) -> None:
        """Take one reading and hand it to `done`: None if the project cannot be trained."""
        run, project = self._run, self.document.project
        if self.document.obstacle:
            self.document.tasks.start(None, lambda _: None, done)
            return
        future = self.worker.submit(lambda: run.watcher(project).snapshot([instrument]))
        self.document.tasks.start(None, lambda _: future.result().reading(instrument), done)

    def _prepare(self) -> bool:
        document = self.document
        if obstacle := document.obstacle:
            document.failed.emit(obstacle)
            return False
        settings, snapshot = document.project.training, self.snapshot
        if snapshot and snapshot.stopped == "epochs" and snapshot.epoch >= settings.horizon:
            more = settings.changed(epochs=int(snapshot.epoch) + max(settings.horizon, 1))
            document.edit(tr("Train more"), document.project.changed(training=more))
        self._run.version += 1
        return True

    def _set_playing(self, playing: bool) -> None:
        self._progress.clear()
        self._refresh()
        if playing != self.playing:
            self.playing = playing
            self._pulse.start() if playing else self._pulse.stop()
            self.playing_changed.emit()

    def _beat(self) -> None:
        self.worker.heartbeat.beat()

    def _follow_document(self) -> None:
        document = self.document
        if (is_toy := document.project.data.source.is_toy) != self._is_toy:
            self._is_toy = is_toy
            self.set_pace(WATCHABLE_PACE if is_toy else None)
        settings, self._settings = self._settings, document.project.training
        run, project = document.run, document.project
        if run is not self._run:
            # An edit in mid-run trains on. An undo leaves the weights that it restores alone.
            goes_on = self.playing and document.is_editing and not document.obstacle
            self.worker.pause()
            # Freeing a large network holds Python's lock, so the edit is painted first.
            QTimer.singleShot(FRAME_MS // 2, self, partial(self.worker.submit, self._run.park))
            self._run, self._run_began = run, perf_counter()
            self.play() if goes_on else self._set_playing(False)
            if not run.snapshot:  # one that has a snapshot is redrawn with the next frame
                self.snapshot_changed.emit()
        elif document.obstacle:
            self.pause()
        else:
            if settings != project.training:
                self.worker.submit(lambda: run.watcher(project))
            self._refresh()

    def _refresh(self) -> None:
        self._commands += 1
        if not self._frames.isActive():
            self._frames.start()

    def _frame(self) -> None:
        if not self._errors.empty():
            self._fail(self._errors.get())
        if self._pending and not self._pending[2].done():
            if self.snapshot is None and not self.is_imminent:
                self.snapshot_changed.emit()
            return
        pending, self._pending = self._pending, None
        fresh = pending is not None and self._take(*pending)
        if self.playing or self._seen != self._commands:
            self._ask()
        if not self._pending:
            self._frames.stop()
        if fresh:
            self.snapshot_changed.emit()

    def _ask(self) -> None:
        if self.document.obstacle:
            return
        run, project, hurried = self._run, self.document.project, self.playing
        wanted = {instrument for instruments in self._wanted.values() for instrument in instruments}
        future = self.worker.submit(lambda: run.watcher(project).snapshot(wanted, hurried))
        self._pending = (run, self._commands, future)

    def _take(self, run: Run, command: int, future: Future[Snapshot]) -> bool:
        if run is not self._run:
            return False
        if isinstance(error := future.exception(), Exception):
            self._fail(error)
            return False
        run.snapshot, self._seen = future.result(), command
        if self.playing:
            self._progress.append((perf_counter(), run.snapshot.steps))
            if run.snapshot.stopped and command == self._commands:
                self._set_playing(False)
        return True

    def _fail(self, error: Exception) -> None:
        self.pause()
        self._seen = self._commands
        if isinstance(error, InputError):
            self.document.failed.emit(error.message)
        elif isinstance(error, MemoryError):
            self.document.failed.emit(Message("There is not enough memory to train this network."))
        else:
            raise error

    def close(self) -> None:
        self._frames.stop()
        self._pulse.stop()
        self.worker.close()


def _one_step(trainer: Trainer) -> None:
    trainer.resume()
    trainer.step()
