"""Each gesture, with real events. Each must be exactly one undo step."""

from contextlib import contextmanager

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import engine
from engine.design.graph import Wire
from engine.layers import HIDDEN_LAYERS

CHAIN = ["input", "dense1", "dense2", "dense3", "output"]
SHIFT = Qt.KeyboardModifier.ShiftModifier


@contextmanager
def one_step(app):
    stack = app.document.history
    index, before = stack.index, app.document.project
    yield
    after = app.document.project
    assert stack.index == index + 1
    app.canvas.setFocus()
    app.keys("Ctrl+Z")
    assert app.document.project == before
    app.keys("Ctrl+Shift+Z")
    assert app.document.project == after


@contextmanager
def no_step(app):
    index = app.document.history.index
    yield
    assert app.document.history.index == index


def units(app, *ids):
    return [app.design[node_id].layer.units for node_id in ids]


def select(app, first, *others):
    app.click(app.node(first))
    for other in others:
        app.click(app.node(other), SHIFT)


def test_plus_and_minus_change_the_width(app):
    with one_step(app):
        app.click(app.node("dense1", "plus"))
    with one_step(app):
        app.click(app.node("dense2", "minus"))
    assert units(app, "dense1", "dense2") == [24, 24]
    assert app.scene.nodes["dense1"].card.footer == "72 parameters"


def test_a_quick_second_click_on_plus_counts_too(app):
    app.double_click(app.node("dense1", "plus"))
    assert units(app, "dense1") == [32]


def test_dragging_the_number_sets_the_width(app):
    start = app.node("dense1", "figure")
    with one_step(app):
        app.drag(start, start + QPoint(36, 0))
    assert units(app, "dense1") == [48]


def test_typing_a_width(app):
    with one_step(app):
        app.double_click(app.node("dense1", "figure"))
        app.enter("100")
    with one_step(app):
        select(app, "dense2", "dense3")
        app.enter("7")
    assert units(app, "dense1", "dense2", "dense3") == [100, 7, 7]


@pytest.mark.parametrize("text", ["many", "0", "3x3"])
def test_a_bad_width_is_refused_with_a_reason(app, text):
    with no_step(app):
        app.double_click(app.node("dense1", "figure"))
        app.enter(text)
    assert app.notice


def test_a_shape_typed_on_the_ends_counts_but_cannot_train(app):
    app.fill(app.build.network.form, "depth", "1")
    app.fill(app.build.network.form, "units", "256")
    for node_id, text in (("input", "784"), ("output", "10")):
        with one_step(app):
            app.double_click(app.node(node_id, "figure"))
            app.enter(text)
    assert app.build.editor.parameters.total.text() == "203,530"
    app.keys("F5")
    assert not app.training.playing
    assert "Choose some data" in app.notice


def test_plus_on_a_wire_inserts_a_layer_like_its_neighbour(app):
    with one_step(app):
        app.click(app.plus("dense2", "dense3"))
    assert app.order == ["input", "dense1", "dense2", "dense4", "dense3", "output"]
    assert units(app, "dense4") == [32]


def test_delete_heals_the_chain(app):
    select(app, "dense1", "dense2")
    with one_step(app):
        app.keys("Del")
    assert set(app.design.wires) == {("input", "dense3"), ("dense3", "output")}


def test_moving_a_node_leaves_the_rest_and_the_run_alone_until_arrange(app):
    before, run = dict(app.scene.corners), app.document.run
    with one_step(app):
        app.drag(app.node("dense2"), app.node("dense2") + QPoint(10, 60))
    placed = app.design["dense2"].position
    assert placed[1] > before["dense2"][1] + 50
    assert app.scene.corners == before | {"dense2": placed}
    assert app.document.run is run

    app.click(app.plus("input", "dense1"))
    assert app.scene.corners["dense2"] == placed
    with one_step(app):
        app.click(app.build.editor.arrange_button)
    assert app.design["dense2"].position is None


def test_escape_abandons_a_drag(app):
    before = dict(app.scene.corners)
    with no_step(app):
        app.press_and_move(app.node("dense2"), app.empty())
        app.keys("Esc")
        app.release(app.empty())
    assert app.scene.corners == before


@pytest.mark.parametrize("kind", HIDDEN_LAYERS)
def test_clicking_the_palette_adds_after_the_selection(app, kind):
    select(app, "dense1")
    with one_step(app):
        app.click(app.build.editor.chips[kind])
    (added,) = app.design.targets["dense1"]
    assert app.design[added].layer.kind == kind
    assert app.design.targets[added] == ["dense2"]


def test_conv_goes_where_there_is_still_an_image(app):
    app.load(engine.new_project("digits", [16]))
    app.click(app.build.editor.chips["conv"])
    assert app.order == ["input", "conv1", "dense1", "output"]


def test_dragging_from_the_palette_onto_a_wire(app):
    with one_step(app):
        app.drag(app.build.editor.chips["dropout"], app.plus("dense1", "dense2"))
    assert app.order[1:4] == ["dense1", "dropout1", "dense2"]


def test_a_loose_node_blocks_training_until_it_is_dropped_on_a_wire(app):
    with one_step(app):
        app.drag(app.build.editor.chips["norm"], app.empty() - QPoint(90, 20))
    assert app.scene.nodes["norm1"].card.trouble == "Not connected"
    app.keys("F5")
    assert not app.training.playing
    app.click(app.build.editor.fit_button)
    with one_step(app):
        app.drag(app.node("norm1"), app.plus("input", "dense1"))
    assert app.order[:3] == ["input", "norm1", "dense1"]
    assert not app.document.problems


def test_dropping_a_wired_node_on_a_plus_reorders_the_chain(app):
    with one_step(app):
        app.drag(app.node("dense1"), app.plus("dense3", "output"))
    assert app.order == ["input", "dense2", "dense3", "dense1", "output"]


def test_tab_search_adds_before_output(app):
    with one_step(app):
        app.keys("Tab")
        app.enter("tanh")
    assert app.order[-2] == "activation1"
    assert app.design["activation1"].layer.activation == "tanh"
    with no_step(app):
        app.keys("Tab")
        app.enter("no such thing")
        app.keys("Esc")
    assert app.canvas.hasFocus()


def test_clicking_a_search_result(app):
    app.keys("Tab")
    results = app.canvas.search.results
    with one_step(app):
        app.click(
            results.viewport().mapTo(app.window, results.visualItemRect(results.item(0)).center())
        )
    assert app.order[-2] == "dense4"


def test_a_wire_released_on_empty_canvas_offers_a_node_and_concat_joins_it(app):
    with one_step(app):
        app.drag(app.node("dense1", "output"), app.empty(0.45))
        app.enter("dense")
    assert app.design.sources["dense4"] == ["dense1"]
    app.drag(app.build.editor.chips["concat"], app.plus("dense3", "output"))
    app.click(app.build.editor.fit_button)
    with one_step(app):
        app.drag(app.node("dense4", "output"), app.node("concat1"))
    assert app.document.survey.facts["concat1"].shape == (32,)
    assert not app.document.problems


def test_a_skip_drawn_by_hand_trains_and_survives_the_network_panel(app):
    app.drag(app.build.editor.chips["add"], app.plus("dense3", "output"))
    with one_step(app):
        app.drag(app.node("dense1", "output"), app.node("add1", "input"))
    assert app.design.sources["add1"] == ["dense3", "dense1"]
    app.train(steps=20)

    app.fill(app.build.network.form, "units", "8")
    app.fill(app.build.network.form, "depth", "5")
    app.fill(app.build.network.form, "depth", "2")
    assert app.design.sources["add1"] == ["dense3", "dense1"]
    with no_step(app):
        app.fill(app.build.network.form, "depth", "0")
    assert "by hand" in app.build.network.form.error.text()


def test_an_error_shows_on_its_node_and_is_repaired_with_a_click(app):
    app.drag(app.build.editor.chips["add"], app.plus("dense2", "dense3"))
    app.drag(app.node("dense1", "output"), app.node("add1"))
    assert [i for i, item in app.scene.nodes.items() if item.card.trouble] == ["add1"]
    card = app.build.problems.cards[0]
    assert "Add 1 joins 32 values from Dense 2 with 16 from Dense 1" in card.text.text()
    with one_step(app):
        app.click(card.action)
    assert units(app, "dense2") == [16]
    assert not app.build.problems.isVisible()


def test_a_wire_that_cannot_be_made_says_why_during_the_drag(app):
    with no_step(app):
        app.press_and_move(app.node("dense3", "output"), app.node("dense1"))
        assert app.canvas.tip.isVisible()
        assert "loop" in app.canvas.tip.text()
        app.release(app.node("dense1"))
    assert not app.canvas.tip.isVisible()


def test_dragging_a_wires_end_rewires_or_disconnects(app):
    with one_step(app):
        app.drag(app.node("dense2", "input"), app.node("dense3"))
    assert app.design.sources["dense3"] == ["dense1"]
    assert not app.design.sources["dense2"]
    with one_step(app):
        app.drag(app.node("output", "input"), app.empty(0.98))
    assert not app.design.sources["output"]


def test_a_selected_wire_is_deleted_and_its_repair_reconnects_it(app):
    corners = dict(app.scene.corners)
    app.click(app.node("dense2", "input"))
    assert app.scene.selected_wire == Wire("dense1", "dense2")
    with one_step(app):
        app.keys("Del")
    assert app.scene.corners == corners
    app.click(app.build.problems.cards[0].action)
    assert app.order == CHAIN
    assert not app.document.problems


def test_rubber_band_then_the_inspector_edits_the_whole_selection(app):
    with no_step(app):
        app.drag(app.node("dense1", "title") - QPoint(0, 40), app.node("dense2"))
    assert app.document.selection == ("dense1", "dense2")
    form = app.build.inspector.form
    assert form.editors["units"].widget.text() == "mixed"
    with one_step(app):
        app.pick(form, "activation", "Tanh")
    assert [app.design[i].layer.activation for i in CHAIN[1:4]] == ["tanh", "tanh", "relu"]


def test_copy_cut_paste_and_duplicate(app):
    select(app, "dense1", "dense2")
    with no_step(app):
        app.keys("Ctrl+C")
    with one_step(app):
        app.keys("Ctrl+V")
    assert units(app, *app.order[1:-1]) == [16, 32, 16, 32, 16]
    select(app, "dense3")
    with one_step(app):
        app.keys("Ctrl+D")
    app.keys("Ctrl+A")
    with one_step(app):
        app.keys("Ctrl+X")
    assert app.order == ["input", "output"]
    app.keys("Ctrl+V")
    assert units(app, *app.order[1:-1]) == [16, 32, 16, 32, 16, 16]


def test_paste_between_windows(open_app):
    first, second = open_app(), open_app()
    first.activate()
    select(first, "dense2")
    first.keys("Ctrl+C")
    second.activate()
    with one_step(second):
        second.keys("Ctrl+V")
    assert units(second, second.order[-2]) == [32]


def test_pasting_other_text_changes_nothing(app):
    QApplication.clipboard().setText("shopping list")
    with no_step(app):
        app.keys("Ctrl+V")
    assert "no nodes" in app.notice


def test_repeat_bypass_and_rename(app, answers):
    select(app, "dense2")
    answers.give(4)
    with one_step(app):
        app.keys("Ctrl+R")
    assert units(app, *app.order[1:-1]) == [16, 32, 32, 32, 32, 16]

    count = app.document.survey.parameters
    select(app, "dense4")
    with one_step(app):
        app.keys("Ctrl+B")
    assert app.document.survey.parameters == count - (32 * 32 + 32)

    with one_step(app):
        app.keys("F2")
        app.enter("<b>a & b")
    assert app.build.inspector.heading.text() == "<b>a & b"
    assert app.build.inspector.heading.textFormat() == Qt.TextFormat.PlainText
    assert "&lt;b&gt;a &amp; b" in app.scene.nodes["dense4"].toolTip()


def test_the_keyboard_alone_selects_and_resizes(app):
    app.keys("Right", "Right")
    with one_step(app):
        app.keys("+")
    assert units(app, "dense1") == [24]
    app.keys("Shift+Tab")
    assert not app.canvas.hasFocus()


def test_pan_zoom_and_fit_change_no_project(app):
    home = app.node("dense2")
    with no_step(app):
        app.drag(app.empty(), app.empty() - QPoint(80, 30), Qt.MouseButton.MiddleButton)
        assert (app.node("dense2") - home + QPoint(80, 30)).manhattanLength() <= 3
        under = app.node("dense2")
        QTest.wheelEvent(app.window.windowHandle(), QPointF(under), QPoint(0, -600))
        assert (app.node("dense2") - under).manhattanLength() <= 3
        assert not app.scene.nodes["dense2"].detailed
        app.click(app.build.editor.fit_button)
    assert app.node("dense2") == home


def test_a_passing_wheel_leaves_controls_alone(app):
    with no_step(app):
        for name in ("depth", "activation"):
            widget = app.build.network.form.editors[name].widget
            place = QPointF(widget.mapTo(app.window, widget.rect().center()))
            QTest.wheelEvent(app.window.windowHandle(), place, QPoint(0, -120))


def test_twenty_residual_layers_take_four_actions(app):
    form = app.build.network.form
    app.fill(form, "depth", "19")
    app.fill(form, "units", "64")
    app.pick(form, "norm", "BatchNorm")
    app.click(form.editors["skip"].widget)
    assert app.document.history.index == 4
    expected = engine.new_project("spiral", [64] * 19, norm="batch", skip=True).design
    assert app.design.structure == expected.structure


def test_fit_widths_to_budget(app):
    app.views.show_tab("budget")
    budget = app.build.budget.view
    with one_step(app):
        app.fill(budget.form, "budget", "10,000")
    with one_step(app):
        app.click(budget.fit_button)
    first, second, third = units(app, *CHAIN[1:4])
    assert 9700 < app.document.survey.parameters <= 10_000
    assert first == third == round(second / 2)
    assert [row[0] for row in budget.table.cells.rows] == [
        "Input",
        "Dense 1",
        "Dense 2",
        "Dense 3",
        "Output",
    ]


def test_one_selection_for_the_bar_the_plots_and_the_graph(app):
    segments = app.build.editor.parameters.segments
    app.click(segments.mapTo(app.window, segments.areas()["dense3"].center().toPoint()))
    assert app.scene.nodes["dense3"].selected
    chart = app.build.gradients.chart
    app.click(
        chart.mapTo(app.window, chart.to_pixels.map(QPointF(1, chart.y_scale.high - 0.1)).toPoint())
    )
    assert app.document.selection == ("dense2",)
