"""Following a file's operations from its input to its output."""

import json
from dataclasses import replace
from inspect import signature
from pathlib import Path
from typing import Any

import numpy as np
from google.protobuf.message import DecodeError

from engine.files.onnx_import.assembly import assembled
from engine.files.onnx_import.constants import FOLDED
from engine.files.onnx_import.curves import Curves, activation_in, curves_of
from engine.files.onnx_import.operations import OPERATIONS
from engine.files.onnx_import.operations.layers import activation
from engine.files.onnx_import.reading import Graph, Operation, read_graph
from engine.files.onnx_import.sketch import Sketch, UnsupportedError, Value
from engine.member import Member
from engine.messages import InputError, Message
from engine.shapes import Array, shape_text, size

ANY_BATCH = 10_007
"""Stands for the number of rows where shapes are worked out. It is a prime, so it is no width."""
OUR_NAME = "MLP Playground"
_DAMAGE = (DecodeError, ValueError, TypeError, LookupError, AttributeError, ArithmeticError)
_HINTS = {
    "ReduceMean": Message("If it is part of a LayerNorm, export with opset 17 or later."),
    OUR_NAME: Message("This file was exported from here, so open the model's .npz file instead."),
}
_WHAT_OPENS = Message(
    "A network can be made of dense, convolution, pooling and normalisation layers, activations, "
    "add and concat."
)

Tensor = Value | Array | UnsupportedError | None
"""What cannot be read matters only if the output depends on it, so the refusal is passed along."""


@np.errstate(all="ignore")
def member_in(file: Path) -> Member:
    try:
        graph = read_graph(file)
        try:
            return assembled(*_followed(graph))
        except UnsupportedError as error:
            raise _refusal(file, graph, error) from None
        except InputError as error:
            raise InputError(
                "{file} cannot be used. {reason}", file=file.name, reason=error.message
            ) from None
    except _DAMAGE:
        raise InputError("{file} is damaged, or is not an ONNX file.", file=file.name) from None


def _refusal(file: Path, graph: Graph, error: UnsupportedError) -> InputError:
    name = error.operation
    if error.setting:
        message = Message("{file} uses {operation} with {setting}, which no layer here has. {hint}")
    elif name in OPERATIONS:
        message = Message("{file} uses {operation} in a way that no layer here does. {hint}")
    else:
        message = Message("{file} uses {operation}, which no layer here does. {hint}")
    hint = _HINTS.get(graph.producer if graph.producer == OUR_NAME else name, _WHAT_OPENS)
    values = {"file": file.name, "operation": name, "setting": error.setting, "hint": hint}
    return InputError(message.with_values(**values))


def _start(graph: Graph) -> tuple[Sketch, dict[str, Tensor]]:
    (name, shape), *others = graph.inputs.items()
    batch, row = (shape[0] or ANY_BATCH, shape[1:]) if shape else (ANY_BATCH, ())
    if others and all(len(s) in (1, 2) and size(s[1:]) == 1 for s in graph.inputs.values()):
        sketch = Sketch((len(graph.inputs),), batch)
        return sketch, {n: Value(sketch.input, s[1:], n) for n, s in graph.inputs.items()}
    if others:
        raise InputError(
            "It has several inputs, and a design has one: {names}.", names=", ".join(graph.inputs)
        )
    if not (1 <= len(row) <= 3 and all(row)):
        raise InputError(
            "Its input is {shape}. Export it with rows × features or rows × channels × height × "
            "width, and leave only the number of rows open.",
            shape=shape_text(shape).replace("×0", "×?").lstrip("0") or "?",
        )
    sketch = Sketch((1, *row) if len(row) == 2 else row, batch)
    return sketch, {name: Value(sketch.input, row)}


def _followed(graph: Graph) -> tuple[Sketch, Value]:
    sketch, tensors = _start(graph)
    tensors |= {"": None, **graph.constants}
    curves: dict[str, Curves] = {}
    for operation in graph.operations:
        inputs, (first, *others) = [tensors[name] for name in operation.inputs], operation.outputs
        sketch.operation, curves[first] = operation.name, curves_of(operation, inputs, curves)
        tensors |= dict.fromkeys(filter(None, others), UnsupportedError(operation=operation.name))
        try:
            found = activation_in(curves[first])
            if found and isinstance(start := tensors[found[0]], Value):
                tensors[first] = activation(sketch, start, found[1])
            else:
                tensors[first] = _result(sketch, operation, inputs)
        except UnsupportedError as error:
            tensors[first] = UnsupportedError(error.setting, error.operation or operation.name)
    if graph.producer == OUR_NAME and "labels" in graph.notes:
        sketch.labels = tuple(json.loads(graph.notes["labels"]))
    return sketch, _answer([tensors[name] for name in graph.outputs], graph)


def _result(sketch: Sketch, operation: Operation, inputs: list[Any]) -> Tensor:
    if refusals := [each for each in inputs if isinstance(each, UnsupportedError)]:
        return refusals[0]
    varies = any(isinstance(each, Value) for each in inputs)
    given, attributes = [sketch, *inputs] if varies else inputs, operation.attributes
    if not (function := (OPERATIONS if varies else FOLDED).get(operation.name)):
        numbers = {name: v for name, v in attributes.items() if isinstance(v, float)}
        is_bent = operation.name in ("LeakyRelu", "Elu", "Swish")
        raise UnsupportedError(", ".join(f"{n} = {v:.3g}" for n, v in numbers.items() if is_bent))
    try:
        signature(function).bind(*given, **attributes)
    except TypeError:
        raise UnsupportedError from None
    result = function(*given, **attributes)
    return result if isinstance(result, Value) else np.asarray(result)


def _answer(outputs: list[Any], graph: Graph) -> Value:
    """A classifier may give its class beside its probabilities. They are one answer."""
    if refusals := [each for each in outputs if isinstance(each, UnsupportedError)]:
        raise refusals[0]
    if len({each.step for each in outputs}) > 1:
        raise InputError(
            "It has several outputs, and a design has one: {names}.", names=", ".join(graph.outputs)
        )
    answer: Value = outputs[0]
    return replace(answer, is_class=any(each.is_class for each in outputs))
