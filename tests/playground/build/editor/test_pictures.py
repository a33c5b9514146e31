from xml.etree import ElementTree

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPathStroker

import engine
from engine.design import edits, fragments
from engine.design.graph import Wire
from engine.layers import Add
from playground.build.editor.layout import HEIGHT, WIDTH


def residual_chain(blocks):
    project = engine.new_project("spiral", [8, 8, 8])
    design = edits.insert_before_output(project.design, project.design.new_node(Add()))
    design = edits.connect(design, Wire("dense1", "add1"))
    design = fragments.repeat(design, ["dense2", "dense3", "add1"], blocks - 1)
    return project.changed(design=edits.connect(design, Wire("dense1", f"add{blocks}")))


def test_a_long_chain_wraps_and_no_wire_crosses_a_node(app):
    app.load(residual_chain(12))
    assert len({y for _, y in app.scene.corners.values()}) > 2
    nodes = [QRectF(x + 2, y, WIDTH - 4, HEIGHT) for x, y in app.scene.corners.values()]
    for wire, item in app.scene.wires.items():
        line = QPainterPathStroker().createStroke(item.mapToScene(item.path()))
        assert not any(line.intersects(node) for node in nodes), wire


def test_the_graph_is_saved_with_real_text(app, tmp_path):
    app.canvas.commands.rename("dense2", "<a> & b")
    app.build.editor.save(tmp_path / "picture.svg")
    drawing = ElementTree.parse(tmp_path / "picture.svg").getroot()
    assert {"Dense 1", "<a> & b", "Output"} <= {text.strip() for text in drawing.itertext()}
    assert not drawing.findall(".//{*}image")
