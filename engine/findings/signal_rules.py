"""Faults in how values go forward and gradients come back.

They are judged at the first weights wherever possible. Later on, a small gradient may only mean
that the work is done.
"""

from math import isfinite

from engine.findings import fixes
from engine.findings.case import Case
from engine.findings.finding import Finding, Fix
from engine.layers.activations import LeakyReLU, ReLU, Step, Tanh
from engine.messages import Message
from engine.probes.statistics import Statistics

TINY_GRADIENT, HUGE_GRADIENT = 1e-6, 1e3
WIDE_GAP, SUSPECT_GAP = 4, 2
"""Orders of magnitude between layers. The smaller counts once the network has failed to learn."""
ABSURD_LOSS = 20
MOSTLY_SATURATED = 0.6
MOSTLY_DEAD = 0.75
HIGH_RATE = 10
"""Times the optimiser's usual one."""


def _gradient_evidence(case: Case) -> Message:
    norms = case.start.reading.gradient_norms
    first, last = next(iter(norms)), next(reversed(norms))
    return Message(
        "At the start, the gradient's norm is {early:.2g} in {first} and {late:.2g} in {last}.",
        early=norms[first],
        first=case.title(first),
        late=norms[last],
        last=case.title(last),
    )


def vanishing_gradients(case: Case) -> Finding | None:
    norms = case.start.reading.gradient_norms
    if case.learned or not case.hidden or not all(map(isfinite, norms.values())):
        return None
    if _shares(case.start, "dead", 1):
        return None  # a dead layer passes nothing back, and that has its own finding
    gap = SUSPECT_GAP if case.settled else WIDE_GAP
    floor = max(TINY_GRADIENT, norms[next(reversed(norms))] / 10**gap)
    if norms[case.hidden[0]] >= floor:
        return None
    why, fix = _cause_of_vanishing(case)
    return Finding(
        "vanishing-gradients",
        Message("The gradient vanishes"),
        _gradient_evidence(case),
        why,
        fix,
        tuple(node_id for node_id, norm in norms.items() if norm < floor),
    )


def _cause_of_vanishing(case: Case) -> tuple[Message, Fix | None]:
    flat = Message("A step has no slope, so no gradient reaches the layers before it.")
    if case.trainer.survey.head == "step":
        return flat, fixes.setting(Message("Use an output with a slope"), head="auto")
    if Step in case.activations:
        return flat, fixes.swap_activation([Step.name], Tanh.name)
    why = Message("Each layer shrinks the signal that passes through, until none is left to learn.")
    return why, fixes.steady_signal(case)


def exploding_gradients(case: Case) -> Finding | None:
    norms = case.start.reading.gradient_norms
    layers = tuple(node_id for node_id, norm in norms.items() if not norm < HUGE_GRADIENT)
    # With huge logits a network can pick the right classes, and still be absurdly sure when wrong.
    loss = case.trainer.history.validation_loss.last or 0
    recovered = case.learned and not (case.yardstick.class_counts.size and loss > ABSURD_LOSS)
    if recovered or not layers or not (case.hidden or fixes.has_chosen_scale(case)):
        return None
    return Finding(
        "exploding-gradients",
        Message("The gradient explodes"),
        _gradient_evidence(case),
        Message("Each layer enlarges the signal that passes through, so every step overshoots."),
        fixes.steady_signal(case),
        layers,
    )


def _shares(statistics: Statistics, figure: str, least: float) -> dict[str, float]:
    shares = {node_id: getattr(x, figure) or 0 for node_id, x in statistics.layers.items()}
    return {node_id: share for node_id, share in shares.items() if share >= least}


def saturated_at_start(case: Case) -> Finding | None:
    shares = _shares(case.start, "saturated", MOSTLY_SATURATED)
    return None if case.learned else _saturation(case, shares, fixes.steady_signal(case))


def saturated_by_training(case: Case) -> Finding | None:
    """At an ordinary rate it shows nothing: a layer that is too narrow saturates as well."""
    if not (case.failing and fixes.highest_rate(case) >= HIGH_RATE * fixes.usual_rate(case)):
        return None
    shares = _shares(case.now, "saturated", 1 - 0.15 / case.strictness)
    return _saturation(case, shares, fixes.lower_rate(case))


def _saturation(case: Case, shares: dict[str, float], fix: Fix | None) -> Finding | None:
    if not shares:
        return None
    worst = max(shares, key=shares.__getitem__)
    return Finding(
        "saturation",
        Message("Units are saturated"),
        Message(
            "In {node}, {share:.0%} of the values lie on the flat ends of the activation.",
            node=case.title(worst),
            share=shares[worst],
        ),
        Message("Where the activation is flat its slope is near 0, so little gradient passes."),
        fix,
        tuple(shares),
    )


def dead_units(case: Case) -> Finding | None:
    # A wholly dead layer stops everything, so there is no need to wait and see.
    least = 1 - (1 - MOSTLY_DEAD) / case.strictness if case.failing else 1
    if case.learned or not (shares := _shares(case.now, "dead", least)):
        return None
    worst = max(shares, key=shares.__getitem__)
    return Finding(
        "dead-units",
        Message("Units are dead"),
        Message(
            "In {node}, {share:.0%} of the units give 0 for every row tried.",
            node=case.title(worst),
            share=shares[worst],
        ),
        Message("A ReLU that is never positive has no slope, so nothing can bring it back."),
        fixes.lighter_penalties(case) or fixes.swap_activation([ReLU.name], LeakyReLU.name),
        tuple(shares),
    )
