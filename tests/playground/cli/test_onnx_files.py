import numpy as np
import pytest
from sklearn.datasets import load_iris

import engine
from tests.engine.files.elsewhere import refereed, scaled_classifier
from tests.playground.cli.commands import assert_refused, run


@pytest.fixture
def rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scaled_classifier(tmp_path / "net.onnx")
    iris = load_iris(as_frame=True)
    iris.data.to_csv("new.csv", index=False)
    iris.data.assign(species=iris.target_names[iris.target]).to_csv("iris.csv", index=False)
    return iris.data


def test_it_converts_with_no_change_to_its_answers(rows):
    assert_refused(run("train net.onnx"), "Add --data")
    assert_refused(run("train net.onnx --data iris.csv --scale standard"), "--scale cannot change")
    result = run("train net.onnx --data iris.csv --epochs 0 --out m.npz --json")
    assert not result.json["test_held_out"] and "trained elsewhere" in result.err
    expected = refereed("net.onnx", rows.to_numpy(np.float32))
    np.testing.assert_allclose(engine.load_model("m.npz").predict_proba(rows), expected, atol=1e-5)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("summary net.onnx", "51 parameters"),
        ("predict net.onnx new.csv --reasons 1 --out out.csv", "Wrote 150"),
        ("evaluate net.onnx iris.csv", "150 rows"),
        ("explain net.onnx new.csv", "Probability of setosa"),
        ("diagnose net.onnx --data iris", "dense1"),
        ("export net.onnx --to torch --out net.py", "weights from net.npz"),
        ("export net.onnx --to report --out net.html --data iris.csv", "Saved net.html"),
    ],
)
def test_every_command_takes_it(rows, line, words):
    result = run(line)
    assert result.status == 0 and words in result.out + result.err
