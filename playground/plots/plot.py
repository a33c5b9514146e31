"""The base of every plot: it is given a value, and draws it on the screen or as a figure."""

import csv
import io
from collections.abc import Iterable, Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QStackedWidget, QToolButton

from playground.plots.chart import Chart
from playground.plots.legend import Legend
from playground.widgets.enlarging import Enlarger, as_tools
from playground.widgets.figure import Figure, figure_button, paint_title
from playground.widgets.layouts import column, frame, row
from playground.widgets.terms import link_terms
from playground.widgets.text import FittedLabel, describe, label, tr
from playground.widgets.theme import em, font, theme

Rows = Iterable[Sequence[object]]

TITLE_FONT = 1.08


def roominess(size: QSize) -> float:
    """Return how many times larger this is than a plot that suits text of the usual size."""
    return max(1, min(size.width() / em(30), size.height() / em(24)))


class Plot[T](QFrame, Figure):
    """A card with a title, a legend, hover values, a log switch, saving and enlarging.

    The value holds all that is drawn, so a plot knows nothing of the project or the run.
    """

    layer_clicked = Signal(str)

    def __init__(self, title: str, summary: str, log: bool | None = None) -> None:
        """`log` is how the log switch starts; None leaves it out."""
        super().__init__()
        self.value: T | None = None
        self.setProperty("role", "plot")
        self.title, self._plain_title = FittedLabel(title, "heading"), title
        describe(self.title, title, summary)
        link_terms(self.title)
        self.legend, self.chart = Legend(), Chart()
        self.chart.setAccessibleName(title)
        self.chart.hovered.connect(self._hovered)
        self.chart.clicked.connect(self._clicked)
        self.chart.resized.connect(self.redraw)
        self._sketch = self.chart.add_sketch(self._paint, depth=5, cached=False)
        self._sketch.setVisible(type(self).paint is not Plot.paint)
        self.empty = label(role="muted", wrap=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)

        self.save_button = figure_button(self)
        self.save_button.setEnabled(False)
        self.enlarge_button = Enlarger(self).button

        self._switches = row(self.save_button, spacing=0)
        as_tools(tools := frame(self._switches))
        self.header = row(self.title, tools, self.enlarge_button, spacing=0)
        self.header.setStretch(0, 1)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.empty)
        self._pages.addWidget(self.chart)
        self.body = column(self.header, self.legend, self._pages, spacing=2, margins=(10, 8))
        self.body.setStretch(2, 1)
        self.setLayout(self.body)
        hint = tr("On a log scale, equal steps are equal factors.")
        self.log_switch = self.add_switch(tr("log"), tr("Log scale"), hint, bool(log))
        self.log_switch.setVisible(log is not None)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        theme().changed.connect(self._restyle)

    # What each kind of plot defines.

    def draw(self, value: T) -> None:
        """Set the axes, the legend and the chart's items, and work out what `paint` needs."""
        raise NotImplementedError

    def paint(self, painter: QPainter, value: T) -> None:
        """Paint the marks that are not items, in the chart's pixels."""

    def table(self, value: T) -> Rows:
        """Return what is drawn as a table, headings first."""
        raise NotImplementedError

    def reading_at(self, point: QPointF, value: T) -> str:
        """Word what is at a point in the data's coordinates."""
        raise NotImplementedError

    def click(self, point: QPointF, value: T) -> None:
        """Emit a signal for what is at a point, if anything can be chosen."""

    # Showing.

    def show_value(self, value: T) -> None:
        self.value = value
        if self._pages.currentWidget() is self.empty:
            self._pages.setCurrentWidget(self.chart)
        self.save_button.setEnabled(True)
        self.redraw()

    def show_empty(self, text: str) -> None:
        self.value = None
        self.retitle(self._plain_title)
        self.empty.setText(text)
        self.legend.show_entries(())
        self._pages.setCurrentWidget(self.empty)
        self.save_button.setEnabled(False)

    def redraw(self) -> None:
        if self.value is not None:
            with np.errstate(all="ignore"):
                self.draw(self.value)
            self._sketch.update()
            self.chart.note_redraw()

    def retitle(self, title: str) -> None:
        if title != self.title.text():
            self.title.setText(title)
            self.chart.setAccessibleName(title)

    def embed(self) -> None:
        """Give up the title and the margins, inside a card that has its own."""
        self.title.hide()
        self.body.removeWidget(self.legend)
        self.header.insertWidget(0, self.legend, 1)
        self.body.setContentsMargins(0, 0, 0, 0)

    def add_switch(self, text: str, name: str, hint: str, on: bool = False) -> QToolButton:
        switch = QToolButton()
        switch.setText(text)
        switch.setCheckable(True)
        switch.setChecked(on)
        describe(switch, name, hint)
        switch.toggled.connect(self.redraw)
        self._switches.insertWidget(0, switch)
        return switch

    @property
    def log(self) -> bool:
        return self.log_switch.isChecked()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._zoom() != self.chart.zoom:
            self._restyle()

    def _zoom(self) -> float:
        """Text and lines grow more slowly than the card, so that it also shows more."""
        return float(round(8 * roominess(self.size()) ** 0.6) / 8)

    def _restyle(self) -> None:
        zoom = self._zoom()
        points = font(TITLE_FONT * zoom).pointSizeF()
        self.title.setStyleSheet(f"font-size: {points}pt" if zoom > 1 else "")
        self.legend.set_zoom(zoom)
        self.chart.set_zoom(zoom)

    def _paint(self, painter: QPainter) -> None:
        if self.value is not None:
            with np.errstate(all="ignore"):
                self.paint(painter, self.value)

    def _hovered(self, point: QPointF | None) -> None:
        value = self.value
        self.legend.show_reading(
            "" if point is None or value is None else self.reading_at(point, value)
        )

    def _clicked(self, point: QPointF) -> None:
        if self.value is not None:
            self.click(point, self.value)

    # Figures.

    def figure_title(self) -> str:
        return self.title.text() if self.value is not None and self.save_button.isEnabled() else ""

    def figure_table(self) -> bytes | None:
        from engine.export.predictions import as_text

        text = io.StringIO()
        safe = (
            [as_text(cell) if isinstance(cell, str) else cell for cell in cells]
            for cells in (() if self.value is None else self.table(self.value))
        )
        csv.writer(text, lineterminator="\n").writerows(safe)
        return text.getvalue().encode()

    def paint_figure(self, painter: QPainter, size: QSizeF) -> None:
        self.paint_under_title(painter, paint_title(painter, size, self.title.text()))

    def paint_under_title(self, painter: QPainter, area: QRectF) -> None:
        below = area.adjusted(0, self.legend.height_for(area.width()) + 2, 0, 0)
        below.setHeight(max(below.height(), 1))
        # The legend is painted inside, since it may depend on the size and the colours.
        with self.chart.as_figure(below.size(), painter.transform().m11()):
            self.legend.paint(painter, area, self.legend.entries)
            self.chart.paint_figure(painter, below)
