"""Drawing and erasing points on the prediction plot."""

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter
from PySide6.QtWidgets import QButtonGroup, QToolButton

from engine.data.drawn import Drawn
from engine.data.generated import PATTERNS, Generated
from engine.messages import InputError
from playground.plots.items import Dots
from playground.plots.prediction import SYMBOLS, PredictionPlot
from playground.state.data_changes import change_data
from playground.state.document import Document
from playground.widgets.controls import dot
from playground.widgets.layouts import frame, row
from playground.widgets.text import describe, tr
from playground.widgets.theme import tokens

ERASER = len(SYMBOLS)
"""The tool that comes after one for each class."""
SPACING, ERASER_RADIUS = 0.03, 0.06
"""As shares of the sheet's side."""


def _tool(text: str, name: str, tooltip: str) -> QToolButton:
    tool = QToolButton()
    tool.setText(text)
    describe(tool, name, tooltip)
    return tool


class Brush(QObject):
    """A stroke is shown as it is made, and reaches the project as one step when it ends."""

    def __init__(self, document: Document, plot: PredictionPlot) -> None:
        super().__init__(chart := plot.chart)
        self.document, self.chart, self._legend = document, chart, plot.legend
        self.dots: dict[int, Dots] = {}
        self._stroke: Drawn | None = None
        self._shown: Drawn | None = None
        self._last = QPointF()
        self._erasing = False
        self._edge = chart.add_sketch(self._draw_sheet)

        hint = tr("Add and erase points of this set with the mouse.")
        self.start_button = _tool(tr("draw"), tr("Draw points"), hint)
        self.start_button.clicked.connect(self._start)
        self.choice = QButtonGroup(self)
        hint = tr("Click or drag on the plot to add points. The right button erases.")
        tools = [_tool("", tr("Class {n}", n=n), hint) for n in range(ERASER)]
        tools.append(_tool(tr("erase"), tr("Erase"), tr("Drag over points to remove them.")))
        for index, tool in enumerate(tools):
            tool.setCheckable(True)
            self.choice.addButton(tool, index)
        tools[0].setChecked(True)
        self.clear_button = _tool(tr("clear"), tr("Clear"), tr("Remove all the points."))
        self.clear_button.clicked.connect(self._clear)
        self.tools = frame(row(*tools, None, self.clear_button, spacing=0))

        plot.has_brush = True
        plot.header.insertWidget(1, self.start_button)
        plot.body.insertWidget(1, self.tools)
        chart.viewport().installEventFilter(self)
        document.changed.connect(self._follow)
        chart.resized.connect(self._restyle)
        self._restyle()

    @property
    def sheet(self) -> Drawn | None:
        source = self.document.project.data.source
        return source if isinstance(source, Drawn) else None

    def _restyle(self) -> None:
        for index in range(ERASER):
            self.choice.button(index).setIcon(dot(tokens().colour(index)))
        self._shown = None
        self._follow()

    def _follow(self) -> None:
        source, sheet = self.document.project.data.source, self.sheet
        self._stroke = None
        self.start_button.setVisible(
            isinstance(source, Generated) and PATTERNS[source.name].task == "classification"
        )
        self.tools.setVisible(sheet is not None)
        self._legend.setVisible(sheet is None)  # the tools show the colours
        self._edge.setVisible(sheet is not None)
        cursor = Qt.CursorShape.CrossCursor if sheet else Qt.CursorShape.ArrowCursor
        self.chart.viewport().setCursor(cursor)
        if sheet is None or sheet is not self._shown:
            self._show(sheet)

    def _show(self, sheet: Drawn | None) -> None:
        self._shown = sheet
        for dots in self.dots.values():
            dots.hide()
        if sheet is None:
            return
        points, extent = np.array(sheet.drawing).reshape(-1, 3), self.chart.extent
        size = float(
            np.clip(min(extent.width(), extent.height()) / 48, 4 if len(points) > 200 else 6, 10)
        )
        for label in np.unique(points[:, 2]).astype(int).tolist():
            if label not in self.dots:
                self.dots[label] = Dots(self.chart)
            x, y, _ = points[points[:, 2] == label].T
            symbol = SYMBOLS[label % len(SYMBOLS)]
            self.dots[label].show(x, y, tokens().colour(label), size, tokens().canvas, symbol)
        self._edge.update()

    def _draw_sheet(self, painter: QPainter) -> None:
        painter.setPen(QColor(tokens().border))
        painter.drawRect(self.chart.area)
        if self._shown and not self._shown.drawing:
            painter.setPen(QColor(tokens().muted))
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            text = tr("Pick a colour, then click or drag here.")
            painter.drawText(self.chart.area.adjusted(8, 0, -8, 0), flags, text)

    def _commit(self, text: str, sheet: Drawn) -> None:
        if sheet != self.sheet:
            change_data(self.document, self.document.project.data.changed(source=sheet), text=text)

    def _start(self) -> None:
        if isinstance(source := self.document.project.data.source, Generated):
            try:
                self._commit(tr("Draw points"), Drawn.starting_from(source))
            except InputError as error:
                self.document.failed.emit(error.message)

    def _clear(self) -> None:
        if sheet := self.sheet:
            self._commit(tr("Erase points"), sheet.changed(drawing=()))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QMouseEvent) and self.sheet):
            return False
        place, kind = event.position(), event.type()
        if kind == QEvent.Type.MouseMove:
            self._move_to(place)
        elif kind == QEvent.Type.MouseButtonRelease:
            stroke, self._stroke = self._stroke, None
            if stroke:
                self._commit(tr("Erase points") if self._erasing else tr("Draw points"), stroke)
        elif not self._stroke:
            right = event.button() == Qt.MouseButton.RightButton
            self._stroke, self._erasing = self.sheet, right or self.choice.checkedId() == ERASER
            self._apply([place])
        return False

    def _move_to(self, place: QPointF) -> None:
        """Fill the way evenly, since a quick hand sends few events."""
        way, pitch = (
            QLineF(self._last, place),
            max(SPACING * self.chart.area.width() * self.chart.zoom, 4),
        )
        if self._stroke and (count := int(way.length() / pitch)):
            self._apply([way.pointAt((n + 1) * pitch / way.length()) for n in range(count)])

    def _apply(self, pixels: list[QPointF]) -> None:
        assert self._stroke
        self._last = pixels[-1]
        places = [(p.x(), p.y()) for p in map(self.chart.data_at, pixels) if p is not None]
        if self._erasing:
            radius = ERASER_RADIUS * (self.chart.x_scale.high - self.chart.x_scale.low)
            for place in places:
                self._stroke = self._stroke.erased(place, radius)
        else:
            try:
                self._stroke = self._stroke.added(places, self.choice.checkedId())
            except InputError as error:
                self.document.failed.emit(error.message)
        self._show(self._stroke)
