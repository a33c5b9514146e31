"""Compiles a design, for one batch size and one mode, into a list of operations."""

from functools import partial

import numpy as np

from engine.design.graph import INPUT, OUTPUT
from engine.design.survey import Survey
from engine.layers.joins import fork
from engine.layers.operation import Mode, Tensor, Workspace
from engine.network.weights import Weights
from engine.shapes import Array, size
from engine.speed.threads import Crew


class Program:
    """Fill `rows`, call `forward`, read `logits.value`; set `logits.grad`, call `backward`.

    Programs on the same weights share nothing else, so watching a run cannot disturb it.
    """

    def __init__(
        self,
        survey: Survey,
        weights: Weights,
        batch: int,
        mode: Mode,
        gradients: Array | None = None,
        rng: np.random.Generator | None = None,
        crew: Crew | None = None,
    ) -> None:
        self.statistics, named = weights.new_statistics()
        """BatchNorm's means and variances for the batch, laid out like their running averages."""
        tensors = weights.tensors(gradients)
        self.space = Workspace(batch, weights.flat.dtype, mode, tensors, rng, named, crew)
        shape = survey.facts[INPUT].shape
        self.rows = self.space.array(batch, size(shape))
        """The batch as data is stored, one sample a row. The network reads it transposed."""
        self.outputs: dict[str, Tensor] = {}
        self._build(survey, Tensor(shape, self.rows.T, self.space.array(0, batch)))
        self.logits = self.outputs[OUTPUT]
        operations = self.space.operations
        self._forward = [operation.forward for operation in operations]
        self._backward = [op.backward for op in reversed(operations) if op.output.wants_grad]
        if mode.reuses:  # a value that nothing uses has no gradient, whatever its array last held
            unused = [grad for grad in self.space.borrowed.values() if grad is not self.logits.grad]
            self._backward[:0] = [partial(grad.fill, 0) for grad in unused]

    def _build(self, survey: Survey, data: Tensor) -> None:
        design, space = survey.design, self.space
        feeds = {("", INPUT): data}
        for node in design.order:
            space.node = node.id
            inputs = [feeds[source, node.id] for source in design.sources[node.id] or [""]]
            site = survey.facts[node.id].site
            output = inputs[0] if node.bypassed else node.layer.build(space, site, inputs)
            self.outputs[node.id] = output
            targets = design.targets[node.id]
            for target, use in zip(targets, fork(space, output, len(targets)), strict=True):
                feeds[node.id, target] = use
        space.node = ""

    def forward(self) -> None:
        for step in self._forward:
            step()

    def backward(self) -> None:
        """Backpropagation: last to first, each operation passes the gradient to its input."""
        for step in self._backward:
            step()
