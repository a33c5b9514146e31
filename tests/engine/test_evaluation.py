from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.linear_model import Ridge

import engine
from engine import InputError
from engine.data.dataset import load_dataset
from engine.evaluation.baselines import baseline, baselines
from engine.evaluation.comparison import standings
from engine.evaluation.conclusion import conclusion
from engine.evaluation.evaluation import evaluate
from engine.evaluation.mistakes import classified


def trained(data, **settings):
    model = engine.train(engine.new_project(data, [16], **{"epochs": 3} | settings))
    return model, load_dataset(model.project.data, model.encoders)


def test_classes_are_scored_as_scikit_learn_scores_them():
    model, dataset = trained("digits")
    result = evaluate(model, dataset)
    x, y = dataset.raw.x[dataset.test.index], dataset.raw.y[dataset.test.index]
    predicted, detail = model.predict(x), classified(result)
    assert np.array_equal(detail.confusion, metrics.confusion_matrix(y, predicted))
    assert np.allclose(detail.precision, metrics.precision_score(y, predicted, average=None))
    assert np.allclose(detail.recall, metrics.recall_score(y, predicted, average=None))
    assert result.scores["accuracy"] == model.run.scores["test"]["accuracy"]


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


def test_baselines_have_the_network_s_rows_and_folds_and_the_verdict_is_paired(tmp_path):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"a": rng.normal(size=300), "b": rng.normal(size=300)})
    frame.assign(y=2 * frame["a"] + rng.normal(size=300)).to_csv(tmp_path / "t.csv", index=False)
    model, dataset = trained(tmp_path / "t.csv", folds=2, epochs=4, ramps=4)
    result, found = evaluate(model, dataset, "validation"), baselines(dataset)
    linear = found[1].answers["validation"]
    assert np.array_equal(linear.index, result.answered.index)
    fold = dataset.folds[1]
    x, y = frame.to_numpy(), dataset.raw.y
    expected = Ridge().fit(x[fold.train.index], y[fold.train.index])
    at = linear.index.searchsorted(fold.validation.index)
    assert np.allclose(linear.outputs[at, 0], expected.predict(x[fold.validation.index]), atol=0.03)
    compared = standings(result, found)
    assert [each.kind for each in compared] == ["network", "constant", "linear", "trees"]
    assert compared[1].value <= 0 and compared[2].lead == "behind"
    said = conclusion(result, compared, None)
    assert "it is behind a linear model" in str(said.paragraph) and not said.is_good
    itself = replace(found[1], answers={"validation": result.answered})
    assert standings(result, [itself])[1].lead == "level"


@pytest.mark.parametrize("scale", ["standard", "none"])
def test_baselines_for_classes(scale):
    model, dataset = trained("cancer", scale=scale, epochs=0)
    found = [baseline(dataset, kind) for kind in ("constant", "linear")]
    _, majority, linear = standings(evaluate(model, dataset), found)
    assert majority.value == pytest.approx(357 / 569, abs=0.02) and linear.value > 0.93


def test_only_rows_that_were_never_trained_on_count_as_held_out():
    model, dataset = trained("iris", validation=0)
    assert evaluate(model, dataset).held_out
    assert not evaluate(model, dataset, "train").held_out
    resplit = load_dataset(model.project.data.changed(split_seed=1), model.encoder)
    assert not evaluate(model, resplit).held_out
    assert not evaluate(*trained("xor")).held_out
    with pytest.raises(InputError, match="no validation rows"):
        evaluate(model, dataset, "validation")


def test_the_conclusion_is_good_only_if_it_is_ahead_of_every_simpler_model():
    model, dataset = trained("moons", epochs=5)
    result = evaluate(model, dataset, "validation")
    network, constant, linear, *_ = standings(result, baselines(dataset))

    def is_good(lead):
        others = [replace(constant, lead="ahead"), replace(linear, lead=lead)]
        return conclusion(result, [network, *others], None).is_good

    assert [is_good(lead) for lead in ("ahead", "level", "behind")] == [True, False, False]
