"""One training row going forward node by node, and its error coming back, with the real numbers."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.data.dataset import Dataset
from engine.design.graph import INPUT, Node
from engine.design.survey import Survey
from engine.layers.ends import HEADS, Input
from engine.layers.operation import Tensor, Words
from engine.messages import Message
from engine.network.inference import apply_head
from engine.network.program import Program
from engine.network.weights import Weights
from engine.shapes import Array
from engine.training.batch import Batch
from engine.training.losses import loss_for
from engine.training.settings import TrainingSettings

COMPANIONS = 31
WORKED_TERMS = 4

_START = Words(
    Message(Input.summary), Message("Nothing learns here, so the error goes no further.")
)
_UNTOUCHED = Words(Message("The values pass untouched."), Message("The error goes back unchanged."))


@dataclass(frozen=True)
class Stage:
    """One operation inside a node."""

    formula: Message
    back: Message
    """What the stage does to the error on its way back."""
    values: Array
    """What comes out, in the stage's shape."""
    error: Array | None
    """The loss's gradient with respect to `values`. None before the first layer that learns."""
    drops: bool = False


@dataclass(frozen=True)
class NodeTrace:
    id: str
    inputs: tuple[Array, ...]
    stages: tuple[Stage, ...]
    dropped: Array | None
    """True for each value that dropout silenced."""
    parameters: dict[str, Array]
    """By name, such as weight, bias and norm.weight."""
    gradients: dict[str, Array]

    def worked(self, unit: int) -> str | None:
        """Return one unit's weighted sum as arithmetic, for a layer whose weights are a matrix."""
        weights = self.parameters.get("weight")
        if weights is None or weights.ndim != 2:
            return None
        pairs = zip(weights[unit, :WORKED_TERMS], self.inputs[0].ravel(), strict=False)
        terms = [f"{_number(w)} × {_number(x)}" for w, x in pairs]
        terms += ["…"] * (weights.shape[1] > WORKED_TERMS)
        terms += [_number(self.parameters["bias"][unit])] if "bias" in self.parameters else []
        return f"{' + '.join(terms)} = {self.stages[0].values[unit]:.3g}"

    def worked_back(self, unit: int) -> str | None:
        """Return the gradient of that unit's first weight, as far as this row makes it."""
        error = self.stages[0].error
        if error is None or self.worked(unit) is None:
            return None
        delta, x = float(error[unit]), float(self.inputs[0].flat[0])
        return f"δ × x₁ = {_number(delta)} × {_number(x)} = {delta * x or 0:.3g}"


def _number(value: float) -> str:
    return f"({value:.3g})" if value < 0 else f"{abs(value):.3g}"


@dataclass(frozen=True)
class Trace:
    nodes: tuple[NodeTrace, ...]
    """From Input to Output. Read them backwards, stage by stage, to follow the error."""
    prediction: Array
    """Output's values after its output function."""
    head_formula: Message
    target: Array
    """What they should have been."""
    loss: float
    loss_formula: Message
    note: Message | None


@np.errstate(all="ignore")
def trace(
    survey: Survey,
    arrays: Mapping[str, Array],
    dataset: Dataset,
    settings: TrainingSettings,
    row: int,
    seed: int = 0,
) -> Trace:
    """Follow a training row through one step of training. `seed` decides what is dropped.

    BatchNorm would turn a lone row into β whatever its values, and pass no error back. So where
    there is one, the row travels with others, as it does in training.
    """
    weights, rng = Weights(survey), np.random.default_rng(seed)
    weights.load(arrays)
    count = min(1 + COMPANIONS, len(dataset.train)) if survey.batch_normalised else 1
    rows = (row + np.arange(count) * (len(dataset.train) // count)) % len(dataset.train)
    gradients = np.zeros_like(weights.flat)
    plain = settings.changed(class_weights="none")  # they would only rescale one row's error
    batch = Batch(survey, weights, dataset, plain, count, gradients, rng)
    batch.forward(rows)
    loss = float(batch.objective.loss.losses[:, 0].mean())
    batch.backward()

    reader = _Reader(survey, batch.program, weights, gradients * count, count)
    prediction = apply_head(survey.head, batch.program.logits.value)[:, 0]
    target = dataset.train.y[rows[0]]
    if dataset.signature.task == "classification":
        target = np.eye(max(survey.outputs, 2))[target, -survey.outputs :]
    note = Message(
        "BatchNorm needs a batch, so this row travels with {others} others. The errors and "
        "gradients are those of the sum of their losses.",
        others=count - 1,
    )
    return Trace(
        tuple(reader.node(node) for node in survey.design.order),
        prediction,
        Message(HEADS[survey.head].summary),
        np.array(target),
        loss,
        Message(loss_for(settings.loss, survey.head, dataset.signature.task).summary),
        note if count > 1 else None,
    )


@dataclass(frozen=True)
class _Reader:
    """Picks the first sample's numbers out of a program that has run."""

    survey: Survey
    program: Program
    weights: Weights
    gradients: Array
    batch: int

    def node(self, node: Node) -> NodeTrace:
        outputs, mask = self.program.outputs, self.program.space.taps.get((node.id, "mask"))
        parameters, gradients = self.weights.named(), self.weights.named(self.gradients)
        names = [parameter.name for parameter in self.survey.facts[node.id].trained]
        return NodeTrace(
            node.id,
            tuple(_first(outputs[source]) for source in self.survey.design.sources[node.id]),
            self._stages(node.id),
            _first(mask) == 0 if mask else None,
            {name: parameters[f"{node.id}.{name}"] for name in names},
            {name: gradients[f"{node.id}.{name}"] for name in names},
        )

    def _stages(self, node_id: str) -> tuple[Stage, ...]:
        operations = self.program.space.by_node.get(node_id, [])
        stages = [self._stage(op.words(), op.output) for op in operations if not op.is_plumbing]
        idle = _START if node_id == INPUT else _UNTOUCHED
        return tuple(stages or [self._stage(idle, self.program.outputs[node_id])])

    def _stage(self, words: Words, tensor: Tensor) -> Stage:
        error = tensor.grad[:, 0].reshape(tensor.shape) * self.batch if tensor.wants_grad else None
        return Stage(words.forward, words.backward, _first(tensor), error, words.drops)


def _first(tensor: Tensor) -> Array:
    return tensor.value[:, 0].reshape(tensor.shape).copy()
