"""What a node's units respond to, over a grid of inputs or for one sample."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.data.dataset import Dataset
from engine.design.survey import Survey
from engine.layers.operation import Mode
from engine.probes.neurons import SHOWN_UNITS, Neurons, UnitShares, shifted
from engine.probes.prediction import Field
from engine.shapes import Array, is_image

DRAWS = 12
"""With dropout on, a prediction is made this many times, to show how it jitters."""


@dataclass(frozen=True)
class Query:
    node: str
    first: int
    """The first unit to measure, from 0."""
    mode: Mode
    seed: int
    row: int
    shift: tuple[int, int]
    strokes: int
    """Counts the edits to the drawing, so that queries can be compared without it."""


@dataclass(frozen=True)
class GridResponse:
    """For one or two inputs."""

    query: Query
    responses: Array
    field: Field
    shares: UnitShares | None


@dataclass(frozen=True)
class SampleResponse:
    """For one row of a table, or one image."""

    query: Query
    sample: Array
    """An image from 0 to 1, or the encoded row."""
    values: Array
    layer: str
    """The node, or else the last layer with weights before it."""
    weights: Array
    predictions: Array
    """(draws, classes or targets)."""
    truth: Array | None


Response = GridResponse | SampleResponse


class ResponseProbe:
    """Keeps its compiled network between calls, so one thread uses it at a time."""

    def __init__(self, survey: Survey, dataset: Dataset, mode: Mode) -> None:
        self.survey, self.dataset, self.mode = survey, dataset, mode
        self._neurons: Neurons | None = None

    def measure(
        self, weights: Mapping[str, Array], query: Query, field: Field | None, ink: Array | None
    ) -> Response:
        if self._neurons:
            self._neurons.load(weights)
        neurons = self._neurons or Neurons(self.survey, weights, self.dataset, self.mode)
        self._neurons = neurons
        neurons.reseed(query.seed)
        return _over_grid(neurons, query, field) if field else _at_sample(neurons, query, ink)


def _over_grid(neurons: Neurons, query: Query, field: Field) -> GridResponse:
    low, high = field.low, field.high
    responses = neurons.responses(query.node, low, high, first=query.first)
    neurons.reseed(query.seed)
    predicted = neurons.field(field)
    neurons.reseed(query.seed)  # the same units are dropped, so the shares add up to the curve
    shares = neurons.shares(low, high, len(field.values)) if len(low) == 1 else None
    return GridResponse(query, responses, predicted, shares)


def _at_sample(neurons: Neurons, query: Query, ink: Array | None) -> SampleResponse:
    dataset, survey = neurons.dataset, neurons.survey
    rows = dataset.validation or dataset.train
    sample = encoded = rows.x[query.row]
    truth = rows.y[query.row] if ink is None else None
    if truth is not None and dataset.signature.task == "regression":
        truth = dataset.encoder.target_scaling.undo(truth[None])[0]
    if is_image(dataset.signature.input_shape):
        image = neurons.example(query.row) if ink is None else neurons.from_drawing(ink)
        image = shifted(image, *query.shift).astype(float)
        encoded = dataset.encoder.encode(image[None])[0]
        sample = (image - image.min()) / (np.ptp(image) or 1)

    order = [node.id for node in survey.design.order]
    earlier = [n.id for n in survey.layers if order.index(n.id) <= order.index(query.node)]
    layer = earlier[-1] if earlier else survey.layers[0].id
    units = slice(query.first, query.first + SHOWN_UNITS)
    first = query.first if layer == query.node else 0
    if layer in neurons.pictured_layers:
        weights = neurons.weight_pictures(layer, first)
    else:
        weights = neurons.weights.named()[f"{layer}.weight"][first : first + SHOWN_UNITS].copy()
    values = neurons.values_for(query.node, encoded)[units]
    draws = [neurons.answer(encoded) for _ in range(DRAWS if query.mode.dropout else 1)]
    return SampleResponse(query, sample, values, layer, weights, np.array(draws), truth)
