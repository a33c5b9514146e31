from itertools import groupby

import numpy as np

import engine
from playground.plots.items import rgb
from playground.widgets.theme import tokens
from tests.playground.inside.looking import colours, in_window, within


def test_the_walk_goes_forward_and_back_and_selects_each_node(app, show):
    view = show("steps")
    app.click(view.next)
    app.click(view.previous)
    visited = [app.document.selection]
    while view.next.isEnabled():
        app.keys("Right")
        visited.append(app.document.selection)
    assert [node for (node,), _ in groupby(visited)] == app.order + app.order[-2::-1]
    app.keys("Left")
    app.document.select(["dense3"])
    app.settle()
    assert view.heading.text() == "Back: Dense 3"


def test_the_numbers_on_screen_are_the_network_s(app, show):
    app.load(engine.new_project("moons", [3], activation="tanh"))
    app.train(steps=20)
    view = show("steps")
    app.click(view.next)
    x, weights, z = (panel.value.tiles.squeeze() for panel in view.panels[:3])
    arrays = app.model().arrays
    np.testing.assert_array_equal(x, app.document.dataset.train.x[view.row.index])
    np.testing.assert_allclose(z, weights @ x + arrays["dense1.bias"], atol=1e-6)
    assert "Weights W [3×2]" in view.shapes.text()
    app.click(in_window(view.panels[2], view.panels[2].places[2].center()))
    assert view.worked.text().startswith("Unit 3:")
    assert view.worked.text().endswith(f"= {z[2]:.3g}")
    app.keys("End", "Left")
    gradient, dz = (panel.value.tiles.squeeze() for panel in view.panels[:2])
    np.testing.assert_allclose(gradient, np.outer(dz, x), rtol=1e-4)
    assert view.worked.text().endswith(f"= {gradient[2, 0]:.3g}")


def test_dropped_units_are_grey(app, show):
    app.load(engine.new_project("moons", [16], dropout=0.5))
    view = show("steps")
    view.go_to(3)
    out, dropped = view.panels[1], view.stop.node.dropped
    shown = colours(out, [within(place, 0.1, 0.5) for place in out.places])
    assert 0 < dropped.sum() < 16
    np.testing.assert_array_equal((shown == rgb(tokens().faint)).all(axis=1), dropped)
    app.click(view.again)
    app.settle()
    assert (view.stop.node.dropped != dropped).any()
