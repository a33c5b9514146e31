"""A score for each pair of values of two settings."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPen

from engine.shapes import Array
from engine.training.metrics import METRICS
from playground.plots.items import blend
from playground.plots.plot import Plot, Rows
from playground.plots.scales import named_scale
from playground.widgets.scores import score_text, score_title
from playground.widgets.text import tr
from playground.widgets.theme import em, tokens


@dataclass(frozen=True, eq=False)
class Grid:
    scores: Array
    """(y values, x values). NaN where there is no score yet."""
    metric: str
    x_name: str
    x_values: Sequence[str]
    y_name: str
    y_values: Sequence[str]
    chosen: Sequence[tuple[int, int]] = ()
    """The places of the x and y values of the cells to outline."""


class HeatMap(Plot[Grid]):
    cell_clicked = Signal(int, int)
    """The places of its x and y values."""

    def __init__(self) -> None:
        summary = tr("Each cell is the median over the seeds. A stronger colour is better.")
        super().__init__(tr("Score by two settings"), summary)

    def draw(self, grid: Grid) -> None:
        extent = self.chart.extent
        x = named_scale(grid.x_values, int(extent.width() / em(3)))
        y = named_scale(grid.y_values, int(extent.height() / em(1.3)))
        self.chart.frame(x, y, grid.x_name, grid.y_name, grid=False)
        remark = tr("{score}: stronger is better", score=score_title(grid.metric))
        self.legend.show_entries([(tokens().good, remark)])

    def paint(self, painter: QPainter, grid: Grid) -> None:
        merits = grid.scores * (sign := METRICS[grid.metric].sign)
        if not len(known := merits[np.isfinite(merits)]):
            return
        high = known.max()
        floor = min(0, high - 1) if sign > 0 else 10 * high  # R² has none, and nor has an error
        low = max(known.min(), floor)
        strengths = 0.1 + 0.8 * np.clip((merits - low) / (high - low or 1), 0, 1)
        colours = blend(tokens().canvas, tokens().good, strengths).astype(int)
        for row, column in np.argwhere(np.isfinite(grid.scores)).tolist():
            cell = self.chart.to_pixels.mapRect(QRectF(column - 0.5, row - 0.5, 1, 1))
            painter.fillRect(cell.adjusted(1, 1, -1, -1), QColor(*colours[row, column].tolist()))
            if (column, row) in grid.chosen:
                painter.setPen(QPen(QColor(tokens().text), 2))
                painter.drawRect(cell.adjusted(1, 1, -1, -1))
            text = score_text(grid.metric, grid.scores[row, column])
            if cell.contains(painter.boundingRect(cell, Qt.AlignmentFlag.AlignCenter, text)):
                strong = strengths[row, column] > 0.6
                painter.setPen(QColor(tokens().on_accent if strong else tokens().text))
                painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, text)

    def _cell_at(self, point: QPointF, grid: Grid) -> tuple[int, int]:
        rows, columns = grid.scores.shape
        return min(max(round(point.x()), 0), columns - 1), min(max(round(point.y()), 0), rows - 1)

    def click(self, point: QPointF, grid: Grid) -> None:
        self.cell_clicked.emit(*self._cell_at(point, grid))

    def reading_at(self, point: QPointF, grid: Grid) -> str:
        x, y = self._cell_at(point, grid)
        score = score_text(grid.metric, None if np.isnan(grid.scores[y, x]) else grid.scores[y, x])
        return f"{grid.x_name} {grid.x_values[x]}, {grid.y_name} {grid.y_values[y]}: {score}"

    def table(self, grid: Grid) -> Rows:
        yield (grid.x_name, grid.y_name, grid.metric)
        for (y, x), score in np.ndenumerate(grid.scores):
            yield (grid.x_values[x], grid.y_values[y], score)
