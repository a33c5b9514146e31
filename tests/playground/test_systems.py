"""What Windows and macOS do differently. Where this system does not, it is acted out."""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path
from unittest.mock import patch

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QNativeGestureEvent, QPointingDevice
from PySide6.QtWidgets import QApplication, QFileDialog

import engine
from engine import InputError
from engine.data.tables.source import TableFile
from engine.messages import how_to_install
from engine.storage import atomic_write
from engine.training.optimisers import Optimiser
from playground.cli import console
from playground.cli.main import main
from playground.cli.output import quoted
from playground.widgets import dialogs
from tests.playground.cli.commands import assert_refused, run
from tests.playground.tables import write_customers

windows = pytest.mark.skipif(os.name != "nt", reason="only Windows does this")


@pytest.fixture
def shared(tmp_path):
    """A project, and its data's path. That is spelled like a share's, but is on this computer."""
    data, file = write_customers(tmp_path / "customers.csv"), tmp_path / "shared.mlp.json"
    engine.save_project(engine.new_project(data, [4], table={"ignore": ["noise"]}, epochs=1), file)
    content = json.loads(file.read_bytes())
    share = ("//?/" if os.name == "nt" else "/") + data.as_posix()
    content["data"]["source"]["path"] = share
    file.write_text(json.dumps(content))
    return file, share


def saved_path(file):
    return json.loads(file.read_bytes())["data"]["source"]["path"]


def test_a_share_is_neither_touched_nor_rewritten_until_it_is_named(shared, tmp_path):
    file, share = shared
    with (
        patch("os.stat", wraps=os.stat) as stat,
        patch("os.path.realpath", wraps=os.path.realpath) as realpath,
    ):
        engine.save_project(engine.load_project(file), tmp_path / "copy.mlp.json")
        assert_refused(run("train --out", tmp_path / "m.npz", file), "on a network share")
    touched = [str(call.args[0]) for call in stat.call_args_list + realpath.call_args_list]
    assert touched and Path(share) not in map(Path, touched)
    assert saved_path(tmp_path / "copy.mlp.json") == share
    assert run("train --data", share, file).status == 0


def test_the_window_asks_before_it_opens_a_share(shared, app, answers):
    file, share = shared
    answers.give(None)
    app.window.open(file)
    app.settle()
    assert "sign in" in answers.asked[-1] and not app.document.dataset
    answers.give(0)
    app.click(app.build.data.relink_link)
    app.settle()
    assert "noise" not in app.document.dataset.raw.columns
    app.keys("Ctrl+S")
    app.settle()
    assert saved_path(file) == share


def test_a_path_has_one_spelling(monkeypatch):
    with monkeypatch.context() as on_windows:
        on_windows.setattr(os, "sep", "\\")
        source = TableFile(path="C:\\data\\a.csv")
    assert source == TableFile(path="C:/data/a.csv")


def test_a_model_does_not_replace_its_data_under_another_name(tmp_path):
    data = write_customers(tmp_path / "customers.csv")
    (tmp_path / "other.npz").hardlink_to(data)
    assert_refused(run("train --out", tmp_path / "other.npz", "--data", data), "project's data")


@windows
def test_a_file_that_is_held_open_is_said_to_be(tmp_path):
    (file := tmp_path / "scored.csv").write_bytes(b"old")
    with file.open(), pytest.raises(InputError, match="another program"), atomic_write(file):
        pass
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_advice_on_installing_suits_the_program(monkeypatch):
    monkeypatch.setattr(sys, "executable", "C:\\My apps\\pythonw.exe")
    assert '"C:\\My apps\\python.exe" -m pip' in str(how_to_install("onnx"))
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert "pip" not in str(how_to_install("onnx"))


def test_a_word_is_quoted_for_this_systems_shell():
    word = "days & weeks"
    line = f'"{sys.executable}" -S -c "import sys; print(sys.argv[1:])" {quoted(word)}'
    assert subprocess.check_output(line, shell=True, text=True).strip() == repr([word])


@pytest.mark.parametrize(
    ("arguments", "told"),
    [(["gone.csv"], "gone.csv is neither"), (["a", "b"], "No such command"), (["templates"], "")],
)
def test_a_program_with_no_console_shows_its_failures(arguments, told):
    with (
        patch.multiple(sys, stdout=None, stderr=None),
        patch.object(dialogs, "show_failure") as shown,
        pytest.raises(SystemExit) as ending,
    ):
        main(arguments)
    assert bool(ending.value.code) == shown.called == bool(told)
    assert not told or told in shown.call_args.args[0]


@windows
def test_a_program_with_no_console_can_sweep():
    """A sweep whose runs all fail exits with 1, which the box would wait to tell."""
    sweep = "['sweep', '--data', 'moons', '--epochs', '1']"
    code = (
        "from playground.widgets import dialogs; dialogs.show_failure = print; "
        f"from playground.cli.main import main; main({sweep})"
    )
    windowed = Path(sys.executable).with_name("pythonw.exe")
    assert subprocess.run([windowed, "-c", code], timeout=300).returncode == 0


def test_a_run_whose_console_closes_is_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(console, "closing", threading.Event())
    monkeypatch.setattr(console, "GRACE_SECONDS", 0)
    step = Optimiser.step

    def closing_step(optimiser, *rates):
        if optimiser.steps == 30:
            console.hold_open(console.CLOSE_EVENT)
        step(optimiser, *rates)

    monkeypatch.setattr(Optimiser, "step", closing_step)
    result = run("train --data moons --epochs 1000000 --out", tmp_path / "m.npz")
    assert (result.status, engine.load_model(tmp_path / "m.npz").run.steps) == (130, 31)


@pytest.mark.parametrize("typed", ["v1.2", "v1.2.json", "v1.2.mlp", "v1.2.mlp.json"])
def test_a_name_to_save_under_gets_its_suffix_once(typed, tmp_path):
    with patch.object(QFileDialog, "getSaveFileName", return_value=(str(tmp_path / typed), "")):
        path = dialogs.ask_file_to_save(None, "Save", tmp_path, {".mlp.json": "Projects"})
    assert path == tmp_path / "v1.2.mlp.json"


def test_a_pinch_zooms_about_the_fingers(app):
    viewport, zoom, under = app.canvas.viewport(), app.canvas.zoom, app.node("dense2")
    at, device = QPointF(viewport.mapFrom(app.window, under)), QPointingDevice()
    kind = Qt.NativeGestureType.ZoomNativeGesture
    pinch = QNativeGestureEvent(kind, device, 2, at, at, at, 0.25, QPointF())
    QApplication.sendEvent(viewport, pinch)
    assert app.canvas.zoom == pytest.approx(1.25 * zoom)
    assert (app.node("dense2") - under).manhattanLength() <= 3


def test_until_stopped_fits_its_box_in_a_wide_font(app):
    box = app.build.settings.form.editors["epochs"].widget
    font = box.font()
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.7)
    box.setFont(font)
    app.window.resize(1280, 720)
    app.settle()
    assert box.lineEdit().width() >= box.fontMetrics().horizontalAdvance("until stopped") + 4
