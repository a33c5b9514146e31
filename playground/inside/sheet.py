"""A unit's arithmetic, set out for each phase of the pass as three columns and some results."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.design.graph import INPUT, OUTPUT
from engine.layers.activations import Function
from engine.probes.observer import Look
from engine.probes.working import Unit, Working, apply_function
from playground.plots.network.drawing import signed
from playground.plots.network.labels import input_name
from playground.plots.network.marks import Phase
from playground.widgets.text import say, tr

Slot = tuple[str, tuple[int, ...]]
"""The key of an array, and an index into it."""


class Term(NamedTuple):
    name: str
    cells: tuple[float | None, float | None, float | None]
    slot: Slot | None = None
    """The weight that the middle cell is, if it can be changed."""
    source: Unit | None = None


@dataclass(frozen=True)
class Sheet:
    headings: tuple[str, str, str]
    signs: tuple[str, str]
    count: int
    term: Callable[[int], Term]
    """There may be very many, so each is made when it is in view."""
    results: tuple[str, ...]
    offsets: tuple[Term, ...] = ()
    kernel: int = 0
    """If the terms are a filter's, its side."""
    reach: float = 1
    """The size of weight that fills half a cell."""
    curve: tuple[type[Function], float] | None = None
    """The activation, and the sum that it is given."""


def sheet_for(look: Look, working: Working, phase: Phase) -> Sheet:
    if phase == "loss":
        return _loss_sheet(look)
    lines, unit, rate = working.lines, working.unit, look.trace.rate
    weights, delta = working.weights, lines[0].error
    if look.trace.loss_after is None:  # the look is still that of a prediction
        phase = "predict"
    sources = look.survey.design.sources[unit.node]

    def cells(x: float | None, w: float, gradient: float | None) -> tuple[float | None, ...]:
        if phase == "backward":
            return x, delta if x is not None else None, gradient
        if phase == "update":
            return w, (change := -rate * (gradient or 0)), w + change
        return x, w, w if x is None else x * w

    def term(name: str, x: float | None, w: float, gradient: float | None, slot: Slot) -> Term:
        first, second, third = cells(x, w, gradient)
        return Term(name, (first, second, third), None if phase in ("backward", "update") else slot)

    def weighted(index: int) -> Term:
        assert weights is not None
        at = tuple(map(int, np.unravel_index(index, weights.shape)))
        gradient = None if working.gradient is None else float(working.gradient[at])
        name, source = ("", None) if working.corner else _input_at(look, sources[0], index)
        slot = (f"{unit.node}.weight", (unit.number, *at))
        made = term(name, float(working.inputs[at]), float(weights[at]), gradient, slot)
        return made._replace(source=source)

    def arriving(index: int) -> Term:
        source, number, value = working.arriving[index]
        title = look.survey.design[sources[source]].title
        return Term(say(title), (None, None, value), source=Unit(sources[source], number))

    def given(index: int) -> Term:
        name, source = _input_at(look, INPUT, index)
        return Term(name, (None, None, float(look.example.x[index])), source=source)

    offsets = []
    for name, (at, value, gradient) in working.offsets.items():
        is_bias = name == "bias" and weights is not None
        title = tr("bias") if is_bias else "γ" if name.endswith("weight") else "β"
        made = term(title, None, value, gradient, (f"{unit.node}.{name}", at))
        offsets.append(
            made if is_bias or not made.slot else made._replace(cells=(None, value, None))
        )
    summed = "∂L/∂w" if working.corner is None else tr("∂L/∂w, all places")
    summed = tr("∂L/∂w, batch") if look.trace.companions else summed
    times = "×" if summed == "∂L/∂w" else ""  # a sum of several such products
    read = tr("input") if working.corner is None else tr("patch")
    headings, signs, results = {
        "backward": ((read, "δ", summed), (times, ""), _backward),
        "update": ((tr("weight"), tr("change"), tr("after")), ("+", "="), _update),
    }.get(phase, ((read, tr("weight (drag it)"), tr("product")), ("×", ""), _forward))
    curves = [(b.function, a.value) for a, b in pairwise(lines) if b.function]
    if lines[0].function:
        curves = [(lines[0].function, working.arriving[0][2])]
    curve = curves[0] if curves and phase != "update" else None
    sheet = Sheet(headings, signs, len(working.arriving), arriving, (), tuple(offsets), curve=curve)
    sheet = replace(sheet, results=tuple(results(look, working, curve)))
    if unit.node == INPUT and unit.pixel is None:
        return replace(sheet, headings=("", "", tr("input")), count=len(look.example.x), term=given)
    if weights is None:
        return (
            sheet if offsets else replace(sheet, headings=("", "", tr("input") * bool(sheet.count)))
        )
    kernel = weights.shape[-1] if working.corner else 0
    largest = float(np.nan_to_num(np.abs(weights).max()))
    usual = min(2, 4 / weights.size**0.5)
    reach = float(2 ** np.ceil(np.log2(max(largest, usual))))  # steady during a drag
    return replace(sheet, count=weights.size, term=weighted, kernel=kernel, reach=reach)


def _input_at(look: Look, source: str, index: int) -> tuple[str, Unit | None]:
    """A pixel is named by its channel, row and column."""
    shape, names = look.survey.facts[source].shape, look.names.get(source)
    if len(shape) == 1:
        return input_name(names[index]) if names else str(index + 1), Unit(source, index)
    return ", ".join(str(n + 1) for n in np.unravel_index(index, shape)[shape[0] == 1 :]), None


Curve = tuple[type[Function], float] | None


def _forward(look: Look, working: Working, curve: Curve) -> list[str]:
    node, results = working.unit.node, []
    skips = look.survey.design[node].layer.skips(look.survey.facts[node].site)
    if node == INPUT:
        return [f"x = {signed(working.lines[0].value)}"]
    for index, line in enumerate(working.lines):
        value = signed(line.value)
        if index == 0 and working.weights is not None:
            results.append(f"z = Σ w x{' + b' * ('bias' in working.offsets)} = {value}")
        elif line.function:
            results.append(f"{'p' if node == OUTPUT else 'a'} = {line.function.name}(z) = {value}")
        elif node == OUTPUT:
            results.append(f"p = {look.survey.head}(z) = {value}")
        elif line.words.drops and working.is_dropped:
            results.append(tr("dropped: a = 0"))
        elif "←" in line.words.forward.template:
            results.append(f"{say(line.words.forward)} = {value}")
        else:  # its words are a sentence, which the caption has
            results.append(f"a + x = {value}" if skips and index else f"a = {value}")
    if node == OUTPUT and not look.portrait.by_class:
        (answers,) = look.encoder.target_scaling.undo(look.trace.prediction[None])
        answer = signed(float(answers[working.unit.number]))
        results += [tr("in the target's units: {value}", value=answer)] * (answer != value)
        if answers[working.unit.number] < look.encoder.targets.floor[working.unit.number]:
            results.append(tr("the target is never negative, so the answer is 0"))
    return results


def _backward(look: Look, working: Working, curve: Curve) -> list[str]:
    errors = [line.error for line in working.lines if line.error is not None]
    if not errors:
        return [tr("No error comes this far.")]
    if working.unit.node == OUTPUT:
        return [f"δ = ∂L/∂z = {signed(errors[0])}"]
    survey = look.survey
    targets = [survey.design[node_id] for node_id in survey.design.targets[working.unit.node]]
    summed = all(n in survey.layers and not n.layer.skips(survey.facts[n.id].site) for n in targets)
    results = [f"∂L/∂a = {'Σ w δ = ' * summed}{signed(errors[-1])}"]
    if curve:
        slope = signed(float(apply_function(curve[0], np.array([curve[1]]))[1][0]))
        results.append(f"g′(z) = {slope}")
        if len(errors) == 2 and working.lines[1].function:
            return [*results, f"δ = {signed(errors[1])} × {slope} = {signed(errors[0])}"]
    if working.is_dropped:
        results.append(tr("dropped: no error passes"))
    return [*results, f"δ = {signed(errors[0])}"] if working.weights is not None else results


def _update(look: Look, working: Working, curve: Curve) -> list[str]:
    trace = look.trace
    return [
        tr("change = −η ∂L/∂w, with η = {rate:g}", rate=trace.rate),
        tr("loss: {before:.4g} → {after:.4g}", before=trace.loss, after=trace.loss_after),
    ]


def _loss_sheet(look: Look) -> Sheet:
    trace, names = look.trace, look.names[OUTPUT]
    delta = trace.nodes[OUTPUT].delta

    def term(index: int) -> Term:
        error = None if delta is None else float(delta[index])
        cells = (float(trace.prediction[index]), float(trace.target[index]), error)
        return Term(names[index], cells, source=Unit(OUTPUT, index))

    results = [f"L = {trace.loss:.4g}"]
    if not look.example.is_row:
        drawn = look.example.place is None
        results.insert(
            0,
            tr("the target is yours to choose")
            if drawn
            else tr("the target is the nearest point's"),
        )
    elif not look.portrait.by_class:
        results.insert(0, tr("in the network's scaled units"))
    headings = (tr("prediction"), tr("target"), "δ = ∂L/∂z")
    return Sheet(headings, ("", ""), len(trace.prediction), term, tuple(results))
