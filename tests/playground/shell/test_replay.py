import numpy as np
import pytest
from PySide6.QtCore import QObject, QPoint, Signal

import engine
from engine.probes.prediction import PredictionProbe
from engine.runs.hand_edits import set_value
from engine.runs.work_file import load_work
from playground.state import replay as replay_state
from playground.state.autosave import REPLAY_BYTES
from playground.widgets.scores import score_text

EPOCHS = 20


@pytest.fixture
def trained(app):
    app.load(engine.new_project("moons", [8], epochs=EPOCHS, lr=0.03))
    app.train()
    return app


def on_slider(app, share):
    slider = app.views.replay_bar.slider
    return slider.mapTo(app.window, QPoint(round(7 + share * (slider.width() - 15)), 9))


def rewind(app, share):
    app.click(on_slider(app, share))
    app.settle()


def weights_of(model):
    return dict(model.single.arrays)


def test_the_slider_rewinds_the_views_the_header_results_and_exports(trained, answers, tmp_path):
    app, bar = trained, trained.views.replay_bar
    boundary, project = app.build.prediction.grab().toImage(), app.document.project
    assert bar.when.text() == f"epoch {EPOCHS}"
    app.drag(on_slider(app, 1), on_slider(app, 0.6))
    app.settle()
    assert bar.when.text() == f"epoch 12 of {EPOCHS}"
    assert app.views.run_bar.epoch.value.text() == "12"
    assert app.build.prediction.grab().toImage() != boundary
    losses = app.build.loss.value
    assert (losses.cursor, losses.history.train_loss.points[-1, 0]) == (12, EPOCHS)

    alone = engine.train(project.with_settings(epochs=12))
    answers.give(tmp_path / "then.npz")
    app.actions["export"].trigger()
    app.settle()
    assert "epoch 12 " in app.notice
    np.testing.assert_equal(weights_of(engine.load_model(tmp_path / "then.npz")), weights_of(alone))
    (rows := tmp_path / "rows.csv").write_text("x1,x2\n0.5,0.25\n")
    answers.give(rows, tmp_path / "out.csv")
    app.results.predict()
    app.settle()
    assert "weights of epoch 12" in app.notice
    app.views.show_tab("results")
    app.settle()
    assert "epoch 12" in app.pages["results"].view.status.text()

    rewind(app, 0.02)  # within an epoch, where the trainer took no scores
    scores = app.model().scored(app.document.dataset).run.selection_scores
    assert app.views.run_bar.loss.value.text() == score_text("loss", scores["loss"])
    assert f"epoch {app.workbench.replay.epoch:.2f}" in app.pages["results"].view.status.text()

    app.views.show_tab("live")
    rewind(app, 1)
    assert app.build.prediction.grab().toImage() == boundary


def test_rewinding_changes_nothing_and_the_work_is_saved_whole(trained, tmp_path):
    app = trained
    rewind(app, 0.3)
    then = app.training.snapshot.reading(PredictionProbe)
    app.save(file := tmp_path / "a.mlp.json")
    assert load_work(file).model.run.weights_epoch == EPOCHS
    app.train()
    assert app.workbench.replay.epoch is None
    alone = engine.train(app.document.project)
    assert alone.run.epochs == 2 * EPOCHS
    np.testing.assert_equal(weights_of(app.model()), weights_of(alone))

    app.never_ask()
    app.window.open(file)
    app.settle()
    rewind(app, 0.3)
    np.testing.assert_equal(app.training.snapshot.reading(PredictionProbe).values, then.values)


def test_an_edit_or_a_step_returns_to_the_present_and_undo_keeps_the_replay(trained):
    app, replay, run = trained, trained.workbench.replay, trained.document.run
    rewind(app, 0.6)
    app.click(app.views.run_bar.reset)
    app.settle()
    assert replay.epoch is None and not app.views.replay_bar.slider.isEnabled()
    app.wait(lambda: run.stored_bytes)
    assert run.stored_bytes > run.replay.bytes > 0
    app.keys("Ctrl+Z")
    app.settle()
    rewind(app, 0.6)
    assert app.training.snapshot.epoch == 12
    app.click(app.views.run_bar.step)
    app.settle()
    assert replay.epoch is None and app.training.snapshot.epoch > EPOCHS


def test_going_back_in_mid_run_pauses(app):
    app.click(app.views.run_bar.train)
    app.wait(lambda: app.steps > 20)
    rewind(app, 0.1)
    assert not app.training.playing and app.steps < app.document.run.snapshot.steps / 2


def test_it_plays_to_the_present_and_obeys_the_keyboard(trained, monkeypatch):
    app, bar, shown = trained, trained.views.replay_bar, []
    monkeypatch.setattr(replay_state, "PLAY_SECONDS", 0.4)
    app.workbench.replay.changed.connect(lambda: shown.append(app.workbench.replay.epoch))
    app.click(bar.play)
    app.wait(lambda: not app.workbench.replay.playing)
    assert shown[0] == 0 and shown[-1] is None and shown[:-1] == sorted(shown[:-1])
    bar.slider.setFocus()
    app.keys("PgDown", "PgDown", *["Left"] * 5)
    app.settle()
    assert app.training.snapshot.epoch == 0.75 * EPOCHS


class Rivals(QObject):
    snapshot_changed = Signal()
    last_epoch, past_epoch, playing, paused = 900, None, False, False

    def show_epoch(self, epoch):
        self.past_epoch = epoch and round(epoch, -2)

    def pause(self):
        self.paused = True


def test_something_else_can_be_plugged_in(trained):
    app, bar = trained, trained.views.replay_bar
    rewind(app, 0.5)
    app.workbench.replay.plug(rivals := Rivals())
    rewind(app, 0.33)
    assert rivals.paused and bar.when.text() == "epoch 300 of 900"
    assert app.training.snapshot.epoch == EPOCHS
    app.workbench.replay.plug(None)
    assert rivals.past_epoch is None and bar.when.text() == f"epoch {EPOCHS}"


def test_the_copy_kept_against_a_crash_has_a_thinner_replay(app):
    app.train(steps=300)
    app.workbench.autosave.save_now()
    app.settle()
    (file,) = app.workbench.autosave.root.glob("*/*.mlp.json")
    assert 0 < load_work(file).replays[0].bytes <= REPLAY_BYTES < app.document.run.replay.bytes


def test_undoing_to_another_design_while_rewound_mixes_nothing(trained):
    app = trained
    app.views.show_tab("layers")
    app.settle()
    app.click(app.plus("dense1", "output"))
    app.train()
    rewind(app, 0.5)
    app.document.undo()
    app.settle()
    frames = app.build.layers.view.moment.timeline.frames
    assert {tuple(frame.layers) for frame in frames} == {("dense1", "output")}
    assert app.views.replay_bar.when.text() == f"epoch {EPOCHS}"


def test_a_run_that_is_forked_by_hand_keeps_the_replay_so_far(trained):
    app = trained
    rewind(app, 0.25)
    early = weights_of(app.model())
    rewind(app, 0.75)
    edit = set_value(weights_of(app.model()), "dense1.weight", (0, 0), 3.0)
    app.workbench.weight_edits.make("", edit)
    app.settle()
    assert app.views.replay_bar.when.text() == "epoch 15"
    app.train()
    rewind(app, 0.25)
    np.testing.assert_equal(weights_of(app.model()), early)
    rewind(app, 0.75)
    assert weights_of(app.model())["dense1.weight"][0, 0] == 3


def test_the_bar_says_now_in_training_and_the_epoch_after_it(app):
    bar = app.views.replay_bar
    app.keys("F5")
    app.wait(lambda: bar.when.text() == "now" and bar.slider.isEnabled())
    app.keys("F5")
    app.settle()
    assert bar.when.text() == f"epoch {app.views.run_bar.epoch.value.text()}"
