"""Paints a Sheet, and lets its weights be dragged or typed."""

from collections.abc import Callable, Iterator
from math import floor, log10
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QLineEdit, QScrollBar, QSizePolicy, QWidget

from engine.probes.working import Unit, apply_function
from playground.inside.sheet import Sheet, Slot, Term
from playground.plots.network.drawing import brief, sign_colour, signed
from playground.plots.network.tiles import paint_tile
from playground.widgets.painting import CENTRE, LEFT, RIGHT, draw_text
from playground.widgets.text import describe, tr
from playground.widgets.theme import em, faded, tokens

DRAG_PIXELS = 3


class Placed(NamedTuple):
    term: Term
    cells: list[QRectF]
    in_grid: bool


class Drag(NamedTuple):
    slot: Slot
    x: float
    value: float
    per_pixel: float
    latest: float | None = None


class Terms(QWidget):
    tried = Signal(object, float)
    entered = Signal(object, float)
    """Each carries a Slot and its new value: during a drag, and for good."""
    abandoned = Signal()
    refused = Signal(str)
    """What was typed, which is no number."""

    def __init__(self, thumbnail: Callable[[Unit, int], QImage | None]) -> None:
        super().__init__()
        self.sheet: Sheet | None = None
        self._thumbnail = thumbnail
        self._drag: Drag | None = None
        self._typing: Slot | None = None
        self._current = 0
        """Among the weights in view, the one that the keys change."""
        self.scroll_bar = QScrollBar(Qt.Orientation.Vertical, self)
        self.scroll_bar.valueChanged.connect(self._scrolled)
        self.field = QLineEdit(self, alignment=Qt.AlignmentFlag.AlignCenter)
        self.field.hide()
        self.field.editingFinished.connect(self._finish_typing)
        describe(self.field, tr("weight"))
        describe(self, tr("The unit's arithmetic"))
        self.setAccessibleDescription(tr("Drag a weight sideways, or click it and type."))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMouseTracking(True)
        self.line = 16.0

    def show_sheet(self, sheet: Sheet | None) -> None:
        self.sheet = sheet
        self._fit()
        self.update()

    def _scrolled(self) -> None:
        self._finish_typing()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Share the height between the headings, the terms, the offsets and the results."""
        self.line = line = em() * min(max(self.width() / em(21), 0.9), 1.3)
        if not (sheet := self.sheet):
            self.scroll_bar.hide()
            return
        self._pitch = pitch = round(1.42 * line)
        self._results = line * max(1.15 * len(sheet.results) + 0.6, 3.2 if sheet.curve else 0)
        self._top = round(1.15 * line)
        room = self.height() - self._top - self._results - pitch * len(sheet.offsets)
        if sheet.kernel:
            self._shown, pages = 1, sheet.count // sheet.kernel**2
            self._room = max(min(room, self.width() / 3.6 + 1.3 * line), 2 * line)
        else:
            self._shown, pages = min(max(int(room / pitch), 1), sheet.count), sheet.count
            self._room = pitch * self._shown
        bar = self.scroll_bar
        bar.setRange(0, pages - self._shown)
        bar.setPageStep(self._shown)
        bar.setGeometry(self.width() - 10, self._top, 10, int(self._room))
        bar.setVisible(pages > self._shown)

    def _columns(self, top: float, height: float) -> list[QRectF]:
        width = self.width() - 12
        spans = ((0.22, 0.18), (0.47, 0.3), (0.8, 0.2))
        return [QRectF(round(x * width), top, round(w * width), height) for x, w in spans]

    def placed(self) -> Iterator[Placed]:
        """Yield the terms that are in view, with the places of their cells."""
        if not (sheet := self.sheet):
            return
        first, kernel = self.scroll_bar.value(), sheet.kernel
        for n in range(kernel**2):
            cells = []
            for grid in self._grids():
                wide, tall = grid.width() / kernel, grid.height() / kernel
                left, top = grid.left() + n % kernel * wide, grid.top() + n // kernel * tall
                cells.append(QRectF(left, top, wide - 1, tall - 1))
            yield Placed(sheet.term(first * kernel**2 + n), cells, True)
        for n in range(0 if kernel else self._shown):
            cells = self._columns(self._top + n * self._pitch, self._pitch - 3)
            yield Placed(sheet.term(first + n), cells, False)
        for n, term in enumerate(sheet.offsets):
            top = round(self._top + self._room + n * self._pitch)
            yield Placed(term, self._columns(top, self._pitch - 3), False)

    def _grids(self) -> list[QRectF]:
        gap = 0.9 * self.line
        wide, tall = (self.width() - 12 - 2 * gap) / 3, self._room - 1.3 * self.line
        return [QRectF(n * (wide + gap), self._top, wide, tall) for n in range(3)]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(tokens().canvas))
            self.paint(painter)

    def paint(self, painter: QPainter) -> None:
        if not (sheet := self.sheet):
            return
        self._paint_headings(painter, sheet)
        weights = 0
        for placed in self.placed():
            is_current = self.hasFocus() and placed.term.slot and weights == self._current
            weights += placed.term.slot is not None
            self._paint_term(painter, sheet, placed, bool(is_current))
        self._paint_results(painter, sheet)

    def _paint_headings(self, painter: QPainter, sheet: Sheet) -> None:
        line, muted = self.line, tokens().muted
        areas = self._grids() if sheet.kernel else self._columns(0, 0)
        for index, (area, text) in enumerate(zip(areas, sheet.headings, strict=True)):
            align = CENTRE if sheet.kernel or index == 1 else RIGHT
            spare = 0 if align == CENTRE else 0.4 * line
            place = QRectF(area.left() - spare, 0, area.width() + spare, line)
            draw_text(painter, place, text, muted, 0.7 * line, align=align)
        if sheet.kernel:
            for before, after, sign in zip(areas, areas[1:], sheet.signs, strict=False):
                draw_text(
                    painter, QRectF(before.topRight(), after.bottomLeft()), sign, muted, 0.8 * line
                )
            channel, count = self.scroll_bar.value() + 1, sheet.count // sheet.kernel**2
            text = tr("channel {channel} of {count}", channel=channel, count=count)
            below = QRectF(0, areas[0].bottom(), areas[2].right(), 1.2 * line)
            draw_text(painter, below, text, muted, 0.7 * line, align=LEFT)

    def _paint_term(
        self, painter: QPainter, sheet: Sheet, placed: Placed, is_current: bool
    ) -> None:
        colours, line, (term, cells, in_grid) = tokens(), self.line, placed
        size = min(0.8 * line, 0.36 * cells[0].width()) if in_grid else 0.8 * line
        for index, (cell, value) in enumerate(zip(cells, term.cells, strict=True)):
            if value is None:
                continue
            is_weight = index == 1 and term.slot is not None
            if in_grid:
                strength = min(abs(np.nan_to_num(value)) / (sheet.reach if index == 1 else 2), 1)
                painter.fillRect(cell, QColor(colours.card if is_weight else colours.panel))
                painter.fillRect(cell, faded(sign_colour(value), 0.55 * strength))
            elif is_weight:
                self._paint_slider(painter, cell, value / sheet.reach)
            if is_weight and is_current:
                painter.setPen(QColor(colours.accent))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(cell.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            if size >= 0.5 * line and cell.height() >= size:
                align = CENTRE if in_grid or index == 1 else RIGHT
                text = brief(value) if in_grid and term.slot and abs(value) < 10 else signed(value)
                draw_text(painter, cell, text, colours.text, size, align=align, shrink=0.7)
        if in_grid:
            return
        for index, sign in enumerate(sheet.signs):
            if sign and None not in term.cells[index : index + 2]:
                gap = QRectF(cells[index].topRight(), cells[index + 1].bottomLeft())
                draw_text(painter, gap, sign, colours.muted, size)
        side, name = cells[0].height(), QRectF(QPointF(0, cells[0].top()), cells[0].bottomLeft())
        if term.source and (image := self._thumbnail(term.source, round(side))):
            paint_tile(painter, QRectF(0, name.top(), side, side), image, True, True)
            name.setLeft(side + 5)
        if term.cells[0] is None:
            name.setRight(cells[0].right())
        align = RIGHT if term in sheet.offsets and term.cells[0] is None else LEFT
        draw_text(painter, name, term.name, colours.muted, 0.74 * line, align=align, is_name=True)

    def _paint_slider(self, painter: QPainter, cell: QRectF, share: float) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(tokens().border), 0))
        painter.setBrush(QColor(tokens().card))
        painter.drawRoundedRect(cell.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
        length = (cell.width() / 2 - 3) * float(np.clip(np.nan_to_num(share), -1, 1))
        bar = QRectF(cell.center().x(), cell.top() + 2, length, cell.height() - 4).normalized()
        painter.fillRect(bar, faded(sign_colour(share), 0.42))

    def _paint_results(self, painter: QPainter, sheet: Sheet) -> None:
        colours, line = tokens(), self.line
        top = round(self._top + self._room + self._pitch * len(sheet.offsets)) + 2
        tall = min(self.height() - top, 2 * self._results)
        area = QRectF(0, top, self.width() - 12, tall)
        if sheet.curve:
            wide = (0.24 if tall < 4.5 * line else 0.3) * area.width()
            self._paint_curve(painter, QRectF(2, top + 6, wide, min(tall - 10, wide)), sheet)
            area.setLeft(wide + 0.6 * line)
        painter.fillRect(QRectF(area.left(), top, area.width(), 1), QColor(colours.border))
        pitch = min((tall - 4) / len(sheet.results), 1.7 * line)
        for index, text in enumerate(sheet.results):
            place = QRectF(area.left(), top + 4 + index * pitch, area.width(), pitch)
            size = min(line, 0.74 * pitch)
            draw_text(painter, place, text, colours.text, size, True, RIGHT, shrink=0.6)

    def _paint_curve(self, painter: QPainter, area: QRectF, sheet: Sheet) -> None:
        """The activation, with a dot where this example's sum meets it."""
        assert sheet.curve
        function, z = sheet.curve[0], float(np.nan_to_num(sheet.curve[1], posinf=0, neginf=0))
        reach = max(3, 1.15 * abs(z))
        sums = np.append(np.linspace(-reach, reach, 33), z)
        values = np.nan_to_num(apply_function(function, sums)[0])
        low, high = min(float(values.min()), 0), float(values.max())
        ys = (
            area.bottom()
            - (np.array([*values, 0], float) - low) / (high - low or 1) * area.height()
        )
        xs = area.center().x() + sums / reach * area.width() / 2
        points = list(map(QPointF, xs.tolist(), ys[:-1].tolist(), strict=True))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(tokens().border), 0))
        painter.drawLine(QLineF(area.left(), ys[-1], area.right(), ys[-1]))
        painter.setPen(QPen(QColor(tokens().good), 2))
        painter.drawPolyline(QPolygonF(points[:-1]))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(tokens().text))
        painter.drawEllipse(points[-1], 3.5, 3.5)

    # Changing a weight.

    def weights(self) -> list[tuple[Slot, float, QRectF]]:
        """Return those in view that can be changed."""
        return [(t.slot, t.cells[1] or 0, cells[1]) for t, cells, _ in self.placed() if t.slot]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._finish_typing()
        for index, (slot, value, cell) in enumerate(self.weights()):
            if (
                self.sheet
                and event.button() == Qt.MouseButton.LeftButton
                and cell.contains(event.position())
            ):
                per_pixel = 2 * self.sheet.reach / (0.3 * self.width())
                self._current, self._drag = (
                    index,
                    Drag(slot, event.position().x(), value, per_pixel),
                )
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if drag := self._drag:
            moved = event.position().x() - drag.x
            if drag.latest is not None or abs(moved) >= DRAG_PIXELS:
                value = round(drag.value + moved * drag.per_pixel, -floor(log10(drag.per_pixel)))
                self._drag = drag._replace(latest=value)
                self.tried.emit(drag.slot, value)
        elif any(cell.contains(event.position()) for _, _, cell in self.weights()):
            self.setCursor(Qt.CursorShape.SizeHorCursor)
        else:
            self.unsetCursor()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag = self._drag, None
        if drag and drag.latest is not None:
            self.entered.emit(drag.slot, drag.latest)
        elif drag:
            self._start_typing()

    def _start_typing(self, text: str = "") -> None:
        for slot, value, cell in self.weights()[self._current : self._current + 1]:
            self._typing = slot
            wider = max(0, round(2.2 * self.line - cell.width() / 2))
            self.field.setGeometry(cell.toRect().adjusted(-wider, -2, wider, 2))
            self.field.setText(text or f"{value:.4g}")
            self.field.setModified(bool(text))
            self.field.show()
            self.field.setFocus()
            if not text:
                self.field.selectAll()

    def _finish_typing(self, keep: bool = True) -> None:
        slot, self._typing = self._typing, None
        if slot is None:
            return
        is_changed, text = self.field.isModified(), self.field.text()
        if self.field.hasFocus():
            self.setFocus()
        self.field.hide()
        if keep and is_changed:
            try:
                self.entered.emit(slot, float(text.replace("−", "-")))
            except ValueError:
                self.refused.emit(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, weights, keys = event.key(), self.weights(), Qt.Key
        if key == keys.Key_Escape and (self._drag or self._typing):
            self._drag = None
            self._finish_typing(keep=False)
            self.abandoned.emit()
        elif key in (keys.Key_Up, keys.Key_Down) and weights:
            self._finish_typing()
            self._move(1 if key == keys.Key_Down else -1, len(weights))
        elif key == keys.Key_F2 or (event.text() and event.text() in "-.0123456789"):
            self._start_typing(event.text())
        else:
            super().keyPressEvent(event)

    def _move(self, by: int, count: int) -> None:
        assert self.sheet
        bar, wanted = self.scroll_bar, self._current + by
        leaves = wanted == -1 or (by > 0 and wanted == count - len(self.sheet.offsets))
        if leaves and bar.minimum() <= bar.value() + by <= bar.maximum():
            bar.setValue(bar.value() + by)
        else:
            self._current = min(max(wanted, 0), count - 1)
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.scroll_bar.event(event)
