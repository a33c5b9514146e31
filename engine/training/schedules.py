"""Schedules: the factor by which the learning rate is multiplied as training goes on."""

from math import cos, pi
from typing import ClassVar, Protocol

from engine.settings import Kind, registry


class ScheduleSettings(Protocol):
    @property
    def horizon(self) -> int: ...
    @property
    def warmup_epochs(self) -> float: ...
    @property
    def step_epochs(self) -> int: ...
    @property
    def step_factor(self) -> float: ...


class Schedule(Kind):
    warms_up: ClassVar[bool] = False
    ends_at_zero: ClassVar[bool] = False

    def __init__(self, settings: ScheduleSettings) -> None:
        self.settings = settings

    def factor(self, start: float, end: float) -> float:
        """Return the factor for the step that runs from epoch `start` to `end`, both fractions."""
        raise NotImplementedError


class Constant(Schedule):
    name, label = "constant", "Constant"
    summary = "The learning rate never changes."

    def factor(self, start: float, end: float) -> float:
        return 1.0


class StepDown(Schedule):
    name, label = "step", "Step decay"
    summary = "Multiplies the learning rate by a factor every so many epochs."

    def factor(self, start: float, end: float) -> float:
        return self.settings.step_factor ** int(start // self.settings.step_epochs)


class Cosine(Schedule):
    name, label = "cosine", "Cosine"
    summary = "Eases the rate to 0 at the last epoch: (1 + cos(π · epoch / epochs)) / 2."
    ends_at_zero = True

    def factor(self, start: float, end: float) -> float:
        return (1 + cos(pi * start / max(self.settings.horizon, end))) / 2


class WarmUp(Schedule):
    name, label = "warmup", "Warm-up"
    summary = "Raises the rate in a straight line over the first epochs, then holds it."
    warms_up = True

    def factor(self, start: float, end: float) -> float:
        return min(1.0, end / self.settings.warmup_epochs)


class WarmUpCosine(WarmUp, Cosine):
    name, label = "warmup-cosine", "Warm-up, cosine"
    summary = "Warm-up and cosine multiplied together."

    def factor(self, start: float, end: float) -> float:
        return WarmUp.factor(self, start, end) * Cosine.factor(self, start, end)


SCHEDULES: dict[str, type[Schedule]] = registry(Constant, StepDown, Cosine, WarmUp, WarmUpCosine)
