"""Skips, the view's fit, and the text of the inspector's fields."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLineEdit

import engine
from engine.design import edits
from engine.layers import Conv, Pool
from playground.build.editor.layout import ARC, WIDTH
from playground.widgets.theme import tokens
from tests.playground.build.editor.test_gestures import no_step, one_step


def offered(app):
    with no_step(app):
        app.drag(app.node("dense1", "output"), app.node("dense3"))
    assert app.canvas.meanings.isVisible()
    return [action.text() for action in app.canvas.meanings.actions()]


@pytest.mark.parametrize(
    ("widths", "choice", "sources"),
    [
        ([8, 8, 4], "what goes into", {"add1": ["dense2", "dense1"], "dense3": ["add1"]}),
        ([8, 4, 8], "what comes out of", {"add1": ["dense3", "dense1"], "output": ["add1"]}),
        ([8, 4, 8], "Concatenate", {"concat1": ["dense2", "dense1"], "dense3": ["concat1"]}),
        ([8, 4, 8], "Replace", {"dense3": ["dense1"]}),
    ],
)
def test_a_wire_to_a_fed_node_offers_its_meanings(app, widths, choice, sources):
    app.load(engine.new_project("moons", widths))
    texts = offered(app)
    assert len(texts) == 3
    with one_step(app):
        app.pick_from_menu(app.canvas.meanings, next(text for text in texts if choice in text))
    assert {node_id: app.design.sources[node_id] for node_id in sources} == sources
    assert choice == "Replace" or not app.document.problems


def test_the_offer_goes_when_the_design_changes(app):
    app.click(app.node("dense2", "plus"))
    offered(app)
    app.document.undo()
    assert not app.canvas.meanings.isVisible()


def has_arc(app, node_id):
    left, top = app.scene.corners[node_id]
    middle = app.at(left + WIDTH / 2, top - ARC + 2)
    patch = app.window.grab(QRect(middle - QPoint(3, 3), middle + QPoint(3, 3))).toImage()
    ground = QColor(tokens().canvas).lightness()
    return any(abs(patch.pixelColor(3, y).lightness() - ground) > 60 for y in range(7))


def test_a_layers_own_skip_is_an_arc_where_it_applies(app):
    app.load(engine.new_project("moons", [8, 8]))
    assert not has_arc(app, "dense2")
    app.click(app.build.network.form.editors["skip"].widget)
    assert has_arc(app, "dense2") and not has_arc(app, "dense1")


def is_in_sight(app):
    sight = app.canvas.mapToScene(app.canvas.viewport().rect()).boundingRect()
    return sight.contains(app.scene.extent)


@pytest.mark.parametrize("button", [Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton])
@pytest.mark.parametrize("depth", ["4", "12"])
def test_after_a_drag_the_view_holds_still_and_then_fits_a_new_network(app, button, depth):
    app.drag(app.node("dense2"), app.node("dense2") + QPoint(60, 150), button)
    place = app.node("dense1")
    app.click(app.node("dense1", "plus"))
    assert app.node("dense1") == place and not is_in_sight(app)
    app.fill(app.build.network.form, "depth", depth)
    assert is_in_sight(app)


def test_a_close_up_stays_while_one_layer_is_added(app):
    app.canvas.zoom_by(1.3)
    zoom = app.canvas.zoom
    app.click(app.plus("dense1", "dense2"))
    assert "dense4" in app.design and app.canvas.zoom == zoom


def ink_size(line):
    image = line.grab().toImage()
    rows, columns = range(image.height()), range(image.width())
    light = np.array([[image.pixelColor(x, y).lightness() for x in columns] for y in rows])
    return np.ptp(np.nonzero(abs(light - np.median(light)) > 90), axis=1).tolist()


@pytest.mark.parametrize(("layer", "field"), [(Conv(), "padding"), (Pool(), "stride")])
def test_padding_and_stride_show_their_whole_text(app, layer, field):
    project = engine.new_project("digits", [4])
    node = project.design.new_node(layer)
    app.load(project.changed(design=edits.insert_after(project.design, "input", node)))
    app.window.resize(1280, 720)
    app.settle()
    app.click(app.node(node.id))
    app.settle()
    (line,) = [
        line
        for line in app.build.right.findChildren(QLineEdit)
        if line.isVisible() and line.parent().accessibleName() == field.title()
    ]
    shown = ink_size(line)
    line.resize(line.size() * 2)
    assert shown == ink_size(line)
