"""The whole ONNX graph: raw values in, probabilities or quantities out."""

import json
from dataclasses import asdict
from typing import Any

import numpy as np

from engine.export.onnx.builder import Builder
from engine.export.onnx.inputs import add_encoder
from engine.export.onnx.layers import HEADS, add_network
from engine.export.onnx.ports import input_ports, is_coarse, output_name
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


def onnx_model(model: Model) -> Any:
    """Return an onnx.ModelProto."""
    encoder, survey = model.encoder, model.survey
    ports, output, targets = input_ports(encoder), output_name(encoder), encoder.targets
    g = Builder([output, *(port.name for port in ports)])
    logits = add_network(g, model, add_encoder(g, encoder, ports))
    if targets.task == "classification":
        probabilities = _probabilities(g, survey.head, logits, survey.outputs)
        g.output(output, probabilities, len(targets.labels))
    else:
        scaling = encoder.target_scaling
        dtype = np.float64 if is_coarse(scaling).any() else np.float32
        values = g.cast(HEADS[survey.head](g, logits), dtype)
        scaled = g.op("Mul", values, g.constant(scaling.scale, dtype))
        g.output(
            output, g.op("Add", scaled, g.constant(scaling.mean, dtype)), len(targets.names), dtype
        )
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
