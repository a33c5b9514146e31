import sys

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QMenu

import engine
from engine.design.graph import Wire
from tests.engine.files.exported import run_onnx


def choose(app, text):
    app.pick_from_menu(app.views.findChildren(QMenu)[0], text)
    app.settle()


def test_the_code_follows_edits_before_any_training(app):
    app.load(engine.new_project("iris", [7]))
    assert not app.build.code.is_built
    app.views.show_tab("code")
    view = app.build.code.view
    assert "self.dense1 = Dense(4, 7," in view.text.toPlainText()
    app.fill(app.build.network.form, "units", "9")
    app.fill(app.build.settings.form, "lr", "0.02")
    app.wait(lambda: "lr=0.02" in view.text.toPlainText())
    app.click(view.copy)
    assert "self.dense1 = Dense(4, 9," in QApplication.clipboard().text()

    cut = app.design.changed(wires=[Wire("input", "dense1")])
    app.document.edit_design("Cut", cut)
    app.wait(view.problem.isVisible)
    assert "Output" in view.problem.text() and not view.copy.isEnabled()
    for action in ("Export PyTorch code…", "Export a report…"):
        choose(app, action)
        assert "Output" in app.notice
    app.document.undo()
    app.wait(view.text.isVisible)


def test_the_file_menu_exports_the_trained_network(app, answers, tmp_path):
    runtime = pytest.importorskip("onnxruntime")
    app.load(engine.new_project("moons", [6], epochs=3, init="zeros"))
    app.train()
    for action, name in {
        "Export to ONNX…": "m.onnx",
        "Export PyTorch code…": "m.py",
        "Export a report…": "m.html",
    }.items():
        answers.give(tmp_path / name)
        choose(app, action)
        said = "Saved" if name == "m.py" else "weights, from epoch 3 (step 33), to"
        assert f"{said} {name}." in app.notice
    rows = app.document.dataset.raw.x
    found = run_onnx(runtime.InferenceSession(tmp_path / "m.onnx"), rows)
    assert np.allclose(found, app.model().predict_proba(rows), atol=1e-4)
    assert "Dense(2, 6," in (tmp_path / "m.py").read_text("utf-8")
    assert "To try:" in (tmp_path / "m.html").read_text("utf-8")


def test_a_missing_extra_is_explained_before_any_question(app, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnx", None)
    choose(app, "Export to ONNX…")
    assert '-m pip install "mlp-playground[onnx]"' in app.notice


def test_an_opened_model_trains_further(app, tmp_path):
    model = engine.train(engine.new_project("moons", [6], epochs=4))
    model.save(tmp_path / "m.npz")
    app.window.open(tmp_path / "m.npz")
    app.settle()
    assert np.array_equal(app.model().single.weights.flat, model.single.weights.flat)
    app.train()
    losses = app.model().history.validation_loss.points
    assert losses[:, 0].tolist() == [*range(9)]
    assert np.array_equal(losses[:5], model.history.validation_loss.points)
    assert losses[8, 1] < losses[4, 1]


def test_a_model_whose_data_has_gone_is_exported_all_the_same(app, answers, tmp_path):
    np.savez(data := tmp_path / "data.npz", x=np.eye(20), y=np.arange(20) % 2)
    engine.train(engine.new_project(data, [3], epochs=1)).save(tmp_path / "m.npz")
    data.unlink()
    app.window.open(tmp_path / "m.npz")
    app.settle()
    answers.give(tmp_path / "m.py", tmp_path / "m.html")
    choose(app, "Export PyTorch code…")
    choose(app, "Export a report…")
    assert "Dense(20, 3," in (tmp_path / "m.py").read_text("utf-8")
    assert "Balanced accuracy" in (tmp_path / "m.html").read_text("utf-8")
