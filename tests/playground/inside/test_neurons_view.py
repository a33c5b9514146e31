import numpy as np

import engine
from tests.playground.inside.looking import colours, in_window, pixel_of, within


def test_unit_maps_boundary_and_points_agree_on_which_way_is_up(app, show):
    app.load(engine.new_project("moons", [16], lr=0.03, epochs=40))
    app.train()
    view = show("neurons")
    app.document.select(["output"])
    app.settle()
    field = view.response.field
    places, second = field.train.x, field.train.y == 1
    shares = (places - field.low) / (field.high - field.low)

    def is_orange(card, pixels):
        shown = colours(card, pixels)
        return shown[:, 0] > shown[:, 2] + 20

    on_map = [within(view.units.places[0], x, 1 - y) for x, y in shares]
    assert np.mean(is_orange(view.units, on_map) == second) > 0.9
    on_plot = [pixel_of(view.prediction, x, y) for x, y in places]
    assert np.mean(is_orange(view.prediction, on_plot) == second) > 0.8
    for dots in view.prediction.dots:
        dots.hide()
    assert np.mean(is_orange(view.prediction, on_plot) == second) > 0.9
    assert on_plot[places[:, 1].argmax()].y() < on_plot[places[:, 1].argmin()].y()


def test_the_layer_follows_the_selection_both_ways_and_wide_ones_have_pages(app, show):
    app.load(engine.new_project("moons", [5, 70]))
    view = show("neurons")
    assert len(view.units.places) == 5
    view.layer.setFocus()
    app.keys("Down")
    app.settle()
    assert (app.document.selection, len(view.units.places)) == (("dense2",), 64)
    view.page.setFocus()
    app.keys("Up")
    app.settle()
    assert len(view.units.places) == 6
    app.document.select(["dense1"])
    app.settle()
    assert (view.layer.currentText(), len(view.units.places)) == ("Dense 1", 5)


def test_shares_add_up_to_the_curve_even_with_dropout_on(app, show):
    app.load(engine.new_project("sine", [12], activation="tanh", dropout=0.5))
    view = show("neurons")
    plain = view.shares.total
    app.click(view.dropout)
    app.settle()
    assert not np.allclose(view.shares.total, plain)
    np.testing.assert_allclose(view.shares.total, view.response.field.values[:, 0], atol=1e-5)


def test_drawing_and_shifting_a_digit(app, show):
    app.load(engine.new_project("digits", [32], lr=0.01, epochs=8))
    app.train()
    view = show("neurons")
    place = view.pad.places[0]

    def stroke(x):
        app.drag(*(in_window(view.pad, within(place, x, y)) for y in (0.05, 0.95)))
        app.settle()

    stroke(0.47)
    stroke(0.57)
    assert view.bars.title.text().startswith("Prediction: 1 ")
    before = view.response
    app.click(view.pad.arrows["↓"])
    app.keys("Down", "Right", "Right")
    app.settle()
    np.testing.assert_array_equal(view.response.sample[2:, 2:], before.sample[:-2, :-2])
    assert not np.allclose(view.response.predictions, before.predictions)
    top, low = colours(view.pad, [within(place, 0.8, y) for y in (0.1, 0.7)])
    assert top.max() == 0 < low.min()
    app.click(view.pad.clear)
    app.settle()
    assert not view.response.sample.any()


def test_dropout_jitters_and_batch_statistics_ignore_a_lone_row(app, show):
    view = show("neurons")
    assert not view.dropout.isEnabled()
    app.load(engine.new_project("wine", [16], norm="batch", dropout=0.5))

    def answers():
        found = []
        for row in (0, 20):
            view.row.choose(row)
            app.settle()
            found.append(view.response.predictions)
        return found

    assert not np.allclose(*answers())
    app.click(view.dropout)
    assert np.ptp(answers()[0], axis=0).max() > 0.01
    app.click(view.dropout)
    app.click(view.batch_statistics)
    np.testing.assert_allclose(*answers(), atol=1e-6)
