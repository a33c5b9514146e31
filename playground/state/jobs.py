"""All work that happens off the window's thread, with progress, continuations and Cancel.

A job is one or two stages. Each stage hands its result to the next, so no thread waits for
another, and the last result is delivered on the window's thread.
"""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from queue import SimpleQueue
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from engine.messages import Cancelled, InputError, Message, Progress
from playground.state.threads import Heartbeat, Lane, TrainingThread, on_own_thread

Failed = Callable[[Message], object]
Stage = tuple[Callable[[Callable[[], None]], None], Callable[[Any], Any]]
"""Where to run it, and a function of the stage before's result."""
POLL_MS, HEARTBEAT_MS = 15, 5
_heartbeat = Heartbeat(longest_wait=0.15)
"""Beats while there are jobs. Sharing Python's lock with one makes a paint three times as long."""


def let_window_through() -> None:
    if threading.current_thread().name in ("job", "crew"):  # a job may share its work out
        _heartbeat.let_through()


class PoliteImports:
    """For `sys.meta_path`. It finds nothing, but a job may stand aside before each module."""

    def find_spec(self, *_: object) -> None:
        let_window_through()


@dataclass(eq=False)
class Job:
    """Holds no Qt object that its threads could touch."""

    message: Message | None
    """What it is doing. None for work that is not worth showing."""
    essential: bool = False
    """It writes the user's work, so it cannot be cancelled and closing waits for it."""
    share: float = 0.0
    cancelled: bool = False
    ended: bool = False
    on_cancel: Callable[[], None] | None = None

    @property
    def is_active(self) -> bool:
        return not (self.cancelled or self.ended)

    def progress(self, share: float, message: Message) -> None:
        let_window_through()
        if self.cancelled:
            raise Cancelled
        self.share, self.message = share, self.message and message

    def cancel(self) -> None:
        if self.is_active and not self.essential:
            self.cancelled = True
            if self.on_cancel:
                self.on_cancel()


class _Failure(NamedTuple):
    error: Exception


class _Continuation(NamedTuple):
    done: Callable[[Any], object] | None
    failed: Failed
    owner: QObject | None


class Jobs(QObject):
    changed = Signal()
    """A job that is worth showing has begun, advanced or ended."""
    failed = Signal(object)
    """The Message of a failure that had no handler of its own."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.trainer = TrainingThread()
        self._writer = Lane("job-writer")  # one, so that writes keep their order
        self._waiting: dict[Job, _Continuation] = {}
        self._on_own_thread: set[Job] = set()
        self._inbox: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self.deliver)
        self._pulse = QTimer(self, interval=HEARTBEAT_MS, timerType=Qt.TimerType.PreciseTimer)
        self._pulse.timeout.connect(self._beat)

    def _beat(self) -> None:
        self._on_own_thread.intersection_update(self._waiting)
        if self._on_own_thread:
            _heartbeat.beat()
        else:
            self._pulse.stop()
            _heartbeat.rest()

    @property
    def active(self) -> list[Job]:
        return [job for job in self._waiting if job.is_active]

    def start[T](
        self,
        message: Message | None,
        work: Callable[[Progress], T],
        done: Callable[[T], object] | None = None,
        failed: Failed | None = None,
        *,
        essential: bool = False,
        owner: QObject | None = None,
    ) -> Job:
        """Run `work` in the background, then `done` or `failed` on the window's thread.

        A job whose `owner` is deleted is cancelled.
        """
        job = Job(message, essential)
        stage = (self._place(job), lambda _: work(job.progress))
        return self._begin(job, [stage], done, failed, owner)

    def between_steps[T](
        self,
        take: Callable[[], T],
        done: Callable[[T], object] | None = None,
        failed: Failed | None = None,
        owner: QObject | None = None,
    ) -> Job:
        """Run `take` on the training thread, which is the only way to reach a trainer."""
        return self._begin(Job(None), [(self.trainer.post, lambda _: take())], done, failed, owner)

    def take_and_work[S, T](
        self,
        message: Message | None,
        take: Callable[[], S],
        work: Callable[[S, Progress], T],
        done: Callable[[T], object] | None = None,
        failed: Failed | None = None,
        *,
        essential: bool = False,
        owner: QObject | None = None,
    ) -> Job:
        """Copy something between two steps, and work on the copy while training goes on."""
        job = Job(message, essential)
        stages: list[Stage] = [
            (self.trainer.post, lambda _: take()),
            (self._place(job), lambda taken: work(taken, job.progress)),
        ]
        return self._begin(job, stages, done, failed, owner)

    def open(self, message: Message, owner: QObject) -> Job:
        """Show progress and Cancel for work that the window does in pieces. `cancel` ends it."""
        job = Job(message)
        job.on_cancel = partial(self._hand_over, job, None)
        self._waiting[job] = _Continuation(None, self.failed.emit, owner)
        self._timer.start()
        return job

    def post(self, call: Callable[[], object]) -> None:
        """From inside a job: have `call` made on the window's thread."""
        self._inbox.put(call)

    def _place(self, job: Job) -> Callable[[Callable[[], None]], None]:
        return self._writer.post if job.essential else on_own_thread

    def _begin(
        self,
        job: Job,
        stages: Sequence[Stage],
        done: Callable[[Any], object] | None,
        failed: Failed | None,
        owner: QObject | None,
    ) -> Job:
        self._waiting[job] = _Continuation(done, failed or self.failed.emit, owner)
        if any(place is on_own_thread for place, _ in stages):
            self._on_own_thread.add(job)
            _heartbeat.beat()
            self._pulse.start()
        self._advance(job, stages, None)
        if not self._timer.isActive():
            self._timer.start()
        if job.message:
            self.changed.emit()
        return job

    def _advance(self, job: Job, stages: Sequence[Stage], value: object) -> None:
        if job.cancelled or isinstance(value, _Failure) or not stages:
            self._hand_over(job, value)
            return
        (place, work), *rest = stages

        def run() -> None:
            try:
                result = None if job.cancelled else work(value)
            except Exception as error:
                result = _Failure(error)
            self._advance(job, rest, result)

        place(run)

    def _hand_over(self, job: Job, result: object) -> None:
        self.post(partial(self._end, job, result))

    def _end(self, job: Job, result: object) -> None:
        if not (continuation := self._waiting.pop(job, None)):
            return
        (done, failed, owner), job.ended = continuation, True
        try:
            if job.cancelled or (owner and not isValid(owner)):
                return
            if isinstance(result, _Failure):
                raise result.error
            if done:
                done(result)
        except InputError as error:
            failed(error.message)
        except MemoryError:
            failed(Message("There is not enough memory for that."))
        except Exception as error:  # a view may be waiting, and the fault is logged too
            failed(Message("Something went wrong: {error}.", error=repr(error)))
            raise
        finally:
            if job.message:
                self.changed.emit()

    def deliver(self) -> None:
        for job, continuation in self._waiting.items():
            if continuation.owner and not isValid(continuation.owner):
                job.cancel()
        while not self._inbox.empty():
            self._inbox.get()()
        if any(job.message for job in self._waiting):
            self.changed.emit()
        if not self._waiting:
            self._timer.stop()

    def finish_essential(self) -> None:
        """Wait for the work that cannot be cancelled, such as saving."""
        while any(job.essential for job in self._waiting):
            self._inbox.get()()

    def cancel_all(self) -> None:
        for job in self.active:
            job.cancel()

    def close(self) -> None:
        """What cannot stop at once is left to end by itself, or with the program."""
        self.cancel_all()
        self.finish_essential()
        self.cancel_all()
        self._timer.stop()
        self._waiting.clear()
        self._beat()
        self.trainer.close()
        self._writer.close()
