"""Every layer in detail: four histograms and a few figures, all from the layer probe's one pass."""

from dataclasses import dataclass
from math import sqrt
from typing import Literal, Self

import numpy as np

from engine.probes.histograms import Histograms
from engine.probes.instrument import Instrument, Watcher
from engine.probes.layers import SAMPLED_VALUES, LayerProbe, LayerReading, activation_of
from engine.shapes import Array
from engine.training.optimisers import gradient_norm

Quantity = Literal["preactivations", "activations", "weights", "gradients"]

STEPPED_WEIGHTS = 8192
"""The update of a larger layer is estimated from this many of its weights."""
SATURATED = 0.95
"""This far from the middle of its range, a sigmoid or tanh has under a tenth of its slope left."""


@dataclass(frozen=True)
class LayerFigures:
    """A figure is None where it has no meaning, and NaN or infinite where the network is."""

    activation_mean: float
    activation_std: float
    dead: float | None
    """The share of units that gave 0 for every row."""
    saturated: float | None
    """The share of values on the flat ends of the activation."""
    gradient_norm: float | None = None
    weight_norm: float | None = None
    update_ratio: float | None = None
    """The size of the optimiser's next step on the probe's rows, over the size of the weights."""
    identical_units: bool = False


@dataclass(frozen=True)
class Statistics:
    step: int
    epoch: float
    reading: LayerReading
    layers: dict[str, LayerFigures]
    """In the order of `reading.ids`."""
    histograms: dict[Quantity, Histograms]

    def ids(self, quantity: Quantity) -> tuple[str, ...]:
        """Return the node that each row of that quantity's histograms belongs to."""
        of_weights = quantity in ("weights", "gradients")
        return tuple(self.reading.gradient_norms) if of_weights else self.reading.ids


class LayerStatistics(Instrument[Statistics]):
    def __init__(self, probe: LayerProbe) -> None:
        super().__init__(probe.trainer)
        self.probe = probe
        named = probe.weights.named()
        self.weights = {node_id: named[f"{node_id}.weight"] for node_id in probe.weight_gradients}
        rng = np.random.default_rng(0)
        picks = {
            node_id: rng.choice(weights.size, min(weights.size, STEPPED_WEIGHTS), replace=False)
            for node_id, weights in self.weights.items()
        }
        self.weight_picks = [np.resize(at, SAMPLED_VALUES) for at in picks.values()]
        places = [
            probe.weights.places[f"{i}.weight"].start + np.sort(at) for i, at in picks.items()
        ]
        self.stepped = np.concatenate(places)
        self.layer_starts = np.cumsum([len(at) for at in places])[:-1]

    @classmethod
    def create(cls, watcher: Watcher) -> Self:
        return cls(watcher.instrument(LayerProbe))

    def read(self) -> Statistics:
        probe, trainer = self.probe, self.trainer
        reading = probe.current()
        taps = probe.batch.program.space.taps
        sums = [taps[node_id, "preactivation"].value for node_id in reading.ids]
        histograms: dict[Quantity, Histograms] = {
            "preactivations": _sampled(sums, probe.picks),
            "activations": reading.activations,
            "weights": _sampled([*self.weights.values()], self.weight_picks),
            "gradients": _sampled([*probe.weight_gradients.values()], self.weight_picks),
        }
        updates = self._update_norms()
        layers = {
            node_id: self._figures(node_id, dead, reading, updates)
            for node_id, dead in zip(reading.ids, reading.dead, strict=True)
        }
        return Statistics(trainer.steps, trainer.epoch, reading, layers, histograms)

    def _figures(
        self, node_id: str, dead: float | None, reading: LayerReading, updates: dict[str, float]
    ) -> LayerFigures:
        values = self.probe.activations(node_id)
        mean, std = float(values.mean(dtype=np.float64)), float(values.std(dtype=np.float64))
        saturated = None
        if limits := activation_of(self.trainer.survey.design[node_id]).limits:
            middle, reach = (limits[0] + limits[1]) / 2, (limits[1] - limits[0]) / 2
            saturated = np.count_nonzero(np.abs(values - middle) > SATURATED * reach) / values.size
        if node_id not in self.weights:
            return LayerFigures(mean, std, dead, saturated)
        weights = self.weights[node_id]
        norm = gradient_norm(weights)
        ratio = updates[node_id] / norm if norm else None
        gradient = reading.gradient_norms[node_id]
        return LayerFigures(
            mean, std, dead, saturated, gradient, norm, ratio, _has_identical_units(weights)
        )

    def _update_norms(self) -> dict[str, float]:
        """Let a copy of the optimiser step from zero, so that what it leaves is the step itself.

        Weights other than the trainer's get a new optimiser, at the full rate.
        """
        trainer, settings, probe = self.trainer, self.trainer.settings, self.probe
        gradients = probe.gradients[self.stepped]
        if settings.clip:
            norm = gradient_norm(probe.gradients[probe.weights.trained])
            gradients *= settings.clip / max(norm, settings.clip)
        update = np.zeros_like(gradients)
        optimiser, rate = type(trainer.optimiser)(update, gradients), settings.lr
        if probe.weights is trainer.weights:
            optimiser.memory[...] = trainer.optimiser.memory[:, self.stepped]
            optimiser.steps = trainer.optimiser.steps
            stride = min(1, settings.batch_size / len(trainer.dataset.train))
            rate *= trainer.schedule.factor(trainer.epoch, trainer.epoch + stride)
        optimiser.step(rate)
        parts = np.split(update, self.layer_starts)
        return {
            node_id: gradient_norm(part) * sqrt(weights.size / part.size)
            for (node_id, weights), part in zip(self.weights.items(), parts, strict=True)
        }


def _sampled(arrays: list[Array], picks: list[Array]) -> Histograms:
    return Histograms.of(np.stack([a.take(at) for a, at in zip(arrays, picks, strict=True)]))


def _has_identical_units(weights: Array) -> bool:
    tolerance = 1e-4 * np.abs(weights[0]).max()  # rounding may part them in the last digits
    return len(weights) > 1 and all(np.abs(u - weights[0]).max() <= tolerance for u in weights[1:])
