"""A timeline as plain arrays, each with one entry a frame, for saving."""

from collections.abc import Mapping
from dataclasses import fields
from typing import get_args

import numpy as np

from engine.design.survey import Survey
from engine.messages import InputError
from engine.probes.histograms import BINS, Histograms
from engine.probes.layers import LayerReading
from engine.probes.statistics import LayerFigures, Quantity, Statistics
from engine.probes.timeline import CAPACITY, Timeline
from engine.shapes import Array


def timeline_arrays(timeline: Timeline, prefix: str) -> dict[str, Array]:
    if not (frames := timeline.frames):
        return {}
    figures = np.array([[[*vars(x).values()] for x in f.layers.values()] for f in frames], object)
    arrays = {
        "ids": np.array(frames[0].reading.ids),
        "moments": np.array([(frame.step, frame.epoch) for frame in frames], float),
        "figures": figures.astype(float),
        "absent": np.equal(figures, np.array(None)),
    }
    for quantity in get_args(Quantity):
        each = (frame.histograms[quantity] for frame in frames)
        arrays[quantity] = np.array([np.column_stack([h.low, h.high, h.shares]) for h in each])
    return {prefix + key: array for key, array in arrays.items()}


def timeline_in(arrays: Mapping[str, Array], survey: Survey) -> Timeline:
    if not arrays:
        return Timeline()
    try:
        ids, weighted = tuple(map(str, arrays["ids"])), [node.id for node in survey.layers]
        if not {*weighted} <= {*ids} <= survey.facts.keys() or len(arrays["moments"]) > CAPACITY:
            raise ValueError
        count = len(arrays["moments"])
        return Timeline(tuple(_frame(arrays, index, ids, weighted) for index in range(count)))
    except KeyError, IndexError, TypeError, ValueError, OverflowError:
        raise InputError("Its record of the training is damaged.") from None


def _frame(
    arrays: Mapping[str, Array], index: int, ids: tuple[str, ...], weighted: list[str]
) -> Statistics:
    figures = arrays["figures"][index].astype(float).reshape(len(ids), len(fields(LayerFigures)))
    rows = np.where(arrays["absent"][index], np.array(None), figures).tolist()
    layers = {
        i: LayerFigures(*[*row[:-1], bool(row[-1])]) for i, row in zip(ids, rows, strict=True)
    }
    histograms = {}
    for quantity in get_args(Quantity):
        count = len(weighted if quantity in ("weights", "gradients") else ids)
        table = arrays[quantity][index].astype(float).reshape(count, BINS + 2)
        histograms[quantity] = Histograms(table[:, 0], table[:, 1], table[:, 2:])
    norms = {node_id: layers[node_id].gradient_norm or 0.0 for node_id in weighted}
    dead = tuple(each.dead for each in layers.values())
    step, epoch = arrays["moments"][index]
    reading = LayerReading(ids, histograms["activations"], dead, norms)
    return Statistics(int(step), float(epoch), reading, layers, histograms)
