"""Using several cores, in a way that costs little when another program is using them too.

The BLAS library can split a product among threads, but it waits for each of them in turn, which
is many times slower once a core is busy. So it is kept to one thread, and we share work out
ourselves.
"""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from typing import TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

T = TypeVar("T")

MOST_THREADS = 4
"""More would mostly wait for Python's lock."""


def automatic_threads(spare_cores: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min((cores or 1) - spare_cores, MOST_THREADS))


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


class Crew:
    """Helps the calling thread while `at_work`. Who does a job never changes its result."""

    def __init__(self) -> None:
        self._helpers: ThreadPoolExecutor | None = None

    @contextmanager
    def at_work(self, threads: int) -> Iterator[None]:
        """`threads` counts the caller. The others start when they are first given a job."""
        if threads == 1:
            yield
            return
        ignore_overflow = partial(np.seterr, all="ignore")
        with ThreadPoolExecutor(threads - 1, "crew", ignore_overflow) as self._helpers:
            try:
                yield
            finally:
                self._helpers = None

    def share(self, jobs: Sequence[Callable[[], T]]) -> list[T]:
        """Return each job's result. The caller takes back any that no helper has begun."""
        if not self._helpers:
            return [job() for job in jobs]
        given = [(job, self._helpers.submit(job)) for job in jobs[1:]]
        return [
            jobs[0](),
            *(job() if future.cancel() else future.result() for job, future in given),
        ]
