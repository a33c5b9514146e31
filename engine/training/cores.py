"""How many cores a run's matrix products use."""

import os
from contextlib import AbstractContextManager
from functools import cache

from threadpoolctl import ThreadpoolController

from engine.design.survey import Survey

THREADED_MULTIPLY_ADDS = 4_000_000
"""Below this many in a batch's largest product, more threads cost more than they gain."""
MOST_THREADS = 4


def automatic_threads(survey: Survey, batch: int, spare_cores: int) -> int:
    largest = max(facts.multiply_adds for facts in survey.facts.values())
    if largest * batch < THREADED_MULTIPLY_ADDS:
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min((cores or 1) - spare_cores, MOST_THREADS))


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


def limit_threads(threads: int) -> AbstractContextManager[object]:
    limit: AbstractContextManager[object] = _blas().limit(limits=threads)
    return limit
