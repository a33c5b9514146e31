"""A confusion matrix on a chart."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from engine.shapes import Array
from playground.plots.chart import TICK_FONT, Chart, chart_font
from playground.plots.items import Picture, blend, rgb
from playground.plots.legend import Entry
from playground.plots.plot import Rows
from playground.plots.scales import Scale, named_scale
from playground.widgets.text import tr
from playground.widgets.theme import em, tokens


class ConfusionMatrix:
    def __init__(self, chart: Chart) -> None:
        self.chart, self.picture = chart, Picture(chart)
        self.numbers = chart.add_sketch(self._paint_counts, cached=False)
        self.counts: Array = np.zeros((1, 1), int)
        self.labels: Sequence[str] = ("",)
        self.hide()

    @property
    def legend(self) -> list[Entry]:
        return [(tokens().series[0], tr("right")), (tokens().series[1], tr("wrong"))]

    def hide(self) -> None:
        self.picture.hide()
        self.numbers.hide()

    def show(self, counts: Array, labels: Sequence[str]) -> None:
        """`counts` is (true class, predicted class)."""
        self.counts, self.labels, colours = counts, labels, tokens()
        classes, side = (
            len(counts),
            min(self.chart.extent.width(), self.chart.extent.height()) - em(3),
        )
        names = named_scale(labels, int(side / em(0.8)), first=0.5)
        longest = max(3, int(side / len(names.ticks) / em(0.42)))
        x = Scale(
            0,
            classes,
            tuple(
                (at, name if len(name) <= longest else name[: longest - 1] + "…")
                for at, name in names.ticks
            ),
        )
        y = Scale(0, classes, tuple((classes - at, name) for at, name in names.ticks))
        self.chart.frame(x, y, tr("predicted"), tr("true"), grid=False, square=True)
        shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
        hues = np.where(
            np.eye(classes, dtype=bool)[..., None], rgb(colours.series[0]), rgb(colours.series[1])
        )
        self.picture.show(
            blend(colours.panel, hues, 0.65 * np.sqrt(shares))[::-1], QRectF(0, 0, classes, classes)
        )
        self.numbers.show()
        self.numbers.update()

    def _paint_counts(self, painter: QPainter) -> None:
        counts, area = self.counts, self.chart.area
        cell = area.width() / len(counts)
        needed = painter.fontMetrics().horizontalAdvance(f"{counts.max():,}")
        if cell < 0.7 * needed or cell < 11:
            return
        largest = min(max(cell / em(3), 1), 2)
        painter.setFont(chart_font(TICK_FONT * min(largest, (cell - 2) / needed)))
        painter.setPen(QColor(tokens().text))
        for line, place in np.argwhere(counts).tolist():
            square = QRectF(area.left() + place * cell, area.top() + line * cell, cell, cell)
            painter.drawText(square, Qt.AlignmentFlag.AlignCenter, f"{counts[line, place]:,}")

    def cell_at(self, point: QPointF) -> tuple[int, int]:
        """Return the true class and the predicted one."""
        last = len(self.counts) - 1
        return last - min(int(point.y()), last), min(int(point.x()), last)

    def reading_at(self, point: QPointF) -> str:
        true, said = self.cell_at(point)
        return tr(
            "True {true}, predicted {said}. Rows: {count:,}",
            count=self.counts[true, said],
            true=self.labels[true],
            said=self.labels[said],
        )

    def rows(self) -> Rows:
        lines = ([name, *counts] for name, counts in zip(self.labels, self.counts, strict=True))
        return [["true \\ predicted", *self.labels], *lines]
