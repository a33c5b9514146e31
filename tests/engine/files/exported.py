"""Running exported files as their users would."""

import runpy

import numpy as np
import pandas as pd
import pytest

from engine.export.writing import export_onnx, export_torch
from tests.engine import toys
from tests.engine.graphs import scrambled
from tests.engine.toys import logits_of, trainer_of

TOLERANCE = {"atol": 1e-4, "rtol": 1e-4}
DTYPES = {"tensor(float)": np.float32, "tensor(double)": np.float64}


def model_of(project):
    return toys.model_of(project, scrambled(trainer_of(project)))


def answers_of(model, rows):
    if len(model.labels):
        return model.predict_proba(rows)
    values = model.predict(rows)
    return values.reshape(len(values), -1)


def session_of(model, folder):
    onnx, runtime = pytest.importorskip("onnx"), pytest.importorskip("onnxruntime")
    export_onnx(model, path := folder / "model.onnx")
    onnx.checker.check_model(path, full_check=True)
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1
    return runtime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def run_onnx(session, rows):
    """Dates must be days already."""
    feed = {}
    for port in session.get_inputs():
        if not isinstance(rows, pd.DataFrame):
            feed[port.name] = rows.astype(DTYPES[port.type])
        elif port.type == "tensor(string)":
            feed[port.name] = rows[[port.name]].fillna("").to_numpy(object)
        else:
            feed[port.name] = rows[[port.name]].to_numpy(DTYPES[port.type])
    return session.run(None, feed)[0]


def module_of(model, folder):
    """Return the generated file's names, and the network that its `load` gives."""
    pytest.importorskip("torch")
    model.save(folder / "model.npz")
    export_torch(model, folder / "network.py")
    names = runpy.run_path(str(folder / "network.py"))
    return names, names["load"](folder / "model.npz")


def assert_torch_agrees(model, rows, folder):
    names, network = module_of(model, folder)
    assert not network.training
    if len(model.members) == 1:
        np.testing.assert_allclose(network(rows).detach(), logits_of(model, rows), **TOLERANCE)
    np.testing.assert_allclose(
        names["answers"](network, rows), answers_of(model, rows), **TOLERANCE
    )
    predicted = names["predict"](network, rows)
    if len(model.labels):
        assert predicted == model.predict(rows).tolist()
    else:
        np.testing.assert_allclose(predicted, answers_of(model, rows), **TOLERANCE)
    return names, network


def assert_both_agree(model, rows, folder):
    found = run_onnx(session_of(model, folder), rows)
    np.testing.assert_allclose(found, answers_of(model, rows), **TOLERANCE)
    assert_torch_agrees(model, rows, folder)
