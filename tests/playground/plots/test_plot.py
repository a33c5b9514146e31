"""What all the live plots share."""

import csv
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest

import engine
from engine.probes.prediction import PredictionProbe
from playground.plots.scales import linear_scale, log_scale
from playground.widgets.theme import tokens

PLOTS = ["loss", "activations", "gradients", "prediction"]


def pixels(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    return (
        np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)
    )


def near(picture, colour, tolerance=40):
    return np.abs(picture - QColor(colour).getRgb()[:3]).max(axis=-1) < tolerance


def test_the_loss_curves_have_pixels(app):
    """One release of Qt drew no curves at all, and raised nothing."""
    app.train(steps=1500)
    picture = pixels(app.build.loss.chart)
    assert all(near(picture, colour).any(axis=0).sum() > 40 for colour in tokens().series[:2])


def test_a_curve_that_leaves_the_plot_is_not_drawn_along_its_edge(app):
    project = engine.new_project("sine", [], scale="none", init="constant", init_scale=5)
    app.load(project)
    app.settle()
    chart = app.build.prediction.chart
    area = chart.area.toRect()
    drawn = near(pixels(chart), tokens().text)[: area.bottom() + 2, area.left() : area.right()]
    assert 0.1 < drawn.any(axis=0).mean() < 0.5


def test_the_boundary_the_points_and_the_thumbnail_agree_on_which_way_is_up(app):
    app.click(app.build.data.thumbnails["blobs"])
    app.train(steps=300)
    chart = app.build.prediction.chart
    picture = pixels(chart)
    for x, y, is_second_class in ((0.2, 0.95, True), (-0.2, -0.95, False)):
        place = chart.to_pixels.map(QPointF(x, y)).toPoint()
        red, _, blue = picture[place.y(), place.x()]
        assert (red > blue) == is_second_class
    for drawn in (picture, pixels(app.build.data.thumbnails["blobs"])[4:-4, 4:-4]):
        first, second = (np.argwhere(near(drawn, c)).mean(axis=0) for c in tokens().series[:2])
        assert second[0] < first[0]  # higher on the screen
        assert second[1] > first[1]


@pytest.mark.parametrize("data", ["spiral", "xor", "sine", "iris", "diabetes"])
def test_every_plot_hovers_and_saves(app, tmp_path, data):
    app.load(engine.new_project(data, [8], epochs=5))
    app.train()
    for plot in (getattr(app.build, name) for name in PLOTS):
        QTest.mouseMove(
            app.window.windowHandle(),
            plot.chart.mapTo(app.window, plot.chart.area.center().toPoint()),
        )
        assert plot.legend.reading
        for name in ("plot.svg", "plot.csv"):
            plot.save(tmp_path / name)
        assert plot.title.text() in "".join(
            ElementTree.parse(tmp_path / "plot.svg").getroot().itertext()
        )
        headings, *rows = csv.reader((tmp_path / "plot.csv").read_text().splitlines())
        assert len(rows) > 1
        assert {len(row) for row in rows} == {len(headings)}


def test_a_hidden_plot_is_not_drawn_and_catches_up_when_shown(app):
    plot = app.build.prediction
    before = plot.value
    plot.hide()
    app.train(steps=20)
    assert plot.value is app.training.snapshot.reading(PredictionProbe) is before
    plot.show()
    app.settle()
    assert not np.array_equal(plot.value.values, before.values)


def test_a_name_in_a_saved_table_is_no_formula(app, tmp_path):
    app.canvas.commands.rename("dense1", "=1+1")
    app.settle()
    app.build.gradients.save(tmp_path / "plot.csv")
    assert (tmp_path / "plot.csv").read_text().splitlines()[1].startswith("'=1+1,")


def test_a_plot_fills_the_window_and_escape_goes_back(app):
    plot, size = app.build.prediction, app.build.prediction.size()
    app.click(plot.enlarge_button)
    app.wait(lambda: plot.width() > 0.95 * app.window.width())
    assert app.views.run_bar.train.isVisible()
    app.keys("Esc")
    app.wait(lambda: plot.size() == size)


@pytest.mark.parametrize("action", ["budget", "lessons"])
def test_going_elsewhere_from_an_enlarged_plot_brings_the_window_back(app, action):
    app.click(app.build.loss.enlarge_button)
    assert not app.canvas.isVisible()
    app.actions[action].trigger()
    assert app.canvas.isVisible() and app.views.tabs["build"].tabBar().isVisible()
    assert app.views.side.isVisible()


def test_a_plot_can_be_saved_before_it_has_caught_up_with_an_edit(app, tmp_path):
    app.document.select(["dense2"])
    app.canvas.commands.delete()
    app.build.gradients.save(tmp_path / "plot.csv")
    assert (tmp_path / "plot.csv").read_text().splitlines()[2].startswith("Dense 2,")
    app.build.prediction.save(tmp_path / "plot.csv")
    assert (tmp_path / "plot.csv").read_text().startswith("x1,x2,")


@pytest.mark.parametrize(
    "values", [[0, 1e-25, 1e5], [0, 0], [np.nan, np.inf], [3, 3], [1e-300, 1e300]]
)
def test_a_log_scale_places_any_values_in_order(values):
    values = np.array(values, float)
    scale = log_scale(values)
    places = scale.place(values[np.isfinite(values)])
    assert 2 <= len(scale.ticks) <= 8
    assert ((scale.low <= places) & (places <= scale.high)).all()
    assert len(set(places)) == len(set(values[np.isfinite(values)]))


@pytest.mark.parametrize(
    ("low", "high"), [(0, 0), (0.969, 0.971), (1e8, 1e8), (-3e-24, 1e-24), (0, 3e38)]
)
def test_a_linear_scale_holds_its_values_and_tells_its_ticks_apart(low, high):
    scale = linear_scale(low, high)
    assert scale.low <= low <= high <= scale.high
    assert len({text for _, text in scale.ticks}) == len(scale.ticks) >= 2
