"""The canvas: turns the mouse and the keyboard into gestures and commands."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QMenu

from engine.design import edits
from engine.design.graph import Position, Wire
from engine.layers import Layer
from engine.messages import InputError
from playground.build.editor.camera import Camera
from playground.build.editor.commands import Commands
from playground.build.editor.gestures import Gesture, Pan, gesture_for
from playground.build.editor.joining import meanings
from playground.build.editor.layout import HEIGHT, WIDTH
from playground.build.editor.node_item import ZONES
from playground.build.editor.popups import ENTER, InlineEditor, NodeSearch
from playground.build.editor.scene import Hit
from playground.state.document import Document
from playground.widgets.text import describe, label, no_mnemonic, tr

Key, Button, Cursor = Qt.Key, Qt.MouseButton, Qt.CursorShape
CURSORS = {
    "input": Cursor.CrossCursor,
    "output": Cursor.CrossCursor,
    "minus": Cursor.PointingHandCursor,
    "plus": Cursor.PointingHandCursor,
}


class Canvas(Camera):
    menu_wanted = Signal(QPoint)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        describe(self, tr("Network graph"))
        self.setMouseTracking(True)
        self.commands = Commands(document, self.graph, self)
        self.search = NodeSearch(self)
        self.meanings = QMenu(self)
        self.inline = InlineEditor(self, self._report)
        self.tip = label(role="tip")
        self.tip.setParent(self)
        self.tip.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.tip.hide()
        self._gesture: Gesture | None = None
        self._pressed_at = QPoint()
        self._dragging = self._space_held = self._acting = False
        document.changed.connect(self._drop_stale_gesture)
        self._structure = document.design.structure
        document.changed.connect(self._drop_stale_typing)

    def _report(self, error: InputError) -> None:
        self.document.failed.emit(error.message)

    def _hit(self, place: QPoint) -> Hit:
        return self.graph.hit(self.mapToScene(place), 6 / self.zoom)

    def explain(self, text: str, point: QPointF) -> None:
        """Show a line beside a point of the scene, or nothing."""
        self.tip.setVisible(bool(text))
        if text:
            self.tip.setText(text)
            self.tip.adjustSize()
            place = self.mapFromScene(point) + QPoint(14, 16)
            right, bottom = self.width() - self.tip.width(), self.height() - self.tip.height()
            self.tip.move(max(0, min(place.x(), right)), max(0, min(place.y(), bottom)))

    def open_search(self) -> None:
        self.search.open(QPoint(self.width() // 2 - self.search.width() // 2, 8), self.commands.add)

    def search_at(
        self, point: QPointF, source: str | None = None, target: str | None = None
    ) -> None:
        left = point.x() - (0 if source else WIDTH if target else WIDTH / 2)
        corner = (round(left), round(point.y() - HEIGHT / 2))
        add = partial(self.commands.add_at, corner=corner, source=source, target=target)
        self.search.open(self.mapFromScene(point), add)

    def offer_meanings(self, wire: Wire, point: QPointF) -> None:
        self.meanings.clear()
        for text, edit in meanings(self.document.survey, wire).items():
            self.meanings.addAction(
                no_mnemonic(text), partial(self.document.attempt, tr("Connect"), edit)
            )
        self.meanings.popup(self.viewport().mapToGlobal(self.mapFromScene(point)))
        self.meanings.setActiveAction(self.meanings.actions()[0])

    def rename(self) -> None:
        for node_id in self.document.selection[-1:]:
            area = self.mapFromScene(
                self.graph.nodes[node_id].mapToScene(ZONES["title"])
            ).boundingRect()
            commit = partial(self.commands.rename, node_id)
            self.inline.open(area, tr("Name"), self.graph.nodes[node_id].card.title, commit)

    def edit_figure(self, typed: str = "") -> None:
        nodes = (self.document.design[node_id] for node_id in self.document.selection)
        if node := next((node for node in nodes if node.is_end or edits.width_of(node)), None):
            item = self.graph.nodes[node.id]
            area = self.mapFromScene(item.mapToScene(ZONES["figure"])).boundingRect()
            commit = partial(self.commands.type_figure, node.id)
            self.inline.open(area, tr("Width"), item.card.figure, commit, typed)

    def _drop_place(self, place: QPoint) -> Wire | Position | None:
        """Return the wire or the corner where a new node would go, given a global position."""
        if not self.viewport().rect().contains(local := self.viewport().mapFromGlobal(place)):
            return None
        point = self.mapToScene(local)
        wire = self.graph.wire_with_plus_near(point, 55) or self.graph.wire_near(
            point, 14 / self.zoom
        )
        return wire or (round(point.x() - WIDTH / 2), round(point.y() - HEIGHT / 2))

    def preview_drop(self, layer: Layer, place: QPoint) -> None:
        found = self._drop_place(place)
        self.graph.set_hover(Hit(wire=found, on_plus=True) if isinstance(found, Wire) else Hit())
        self.explain(tr(layer.label) if found else "", self.mapToScene(self.mapFromGlobal(place)))

    def drop(self, layer: Layer, place: QPoint) -> None:
        self.graph.set_hover(Hit())
        self.tip.hide()
        if isinstance(found := self._drop_place(place), Wire):
            self.commands.insert(found, layer)
        elif found:
            self.following = False
            self.commands.add_at(layer, found)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
        self.cancel_gesture()
        self._pressed_at, self._dragging = event.position().toPoint(), False
        point = self.mapToScene(self._pressed_at)
        if event.button() != Button.LeftButton or self._space_held:
            self._gesture = Pan(self, point)
        else:
            keys = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
            self._gesture = gesture_for(
                self, self._hit(self._pressed_at), point, bool(event.modifiers() & keys)
            )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = event.position().toPoint()
        if self._gesture is None:
            self._hover(self._hit(place))
            return
        self._dragging |= (
            place - self._pressed_at
        ).manhattanLength() >= QApplication.startDragDistance() / 2
        if self._dragging:
            self._acting = True
            self._gesture.drag(self.mapToScene(place))
            self._acting = False

    def _hover(self, hit: Hit) -> None:
        self.graph.set_hover(hit)
        cursor = (
            Cursor.PointingHandCursor
            if hit.on_plus
            else CURSORS.get(hit.zone or "", Cursor.ArrowCursor)
        )
        if hit.node and hit.zone == "figure" and self.graph.nodes[hit.node].card.resizable:
            cursor = Cursor.SizeHorCursor
        self.viewport().setCursor(cursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture is None:
            return
        place = event.position().toPoint()
        try:
            if self._dragging:
                self.following &= not gesture.places_nodes
                gesture.drop(self.mapToScene(place))
            elif event.button() == Button.RightButton:
                self._offer_menu(place)
            else:
                gesture.click()
        finally:
            gesture.clear()
        self._hover(self._hit(place))

    def _offer_menu(self, place: QPoint) -> None:
        hit = self._hit(place)
        if hit.node not in self.document.selection:
            self.document.select([hit.node] if hit.node else [])
        self.graph.select_wire(hit.wire)
        self.menu_wanted.emit(self.mapToGlobal(place))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The mouse's menu waits for the release, since dragging with that button pans."""
        if event.reason() != QContextMenuEvent.Reason.Mouse:
            self.menu_wanted.emit(event.globalPos())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        place = event.position().toPoint()
        hit = self._hit(place) if event.button() == Button.LeftButton else Hit(zone="body")
        zoomed_out = hit.zone == "body" and not self.graph.detailed
        if hit.node and (hit.zone in ("title", "figure") or zoomed_out):
            self.document.select([hit.node])
            self.rename() if hit.zone == "title" else self.edit_figure()
        elif hit == Hit():
            self.search_at(self.mapToScene(place))
        else:
            self.mousePressEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.graph.set_hover(Hit())

    def cancel_gesture(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture:
            gesture.clear()

    def _drop_stale_gesture(self) -> None:
        """An undo in mid-drag may take away the very nodes that are being dragged."""
        if not self._acting:
            self.cancel_gesture()

    def _drop_stale_typing(self) -> None:
        """The node that is being renamed, or that a search would wire to, may have gone."""
        before, self._structure = self._structure, self.document.design.structure
        if before != self._structure:
            self.inline.cancel()
            self.meanings.hide()
            if self.search.line.hasFocus():
                self.setFocus()
            self.search.hide()

    def focusNextPrevChild(self, next: bool) -> bool:
        """Tab opens the search. Shift+Tab still leaves the canvas."""
        return False if next and self.hasFocus() else super().focusNextPrevChild(next)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, selection = event.key(), self.document.selection
        if key == Key.Key_Tab:
            self.open_search()
        elif key == Key.Key_Space:
            self._space_held = True
        elif key == Key.Key_Escape and (self._gesture or selection or self.graph.selected_wire):
            self.cancel_gesture() if self._gesture else self.document.select(())
            self.graph.select_wire(None)
        elif key in (Key.Key_Left, Key.Key_Right):
            self.commands.select_neighbour(1 if key == Key.Key_Right else -1)
        elif key in (Key.Key_Plus, Key.Key_Equal, Key.Key_Minus) and selection:
            widths = self.commands.widths_with(selection[0])
            self.commands.step_widths(widths, -1 if key == Key.Key_Minus else 1)
        elif key in ENTER or event.text().isdigit():
            self.edit_figure(event.text().strip())
        elif key == Key.Key_Backspace:
            self.commands.delete()
        else:
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Key.Key_Space and not event.isAutoRepeat():
            self._space_held = False
