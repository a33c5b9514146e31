"""What each layer is doing, measured on one fixed batch of training rows."""

from dataclasses import dataclass

import numpy as np

from engine.design.graph import OUTPUT, Node
from engine.layers.activations import ACTIVATIONS, Function, Identity
from engine.network.inference import apply_head
from engine.network.weights import Weights
from engine.probes.histograms import Histograms
from engine.probes.instrument import Instrument
from engine.shapes import Array
from engine.training.batch import Batch
from engine.training.optimisers import gradient_norm
from engine.training.trainer import Trainer

PROBE_ROWS = 128
PROBE_VALUES = 2**21
SAMPLED_VALUES = 1024


def activation_of(node: Node) -> type[Function]:
    return ACTIVATIONS[getattr(node.layer, "activation", Identity.name)]


@dataclass(frozen=True)
class LayerReading:
    ids: tuple[str, ...]
    """The layers with weights and the stand-alone activations, in order."""
    activations: Histograms
    dead: tuple[float | None, ...]
    """The share of units that gave 0 for every row; None where units cannot die."""
    gradient_norms: dict[str, float]
    """Of each layer's weights."""


class LayerProbe(Instrument[LayerReading]):
    time_share = 0.04

    def __init__(self, trainer: Trainer, weights: Weights | None = None) -> None:
        """Measure the trainer's weights, or others of the same design."""
        super().__init__(trainer)
        self.weights = weights = weights or trainer.weights
        survey, available = trainer.survey, len(trainer.dataset.train)
        rows = min(available, PROBE_ROWS, max(16, PROBE_VALUES // survey.buffered_values))
        self.rng = np.random.default_rng(0)
        self.rows = self.rng.choice(available, rows, replace=False)
        self.gradients = gradients = np.zeros_like(weights.flat)
        self.batch = Batch(
            survey, weights, trainer.dataset, trainer.settings, rows, gradients, self.rng
        )
        named = weights.named(gradients)
        self.weight_gradients = {node.id: named[f"{node.id}.weight"] for node in survey.layers}

        taps = self.batch.program.space.taps
        self.tensors = {node_id: x for (node_id, stage), x in taps.items() if stage == "activation"}
        self.tensors[OUTPUT] = self.batch.program.logits
        self.picks = [
            np.sort(np.resize(self.rng.permutation(x.value.size), SAMPLED_VALUES))
            for x in self.tensors.values()
        ]
        self.samples = np.zeros((len(self.tensors), SAMPLED_VALUES), gradients.dtype)
        self._rng_state = self.rng.bit_generator.state

    def read(self) -> LayerReading:
        self.rng.bit_generator.state = self._rng_state  # the same dropout, so readings hold still
        self.batch.forward(self.rows)
        self.batch.backward()
        dead = []
        for node_id, picks, sample in zip(self.tensors, self.picks, self.samples, strict=True):
            values = self.activations(node_id)
            values.take(picks, None, sample, "clip")
            dead.append(self.dead_share(node_id, values))
        norms = {node_id: gradient_norm(grad) for node_id, grad in self.weight_gradients.items()}
        return LayerReading(tuple(self.tensors), Histograms.of(self.samples), tuple(dead), norms)

    def activations(self, node_id: str) -> Array:
        values = self.tensors[node_id].value
        return apply_head(self.trainer.survey.head, values) if node_id == OUTPUT else values

    def dead_share(self, node_id: str, values: Array) -> float | None:
        if not activation_of(self.trainer.survey.design[node_id]).can_die:
            return None
        units = values.reshape(self.tensors[node_id].shape[0], -1)
        return 1 - np.count_nonzero(units.max(axis=1)) / len(units)


def probe_of_start(trainer: Trainer) -> LayerProbe:
    """Return a probe of the first weights that the design and the seed give."""
    weights = Weights(trainer.survey, trainer.weights.flat.dtype)
    weights.initialise(trainer.settings.seed)
    return LayerProbe(trainer, weights)
