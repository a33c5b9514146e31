"""What single units give over many rows, and their shares of a fitted curve."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.data.dataset import Dataset
from engine.design.graph import OUTPUT
from engine.network.inference import Inference, apply_head, probabilities_of
from engine.shapes import Array

SHOWN_SHARES = 64


def unit_values(inference: Inference, rows: Array, wanted: Mapping[str, slice]) -> dict[str, Array]:
    """Return some of each wanted node's values for encoded rows, as (values, rows)."""
    parts: dict[str, list[Array]] = {node_id: [] for node_id in wanted}
    chunk = len(rows) if inference.mode.batch_statistics else inference.chunk
    for start in range(0, len(rows), chunk):
        inference.logits(rows[start : start + chunk])
        for node_id, units in wanted.items():
            parts[node_id].append(inference.latest_outputs[node_id].value[units].copy())
    return {node_id: np.concatenate(each, axis=1) for node_id, each in parts.items()}


def answers_of(dataset: Dataset, head: str, logits: Array) -> Array:
    """Return, for each row, every class's probability or every target in its own units."""
    if dataset.signature.task == "classification":
        return probabilities_of(head, logits)
    return dataset.encoder.quantities(apply_head(head, logits).T)


@dataclass(frozen=True)
class UnitShares:
    """A fitted curve as a sum: `offset + parts.sum(axis=0) + rest` is Output's first unit."""

    x: Array
    node: str
    """The node whose units these are: the one that feeds Output."""
    units: Array
    """Their numbers, from 0. Of a wide layer, those whose parts vary most."""
    parts: Array
    """(units, points): each unit's value times its weight in Output, in the target's units."""
    rest: Array
    """(points,): the sum of the parts that were left out."""
    offset: float


def unit_shares(inference: Inference, dataset: Dataset, x: Array, rows: Array) -> UnitShares:
    """Split the fit at the places `x`, encoded as `rows`. For classes, the logit is split."""
    survey, named = inference.survey, inference.weights.named()
    (node_id,) = survey.design.sources[OUTPUT]
    scale, mean = 1.0, 0.0
    if survey.head == "linear" and dataset.signature.task == "regression":
        scaling = dataset.encoder.target_scaling
        scale, mean = scaling.scale[0], scaling.mean[0]
    values = unit_values(inference, rows, {node_id: slice(None)})[node_id]
    parts = values * named["output.weight"][0, :, None] * scale
    shown = np.sort(np.argsort(-np.ptp(parts, axis=1))[:SHOWN_SHARES])
    rest = np.delete(parts, shown, axis=0).sum(axis=0)
    offset = named.get("output.bias", [0])[0] * scale + mean
    return UnitShares(x, node_id, shown, parts[shown], rest, float(offset))
