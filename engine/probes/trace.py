"""One example going forward node by node, and its error coming back, with the real numbers."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from engine.data.dataset import Dataset
from engine.design.graph import INPUT
from engine.design.survey import Survey
from engine.layers.activations import Function
from engine.layers.ends import HEADS, Input
from engine.layers.operation import Mode, Tensor, Words
from engine.messages import Message
from engine.network.inference import apply_head
from engine.network.program import Program
from engine.network.weights import Weights
from engine.probes.examples import Example
from engine.shapes import Array
from engine.training.losses import loss_for
from engine.training.objective import Objective
from engine.training.settings import TrainingSettings

COMPANIONS = 31

_START = Words(
    Message(Input.summary), Message("Nothing learns here, so the error goes no further.")
)
_UNTOUCHED = Words(Message("The values pass untouched."), Message("The error goes back unchanged."))


@dataclass(frozen=True)
class Stage:
    """One operation inside a node."""

    words: Words
    values: Array
    """What comes out, in the stage's shape."""
    error: Array | None
    """The loss's gradient with respect to `values`. None before the first layer that learns."""
    function: type[Function] | None = None
    """The activation, if the stage is one."""


@dataclass(frozen=True)
class NodeTrace:
    inputs: tuple[Array, ...]
    stages: tuple[Stage, ...]
    dropped: Array | None
    """True for each value that dropout set to 0."""
    parameters: dict[str, Array]
    """The trained ones by name, such as weight, bias and norm.weight."""
    gradients: dict[str, Array]
    """Empty in a trace that only predicts."""

    @property
    def delta(self) -> Array | None:
        """δ: the error at the weighted sums, or at the first stage of a node without any."""
        return self.stages[0].error


@dataclass(frozen=True)
class Trace:
    nodes: dict[str, NodeTrace]
    prediction: Array
    """Output's values after its output function."""
    head_formula: Message
    target: Array
    """What they should have been."""
    loss: float
    loss_formula: Message
    rate: float
    loss_after: float | None
    """After each weight has moved by −rate times its gradient. None if it only predicts."""
    companions: int


class Tracer:
    """Follows examples through a network that it compiles once, in a mode with gradients or not.

    In training, BatchNorm would turn a lone row into β whatever its values, and pass no error
    back. So there the example travels with training rows, whose own losses do not count.
    """

    def __init__(
        self,
        survey: Survey,
        weights: Weights,
        dataset: Dataset,
        settings: TrainingSettings,
        mode: Mode,
    ) -> None:
        self.survey, self.weights, self.settings, self.mode = survey, weights, settings, mode
        self.task, self.rng = dataset.signature.task, np.random.default_rng()
        needs_company = mode.gradients and survey.batch_normalised
        company = dataset.train.sample(COMPANIONS if needs_company else 0)
        self.count = 1 + len(company)
        self.gradients = np.zeros_like(weights.flat) if mode.gradients else None
        self.program = program = Program(
            survey, weights, self.count, mode, self.gradients, self.rng
        )
        program.rows[1:] = company.x
        self.objective = Objective(program.space, program.logits, survey, settings, None)
        self.objective.share *= self.count
        self.objective.share[:, 1:] = 0

    def _forward(self, seed: int) -> float:
        reseed(self.rng, seed)
        self.program.forward()
        return self.objective.forward()

    @np.errstate(all="ignore")
    def trace(self, example: Example, seed: int, nodes: Collection[str]) -> Trace:
        """Return the numbers of some nodes. `seed` decides what is dropped."""
        survey, program, flat, rate = self.survey, self.program, self.weights.flat, self.settings.lr
        program.rows[0] = example.x
        self.objective.set_targets(np.stack([example.y] * self.count))
        loss, loss_after, gradients = self._forward(seed), None, {}
        if self.gradients is not None:
            self.objective.backward()
            program.backward()
            gradients = self.weights.named(self.gradients.copy())
        parameters = self.weights.named(before := flat.copy())
        traced = {node_id: self._node(node_id, parameters, gradients) for node_id in nodes}
        prediction = apply_head(survey.head, program.logits.value)[:, 0]
        if self.gradients is not None:
            flat[self.weights.trained] -= rate * self.gradients[self.weights.trained]
            loss_after = self._forward(seed)
            flat[...] = before
        target = example.y
        if self.task == "classification":
            target = np.arange(max(survey.outputs, 2))[-survey.outputs :] == target
        return Trace(
            traced,
            prediction,
            Message(HEADS[survey.head].summary),
            np.array(target, float),
            loss,
            Message(loss_for(self.settings.loss, survey.head, self.task).summary),
            rate,
            loss_after,
            self.count - 1,
        )

    def _node(
        self, node_id: str, parameters: dict[str, Array], gradients: dict[str, Array]
    ) -> NodeTrace:
        outputs, space = self.program.outputs, self.program.space
        stages = [
            _stage(op.words(), op.output, type(op) if isinstance(op, Function) else None)
            for op in space.by_node.get(node_id, [])
            if not op.is_plumbing
        ]
        idle = _START if node_id == INPUT else _UNTOUCHED
        mask = space.taps.get((node_id, "mask"))
        keys = {p.name: f"{node_id}.{p.name}" for p in self.survey.facts[node_id].trained}
        return NodeTrace(
            tuple(_first(outputs[source]) for source in self.survey.design.sources[node_id]),
            tuple(stages or [_stage(idle, outputs[node_id])]),
            _first(mask) == 0 if mask else None,
            {name: parameters[key] for name, key in keys.items()},
            {name: gradients[key] for name, key in keys.items() if gradients},
        )


def reseed(rng: np.random.Generator, seed: int) -> None:
    """Make compiled dropout, which holds on to its generator, draw as from this seed."""
    rng.bit_generator.state = np.random.default_rng(seed).bit_generator.state


def _stage(words: Words, tensor: Tensor, function: type[Function] | None = None) -> Stage:
    error = tensor.grad[:, 0].reshape(tensor.shape).copy() if tensor.wants_grad else None
    return Stage(words, _first(tensor), error, function)


def _first(tensor: Tensor) -> Array:
    return tensor.value[:, 0].reshape(tensor.shape).copy()
