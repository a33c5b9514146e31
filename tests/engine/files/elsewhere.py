"""Networks as other programs export them, and onnxruntime as the referee."""

import warnings

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import engine
from tests.engine.files.exported import answers_of, module_of


def from_torch(module, x, path, dynamo=False, **options):
    """The newer exporter takes seconds, so most tests use the older."""
    torch = pytest.importorskip("torch")
    pytest.importorskip("onnxscript" if dynamo else "onnx")
    if dynamo:
        options = {"dynamic_shapes": ({0: "rows"},), "verbose": False} | options
    else:
        options = {"input_names": ["x"], "dynamic_axes": {"x": {0: "rows"}}} | options
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(module.eval(), (torch.tensor(x),), path, dynamo=dynamo, **options)
    return path


def from_scikit_learn(estimator, x, y, path, **options):
    skl2onnx = pytest.importorskip("skl2onnx")
    with warnings.catch_warnings(action="ignore"):
        path.write_bytes(
            skl2onnx.to_onnx(estimator.fit(x, y), x[:1], **options).SerializeToString()
        )
    return path


def refereed(path, x):
    """Return the last output that onnxruntime gives, as (rows, values)."""
    runtime = pytest.importorskip("onnxruntime")
    options = runtime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 3
    session = runtime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    ports = session.get_inputs()
    feed = {p.name: x[[p.name]].to_numpy() if len(ports) > 1 else x for p in ports}
    found = session.run(None, feed)[-1]
    found = [list(row.values()) for row in found] if isinstance(found, list) else found
    return np.reshape(found, (len(x), -1))


def difference(path, x, then=lambda outputs: outputs):
    """Return the largest one from the referee, which is relative for values beyond 1."""
    expected, found = then(refereed(path, x)), answers_of(engine.load_model(path), x)
    found = found[:, 1:] if (expected.shape[1], found.shape[1]) == (1, 2) else found
    assert found.shape == expected.shape
    return (np.abs(found - expected) / np.maximum(np.abs(expected), 1)).max()


def through_torch(model, x, folder, **options):
    """Export a model of ours as PyTorch code, and that as ONNX. Return the file and its rows."""
    network = module_of(model, folder)[1]
    network.forward = network.layers
    x = model.encoder.encode(x).reshape(-1, *model.encoder.signature.input_shape)
    return from_torch(network, x[:2], folder / "net.onnx", **options), x


def picture_network(path, **options):
    """For the digits: most kinds of layer, written as people write them."""
    torch = pytest.importorskip("torch")
    nn, functional = torch.nn, torch.nn.functional

    class Network(nn.Module):
        def __init__(self):
            super().__init__()
            self.conv = nn.Conv2d(1, 3, 3, padding="same")
            self.dense = nn.Sequential(nn.Linear(48, 3), nn.LayerNorm(3), nn.GELU(), nn.Dropout())
            self.norm = nn.BatchNorm1d(3, eps=1e-3)
            self.last = nn.Linear(6, 10, bias=False)

        def forward(self, x):
            image = functional.max_pool2d(functional.silu(self.conv((x / 16 - 0.3) / 0.4)), 2)
            flat = self.norm(self.dense(image.view(image.size(0), -1)))
            largest = functional.adaptive_max_pool2d(image, 1).flatten(1)
            return self.last(torch.cat([flat + largest, image.mean((2, 3))], 1))

    torch.manual_seed(0)
    return from_torch(Network(), np.ones((2, 1, 8, 8), np.float32), path, **options)


def scaled_classifier(path, x=None):
    """For the irises, by their names."""
    iris = load_iris()
    network = MLPClassifier([6], learning_rate_init=0.05, max_iter=30, random_state=0)
    x = iris.data.astype(np.float32) if x is None else x
    pipeline = make_pipeline(StandardScaler(), network)
    return from_scikit_learn(pipeline, x, iris.target_names[iris.target], path)
