"""Each layer's dead and saturated shares and its update-to-weight ratio, as bars."""

from math import isfinite, log10

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from playground.build.layers.layer_map import figure_text
from playground.build.layers.moment import LayerRows, Moment
from playground.plots.activations import ALARMING_DEAD_SHARE
from playground.plots.plot import Rows
from playground.plots.scales import Scale
from playground.widgets.text import tr
from playground.widgets.theme import em, faded, tokens

FIGURES = ("dead", "saturated", "update_ratio")
RATIO_DECADES = 8
"""The ratio's bar is empty at 1e-8 and full at 1."""
USUAL_RATIOS = (1e-5, 0.2)


def _bar(figure: str, value: float) -> tuple[float, bool]:
    """Return the bar's length from 0 to 1, and whether the value deserves a look."""
    if not isfinite(value):
        return 1, True
    if figure != "update_ratio":
        return value, value >= ALARMING_DEAD_SHARE
    length = 1 + log10(value) / RATIO_DECADES if value else 0
    return min(max(length, 0.03), 1), not USUAL_RATIOS[0] <= value <= USUAL_RATIOS[1]


class Vitals(LayerRows):
    def __init__(self) -> None:
        summary = tr(
            "Dead: units that give 0 for every row. Saturated: values on the flat ends of the "
            "activation. Update: the size of the next step over the size of the weights."
        )
        super().__init__(tr("Units and updates"), summary)

    def draw(self, moment: Moment) -> None:
        saturated = tr("saturated") if self.chart.extent.width() > em(13) else tr("sat.")
        names = (tr("dead"), saturated, tr("update"))
        x = Scale(0, 3, tuple((place + 0.5, name) for place, name in enumerate(names)))
        y = self.layer_scale(moment, tuple(moment.frame.layers))
        self.chart.frame(x, y, tr("update = step ÷ weights"), grid=False)
        colours = tokens()
        self.legend.show_entries([(colours.good, tr("usual")), (colours.warning, tr("unusual"))])

    def paint(self, painter: QPainter, moment: Moment) -> None:
        colours, area = tokens(), self.chart.area
        width, worded = area.width() / 3, self.pitch >= em(0.85)
        height = min(self.pitch - (2 if worded else 0), em(2.2))
        track = QColor(colours.panel)
        fills = [faded(c, 0.4 if worded else 0.9) for c in (colours.good, colours.warning)]
        painter.setPen(QColor(colours.text))
        for index, layer in enumerate(moment.frame.layers.values()):
            top = self.band(index).center().y() - height / 2
            for place, figure in enumerate(FIGURES):
                cell = QRectF(area.left() + place * width, top, width - 3, height)
                painter.fillRect(cell, track)
                if (value := getattr(layer, figure)) is not None:
                    length, unusual = _bar(figure, value)
                    bar = cell.adjusted(0, 0, (length - 1) * cell.width(), 0)
                    painter.fillRect(bar, fills[bool(unusual)])
                if worded:
                    short = value and figure == "update_ratio" and float(f"{value:.2g}")
                    text = figure_text(figure, short or value)
                    painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, text)
        self.paint_selection(painter, moment)

    def reading_at(self, point: QPointF, moment: Moment) -> str:
        node_id, figure = self.ids[self.index_at(point)], FIGURES[min(int(point.x()), 2)]
        value = getattr(moment.frame.layers[node_id], figure)
        text = tr("does not apply") if value is None else figure_text(figure, value)
        return f"{moment.titles[node_id]}: {text}"

    def table(self, moment: Moment) -> Rows:
        yield ("layer", *FIGURES)
        for node_id, layer in moment.frame.layers.items():
            yield (moment.titles[node_id], *(getattr(layer, figure) for figure in FIGURES))
