import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits, load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import engine

X, Y = load_iris(return_X_y=True, as_frame=True)


@pytest.mark.parametrize("kind", [engine.Classifier, engine.Regressor])
def test_scikit_learns_own_checks(kind):
    check_estimator(kind([16], epochs=15, lr=0.03), on_skip=None)


def test_a_search_in_a_pipeline_finds_the_rate_that_learns():
    pipeline = make_pipeline(StandardScaler(), engine.Classifier([8], epochs=10))
    search = GridSearchCV(pipeline, {"classifier__lr": [1e-6, 0.03]}, cv=2).fit(X, Y)
    assert search.best_params_ == {"classifier__lr": 0.03} and search.best_score_ > 0.85


def test_with_no_arguments_it_is_the_suggested_network():
    model = engine.Classifier(epochs=2).fit(X, Y).model_
    project = engine.new_project(X.assign(target=Y), test=0, epochs=2)
    for key, array in engine.train(project).arrays.items():
        np.testing.assert_array_equal(model.arrays[key], array)


def test_labels_are_taken_exactly_as_they_are_given(tmp_path):
    y = pd.Series(np.array(["None", "yes", "Yes"])[Y], name="answer")
    x = X.assign(kind=["a", "b", None] * 50, gap=X.iloc[:, 0].where(X.index % 7 > 0))
    fitted = engine.Classifier([8], epochs=20, lr=0.03).fit(x, y)
    assert fitted.classes_.tolist() == ["None", "Yes", "yes"] and fitted.score(x, y) > 0.9
    fitted.model_.save(tmp_path / "m.npz")
    model = engine.load_model(tmp_path / "m.npz")
    assert model.predict(x).tolist() == fitted.predict(x).tolist()
    assert model.encoder.targets.names == ("answer",)


def test_a_threshold_decides_the_class():
    fitted = engine.Classifier([4], epochs=5, threshold=0.2, positive=True).fit(X, Y == 1)
    chances = fitted.predict_proba(X)[:, 1]
    assert ((chances > 0.2) & (chances < 0.5)).any()
    assert np.array_equal(fitted.predict(X), chances >= 0.2)


def test_images():
    digits = load_digits()
    x, y = digits.images[:200], digits.target[:200]
    assert engine.Classifier([], conv=[4], epochs=15, lr=0.03).fit(x, y).score(x, y) > 0.8


def test_a_pickle_holds_no_rows():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(300, 3))
    fitted = engine.Regressor([4], epochs=1).fit(x, x[:, 0] + rng.normal(size=300))
    content = pickle.dumps(fitted)
    assert sum(value.tobytes() in content for value in x.ravel()) < 30  # medians and the like
    assert np.array_equal(pickle.loads(content).predict(x), fitted.predict(x))


@pytest.mark.parametrize(
    ("settings", "y", "words"),
    [
        ({"lr": -1}, Y, "lr: give a number above 0"),
        ({"hidden": 8}, Y, "as a list"),
        ({}, Y[:9], "150 rows"),
        ({}, X.iloc[:, 0], "continuous"),
        ({"hidden": [8], "optimizer": "sgd", "lr": 1e6, "activation": "none"}, Y, "diverged"),
    ],
)
def test_bad_input_is_an_error_of_both_packages(settings, y, words):
    with pytest.raises(engine.InputError, match=words) as caught:
        engine.Classifier(**settings).fit(X, y)
    assert isinstance(caught.value, ValueError)


def test_importing_the_engine_loads_no_heavy_library():
    code = "import engine, sys; print({'sklearn', 'pandas', 'scipy', 'onnx'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
