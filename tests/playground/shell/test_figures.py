"""Copying, saving and recording, from the dialog that every view shares."""

from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageSequence
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

import engine
from playground.shell import recording
from playground.shell.figures import Figures
from playground.widgets.theme import DARK, LIGHT, tokens


def words(path):
    return {text.strip() for text in ElementTree.parse(path).getroot().itertext()}


def dialog_from(app, button=None, size=None):
    button.click() if button else app.actions["figure"].trigger()
    dialog = app.views.feature(Figures).dialog
    for side, pixels in zip(dialog.sides, size or (), strict=False):
        side.setValue(pixels)
    return dialog


def count(pixels, colour):
    return (np.abs(pixels - ImageColor.getrgb(colour)).max(axis=-1) < 30).sum()


@pytest.fixture
def trained(app, monkeypatch):
    monkeypatch.setattr(recording, "FRAMES", 4)
    app.load(engine.new_project("moons", [6], lr=0.03, epochs=6))
    app.train()
    return app


def test_a_plot_is_saved_and_copied_at_the_chosen_size_in_the_other_theme(
    trained, answers, tmp_path
):
    app, button = trained, trained.build.loss.save_button
    (tmp_path / "taken.png").mkdir()
    answers.give(tmp_path / "taken.png", tmp_path / "loss.png", tmp_path / "loss.svg")
    (dialog := dialog_from(app, button)).scheme.setCurrentText("Light")
    dialog.save.click()
    assert "taken.png is a folder" in dialog.error.text()
    dialog.save.click()
    assert app.notice == "Saved loss.png." and tokens() is DARK
    pixels = np.asarray(Image.open(tmp_path / "loss.png").convert("RGB"), int)
    assert pixels.shape == (1080, 1920, 3)
    assert tuple(pixels[0, 0]) == ImageColor.getrgb(LIGHT.canvas)
    title, legend, foot = pixels[:100], pixels[80:150], pixels[-100:]
    assert count(title, LIGHT.text) > 300 and count(foot, LIGHT.muted) > 100
    assert all(count(legend, colour) > 100 for colour in LIGHT.series[:2])

    dialog_from(app, button, (900, 700)).save.click()
    assert {"Loss", "train", "validation", "epoch"} <= words(tmp_path / "loss.svg")
    dialog_from(app, button).copy.click()  # the choices are remembered
    copied = QApplication.clipboard().image()
    assert (copied.size(), copied.pixelColor(0, 0).name()) == (QSize(900, 700), LIGHT.canvas)
    QApplication.clipboard().clear()

    # A whole screen is one figure too.
    for tab, wanted in {
        "live": {"Moons · Build", "The network", "Dense 1", "Loss", "Prediction"},
        "budget": {"Layers", "Multiply-adds"},
        "inside": {"positive", "The data, as each layer sees it", "Dense 1, unit 1"},
    }.items():
        trained.views.show_tab(tab)
        trained.settle()
        answers.give(tmp_path / "screen.svg")
        dialog_from(trained).save.click()
        assert wanted <= words(tmp_path / "screen.svg")


def test_a_recording_changes_under_its_title_and_legend(trained, answers, tmp_path):
    app, plot = trained, trained.build.prediction
    for suffix in (".gif", ".webp"):
        answers.give(path := tmp_path / f"run{suffix}")
        dialog_from(app, plot.save_button, (640, 480)).record.click()
        app.settle()
        assert app.notice == f"Saved {path.name}." and app.workbench.replay.epoch is None
        with Image.open(path) as film:
            frames = [np.asarray(each.convert("RGB"), int) for each in ImageSequence.Iterator(film)]
        assert [frame.shape for frame in frames] == [(480, 640, 3)] * 4
        for before, frame in pairwise(frames):
            assert np.abs(frame - before)[100:380].mean() > 0.5
            assert count(frame[:40], DARK.text) > 50
            assert all(count(frame[35:60], colour) > 10 for colour in DARK.series[:2])


def test_a_recorded_comparison_keeps_each_rival_s_colour(trained, answers, tmp_path):
    app = trained
    app.rivals.begin("", lambda p: {"Slow": p.with_settings(lr=0.001), "Quick": p})
    app.settle()
    answers.give(tmp_path / "rivals.svg", tmp_path / "rivals.gif")
    dialog_from(app).save.click()
    assert {"Slow", "Quick", "Validation loss", "25 parameters"} <= words(tmp_path / "rivals.svg")
    dialog_from(app, app.views.replay_bar.record, (800, 450)).record.click()
    app.settle()
    with Image.open(tmp_path / "rivals.gif") as film:
        assert (film.size, film.n_frames) == ((800, 450), 4)
        heading = np.asarray(film.convert("RGB"), int)[:50]
    assert all(count(heading, DARK.colour(rival.colour)) > 10 for rival in app.rivals.lineup.rivals)


def test_a_recording_that_is_cut_short_leaves_no_file(trained, answers, tmp_path):
    app = trained
    for how in ("cancel", "leave"):
        answers.give(path := tmp_path / "run.gif")
        dialog_from(app, app.build.loss.save_button, (320, 240)).record.click()
        app.wait(lambda: app.workbench.replay.epoch is not None)
        app.views.notices.progress.cancel.click() if how == "cancel" else app.views.show_tab(
            "inside"
        )
        app.wait(lambda: app.workbench.replay.epoch is None)
        app.settle()
        assert not path.exists() and ("was stopped" in app.notice) == (how == "leave")
