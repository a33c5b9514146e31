"""What every plot must draw, on the screen and in a saved figure, judged by its pixels."""

import importlib
import pkgutil
from dataclasses import dataclass, replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, QSize
from PySide6.QtGui import QFontMetricsF, QImage, QTransform

import playground
from engine import InputError
from playground.plots.chart import Chart, chart_font
from playground.plots.items import rgb
from playground.plots.plot import Plot
from playground.plots.prediction import BlankSheet, PredictionPlot
from playground.plots.scales import Scale
from playground.widgets.theme import LIGHT, em, theme, tokens
from tests.playground.plots.samples import SAMPLES

FIGURE = QSize(960, 720)


def name_of(sample):
    return getattr(sample.make, "func", sample.make).__name__


@pytest.fixture(params=SAMPLES, ids=name_of)
def sample(request):
    return request.param


@pytest.fixture
def plot(styled, sample):
    plot = styled(sample.make())
    plot.resize(420, 360)
    plot.show()
    return plot


@dataclass
class Drawing:
    """A picture of a plot, and where its parts are."""

    image: QImage
    title: QRectF
    legend: QRectF
    to_image: QTransform
    """From the chart's pixels, which the rest are in."""
    area: QRectF
    to_pixels: QTransform
    x: Scale
    y: Scale

    @classmethod
    def of(cls, chart, *parts):
        return cls(*parts, chart.area, chart.to_pixels, chart.x_scale, chart.y_scale)

    def shows(self, place, colour):
        """Whether the colour is there, even if it is faded into the background."""
        assert place.intersects(self.image.rect())
        image = self.image.copy(place.toAlignedRect() & self.image.rect())
        image.convertTo(QImage.Format.Format_RGBA8888)
        pixels = np.array(image.constBits()).reshape(-1, 4)[:, :3] - rgb(tokens().canvas)
        colour = tokens().series[colour] if isinstance(colour, int) else getattr(tokens(), colour)
        wanted = rgb(colour) - rgb(tokens().canvas)
        along = pixels @ wanted / np.linalg.norm(wanted)
        is_grey = np.ptp(wanted) < 30
        strong = along > (0.55 if is_grey else 0.2) * np.linalg.norm(wanted)
        return (strong & (along > 0.988 * np.linalg.norm(pixels, axis=1))).any()

    def has_mark(self, x, y, colour):
        y = np.log10(y) if self.y.log else y
        place = self.to_pixels.map(QPointF(x, y))
        around = QRectF(place, place).adjusted(-4, -4, 4, 4)
        return self.shows(self.to_image.mapRect(around), colour)

    def has_text(self, left, top, width, height):
        return self.shows(self.to_image.mapRect(QRectF(left, top, width, height)), "muted")


def on_screen(plot, qapp):
    qapp.processEvents()
    corner, zoom = plot.chart.viewport().mapTo(plot, QPoint()), plot.chart.zoom
    to_image = QTransform(zoom, 0, 0, zoom, corner.x(), corner.y())
    title, legend = QRectF(plot.title.geometry()), QRectF(plot.legend.geometry())
    return Drawing.of(plot.chart, plot.grab().toImage(), title, legend, to_image)


def in_figure(plot, path, monkeypatch):
    drawings, paint = [], Chart.paint_figure

    def note_the_layout(chart, painter, place):
        whole, middle = painter.transform(), place.top() - em(1.1) - 2
        title = whole.mapRect(QRectF(0, 0, place.right(), middle))
        legend = whole.mapRect(QRectF(0, middle, place.right(), em(1.1)))
        to_image = QTransform.fromTranslate(place.left(), place.top()) * whole
        drawings.append(Drawing.of(chart, None, title, legend, to_image))
        paint(chart, painter, place)

    with monkeypatch.context() as patch:
        patch.setattr(Chart, "paint_figure", note_the_layout)
        plot.save(path, FIGURE)
    return replace(drawings[0], image=QImage(str(path)))


def check_axes(drawing, sample):
    area, line = drawing.area, em(0.85)
    assert bool(drawing.x.ticks and drawing.y.ticks) == sample.has_ticks
    for value, text in drawing.x.ticks:
        x = drawing.to_pixels.map(QPointF(value, 0)).x()
        assert drawing.has_text(x - 8, area.bottom() + 6, 16, line - 3), text
    for value, text in drawing.y.ticks:
        y = drawing.to_pixels.map(QPointF(0, value)).y()
        assert drawing.has_text(area.left() - 15, y - 4, 9, 8), text
    below = area.bottom() + (line + 8 if sample.has_ticks else 4)
    assert drawing.has_text(area.center().x() - 20, below, 40, line) == bool(sample.axes[0])
    if sample.axes[1]:
        measure = QFontMetricsF(chart_font()).horizontalAdvance
        ticks = max((measure(text) + 7 for _, text in drawing.y.ticks), default=0)
        assert drawing.has_text(area.left() - ticks - line, area.center().y() - 20, line - 3, 40)


@pytest.mark.parametrize("where", ["screen", "figure"])
def test_marks_axes_legend_and_title_are_drawn(plot, sample, where, qapp, tmp_path, monkeypatch):
    def draw(value):
        plot.show_value(value)
        if where == "screen":
            return on_screen(plot, qapp)
        return in_figure(plot, tmp_path / "figure.png", monkeypatch)

    drawing = draw(sample.value)
    assert [mark for mark in (*sample.marks, *sample.guides) if not drawing.has_mark(*mark)] == []
    check_axes(drawing, sample)
    assert drawing.shows(drawing.title, "text")
    assert drawing.shows(drawing.legend, "muted")
    assert set(sample.legend) <= {name for _, name in plot.legend.entries}
    swatches = {colour for colour, _ in plot.legend.entries}
    for number, colour in enumerate(tokens().series):
        assert colour not in swatches or drawing.shows(drawing.legend, number)

    drawing = draw(sample.other)
    assert [mark for mark in sample.marks if drawing.has_mark(*mark)] == []


def test_an_svg_has_all_the_words_and_saving_leaves_the_screen_alone(plot, sample, qapp, tmp_path):
    plot.show_value(sample.value)
    before = on_screen(plot, qapp)
    plot.save(tmp_path / "figure.svg", QSize(1920, 1080))
    root = ElementTree.parse(tmp_path / "figure.svg").getroot()
    assert root.get("viewBox") == "0 0 1920 1080"
    texts = {"".join(text.itertext()).strip() for text in root.findall(".//{*}text")}
    assert {plot.title.text(), *sample.legend, *sample.axes} - {""} <= texts
    assert on_screen(plot, qapp) == before


def test_a_light_figure_from_a_dark_window_is_as_from_a_light_one(plot, sample, qapp):
    plot.show_value(sample.value)
    before = on_screen(plot, qapp)
    borrowed = plot.image(FIGURE, LIGHT)
    assert on_screen(plot, qapp) == before
    with theme().painting_in(LIGHT):
        (fresh := sample.make()).show_value(sample.value)
        assert fresh.image(FIGURE) == borrowed


def test_a_drawing_keeps_its_colours_and_a_blank_sheet_has_only_axes(styled):
    plot = styled(PredictionPlot())
    plot.has_brush = True
    plane = next(sample.value for sample in SAMPLES if sample.make is PredictionPlot)
    plot.show_value(replace(plane, labels=("1", "3"), is_drawn=True))
    assert plot.legend.entries == [(tokens().series[1], "1"), (tokens().series[3], "3")]
    plot.show_value(BlankSheet(5))
    assert (plot.chart.x_scale.high, plot.chart.x_name, plot.legend.entries) == (5, "x₁", ())


def test_a_plot_that_was_never_shown_fills_a_figure_of_any_size(styled):
    plot = styled(SAMPLES[0].make())
    with pytest.raises(InputError, match="nothing to save"):
        plot.image(FIGURE)
    plot.show_value(SAMPLES[0].value)
    for width, height in ((320, 240), (1920, 1080), (700, 1400)):
        image = plot.image(QSize(width, height))
        pixels = np.array(image.constBits()).reshape(height, width, 4)
        rows, columns = np.nonzero((pixels != pixels[0, 0]).any(axis=-1))
        assert np.ptp(rows) > 0.85 * height
        assert np.ptp(columns) > 0.85 * width


def test_a_large_plot_has_larger_text_and_follows_the_theme(styled, qapp):
    plot = styled((sample := SAMPLES[0]).make())
    plot.show_value(sample.value)
    plot.resize(1900, 950)
    plot.show()
    theme().apply("light", large_text=False)
    drawing = on_screen(plot, qapp)
    assert plot.chart.zoom > 1.3
    assert all(drawing.has_mark(*mark) for mark in sample.marks)
    middle = drawing.to_image.map(drawing.area.center()) - plot.chart.mapTo(plot, QPointF())
    assert plot.chart.data_at(middle).x() == pytest.approx(5)


def test_every_kind_of_plot_has_a_sample():
    for module in pkgutil.walk_packages(playground.__path__, "playground."):
        if not module.name.startswith(("playground.cli", "playground.__main__")):
            importlib.import_module(module.name)
    kinds = Plot.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
    concrete = {kind.__name__ for kind in kinds if kind.draw is not Plot.draw}
    assert concrete == set(map(name_of, SAMPLES))


def test_only_the_binding_knows_the_window_s_state():
    sources = Path(playground.__file__).with_name("plots").glob("*.py")
    assert [p.name for p in sources if "playground.state" in p.read_text("utf-8")] == ["live.py"]
