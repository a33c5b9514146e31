"""One small object for each thing that a drag can mean. Each ends in at most one undo step."""

from collections.abc import Callable
from math import dist
from typing import Protocol

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPen

from engine.design import edits
from engine.design.graph import Position, Wire
from engine.messages import Message
from playground.build.editor.commands import Commands
from playground.build.editor.joining import is_taken
from playground.build.editor.layout import HEIGHT, WIDTH
from playground.build.editor.routing import Route, input_port, output_port
from playground.build.editor.scene import Hit, Scene
from playground.build.editor.wire_item import wire_pen
from playground.widgets.text import say, tr
from playground.widgets.theme import faded, tokens


class Surface(Protocol):
    """What gestures need of the canvas."""

    graph: Scene
    commands: Commands

    @property
    def zoom(self) -> float: ...
    def pan_by(self, shift: QPointF) -> None: ...
    def explain(self, text: str, point: QPointF) -> None: ...
    def offer_meanings(self, wire: Wire, point: QPointF) -> None: ...
    def search_at(self, point: QPointF, source: str | None, target: str | None) -> None: ...


class Gesture:
    """Points are in scene coordinates. `drag` is called once the pointer has really moved."""

    places_nodes = False
    """Whether the view should then hold still, so that they stay under the pointer."""

    def __init__(self, canvas: Surface, start: QPointF) -> None:
        self.canvas, self.start = canvas, start
        self.scene, self.commands, self.document = (
            canvas.graph,
            canvas.commands,
            canvas.graph.document,
        )

    def drag(self, point: QPointF) -> None:
        """Show what would happen."""

    def drop(self, point: QPointF) -> None:
        """End a drag."""

    def click(self) -> None:
        """End a press that did not move."""

    def clear(self) -> None:
        """Remove what `drag` showed. It is called last, and alone when Escape is pressed."""


class Press(Gesture):
    """A button on the canvas."""

    def __init__(self, canvas: Surface, start: QPointF, action: Callable[[], None]) -> None:
        super().__init__(canvas, start)
        self.action = action

    def click(self) -> None:
        self.action()

    def drop(self, point: QPointF) -> None:
        if (point - self.start).manhattanLength() < 20:
            self.action()


class Pan(Gesture):
    def drag(self, point: QPointF) -> None:
        self.canvas.pan_by(self.start - point)


class RubberBand(Gesture):
    def __init__(self, canvas: Surface, start: QPointF, extend: bool) -> None:
        super().__init__(canvas, start)
        self.kept = self.document.selection if extend else ()
        pen = QPen(QColor(tokens().accent), 0)
        self.band = self.scene.addRect(QRectF(start, start), pen, faded(tokens().accent, 0.12))
        self.band.setZValue(5)
        self.scene.select_wire(None)

    def drag(self, point: QPointF) -> None:
        self.band.setRect(QRectF(self.start, point).normalized())
        self.document.select(
            [*self.kept, *self.scene.nodes_in(self.band.rect().adjusted(0, 0, 1, 1))]
        )

    def click(self) -> None:
        self.document.select(self.kept)

    def clear(self) -> None:
        self.scene.removeItem(self.band)


class MoveNodes(Gesture):
    places_nodes = True

    def __init__(self, canvas: Surface, start: QPointF, node_id: str) -> None:
        super().__init__(canvas, start)
        self.node_id = node_id
        if node_id not in self.document.selection:
            self.document.select([node_id])
        self.origins = {i: self.scene.corners[i] for i in self.document.selection}
        self.moved = False

    def _corners(self, point: QPointF) -> dict[str, Position]:
        shift = point - self.start
        return {
            i: (round(x + shift.x()), round(y + shift.y())) for i, (x, y) in self.origins.items()
        }

    def _wire_under(self, point: QPointF) -> Wire | None:
        """A loose node takes to a wire readily. One in the chain must be put right on its plus."""
        design = self.document.design
        if len(self.origins) > 1 or design[self.node_id].is_end:
            return None
        if design.sources[self.node_id] or design.targets[self.node_id]:
            return self.scene.wire_with_plus_near(point, 18, self.node_id)
        centre = QPointF(*self._corners(point)[self.node_id]) + QPointF(WIDTH / 2, HEIGHT / 2)
        near = self.scene.wire_with_plus_near
        return near(point, 30) or near(centre, 60) or self.scene.wire_near(point, 20)

    def drag(self, point: QPointF) -> None:
        self.moved = True
        self.scene.place(self._corners(point))
        self.scene.set_hover(Hit(wire=self._wire_under(point), on_plus=True))

    def drop(self, point: QPointF) -> None:
        if wire := self._wire_under(point):
            self.commands.splice(self.node_id, wire)
        else:
            self.document.attempt(
                tr("Move"), lambda design: edits.move(design, self._corners(point))
            )

    def click(self) -> None:
        self.document.select([self.node_id])

    def clear(self) -> None:
        if self.moved:
            self.scene.reconcile()


class ScrubWidth(Gesture):
    """Dragging a node's number sideways."""

    PIXELS_A_STEP = 12

    def __init__(self, canvas: Surface, start: QPointF, node_id: str) -> None:
        super().__init__(canvas, start)
        self.node_id, self.widths = node_id, self.commands.widths_with(node_id)

    def drag(self, point: QPointF) -> None:
        steps = round((point - self.start).x() * self.canvas.zoom / self.PIXELS_A_STEP)
        self.commands.step_widths(self.widths, steps, gesture=self.widths)

    def click(self) -> None:
        self.document.select([self.node_id])


class DrawWire(Gesture):
    """One end is fixed, at `source` or at `target`, and the other follows the pointer."""

    def __init__(
        self,
        canvas: Surface,
        start: QPointF,
        source: str | None,
        target: str | None,
        replacing: Wire | None = None,
    ) -> None:
        super().__init__(canvas, start)
        self.source, self.target, self.replacing = source, target, replacing
        self.rest = edits.remove(self.document.design, (), [replacing] if replacing else ())
        self.line = self.scene.addPath(Route((0, 0), (0, 0)).path())
        self.line.setZValue(5)

    def _wire_to(self, point: QPointF) -> tuple[Wire | None, Message | None]:
        """Return the wire to the node under the pointer, and why it cannot be made."""
        if not (nodes := self.scene.nodes_in(QRectF(point.x() - 12, point.y() - 2, 24, 4))):
            return None, None
        wire = Wire(self.source or nodes[-1], self.target or nodes[-1])
        return wire, edits.refusal(self.rest, wire)

    def drag(self, point: QPointF) -> None:
        if self.replacing:
            self.scene.wires[self.replacing].hide()
            self.scene.wires[self.replacing].badge.setOpacity(0)
        wire, refusal = self._wire_to(point)
        source, target = wire if wire and not refusal else (self.source, self.target)
        free, corners = (point.x(), point.y()), self.scene.corners
        start = output_port(corners[source]) if source else free
        self.line.setPath(Route(start, input_port(corners[target]) if target else free).path())
        if (
            refusal
            and wire
            and wire.source == wire.target
            and (point - self.start).manhattanLength() < 40
        ):
            refusal = None  # only just leaving its own node
        style = Qt.PenStyle.SolidLine if source and target else Qt.PenStyle.DashLine
        self.line.setPen(wire_pen(tokens().error if refusal else tokens().accent, 2, style))
        self.canvas.explain(say(refusal) if refusal else "", point)

    def drop(self, point: QPointF) -> None:
        (wire, refusal), old = self._wire_to(point), self.replacing
        if refusal:
            self.document.warned.emit(refusal)
        elif wire and not old and is_taken(self.rest, wire.target):
            self.canvas.offer_meanings(wire, point)
        elif wire:
            self.document.attempt(tr("Connect"), lambda design: edits.connect(design, wire, old))
        elif old:
            self.document.edit_design(tr("Disconnect"), self.rest)
        else:
            self.canvas.search_at(point, self.source, self.target)

    def click(self) -> None:
        self.document.select(())
        self.scene.select_wire(self.replacing)

    def clear(self) -> None:
        self.scene.removeItem(self.line)
        self.canvas.explain("", self.start)
        if item := self.replacing and self.scene.wires.get(self.replacing):
            item.show()
            item.badge.setOpacity(1)


def gesture_for(canvas: Surface, hit: Hit, point: QPointF, extend: bool) -> Gesture:
    """Return what a press of the left button begins. `extend` is for Shift or Ctrl."""
    scene, commands = canvas.graph, canvas.commands
    document, node, wire = scene.document, hit.node, hit.wire
    if wire and hit.on_plus:
        return Press(canvas, point, lambda: commands.insert(wire))
    if wire:  # pick up the nearer end
        route, place = scene.wires[wire].route, (point.x(), point.y())
        assert route
        if dist(place, route.start) < dist(place, route.end):
            return DrawWire(canvas, point, None, wire.target, wire)
        return DrawWire(canvas, point, wire.source, None, wire)
    if node is None:
        return RubberBand(canvas, point, extend)
    if hit.zone == "output":
        return DrawWire(canvas, point, node, None)
    if hit.zone == "input":
        sources = document.design.sources[node]
        if is_taken(document.design, node):
            return DrawWire(canvas, point, sources[0], None, Wire(sources[0], node))
        return DrawWire(canvas, point, None, node)
    if extend:
        toggled = [
            i for i in (*document.selection, node) if i != node or node not in document.selection
        ]
        return Press(canvas, point, lambda: document.select(toggled))
    if hit.zone in ("minus", "plus"):
        steps = 1 if hit.zone == "plus" else -1
        return Press(canvas, point, lambda: commands.step_widths(commands.widths_with(node), steps))
    if hit.zone == "figure" and scene.nodes[node].card.resizable:
        return ScrubWidth(canvas, point, node)
    return MoveNodes(canvas, point, node)
