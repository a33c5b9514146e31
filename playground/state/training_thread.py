"""Runs a trainer in the background, at a chosen pace, without starving the thread that watches."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from time import perf_counter
from typing import TypeVar

from engine.training.trainer import Trainer

T = TypeVar("T")


class Heartbeat:
    """Lets a window's thread through.

    Small NumPy calls hand Python's lock back so quickly that a waiting thread may never get it.
    So the window calls `beat` every 5 ms, and when a beat is overdue the trainer stands aside.
    """

    OVERDUE = 0.007
    LONGEST_WAIT = 0.02

    def __init__(self) -> None:
        self.deadline = float("inf")
        self._beaten = threading.Event()

    def beat(self) -> None:
        self.deadline = perf_counter() + self.OVERDUE
        self._beaten.set()

    def stand_aside(self) -> None:
        self._beaten.clear()
        started = perf_counter()
        if started > self.deadline and not self._beaten.wait(self.LONGEST_WAIT):
            # The window is busy or asleep. Training goes on until it beats again.
            self.deadline = float("inf")


class TrainingThread:
    """Owns whichever trainer is playing. Other threads reach trainers only through `submit`."""

    def __init__(self, on_error: Callable[[Exception], None]) -> None:
        self.heartbeat = Heartbeat()
        self._on_error = on_error
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._playing: Trainer | None = None
        self._step_interval = 0.0
        self._next_step = 0.0
        self._thread = threading.Thread(target=self._work, name="trainer", daemon=True)
        self._thread.start()

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """Run `job` between two steps, after all jobs submitted before it."""
        future: Future[T] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except Exception as error:
                    future.set_exception(error)

        self._jobs.put(run)
        return future

    def play(self, trainer: Callable[[], Trainer]) -> Future[None]:
        def start() -> None:
            self._playing = trainer()
            self._playing.resume()
            self._next_step = perf_counter()

        return self.submit(start)

    def pause(self) -> Future[None]:
        return self.submit(lambda: setattr(self, "_playing", None))

    def set_pace(self, steps_per_second: float | None) -> None:
        """Limit the speed. None means as fast as possible."""

        def change() -> None:
            self._step_interval = 1 / steps_per_second if steps_per_second else 0.0
            self._next_step = perf_counter()

        self.submit(change)

    def close(self) -> None:
        """Finish the jobs in hand and end the thread."""
        self._jobs.put(None)
        self._thread.join()

    def _work(self) -> None:
        while True:
            wait = max(self._next_step - perf_counter(), 0) if self._playing else None
            try:
                job = self._jobs.get(timeout=wait)
            except Empty:
                self._train()
                continue
            if job is None:
                return
            job()

    def _train(self) -> None:
        assert self._playing
        # A paced run catches up after a short delay, but does not race after a long one.
        self._next_step = max(self._next_step, perf_counter() - 0.05)
        try:
            self._playing.run(self._keep_going)
        except Exception as error:
            self._playing = None
            self._on_error(error)
        if self._playing and self._playing.stopped:
            self._playing = None

    def _keep_going(self) -> bool:
        now = perf_counter()
        if now > self.heartbeat.deadline:
            self.heartbeat.stand_aside()
        self._next_step += self._step_interval
        return self._next_step <= now and self._jobs.empty()
