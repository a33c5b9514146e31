import hashlib
import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QFileDialog

import engine
from engine.data.downloads import CACHE_VARIABLE, DOWNLOADS, Download
from tests.playground.tables import write_customers


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Serves a tiny MNIST on loopback."""
    x = np.random.default_rng(0).integers(0, 255, (40, 8, 8), np.uint8)
    np.savez(tmp_path / "mnist.npz", x=x, y=np.arange(40) % 2)
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    checksum = hashlib.sha256((tmp_path / "mnist.npz").read_bytes()).hexdigest()
    address = f"http://127.0.0.1:{server.server_port}/"
    remote = replace(DOWNLOADS["mnist"], address=address, files={"mnist.npz": checksum})
    monkeypatch.setitem(DOWNLOADS, "mnist", remote)
    monkeypatch.setattr("engine.data.fetch.PAUSES", ())
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    server.shutdown()
    server.server_close()


def test_a_download_needs_a_yes_and_is_asked_for_again_only_if_damaged(app, answers, server):
    source = Download(name="mnist")

    def pick(*given):
        answers.give(*given)
        app.pick_from_menu(app.build.data.sets, "MNIST")
        app.settle()

    pick(None)
    assert "11 MB" in answers.asked[0]
    assert not source.is_cached
    pick(0)
    assert app.document.project.data.source == source
    app.keys("Ctrl+Z")
    pick()
    assert len(app.document.dataset.raw.y) == 40
    (source.folder / "mnist.npz").write_bytes(b"damaged")
    pick(0)
    assert source.is_intact


def test_a_failed_download_says_so_and_changes_nothing(app, answers, server):
    server.shutdown()
    server.server_close()
    answers.give(0)
    app.pick_from_menu(app.build.data.sets, "MNIST")
    app.settle()
    assert "Check that this computer is online" in app.notice
    assert not app.document.history.index


def test_a_folder_of_pictures_loads_and_shows_its_worst_ones(app, tmp_path):
    rng = np.random.default_rng(0)
    for index in range(60):
        (folder := tmp_path / "pets" / ("cat", "dog")[index % 2]).mkdir(parents=True, exist_ok=True)
        Image.fromarray(rng.integers(0, 255, (7, 9, 3), np.uint8)).save(folder / f"{index}.png")
    app.pick_from_menu(app.build.data.sets, "A folder of pictures or IDX files…")
    dialog = app.window.findChild(QFileDialog)
    dialog.setDirectory(str(tmp_path / "pets"))
    dialog.accept()
    app.activate()
    app.settle()
    app.fill(app.build.data.form, "image_size", "5")
    app.settle()
    assert app.document.dataset.signature.input_shape == (3, 5, 5)
    app.train(5)
    app.views.show_tab("results")
    app.settle()
    results = app.results.page.view
    app.click(results.tabs["errors"])
    app.settle()
    confusion = results.errors.confusion.value.confusion
    assert results.errors.rows.pictures.count() == confusion.sum() - confusion.trace() > 0


def test_moved_data_is_found_again_with_its_choices_and_weights(app, answers, tmp_path):
    path = write_customers(tmp_path / "customers.csv")
    model = engine.train(
        engine.new_project(path, [4], table={"ignore": ["noise"], "split": "random"}, epochs=2)
    )
    model.save(tmp_path / "model.npz")
    moved = path.rename(tmp_path / "moved.csv")
    app.window.open(tmp_path / "model.npz")
    app.settle()
    (tmp_path / "other.csv").write_text("a,b\n1,2\n3,4\n")
    answers.give(tmp_path / "other.csv", moved)
    app.click(app.build.data.relink_link)
    app.settle()
    assert "no column called 'noise'" in app.notice
    app.click(app.build.data.relink_link)
    app.settle()
    assert app.document.dataset.raw.columns == ("spend", "plan", "day")
    assert app.design == model.project.design
    assert app.model().single.holds_out(app.document.dataset)
    assert all(np.array_equal(a, model.arrays[key]) for key, a in app.model().arrays.items())
    app.keys("Ctrl+Z")
    answers.give(write_customers(tmp_path / "shorter.csv", rows=250))
    app.click(app.build.data.relink_link)
    app.settle()
    assert "No longer held out" in app.notice


def at(app, x1, x2):
    chart = app.build.prediction.chart
    return chart.viewport().mapTo(app.window, chart.to_pixels.map(QPointF(x1, x2)).toPoint())


def test_drawing_from_nothing_takes_one_undo_step_a_stroke(app):
    app.pick_from_menu(app.build.data.sets, "Draw your own points")
    app.settle()
    brush, steps = app.build.brush, app.document.history
    app.press_and_move(at(app, -1, 0.5), at(app, 1, 0.5))
    shown = len(brush.dots[0].item.data)
    assert shown > 10
    assert not brush.sheet.drawing
    app.release(at(app, 1, 0.5))
    assert len(brush.sheet.drawing) == shown
    assert "two classes" in str(app.document.obstacle)
    app.click(brush.choice.button(2))
    app.drag(at(app, -1, -0.5), at(app, 1, -0.5))
    assert steps.index == 3
    app.train(200)
    assert app.model().predict([[0, 0.5], [0, -0.5]]).tolist() == [0, 2]
    app.drag(at(app, -1.1, 0.5), at(app, 1.1, 0.5), Qt.MouseButton.RightButton)
    assert {label for _, _, label in brush.sheet.drawing} == {2}
    app.keys("Ctrl+Z")
    assert app.document.run.is_trained


def test_a_generated_set_can_be_drawn_on(app):
    brush = app.build.brush
    app.click(brush.start_button)
    app.settle()
    app.click(brush.choice.button(2))
    app.click(at(app, 1, 1))
    app.settle()
    assert len(app.document.dataset.raw.y) == 501
    assert app.document.dataset.signature.outputs == 3
    assert brush.sheet.drawing[-1] == pytest.approx((1, 1, 2), abs=0.03)


def test_a_drawing_may_be_fitted_as_numbers(app):
    app.click(app.build.brush.start_button)
    app.settle()
    project = app.document.project
    app.never_ask()
    app.load(project.changed(data=project.data.changed(task="regression")))
    app.train(3)
    assert app.build.prediction.legend.accessibleName().startswith("low, high")
