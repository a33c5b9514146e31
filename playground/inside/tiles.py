"""Numbers as coloured cells: a vector, a matrix, or a small picture or curve for each unit."""

from dataclasses import dataclass
from math import ceil, sqrt
from typing import Literal

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from engine.shapes import Array, shape_text
from playground.plots.chart import chart_font
from playground.plots.items import blend, image_of, rgb
from playground.plots.plot import Plot, Rows
from playground.plots.scales import Scale
from playground.widgets.text import number_text, tr
from playground.widgets.theme import em, tokens

Kind = Literal["vector", "matrix", "pictures", "photos", "planes", "curves"]
MOST_VALUES = 256
MOST_PICTURES = 64
TALLEST = 4
"""The height of a cell with a number in it, in lines of text."""
NUMBER_SHAPE = 2.3
"""A cell with a number in it is this many times wider than it is high."""


@dataclass(frozen=True)
class Sheet:
    title: str
    kind: Kind
    tiles: Array
    """(tiles, rows, columns) with row 0 at the top. Photos have a last axis of colours, 0 to 1."""
    remark: str = ""
    dropped: Array | None = None
    first: int = 0
    """The number of the first unit, from 0."""
    names: tuple[str, ...] = ()
    """Of a vector's values or a matrix's columns."""
    marked: int | None = None
    """The value of a vector, or the row of a matrix, that is outlined."""


def side_by_side(filters: Array) -> Array:
    """Lay (units, channels, height, width) out as one picture a unit."""
    units, channels, height, width = filters.shape
    across = ceil(sqrt(channels))
    down = ceil(channels / across)
    padded = np.pad(filters, ((0, 0), (0, across * down - channels), (0, 0), (0, 0)))
    grid = padded.reshape(units, down, across, height, width).transpose(0, 1, 3, 2, 4)
    return grid.reshape(units, down * height, across * width)


def sheet_of(
    title: str,
    values: Array,
    dropped: Array | None = None,
    names: tuple[str, ...] = (),
    first: int = 0,
) -> Sheet:
    """Return the sheet that suits an array's shape, cut down to what can be seen."""
    kinds: tuple[Kind, ...] = ("vector", "matrix", "pictures", "pictures")
    kind = kinds[values.ndim - 1]

    def cut(array: Array) -> Array:
        if kind == "vector":
            return array[:MOST_VALUES, None, None]
        if kind == "matrix":
            return array[None, :MOST_VALUES, :MOST_VALUES]
        return side_by_side(array[:MOST_PICTURES]) if array.ndim == 4 else array[:MOST_PICTURES]

    tiles, remark = cut(values), shape_text(values.shape)
    is_cut = tiles.size < values.size
    remark = tr("the start of {shape}", shape=remark) if is_cut else f"[{remark}]"
    return Sheet(
        title, kind, tiles, remark, None if dropped is None else cut(dropped), first, names
    )


def _short(value: float) -> str:
    rounded = float(f"{value:.2g}") if abs(value) < 10 else value
    return number_text(rounded or 0).replace("0.00", ".00")  # "or" turns −0 into 0


class Tiles(Plot[Sheet]):
    unit_chosen = Signal(int)

    def __init__(self, title: str, summary: str) -> None:
        super().__init__(title, summary)
        self.places: list[QRectF] = []
        self._image = QImage()
        self._scaled: Array = np.empty((0, 0, 0))

    def draw(self, sheet: Sheet) -> None:
        colours, tiles = tokens(), sheet.tiles
        self.retitle(sheet.title)
        across, down = (tr("inputs"), tr("units")) if sheet.kind == "matrix" else ("", "")
        self.chart.frame(Scale(0, 1), Scale(0, 1), across, down, grid=False)
        self.places = self._lay_out(sheet)
        finite = np.isfinite(tiles)
        entries: list[tuple[str | None, str]] = []
        if sheet.kind == "photos":
            shades = 255 * np.nan_to_num(tiles)
        else:
            sizes = np.where(finite, np.abs(tiles), 0)
            each = sheet.kind in ("planes", "curves")
            largest = sizes.max(axis=(1, 2) if each else None, keepdims=True)
            self._scaled = np.where(finite, tiles, 0) / np.where(largest > 0, largest, 1)
            hues = np.where(tiles[..., None] > 0, rgb(colours.series[1]), rgb(colours.series[0]))
            strongest = 0.6 if sheet.kind in ("vector", "matrix") else 0.9
            shades = blend(colours.panel, hues, strongest * np.abs(self._scaled))
            shades[~finite] = rgb(colours.error)
            if sheet.kind != "curves":
                entries = [(colours.series[0], "−"), (colours.series[1], "+")]
        if sheet.dropped is not None:
            shades[sheet.dropped] = rgb(colours.faint)
            entries.append((colours.faint, tr("dropped")))
        if not finite.all():
            entries.append((colours.error, tr("not finite")))
        self._image = image_of(shades.reshape(-1, *shades.shape[2:]))
        self.legend.show_entries([*entries, (None, sheet.remark)])

    def _lay_out(self, sheet: Sheet) -> list[QRectF]:
        """Choose the number of columns that makes the tiles largest."""
        area, (count, height, width) = self.chart.area, sheet.tiles.shape[:3]
        if sheet.kind == "matrix":
            place = QRectF(0, 0, area.width() - 1, min(area.height() - 1, height * em(TALLEST)))
            place.moveCenter(area.center())
            return [place]
        shape = {"vector": NUMBER_SHAPE, "curves": 1.4}.get(sheet.kind, width / height)
        options = np.arange(1, count + 1)
        talls = np.minimum(area.width() / options / shape, area.height() / np.ceil(count / options))
        talls = np.minimum(talls, em(TALLEST) if sheet.kind == "vector" else np.inf)
        columns, tall = int(options[talls.argmax()]), float(talls.max())
        wide, gap = tall * shape, min(10, tall / 10) * (count > 1)
        left = area.center().x() - wide * columns / 2
        top = area.center().y() - tall * ceil(count / columns) / 2
        return [
            QRectF(left + n % columns * wide, top + n // columns * tall, wide - gap, tall - gap)
            for n in range(count)
        ]

    def paint(self, painter: QPainter, sheet: Sheet) -> None:
        _, height, width = sheet.tiles.shape[:3]
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, sheet.kind == "planes")
        for index, place in enumerate(self.places):
            if sheet.kind == "curves":
                self._paint_curve(painter, place, self._scaled[index, 0])
            else:
                painter.drawImage(place, self._image.copy(0, index * height, width, height))
        cell = min(self.places[0].height() / height, self.places[0].width() / width / NUMBER_SHAPE)
        painter.setFont(
            chart_font(min(max(0.55 * cell / em(), 0.78 if cell > em(0.95) else 0.68), 1.6))
        )
        painter.setPen(QColor(tokens().text))
        if sheet.kind in ("planes", "curves"):
            for index in np.flatnonzero(~sheet.tiles.any(axis=(1, 2))).tolist():
                painter.drawText(self.places[index], Qt.AlignmentFlag.AlignCenter, tr("all 0"))
        elif sheet.kind != "photos":
            self._paint_numbers(painter, sheet)
        self._paint_mark(painter, sheet)

    def _paint_curve(self, painter: QPainter, place: QRectF, values: Array) -> None:
        painter.fillRect(place, QColor(tokens().panel))
        middle = place.center().y()
        painter.setPen(QColor(tokens().border))
        painter.drawLine(QLineF(place.left(), middle, place.right(), middle))
        x = np.linspace(place.left(), place.right(), len(values)).tolist()
        y = (middle - 0.45 * place.height() * values).tolist()
        self.chart.stroke(painter, QPolygonF(list(map(QPointF, x, y))), tokens().series[0], width=1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)

    def _paint_numbers(self, painter: QPainter, sheet: Sheet) -> None:
        _, rows, columns = sheet.tiles.shape
        wide, tall = self.places[0].width() / columns, self.places[0].height() / rows
        metrics = painter.fontMetrics()
        if wide < metrics.horizontalAdvance("-0.00") or tall < metrics.ascent():
            return
        for (index, row, column), value in np.ndenumerate(sheet.tiles):
            corner = self.places[index].topLeft()
            cell = QRectF(corner.x() + column * wide, corner.y() + row * tall, wide, tall)
            dropped = sheet.dropped is not None and sheet.dropped[index, row, column]
            text = "×" if dropped else _short(float(value))
            if metrics.horizontalAdvance(text) > wide - 3:
                text = number_text(float(f"{value:.0e}"))
            if metrics.horizontalAdvance(text) <= wide + 2:
                painter.drawText(cell.adjusted(-2, -2, 2, 2), Qt.AlignmentFlag.AlignCenter, text)

    def _paint_mark(self, painter: QPainter, sheet: Sheet) -> None:
        if sheet.marked is None:
            return
        painter.setPen(QPen(QColor(tokens().text), 1))
        if sheet.kind == "vector" and sheet.marked < len(self.places):
            painter.drawRect(self.places[sheet.marked])
        elif sheet.kind == "matrix" and sheet.marked < sheet.tiles.shape[1]:
            place = self.places[0]
            tall = place.height() / sheet.tiles.shape[1]
            painter.drawRect(
                QRectF(place.x(), place.y() + sheet.marked * tall, place.width(), tall)
            )

    def cell_at(self, point: QPointF, sheet: Sheet) -> tuple[int, int, int] | None:
        """Return the tile, the row and the column under a point of the chart."""
        pixel = self.chart.to_pixels.map(point)
        for index, place in enumerate(self.places):
            if place.contains(pixel):
                _, rows, columns = sheet.tiles.shape[:3]
                row = int((pixel.y() - place.top()) / place.height() * rows)
                column = int((pixel.x() - place.left()) / place.width() * columns)
                return index, min(row, rows - 1), min(column, columns - 1)
        return None

    def click(self, point: QPointF, sheet: Sheet) -> None:
        if cell := self.cell_at(point, sheet):
            self.unit_chosen.emit(cell[sheet.kind == "matrix"])

    def reading_at(self, point: QPointF, sheet: Sheet) -> str:
        if not (cell := self.cell_at(point, sheet)):
            return ""
        index, row, column = cell
        dropped = sheet.dropped is not None and sheet.dropped[cell]
        value = tr("dropped") if dropped else number_text(float(sheet.tiles[cell].mean()))
        if sheet.kind == "matrix":
            source = sheet.names[column] if sheet.names else column + 1
            unit = sheet.first + row + 1
            return tr("Unit {unit}, input {source}: {value}", unit=unit, source=source, value=value)
        if sheet.names:
            return f"{sheet.names[index]}: {value}"
        return tr("Unit {unit}: {value}", unit=sheet.first + index + 1, value=value)

    def table(self, sheet: Sheet) -> Rows:
        yield ("tile", "row", "column", *["colour"] * (sheet.kind == "photos"), "value")
        for cell, value in np.ndenumerate(sheet.tiles):
            yield (*(place + 1 for place in cell), value)
