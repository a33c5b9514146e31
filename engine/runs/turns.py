"""The members of an ensemble take turns on the cores. Who trains one never changes its result."""

import threading
from collections.abc import Callable, Sequence
from functools import partial

from engine.speed.threads import ONE_BLAS_THREAD, Crew
from engine.training.trainer import Trainer

STEPS_A_TURN = 16
"""Enough for a member's weights to stay in cache, and few enough to watch them all advance."""
LAYER_WORK = 100_000
"""Multiply-adds in a batch's average layer. With fewer, threads only queue for Python's lock."""


class Turns:
    """One call of `Run.train`. Only the calling thread asks `keep_going`."""

    def __init__(
        self,
        members: Sequence[Trainer],
        keep_going: Callable[[], bool],
        after_step: Callable[[Trainer], object],
    ) -> None:
        self.members, self.keep_going, self.after_step = members, keep_going, after_step
        self._going = self._helping = True
        self._taken: set[Trainer] = set()
        self._lock = threading.Lock()

    def take(self, threads: int) -> None:
        crew = Crew()
        with ONE_BLAS_THREAD, crew.at_work(threads):
            while self._going and (left := [m for m in self.members if not m.stopped]):
                helpers = min(threads, sum(map(_is_worth_a_thread, left))) - 1
                self._helping = True
                crew.share([self._lead, *[self._help] * helpers])

    def _lead(self) -> None:
        """When no member is free, the helpers hand theirs back, so that it can go on asking."""
        try:
            self._work(self._ask)
        finally:
            self._helping = False

    def _help(self) -> None:
        self._work(self._follow)

    def _ask(self) -> bool:
        with self._lock:  # the helpers wait too, if it stands aside for the window
            self._going = self.keep_going()
        return self._going

    def _follow(self) -> bool:
        with self._lock:
            return self._going and self._helping

    def _work(self, goes_on: Callable[[], bool]) -> None:
        while member := self._next():
            try:
                member.run(partial(self._stepped, member, member.steps + STEPS_A_TURN, goes_on))
            finally:
                self._taken.discard(member)

    def _stepped(self, member: Trainer, last_step: int, goes_on: Callable[[], bool]) -> bool:
        self.after_step(member)
        return goes_on() and member.steps < last_step

    def _next(self) -> Trainer | None:
        """The one that is furthest behind."""
        with self._lock:
            free = [m for m in self.members if not (m.stopped or m in self._taken)]
            if not (free and self._going and self._helping):
                return None
            self._taken.add(member := min(free, key=lambda member: member.epoch))
            return member


def _is_worth_a_thread(member: Trainer) -> bool:
    batch = min(member.settings.batch_size, len(member.dataset.train))
    return member.survey.multiply_adds * batch >= LAYER_WORK * len(member.survey.layers)
