from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QSize

import engine
from engine.data.dataset import load_dataset
from engine.probes.observer import Observer, Query
from engine.runs.run import fit
from playground.plots.network.picture import NetworkPicture
from playground.plots.network.spaces import SpacesStrip, ring_place


def show(styled, kind, project, size):
    drawing = styled(kind())
    drawing.resize(*size)
    dataset = load_dataset(project.data)
    model, query = fit(project, dataset), Query()
    if kind is NetworkPicture:
        query = replace(query, framing=drawing.framing)
    drawing.show_value(Observer(model.survey, dataset, project.training).look(model.arrays, query))
    return drawing


@pytest.mark.parametrize("size", [(260, 170), (900, 400), (1900, 1000)])
@pytest.mark.parametrize("hidden", [[], [3], [64] * 20])
def test_tiles_stay_apart_and_inside_at_any_size(styled, size, hidden):
    project = engine.new_project("moons", hidden, skip=True, epochs=0)
    picture = show(styled, NetworkPicture, project, size)
    picture.grab()
    tiles = [tile for box in picture.places.boxes.values() for tile in box.tiles]
    tiles += picture.places.folds.values()
    assert all(picture.rect().contains(tile.toRect()) for tile in tiles)
    assert not any(a.intersects(b) for n, a in enumerate(tiles) for b in tiles[:n])


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        (NetworkPicture, {"positive", "negative", "Dense 1", "alcohol"}),
        (SpacesStrip, {"The data, as each layer sees it", "Dense 1 · projected", "class_2"}),
    ],
)
def test_a_figure_has_its_title_and_legend(styled, tmp_path, kind, words):
    drawing = show(styled, kind, engine.new_project("wine", [4], epochs=2), (800, 400))
    drawing.save(tmp_path / "figure.svg")
    texts = {
        text.strip() for text in ElementTree.parse(tmp_path / "figure.svg").getroot().itertext()
    }
    assert words <= texts
    assert drawing.image(QSize(640, 360)).size() == QSize(640, 360)


def test_the_ring_is_on_its_own_dot_where_rows_are_spread_along_one_unit(styled):
    look = show(styled, SpacesStrip, engine.new_project("xor", [3], epochs=1), (600, 200)).value
    last = look.overview.spaces[-1]
    assert last.axes == "line"
    assert ring_place(look, last).tolist() == last.points[1].tolist()
