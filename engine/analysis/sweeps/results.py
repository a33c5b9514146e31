"""What a sweep's runs gave, one by one and taken together over their seeds."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from statistics import median
from typing import Any, Literal, NamedTuple

from engine.analysis.sweeps.trials import Trial
from engine.messages import Message
from engine.model import Scores
from engine.runs.comparison import Band, band
from engine.training.history import History
from engine.training.trainer import Stop


@dataclass(frozen=True)
class Result:
    """It has no test scores, since a sweep is for choosing and the test rows choose nothing."""

    trial: Trial
    stopped: Stop | Literal["failed"]
    parameters: int | None = None
    train: Scores | None = None
    validation: Scores | None = None
    history: History = field(default_factory=History)
    seconds: float = 0.0
    error: Message | None = None
    """Why it failed or diverged."""


class Spread(NamedTuple):
    median: float
    low: float
    high: float


@dataclass(frozen=True)
class Summary:
    """The runs of one combination. A diverged run counts, with its last sound weights."""

    results: tuple[Result, ...]

    @property
    def settings(self) -> dict[str, Any]:
        return self.results[0].trial.settings

    @property
    def parameters(self) -> int | None:
        return next((r.parameters for r in self.results if r.parameters is not None), None)

    def spread(self, name: str) -> Spread | None:
        """Of a score on the validation rows, or on the training rows where there are none."""
        scores = ((result.validation or result.train or {}).get(name) for result in self.results)
        values = [score for score in scores if score is not None]
        return Spread(median(values), min(values), max(values)) if values else None

    @property
    def score(self) -> Spread | None:
        """Accuracy, or R²."""
        return self.spread("accuracy") or self.spread("r2")

    def band(self, curve: str = "validation_loss") -> Band | None:
        return band(result.history.curves[curve] for result in self.results)


def summarise(results: Iterable[Result]) -> list[Summary]:
    """Group any results so far, in the order of the plan."""
    ordered = sorted(results, key=lambda result: result.trial.number)
    return [Summary(tuple(same)) for _, same in groupby(ordered, lambda r: r.trial.group)]
