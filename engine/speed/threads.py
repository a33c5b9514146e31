"""Using several cores, in a way that costs little when another program is using them too.

The BLAS library can split a product among threads, but it waits for each of them in turn, which
is many times slower once a core is busy. So it is kept to one thread, and we share work out
ourselves.
"""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import pairwise
from queue import SimpleQueue
from typing import Any

import numpy as np
from threadpoolctl import OpenBLASController, ThreadpoolController, register

MOST_THREADS = 4
"""More would mostly wait for Python's lock."""
MANY_ROWS = 10_000
"""With fewer, work on a table is mostly Python's own, and threads would only take turns."""


def automatic_threads() -> int:
    return min(os.process_cpu_count() or 1, MOST_THREADS)


def pieces(worthwhile: int) -> int:
    """Choose how many pieces to cut work into, where the cuts change the rounding.

    The cores are not asked, so one seed gives one result. Two cores share 2 or 4 pieces evenly,
    and smaller pieces are slower, so 4 are for work that could fill twice as many.
    """
    return MOST_THREADS if worthwhile >= 2 * MOST_THREADS else 2 if worthwhile >= 2 else 1


def cut(length: int, count: int, multiple: int = 1) -> list[slice]:
    """Return up to `count` nearly equal parts, which start at multiples of `multiple`."""
    starts = {length * index // count // multiple * multiple for index in range(count)}
    return [slice(start, stop) for start, stop in pairwise([*sorted(starts), length])]


class _WindowsBlas(OpenBLASController):  # type: ignore[misc]
    """NumPy's BLAS has a name on Windows that threadpoolctl 3.8 does not look for."""

    filename_prefixes = ("scipy_openblas",)


register(_WindowsBlas)


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


class _BlasLimit:
    """The limit belongs to the whole process, so it is lifted when its last user leaves."""

    def __init__(self) -> None:
        self._lock, self._users, self._limit = threading.Lock(), 0, ExitStack()

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._limit.enter_context(_blas().limit(limits=1))
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._limit.close()


ONE_BLAS_THREAD = _BlasLimit()


class _Job[T]:
    """Done by whichever thread asks first. The other finds its result waiting."""

    def __init__(self, work: Callable[[], T], errors: list[BaseException]) -> None:
        """Jobs that share `errors` are not begun once one of them has failed."""
        self._work, self._errors, self._lock = work, errors, threading.Lock()
        self._done: list[T] = []

    def do(self, wait: bool = False) -> None:
        """Without `wait`, leave it to another thread that is at it."""
        if self._lock.acquire(wait):
            try:
                if not (self._done or self._errors):
                    self._done.append(self._work())
            except BaseException as error:
                self._errors.append(error)
            finally:
                self._lock.release()

    def result(self) -> T:
        self.do(wait=True)
        if self._errors:
            raise self._errors[0]
        return self._done[0]


class Crew:
    """Helps the calling thread while `at_work`. Who does a job never changes its result."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[_Job[Any] | None] = SimpleQueue()
        self._helpers: list[threading.Thread] = []
        self.threads = 1

    @contextmanager
    def at_work(self, threads: int) -> Iterator[None]:
        """`threads` counts the caller. The others start when they are first given a job."""
        self.threads = threads
        try:
            yield
        finally:
            helpers, self._helpers, self.threads = self._helpers, [], 1
            for _ in helpers:
                self._jobs.put(None)
            for helper in helpers:
                helper.join()

    def share[T](self, works: Sequence[Callable[[], T]]) -> list[T]:
        """Return each one's result. The caller does any that no helper has begun."""
        while len(self._helpers) < min(self.threads, len(works)) - 1:
            self._helpers.append(threading.Thread(target=self._help, name="crew", daemon=True))
            self._helpers[-1].start()
        errors: list[BaseException] = []
        jobs = [_Job(work, errors) for work in works]
        for job in jobs[1:] if self._helpers else ():
            self._jobs.put(job)
        for job in jobs:
            job.do()
        return [job.result() for job in jobs]

    def _help(self) -> None:
        with np.errstate(all="ignore"):
            while job := self._jobs.get():
                job.do()


def in_parallel[T](works: Sequence[Callable[[], T]], worthwhile: bool = True) -> list[T]:
    """Return each one's result, on every core if they are large enough to be `worthwhile`."""
    crew = Crew()
    with ONE_BLAS_THREAD, crew.at_work(automatic_threads() if worthwhile else 1):
        return crew.share(works)
