"""A whole screen as one figure: its views as they stand, without the controls between them."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from playground.widgets.figure import Figure, figures_in, paint_title
from playground.widgets.theme import em, tokens

Span = tuple[float, float]


def _closed_up(spans: Sequence[Span]) -> Callable[[float], float]:
    """Return a map to 0..1 that leaves out whatever no span covers."""
    merged: list[Span] = []
    for low, high in sorted(spans):
        if merged and low <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(high, merged[-1][1])
        else:
            merged.append((low, high))
    total = sum(high - low for low, high in merged) or 1
    return lambda x: sum(min(max(x, low), high) - low for low, high in merged) / total


def arranged(places: Sequence[QRectF], area: QRectF) -> list[QRectF]:
    """Fill `area` with these places. Each grows until it meets another, or the edge."""
    x = _closed_up([(place.left(), place.right()) for place in places])
    y = _closed_up([(place.top(), place.bottom()) for place in places])
    boxes = [[x(p.left()), y(p.top()), x(p.right()), y(p.bottom())] for p in places]
    for along, across in ((0, 1), (1, 0)):
        for box in boxes:
            in_line = [
                other
                for other in boxes
                if other is not box
                and min(other[across + 2], box[across + 2]) - max(other[across], box[across]) > 0.02
            ]
            if all(other[along] >= box[along] for other in in_line):
                box[along] = 0
            box[along + 2] = min((o[along] for o in in_line if o[along] > box[along]), default=1)
    width, height = area.width(), area.height()
    return [
        QRectF(a * width, b * height, (c - a) * width, (d - b) * height).translated(area.topLeft())
        for a, b, c, d in boxes
    ]


def _card_of(widget: QWidget) -> QWidget:
    """Return the card that holds only this figure, where its title and legend stand."""
    parent = widget.parentWidget()
    is_card = parent and parent.property("role") == "plot" and len([*figures_in(parent)]) == 1
    return parent if parent and is_card else widget


class ScreenFigure(Figure):
    figure_room = (76, 43)
    figure_margin = 0.6

    def __init__(self, screen: QWidget, title: str) -> None:
        self._screen, self._title = screen, title

    def figure_title(self) -> str:
        return self._title if any(figures_in(self._screen)) else ""

    def paint_figure(self, painter: QPainter, size: QSizeF) -> None:
        widgets, figures = zip(*figures_in(self._screen), strict=True)
        widgets = tuple(map(_card_of, widgets))
        places = [QRectF(each.mapTo(self._screen, QPoint()), each.size()) for each in widgets]
        gap = em(0.2)
        area = paint_title(painter, size, self._title).adjusted(-gap, gap, gap, gap)
        for figure, place in zip(figures, arranged(places, area), strict=True):
            place.adjust(gap, gap, -gap, -gap)
            painter.setPen(QColor(tokens().border))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(place, 6, 6)
            figure.paint_in(painter, place)
