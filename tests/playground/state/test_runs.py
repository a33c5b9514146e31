"""A click never costs a trained model."""

import numpy as np
import pytest

import engine


def same_weights(first, second):
    return all(np.array_equal(array, second.arrays[key]) for key, array in first.arrays.items())


CHANGES = {
    "edit": lambda app: app.click(app.node("dense1", "plus")),
    "reset": lambda app: app.keys("Shift+F5"),
    "data": lambda app: app.click(app.build.data.thumbnails["circles"]),
    "seed": lambda app: app.document.edit("", app.document.project.with_settings(seed=5)),
}


@pytest.mark.parametrize("change", CHANGES)
def test_undo_brings_back_weights_and_curves(app, change):
    app.train(steps=100)
    trained, steps = app.model(), app.steps
    CHANGES[change](app)
    app.settle()
    assert app.steps == 0
    app.keys("Ctrl+Z")
    app.settle()
    assert app.steps == steps
    assert same_weights(app.model(), trained)
    assert np.array_equal(
        app.build.loss.value.history.train_loss.points, trained.history.train_loss.points
    )
    app.train(steps=10)


def test_an_edit_in_mid_run_trains_on_and_shows_the_last_run(app):
    app.keys("F5")
    app.wait(lambda: app.steps > 30)
    app.click(app.node("dense1", "plus"))
    app.wait(lambda: app.steps > 0)
    assert app.training.playing
    assert "last run" in [name for _, name in app.build.loss.legend.entries]


def test_the_learning_rate_applies_to_the_running_job(app):
    run = app.document.run
    app.keys("F5")
    app.wait(lambda: app.steps > 10)
    app.fill(app.build.settings.form, "lr", "0,05")
    app.wait(lambda: app.training.snapshot.history.changes)
    (change,) = app.training.snapshot.history.changes
    assert (change.setting, change.after) == ("lr", 0.05)
    assert change.step > 10
    assert app.document.run is run
    assert app.training.playing


def test_step_takes_one_step(app):
    app.keys("F6", "F6")
    app.settle()
    assert app.steps == 2


def test_a_finished_run_can_train_more(app):
    app.fill(app.build.settings.form, "epochs", "3")
    app.train()
    assert app.views.run_bar.train.text() == "Train more"
    app.train()
    assert app.training.snapshot.epoch == 6


def test_divergence_stops_names_the_layer_and_keeps_finite_weights(app):
    app.load(engine.new_project("sine", [32, 32], optimizer="sgd", lr=0.01, epochs=None))
    app.train(steps=50)
    app.fill(app.build.settings.form, "lr", "100")
    app.train()
    divergence = app.training.snapshot.divergence
    assert f"step {divergence.step:,}, first in {app.design[divergence.node].title}" in app.notice
    assert 44 <= app.steps < divergence.step
    assert all(np.isfinite(array).all() for array in app.model().arrays.values())


def test_a_batch_of_one_pauses_batchnorm_and_keeps_the_weights(app):
    app.load(engine.new_project("moons", [8], norm="batch", epochs=None))
    app.keys("F5")
    app.wait(lambda: app.steps > 5)
    app.fill(app.build.settings.form, "batch_size", "1")
    app.settle()
    steps = app.model().run.steps
    assert "batch of one row" in app.build.problems.cards[0].text.text()
    app.click(app.build.problems.cards[0].action)
    app.settle()
    assert app.steps == steps > 5


def test_a_design_too_large_for_memory_is_counted_but_refused(app):
    app.fill(app.build.network.form, "units", "1000000")
    assert app.build.editor.parameters.total.text() == "2,000,006,000,001"
    app.keys("F5")
    assert not app.training.playing
    assert "7.3 TiB of weights" in app.notice


def test_an_untouched_network_follows_the_data_and_an_edited_one_stays(app):
    app.pick_from_menu(app.build.data.sets, "Wine")
    app.settle()
    assert app.document.project == engine.new_project("wine")
    app.click(app.node("dense1", "plus"))
    edited = app.design
    app.pick_from_menu(app.build.data.sets, "Iris")
    app.settle()
    assert app.design == edited
    assert app.build.network.suggest_button.isVisible()
