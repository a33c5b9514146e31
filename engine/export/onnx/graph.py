"""The whole ONNX graph: raw values in, probabilities or quantities out."""

import json
from dataclasses import asdict
from functools import partial, reduce
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from engine.export.onnx.builder import Builder
from engine.export.onnx.inputs import DTYPES, add_encoder
from engine.export.onnx.layers import HEADS, add_network
from engine.export.onnx.ports import input_ports, is_coarse, output_name
from engine.member import Member
from engine.model import Model


def _probabilities(g: Builder, head: str, logits: str, units: int) -> str:
    """The counterpart of `probabilities_of`."""
    if head == "softmax":
        return HEADS[head](g, logits)
    if head == "step" and units > 1:
        return g.op("Hardmax", logits, axis=1)
    if head == "sigmoid":
        # Runtimes round a small Sigmoid to 0, and the ratios of small ones matter here.
        odds = g.op("Exp", g.op("Neg", logits))
        scores = g.op("Reciprocal", g.op("Add", odds, g.constant(1)))
    else:
        scores = g.op("Clip", HEADS[head](g, logits), g.constant(0), g.constant(1))
    if units == 1:
        return g.op("Concat", g.op("Sub", g.constant(1), scores), scores, axis=1)
    scores = g.op("Add", scores, g.constant(np.finfo(np.float32).tiny))
    return g.op("Div", scores, g.op("ReduceSum", scores, g.integers(1)))


def _member_outputs(g: Builder, member: Member, encoded: str, dtype: DTypeLike) -> str:
    """The counterpart of `Member.outputs`."""
    survey, targets, scaling = member.survey, member.encoder.targets, member.encoder.target_scaling
    logits = add_network(g, member, encoded)
    if targets.labels:
        return _probabilities(g, survey.head, logits, survey.outputs)
    values = g.op(
        "Mul", g.cast(HEADS[survey.head](g, logits), dtype), g.constant(scaling.scale, dtype)
    )
    values = g.op("Add", values, g.constant(scaling.mean, dtype))
    if any(targets.never_negative):
        return g.op("Max", values, g.constant(targets.floor, dtype))
    return values


def _finish(g: Builder, model: Model, mean: str, dtype: DTypeLike) -> None:
    """Turn the members' mean into the graph's outputs."""
    targets = (encoder := model.encoders[0]).targets
    g.output(output_name(encoder), mean, len(targets.labels or targets.names), dtype)


def onnx_model(model: Model) -> Any:
    """Return an onnx.ModelProto."""
    encoder, ports, count = model.encoders[0], input_ports(model.encoders), len(model.members)
    targets, g = encoder.targets, Builder([output_name(encoder), *(port.name for port in ports)])
    for port in ports:
        g.input(port.name, DTYPES[port.type], port.shape)
    coarse = any(is_coarse(each.target_scaling).any() for each in model.encoders)
    dtype, outputs = np.float64 if coarse else np.float32, []
    for number, member in enumerate(model.members, start=1):
        g.prefix = f"member{number}." if count > 1 else ""
        outputs.append(_member_outputs(g, member, add_encoder(g, member.encoder, ports), dtype))
    total = reduce(partial(g.op, "Add"), outputs)
    _finish(g, model, g.op("Div", total, g.constant(count, dtype)) if count > 1 else total, dtype)
    metadata = {
        "task": targets.task,
        "labels": json.dumps(targets.labels),
        "targets": json.dumps(targets.names),
        "columns": json.dumps(encoder.inputs.columns),
        "inputs": json.dumps([asdict(port) for port in ports]),
    }
    if ports[0].range:
        metadata["pixel_range"] = json.dumps(ports[0].range)
    return g.model(metadata)
