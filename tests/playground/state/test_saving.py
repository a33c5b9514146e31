"""Opening saved work is the same as never having closed it. Saving overwrites nothing unasked."""

import json
import shutil

import numpy as np
import pytest

import engine
from engine.data.dataset import DataSettings
from engine.data.drawn import Drawn
from engine.data.generated import Generated
from engine.data.sources import find_source
from engine.probes.timeline import TimelineRecorder
from playground.state.data_changes import change_data
from playground.state.experiments import SWEEP

PROJECT = engine.new_project(
    "moons", [16], points=100, noise=0.4, dropout=0.1, lr=0.1, epochs=40, patience=40, threads=1
)
SAVE_AS, REPLACE, DISCARD, CANCEL = 0, 1, 1, None


def flat(model):
    return model.single.weights.flat


def opened(app, path):
    app.window.open(path)
    app.settle()
    return app


def take_steps(app, count):
    for _ in range(count):
        app.training.step()
    app.settle()


def test_a_reopened_run_finishes_as_one_that_never_stopped(open_app, tmp_path):
    app = open_app()
    app.load(PROJECT)
    take_steps(app, 50)
    app.save(path := tmp_path / "mine.mlp.json")
    assert not app.files.is_modified
    assert json.loads(path.read_text())["work"] == "mine.mlp.npz"

    again = opened(open_app(), path)
    assert not again.files.is_modified
    assert again.training.snapshot.weights == app.training.snapshot.weights
    assert again.workbench.scoreboard.scored == app.workbench.scoreboard.scored
    before, after = (each.training.snapshot.reading(TimelineRecorder) for each in (app, again))
    assert len(before.frames) > 1
    assert [frame.layers for frame in after.frames] == [frame.layers for frame in before.frames]

    again.train()
    finished, unbroken = again.model(), engine.train(PROJECT)
    assert unbroken.run.weights_step < 50  # so the best weights had to be saved too
    assert np.array_equal(flat(finished), flat(unbroken))
    assert np.array_equal(finished.history.train_loss.points, unbroken.history.train_loss.points)


def test_a_crashed_run_finishes_as_one_that_never_stopped(open_app, tmp_path):
    app = open_app()
    app.load(PROJECT)
    take_steps(app, 50)
    app.workbench.autosave.save_now()
    app.settle()
    (copy,) = (tmp_path / "home" / "autosave").glob("*/")
    shutil.copytree(copy, copy.with_name("crashed"))

    again = open_app()
    again.click(again.views.notices.offers.choices[0])
    again.settle()
    again.train()
    assert np.array_equal(flat(again.model()), flat(engine.train(PROJECT)))


def test_a_finished_model_is_exported_again_as_it_was(app, answers, tmp_path):
    model = engine.train(PROJECT.with_settings(patience=3))
    model.save(tmp_path / "first.npz")
    opened(app, tmp_path / "first.npz")
    assert app.training.snapshot.history.train_loss.points[-1, 0] == model.run.epochs
    answers.give(tmp_path / "second.npz")
    app.keys("Ctrl+E")
    app.settle()
    second = engine.load_model(tmp_path / "second.npz")
    assert second.run == model.run and model.run.weights_epoch < model.run.epochs
    assert np.array_equal(second.history.train_loss.points, model.history.train_loss.points)


def test_a_sweep_is_saved_and_outlasts_a_lesson(open_app, tmp_path):
    app = open_app()
    app.load(PROJECT.with_settings(epochs=2))
    app.workbench.experiments.sweep(SWEEP, {"width": [2, 3]}, 1)
    app.settle()
    assert app.files.is_modified
    app.keys("F4")
    app.actions["leave-lessons"].trigger()
    app.save(path := tmp_path / "mine.mlp.json")

    def facts(each):
        results = sorted(each.workbench.experiments.results(SWEEP), key=lambda r: r.trial.number)
        return [(r.trial.project, r.validation, r.history.train_loss.last) for r in results]

    assert len(facts(app)) == 2
    again = opened(open_app(), path)
    assert facts(again) == facts(app)


@pytest.mark.parametrize("answer", [CANCEL, SAVE_AS, REPLACE])
def test_other_data_does_not_overwrite_the_project_unasked(app, answers, tmp_path, answer):
    app.save(path := tmp_path / "mine.mlp.json")
    change_data(app.document, DataSettings(source=find_source("iris")))
    app.settle()
    answers.give(answer, *[tmp_path / "iris.mlp.json"] * (answer == SAVE_AS))
    app.keys("Ctrl+S")
    app.settle()
    assert "mine.mlp.json is a project on other data" in answers.asked[0]
    assert engine.load_project(path).data.source.name == ("iris" if answer == REPLACE else "spiral")
    assert (tmp_path / "iris.mlp.json").exists() == (answer == SAVE_AS)


def test_two_windows_do_not_overwrite_each_other_unasked(open_app, answers, tmp_path):
    first = open_app()
    first.save(path := tmp_path / "ours.mlp.json")
    second = opened(open_app(), path)
    take_steps(second, 3)
    second.actions["save"].trigger()
    second.settle()

    first.document.edit("", first.document.project.with_settings(lr=0.5))
    answers.give(CANCEL)
    first.actions["save"].trigger()
    first.settle()
    assert "another window" in answers.asked[0] and first.files.is_modified
    assert engine.load_model(tmp_path / "ours.mlp.npz").run.steps == 3


def test_exporting_does_not_count_as_saving_a_drawing(app, answers, tmp_path):
    change_data(
        app.document, DataSettings(source=Drawn.starting_from(Generated.checked(points=60)))
    )
    take_steps(app, 2)
    answers.give(tmp_path / "m.npz")
    app.keys("Ctrl+E")
    app.settle()
    answers.give(CANCEL)
    assert not app.window.close()

    app.save(path := tmp_path / "drawn.mlp.json")
    project, weights = app.document.project, flat(app.model())
    app.keys("Ctrl+N")
    opened(app, path)
    assert app.document.project == project
    assert np.array_equal(flat(app.model()), weights)


def test_saving_after_a_reset_leaves_no_old_weights(app, tmp_path):
    take_steps(app, 2)
    app.save(path := tmp_path / "mine.mlp.json")
    app.training.reset()
    app.save(path)
    assert [file.name for file in tmp_path.glob("mine*")] == ["mine.mlp.json"]


def rename_both(path):
    path.with_suffix(".npz").rename(path.with_name("other.mlp.npz"))
    return path.rename(path.with_name("other.mlp.json"))


@pytest.mark.parametrize("move", [rename_both, lambda path: path.rename(path.with_name("x.json"))])
def test_the_weights_are_found_after_a_rename(app, tmp_path, move):
    take_steps(app, 2)
    app.save(path := tmp_path / "mine.mlp.json")
    app.keys("Ctrl+N")
    assert opened(app, move(path)).steps == 2


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.with_suffix(".npz").write_bytes(b"junk"),
        lambda path: path.write_text(path.read_text().replace('"units": 32', '"units": 33')),
    ],
)
def test_weights_that_do_not_fit_are_named_and_not_overwritten_unasked(
    app, answers, tmp_path, spoil
):
    take_steps(app, 2)
    app.save(path := tmp_path / "mine.mlp.json")
    spoil(path)
    opened(app, path)
    assert "without its weights" in app.notice and "mine.mlp.npz" in app.notice
    assert app.steps == 0
    answers.give(CANCEL)
    app.keys("Ctrl+S")
    app.settle()
    assert path.with_suffix(".npz").exists()


def test_reopening_the_open_project_after_saving_it_gives_what_was_saved(app, answers, tmp_path):
    app.save(path := tmp_path / "mine.mlp.json")
    take_steps(app, 2)
    answers.give(0)
    assert opened(app, path).steps == 2
