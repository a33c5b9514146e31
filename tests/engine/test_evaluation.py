import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import engine
from engine import InputError
from engine.data.dataset import load_dataset
from engine.evaluation.baselines import baselines
from engine.evaluation.evaluation import evaluate
from engine.evaluation.mistakes import classified
from engine.evaluation.thresholds import Curves


def trained(data, **settings):
    model = engine.train(engine.new_project(data, [16], **{"epochs": 3} | settings))
    return model, load_dataset(model.project.data, model.encoder)


def test_classes_are_scored_as_scikit_learn_scores_them():
    model, dataset = trained("digits")
    result = evaluate(model, dataset)
    x, y = dataset.raw.x[dataset.test.index], dataset.raw.y[dataset.test.index]
    predicted, detail = model.predict(x), classified(result)
    assert np.array_equal(detail.confusion, metrics.confusion_matrix(y, predicted))
    assert np.allclose(detail.precision, metrics.precision_score(y, predicted, average=None))
    assert np.allclose(detail.recall, metrics.recall_score(y, predicted, average=None))
    assert result.scores["accuracy"] == model.run.scores["test"]["accuracy"]


def test_curves_agree_with_scikit_learn_even_with_ties():
    rng = np.random.default_rng(0)
    probability = rng.random(500).round(1)
    positive = rng.random(500) < probability
    curves = Curves.of(positive, probability)
    assert curves.roc_area == pytest.approx(metrics.roc_auc_score(positive, probability))
    assert curves.average_precision == pytest.approx(
        metrics.average_precision_score(positive, probability)
    )
    for threshold in (0, 0.3, 0.55, 1):
        decision, called = curves.at(threshold), probability >= threshold
        assert decision.precision == pytest.approx(metrics.precision_score(positive, called))
        assert decision.recall == pytest.approx(metrics.recall_score(positive, called))
        assert decision.false_positive_rate == pytest.approx(called[~positive].mean())
    assert curves.at(2).true_positives == 0
    assert Curves.of(positive[positive], probability[positive]) is None


def test_a_table_is_answered_in_its_own_units(tmp_path):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {"noise": rng.random(400), "size": rng.random(400), "town": rng.choice(list("abc"), 400)}
    )
    frame["price"] = 1000 * frame["size"] + 2000 * (frame["town"] == "b")
    frame.loc[0, "price"] = None
    frame.to_csv(tmp_path / "homes.csv", index=False)
    model, dataset = trained(tmp_path / "homes.csv", epochs=30, lr=0.01)
    result = evaluate(model, dataset)
    rows = frame.iloc[dataset.test.index + 1]
    assert np.allclose(result.predicted[:, 0], model.predict(rows), atol=0.01)
    mean, linear = baselines(dataset)
    assert mean.scores["r2"] <= 0 < 0.99 < linear.scores["r2"]


@pytest.mark.parametrize("scale", ["standard", "none"])
def test_baselines_for_classes(scale):
    majority, linear = baselines(trained("cancer", scale=scale, epochs=0)[1])
    assert majority.scores == pytest.approx(
        {"accuracy": 357 / 569, "balanced_accuracy": 0.5}, abs=0.02
    )
    assert linear.scores["accuracy"] > 0.93


def test_only_rows_that_were_never_trained_on_count_as_held_out():
    model, dataset = trained("iris", validation=0)
    assert evaluate(model, dataset).held_out
    assert not evaluate(model, dataset, "train").held_out
    resplit = load_dataset(model.project.data.changed(split_seed=1), model.encoder)
    assert not evaluate(model, resplit).held_out
    assert not evaluate(*trained("xor")).held_out
    with pytest.raises(InputError, match="no validation rows"):
        evaluate(model, dataset, "validation")
