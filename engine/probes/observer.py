"""Looks inside a copy of a network's weights, and gives all that its picture shows as one value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from engine.data.dataset import Dataset
from engine.data.encoder import Encoder
from engine.design.graph import INPUT, OUTPUT
from engine.design.survey import Survey
from engine.layers.operation import INFERENCE, TRAINING, Mode
from engine.network.inference import Inference, apply_head, classes_of
from engine.network.weights import Weights
from engine.probes.examples import Example, Pick, example_of
from engine.probes.framing import Framing, Place, frame
from engine.probes.neurons import UnitShares, answers_of, unit_shares, unit_values
from engine.probes.portrait import (
    Portrait,
    bar_shares,
    group_of,
    input_names,
    links_of,
    tile_kind,
    weight_pictures,
    with_maps,
)
from engine.probes.prediction import Field, cell_middles, empty_field
from engine.probes.spaces import Axes, Space, basis_along, corners, grid_places, steady_basis
from engine.probes.trace import Trace, Tracer, reseed
from engine.shapes import Array, size
from engine.speed.threads import ONE_BLAS_THREAD
from engine.training.scoring import Scorer, accuracy
from engine.training.settings import TrainingSettings

DRAWS = 12
"""With dropout on, a prediction is made this many times, to show how it jitters."""
SHOWN_ROWS, SCORED_ROWS, CURVE_POINTS = 300, 1000, 150
AFFORDABLE = 2 * 10**7
"""Multiply-adds for the grid, and as many again for the rows."""
HELD_VALUES = 2**22
"""Of one node, over all the rows."""


@dataclass(frozen=True)
class Query:
    framing: Framing = field(default_factory=Framing)
    mode: Mode = INFERENCE
    seed: int = 0
    """Decides what dropout drops."""
    filters: bool = False
    pick: Pick = field(default_factory=Pick)
    learns: bool = False
    """Whether the example takes a step of training, and is not only predicted."""
    scores: bool = False


@dataclass(frozen=True)
class Overview:
    """What does not depend on the example."""

    portrait: Portrait
    spaces: tuple[Space, ...]
    y: Array
    """For each point of the spaces: its class, or its target from 0 to 1."""
    right: float | None
    """The share of those points that are put in their class."""
    field: Field | None
    shares: UnitShares | None


@dataclass(frozen=True)
class Look:
    survey: Survey
    encoder: Encoder
    overview: Overview
    portrait: Portrait
    """With the example's feature maps."""
    example: Example
    trace: Trace
    answers: Array
    """(draws, classes or targets), for the example."""
    names: Mapping[str, tuple[str, ...]]
    """Of all the units of Input and of Output."""
    score: float | None
    """Accuracy or R², on up to SCORED_ROWS of the rows that models are chosen by."""

    def place_in(self, space: Space) -> Array:
        """Return where the example lies on a space's axes."""
        values = self.trace.nodes[space.node].stages[-1].values.ravel()
        place = (
            self.trace.prediction.clip(0, 1) if space.axes == "corners" else values
        ) @ space.basis
        if space.axes == "against-target":
            place[1] = self.example.y[0]
        return np.asarray(place)


class Observer:
    """Keeps its compiled programs between looks, so one thread uses it at a time."""

    def __init__(self, survey: Survey, dataset: Dataset, settings: TrainingSettings) -> None:
        self.survey, self.dataset, self.settings = survey, dataset, settings
        self.weights, self.rng = Weights(survey), np.random.default_rng()
        self.field = empty_field(dataset)
        affordable = AFFORDABLE / max(survey.multiply_adds, 1)
        room = HELD_VALUES // max(size(facts.shape) for facts in survey.facts.values())
        self.rows = dataset.train.sample(int(min(np.clip(affordable, 150, SHOWN_ROWS), room + 16)))
        self.lines: tuple[int, ...] = ()
        self.bar_shares, self.sample = bar_shares(dataset, self.rows.y), self.rows.x
        self._spread = np.random.default_rng(0).uniform(-1, 1, len(self.rows))
        self.inputs = len(self.field.low) if self.field else 0
        if self.field:
            side = CURVE_POINTS if self.inputs == 1 else int(np.clip(affordable**0.5, 24, 64))
            self.places = cell_middles(self.field, side)
            self.grid = dataset.encode_plane(self.places.reshape(-1, self.inputs))
        if self.field and self.inputs == 2 and room > 2 * SHOWN_ROWS:
            lines = grid_places(self.field.low, self.field.high)
            self.lines = lines.shape
            self.sample = np.concatenate([self.rows.x, dataset.encode_plane(lines.reshape(-1, 2))])
        targets = dataset.encoder.targets
        outputs = tuple(map(str, targets.labels or targets.names))[-survey.outputs :]
        self.names = {INPUT: input_names(dataset), OUTPUT: outputs}
        self._inferences: dict[Mode, Inference] = {}
        self._tracers: dict[Mode, Tracer] = {}
        self._bases: dict[str, Array] = {}
        self._arrays: Mapping[str, Array] | None = None
        self._overview: tuple[object, Overview] | None = None
        self._score: float | None = None

    def knows(self, arrays: Mapping[str, Array], query: Query) -> bool:
        """Whether a look has only the example left to work out, which is quick."""
        known = self._overview and self._overview[0] == _key(query)
        return arrays is self._arrays and bool(known)

    @np.errstate(all="ignore")
    def look(self, arrays: Mapping[str, Array], query: Query) -> Look:
        """`arrays` are copied, and must not be changed in place between looks."""
        if arrays is not self._arrays:
            self.weights.load(arrays)
            self._arrays, self._overview, self._score = arrays, None, None
        with ONE_BLAS_THREAD:
            if self._overview is None or self._overview[0] != _key(query):
                self._overview = _key(query), self._survey(arrays, query)
            overview, example = self._overview[1], example_of(self.dataset, query.pick)
            mode = TRAINING if query.learns else query.mode
            if mode not in self._tracers:
                tracer = Tracer(self.survey, self.weights, self.dataset, self.settings, mode)
                self._tracers[mode] = tracer
            trace = self._tracers[mode].trace(example, query.seed, overview.portrait.groups)
            draws = [
                self._inference(query, draw).logits(example.x[None])
                for draw in range(DRAWS if query.mode.dropout else 1)
            ]
            if query.scores and self._score is None:
                self._scorer.loss()
                self._score = self._scorer.score()
        answers = answers_of(self.dataset, self.survey.head, np.hstack(draws))
        portrait = with_maps(overview.portrait, trace)
        encoder, names, score = self.dataset.encoder, self.names, self._score
        return Look(self.survey, encoder, overview, portrait, example, trace, answers, names, score)

    @cached_property
    def _scorer(self) -> Scorer:
        rows = self.dataset.selection_rows.sample(SCORED_ROWS)
        return Scorer(Inference(self.survey, self.weights), self.dataset, rows, self.settings)

    def _inference(self, query: Query, draw: int = 0) -> Inference:
        """Return one that drops the same units each time that it is asked for."""
        if query.mode not in self._inferences:
            inference = Inference(self.survey, self.weights, query.mode, self.rng)
            self._inferences[query.mode] = inference
        if query.mode.dropout:
            reseed(self.rng, query.seed + draw)
        return self._inferences[query.mode]

    def _survey(self, arrays: Mapping[str, Array], query: Query) -> Overview:
        survey, count = self.survey, len(self.rows)
        places, folds = frame(survey, query.framing)
        seen = unit_values(self._inference(query), self.sample, dict.fromkeys(places, slice(None)))
        shown = {i: slice(place.units.start, place.units.stop) for i, place in places.items()}
        field = shares = None
        if self.field:
            values = unit_values(self._inference(query), self.grid, shown | {OUTPUT: slice(None)})
            answers = answers_of(self.dataset, survey.head, values[OUTPUT])
            answers = answers if self.field.labels else answers[:, :1]
            field = replace(self.field, values=answers.reshape(*self.places.shape[:-1], -1))
        else:
            values = {i: seen[i] if i == OUTPUT else seen[i][shown[i]] for i in places}
        if self.inputs == 1:
            shares = unit_shares(self._inference(query), self.dataset, self.places[:, 0], self.grid)
        values[OUTPUT] = apply_head(survey.head, values[OUTPUT])[shown[OUTPUT]]
        if self.inputs == 2 and self.dataset.encoder.targets.labels:
            values[OUTPUT] = 2 * values[OUTPUT] - 1

        groups = {}
        for node_id, place in places.items():
            kind, tiles = tile_kind(survey, node_id, self.inputs, query.filters), values[node_id]
            if kind == "weights":
                tiles = weight_pictures(
                    survey, node_id, arrays[f"{node_id}.weight"][shown[node_id]]
                )
            elif kind == "bars":
                tiles = tiles @ self.bar_shares
            elif kind == "plane":
                tiles = tiles.reshape(-1, *self.places.shape[:-1])[:, ::-1]
            names = self.names.get(node_id, ())
            groups[node_id] = group_of(survey, arrays, node_id, place, kind, tiles, names)

        y, right = self.rows.y, None
        if by_class := self.dataset.signature.task == "classification":
            right = accuracy(y, classes_of(survey.head, seen[OUTPUT][:, :count]))
        else:
            low, high = np.percentile(y[:, 0], [2, 98])
            y = np.clip((y[:, 0] - low) / ((high - low) or 1), 0, 1)
        portrait = Portrait(groups, links_of(survey, arrays, places), folds, by_class)
        spaces = tuple(self._space(i, seen[i], arrays) for i in _spaced(places, query))
        return Overview(portrait, spaces, y, right, field, shares)

    def _space(self, node_id: str, values: Array, arrays: Mapping[str, Array]) -> Space:
        """The last hidden layer is seen from the side on which a single output reads it."""
        survey, count, earlier = self.survey, len(self.rows), self._bases.get(node_id)
        classifies = self.dataset.signature.task == "classification"
        cut, offset = None, -0.5 * (survey.head == "linear")
        if classifies and survey.outputs == 1 and node_id == OUTPUT:
            cut = np.ones(1)
        elif survey.outputs == 1 and node_id in survey.design.sources[OUTPUT]:
            cut = arrays["output.weight"][0].astype(float)
            offset += float(arrays.get("output.bias", [0])[0])
        if cut is not None and not 0 < np.abs(cut).max() < np.inf:
            cut = None
        has_corners = classifies and node_id == OUTPUT and len(values) > 2
        if has_corners:
            values, basis = apply_head(survey.head, values).clip(0, 1), corners(len(values))
        elif cut is not None and len(values) > 2:
            basis = basis_along(cut, values[:, :count], earlier)
        elif classifies and survey.outputs > 2:
            basis = steady_basis(values[:, :count] @ self.bar_shares, earlier)
        else:
            basis = steady_basis(values[:, :count], earlier)
        self._bases[node_id], flat = basis, values.T @ basis
        boundary = None
        if classifies and cut is not None:
            boundary = float(cut @ basis[:, 0]), float(cut @ basis[:, 1]), offset
        points, grid = flat[:count], flat[count:].reshape(self.lines) if self.lines else None
        axes: Axes = "corners" if has_corners else "units" if len(values) == 2 else "projection"
        if len(values) == 1:
            axes, grid = "line" if classifies else "against-target", None
            points[:, 1] = self._spread if classifies else self.rows.y[:, 0]
        return Space(node_id, survey.design[node_id].title, axes, points, grid, basis, boundary)


def _key(query: Query) -> object:
    return query.framing, query.mode, query.mode.dropout and query.seed, query.filters


def _spaced(places: Mapping[str, Place], query: Query) -> list[str]:
    """Choose a few nodes, evenly from first to last, among them the one in focus."""
    nodes, most = list(places), min(query.framing.columns, 7)
    chosen = np.linspace(0, len(nodes) - 1, min(len(nodes), most)).round().astype(int)
    if query.framing.focus in nodes[1:-1] and len(chosen) > 2:
        focus = nodes.index(query.framing.focus)
        chosen[1 + np.abs(chosen[1:-1] - focus).argmin()] = focus
    return [nodes[index] for index in chosen]
