"""The evidence that the rules read."""

from dataclasses import dataclass
from math import inf, isnan, log, sqrt

import numpy as np

from engine.data.dataset import Rows
from engine.design.graph import OUTPUT
from engine.findings.finding import Severity
from engine.findings.yardstick import MOST_ROWS, MULTIPLY_ADDS, Yardstick, score, score_text
from engine.layers.activations import Function
from engine.messages import Message
from engine.probes.layers import activation_of, probe_of_start
from engine.probes.statistics import LayerStatistics, Statistics
from engine.shapes import Array
from engine.training.history import Curve
from engine.training.scoring import Scorer
from engine.training.trainer import Trainer

FEWEST_ROWS, ROWS_A_CLASS = 64, 2
"""Training waits for a reading, so a very large network is scored on as few as this."""
SOME_SKILL, FAIR_SKILL, GOOD_SKILL = 0.08, 0.7, 0.9
FAIR_TRIAL_STEPS = 300
SETTLING_STEPS = 2000
"""Healthy networks can sit on a plateau for many hundreds of steps before they break through."""


@dataclass(frozen=True)
class Performance:
    """Of the present weights on some rows, in inference mode."""

    score: float
    truth: Array
    predicted: Array

    @classmethod
    def of(cls, scorer: Scorer) -> Performance:
        scorer.loss()
        truth, predicted = scorer.rows.y, scorer.predictions().copy()
        value = score(truth, predicted)
        return cls(-inf if isnan(value) else value, truth, predicted)

    @property
    def margin(self) -> float:
        """The least difference in skill that matters, and that so few rows do not give by luck."""
        rows = float(len(self.truth))
        if self.truth.ndim == 1:  # balanced accuracy is only as sure as its smallest classes
            counts = np.unique(self.truth, return_counts=True)[1]
            rows = len(counts) ** 2 / np.sum(1 / counts)
        return 0.05 + 1 / sqrt(max(rows, 20))


def stretch(curve: Curve, start: float, end: float) -> float:
    """Return the median of a curve between two shares of its length, which ignores spikes."""
    if not len(curve.points):
        return inf
    epochs, values = curve.points.T
    return float(np.median(np.interp(np.linspace(start, end, 15) * epochs[-1], epochs, values)))


@dataclass(frozen=True)
class Case:
    trainer: Trainer
    yardstick: Yardstick
    start: Statistics
    """Of the first weights that the design and the seed give, under the present settings."""
    now: Statistics
    train: Performance
    held_out: Performance | None
    strictness: float = 1.0
    """Scales the margins. It is lower for a finding that is on show, which then holds still."""

    @property
    def skill(self) -> float:
        return self.yardstick.skill(self.train.score)

    @property
    def behind(self) -> bool:
        """Whether the network fits its training rows clearly worse than is possible."""
        if self.train.score >= self.enough or self.yardstick.chance == 1:
            return False
        return not (self._has_done_better and self.skill > FAIR_SKILL)

    @property
    def enough(self) -> float:
        """The least score on training rows that keeps up with the yardstick."""
        margin = self.train.margin * self.strictness * (1 - self.yardstick.chance)
        return self.yardstick.reachable - margin

    @property
    def guessing_loss(self) -> float:
        """About the loss of a network that knows nothing. A bad start can have far more."""
        first, counts = stretch(self.trainer.history.train_loss, 0, 0), self.yardstick.class_counts
        return min(first, log(max(len(counts), 2))) if counts.size else first

    @property
    def _has_done_better(self) -> bool:
        """Early stopping goes back to a looser fit, and an unlucky batch spoils one for a while."""
        trainer = self.trainer
        if trainer.holds_best and trainer.epoch:
            curve, then = trainer.history.train_loss, trainer.best.epoch / trainer.epoch
            return stretch(curve, then, then) > 1.5 * stretch(curve, 0.9, 1)
        losses = trainer.history.validation_loss.points[-5:, 1]
        return bool(len(losses) and losses[-1] > 1.5 * losses.min())

    @property
    def gap(self) -> float:
        """How much of its skill the network loses on rows that it has not trained on."""
        held_out = self.held_out or self.train
        kept = held_out.score
        if held_out.truth.ndim > 1 and (spread := self.train.truth.var(axis=0)).all():
            # R² also falls where the rows vary less, as in one season, with errors no larger.
            errors = np.square(held_out.predicted - held_out.truth).mean(axis=0)
            kept = max(kept, 1 - float((errors / spread).mean()))
        return self.skill - self.yardstick.skill(kept)

    @property
    def learned(self) -> bool:
        """A network that has learned may have tiny gradients, dead units and more, all harmless."""
        trained = self.trainer.steps > 0 and not self.trainer.divergence
        return trained and not self.behind and self.skill > SOME_SKILL / self.strictness

    @property
    def tried(self) -> bool:
        """Whether it has trained for long enough that a failure means something."""
        steps = self.trainer.steps
        return steps >= FAIR_TRIAL_STEPS or (steps > 0 and self.trainer.stopped is not None)

    @property
    def failing(self) -> bool:
        return self.tried and not self.learned

    @property
    def improving(self) -> bool:
        """Whether the training loss fell by a twentieth over the second half of the run."""
        curve = self.trainer.history.train_loss
        return stretch(curve, 0.9, 1) < (1 - 0.05 / self.strictness) * stretch(curve, 0.45, 0.55)

    @property
    def settled(self) -> bool:
        """Whether this is as good as it will get."""
        if self.trainer.stopped:
            return self.tried and not self.trainer.divergence
        return self.trainer.steps >= SETTLING_STEPS and not self.improving

    @property
    def flaw_severity(self) -> Severity:
        """A flaw in the design is only a note once the network does well in spite of it."""
        return "note" if self.learned and self.skill >= GOOD_SKILL else "warning"

    @property
    def first_step(self) -> float:
        """The size of the first update over that of the weights, in the median layer."""
        ratios = [x.update_ratio for x in self.start.layers.values() if x.update_ratio is not None]
        return float(np.median(ratios)) if ratios else float("nan")

    @property
    def hidden(self) -> tuple[str, ...]:
        return tuple(node.id for node in self.trainer.survey.layers if node.id != OUTPUT)

    @property
    def activations(self) -> set[type[Function]]:
        nodes = self.trainer.survey.design.nodes
        return {activation_of(node) for node in nodes if not node.bypassed}

    @property
    def score_name(self) -> Message:
        return Message("balanced accuracy") if self.train.truth.ndim == 1 else Message("R²")

    def score_text(self, value: float) -> str:
        return score_text(value, self.train.truth.ndim == 1)

    def title(self, node_id: str) -> Message:
        return self.trainer.survey.design[node_id].title


def _even_sample(rows: Rows, limit: int) -> Rows:
    """Draw from the classes in turn, so that a rare one is measured as surely as it can be."""
    if rows.y.ndim > 1 or len(rows) <= limit:
        return rows.sample(limit)
    order = np.lexsort((np.random.default_rng(0).random(len(rows)), rows.y))
    classes = rows.y[order]
    turn = np.arange(len(rows)) - np.searchsorted(classes, classes)
    picked = order[np.argsort(turn, kind="stable")[:limit]]
    return Rows(rows.x[picked], rows.y[picked], rows.index[picked])


class Examiner:
    """Gathers a Case, keeping from one to the next what has not changed."""

    def __init__(self, statistics: LayerStatistics) -> None:
        self.statistics = statistics
        self.trainer = trainer = statistics.trainer
        self.yardstick = Yardstick.of(trainer.dataset)
        train, validation = trainer.dataset.train, trainer.dataset.validation
        fewest = max(FEWEST_ROWS, ROWS_A_CLASS * len(self.yardstick.class_counts))
        limit = min(max(MULTIPLY_ADDS // trainer.survey.multiply_adds, fewest), MOST_ROWS)
        self.train = trainer.scorer(_even_sample(train, limit))
        self.held_out = trainer.scorer(_even_sample(validation, limit)) if validation else None
        self.settings, self.start = trainer.settings, self._measure_start()

    def _measure_start(self) -> Statistics:
        return LayerStatistics(probe_of_start(self.trainer)).read()

    def case(self) -> Case:
        if self.settings != self.trainer.settings:
            self.settings, self.start = self.trainer.settings, self._measure_start()
        return Case(
            self.trainer,
            self.yardstick,
            self.start,
            self.statistics.current(),
            Performance.of(self.train),
            Performance.of(self.held_out) if self.held_out else None,
        )
