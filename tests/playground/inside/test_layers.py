from dataclasses import replace

import numpy as np
import pytest

import engine
from engine.probes.histograms import Histograms
from engine.probes.timeline import Timeline
from engine.templates import template
from playground.build.layers.layer_map import ramp
from playground.plots.items import rgb
from playground.widgets.theme import tokens
from tests.playground.inside.looking import colours, in_window, pixel_of, use_every_card, within


def test_a_vanishing_gradient_shows_before_training(app, show):
    view = show("layers")
    app.load(template("sigmoid-20"))
    assert view.moment.frame.step == 0
    top, bottom = colours(view.map, [view.map.band(row).center() for row in (0, 19)])
    np.testing.assert_allclose([top, bottom], ramp(np.array([0.05, 0.95])), atol=25)
    view.quantity.setCurrentIndex(view.quantity.findData("gradients"))
    assert view.histograms.own_ranges
    assert ((view.histograms.shares > 0).sum(axis=1) > 5).all()


def test_the_run_is_recorded_while_hidden_and_the_slider_goes_back(app, show):
    start = app.document.run.track.first_reading.gradient_norms
    app.train(steps=600)
    view = show("layers")
    assert view.moment.frame.step == app.steps
    app.views.replay_bar.slider.setFocus()
    app.keys("Home")
    app.settle()
    assert view.moment.frame.reading.gradient_norms == start
    assert view.moment.timeline.frames[-1].step == app.document.run.snapshot.steps
    app.keys("End")
    app.settle()
    assert view.moment.frame.step == app.steps
    app.click(in_window(view.map, within(view.map.chart.area, 0.005, 0.1)))
    app.settle()
    assert view.moment.frame.step == app.steps < app.document.run.snapshot.steps / 2


def test_selection_goes_both_ways(app, show):
    view = show("layers")
    for row, card in enumerate((view.map, view.histograms, view.vitals)):
        app.click(in_window(card, card.band(row).center()))
        assert app.document.selection == (f"dense{row + 1}",)
    app.click(app.node("dense2"))
    app.settle()
    assert view.drift.title.text() == "Dense 2 over time"


def test_a_map_holds_zero_tiny_huge_and_nan_together(show):
    view = show("layers")
    frame = view.moment.frame
    sizes = zip(frame.layers.items(), (0, 1e-25, 1e5, np.nan), strict=True)
    frame = replace(frame, layers={i: replace(x, gradient_norm=size) for (i, x), size in sizes})
    view.map.show_value(replace(view.moment, timeline=Timeline((frame,))))
    shown = colours(view.map, [within(view.map.band(row), 0.05, 0.5) for row in range(4)])
    expected = [rgb(tokens().warning), *ramp(np.array([1 / 31, 1])), rgb(tokens().error)]
    np.testing.assert_allclose(shown, expected, atol=3)


def with_activations(frame, samples, step=0):
    histograms = frame.histograms | {"activations": Histograms.of(np.float32(samples))}
    return replace(frame, histograms=histograms, step=step, epoch=float(step))


@pytest.mark.parametrize(
    ("values", "bins", "total"),
    [(np.linspace(0.969, 0.971, 99), 20, 1), ([1e8] * 99, 1, 1), ([np.nan] * 99, 0, 0)],
)
def test_histograms_of_awkward_values(show, tmp_path, values, bins, total):
    view = show("layers")
    frame = with_activations(view.moment.frame, [values] * 4)
    for card in (view.histograms, view.drift):
        card.show_value(replace(view.moment, timeline=Timeline((frame,))))
        assert np.count_nonzero(card.shares[0]) >= bins
        assert card.shares[0].sum() == pytest.approx(total, abs=0.05)
    use_every_card(view, tmp_path)


def test_a_late_divergence_leaves_the_earlier_history_intact(show):
    view = show("layers")
    values = np.random.default_rng(0).normal(size=(4, 500))
    frames = [
        with_activations(view.moment.frame, values * size, step)
        for step, size in enumerate([1, 1, 1, 1, 1e12, np.nan])
    ]
    pictures = []
    for count in (4, 6):
        timeline = Timeline(tuple(frames[:count]))
        view.drift.show_value(replace(view.moment, timeline=timeline, index=count - 1))
        pictures.append(colours(view.drift, [pixel_of(view.drift, 1, y) for y in (-1.9, 0.1)]))
    np.testing.assert_array_equal(*pictures)
    assert (pictures[0][0] != pictures[0][1]).any()


@pytest.mark.parametrize("hidden", [[], [8] * 49])
def test_every_choice_with_one_layer_and_with_fifty(app, show, tmp_path, hidden):
    app.load(engine.new_project("moons", hidden))
    view = show("layers")
    app.train(steps=5)
    for index in range(view.figure.count()):
        view.figure.setCurrentIndex(index)
        view.quantity.setCurrentIndex(index % view.quantity.count())
        use_every_card(view, tmp_path)
    assert len(view.vitals.ids) == len(hidden) + 1
