"""The threads that jobs run on. They are daemons, so that none can hold up the exit."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from time import perf_counter
from typing import Protocol


class Playable(Protocol):
    """A run, or several that take turns."""

    @property
    def stopped(self) -> bool: ...

    def resume(self) -> None: ...

    def train(self, keep_going: Callable[[], bool]) -> None: ...


def on_own_thread(call: Callable[[], None]) -> None:
    """There is no pool, so there is none for long jobs to fill."""
    threading.Thread(target=call, name="job", daemon=True).start()


class Lane:
    """A thread that makes calls in the order in which they were posted. None may raise."""

    def __init__(self, name: str) -> None:
        self._calls: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        threading.Thread(target=self._work, name=name, daemon=True).start()

    def post(self, call: Callable[[], None]) -> None:
        self._calls.put(call)

    def close(self) -> None:
        self._calls.put(None)

    def _work(self) -> None:
        while call := self._next():
            call()
            del call  # or its run would stay in memory until the next call

    def _next(self) -> Callable[[], None] | None:
        return self._calls.get()


class Heartbeat:
    """Lets a window's thread through.

    Small NumPy calls hand Python's lock back so quickly that a waiting thread may never get it.
    So the window calls `beat` every 5 ms, and when a beat is overdue the other stands aside.
    """

    OVERDUE = 0.007

    def __init__(self, longest_wait: float = 0.02) -> None:
        self.deadline, self._longest_wait = float("inf"), longest_wait
        self._beaten = threading.Event()

    def beat(self) -> None:
        self.deadline = perf_counter() + self.OVERDUE
        self._beaten.set()

    def rest(self) -> None:
        """No beat is to be waited for."""
        self.deadline = float("inf")
        self._beaten.set()

    def let_through(self) -> None:
        if perf_counter() > self.deadline:
            self.stand_aside()

    def stand_aside(self) -> None:
        self._beaten.clear()
        started = perf_counter()
        if started > self.deadline and not self._beaten.wait(self._longest_wait):
            # The window is busy or asleep. Training goes on until it beats again.
            self.deadline = float("inf")


class TrainingThread(Lane):
    """Trains at a chosen pace whenever no call is waiting. Calls come between two steps."""

    def __init__(self) -> None:
        self.heartbeat = Heartbeat()
        self.errors: SimpleQueue[Exception] = SimpleQueue()
        self._playing: Playable | None = None
        self._owner = ""
        self._step_interval = self._next_step = 0.0
        super().__init__("trainer")

    def play(self, run: Callable[[], Playable], owner: str = "") -> None:
        """Take the thread from whatever is playing. Only the same `owner` can pause it."""

        def start() -> None:
            self._owner = owner
            with self._reporting():
                self._playing, self._next_step = run(), perf_counter()
                self._playing.resume()

        self.post(start)

    def pause(self, owner: str = "") -> None:
        self.post(lambda: setattr(self, "_playing", None) if owner == self._owner else None)

    def set_pace(self, steps_per_second: float | None) -> None:
        """Limit the speed. None means as fast as possible."""

        def change() -> None:
            self._step_interval = 1 / steps_per_second if steps_per_second else 0.0
            self._next_step = perf_counter()

        self.post(change)

    def _next(self) -> Callable[[], None] | None:
        wait = max(self._next_step - perf_counter(), 0) if self._playing else None
        try:
            return self._calls.get(timeout=wait)
        except Empty:
            return self._train

    def _train(self) -> None:
        assert self._playing
        # A paced run catches up after a short delay, but does not race after a long one.
        self._next_step = max(self._next_step, perf_counter() - 0.05)
        with self._reporting():
            self._playing.train(self._keep_going)
            if self._playing.stopped:
                self._playing = None

    def _keep_going(self) -> bool:
        now = perf_counter()
        if now > self.heartbeat.deadline:
            self.heartbeat.stand_aside()
        self._next_step += self._step_interval
        return self._next_step <= now and self._calls.empty()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._playing = None
            self.errors.put(error)
