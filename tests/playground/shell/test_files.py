import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QDialog

import engine
from engine.data.dataset import DataSettings
from engine.data.sources import find_source
from playground.shell.gallery import Gallery
from playground.state.data_changes import change_data
from tests.engine.files.elsewhere import scaled_classifier

SAVE, DISCARD, CANCEL = 0, 1, None


def test_save_clears_the_marker_and_open_brings_the_project_back(app, answers, tmp_path):
    app.click(app.node("dense1", "plus"))
    assert app.window.isWindowModified()
    edited = app.document.project
    answers.give(tmp_path / "mine.mlp.json")
    app.keys("Ctrl+S")
    app.settle()
    assert not app.window.isWindowModified()
    assert app.window.windowTitle().startswith("mine")

    app.keys("Ctrl+N")
    app.settle()
    assert app.document.project == engine.template("spiral")
    recent = app.submenu("recent")
    app.pick_from_menu(recent, str(tmp_path / "mine.mlp.json"))
    app.settle()
    assert app.document.project == edited


def test_an_opened_model_has_its_design_weights_and_curves_and_trains_on(app, answers, tmp_path):
    model = engine.train(engine.new_project("wine", [12], epochs=5))
    model.save(tmp_path / "wine.npz")
    answers.give(tmp_path / "wine.npz")
    app.keys("Ctrl+O")
    app.settle()
    assert app.document.project == model.project
    assert all(np.array_equal(a, model.arrays[key]) for key, a in app.model().arrays.items())
    assert np.array_equal(
        app.build.loss.value.history.train_loss.points, model.history.train_loss.points
    )
    app.train()
    assert app.training.snapshot.epoch == 10


def test_a_network_from_elsewhere_keeps_its_weights_when_it_gets_data(app, answers, tmp_path):
    content = (file := scaled_classifier(tmp_path / "net.onnx")).read_bytes()
    weights = engine.load_model(file).arrays["dense1.weight"]
    app.window.open(file)
    app.settle()
    assert app.build.editor.parameters.total.text() == "51"
    answers.give(tmp_path / "net.mlp.json")
    app.keys("Ctrl+S")
    app.settle()
    assert file.read_bytes() == content
    app.window.open(tmp_path / "net.mlp.json")
    app.settle()

    change_data(app.document, DataSettings(source=find_source("spiral")))
    app.settle()
    assert "takes 4 values" in app.notice and app.document.awaits_data
    change_data(app.document, DataSettings(source=find_source("iris")))
    app.settle()
    assert "sepal length" in str(app.document.notes[-1])
    assert np.array_equal(app.model().arrays["dense1.weight"], weights)
    app.training.step()
    app.settle()
    assert 0 < np.abs(app.model().arrays["dense1.weight"] - weights).max() < 0.002
    assert app.model().history.validation_loss.points[0, 0] == 0
    app.keys("Ctrl+Z")
    app.settle()
    assert app.document.awaits_data


def test_a_model_made_from_a_frame_says_so_and_takes_a_file(app, answers, tmp_path):
    frame = pd.DataFrame({"kind": ["u", "v"] * 20, "a": np.sin(range(40)), "b": np.cos(range(40))})
    frame.to_csv(tmp_path / "rows.csv", index=False)
    model = engine.train(engine.new_project((frame[["a", "b"]], frame.kind), [3], epochs=2))
    model.save(tmp_path / "model.npz")
    app.window.open(tmp_path / "model.npz")
    app.settle()
    assert "given in Python" in app.build.problems.cards[0].text.text()
    answers.give(tmp_path / "rows.csv")
    app.build.data.relink_link.click()
    app.settle()
    assert app.model().holds_out(app.document.dataset)
    assert np.array_equal(app.model().arrays["dense1.weight"], model.arrays["dense1.weight"])


def test_a_model_whose_data_has_gone_still_opens_and_exports(app, answers, tmp_path):
    np.savez(tmp_path / "rows.npz", x=np.arange(60.0).reshape(30, 2), y=np.arange(30) % 2)
    model = engine.train(engine.new_project(tmp_path / "rows.npz", [3], epochs=2))
    model.save(tmp_path / "model.npz")
    (tmp_path / "rows.npz").unlink()
    app.window.open(tmp_path / "model.npz")
    app.settle()
    assert "rows.npz" in app.build.problems.cards[0].text.text()
    assert app.build.editor.parameters.total.text() == "13"
    answers.give(tmp_path / "again.npz")
    app.keys("Ctrl+E")
    app.settle()
    again = engine.load_model(tmp_path / "again.npz")
    assert np.array_equal(again.arrays["dense1.weight"], model.arrays["dense1.weight"])


@pytest.mark.parametrize("name", ["broken.mlp.json", "broken.npz"])
def test_an_unreadable_file_gets_one_message_and_leaves_the_work_alone(
    app, answers, tmp_path, name
):
    (tmp_path / name).write_text('{"format": 1, "design"')
    app.train(steps=10)
    state = app.document.state
    answers.give(tmp_path / name)
    app.keys("Ctrl+O")
    app.settle()
    assert f"{name} is damaged" in app.notice
    assert app.document.state is state


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # PySide6 6.9 has only this constructor
def test_a_dropped_file_opens(app, tmp_path):
    project = engine.new_project("moons", [5])
    engine.save_project(project, tmp_path / "moons.mlp.json")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "moons.mlp.json")])
    how = (
        Qt.DropAction.CopyAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    over_canvas = app.empty()
    QApplication.sendEvent(app.window.windowHandle(), QDragEnterEvent(over_canvas, *how))
    QApplication.sendEvent(app.window.windowHandle(), QDropEvent(over_canvas, *how))
    app.settle()
    assert app.document.project == project


def test_the_gallery_opens_a_template(app, qtbot):
    app.keys("Ctrl+T")
    qtbot.mouseClick(app.window.findChild(Gallery).tiles["wide"], Qt.MouseButton.LeftButton)
    app.settle()
    assert app.build.editor.parameters.total.text() == "609"


def test_help_lists_the_shortcuts(app):
    app.keys("Shift+F1")
    dialog = app.window.findChild(QDialog)
    rows = dict(dialog.layout().itemAt(0).widget().cells.rows)
    assert rows["Train or pause"] == "F5"
    assert rows["Undo"] == "Ctrl+Z"
    dialog.close()


def test_closing_in_mid_run_asks_and_can_be_cancelled(app, answers, tmp_path):
    app.click(app.node("dense1", "plus"))
    app.keys("F5")
    app.wait(lambda: app.steps > 5)
    answers.give(CANCEL)
    app.keys("Ctrl+Q")
    assert app.window.isVisible()
    assert app.training.playing

    answers.give(SAVE, tmp_path / "no such folder" / "kept.mlp.json")
    app.keys("Ctrl+Q")
    assert app.window.isVisible()
    assert "could not be saved" in app.notice

    answers.give(SAVE, tmp_path / "kept.mlp.json")
    app.window.close()
    assert not app.window.isVisible()
    assert engine.load_model(tmp_path / "kept.mlp.npz").project == engine.load_project(
        tmp_path / "kept.mlp.json"
    )
    assert not list((tmp_path / "home" / "autosave").glob("*"))


CRASHING = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from playground.shell.main_window import MainWindow

application = QApplication([])
window = MainWindow(Path(sys.argv[1]))
window.show()
window.own.document.edit("", window.own.document.project.with_settings(activation="tanh"))
window.own.training.play()
application.exec()
"""


def has_saved_a_step(home):
    """On a slow machine, the first autosave comes before the first step."""
    return any(engine.load_model(p).run.steps for p in home.glob("autosave/*/project.mlp.npz"))


def test_after_a_kill_in_mid_training_the_next_start_offers_the_work_back(
    open_app, qtbot, tmp_path
):
    home = tmp_path / "home"
    with subprocess.Popen(
        [sys.executable, "-c", CRASHING, home], stderr=subprocess.DEVNULL
    ) as process:
        try:
            qtbot.waitUntil(lambda: has_saved_a_step(home), timeout=90_000)
            bystander = open_app()
            assert not bystander.views.notices.offers.isVisible()  # that window is still running
        finally:
            process.kill()
    saved = engine.load_model(next(home.glob("autosave/*/project.mlp.npz")))

    app = open_app()
    app.click(app.views.notices.offers.choices[0])
    app.settle()
    assert app.design["dense1"].layer.activation == "tanh"
    assert app.steps == saved.run.steps > 0
    assert np.array_equal(app.model().arrays["dense2.weight"], saved.arrays["dense2.weight"])
    assert app.window.isWindowModified()


def test_a_project_opened_by_a_relative_name_is_saved_without_a_question(app, tmp_path):
    engine.save_project(engine.new_project("moons", [5]), tmp_path / "moons.mlp.json")
    with chdir(tmp_path):
        app.window.open(Path("moons.mlp.json"))
        app.settle()
        app.click(app.node("dense1", "plus"))
        app.keys("Ctrl+S")
        app.settle()
    assert engine.load_project(tmp_path / "moons.mlp.json") == app.document.project
