import json

import numpy as np
import pytest
from sklearn.datasets import load_digits

import engine
from engine.probes.prediction import Confusion
from engine.training.trainer import Trainer
from tests.engine.toys import logits_of
from tests.playground.cli.commands import run


def pictures(app):
    return [plot.chart.grab().toImage() for plot in app.build.live_plots]


def test_from_choosing_digits_to_weights_that_plain_numpy_can_use(app, answers, tmp_path):
    app.pick_from_menu(app.build.data.sets, "Digits")
    app.settle()
    assert "1,797 rows" in app.build.data.summary.text()
    form = app.build.network.form
    app.fill(form, "depth", "1")
    app.fill(form, "units", "32")
    app.pick(form, "activation", "ReLU")
    app.fill(form, "dropout", "0")
    total = app.build.editor.parameters.total
    assert total.text() == f"{64 * 32 + 32 + 32 * 10 + 10:,}"

    app.click(app.plus("dense1", "output"))
    assert total.text() == f"{64 * 32 + 32 + 32 * 32 + 32 + 32 * 10 + 10:,}"
    app.click(app.node("dense2", "plus"))
    assert total.text() == f"{64 * 32 + 32 + 32 * 48 + 48 + 48 * 10 + 10:,}"
    assert app.build.inspector.arithmetic.text() == "32 × 48 + 48 = 1,584 parameters"

    app.fill(app.build.settings.form, "epochs", "30")
    app.settle()
    before = pictures(app)
    app.keys("F5")
    app.settle()
    assert app.training.snapshot.epoch == 30
    assert all(old != new for old, new in zip(before, pictures(app), strict=True))

    answers.give(tmp_path / "digits.npz")
    app.keys("Ctrl+E")
    app.settle()
    assert "Exported the" in app.notice
    with np.load(tmp_path / "digits.npz", allow_pickle=False) as file:
        arrays = dict(file)
    digits = load_digits()
    a = (digits.data - arrays["encoder.mean"]) / arrays["encoder.scale"]
    for layer in ("dense1", "dense2"):
        a = np.maximum(a @ arrays[f"{layer}.weight"].T + arrays[f"{layer}.bias"], 0)
    logits = a @ arrays["output.weight"].T + arrays["output.bias"]
    assert (logits.argmax(axis=1) == digits.target).mean() > 0.95
    assert np.allclose(logits, logits_of(app.model(), digits.images), atol=1e-3)

    shown, rows = app.build.prediction.value, app.document.dataset.validation.index
    counts = np.zeros((10, 10), int)
    np.add.at(counts, (digits.target[rows], logits.argmax(axis=1)[rows]), 1)
    assert isinstance(shown, Confusion)
    assert np.array_equal(shown.counts, counts)


def test_one_click_solves_the_opening_spiral(app):
    assert "MLP Playground" in app.window.windowTitle()
    app.click(app.views.run_bar.train)
    app.wait(lambda: app.steps and app.training.snapshot.history.validation_score.last >= 0.99)
    app.click(app.views.run_bar.train)
    app.settle()
    assert app.model().scored(app.document.dataset).run.scores["test"]["accuracy"] >= 0.97


@pytest.mark.parametrize("settings", [{}, {"dropout": 0.2, "norm": "batch", "skip": True}])
def test_window_with_pauses_and_steps_matches_the_command_line(app, tmp_path, settings):
    project = engine.new_project("moons", [8, 8], epochs=40, seed=3, **settings)
    engine.save_project(project, tmp_path / "moons.mlp.json")
    app.load(project)
    for _ in range(3):
        goal = app.steps + 10
        app.keys("F5")
        app.wait(lambda goal=goal: app.steps >= goal)
        app.keys("F5", "F6")
        app.settle()
    assert not app.training.snapshot.stopped
    app.train()

    run("train", tmp_path / "moons.mlp.json", "--out", tmp_path / "moons.npz")
    expected = engine.load_model(tmp_path / "moons.npz").arrays
    assert all(np.array_equal(array, expected[key]) for key, array in app.model().arrays.items())


def test_export_in_mid_run_is_the_weights_of_one_step(app, answers, tmp_path):
    project = engine.new_project("spiral", [16, 16], epochs=None, norm="batch")
    app.load(project)
    app.keys("F5")
    app.wait(lambda: app.steps > 20)
    answers.give(tmp_path / "now.npz")
    app.keys("Ctrl+E")
    app.wait(lambda: "latest weights" in app.notice)
    assert app.training.playing

    with np.load(tmp_path / "now.npz") as file:
        run_record = json.loads(str(file["meta"]))["run"]
    trainer = Trainer(project.design, app.document.dataset, project.training)
    trainer.run(lambda: trainer.steps < run_record["weights_step"])
    exported = engine.load_model(tmp_path / "now.npz").arrays
    assert run_record["weights"] == "latest"
    assert all(np.array_equal(exported[key], a) for key, a in trainer.weights.named().items())
