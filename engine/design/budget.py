"""Scaling a design to a number of parameters, so that wide and deep can be compared fairly."""

from bisect import bisect_right

from engine.design import edits
from engine.design.graph import Design
from engine.design.survey import Survey
from engine.layers.block import MAX_WIDTH
from engine.messages import InputError
from engine.shapes import Signature


def fit_to_budget(design: Design, signature: Signature, budget: int) -> Design:
    """Return the widest version within `budget`. Widths keep their ratios."""
    widths = {n.id: width for n in design.nodes if (width := edits.width_of(n)) and not n.bypassed}
    if not widths:
        raise InputError("There is no hidden layer to widen or narrow.")
    if _is_broken(design, signature):
        raise InputError("Repair the design first: its parameters cannot all be counted.")
    widest = max(widths.values())

    def scaled(to: int) -> Design:
        return edits.resize(design, {i: max(1, round(w * to / widest)) for i, w in widths.items()})

    def count(to: int) -> int:
        return Survey(scaled(to), signature).parameters

    best = bisect_right(range(1, min(budget, MAX_WIDTH) + 1), budget, key=count)
    if best == 0:
        raise InputError(
            "Even at width 1 this design has {count:,} parameters, more than {budget:,}.",
            count=count(1),
            budget=budget,
        )
    if _is_broken(fitted := scaled(best), signature):
        raise InputError("The widths cannot be scaled together: an Add would get unequal inputs.")
    return fitted


def _is_broken(design: Design, signature: Signature) -> bool:
    return any(problem.blocking for problem in Survey(design, signature).problems)
