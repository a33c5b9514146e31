"""The items on the canvas. They know only ids, and follow the document after each edit."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from math import dist

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtWidgets import QGraphicsScene

from engine.design.graph import INPUT, Position, Wire
from engine.design.problems import Problem
from playground.build.editor.card import card_for
from playground.build.editor.layout import ARC, HEIGHT, WIDTH, arrange
from playground.build.editor.node_item import DETAILED_ZOOM, NAMED_ZOOM, NodeItem, Zone
from playground.build.editor.routing import Router
from playground.build.editor.wire_item import PLUS_RADIUS, WireItem
from playground.state.document import Document
from playground.widgets.text import say
from playground.widgets.theme import theme


@dataclass(frozen=True)
class Hit:
    """What lies under the pointer."""

    node: str | None = None
    zone: Zone | None = None
    wire: Wire | None = None
    on_plus: bool = False


class Scene(QGraphicsScene):
    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(self.ItemIndexMethod.NoIndex)
        self.setSceneRect(-1e6, -1e6, 2e6, 2e6)
        self.document = document
        self.nodes: dict[str, NodeItem] = {}
        self.wires: dict[Wire, WireItem] = {}
        self.corners: dict[str, Position] = {}
        self.selected_wire: Wire | None = None
        self.hover = Hit()
        self.detailed = self.named = True
        self._plan: object = None
        self._origins: dict[str, tuple[object, ...]] = {}
        document.changed.connect(self.reconcile)
        document.selection_changed.connect(self._show_selection)
        theme().changed.connect(self._repaint)
        self.reconcile()

    def reconcile(self) -> None:
        design = self.document.design
        for node_id in self.nodes.keys() - design.by_id.keys():
            self.removeItem(self.nodes.pop(node_id))
            del self._origins[node_id], self.corners[node_id]
        for wire in self.wires.keys() - set(design.wires):
            self.removeItem(self.wires[wire].badge)
            self.removeItem(self.wires.pop(wire))
        for wire in set(design.wires) - self.wires.keys():
            self.wires[wire] = WireItem()
            self.addItem(self.wires[wire])
            self.addItem(self.wires[wire].badge)
        self._update_cards()
        # Most edits change only settings, and then every node stays where it is.
        plan = (self._headroom, design.wires, [(node.id, node.position) for node in design.nodes])
        if plan != self._plan:
            self.place(arrange(design))
            self._plan = plan
        if self.selected_wire not in self.wires:
            self.selected_wire = None
        self._restyle_wires()

    def _update_cards(self) -> None:
        document = self.document
        problems: dict[str | None, list[Problem]] = defaultdict(list)
        for problem in document.problems:
            problems[problem.node].append(problem)
        source = say(document.project.data.source.title)
        for node in document.design.nodes:
            facts = document.survey.facts.get(node.id)
            origin = (node, facts, problems[node.id], source if node.id == INPUT else "")
            if origin != self._origins.get(node.id):
                self._origins[node.id] = origin
                card = card_for(node, facts, problems[node.id], source)
                if node.id not in self.nodes:
                    self.nodes[node.id] = NodeItem(node.id, card)
                    self.addItem(self.nodes[node.id])
                self.nodes[node.id].change(card=card, detailed=self.detailed, named=self.named)

    @property
    def _headroom(self) -> int:
        return ARC if any(item.card.skips for item in self.nodes.values()) else 0

    def place(self, corners: Mapping[str, Position]) -> None:
        """Put some nodes at new places, and route their wires."""
        self._plan = None
        for node_id, corner in corners.items():
            if self.corners.get(node_id) != corner:
                self.corners[node_id] = corner
                self.nodes[node_id].setPos(*corner)
        router = Router(self.corners.values(), self._headroom)
        for wire in self.document.design.wires:
            if wire.source in corners or wire.target in corners:
                ends = self.corners[wire.source], self.corners[wire.target]
                self.wires[wire].follow(router.route(*ends))

    @property
    def extent(self) -> QRectF:
        """The area that nodes and wires cover."""
        xs, ys = zip(*self.corners.values(), strict=True)
        channels = [
            i.route.channel for i in self.wires.values() if i.route and i.route.channel is not None
        ]
        top = min([min(ys) - self._headroom, *(channel - 24 for channel in channels)])
        bottom = max([max(ys) + HEIGHT, *channels])
        return QRectF(QPointF(min(xs), top), QPointF(max(xs) + WIDTH, bottom))

    def set_zoom(self, zoom: float) -> None:
        detailed, named = zoom >= DETAILED_ZOOM, zoom >= NAMED_ZOOM
        if (detailed, named) != (self.detailed, self.named):
            self.detailed, self.named = detailed, named
            for item in self.nodes.values():
                item.change(detailed=detailed, named=named)
            self._restyle_wires()

    def _show_selection(self) -> None:
        selection = set(self.document.selection)
        for node_id, item in self.nodes.items():
            item.change(selected=node_id in selection)
        if selection:
            self.select_wire(None)

    def select_wire(self, wire: Wire | None) -> None:
        before, self.selected_wire = self.selected_wire, wire
        self._restyle_wires(before, wire)

    def set_hover(self, hit: Hit) -> None:
        before, self.hover = self.hover, hit
        if before != hit:
            for node_id in {before.node, hit.node} & self.nodes.keys():
                assert node_id
                self.nodes[node_id].change(hovered=hit.zone if node_id == hit.node else None)
            self._restyle_wires(before.wire, hit.wire)

    def _restyle_wires(self, *only: Wire | None) -> None:
        facts = self.document.survey.facts
        for wire in [wire for wire in only if wire in self.wires] if only else self.wires:
            assert wire
            shape = facts[wire.source].shape if wire.source in facts else None
            hovered = wire == self.hover.wire
            highlighted = hovered or wire == self.selected_wire
            self.wires[wire].restyle(
                shape, highlighted, hovered and self.hover.on_plus, self.detailed
            )

    def _repaint(self) -> None:
        self._restyle_wires()
        for item in self.items():
            item.update()

    def hit(self, point: QPointF, reach: float) -> Hit:
        """`reach` is how far from a wire still counts as on it."""
        x, y = point.x(), point.y()
        if wire := self.wire_with_plus_near(point, max(PLUS_RADIUS, reach)):
            return Hit(wire=wire, on_plus=True)
        for node_id, (left, top) in reversed(self.corners.items()):
            near = -12 < x - left < WIDTH + 12 and 0 <= y - top <= HEIGHT
            if near and (zone := self.nodes[node_id].zone_at(QPointF(x - left, y - top))):
                return Hit(node_id, zone)
        return Hit(wire=self.wire_near(point, reach))

    def wire_with_plus_near(self, point: QPointF, reach: float, ignoring: str = "") -> Wire | None:
        place = (point.x(), point.y())
        distances = {
            wire: dist(item.route.middle, place)
            for wire, item in self.wires.items()
            if item.route and ignoring not in wire
        }
        nearest = min(distances, key=distances.__getitem__, default=None)
        return nearest if nearest and distances[nearest] <= reach else None

    def wire_near(self, point: QPointF, reach: float, ignoring: str = "") -> Wire | None:
        area = QRectF(point.x() - reach, point.y() - reach, 2 * reach, 2 * reach)
        touched = set(self.items(area, Qt.ItemSelectionMode.IntersectsItemBoundingRect))
        candidates = (w for w, item in self.wires.items() if item in touched and ignoring not in w)
        return next((wire for wire in candidates if self.wires[wire].is_near(point, reach)), None)

    def nodes_in(self, area: QRectF) -> list[str]:
        order = (node.id for node in self.document.design.order)
        return [i for i in order if area.intersects(QRectF(*self.corners[i], WIDTH, HEIGHT))]
