"""From a sketch, with one step for each operation, to a design as a person would draw it."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from engine.data.array_inputs import ArrayInputs
from engine.data.dataset import DataSettings
from engine.data.encoder import Encoder
from engine.data.scaling import Scaling
from engine.data.source import MAX_CLASSES, ShapeOnly
from engine.data.targets import Targets
from engine.design.graph import INPUT, MAX_NODES, OUTPUT, TOO_MANY_NODES, Design, Node, Wire
from engine.files.onnx_import.sketch import Scaled, Sketch, Softmax, Step, UnsupportedError, Value
from engine.layers import Activation, Dense, Dropout, Gain, Norm, Output
from engine.layers.block import Block
from engine.member import Member, RunRecord
from engine.memory import require_memory
from engine.messages import InputError
from engine.project import Project
from engine.shapes import Array, is_image, shape_text, size
from engine.training.history import History

STEPS_A_NODE = 5
TRAINED_ELSEWHERE = RunRecord(
    weights="latest",
    weights_step=0,
    weights_epoch=0,
    steps=0,
    epochs=0,
    stopped="epochs",
    train_seconds=0,
    threads=1,
    data_fingerprint="",
    test_held_out=False,
    from_elsewhere=True,
)


@dataclass
class _Ending:
    """What follows the last sums."""

    last: Step
    head: str = "auto"
    scaling: Scaling | None = None
    never_negative: bool = False


def assembled(sketch: Sketch, answer: Value) -> Member:
    if answer.column or (is_image(answer.shape) and size(answer.shape[1:]) > 1):
        raise InputError(
            "It gives {shape} values for a row, and a design ends in a flat list.",
            shape=shape_text(answer.shape),
        )
    if len(_needed(sketch.steps, answer.step)) > STEPS_A_NODE * MAX_NODES:
        raise InputError(TOO_MANY_NODES)
    ending = _ending(answer.step, answer.is_class)
    output = Step((size(ending.last.shape),), [ending.last], Output(head=ending.head, bias=False))
    steps = _needed([*sketch.steps, output], output)
    input_scaling = _take_input_scaling(steps)
    _merge(steps)
    design, arrays = _design(steps)
    inputs = ArrayInputs.checked(shape=sketch.input.shape, columns=sketch.columns)
    targets = _targets(sketch, ending, output.shape[0], answer)
    unscaled = Scaling(np.zeros(len(targets.names)), np.ones(len(targets.names)))
    source = ShapeOnly.checked(input=inputs.shape, outputs=output.shape[0], task=targets.task)
    data = DataSettings(source=source)
    encoder = Encoder(inputs, input_scaling, targets, ending.scaling or unscaled)
    member = Member(
        Project(data=data, design=design), encoder, arrays, History(), TRAINED_ELSEWHERE
    )
    if problems := [problem for problem in member.survey.problems if problem.blocking]:
        raise InputError(problems[0].message)
    require_memory(4 * member.survey.buffered_values)
    inverses = (1 / each.scale for each in (input_scaling, encoder.target_scaling))
    numbers = [member.weights.flat, *encoder.arrays.values(), *inverses]
    if not all(np.isfinite(array).all() for array in numbers):
        raise InputError("Some of its weights are not finite.")
    return replace(member, arrays=member.weights.named())


def _needed(steps: list[Step], last: Step) -> list[Step]:
    needed = {last}
    for step in reversed(steps):
        needed.update(step.sources if step in needed else ())
    return [step for step in steps if step in needed]


def _activation(step: Step) -> str | None:
    return step.layer.activation if isinstance(step.layer, Activation) else None


def _by_channel(step: Step) -> tuple[Array, Array] | None:
    """Return a Scaled's gain and shift, if they are the same all over each channel."""
    gain, shift = (array.reshape(len(array), -1) for array in step.arrays.values())
    is_even = (gain == gain[:, :1]).all() and (shift == shift[:, :1]).all()
    return (gain[:, 0].astype(float), shift[:, 0].astype(float)) if is_even else None


def _stretch(step: Step) -> tuple[Array, Array] | None:
    """As `_by_channel`, if an encoder's Scaling could do the same."""
    found = _by_channel(step) if isinstance(step, Scaled) else None
    return found if found and (found[0] > 0).all() else None


def _ending(last: Step, picks_class: bool) -> _Ending:
    if isinstance(last, Softmax) or (picks_class and _activation(last) != "sigmoid"):
        if last.shape == (1,):
            raise UnsupportedError(operation=last.operation)
        return _Ending(last.sources[0] if isinstance(last, Softmax) else last, "softmax")
    has_floor = _activation(last) == "relu" and bool(_stretch(last.sources[0]))
    ending = _Ending(last.sources[0] if has_floor else last, never_negative=has_floor)
    while len(ending.last.shape) == 1 and (found := _stretch(ending.last)):
        (gain, shift), after = found, ending.scaling or Scaling(np.zeros(1), np.ones(1))
        ending.scaling = Scaling(after.mean + after.scale * shift, after.scale * gain)
        ending.last = ending.last.sources[0]
    if _activation(ending.last) == "sigmoid":
        ending.last, ending.head = ending.last.sources[0], "sigmoid"
    return ending


def _targets(sketch: Sketch, ending: _Ending, units: int, answer: Value) -> Targets:
    """Bare sums may be quantities or logits. They are given as they are, until data tells."""
    is_plain = ending.scaling is None
    if ending.head == "softmax" or (ending.head == "sigmoid" and units == 1 and is_plain):
        labels = sketch.labels or tuple(range(max(units, 2)))
        if not len(labels) == len({*labels}) == max(units, 2):
            raise ValueError("the labels do not fit the outputs")
        return Targets.checked(task="classification", names=("y",), labels=labels)
    if answer.is_class:
        raise UnsupportedError(operation="ArgMax")
    if answer.shape == (2,) != (units,):
        raise UnsupportedError(operation="Concat")
    names = ("y",) if units == 1 else tuple(f"y{n + 1}" for n in range(units))
    return Targets(task="regression", names=names, never_negative=(ending.never_negative,) * units)


def _take_input_scaling(steps: list[Step]) -> Scaling:
    """A scaler before the first layer becomes the encoder's, so that training leaves it alone."""
    mean, scale = np.zeros(steps[0].shape[0]), np.ones(steps[0].shape[0])
    while sum(steps[0] in step.sources for step in steps) == 1 and (found := _stretch(steps[1])):
        scale = scale / found[0]
        mean = mean - found[1] * scale
        _absorb(steps, steps[1], into=steps[0])
    return Scaling(mean, scale)


def _absorb(steps: list[Step], step: Step, into: Step) -> None:
    steps.remove(step)
    for later in steps:
        if step in later.sources:
            later.sources = [into if source is step else source for source in later.sources]


def _merge(steps: list[Step]) -> None:
    """Put each step into the one before it, wherever one node can be both."""
    uses = Counter(source for step in steps for source in step.sources)
    for step in steps[1:]:
        before = step.sources[0]
        if uses[before] == 1 and _merged(before, step):
            uses[before] = uses[step]
            _absorb(steps, step, into=before)
        elif isinstance(step.layer, Output):
            _pass_on(step)
    for step in [each for each in reversed(steps) if each.layer is None]:
        after = [later for later in steps if step in later.sources]
        if isinstance(step, Scaled) and all(isinstance(a.layer, Dense | Output) for a in after):
            for later in after:
                _scale_inputs(later, step)
            _absorb(steps, step, into=step.sources[0])
        elif isinstance(step, Scaled) and not step.arrays["shift"].any():
            step.layer, step.arrays = Gain(), {"weight": step.arrays["gain"]}
        else:
            raise UnsupportedError(operation=step.operation)


def _merged(before: Step, step: Step) -> bool:
    block, layer = before.layer, step.layer
    if not isinstance(block, Block) or block.dropout:
        return False
    is_bent, is_linear = block.activation != "none", block.activation == block.norm == "none"
    if isinstance(layer, Output) and isinstance(block, Dense) and is_linear:
        before.layer = layer.changed(bias=block.bias)
    elif isinstance(layer, Norm) and is_linear:
        before.layer = block.changed(norm=layer.norm)
        before.arrays = before.arrays | {f"norm.{k}": array for k, array in step.arrays.items()}
    elif isinstance(layer, Activation) and not is_bent and layer.activation != "none":
        before.layer = block.changed(activation=layer.activation)
    elif isinstance(layer, Dropout):
        before.layer = block.changed(dropout=layer.dropout)
    elif isinstance(step, Scaled) and is_linear and (found := _by_channel(step)):
        (gain, shift), weight = found, before.arrays["weight"]
        _set_weights(before, (weight.T * gain).T, before.arrays.get("bias", 0) * gain + shift)
    else:
        return False
    return True


def _set_weights(step: Step, weight: Array, bias: Array) -> None:
    assert step.layer
    has_bias = "bias" in step.arrays or bool(bias.any())
    step.layer = step.layer.changed(bias=has_bias)
    step.arrays = step.arrays | {"weight": weight} | ({"bias": bias} if has_bias else {})


def _scale_inputs(dense: Step, scaled: Step) -> None:
    """W (gain · x + shift) + b = (W · gain) x + (W shift + b)."""
    weight, (gain, shift) = dense.arrays["weight"], map(np.ravel, scaled.arrays.values())
    _set_weights(dense, weight * gain, dense.arrays.get("bias", 0) + weight @ shift)


def _pass_on(output: Step) -> None:
    """Every design ends in a dense layer. Where the file does not, that one changes nothing."""
    if output.shape[0] > MAX_CLASSES:
        raise InputError(
            "It gives {shape} values for a row, and does not end in a dense layer.",
            shape=output.shape[0],
        )
    output.arrays = {"weight": np.eye(output.shape[0], dtype=np.float32)}


def _design(steps: list[Step]) -> tuple[Design, dict[str, Array]]:
    ids: dict[Step, str] = {}
    nodes, numbers = [], {step.layer.kind: count(1) for step in steps if step.layer}
    for step in steps:
        assert step.layer
        kind = step.layer.kind
        ids[step] = kind if kind in (INPUT, OUTPUT) else f"{kind}{next(numbers[kind])}"
        nodes.append(Node(id=ids[step], layer=step.layer))
    wires = [Wire(ids[source], ids[step]) for step in steps for source in step.sources]
    arrays = {f"{ids[s]}.{name}": array for s in steps for name, array in s.arrays.items()}
    return Design.checked(nodes=nodes, wires=wires), arrays
