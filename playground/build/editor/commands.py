"""What the editor can do to the selection. Gestures, keys and menus all end here."""

from pydantic import ValidationError
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QWidget

from engine.data.dataset import DataSettings
from engine.data.source import ShapeOnly, parse_shape
from engine.design import edits, fragments
from engine.design.graph import INPUT, MAX_NODES, OUTPUT, Design, Position, Wire
from engine.layers import Dense, Layer
from engine.layers.base import ShapeError, Site
from engine.layers.block import MAX_WIDTH, Block
from engine.messages import InputError, Message
from playground.build.editor.scene import Scene
from playground.state.data_changes import change_data
from playground.state.document import Document
from playground.widgets import dialogs
from playground.widgets.text import tr


class Commands(QObject):
    def __init__(self, document: Document, scene: Scene, parent: QWidget) -> None:
        super().__init__(parent)
        self.document, self.scene, self.widget = document, scene, parent

    @property
    def _last_selected(self) -> str | None:
        selected = set(self.document.selection)
        return next((n.id for n in reversed(self.document.design.order) if n.id in selected), None)

    def add(self, layer: Layer) -> None:
        """Add on the selected wire, after the selection, or else before Output."""
        if wire := self.scene.selected_wire:
            self.insert(wire, layer)
            return
        after = self._last_selected or self._last_place_for(layer)
        self.document.attempt(
            _adding(layer), lambda d: edits.insert_after(d, after, d.new_node(layer))
        )

    def _last_place_for(self, layer: Layer) -> str:
        """Just before Output; but a layer that needs an image goes where there still is one."""
        design, survey = self.document.design, self.document.survey
        node_id = OUTPUT
        while design.sources[node_id] and (facts := survey.facts.get(design.sources[node_id][0])):
            try:
                layer.output_shape(Site((facts.shape,), facts.site.signature))
                return OUTPUT if node_id == OUTPUT else design.sources[node_id][0]
            except ShapeError:
                node_id = design.sources[node_id][0]
        return OUTPUT

    def insert(self, wire: Wire, layer: Layer | None = None) -> None:
        """With no layer given, insert one like its neighbour."""
        neighbours = (self.document.design[end].layer for end in wire)
        chosen = layer or next((each for each in neighbours if isinstance(each, Block)), Dense())
        self.document.attempt(
            _adding(chosen), lambda d: edits.insert_on_wire(d, wire, d.new_node(chosen))
        )

    def add_at(
        self, layer: Layer, corner: Position, source: str | None = None, target: str | None = None
    ) -> None:
        """Add at a place on the canvas, wired from `source` or to `target` if given."""

        def edit(design: Design) -> Design:
            node = design.new_node(layer, corner)
            design = edits.add_node(design, node)
            return (
                edits.connect(design, Wire(source or node.id, target or node.id))
                if source or target
                else design
            )

        self.document.attempt(_adding(layer), edit)

    def splice(self, node_id: str, wire: Wire) -> None:
        """Take a node from where it is and put it on a wire."""

        def edit(design: Design) -> Design:
            node = design[node_id].changed(position=None)
            return edits.insert_on_wire(edits.remove(design, [node_id]), wire, node)

        self.document.attempt(tr("Move onto wire"), edit)

    def delete(self) -> None:
        nodes, wire = self.document.selection, self.scene.selected_wire
        if nodes and set(nodes) <= {INPUT, OUTPUT}:
            self.document.warned.emit(Message("Every network has an Input and an Output."))
        self.document.attempt(
            tr("Delete"), lambda d: edits.remove(d, nodes, [wire] if wire else [])
        )

    def select_all(self) -> None:
        self.document.select(node.id for node in self.document.design.order)

    def select_neighbour(self, step: int) -> None:
        order = [node.id for node in self.document.design.order]
        current = order.index(last) if (last := self._last_selected) else min(0, -step)
        self.document.select([order[(current + step) % len(order)]])

    def copy(self) -> bool:
        try:
            text = fragments.copy(self.document.design, self.document.selection).model_dump_json()
        except InputError as error:
            self.document.failed.emit(error.message)
            return False
        QApplication.clipboard().setText(text)
        return True

    def cut(self) -> None:
        if self.copy():
            self.document.attempt(tr("Cut"), lambda d: edits.remove(d, self.document.selection))

    def paste(self) -> None:
        try:
            fragment = fragments.Fragment.model_validate_json(QApplication.clipboard().text())
        except ValidationError:
            self.document.failed.emit(Message("The clipboard holds no nodes. Copy some first."))
            return
        self.document.attempt(
            tr("Paste"), lambda d: fragments.paste(d, fragment, self._last_selected or OUTPUT)
        )

    def duplicate(self) -> None:
        self.document.attempt(
            tr("Duplicate"), lambda d: fragments.repeat(d, self.document.selection, 1)
        )

    def repeat(self) -> None:
        question = tr("How many times should the selection appear in all?")
        if times := dialogs.ask_count(self.widget, tr("Repeat"), question, 4, 2, MAX_NODES):
            self.document.attempt(
                tr("Repeat"), lambda d: fragments.repeat(d, self.document.selection, times - 1)
            )

    def toggle_bypass(self) -> None:
        nodes = [self.document.design[node_id] for node_id in self.document.selection]
        bypassed = not all(node.bypassed for node in nodes if not node.is_end)
        self.document.attempt(
            tr("Bypass"), lambda d: edits.bypass(d, self.document.selection, bypassed)
        )

    def arrange(self) -> None:
        self.document.attempt(tr("Arrange"), edits.arrange)

    def rename(self, node_id: str, name: str) -> None:
        self.document.attempt(tr("Rename"), lambda design: edits.rename(design, node_id, name))

    def widths_with(self, node_id: str) -> dict[str, int]:
        """Return the widths of a node and, if it is selected, of the rest of the selection."""
        selection = self.document.selection
        nodes = (
            self.document.design[i] for i in (selection if node_id in selection else [node_id])
        )
        return {node.id: width for node in nodes if (width := edits.width_of(node))}

    def step_widths(self, widths: dict[str, int], steps: int, gesture: object = None) -> None:
        new = {i: min(edits.stepped_width(width, steps), MAX_WIDTH) for i, width in widths.items()}
        self.document.attempt(tr("Change width"), lambda design: edits.resize(design, new), gesture)

    def type_figure(self, node_id: str, text: str) -> None:
        """Set a width or, on Input and Output, replace the data by a shape. Raises InputError."""
        document = self.document
        shape = parse_shape(text)
        if node_id != INPUT and len(shape) != 1:
            raise InputError("'{text}' is not a whole number.", text=text)
        if node_id in (INPUT, OUTPUT):
            known = document.survey.signature or ShapeOnly().signature
            sizes = {"input": known.input_shape, "outputs": known.outputs}
            sizes |= {"input": shape} if node_id == INPUT else {"outputs": shape[0]}
            change_data(document, DataSettings(source=ShapeOnly.checked(**sizes)))
        else:
            widths = dict.fromkeys(self.widths_with(node_id), shape[0])
            document.edit_design(tr("Change width"), edits.resize(document.design, widths))


def _adding(layer: Layer) -> str:
    return tr("Add {kind}", kind=Message(layer.label))
