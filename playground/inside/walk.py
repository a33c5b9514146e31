"""A traced row as a list of stops: forward through every stage, to the loss, and back."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.design.graph import INPUT, OUTPUT, Design
from engine.messages import Message
from engine.probes.trace import NodeTrace, Trace
from engine.shapes import Array


@dataclass(frozen=True)
class Panel:
    title: Message
    values: Array
    dropped: Array | None = None


@dataclass(frozen=True)
class Stop:
    node: NodeTrace
    backward: bool
    heading: Message
    formula: Message
    panels: tuple[Panel, ...]
    """In the network's order, whichever way the walk is going."""
    weighted: bool = False
    """Whether this is the stage that uses the node's weights."""
    reminder: Message | None = None
    """On the way back, the stage's forward formula."""


def stops_of(trace: Trace, design: Design) -> list[Stop]:
    forward = [stop for node in trace.nodes for stop in _forward(node, design)]
    nodes = {node.id: node for node in trace.nodes}
    backward = [stop for node in trace.nodes for stop in _backward(node, nodes, design)]
    return [*forward, *_turn(trace, nodes[OUTPUT]), *reversed(backward)]


def _is_weighted(node: NodeTrace, index: int) -> bool:
    return index == 0 and "weight" in node.parameters and node.parameters["weight"].ndim > 1


def _learned(node: NodeTrace, index: int, gradients: bool) -> list[Panel]:
    """Return the parameters that a stage uses, or their gradients."""
    arrays = node.gradients if gradients else node.parameters
    if _is_weighted(node, index):
        title = Message("Gradient ∂L/∂W") if gradients else Message("Weights W")
        return [Panel(title, arrays["weight"])]
    scale = "norm.weight" if index == 1 else "weight" if index == 0 else ""
    if scale in arrays:
        title = Message("Gradient ∂L/∂γ") if gradients else Message("Scale γ")
        return [Panel(title, arrays[scale])]
    return []


def _dropped(node: NodeTrace, index: int) -> Array | None:
    return node.dropped if node.stages[index].drops else None


def _forward(node: NodeTrace, design: Design) -> Iterator[Stop]:
    heading = Message("Forward: {layer}", layer=design[node.id].title)
    for index, stage in enumerate(node.stages):
        if index:
            before = [
                Panel(Message("In"), node.stages[index - 1].values, _dropped(node, index - 1))
            ]
        else:
            before = [
                Panel(Message("From {layer}", layer=design[source].title), values)
                for source, values in zip(design.sources[node.id], node.inputs, strict=True)
            ]
        title = Message("The row, as the network reads it") if node.id == INPUT else Message("Out")
        after = Panel(title, stage.values, _dropped(node, index))
        panels = (*before, *_learned(node, index, gradients=False), after)
        yield Stop(node, False, heading, stage.formula, panels, _is_weighted(node, index))


def _turn(trace: Trace, output: NodeTrace) -> Iterator[Stop]:
    last, prediction = output.stages[-1], Panel(Message("Prediction"), trace.prediction)
    heading = Message("The prediction")
    yield Stop(
        output, False, heading, trace.head_formula, (Panel(Message("In"), last.values), prediction)
    )
    error = [] if last.error is None else [Panel(Message("Error δ"), last.error)]
    panels = (prediction, Panel(Message("Target"), trace.target), *error)
    heading = Message("The loss is {loss:.3g}", loss=trace.loss)
    yield Stop(output, True, heading, trace.loss_formula, panels)


def _backward(node: NodeTrace, nodes: dict[str, NodeTrace], design: Design) -> Iterator[Stop]:
    heading = Message("Back: {layer}", layer=design[node.id].title)
    for index, stage in enumerate(node.stages):
        if stage.error is None:
            formula = Message("Nothing learns here or earlier, so the error goes no further.")
            yield Stop(node, True, heading, formula, (Panel(Message("Values"), stage.values),))
            continue
        if index:
            errors = [(Message("Error passed on"), node.stages[index - 1].error)]
        else:
            errors = [
                (Message("Error at {layer}", layer=design[i].title), nodes[i].stages[-1].error)
                for i in design.sources[node.id]
            ]
        dropped = _dropped(node, index)
        before = [Panel(title, error, dropped) for title, error in errors if error is not None]
        arriving = Panel(Message("Error arriving"), stage.error)
        panels = (*before, *_learned(node, index, gradients=True), arriving)
        yield Stop(
            node, True, heading, stage.back, panels, _is_weighted(node, index), stage.formula
        )
