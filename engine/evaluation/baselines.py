"""Simple models that a network has to beat to be worth having."""

import warnings
from dataclasses import dataclass

import numpy as np

from engine.data.dataset import Dataset, Rows
from engine.data.scaling import Scaling
from engine.messages import Message, Progress, no_progress
from engine.shapes import Array
from engine.training.scoring import metrics

FITTED_VALUES = 2**23
"""The linear model is fitted on at most about this many values, so that it takes seconds."""
PASS_MULTIPLY_ADDS = 2**28
"""Of one pass over those rows. With many classes, each value costs one for every class."""


@dataclass(frozen=True)
class Baseline:
    label: Message
    scores: dict[str, float]
    """With the keys of `Evaluation.scores`."""


def baselines(
    dataset: Dataset, split: str = "test", progress: Progress = no_progress
) -> tuple[Baseline, Baseline]:
    """Return the majority class or the mean, and a linear model. Both see training rows only."""
    rows, train = dataset.splits[split] or dataset.train, dataset.train
    classifies = dataset.signature.task == "classification"
    if classifies:
        label, constant = (
            Message("Majority class"),
            np.full(len(rows), np.bincount(train.y).argmax()),
        )
    else:
        label, constant = Message("Mean"), np.broadcast_to(train.y.mean(axis=0), rows.y.shape)
    values = min(FITTED_VALUES, PASS_MULTIPLY_ADDS // dataset.signature.outputs)
    sample = train.sample(max(values // train.x.shape[1], 500))
    linear = Message("Linear model")
    if len(sample) < len(train):
        linear = Message("Linear, {rows:,} rows", rows=len(sample))
    single = classifies and len(np.unique(sample.y)) < 2
    predicted = constant if single else _linear(sample, rows.x, classifies, progress)
    return Baseline(label, metrics(dataset, rows, constant)), Baseline(
        linear, metrics(dataset, rows, predicted)
    )


def _linear(train: Rows, x: Array, classifies: bool, progress: Progress) -> Array:
    from sklearn.linear_model import LogisticRegression, Ridge

    message = Message("Fitting a linear model")
    progress(0, message)
    # Wide inputs are narrowed, so that the baseline is as good when scaling is turned off.
    fitted = Scaling.fit(train.x, True)
    scaling = Scaling(fitted.mean, np.maximum(fitted.scale, min(np.median(fitted.scale), 1)))
    known, new = (scaling.apply(part, np.empty(part.shape)) for part in (train.x, x))
    with warnings.catch_warnings(action="ignore"):  # an unfinished fit is still a baseline
        if not classifies:
            return np.reshape(Ridge().fit(known, train.y).predict(new), (len(x), -1))
        model = LogisticRegression(max_iter=(steps := 25), warm_start=True)
        for done in range(rounds := 8):
            progress(done / rounds, message)
            if model.fit(known, train.y).n_iter_.max() < steps:
                break
    return np.asarray(model.predict(new))
