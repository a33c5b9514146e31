"""The table of metrics. Each gives its value and every row's influence on it, for the interval.

scikit-learn gives no influences, and takes longer to import than many a run takes to train. The
tests hold these values to its own.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from engine.settings import Option
from engine.shapes import Array
from engine.training.intervals import NO_BIAS, Bias, Estimate, Interval, Z
from engine.training.scoring import Scores, r_squared

LEAST_PROBABILITY = 1e-15


@dataclass(frozen=True, eq=False)
class Marked:
    """Answers beside the truth, with the shapes that `Answered` has."""

    truth: Array
    outputs: Array
    said: Array
    """The classes that were predicted. For quantities, the outputs again."""
    positive: int = 1

    @cached_property
    def ranks(self) -> tuple[Array, Array, Array]:
        """Each row's rank, likeliest first, and the positive and the other rows at each rank."""
        rank = np.unique(-self.outputs[:, self.positive], return_inverse=True)[1]
        hits = np.bincount(rank, self.truth == self.positive)
        return rank, hits, np.bincount(rank) - hits

    @property
    def can_rank(self) -> bool:
        return bool(np.isfinite(self.outputs).all() and np.ptp(self.truth))


def log_losses(truth: Array, probabilities: Array) -> Array:
    given = probabilities[np.arange(len(truth)), truth].astype(float)
    return np.asarray(-np.log(np.maximum(given, LEAST_PROBABILITY)))


def _log_loss(rows: Marked) -> Estimate:
    return Estimate.mean(log_losses(rows.truth, rows.outputs))


def _accuracy(rows: Marked) -> Estimate:
    return Estimate.mean(rows.said == rows.truth)


def _balanced_accuracy(rows: Marked) -> Estimate:
    truth, right = rows.truth, rows.said == rows.truth
    sizes = np.bincount(truth)
    recalls, present = np.bincount(truth, right) / sizes, sizes > 0
    influence = (right - recalls[truth]) / (sizes[truth] * present.sum())
    rests_on = present.sum() ** 2 / (1 / sizes[present]).sum()
    return Estimate(float(recalls[present].mean()), influence, rests_on)


def _f1(rows: Marked) -> Estimate:
    """2 × right / (true + said), of the positive class or averaged over more than two."""
    truth, said, classes = rows.truth, rows.said, rows.outputs.shape[1]
    sizes = np.bincount(truth, minlength=classes) + np.bincount(said, minlength=classes)
    counted = (sizes > 0) & ((np.arange(classes) == rows.positive) | (classes > 2))
    sizes, right = np.maximum(sizes, 1), truth == said
    each, shares = 2 * np.bincount(truth, right, classes) / sizes, counted / counted.sum()
    weights = shares / sizes
    influence = (2 * right - each[truth]) * weights[truth] - (each * weights)[said]
    return Estimate(float(each @ shares), influence, 0.5 / (shares @ weights))


def _roc_auc(rows: Marked) -> Estimate:
    """A row's part is the share of the other class that it is rightly ranked against."""
    if not rows.can_rank:
        return Estimate(np.nan, np.zeros(len(rows.truth)))
    (rank, hits, others), positive = rows.ranks, rows.truth == rows.positive
    below = Estimate.mean((1 - (np.cumsum(others) - others / 2) / others.sum())[rank], positive)
    above = Estimate.mean(((np.cumsum(hits) - hits / 2) / hits.sum())[rank], ~positive)
    rests_on = 2 * min(below.rests_on, above.rests_on)
    return Estimate(below.value, below.influence + above.influence, rests_on)


def _average_precision(rows: Marked) -> Estimate:
    """A positive row has its own precision, and every row changes that of the rows after it."""
    if not rows.can_rank:
        return Estimate(np.nan, np.zeros(len(rows.truth)))
    (rank, hits, others), positive = rows.ranks, rows.truth == rows.positive
    flagged = np.cumsum(hits + others)
    precision = np.cumsum(hits) / flagged
    own = Estimate.mean(precision[rank], positive)
    gain, loss = (np.cumsum((hits * p / flagged)[::-1])[::-1] for p in (1, precision))
    on_others = (positive * gain[rank] - loss[rank]) / own.rests_on
    return Estimate(own.value, own.influence + on_others, own.rests_on)


def _r2(rows: Marked) -> Estimate:
    errors, spreads = (np.square(rows.truth - guess) for guess in (rows.said, rows.truth.mean(0)))
    total = np.where(spreads.any(axis=0), spreads.sum(axis=0), np.inf)
    influence = ((spreads * errors.sum(axis=0) / total - errors) / total).mean(axis=1)
    return Estimate(r_squared(rows.truth, rows.said), influence)


def _rmse(rows: Marked) -> Estimate:
    squared = Estimate.mean(np.square(rows.said - rows.truth).mean(axis=1))
    return Estimate(root := squared.value**0.5, squared.influence / (2 * root or 1))


def _mae(rows: Marked) -> Estimate:
    return Estimate.mean(np.abs(rows.said - rows.truth).mean(axis=1))


@dataclass(frozen=True)
class Metric(Option):
    measure: Callable[[Marked], Estimate]
    suits: Literal["classes", "two classes", "quantities"]
    interval: Callable[[Estimate, Array | None], Interval | None] = Estimate.of_share
    percent: bool = False
    in_units: bool = False

    @property
    def sign(self) -> int:
        """1 if more is better, and -1 for an error."""
        return -1 if self.interval is Estimate.of_size else 1

    def optimism(self, seen: float, fair: float) -> float:
        """How far a score that was seen beats a fair one. For an error, as a share of it."""
        gap = seen - fair if self.sign > 0 else fair / max(seen, 1e-30) - 1
        return float(np.clip(np.nan_to_num(gap), 0, 1e6))

    def allowing_for(self, optimism: float, found: Estimate) -> Estimate:
        if not optimism:
            return found
        if self.sign < 0:
            return Estimate(found.value * (1 + optimism), found.influence * (1 + optimism))
        floor = 0 if self.interval is Estimate.of_share else -np.inf
        return replace(found, value=max(found.value - optimism, floor))

    def gain(self, value: float, bias: Bias) -> float:
        """How much better than this out-of-fold score the ensemble's may be."""
        share = 1 - (1 - bias.gain) ** (0.5 if self.in_units else 1)
        return float(share * (1 - value if self.sign > 0 else value))

    def ends(self, found: Estimate, units: Array | None, bias: Bias = NO_BIAS) -> Interval | None:
        """Return the 95% interval, stretched on each side for the bias that pulls from it."""
        if not (plain := self.interval(found, units)):
            return None
        worse, better = plain[:: self.sign]
        worse += (worse - found.value) * bias.flattery / Z
        worse = max(worse, 0.0) if self.interval is Estimate.of_share else worse
        better += self.sign * self.gain(better, bias)
        return min(worse, better), max(worse, better)


METRICS = {
    "accuracy": Metric(
        "Accuracy", "The share of rows that are right.", _accuracy, "classes", percent=True
    ),
    "balanced_accuracy": Metric(
        "Balanced accuracy",
        "The share of each class that is found, averaged, so a rare class counts as much as any.",
        _balanced_accuracy,
        "classes",
        percent=True,
    ),
    "f1": Metric("F1", "Precision and recall in one number. 1 is perfect.", _f1, "classes"),
    "roc_auc": Metric(
        "ROC AUC",
        "How often a row of the class is ranked above one that is not. Guessing gives 0.5.",
        _roc_auc,
        "two classes",
    ),
    "average_precision": Metric(
        "Average precision",
        "The precision, averaged over every recall. Guessing gives the class's share of the rows.",
        _average_precision,
        "two classes",
    ),
    "log_loss": Metric(
        "Log loss",
        "How surprising the truth is, given the probabilities. Lower is better.",
        _log_loss,
        "classes",
        Estimate.of_size,
    ),
    "r2": Metric(
        "R²",
        "The share of the variance that is explained. Guessing the mean gives 0.",
        _r2,
        "quantities",
        Estimate.of_explained,
    ),
    "rmse": Metric(
        "RMSE",
        "A typical error in the target's units, in which large ones count most.",
        _rmse,
        "quantities",
        Estimate.of_size,
        in_units=True,
    ),
    "mae": Metric(
        "MAE",
        "The average error, in the target's units.",
        _mae,
        "quantities",
        Estimate.of_size,
        in_units=True,
    ),
}


def measured(name: str, rows: Marked, bias: Bias) -> Estimate:
    """Return a metric, less the optimism that comes of having been chosen on these rows."""
    metric = METRICS[name]
    return metric.allowing_for((bias.optimism or {}).get(name, 0), metric.measure(rows))


def metrics_for(classes: int) -> list[str]:
    """Return those that apply to so many classes, or with 0 to quantities."""
    kinds = ("classes", "two classes")[: 1 + (classes == 2)] if classes else ("quantities",)
    return [name for name, metric in METRICS.items() if metric.suits in kinds]


def suited_metric(class_sizes: Array) -> str:
    """Accuracy flatters a model that ignores a rare class, so it leads only where none is rare."""
    if not len(class_sizes):
        return "r2"
    rarest = class_sizes[class_sizes > 0].min() / class_sizes.sum()
    if len(class_sizes) > 2:
        return "accuracy" if rarest * len(class_sizes) >= 0.5 else "balanced_accuracy"
    return "accuracy" if rarest >= 1 / 3 else "roc_auc" if rarest >= 0.1 else "average_precision"


def shown_metric(lead: str, scores: Scores) -> str:
    """Scores that were recorded with less, or on other data, may lack the metric that leads."""
    return next((name for name in (lead, "r2", "accuracy") if name in scores), lead)


def figure(name: str, value: float | None) -> str:
    """Write a score, or a loss, with the digits that are worth reading."""
    metric = METRICS.get(name)
    if value is None or not np.isfinite(value):
        return "–"
    if metric and metric.percent:
        return f"{value:.1%}"
    if metric and metric.sign > 0 and value > -10:
        return f"{value:z.3f}"
    return f"{value:,.0f}" if 99.95 <= abs(value) < 1e12 else f"{value:#.3g}"
