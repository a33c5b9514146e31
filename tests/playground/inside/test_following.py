import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

import engine
from engine.design import edits
from engine.design.graph import Wire
from engine.design.stack import chain
from engine.layers import HIDDEN_LAYERS, Conv
from engine.layers.operation import INFERENCE
from engine.network.program import Program
from engine.probes.working import Unit
from playground.inside import walk
from playground.plots.network import marks
from playground.plots.network.drawing import signed
from playground.widgets.theme import tokens
from tests.playground.inside.looking import at, click_unit, in_window, pixel_of, tile_of, within


def painted_values(view, monkeypatch):
    """Return the texts that the picture writes on its tiles, by the tiles' places."""
    texts = {}
    with monkeypatch.context() as patch:
        patch.setattr(
            marks, "paint_value", lambda _, tile, text, *more: texts.update({tile.getRect(): text})
        )
        view.picture.grab()
    return texts


def test_the_ring_is_dragged_and_every_value_follows(app, show, monkeypatch):
    app.load(engine.new_project("moons", [3], activation="tanh", lr=0.03, epochs=10))
    view = show("inside")
    app.train()
    plot, model = view.example.prediction, app.model()
    app.drag(*(in_window(plot, pixel_of(plot, *place)) for place in ((0, 0), (0.6, 0.45))))
    app.settle()
    place = view.look.example.place
    assert place == pytest.approx([0.6, 0.45], abs=0.05)
    texts = painted_values(view, monkeypatch)
    hidden = np.tanh(
        model.arrays["dense1.weight"] @ model.encoder.encode(place[None])[0]
        + model.arrays["dense1.bias"]
    )
    expected = {("dense1", n): value for n, value in enumerate(hidden)}
    expected["output", 0] = model.predict_proba(place[None])[0, 1]
    for unit, value in expected.items():
        text = texts[tile_of(view, *unit).getRect()]
        assert float(text.replace("−", "-").strip("≈")) == pytest.approx(value, abs=0.0051)


def test_orange_is_positive_in_tiles_and_wires(app, show):
    app.load(engine.new_project("blobs", []))
    view = show("inside")
    image, layout = view.picture.grab().toImage(), view.picture.places

    def is_orange(point):
        colour = image.pixelColor((point * image.devicePixelRatio()).toPoint())
        assert colour.name() != tokens().canvas
        return colour.red() > colour.blue()

    second = tile_of(view, "input", 1)
    assert [is_orange(within(second, 0.2, down)) for down in (0.12, 0.88)] == [True, False]
    (link,), weights = view.look.portrait.links, app.model().arrays["output.weight"][0]
    for source, weight in enumerate(weights):
        assert is_orange(layout.wire(link, 0, source).pointAtPercent(0.3) - QPointF(0.5, 0.5)) == (
            weight > 0
        )


def test_the_pass_is_stepped_and_played(app, show, monkeypatch):
    app.load(engine.new_project("moons", [3], activation="tanh", lr=0.1))
    view, seen = show("inside"), []
    view.walk.step(1)
    view.walk.halt()
    app.settle()
    assert len(painted_values(view, monkeypatch)) == 2
    view.setFocus()
    for _ in range(6):
        app.keys("Right")
        app.settle()
        seen.append((*view.walk.stop, view.unit.terms.sheet))
    assert [each[:2] for each in seen] == [
        ("forward", "dense1"),
        ("forward", "output"),
        ("loss", "output"),
        ("backward", "output"),
        ("backward", "dense1"),
        ("update", "output"),
    ]
    trace, back, update = view.look.trace, seen[-2][2], seen[-1][2]
    x, delta, gradient = back.term(1).cells
    assert (x, delta) == (view.look.example.x[1], trace.nodes["dense1"].delta[0])
    assert gradient == pytest.approx(x * delta)
    assert back.results[-1].startswith("δ") and back.results[-1].endswith(signed(delta))
    weight, change, after = update.term(1).cells
    assert (change, after) == pytest.approx((-0.1 * gradient, weight + change))
    assert update.results[-1] == f"loss: {trace.loss:.4g} → {trace.loss_after:.4g}"

    monkeypatch.setattr(walk, "STOP_SECONDS", 0.02)
    played = []
    view.walk.moved.connect(lambda: played.append(view.walk.stop))
    app.click(view.walk.play)
    app.wait(lambda: not view.walk.is_moving)
    assert played == walk.stops_of(app.document.survey)[1:]
    assert not app.files.is_modified


def test_the_card_shows_the_engine_s_numbers_for_every_kind(app, show):
    view = show("inside")
    for kind in HIDDEN_LAYERS.values():
        design = chain([Conv(filters=1, activation="tanh"), kind()])
        node = design.order[2]
        if node.layer.joins:
            design = edits.connect(design, Wire("input", node.id))
        app.load(engine.new_project("digits", []).changed(design=design))
        member = app.model().single
        program = Program(member.survey, member.weights, 1, INFERENCE)
        program.rows[0] = app.document.dataset.validation.x[1]
        program.forward()
        click_unit(app, view, node.id, 0)
        sheet, (_, number, pixel) = view.unit.terms.sheet, view.unit.working.unit
        output = program.outputs[node.id]
        value = output.value.reshape(output.shape)[number, *(pixel or ())]
        assert sheet.results[-1].endswith(f" {signed(value)}"), kind
        if node in member.survey.layers:
            total = sum(sheet.term(index).cells[2] for index in range(sheet.count))
            assert sheet.results[0].endswith(f" {signed(total)}"), kind


def test_pointing_at_a_pixel_shows_its_patch_and_a_digit_is_drawn_and_shifted(app, show):
    app.load(engine.new_project("digits", [], [8], lr=0.01, epochs=8))
    view = show("inside")
    app.train()
    point = within(tile_of(view, "conv1", 2), 5.5 / 8, 3.5 / 8).toPoint()
    QTest.mouseMove(app.window.windowHandle(), view.picture.mapTo(app.window, point))
    assert view.unit.working.unit == Unit("conv1", 2, (3, 5))
    patch = [view.unit.terms.sheet.term(index).cells[0] for index in range(9)]
    assert patch == view.look.example.x.reshape(8, 8)[2:5, 4:7].ravel().tolist()

    pad = view.example.pad
    app.drag(*(in_window(pad, pixel_of(pad, 0.52, y)) for y in (0.95, 0.05)))
    app.settle()
    drawn = view.look.example.image[..., 0]
    assert drawn[:, 4].min() > 0.5 and not drawn[:, :2].any()
    assert view.example.bars.value.truth is None
    app.keys("Right")
    app.settle()
    np.testing.assert_array_equal(view.look.example.image[:, 1:, 0], drawn[:, :-1])


def test_dropout_jitters_and_batch_statistics_ignore_a_lone_row(app, show):
    app.load(engine.new_project("wine", [8], norm="batch", dropout=0.5))
    card = show("inside").example
    app.click(card.batch_statistics)
    app.settle()
    first = card.bars.value.draws
    card.row.stepBy(1)
    app.settle()
    np.testing.assert_allclose(card.bars.value.draws, first, atol=1e-6)
    app.click(card.batch_statistics)
    app.click(card.dropout)
    app.settle()
    assert np.ptp(card.bars.value.draws, axis=0).max() > 0.05


def test_any_unit_is_reached_and_width_and_depth_change_here(app, show):
    app.load(engine.new_project("moons", [40] * 12))
    view = show("inside")
    for _ in range(5):
        if "dense12" not in view.look.portrait.groups:
            app.click(at(view.picture, [*view.picture.places.folds.values()][-1]))
            app.settle()
    click_unit(app, view, "dense12", 0)
    app.click(view.unit.number)
    app.enter("40")
    app.settle()
    assert 39 in view.look.portrait.groups["dense12"].place.units
    assert (view.unit.title.title, app.document.selection) == ("Dense 12, unit 40", ("dense12",))
    app.click(at(view.picture, view.picture.places.steppers("dense12")[0]))
    app.settle()
    assert view.look.portrait.groups["dense12"].shape == (32,)
    view.design_bar.layers.stepBy(-10)
    app.settle()
    assert list(view.look.portrait.groups) == ["input", "dense1", "dense2", "output"]


@pytest.mark.parametrize(
    ("data", "scale", "ending"),
    [
        ("sine", "standard", "Input and Output are in scaled units"),
        ("moons", "standard", "Input is in scaled units"),
        ("moons", "none", "over the plane"),
    ],
)
def test_the_caption_says_which_numbers_are_scaled(app, show, data, scale, ending):
    app.load(engine.new_project(data, [4], scale=scale))
    view = show("inside")
    assert view.network.caption.text.endswith(ending)
