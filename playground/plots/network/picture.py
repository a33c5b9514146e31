"""A network as one picture: a tile for each unit, wires for weights, and one example's values."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPixmap, QWheelEvent
from PySide6.QtWidgets import QToolTip

from engine.probes.framing import Framing
from engine.probes.observer import Look
from engine.probes.working import Unit
from playground.plots.network.drawing import Drawing, blank_pixmap
from playground.plots.network.labels import paint_labels, paint_legend, tile_key
from playground.plots.network.layout import Layout, framing_for, layout_key
from playground.plots.network.marks import Focus, Marks, wire_values
from playground.plots.network.tiles import paint_tile, tile_images
from playground.plots.network.wires import paint_plain, paint_weights
from playground.widgets.painting import LEFT, draw_text
from playground.widgets.text import as_tooltip, describe, say, tr
from playground.widgets.theme import em, tokens


class NetworkPicture(Drawing):
    """Ask the engine's Observer for a look with this picture's `framing`, and show it."""

    chosen = Signal(object)
    pointed = Signal(object)
    """Each carries a Unit, and the second may carry None."""
    widened = Signal(str, int)
    """A node, and steps to add to its width."""
    turned = Signal(str, int)
    """A node, and the first unit that it should show."""
    unfolded = Signal(str)
    """A node that should be brought into view."""

    def __init__(self, editable: bool = False) -> None:
        """Unless it is `editable` it has no buttons, and shows no example."""
        super().__init__()
        self.editable, self.focus = editable, Focus(values=editable)
        self._layout: Layout | None = None
        self._labels: tuple[object, QPixmap] | None = None
        self._wheel = 0
        self.setMouseTracking(True)
        describe(self, tr("Neuron diagram"))

    @property
    def framing(self) -> Framing:
        return framing_for(QSizeF(self.size()))

    @property
    def places(self) -> Layout | None:
        """Where things are on the screen."""
        if self.value is None:
            return None
        size = QSizeF(self.size())
        if not self._layout or self._layout.key != layout_key(self.value.portrait, size):
            self._layout = Layout(self.value.portrait, size)
        return self._layout

    def show_focus(self, focus: Focus) -> None:
        if (focus.stop.phase == "update") != (self.focus.stop.phase == "update"):
            self.redraw()
        if focus != self.focus:
            self.focus = focus
            self.update()

    def is_as_before(self, before: Look, look: Look) -> bool:
        follows_example = self.focus.stop.phase == "update" or look.example.image is not None
        return super().is_as_before(before, look) and not follows_example

    def _layout_for(self, size: QSizeF, look: Look, is_figure: bool) -> Layout:
        return (None if is_figure else self.places) or Layout(look.portrait, size)

    def paint_still(self, painter: QPainter, size: QSizeF, look: Look, is_figure: bool) -> None:
        layout, portrait = self._layout_for(size, look, is_figure), look.portrait
        if is_figure:
            paint_plain(painter, layout, portrait)
            paint_labels(painter, layout, portrait, editable=False)
        else:
            painter.drawPixmap(0, 0, self._label_pixels(layout, size, look))
        weighted = [link for link in portrait.links if link.weights is not None]
        values = [(link, wire_values(look, link, self.focus.stop.phase)) for link in weighted]
        paint_weights(painter, layout, values, is_figure)
        density = 3 if is_figure else self.devicePixelRatioF()
        for group in portrait.groups.values():
            tiles = layout.boxes[group.node].tiles
            images = tile_images(group, round(tiles[0].width() * density), portrait.by_class)
            for tile, image in zip(tiles, images, strict=True):
                smooth = group.kind not in ("map", "weights")
                paint_tile(painter, tile, image, smooth, not is_figure)

    def _label_pixels(self, layout: Layout, size: QSizeF, look: Look) -> QPixmap:
        """All that no weight changes is painted once."""
        density = self.devicePixelRatioF()
        key = (layout, look.survey, tokens(), density)
        if not self._labels or self._labels[0] != key:
            self._labels = key, blank_pixmap(size, density, tokens().canvas)
            with QPainter(self._labels[1]) as painter:
                paint_plain(painter, layout, look.portrait)
                paint_labels(painter, layout, look.portrait, self.editable)
        return self._labels[1]

    def paint_marks(self, painter: QPainter, size: QSizeF, look: Look, is_figure: bool) -> None:
        focus = replace(self.focus, pointed=None) if is_figure else self.focus
        Marks(painter, self._layout_for(size, look, is_figure), look, focus, is_figure).paint()

    def paint_heading(self, painter: QPainter, area: QRectF, look: Look) -> None:
        area.setRight(paint_legend(painter, area, em(), self.focus.stop.phase == "update"))
        title = f"{tr('Neuron diagram')} · {tile_key(look.portrait)}"
        draw_text(painter, area, title, tokens().text, em(0.9), bold=True, align=LEFT)

    def unit_at(self, point: QPointF) -> Unit | None:
        if not (self.value and (layout := self.places)):
            return None
        for node_id, group in self.value.portrait.groups.items():
            for number, tile in zip(group.place.units, layout.boxes[node_id].tiles, strict=True):
                if not tile.contains(point):
                    continue
                if group.kind != "map":
                    return Unit(node_id, number)
                inside, (_, rows, columns) = (point - tile.topLeft()) / tile.width(), group.shape
                row, column = int(inside.y() * rows), int(inside.x() * columns)
                return Unit(node_id, number, (min(row, rows - 1), min(column, columns - 1)))
        return None

    def _point_at(self, unit: Unit | None) -> None:
        if unit != self.focus.pointed:
            self.show_focus(replace(self.focus, pointed=unit))
            self.pointed.emit(unit)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self.unit_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, layout = event.position(), self.places
        if not (self.value and layout) or event.button() != Qt.MouseButton.LeftButton:
            return
        if unit := self.unit_at(point):
            self.chosen.emit(unit)
            return
        for fold, area in layout.folds.items():
            if area.contains(point):
                self.unfolded.emit(fold.nodes[-1 if fold.column == 1 else 0])  # the nearest
                return
        for node_id, group in self.value.portrait.groups.items():
            box, units = layout.boxes[node_id], group.place.units
            buttons = layout.steppers(node_id) if group.has_width and self.editable else ()
            for steps, button in zip((-1, 1), buttons, strict=False):
                if button.contains(point):
                    self.widened.emit(node_id, steps)
                    return
            if box.pager and box.pager.contains(point):
                way = 1 if point.x() > box.pager.center().x() else -1
                self._turn(node_id, way * len(units))
            elif box.heading.contains(point):
                self.chosen.emit(Unit(node_id, units.start))

    def _turn(self, node_id: str, by: int) -> None:
        assert self.value
        group = self.value.portrait.groups[node_id]
        last = group.shape[0] - len(group.place.units)
        self.turned.emit(node_id, min(max(group.place.units.start + by, 0), last))

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches, self._wheel = divmod(self._wheel - event.angleDelta().y(), 120)
        for node_id, box in self.places.boxes.items() if self.places else ():
            if box.pager and box.extent.adjusted(-20, 0, 20, 0).contains(event.position()):
                self._turn(node_id, notches)
                return
        event.ignore()

    def _hint(self, point: QPointF) -> str:
        if not (self.value and (layout := self.places)):
            return ""
        if any(area.contains(point) for area in layout.folds.values()):
            return tr("Click to bring these layers into view.")
        for node_id, group in self.value.portrait.groups.items():
            box = layout.boxes[node_id]
            if box.pager and box.pager.contains(point):
                return tr("Click an arrow, or turn the wheel over the units, to see the others.")
            if box.heading.contains(point):
                return " · ".join(map(say, (group.title, *group.caption)))
        return ""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), as_tooltip(self._hint(QPointF(event.pos()))), self)
            return True
        return super().event(event)
