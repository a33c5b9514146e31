"""Each metric's value against scikit-learn, and its interval against the known truth."""

import numpy as np
import pytest
from scipy.special import softmax
from sklearn import metrics

from engine.training.answered import Answered
from engine.training.intervals import units_of
from engine.training.metrics import METRICS, metrics_for, suited_metric


def drawn(rng, rows, classes, copies=1):
    """Answers of some skill, with ties. With no classes, for two quantities."""
    signal = rng.normal(size=(rows, classes or 2)).round(1)
    if classes:
        signal = 1.5 * signal - np.linspace(0, 1.5, classes)
        truth, outputs = (signal + rng.gumbel(size=signal.shape)).argmax(1), softmax(signal, 1)
    else:
        truth, outputs = signal + rng.normal(size=signal.shape) * [0.5, 1], signal
    index = np.arange(rows).repeat(copies)
    return Answered(index, truth[index], outputs[index], units_of(index))


@pytest.mark.parametrize("classes", [0, 2, 4])
def test_values_are_scikit_learn_s(classes):
    answered = drawn(np.random.default_rng(0), 300, classes)
    truth, outputs, said = answered.truth, answered.outputs, answered.marked().said
    wanted = {
        "accuracy": lambda: metrics.accuracy_score(truth, said),
        "balanced_accuracy": lambda: metrics.balanced_accuracy_score(truth, said),
        "f1": lambda: metrics.f1_score(truth, said, average="macro" if classes > 2 else "binary"),
        "roc_auc": lambda: metrics.roc_auc_score(truth, outputs[:, 1]),
        "average_precision": lambda: metrics.average_precision_score(truth, outputs[:, 1]),
        "log_loss": lambda: metrics.log_loss(truth, outputs),
        "r2": lambda: metrics.r2_score(truth, outputs),
        "rmse": lambda: metrics.mean_squared_error(truth, outputs) ** 0.5,
        "mae": lambda: metrics.mean_absolute_error(truth, outputs),
    }
    scores = answered.scores()
    for name in metrics_for(classes):
        assert scores[name] == pytest.approx(wanted[name]()), name


@pytest.mark.parametrize(("classes", "copies"), [(0, 1), (2, 1), (2, 5), (4, 1)])
def test_intervals_hold_the_truth_and_are_no_wider_than_need_be(classes, copies):
    rng = np.random.default_rng(1)
    true = drawn(rng, 100_000, classes).marked()
    trials = [drawn(rng, 250, classes, copies).scores() for _ in range(200)]
    for name in metrics_for(classes):
        low, high = np.array([scores["intervals"][name] for scores in trials]).T
        value = METRICS[name].measure(true).value
        assert np.mean((low <= value) & (value <= high)) >= 0.9, name
        assert np.mean(high - low) < 5 * np.std([scores[name] for scores in trials]), name


def test_few_rows_give_no_false_certainty():
    def scores(*truth):
        truth = np.array(truth)
        return Answered(np.arange(len(truth)), truth, np.eye(2)[truth] * 0.8 + 0.1).scores()

    low, high = scores(*[0, 1] * 5)["intervals"]["accuracy"]
    assert 0.5 < low < 0.8 and high == 1
    assert scores(1)["intervals"] == {}
    assert scores(0, 0, 0)["roc_auc"] is None


@pytest.mark.parametrize(
    ("sizes", "metric"),
    [
        ([], "r2"),
        ([55, 45], "accuracy"),
        ([75, 25], "roc_auc"),
        ([3, 97], "average_precision"),
        ([30, 30, 40], "accuracy"),
        ([60, 35, 5], "balanced_accuracy"),
    ],
)
def test_accuracy_never_leads_for_a_rare_class(sizes, metric):
    assert suited_metric(np.array(sizes)) == metric
