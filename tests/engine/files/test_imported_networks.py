"""For a long run, set IMPORT_CASES to a few hundred, and IMPORT_DYNAMO=1 for the newer exporter."""

import os
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from scipy.special import softmax
from sklearn.datasets import load_digits, load_iris
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler

import engine
from engine import InputError
from engine.attaching import attach
from engine.data.dataset import DataSettings
from engine.data.sources import find_source
from engine.data.tables.corrections import corrected
from engine.export.writing import export_onnx
from engine.layers.activations import ACTIVATIONS
from tests.engine.files.elsewhere import (
    difference,
    from_scikit_learn,
    from_torch,
    picture_network,
    refereed,
    scaled_classifier,
    through_torch,
)
from tests.engine.files.exported import answers_of, model_of
from tests.engine.graphs import projects, seeded
from tests.engine.toys import dataset_of

onnx, torch = pytest.importorskip("onnx"), pytest.importorskip("torch")
nn = torch.nn
CASES = int(os.environ.get("IMPORT_CASES", "10"))
DYNAMO = bool(os.environ.get("IMPORT_DYNAMO"))
IRIS = load_iris(as_frame=True).frame.set_axis([*"abcd", "species"], axis=1)
FROM_DYNAMO = Path(__file__).parents[2] / "fixtures/picture-network.onnx"
"""What PyTorch 2.13's newer exporter makes of `picture_network`, without its notes."""
DIGITS = load_digits().images[:5, None].astype(np.float32)


def attached(file, data, **table):
    source = corrected(find_source(data), **table)
    return attach(engine.load_model(file), DataSettings(source=source))


def written(frame, folder):
    frame.to_csv(path := folder / "rows.csv", index=False)
    return path


def stacked(folder, *layers, shape=(4,), **options):
    torch.manual_seed(0)
    x = np.random.default_rng(0).normal(0, 2, (7, *shape)).astype(np.float32)
    return from_torch(nn.Sequential(*layers), x, folder / "net.onnx", **options), x


@seeded(CASES)
@given(case=projects())
def test_random_graphs_come_back_through_pytorch(case, tmp_path):
    model = model_of(case)
    file, x = through_torch(model, dataset_of(case.data).raw.x, tmp_path, dynamo=DYNAMO)
    assert difference(file, x) < 1e-4


@pytest.mark.parametrize("seed", range(CASES))
def test_scikit_learns_networks(seed, tmp_path):
    rng, x = Random(seed), np.random.default_rng(seed).normal(5, 3, (40, 4)).astype(np.float32)
    targets = [np.array(["no", "yes"] * 20), np.arange(40) % 3 * 2, x[:, 0], x[:, :2]]
    network = (MLPClassifier if seed % 4 < 2 else MLPRegressor)(
        hidden_layer_sizes=rng.choices([1, 5, 40], k=rng.randint(1, 3)),
        activation=rng.choice(["relu", "tanh", "logistic", "identity"]),
        max_iter=5,
        random_state=seed,
    )
    scalers = rng.choice([[], [StandardScaler()], [MinMaxScaler()], [RobustScaler()]])
    pipeline, y = make_pipeline(*scalers, network), targets[seed % 4]
    model = engine.load_model(file := from_scikit_learn(pipeline, x, y, tmp_path / "net.onnx"))
    assert difference(file, x) < 1e-4
    assert model.labels.tolist() == list(getattr(network, "classes_", []))
    for found, weights in zip(model.survey.layers, network.coefs_, strict=True):
        np.testing.assert_array_equal(model.arrays[f"{found.id}.weight"], weights.T.astype("f"))


@pytest.mark.parametrize("newer", [False, True])
def test_a_network_becomes_the_design_that_one_would_draw(newer, tmp_path):
    file = FROM_DYNAMO if newer else picture_network(tmp_path / "net.onnx", opset_version=17)
    model = engine.load_model(file)
    assert difference(file, DIGITS) < 1e-4
    design = model.project.design
    kinds = sorted(node.layer.kind for node in design.nodes)
    assert kinds == ["add", "concat", "conv", "dense", "input", "norm", "output", *["pool"] * 3]
    dense = design["dense1"].layer
    assert (dense.norm, dense.activation, model.parameters) == ("layer", "gelu-exact", 249)


@pytest.mark.parametrize("name", sorted(ACTIVATIONS.keys() - {"none"}))
def test_our_own_exports_come_back(name, tmp_path):
    data = "diabetes" if len(name) % 2 else "digits"
    model = engine.train(engine.new_project(data, [3], activation=name, epochs=0))
    export_onnx(model, tmp_path / "net.onnx")
    again = engine.load_model(tmp_path / "net.onnx")
    assert again.project.design["dense1"].layer.activation == name
    x = dataset_of(model.project.data).raw.x[:20]
    np.testing.assert_allclose(answers_of(again, x), answers_of(model, x), rtol=1e-4, atol=1e-6)


def test_a_network_with_no_last_dense_layer_gets_one_that_changes_nothing(tmp_path):
    layers = (nn.Conv2d(2, 3, 2), nn.Tanh(), nn.AdaptiveAvgPool2d(1), nn.Flatten())
    assert difference(*stacked(tmp_path, *layers, shape=(2, 5, 4))) < 1e-4


@pytest.mark.parametrize(
    ("layers", "words"),
    [
        ((nn.Hardswish(),), "uses HardSwish, which no layer"),
        ((nn.ReLU6(),), "uses Clip, which no layer"),
        ((nn.LeakyReLU(0.2),), "LeakyRelu with alpha = 0.2"),
        ((nn.Conv2d(2, 2, 1, groups=2),), "Conv with group = 2"),
        ((nn.Conv2d(2, 2, (1, 3)),), r"Conv with kernel_shape = \[1, 3\]"),
        ((nn.Conv2d(2, 2, 2, dilation=2),), "Conv with dilations"),
        ((nn.MaxPool2d(3, padding=1),), "MaxPool with pads"),
        ((nn.MaxPool2d(2, ceil_mode=True),), "MaxPool with ceil_mode = 1"),
        ((nn.Linear(5, 2),), "uses MatMul in a way"),
        ((nn.LayerNorm(5),), "LayerNormalization with axis = -1"),
        ((nn.Flatten(), nn.Softmax(1), nn.Linear(50, 2)), "uses Softmax in a way"),
    ],
)
def test_anything_else_is_refused_by_name(layers, words, tmp_path):
    file, _ = stacked(tmp_path, *layers, nn.Flatten(), shape=(2, 5, 5))
    with pytest.raises(InputError, match=words):
        engine.load_model(file)


def test_weights_are_read_from_its_own_folder_only(tmp_path):
    (folder := tmp_path / "inner").mkdir()
    file, x = stacked(folder, nn.Linear(4, 3, bias=False))
    expected = refereed(file, x)
    options = {"save_as_external_data": True, "location": "weights", "size_threshold": 0}
    onnx.save(onnx.load(file), file, **options)
    np.testing.assert_allclose(engine.load_model(file).predict(x), expected, atol=1e-5)

    outside = (folder / "weights").rename(tmp_path / "weights")
    with pytest.raises(InputError, match="weights, which is missing"):
        engine.load_model(file)
    places = ["../weights", str(outside)]
    if os.name != "nt":  # where a link needs special rights
        (folder / "link").symlink_to(outside)
        places.append("link")
    for place in places:
        graph = onnx.load(file, load_external_data=False)
        graph.graph.initializer[0].external_data[0].value = place
        file.write_bytes(graph.SerializeToString())
        with pytest.raises(InputError, match="outside its own folder"):
            engine.load_model(file)


def test_data_names_the_inputs_and_classes_and_changes_no_sum(tmp_path):
    file, _ = stacked(tmp_path, nn.Linear(4, 5), nn.ReLU(), nn.Linear(5, 3))
    frame = IRIS.assign(b=1.0, species=IRIS.species.map(dict(enumerate("zyx"))))
    model = attached(file, written(frame, tmp_path))
    assert (model.encoder.inputs.columns, model.labels.tolist()) == ((*"abcd",), [*"xyz"])
    expected = softmax(refereed(file, frame[[*"abcd"]].to_numpy(np.float32)), axis=1)
    np.testing.assert_allclose(model.predict_proba(frame[[*"dcba"]]), expected, atol=1e-5)


def test_quantities_are_neither_rescaled_nor_floored(tmp_path):
    file, _ = stacked(tmp_path, nn.Linear(4, 1))
    model = attached(file, written(IRIS, tmp_path), target="a")
    expected = refereed(file, IRIS.drop(columns="a").to_numpy(np.float32))
    assert expected.min() < 0
    np.testing.assert_allclose(answers_of(model, IRIS), expected, atol=1e-5)


def test_named_inputs_are_found_by_name(tmp_path):
    x = IRIS[[*"abcd"]].astype(np.float32)
    file = scaled_classifier(tmp_path / "net.onnx", x)
    frame = x[[*"cadb"]].assign(
        e=np.sin(range(150)), species=load_iris().target_names[IRIS.species]
    )
    for model in (engine.load_model(file), attached(file, written(frame, tmp_path))):
        np.testing.assert_allclose(model.predict_proba(frame), refereed(file, x), atol=1e-5)


@pytest.mark.parametrize("first", [nn.Identity(), nn.BatchNorm1d(64)])
def test_a_flat_network_takes_grey_images(first, tmp_path):
    file, _ = stacked(tmp_path, first, nn.Linear(64, 10), shape=(64,))
    expected = softmax(refereed(file, DIGITS.reshape(5, 64)), axis=1)
    np.testing.assert_allclose(attached(file, "digits").predict_proba(DIGITS), expected, atol=1e-5)


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        (IRIS.drop(columns="a"), "takes 4 values, and the data has 3 columns"),
        (pd.concat([IRIS.a.rename("e") * 2, IRIS], axis=1), "has 5 columns besides the target"),
        (IRIS.assign(b=["u", "v"] * 75), "takes numbers, and b holds"),
        (IRIS.assign(c=IRIS.c.where(IRIS.index != 8)), "c has no number at line 10"),
        (IRIS[:100], "tells apart 3 classes"),
    ],
)
def test_data_that_does_not_suit_is_refused(frame, words, tmp_path):
    file = scaled_classifier(tmp_path / "net.onnx")
    with pytest.raises(InputError, match=words):
        attached(file, written(frame, tmp_path))


def test_a_column_too_many_is_not_passed_over(tmp_path):
    file, _ = stacked(tmp_path, nn.Linear(4, 3))
    IRIS.to_csv(tmp_path / "rows.csv", index=False, header=False)
    with pytest.raises(InputError, match="takes 4 values in order"):
        engine.load_model(file).predict(tmp_path / "rows.csv")
