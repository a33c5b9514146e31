"""A model's answers for rows whose truth is known, and their scores."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from math import isfinite

import numpy as np

from engine.data.dataset import Dataset, Rows
from engine.data.encoder import votes_of
from engine.messages import InputError, Message, Tick, no_tick
from engine.network.inference import apply_head, probabilities_of
from engine.shapes import Array
from engine.training.intervals import NO_BIAS, Bias, Estimate, units_of
from engine.training.metrics import METRICS, Marked, log_losses, measured, metrics_for
from engine.training.scoring import Scorer, Scores


def likeliest(probabilities: Array) -> Array:
    """Return class indices. Of two classes the second wins a tie, as a step at z = 0 does."""
    if probabilities.shape[1] == 2:
        return np.asarray(probabilities[:, 1] >= probabilities[:, 0], np.intp)
    return np.asarray(probabilities.argmax(axis=1))


@dataclass(frozen=True, eq=False)
class Answered:
    index: Array
    """Where each row stands in the raw data."""
    truth: Array
    """Class indices as (rows,), or (rows, targets) in the targets' own units."""
    outputs: Array
    """Probabilities as (rows, classes), or (rows, targets) in the targets' own units."""
    units: Array | None = None
    """Rows that are not independent share a number, from 0 up. None if all are."""
    bias: Bias = NO_BIAS
    loss: Estimate | None = None
    """A single network's own, which need not be the log loss or the squared error."""

    @property
    def classifies(self) -> bool:
        return self.truth.ndim == 1

    @np.errstate(all="ignore")
    def row_losses(self, scale: Array | float = 1) -> Array:
        """Return each row's log loss, or its squared error with the targets divided by `scale`."""
        if self.classifies:
            return log_losses(self.truth, self.outputs)
        return np.asarray(np.square((self.outputs - self.truth) / scale).mean(axis=1))

    def squared_errors(self) -> Array:
        """Return the mean for each class's probability, or each target."""
        truth = (
            self.truth[:, None] == np.arange(self.outputs.shape[1])
            if self.classifies
            else self.truth
        )
        return np.asarray(np.square(self.outputs - truth).mean(axis=0))

    def of_target(self, column: int) -> Answered:
        truth, outputs = self.truth[:, [column]], self.outputs[:, [column]]
        return replace(self, truth=truth, outputs=outputs, loss=None)

    def marked(self, said: Array | None = None, positive: int = 1) -> Marked:
        """`said` are the predicted classes, if they are not just the likeliest."""
        if said is None:
            said = likeliest(self.outputs) if self.classifies else self.outputs
        return Marked(self.truth, self.outputs, said, positive)

    @np.errstate(all="ignore")
    def scores(
        self, scale: Array | float = 1, marked: Marked | None = None, names: Sequence[str] = ()
    ) -> Scores:
        """Return every metric with its interval. Several targets' `names` give each its own."""
        marked, loss = marked or self.marked(), self.loss or Estimate.mean(self.row_losses(scale))
        optimism = self.bias.optimism or {}
        share = optimism.get("log_loss") or (1 + optimism.get("rmse", 0)) ** 2 - 1
        loss = METRICS["log_loss"].allowing_for(share, loss)
        found = {"loss": (METRICS["log_loss"], loss)}  # whose interval suits any loss
        for name in metrics_for(self.outputs.shape[1] if self.classifies else 0):
            found[name] = METRICS[name], measured(name, marked, self.bias)
        scores: Scores = {n: e.value if isfinite(e.value) else None for n, (_, e) in found.items()}
        ends = {name: metric.ends(e, self.units, self.bias) for name, (metric, e) in found.items()}
        scores["intervals"] = {name: list(each) for name, each in ends.items() if each}
        if len(names) > 1:
            scales = np.broadcast_to(scale, len(names))
            scores["targets"] = {
                n: self.of_target(k).scores(scales[k]) for k, n in enumerate(names)
            }
        return scores


def averaged(
    dataset: Dataset, split: str, parts: Sequence[Rows], outputs: Iterable[Array]
) -> Answered:
    """Give each row of the split the mean of the outputs that it got in the parts.

    The parts come fold by fold, once for each design.
    """
    if not parts:
        raise InputError(
            "There are no {split} rows. Give that split a share.", split=Message(split)
        )
    index = np.flatnonzero(np.bincount(np.concatenate([rows.index for rows in parts])))
    targets, y, holdout = dataset.encoder.targets, dataset.raw.y[index], dataset.holdout
    sums = np.zeros((len(index), len(targets.labels or targets.names)))
    classes, counts = np.zeros((2, len(index)), np.intp)
    votes = cycle(votes_of([fold.encoder for fold in dataset.folds]))
    for rows, given in zip(parts, outputs, strict=True):
        vote, at = next(votes), index.searchsorted(rows.index)
        sums[at] += vote * given.astype(float)
        counts[at] += vote
        classes[at] = rows.y if targets.labels else 0
    truth = classes if targets.labels else y.reshape(sums.shape).astype(float)
    units = units_of(holdout.places[index], in_time=holdout.by == "time")
    return Answered(index, truth, sums / counts[:, None], units)


@np.errstate(all="ignore")
def answered_by(scorer: Scorer, split: str, tick: Tick = no_tick) -> Answered:
    """Run one network on its scorer's rows."""
    loss, dataset = scorer.loss(tick), scorer.dataset
    if scorer.classifies:
        outputs = probabilities_of(scorer.head, scorer.logits.value)
    else:
        outputs = dataset.encoder.quantities(apply_head(scorer.head, scorer.logits.value).T)
    by_row = Estimate.mean(scorer.row_losses()[scorer.rows.index.argsort()])
    answered = averaged(dataset, split, [scorer.rows], [outputs])
    return replace(answered, loss=replace(by_row, value=loss))
