"""Simple models that a network has to beat to be worth having, fitted on its own folds."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from threadpoolctl import ThreadpoolController

from engine.data.dataset import Dataset, Rows
from engine.data.scaling import Scaling
from engine.data.table_inputs import NumberInput, TableInputs
from engine.messages import Message, Progress, Tick, no_progress
from engine.shapes import Array
from engine.speed.threads import MANY_ROWS, in_parallel
from engine.training.answered import Answered, averaged

CONSTANT, LINEAR, TREES = KINDS = ("constant", "linear", "trees")
FITTED_VALUES = 2**23
"""A model is fitted on at most about this many values in each fold, so that it takes seconds."""
PASS_VALUES = {LINEAR: 2**28, TREES: 2**23}
"""Of one pass over those rows. With many classes, each value costs one for every class."""
WIDEST_FOR_TREES = 2000
"""Inputs times outputs. Beyond it, trees take minutes however few the rows."""
LEAST_ROWS = 500


@dataclass(frozen=True, eq=False)
class Baseline:
    kind: str
    label: Message
    answers: dict[str, Answered]
    """By split: out of fold for validation rows, and the mean of the folds for test rows."""
    fitted_rows: int | None
    """How many rows each fold was fitted on, if that was fewer than the network had."""


_fitted: WeakKeyDictionary[Dataset, dict[str, Baseline]] = WeakKeyDictionary()
"""They depend on the rows alone, and so serve every network that is trained on them."""


def kinds_for(dataset: Dataset) -> tuple[str, ...]:
    width = np.count_nonzero(_plain_inputs(dataset)) * dataset.signature.outputs
    return KINDS if width <= WIDEST_FOR_TREES else (CONSTANT, LINEAR)


def fitted(dataset: Dataset) -> list[Baseline]:
    """Return those that have been fitted so far."""
    known = _fitted.get(dataset, {})
    return [known[kind] for kind in KINDS if kind in known]


def baselines(dataset: Dataset, progress: Progress = no_progress) -> list[Baseline]:
    return [baseline(dataset, kind, progress) for kind in kinds_for(dataset)]


def baseline(dataset: Dataset, kind: str, progress: Progress = no_progress) -> Baseline:
    known = _fitted.setdefault(dataset, {})
    if kind not in known:
        known[kind] = _baseline(dataset, kind, progress)
    return known[kind]


def _baseline(dataset: Dataset, kind: str, progress: Progress) -> Baseline:
    label = {
        CONSTANT: Message("Majority class" if dataset.encoder.targets.labels else "Mean"),
        LINEAR: Message("Linear model"),
        TREES: Message("Boosted trees"),
    }[kind]
    message = Message("Fitting a simpler model: {name}", name=label)
    values = min(FITTED_VALUES, PASS_VALUES.get(kind, 0) // dataset.signature.outputs)
    most = max(values // int(np.count_nonzero(_plain_inputs(dataset))), LEAST_ROWS)

    def answer(number: int, fold: Dataset) -> dict[str, tuple[Rows, Array]]:
        (tick := partial(progress, number / len(dataset.folds), message))()
        with libraries.limit(limits=1, user_api="openmp"):  # this limit is each thread's own
            predict = _constant(fold) if kind == CONSTANT else _fit(fold, kind, most, tick)
            return {split: (rows, predict(rows.x)) for split, rows in fold.splits.items() if rows}

    if kind != CONSTANT:
        import_module("sklearn.ensemble")  # threads can only be limited in what has been loaded
    libraries = ThreadpoolController()
    each = [partial(answer, *numbered) for numbered in enumerate(dataset.folds)]
    with warnings.catch_warnings(action="ignore"):  # an unfinished fit is still a baseline
        parts = in_parallel(each, len(dataset.train) >= MANY_ROWS)
    answers = {
        split: averaged(dataset, split, *zip(*(part[split] for part in parts), strict=True))
        for split in parts[0]
    }
    is_cut = kind != CONSTANT and any(len(fold.train) > most for fold in dataset.folds)
    return Baseline(kind, label, answers, most if is_cut else None)


def _plain_inputs(dataset: Dataset) -> Array:
    """Mask out the ramps, with which a linear model would not be one, and which trees need not."""
    inputs, plain = dataset.encoder.inputs, np.ones(dataset.train.x.shape[1], bool)
    if isinstance(inputs, TableInputs):
        for recipe, part in zip(inputs.recipes, inputs.slices, strict=True):
            if isinstance(recipe, NumberInput):
                plain[part.start + 1 : part.start + len(recipe.knots)] = False
    return plain


def _constant(fold: Dataset) -> Callable[[Array], Array]:
    if classes := len(fold.encoder.targets.labels):
        answer = np.bincount(fold.train.y, minlength=classes)[None] / len(fold.train)
    else:
        answer = fold.encoder.target_scaling.undo(fold.train.y.mean(axis=0, keepdims=True))
    return lambda x: answer.repeat(len(x), axis=0)


def _fit(fold: Dataset, kind: str, most: int, tick: Tick) -> Callable[[Array], Array]:
    train, plain = fold.train.sample(most), _plain_inputs(fold)
    classes = len(fold.encoder.targets.labels)
    if classes and not np.ptp(train.y):
        return _constant(fold)
    # Wide inputs are narrowed, so that the baseline is as good when scaling is turned off.
    spread = Scaling.fit(train.x[:, plain], True)
    scaling = Scaling(spread.mean, np.maximum(spread.scale, min(np.median(spread.scale), 1)))

    def scaled(x: Array) -> Array:
        return scaling.apply(x[:, plain], np.empty((len(x), len(scaling.mean))))

    estimator = _estimator(kind, train, bool(classes))
    estimator.fit(known := scaled(train.x), train.y)
    for _ in range(7 if classes and kind == LINEAR else 0):  # in stages, to be cancelled
        if estimator.n_iter_.max() == estimator.max_iter:
            tick()
            estimator.fit(known, train.y)

    def predict(x: Array) -> Array:
        tick()
        if not classes:
            given = np.reshape(estimator.predict(scaled(x)), (len(x), -1))
            return fold.encoder.quantities(given)
        probabilities = np.zeros((len(x), classes))
        probabilities[:, estimator.classes_] = estimator.predict_proba(scaled(x))
        return probabilities

    return predict


def _estimator(kind: str, train: Rows, classifies: bool) -> Any:
    from sklearn.linear_model import LogisticRegression, Ridge

    if kind == LINEAR:
        return LogisticRegression(max_iter=25, warm_start=True) if classifies else Ridge()
    from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
    from sklearn.multioutput import MultiOutputRegressor

    if not classifies:
        return MultiOutputRegressor(HistGradientBoostingRegressor(random_state=0))
    # To stop early it holds back rows of every class, which a class of one row cannot give.
    stops = "auto" if np.unique_counts(train.y).counts.min() > 1 else False
    return HistGradientBoostingClassifier(random_state=0, early_stopping=stops)
