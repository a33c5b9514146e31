import numpy as np
import pandas as pd
import pytest

import engine
from engine import InputError
from tests.engine.files.elsewhere import scaled_classifier


@pytest.fixture
def frame():
    rng = np.random.default_rng(0)
    spend = rng.gamma(2, 30, 200).round(2)
    columns = {
        "customer_id": rng.permutation(200) + 1000,
        "joined": pd.Timestamp("2024") + pd.to_timedelta(rng.integers(0, 700, 200), "D"),
        "plan": rng.choice(["basic", "plus", None], 200),
        "churn": np.where(spend + rng.normal(0, 30, 200) > 60, "yes", "no"),
        "spend": np.where(rng.random(200) < 0.1, np.nan, spend),
    }
    return pd.DataFrame(columns)


def trained(data, **options):
    return engine.train(engine.new_project(data, [4], epochs=2, **options))


def assert_same(one, other):
    assert one.arrays.keys() == other.arrays.keys()
    assert all(np.array_equal(array, other.arrays[key]) for key, array in one.arrays.items())


def test_a_frame_trains_as_its_file_does_whatever_happens_to_it_later(frame, tmp_path):
    frame.to_csv(tmp_path / "rows.csv", index=False)
    project = engine.new_project(frame, [4], epochs=2, table={"order_by": "joined"})
    frame.loc[:, "spend"] = 0.0
    assert_same(engine.train(project), trained(tmp_path / "rows.csv", table={"order_by": "joined"}))


def test_arrays_train_as_their_file_does(tmp_path):
    x, y = np.random.default_rng(0).normal(size=(60, 4, 4)), np.arange(60) % 3
    np.savez(tmp_path / "rows.npz", x=x, y=y)
    assert_same(trained((x, y)), trained(tmp_path / "rows.npz"))


def test_a_leak_in_a_frame_is_cautioned_against(frame):
    with pytest.warns(engine.DataWarning, match="refund"):
        trained(frame.assign(refund=(frame.churn == "yes") * 5.0))


def test_the_target_may_be_given_apart(frame):
    x, y = frame.drop(columns="churn"), frame.churn
    assert_same(model := trained((x, y)), trained(frame))
    assert engine.evaluate(model, (x, y.to_numpy())).scores == engine.evaluate(model, frame).scores


def test_no_rows_are_saved_and_the_choices_are(frame, tmp_path):
    project = engine.new_project(frame, [4], epochs=2, table={"target": "plan"})
    engine.save_project(project, file := tmp_path / "mine.mlp.json")
    assert "basic" not in file.read_text("utf-8")
    with pytest.raises(InputError, match="given in Python"):
        engine.train(engine.load_project(file))
    frame.to_csv(tmp_path / "rows.csv", index=False)
    for data in (frame, tmp_path / "rows.csv"):
        assert_same(engine.train(engine.load_project(file), data=data), engine.train(project))


def test_training_further_is_the_same_run(frame, tmp_path):
    trained(frame).save(tmp_path / "m.npz")
    longer = engine.train_further(engine.load_model(tmp_path / "m.npz"), frame, epochs=3)
    assert_same(longer, engine.train(engine.new_project(frame, [4], epochs=5)))
    engine.export_report(longer, tmp_path / "report.html", frame)
    assert "spend" in (tmp_path / "report.html").read_text("utf-8")


def test_a_network_from_elsewhere_takes_arrays(tmp_path):
    from sklearn.datasets import load_iris

    model, iris = engine.load_model(scaled_classifier(tmp_path / "net.onnx")), load_iris()
    for x in (iris.data, pd.DataFrame(iris.data, columns=[*"abcd"])):
        data = (x, iris.target_names[iris.target])
        assert engine.evaluate(model, data).scores["accuracy"] > 0.9
        with pytest.warns(engine.DataWarning):
            assert_same(engine.train_further(model, data, epochs=0), model)


@pytest.mark.parametrize(
    "data",
    [
        *(None, 3, {"a": [1]}, np.ones((9, 2)), pd.DataFrame(), (np.ones((9, 2)), [1, 2])),
        *(([[1, 2], [3]], [1, 2]), (np.ones((2, 2)), [None, "a"]), (np.ones((9, 2)), None)),
        pd.DataFrame([[1, 2]] * 9, columns=["a", "a"]),
    ],
)
def test_what_is_no_data_is_refused(data):
    with pytest.raises(InputError):
        trained(data)


def test_layers_and_short_reprs():
    layers = [engine.Dense(units=8, activation="tanh"), engine.Dropout(), 4]
    project = engine.new_project("iris", layers, epochs=1)
    assert repr(layers[0]) == "Dense(activation='tanh', units=8)"
    assert repr(project) == "<Project: Iris, dense 8 → dropout → dense 4 → output, 1 epochs>"
    assert repr(engine.train(project)).startswith("<Model: predicts class, 91 parameters, valid")
    with pytest.raises(InputError, match="units: give 1 or more"):
        engine.Dense(units=0)


def test_huge_pixels_give_a_finite_mean_picture_or_a_message():
    x, y = np.random.default_rng(0).uniform(1, 2, (40, 4, 4)), np.arange(40) % 2
    model = engine.train(engine.new_project((1e38 * x, y), [2], epochs=1))
    np.testing.assert_allclose(model.encoders[0].background, 1.5e38, rtol=0.2)
    with pytest.raises(engine.InputError, match="too large"):
        engine.train(engine.new_project((1e60 * x, y), [2], epochs=1))
