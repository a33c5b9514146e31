"""What an experiment's runs gave, one by one and taken together over their seeds."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from statistics import median
from typing import Any, Literal, NamedTuple

from engine.messages import InputError, Message
from engine.model import Model
from engine.runs.comparison import Band, band
from engine.runs.row_losses import RowLosses
from engine.runs.trials import Trial
from engine.training.divergence import Divergence
from engine.training.history import History
from engine.training.intervals import Interval
from engine.training.metrics import shown_metric
from engine.training.scoring import Scores
from engine.training.state import Stop


@dataclass(frozen=True)
class Result:
    """It has no test scores, since experiments choose, and the test rows choose nothing."""

    trial: Trial
    stopped: Stop | Literal["failed"]
    parameters: int | None = None
    """Of one member."""
    train: Scores | None = None
    validation: Scores | None = None
    history: History = field(default_factory=History)
    seconds: float = 0.0
    error: Message | None = None
    """Why it failed or diverged."""
    epochs: float = 0.0
    model: Model | None = None
    row_losses: RowLosses | None = None

    @classmethod
    def of(
        cls,
        trial: Trial,
        scored: Model,
        divergence: Divergence | None = None,
        keep_model: bool = False,
        row_losses: RowLosses | None = None,
    ) -> Result:
        run = scored.run
        return cls(
            trial,
            run.stopped,
            scored.members[0].survey.parameters,
            run.scores.get("train"),
            run.scores.get("validation"),
            scored.history,
            run.train_seconds,
            divergence.message if divergence else None,
            run.epochs,
            scored if keep_model else None,
            row_losses,
        )

    @classmethod
    def failure(cls, trial: Trial, error: Exception) -> Result:
        if isinstance(error, InputError):
            return cls(trial, "failed", error=error.message)
        reason = f"{type(error).__name__}: {error}".splitlines()[0]
        return cls(trial, "failed", error=Message("The run failed. {reason}", reason=reason))

    def trained_model(self) -> Model:
        """Return the model of an experiment that keeps them, or raise why there is none."""
        if self.model is None:
            raise InputError(self.error or Message("The run's weights were not kept."))
        return self.model

    @property
    def holds_best(self) -> bool:
        """Whether early stopping has put the best epoch's weights in place of the latest."""
        return self.stopped in ("epochs", "early") and self.trial.project.training.patience > 0

    @property
    def scores(self) -> Scores:
        """Of the rows that models are chosen by."""
        return self.validation or self.train or {}


class Spread(NamedTuple):
    median: float
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Summary:
    """The runs of one combination. A diverged run counts, with its last sound weights."""

    results: tuple[Result, ...]

    @property
    def name(self) -> str:
        return self.results[0].trial.name

    @property
    def group(self) -> int:
        return self.results[0].trial.group

    @property
    def settings(self) -> dict[str, Any]:
        return self.results[0].trial.settings

    @property
    def parameters(self) -> int | None:
        return next((r.parameters for r in self.results if r.parameters is not None), None)

    def spread(self, name: str) -> Spread | None:
        scores = (result.scores.get(name) for result in self.results)
        values = [score for score in scores if score is not None]
        return Spread(median(values), min(values), max(values)) if values else None

    def interval(self, name: str) -> Interval | None:
        """The median of each end of the seeds' 95% intervals."""
        found = (result.scores.get("intervals", {}).get(name) for result in self.results)
        ends = [*zip(*filter(None, found), strict=True)]
        return (median(ends[0]), median(ends[1])) if ends else None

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


def common_metric(lead: str, summaries: Iterable[Summary]) -> str:
    """Return the metric to show these by, which is `lead` if they have it."""
    scored = (result.scores for each in summaries for result in each.results if result.scores)
    return shown_metric(lead, next(scored, {}))
