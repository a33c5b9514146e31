import numpy as np
import pytest
from PySide6.QtCore import QPoint

import engine
from tests.playground.inside.looking import click_unit, weight_cell

CORNERS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
BY_HAND = {("dense1", 0): (1, 1, 0), ("dense1", 1): (1, 1, -1), ("output", 0): (4, -8, -2)}


def type_weight(app, view, index, text):
    app.click(weight_cell(view, index))
    app.enter(text)
    app.settle()


def test_a_class_solves_xor_by_hand_silences_a_unit_undoes_both_and_replays(app, show):
    app.load(engine.new_project("xor", [2], scale="none", epochs=40))
    view, start = show("inside"), app.model().arrays
    for unit, values in BY_HAND.items():
        click_unit(app, view, *unit)
        for index, value in enumerate(values):
            type_weight(app, view, index, str(value))
    solved = app.model()
    assert solved.predict(CORNERS).tolist() == [0, 1, 1, 0]
    assert app.workbench.scoreboard.scored.scores["accuracy"] == view.look.overview.right == 1
    assert len(solved.history.changes) == 9
    assert app.files.is_modified

    click_unit(app, view, "dense1", 1)
    app.click(view.unit.silence)
    app.settle()
    assert app.model().predict(CORNERS).tolist() == [0, 1, 1, 1]
    assert app.workbench.scoreboard.scored.scores["accuracy"] == view.look.overview.right == 0.75
    app.keys("Ctrl+Z")
    app.settle()
    assert view.look.overview.right == 1
    app.keys(*["Ctrl+Z"] * 9)
    app.settle()
    assert not app.files.is_modified
    shown = view.look.trace.nodes["dense1"].parameters["weight"]
    np.testing.assert_array_equal(shown, start["dense1.weight"])

    app.keys(*["Ctrl+Shift+Z"] * 9)
    app.settle()
    app.train()
    trained = view.look.trace.nodes["output"].parameters["weight"]
    assert app.steps == 40
    assert 0 < np.abs(trained - [4, -8]).max() < 1
    slider = app.views.replay_bar.slider
    app.click(slider.mapTo(app.window, QPoint(2, slider.height() // 2)))
    app.settle()
    assert view.look.trace.nodes["output"].parameters["weight"].tolist() == [[4, -8]]


def test_a_drag_moves_the_answer_and_the_score_at_once_and_is_one_step(app, show):
    app.load(engine.new_project("moons", [4], lr=0.03, epochs=10))
    view = show("inside")
    app.train()
    click_unit(app, view, "output", 0)
    before, steps, bias = view.look, len(app.document.history.states), weight_cell(view, -1)
    end = bias + QPoint(-500, 0)
    app.press_and_move(bias, end)
    app.wait(
        lambda: (
            view.look.answers[0, 1] < 0.1 * before.answers[0, 1] and not app.workbench.jobs.active
        )
    )
    title, tried = view.unit.title.title, view.look
    assert len(app.document.history.states) == steps
    app.release(end)
    app.settle()
    assert len(app.document.history.states) == steps + 1
    assert title == f"Accuracy = {app.workbench.scoreboard.scored.scores['accuracy']:.1%}"
    np.testing.assert_array_equal(view.look.answers, tried.answers)

    app.press_and_move(bias, bias + QPoint(60, 0))
    app.keys("Escape")
    app.release(bias)
    app.settle()
    assert len(app.document.history.states) == steps + 1
    np.testing.assert_array_equal(view.look.answers, tried.answers)


def test_a_silenced_unit_can_be_restored_after_other_edits(app, show):
    app.load(engine.new_project("moons", [3], activation="sigmoid"))
    view, start = show("inside"), app.model().arrays
    app.click(view.unit.silence)
    app.settle()
    click_unit(app, view, "output", 0)
    type_weight(app, view, 0, "2")
    click_unit(app, view, "dense1", 0)
    assert view.unit.silence.text() == "Restore"
    app.click(view.unit.silence)
    app.settle()
    arrays = app.model().arrays
    assert arrays["output.weight"][0, 0] == 2
    for key in ("dense1.weight", "dense1.bias"):
        np.testing.assert_array_equal(arrays[key], start[key])


def test_an_edit_in_a_replay_goes_on_from_the_weights_on_show(app, show):
    app.load(engine.new_project("moons", [3], epochs=10))
    view = show("inside")
    app.train()
    app.workbench.replay.seek(4)
    app.settle()
    then, steps = view.look.trace.nodes["output"].parameters["weight"], app.steps
    type_weight(app, view, 0, "3")
    model = app.model()
    assert (model.run.steps, model.arrays["dense1.weight"][0, 0]) == (steps, 3)
    np.testing.assert_array_equal(model.arrays["output.weight"], then)


@pytest.mark.parametrize(("text", "said"), [("abc", "not a number"), ("nan", "between")])
def test_what_is_no_number_is_refused(app, show, text, said):
    view, told = show("inside"), []
    app.document.failed.connect(told.append)
    type_weight(app, view, 0, text)
    assert said in str(*told)
    assert not app.files.is_modified
