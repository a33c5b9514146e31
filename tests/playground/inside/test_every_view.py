import numpy as np
import pytest

import engine
from engine.design import edits
from engine.design.graph import Wire
from engine.design.stack import chain
from engine.layers import HIDDEN_LAYERS
from engine.templates import template
from playground.inside.walk import stops_of
from playground.plots.plot import Plot
from tests.playground.inside.looking import use_every_card

TABS = ("layers", "inside")


def branched():
    kinds = ("dense", "norm", "activation", "dropout", "concat")
    design = chain([HIDDEN_LAYERS[kind]() for kind in kinds])
    design = edits.connect(design, Wire("input", design.order[-2].id))
    return engine.new_project("diabetes", []).changed(design=design)


PROJECTS = {
    "branches": branched,
    "curve": lambda: template("curve"),
    "perceptron": lambda: template("perceptron"),
    "conv": lambda: engine.new_project("digits", [], [4], norm="batch", dropout=0.2),
    "overflowing": lambda: engine.new_project("sine", [4] * 9, init="normal", init_scale=100),
}


@pytest.mark.parametrize("name", PROJECTS)
def test_every_node_of_every_kind_of_project_is_shown(app, show, tmp_path, name):
    app.load(PROJECTS[name]())
    for tab in TABS:
        view = show(tab)
        for node_id in app.order[:2] + app.order[2:][-3:]:
            app.document.select([node_id])
            app.settle()
            use_every_card(view, tmp_path)
    for stop in stops_of(app.document.survey):
        view.walk.go_to(stop)
        app.settle()
        view.grab()
    for picture in (view.picture, view.spaces.strip):
        picture.save(tmp_path / "picture.svg")


def test_looking_changes_no_weight(app, show):
    project = engine.new_project("moons", [8, 8], norm="batch", dropout=0.3, epochs=25)
    app.load(project)
    app.train()
    unwatched = app.model().arrays
    app.load(project)
    inside = show("inside")
    app.click(inside.example.dropout)
    app.click(inside.example.batch_statistics)
    app.click(inside.walk.phases["update"])
    app.training.set_pace(300)
    app.training.play()
    for tab in TABS:
        app.views.show_tab(tab)
        app.wait(lambda goal=app.steps + 50: app.steps >= goal or not app.training.playing)
    app.training.set_pace(None)
    app.settle()
    for name, watched in app.model().arrays.items():
        np.testing.assert_array_equal(watched, unwatched[name])


@pytest.mark.parametrize("tab", TABS)
def test_a_view_without_data_says_so_and_recovers(app, show, tmp_path, tab):
    view = show(tab)
    app.load(template("mnist-256"))
    cards = [card for card in view.findChildren(Plot) if card.isVisible()]
    assert {card.empty.text() for card in cards} == {"Choose some data to train on."}
    app.load(template("xor"))
    use_every_card(view, tmp_path)
    card = view.network if tab == "inside" else view
    height = card.height()
    app.click(card.enlarge_button)
    app.wait(lambda: card.height() > height)
    app.keys("Escape")
    app.wait(lambda: card.height() == height)
