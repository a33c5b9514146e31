"""The data as each layer sees it: a row of small scatters, each with the grid that it has bent."""

from functools import lru_cache
from itertools import pairwise
from math import ceil

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QMouseEvent, QPainter, QPen, QPixmap

from engine.probes.observer import Look, Overview
from engine.probes.spaces import Space
from engine.shapes import Array
from playground.plots.items import rgb
from playground.plots.network.drawing import Drawing, blank_pixmap, image_from, packed
from playground.widgets.painting import LEFT, RIGHT, canvas_font, draw_text
from playground.widgets.text import describe, say, tr
from playground.widgets.theme import Tokens, em, faded, thick, tokens


def conclusion(look: Look) -> str:
    """Output draws straight lines through the last layer's view, so its score is theirs."""
    right = look.overview.right
    if right is None:
        return tr("blue: low targets; orange: high")
    if right == 1 and look.survey.outputs == 1:
        return tr("by the last layer, one straight line is enough")
    share = np.floor(right * 100) / 100
    return tr("Output's straight cuts get {share:.0%} of these right", share=share)


def _axes_text(space: Space) -> str:
    return {
        "units": tr("its two units"),
        "projection": tr("projected"),
        "corners": tr("by class"),
        "line": tr("one unit"),
        "against-target": tr("and target"),
    }[space.axes]


def _point_colours(look: Look) -> Array:
    colours, overview = tokens(), look.overview
    if not look.portrait.by_class:
        low, high = rgb(colours.series[0]), rgb(colours.series[1])
        return np.asarray(low + overview.y[:, None] * (high - low))
    return np.asarray(_palette(colours).take(np.take(_hues(look), overview.y), 0, mode="wrap"))


def _hues(look: Look) -> list[int]:
    """Points that were drawn by hand keep the colours that they were drawn in."""
    field, labels = look.overview.field, look.encoder.targets.labels
    return [int(label) if field and field.is_drawn else n for n, label in enumerate(labels)]


@lru_cache(maxsize=4)
def _palette(colours: Tokens) -> Array:
    return np.array([rgb(colour) for colour in colours.series])


@lru_cache(maxsize=8)
def _disc(radius: float) -> tuple[Array, Array, Array]:
    """Return the rows and columns of a dot's pixels, and how much of each it covers."""
    reach = int(radius + 0.5)
    rows, columns = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1)
    cover = np.clip(radius + 0.5 - np.hypot(rows, columns), 0, 1)
    return rows[cover > 0.1], columns[cover > 0.1], cover[cover > 0.1]


def _stamps(colours: Array, radius: float) -> Array:
    """Return each point's pixels, premultiplied by their opacity."""
    cover = _disc(radius)[2]
    alpha = (255 * cover).astype(np.uint32) << 24
    return np.asarray(packed(colours[:, None] * cover[:, None]) & 0xFFFFFF | alpha)


def _splat(places: Array, stamps: Array, radius: float, width: int, height: int) -> Array:
    """Stamp dots into pixels with NumPy, which is many times faster than painting each."""
    rows, columns, cover = _disc(radius)
    pixels, (x, y) = np.zeros(width * height, np.uint32), np.rint(places).astype(np.intp).T
    spots = (y * width + x)[:, None] + rows * width + columns
    for part in (cover < 0.8, cover >= 0.8):  # no dot's soft edge may cut into another
        pixels.put(spots[:, part], stamps[:, part], mode="clip")
    return pixels.reshape(height, width)


@lru_cache(maxsize=16)
def _extent(space: Space) -> tuple[Array, Array]:
    """Return the middle of what must be in view, and its span with a margin."""
    points = np.nan_to_num(space.points)
    low, high = points.min(axis=0), points.max(axis=0)
    if space.axes == "corners":
        low, high = 1.15 * space.basis.min(axis=0), 1.15 * space.basis.max(axis=0)
    if space.boundary and space.axes != "units":  # the line is upright, and stays in view
        cut = -space.boundary[2] / space.boundary[0]
        low[0], high[0] = min(low[0], cut), max(high[0], cut)
    if space.axes == "line":
        low[1], high[1] = -1, 1.2  # with room for the classes' names
    span = np.where(high - low > 1e-6 * np.abs(points).max(), high - low, np.inf)
    return (low + high) / 2, span / (0.8 if len(points) > 10 else 0.6)


def _fit(space: Space, area: QRectF) -> tuple[Array, Array]:
    """Return the scale and the offset that take a space's axes to a panel's pixels."""
    middle, span = _extent(space)
    scale = np.array([area.width(), -area.height()]) / span
    return scale, np.array(area.center().toTuple()) - scale * middle


def ring_place(look: Look, space: Space) -> Array:
    """Along one unit, the rows are spread up and down only to part them. The ring joins its own."""
    place = look.place_in(space)
    if space.axes == "line" and look.example.is_row:
        same = np.isclose(space.points[:, 0], place[0], atol=1e-5)
        return np.asarray(next(iter(space.points[same]), place))
    return place


def _around_one_hidden_layer(size: QSizeF) -> list[QRectF]:
    gap, height = em(1.2), size.height() - em(1.4)
    small = int(max(min((size.width() - 3 * gap) / 4.2, height / 2.2), 8))
    panels = []
    for way, side in ((-1, small), (0, round(2.2 * small)), (1, small)):
        middle = size.width() / 2 + way * (1.6 * small + gap)
        panels.append(QRectF(round(middle - side / 2), round((height - side) / 2), side, side))
    return panels


class SpacesStrip(Drawing):
    layer_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._frames: tuple[object, QPixmap] | None = None
        describe(
            self,
            tr("The data, as each layer sees it"),
            tr(
                "Training rows at each layer's output. A layer of more than two units is "
                "projected onto two directions in which the rows, or their classes, differ most."
            ),
        )

    def panels(self, size: QSizeF, overview: Overview) -> list[QRectF]:
        """With height to spare, they wrap into rows, or the only hidden layer is enlarged."""
        count, line, width, height = len(overview.spaces), em(), size.width(), size.height()
        rows = max((1, 2, 3), key=lambda n: min(width / ceil(count / n), height / n - 1.2 * line))
        if count == 3 and rows > 1:
            return _around_one_hidden_layer(size)
        across = ceil(count / rows)
        pitch, down = min(width / across, 2 * height / rows), height / rows
        tall = int(max(min(down - (1.2 if rows == 1 else 1.8) * line, 1.15 * pitch), 8))
        wide = int(max(min(pitch - 1.5 * line, 1.5 * tall), 8))
        left, top = (width - pitch * (across - 1) - wide) / 2, max(down - tall - 1.2 * line, 0) / 2
        corners = ((left + n % across * pitch, top + n // across * down) for n in range(count))
        return [QRectF(round(x), round(y), wide, tall) for x, y in corners]

    def _paint_frames(self, painter: QPainter, size: QSizeF, overview: Overview) -> None:
        colours, line, panels = tokens(), em(), self.panels(size, overview)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for space, area in zip(overview.spaces, panels, strict=True):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.panel))
            painter.drawRoundedRect(area, 6, 6)
            below = QRectF(
                area.left() - 0.6 * line, area.bottom(), area.width() + 1.2 * line, 1.2 * line
            )
            text = f"{say(space.title)} · {_axes_text(space)}"
            draw_text(painter, below, text, colours.muted, 0.7 * line, shrink=0.85)
        for before, after in pairwise(panels):
            gap = QRectF(before.topRight(), QPointF(after.left(), before.bottom()))
            if before.right() < after.left():
                draw_text(painter, gap, "→", colours.faint, 0.9 * line)

    def paint_still(self, painter: QPainter, size: QSizeF, look: Look, is_figure: bool) -> None:
        overview, density = look.overview, self.devicePixelRatioF()
        key = (
            size.toTuple(),
            density,
            tokens(),
            em(),
            [(s.title, s.axes) for s in overview.spaces],
        )
        if is_figure:
            self._paint_frames(painter, size, overview)
        else:
            if not self._frames or self._frames[0] != key:
                self._frames = key, blank_pixmap(size, density, tokens().canvas)
                with QPainter(self._frames[1]) as frames:
                    self._paint_frames(frames, size, overview)
            painter.drawPixmap(0, 0, self._frames[1])
        panels, colours = self.panels(size, overview), _point_colours(look)
        radius = round(
            np.clip(panels[0].height() / 90, 1.5, 3) * (1 if len(colours) > 10 else 2.4), 1
        )
        stamps = _stamps(colours, radius * density)
        for space, area in zip(overview.spaces, panels, strict=True):
            scale, offset = _fit(space, area)
            places = np.nan_to_num(space.points * scale + offset)
            painter.setClipRect(area.adjusted(2, 2, -2, -2))
            self._paint_lines(painter, space, area, scale, offset)
            if is_figure:
                painter.setPen(Qt.PenStyle.NoPen)
                for place, colour in zip(
                    places.tolist(), colours.astype(int).tolist(), strict=True
                ):
                    painter.setBrush(QColor(*colour))
                    painter.drawEllipse(QPointF(*place), radius, radius)
                continue
            pixels = (area.size() * density).toSize()
            places = (places - (area.left(), area.top())) * density
            dots = _splat(places, stamps, radius * density, pixels.width(), pixels.height())
            painter.drawImage(area, image_from(dots, transparent=True))
        painter.setClipping(False)
        self._paint_classes(painter, look, panels[-1])

    def _paint_classes(self, painter: QPainter, look: Look, area: QRectF) -> None:
        """Name each class where Output puts it, which also serves as the legend."""
        space, labels, line = look.overview.spaces[-1], look.encoder.targets.labels, em()
        if space.axes == "corners" and len(labels) <= len(tokens().series):
            scale, offset = _fit(space, area)
            places = 1.28 * space.basis * scale + offset
        elif space.axes == "line":
            places = np.array([(area.left(), area.top()), (area.right(), area.top())])
        else:
            return
        metrics = QFontMetricsF(canvas_font(0.7 * line, bold=True))
        for label, hue, (x, y) in zip(labels, _hues(look), places.tolist(), strict=True):
            wide = min(metrics.horizontalAdvance(str(label)) + 2, 0.4 * area.width())
            x = min(max(x - wide / 2, area.left() + 4), area.right() - wide - 4)
            y = min(max(y - line / 2, area.top()), area.bottom() - line)
            colour = tokens().colour(hue)
            draw_text(painter, QRectF(x, y, wide, line), str(label), colour, 0.7 * line, bold=True)

    def _paint_lines(
        self, painter: QPainter, space: Space, area: QRectF, scale: Array, offset: Array
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if space.grid is not None and np.isfinite(space.grid).all():
            x, y = (space.grid * scale + offset).clip(-1e4, 1e4).reshape(-1, 2).T
            joined = np.arange(1, len(x) + 1) % space.grid.shape[1] > 0
            path = pg.arrayToQPath(x, y, joined, finiteCheck=False)
            painter.strokePath(path, QPen(faded(tokens().faint, 0.55), 0))
        if space.boundary:
            normal = np.array(space.boundary[:2]) / scale  # in pixels
            length, middle = np.hypot(*normal), np.array(area.center().toTuple())
            away = (normal @ (middle - offset) + space.boundary[2]) / length
            if abs(away) < area.width():
                foot, along = middle - away * normal / length, normal[::-1] * (1, -1) / length
                ends = foot + np.outer((-1, 1), along) * area.width()
                painter.setPen(QPen(QColor(tokens().text), thick(1), Qt.PenStyle.DashLine))
                painter.drawLine(QLineF(*ends.ravel().tolist()))

    def paint_marks(self, painter: QPainter, size: QSizeF, look: Look, is_figure: bool) -> None:
        """Ring the example."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(tokens().text), 1.8))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for space, area in zip(look.overview.spaces, self.panels(size, look.overview), strict=True):
            scale, offset = _fit(space, area)
            x, y = np.nan_to_num(ring_place(look, space) * scale + offset)
            x = min(max(x, area.left() + 6), area.right() - 6)
            y = min(max(y, area.top() + 6), area.bottom() - 6)
            radius = 5.5 if len(space.points) > 10 else 9
            painter.drawEllipse(QPointF(x, y), radius, radius)

    def paint_heading(self, painter: QPainter, area: QRectF, look: Look) -> None:
        colours = tokens()
        draw_text(painter, area, self.accessibleName(), colours.text, em(0.9), True, LEFT)
        draw_text(painter, area, conclusion(look), colours.muted, em(0.75), align=RIGHT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if look := self.value:
            panels = self.panels(QSizeF(self.size()), look.overview)
            for space, area in zip(look.overview.spaces, panels, strict=True):
                if area.contains(event.position()):
                    self.layer_clicked.emit(space.node)
