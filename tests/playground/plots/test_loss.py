import numpy as np
import pytest

import engine
from engine.runs.overlay import Overlay
from engine.training.history import Curve, History
from playground.plots.loss import Losses, smoothed
from playground.state.overlays import COLOURS


def curve(values):
    return np.column_stack([np.arange(len(values)), values]).astype(float)


@pytest.mark.parametrize("count", [0, 1, 2, 7, 1000])
def test_a_flat_curve_stays_flat(count):
    assert (smoothed(curve([0.693] * count))[:, 1] == 0.693).all()


def test_the_switch_smooths_what_is_drawn(app):
    app.train(steps=600)
    plot = app.build.loss
    rough = plot.train.item.yData.copy()
    app.click(plot.smooth_switch)
    smooth = plot.train.item.yData
    assert smooth[0] == pytest.approx(rough[0])
    assert np.abs(np.diff(smooth)).sum() < np.abs(np.diff(rough)).sum()


def test_a_log_axis_holds_zero_tiny_and_huge_together(app):
    plot, values = app.build.loss, np.array([1e5, 1e-25, 0])
    app.training.overlays.show("odd", Overlay("odd", History(Curve(curve(values)))))
    scale = plot.chart.y_scale
    assert scale.place(values).tolist() == [5, -25, scale.low]
    assert scale.low < -25
    assert not plot.grab().isNull()
    assert ("odd", 2, 0) in list(plot.table(plot.value))


def test_overlays_keep_their_colours_and_the_oldest_makes_way(app):
    overlays = app.training.overlays
    for key in range(len(COLOURS)):
        overlays.show(key, Overlay(str(key)))
    colours = {overlay.name: colour for overlay, colour in overlays}
    overlays.show("new", Overlay("new"))
    colours["new"] = colours.pop("0")
    assert {overlay.name: colour for overlay, colour in overlays} == colours


def test_the_best_epoch_is_named_and_so_are_the_weights_in_use(app):
    app.load(engine.new_project("wine", [16], lr=0.1, epochs=200, patience=3))
    app.train()
    best = app.training.snapshot.best_epoch
    assert best < app.training.snapshot.epoch
    assert app.build.loss.legend.entries[-1][1] == f"○ best epoch {best:g}, weights in use"
    assert app.build.prediction.legend.entries[-1][1] == f"validation rows, epoch {best:g}"
    app.build.loss.show_value(Losses(History(Curve(curve([3, 2, 1]))), best_epoch=2))
    assert [name for _, name in app.build.loss.legend.entries] == ["train"]
