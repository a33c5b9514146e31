"""The header, Results, the stored runs and every export describe the same weights, or say which."""

import pytest

import engine
from engine.data.dataset import load_dataset
from playground.state import scoreboard

NOISY = engine.new_project("moons", [32], points=200, noise=0.5, lr=0.2, epochs=30, patience=30)


def header(app):
    bar = app.views.run_bar
    return bar.epoch.name.text(), bar.epoch.value.text(), bar.score.value.text(), bar.lag.text()


def exported(app, answers, path):
    answers.give(path)
    app.actions["export"].trigger()
    app.settle()
    return engine.load_model(path)


def accuracy(model, split="validation"):
    return f"{model.run.scores[split]['accuracy']:.1%}"


def take_steps(app, count):
    for _ in range(count):
        app.training.step()
    app.settle()


def test_fewer_epochs_bring_the_best_weights_to_every_view_and_undo_loses_nothing(
    app, answers, tmp_path
):
    app.load(NOISY)
    take_steps(app, 127)
    app.views.show_tab("results")
    app.settle()
    results = app.results.page.view
    assert "epoch 25" in results.status.text()

    app.document.edit("", NOISY.with_settings(epochs=10))
    app.settle()
    model = exported(app, answers, tmp_path / "m.npz")
    best = f"{model.run.weights_epoch:.0f}"
    assert model.run.weights == "best" and model.run.weights_epoch < 25
    assert f"the best weights, of epoch {best}." in results.status.text()
    assert results.evaluation.scores["accuracy"] == model.run.scores["validation"]["accuracy"]
    assert header(app) == ("Best epoch", best, accuracy(model), "")

    app.document.undo()
    app.train()
    assert app.model().run.weights_step == engine.train(NOISY).run.weights_step
    assert app.steps == 150


@pytest.mark.parametrize("split", ["validation", "train"])
def test_a_run_paused_in_mid_epoch_has_one_score_everywhere(app, answers, tmp_path, split):
    app.load(engine.new_project("digits", [16], lr=0.01, validation=0.15 * (split != "train")))
    take_steps(app, 20)
    app.actions["keep-run"].trigger()
    model = exported(app, answers, tmp_path / "m.npz")
    (stored,) = app.workbench.archive.store.runs()
    assert 0 < model.run.epochs < 1 and model.run.scores[split]["accuracy"] > 0.3
    assert header(app) == ("Epoch", f"{model.run.epochs:.2f}", accuracy(model, split), "")
    assert stored.run.selection_scores == model.run.scores[split]


def test_scores_that_lag_behind_the_run_name_their_epoch(app, held, monkeypatch):
    monkeypatch.setattr(scoreboard, "PATIENCE_SECONDS", 0)
    app.document.edit("", app.document.project.with_settings(batch_size=1))
    for _ in range(35):
        app.training.step()
    app.wait(lambda: app.steps == 35 and held)
    assert header(app)[1::2] == ("0.10", "as of epoch 0")
    held.pop()()
    app.wait(lambda: header(app)[1::2] == ("0.10", ""))


def test_a_model_without_its_data_shows_the_scores_of_its_own_weights(app, tmp_path):
    raw = load_dataset(NOISY.data).raw
    (data := tmp_path / "rows.csv").write_text(
        "a,b,y\n" + "".join(f"{a},{b},{y}\n" for (a, b), y in zip(raw.x, raw.y, strict=True))
    )
    model = engine.train(engine.new_project(data, [32], lr=0.2, epochs=30, patience=30))
    model.save(tmp_path / "m.npz")
    data.unlink()
    app.window.open(tmp_path / "m.npz")
    app.settle()
    assert model.history.validation_loss.last != model.run.scores["validation"]["loss"]
    assert header(app) == ("Best epoch", f"{model.run.weights_epoch:.0f}", accuracy(model), "")


@pytest.mark.parametrize("action", ["export", "export-onnx", "predict"])
def test_diverged_weights_are_refused_everywhere(app, answers, tmp_path, action):
    pytest.importorskip("onnx")
    app.load(engine.new_project("sine", [8, 8], optimizer="sgd", lr=100))
    app.train()
    (rows := tmp_path / "rows.csv").write_text("x\n0.5\n")
    answers.give(*[rows] * (action == "predict"), out := tmp_path / "out.any")
    app.actions[action].trigger()
    app.settle()
    assert "Training diverged" in app.notice and not out.exists()
