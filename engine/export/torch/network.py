"""The nn.Module. Its attributes are named after the nodes, so a model file's keys fit it."""

import ast
import re
from textwrap import indent

from engine.design.graph import INPUT, OUTPUT, Node
from engine.design.survey import Survey
from engine.export.flow import Step, runs_of, steps_of, uses_of
from engine.export.torch.answers import outputs_lines
from engine.export.torch.layers import CLASSES, JOINS, MODULES
from engine.shapes import is_image

LINE = 100 - 8
"""The room in a method's body."""

NETWORK = '''
class Network(nn.Module):
    """{size} {gives}"""

    def __init__(self, encoder=None):
        super().__init__()
        self.encoder = encoder
{modules}

    def forward(self, rows):
        return self.layers(self.encode(rows).to(self.output.weight.device))

    def encode(self, rows):
        """With no encoder, the rows must be scaled already, and shaped (N, {shape})."""
        return self.encoder(rows) if self.encoder else torch.as_tensor(rows).float()

    def layers(self, x):
{calls}

    def outputs(self, rows):
{outputs}
'''


def _number(node: Node) -> int | None:
    numbered = re.fullmatch(rf"{node.layer.kind}([1-9]\d*)", node.id)
    return int(numbered[1]) if numbered else None


def attribute(node: Node) -> str:
    """An id that was typed into a file could be a keyword, or a name that nn.Module uses."""
    return node.id if node.id == OUTPUT or _number(node) else f"node_{node.id}"


def _loop(run: list[Step]) -> tuple[str, str]:
    """Return the head of a loop over a run, and the expression that names a module in it."""
    numbers = [number for step in run if (number := _number(step.node))]
    if len(numbers) < len(run):
        return f"for name in {[attribute(step.node) for step in run]}:".replace("'", '"'), "name"
    counted = range(numbers[0], numbers[-1] + 1)
    in_order = len(counted) == len(numbers) and list(counted) == numbers
    return f"for n in {counted if in_order else numbers}:", f'f"{run[0].node.layer.kind}{{n}}"'


def _assignment(target: str, call: str, room: int) -> str:
    """Put the call's arguments on lines of their own if they do not fit on one."""
    if len(line := f"{target} = {call}") <= room:
        return line
    parsed = ast.parse(call, mode="eval").body
    assert isinstance(parsed, ast.Call)
    sizes = ", ".join(ast.unparse(size) for size in parsed.args)
    options = (ast.get_source_segment(call, option) for option in parsed.keywords)
    arguments = "".join(f"    {argument},\n" for argument in (sizes, *options))
    return f"{target} = {ast.unparse(parsed.func)}(\n{arguments})"


def _modules(run: list[Step]) -> list[str]:
    node = run[0].node
    if node.layer.kind in JOINS:
        return []
    module = MODULES[node.layer.kind](node.layer, run[0].facts)
    if len(run) == 1:
        return [_assignment(f"self.{attribute(node)}", module, LINE)]
    head, name = _loop(run)
    layer = indent(_assignment("layer", module, LINE - 4), "    ")
    return [head, layer, f"    self.add_module({name}, layer)"]


def _call(step: Step, values: dict[str, str]) -> str:
    layer, flattens = step.node.layer, not is_image(step.facts.shape)
    flattens &= layer.kind != "pool"
    parts = [
        values[source] + ".flatten(1)" * (flattens and is_image(shape))
        for source, shape in zip(step.sources, step.facts.site.inputs, strict=True)
    ]
    if layer.kind in JOINS:
        return JOINS[layer.kind](parts)
    # The perceptron rule trains the last layer alone.
    detach = ".detach()" * (getattr(layer, "head", "") == "step")
    return f"self.{attribute(step.node)}({parts[0]}{detach})"


def _calls(steps: list[Step], runs: list[list[Step]]) -> list[str]:
    """A value is called x, unless it is needed after the next step too."""
    uses = uses_of(steps)

    def is_kept(node_id: str, following: list[list[Step]]) -> bool:
        return uses[node_id] != sum(run[0].sources.count(node_id) for run in following)

    kept = is_kept(INPUT, runs[:1])
    values, lines = {INPUT: "inputs" if kept else "x"}, ["inputs = x"] * kept
    for index, run in enumerate(runs):
        last = run[-1].node
        kept = is_kept(last.id, runs[index + 1 : index + 2])
        value = values[last.id] = attribute(last) if kept else "x"
        if last.id == OUTPUT:
            return [*lines, f"return {_call(run[0], values)}"]
        if len(run) == 1:
            lines.append(f"{value} = {_call(run[0], values)}")
            continue
        head, name = _loop(run)
        if (source := values[run[0].sources[0]]) != value:
            lines.append(f"{value} = {source}")
        lines += [head, f"    {value} = self.get_submodule({name})({value})"]
    raise AssertionError("a sound design has an Output")


def network_class(survey: Survey, is_member: bool = False) -> str:
    assert survey.signature
    steps = steps_of(survey)
    runs = runs_of(steps)
    modules = "\n".join(line for run in runs for line in _modules(run))
    classifies = survey.signature.task == "classification"
    return NETWORK.format(
        size="One member." if is_member else f"{survey.parameters:,} parameters.",
        gives="Raw rows go in, and "
        + ("logits" if classifies else "scaled targets")
        + " come out.",
        shape=", ".join(map(str, survey.signature.input_shape)),
        modules=indent(modules, " " * 8),
        calls=indent("\n".join(_calls(steps, runs)), " " * 8),
        outputs=indent("\n".join(outputs_lines(survey)), " " * 8),
    )


def helper_classes(code: str) -> list[str]:
    """Return the classes that some networks need, and that PyTorch lacks."""
    needed = {"Block", *re.findall(r"(?<![\w.])(\w+)\(", code)}
    return [helper for name, helper in CLASSES.items() if name in needed]
