"""Finding places and colours on a card."""

import numpy as np
from PySide6.QtCore import QPointF

from playground.plots.plot import Plot


def in_window(card, pixel):
    return card.chart.viewport().mapTo(card.window(), (pixel * card.chart.zoom).toPoint())


def pixel_of(card, x, y):
    return card.chart.to_pixels.map(QPointF(x, y))


def within(place, across, down):
    return place.topLeft() + QPointF(across * place.width(), down * place.height())


def colours(card, pixels):
    image = card.chart.viewport().grab().toImage()
    ratio = image.devicePixelRatio() * card.chart.zoom
    return np.array([image.pixelColor((pixel * ratio).toPoint()).getRgb()[:3] for pixel in pixels])


def use_every_card(view, folder):
    """Paint, point at and save whatever is shown."""
    cards = [card for card in view.findChildren(Plot) if card.isVisible()]
    assert cards
    for card in cards:
        assert card.value is not None
        card.grab()
        for share in (0.01, 0.45, 0.99):
            place = within(card.chart.area, share, share) * card.chart.zoom
            card.reading_at(card.chart.data_at(place), card.value)
        card.save(folder / "card.csv")
        assert len((folder / "card.csv").read_text().splitlines()) > 1


def at(widget, place):
    """Return the middle of a rectangle in a widget, as a point of the window."""
    return widget.mapTo(widget.window(), place.center().toPoint())


def tile_of(view, node, number):
    first = view.look.portrait.groups[node].place.units.start
    return view.picture.places.boxes[node].tiles[number - first]


def click_unit(app, view, node, number):
    app.click(at(view.picture, tile_of(view, node, number)))
    app.settle()


def weight_cell(view, index):
    return at(view.unit.terms, view.unit.terms.weights()[index][2])
