"""What the Neurons view shows, worked out from a copy of the weights. No Qt object is used."""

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
class Request:
    node: str
    first: int
    mode: Mode
    seed: int
    row: int
    shift: tuple[int, int]
    strokes: int
    """Changes with the drawing, which is too large to compare."""


@dataclass(frozen=True)
class MapSight:
    """For one or two inputs."""

    request: Request
    responses: Array
    field: Field
    shares: UnitShares | None


@dataclass(frozen=True)
class SampleSight:
    """For one row of a table, or one image."""

    request: Request
    sample: Array
    """An image from 0 to 1, or the encoded row."""
    values: Array
    layer: str
    """The node, or else the last layer with weights before it."""
    weights: Array
    predictions: Array
    """(draws, classes or targets)."""
    truth: Array | None


Sight = MapSight | SampleSight


class Looker:
    """Keeps its compiled network from one look to the next, so one thread uses it at a time."""

    def __init__(self, survey: Survey, dataset: Dataset, mode: Mode) -> None:
        self.survey, self.dataset, self.mode = survey, dataset, mode
        self._neurons: Neurons | None = None

    def look(
        self, weights: Mapping[str, Array], request: Request, field: Field | None, ink: Array | None
    ) -> Sight:
        if self._neurons:
            self._neurons.load(weights)
        neurons = self._neurons or Neurons(self.survey, weights, self.dataset, self.mode)
        self._neurons = neurons
        neurons.reseed(request.seed)
        return _over(neurons, request, field) if field else _at_sample(neurons, request, ink)


def _over(neurons: Neurons, request: Request, field: Field) -> MapSight:
    low, high = field.low, field.high
    responses = neurons.responses(request.node, low, high, first=request.first)
    neurons.reseed(request.seed)
    predicted = neurons.field(field)
    neurons.reseed(request.seed)  # the same units are dropped, so the shares add up to the curve
    shares = neurons.shares(low, high, len(field.values)) if len(low) == 1 else None
    return MapSight(request, responses, predicted, shares)


def _at_sample(neurons: Neurons, request: Request, ink: Array | None) -> SampleSight:
    dataset, survey = neurons.dataset, neurons.survey
    rows = dataset.validation or dataset.train
    sample = encoded = rows.x[request.row]
    truth = rows.y[request.row] if ink is None else None
    if truth is not None and dataset.signature.task == "regression":
        truth = dataset.encoder.target_scaling.undo(truth[None])[0]
    if is_image(dataset.signature.input_shape):
        image = neurons.example(request.row) if ink is None else neurons.from_drawing(ink)
        image = shifted(image, *request.shift).astype(float)
        encoded = dataset.encoder.encode(image[None])[0]
        sample = (image - image.min()) / (np.ptp(image) or 1)

    order = [node.id for node in survey.design.order]
    earlier = [n.id for n in survey.layers if order.index(n.id) <= order.index(request.node)]
    layer = earlier[-1] if earlier else survey.layers[0].id
    units = slice(request.first, request.first + SHOWN_UNITS)
    first = request.first if layer == request.node else 0
    if layer in neurons.pictured_layers:
        weights = neurons.weight_pictures(layer, first)
    else:
        weights = neurons.weights.named()[f"{layer}.weight"][first : first + SHOWN_UNITS].copy()
    values = neurons.values_for(request.node, encoded)[units]
    draws = [neurons.answer(encoded) for _ in range(DRAWS if request.mode.dropout else 1)]
    return SampleSight(request, sample, values, layer, weights, np.array(draws), truth)
