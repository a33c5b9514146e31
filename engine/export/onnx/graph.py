"""The whole ONNX graph: raw values in, probabilities or quantities out."""

import json
from dataclasses import asdict
from functools import partial, reduce
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from engine.decisions.decision import SMOOTHING, Decision
from engine.export.onnx.builder import Builder
from engine.export.onnx.inputs import DTYPES, add_encoder
from engine.export.onnx.layers import HEADS, add_network
from engine.export.onnx.ports import class_output_name, input_ports, is_coarse, output_name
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
    lead = g.op("Mul", g.op("Hardmax", logits, axis=1), g.constant(1e-6))
    scores = g.op("Mul", scores, g.op("Add", lead, g.constant(1)))  # clipped outputs must not tie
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
    decision = model.decision
    if calibration := decision.calibration:
        logs = g.op("Log", g.op("Add", mean, g.constant(SMOOTHING)))
        logits = g.op("Mul", logs, g.constant(calibration.power))
        mean = g.op("Softmax", g.op("Add", logits, g.constant(calibration.shifts)), axis=1)
    g.output(output_name(encoder), mean, len(targets.labels or targets.names), dtype)
    if name := class_output_name(model):
        g.output(name, _classes(g, decision, mean, len(targets.labels)), 1, np.int64)


def _classes(g: Builder, decision: Decision, probabilities: str, classes: int) -> str:
    """The counterpart of `Decision.classes`."""
    leaning = probabilities
    if decision.calibration:
        leaning = g.op("Mul", leaning, g.constant(decision.calibration.leanings))
    if decision.threshold is not None:
        reached = g.op("GreaterOrEqual", probabilities, g.constant(decision.threshold))
        verdict = g.op("Where", reached, g.constant(2), g.constant(-1))
        is_positive = g.constant(np.arange(classes) == decision.positive, bool)
        leaning = g.op("Where", is_positive, verdict, leaning)
    return g.op("ArgMax", leaning, axis=1, select_last_index=int(classes == 2))


def onnx_model(model: Model) -> Any:
    """Return an onnx.ModelProto."""
    encoder, ports, count = model.encoders[0], input_ports(model.encoders), len(model.members)
    names = [output_name(encoder), class_output_name(model), *(port.name for port in ports)]
    targets, g = encoder.targets, Builder(names)
    for port in ports:
        g.input(port.name, DTYPES[port.type], port.shape)
    coarse = any(is_coarse(each.target_scaling).any() for each in model.encoders)
    dtype, outputs = np.float64 if coarse else np.float32, []
    for number, (member, vote) in enumerate(zip(model.members, model.votes, strict=True), start=1):
        g.prefix = f"member{number}." if count > 1 else ""
        own = _member_outputs(g, member, add_encoder(g, member.encoder, ports), dtype)
        outputs.append(g.op("Mul", own, g.constant(vote, dtype)) if vote > 1 else own)
    total, votes = reduce(partial(g.op, "Add"), outputs), sum(model.votes)
    _finish(g, model, g.op("Div", total, g.constant(votes, dtype)) if count > 1 else total, dtype)
    metadata = {
        "task": targets.task,
        "labels": json.dumps(targets.labels),
        "targets": json.dumps(targets.names),
        "columns": json.dumps(encoder.inputs.columns),
        "inputs": json.dumps([asdict(port) for port in ports]),
    }
    if (threshold := model.decision.threshold) is not None:
        positive = targets.labels[model.decision.positive]
        metadata |= {"positive": json.dumps(positive), "threshold": json.dumps(threshold)}
    if ports[0].range:
        metadata["pixel_range"] = json.dumps(ports[0].range)
    return g.model(metadata)
