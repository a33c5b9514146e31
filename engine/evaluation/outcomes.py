"""What comes of a model's decision on rows whose truth is known."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.decisions.conformal import Margins
from engine.decisions.decision import Decision
from engine.decisions.thresholds import Curves
from engine.evaluation.evaluation import Evaluation
from engine.model import Model
from engine.shapes import Array
from engine.training.answered import Answered
from engine.training.intervals import Estimate, Interval

DRAWN_POINTS = 600
MOST_BINS, BIN_ROWS = 10, 25
CLEARLY = 1.45
"""Of ten bins, one lies this many times its 95% margin from the line about once in twenty."""
TOLERANCE = 0.05
"""A gap below this share of the outcome's own deviation changes no decision."""
LEAST_ROWS = 15
"""Of the rarer outcome, to say that probabilities can be trusted."""


class Share(NamedTuple):
    value: float
    interval: Interval | None

    @classmethod
    def of(cls, holds: Array, units: Array | None, among: Array | None = None) -> Share:
        return cls((found := Estimate.mean(holds, among)).value, found.of_share(units))


@dataclass(frozen=True)
class Outcome:
    found: int
    missed: int
    false_alarms: int
    passed: int
    flagged: Share
    recall: Share
    precision: Share


def outcome_of(answered: Answered, decision: Decision) -> Outcome:
    true, units = answered.truth == decision.positive, answered.units
    said = decision.classes(answered.outputs) == decision.positive
    passed, false_alarms, missed, found = np.bincount(2 * true + said, minlength=4).tolist()
    shares = Share.of(said, units), Share.of(said, units, true), Share.of(true, units, said)
    return Outcome(found, missed, false_alarms, passed, *shares)


def sought(model: Model) -> str:
    """Name the class that is looked for, as in churn = yes."""
    targets = model.members[0].encoder.targets
    return f"{targets.names[0]} = {targets.labels[model.decision.positive]}"


@dataclass(frozen=True, eq=False)
class Flagging:
    name: str
    curves: Curves
    """Few enough points to draw."""
    outcome: Outcome
    threshold: float | None


def flagging_of(evaluation: Evaluation) -> Flagging | None:
    """Return None unless the rows have the class that is looked for, and another."""
    answered, decision = evaluation.answered, evaluation.model.decision
    curves = Curves.of(answered.truth == decision.positive, answered.outputs[:, decision.positive])
    if curves is None:
        return None
    return Flagging(
        sought(evaluation.model),
        curves.thinned(DRAWN_POINTS),
        outcome_of(answered, decision),
        decision.threshold_among(len(evaluation.targets.labels)),
    )


@dataclass(frozen=True, eq=False)
class Promises:
    """What was promised, against how often it came true."""

    promised: Array
    kept: tuple[Share, ...]

    @property
    def shown_range(self) -> Interval:
        """The ends of both axes, in whole tenths."""
        shares = [*self.promised, *(end for s in self.kept for end in s.interval or [s.value])]
        low, high = np.floor(10 * min(shares)) / 10, np.ceil(10 * max(shares)) / 10
        return float(min(low, 0.9)), float(max(high, min(low, 0.9) + 0.1))


@dataclass(frozen=True, eq=False)
class Reliability(Promises):
    gap: float
    """The typical distance between the two, less what chance explains."""
    trusted: bool | None
    """None if there are too few rows to tell."""


def reliability_of(answered: Answered, positive: int) -> Reliability:
    """Of the positive class's probability, or among more than two of the likeliest one's."""
    outputs, units = answered.outputs, answered.units
    asked = np.full(len(outputs), positive) if outputs.shape[1] == 2 else outputs.argmax(axis=1)
    given, happened = outputs[np.arange(len(outputs)), asked], answered.truth == asked
    count = int(np.clip(len(given) // BIN_ROWS, 2, MOST_BINS))
    # Equal shares of the rows. The top one is cut further, since a rare class lies all in it.
    edges = np.quantile(given, np.arange(1, count) / count)
    for step in (0.2, 0.4, 0.6, 0.8):
        above = np.count_nonzero(given > step)
        if edges[-1] < step and min(above, np.count_nonzero(given > edges[-1]) - above) >= BIN_ROWS:
            edges = np.append(edges, step)
    bins = np.searchsorted(edges, given)
    masks = [bins == number for number in np.flatnonzero(np.bincount(bins))]
    promised = np.array([given[mask].mean() for mask in masks])
    kept = tuple(Share.of(happened, units, mask) for mask in masks)

    observed = np.array([share.value for share in kept])
    lows, highs = np.array([share.interval or (0, 1) for share in kept]).T
    margins = np.where(promised < observed, observed - lows, highs - observed)
    gaps, weights = np.abs(promised - observed), [mask.mean() for mask in masks]
    gap = float(np.sqrt(max((gaps**2 - (margins / 2) ** 2) @ weights, 0)))
    if (gaps > CLEARLY * margins).any() and gap > TOLERANCE * happened.std():
        return Reliability(promised, kept, gap, False)
    is_enough = min(happened.sum(), (~happened).sum()) >= LEAST_ROWS and len(given) >= 100
    return Reliability(promised, kept, gap, True if is_enough and gap < 0.05 else None)


def coverage_of(answered: Answered, margins: Margins, target: int, level: float) -> Share:
    inside = margins.covers(answered.truth[:, target], answered.outputs[:, target], level)
    return Share.of(inside, answered.units)


@dataclass(frozen=True, eq=False)
class Band:
    """One target's intervals, for few enough rows to draw, in the order of their predictions."""

    name: str
    level: float
    predicted: Array
    lower: Array
    upper: Array
    truth: Array
    coverage: Share | None
    coverages: Promises | None
    """Both are measured on rows that did not set their intervals. None if there are too few."""


def band_of(evaluation: Evaluation, target: int, level: float) -> Band:
    answered, margins = evaluation.answered, evaluation.model.record.margins[target]
    truth, predicted = answered.truth[:, target], answered.outputs[:, target]
    checks = [(np.ones(len(truth), bool), margins)]
    units = np.arange(len(truth)) if answered.units is None else answered.units
    if evaluation.split == "validation":  # these set the margins, so each half checks the other's
        first = units <= np.median(units)
        halves = (first, ~first) if not first.all() else ()
        checks = [(~h, Margins.fit(truth[h], predicted[h], margins.never_negative)) for h in halves]

    def held(level: float) -> Share | None:
        if not checks or any(level not in each.levels for _, each in checks):
            return None
        inside = [rows & each.covers(truth, predicted, level) for rows, each in checks]
        return Share.of(np.any(inside, axis=0), units)

    kept = {each: share for each in (0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99) if (share := held(each))}
    coverages = Promises(np.array([*kept]), (*kept.values(),)) if kept else None
    places = np.unique(np.linspace(0, len(truth) - 1, 2 * DRAWN_POINTS).astype(int))
    some, name = predicted.argsort()[places], evaluation.targets.names[target]
    ends = margins.around(predicted[some], level)
    return Band(name, level, predicted[some], *ends, truth[some], held(level), coverages)
