"""The network beside the baselines, on the same rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.decisions.decision import Decision
from engine.decisions.thresholds import Rule
from engine.evaluation.baselines import CONSTANT, Baseline
from engine.evaluation.evaluation import Evaluation
from engine.messages import Message
from engine.shapes import Array
from engine.training.answered import likeliest
from engine.training.intervals import Estimate, Interval
from engine.training.metrics import METRICS, Marked, measured
from engine.training.objective import class_weights

Lead = Literal["ahead", "level", "behind"]
NETWORK = "network"


@dataclass(frozen=True)
class Standing:
    kind: str
    label: Message
    value: float
    interval: Interval | None
    lead: Lead = "level"
    """Where the network stands against it, by the 95% interval of their difference."""
    fitted_rows: int | None = None


@np.errstate(all="ignore")
def standings(
    evaluation: Evaluation, baselines: Sequence[Baseline], name: str | None = None
) -> list[Standing]:
    """The network comes first. `name` is a metric, by default the one that the model leads with."""
    name, answered = name or evaluation.model.metric, evaluation.answered
    metric, units, bias = METRICS[name], answered.units, answered.bias
    own = measured(name, evaluation.marked, bias)
    found = [Standing(NETWORK, Message("Network"), own.value, metric.ends(own, units, bias))]
    for baseline in baselines:
        other = metric.measure(_marked(baseline, evaluation))
        if baseline.kind == CONSTANT and metric is METRICS["roc_auc"]:
            other = Estimate(0.5, 0 * other.influence)  # its folds differ, but by nothing learned
        error, reach = own.less(other).spread(units)
        gap = metric.sign * (own.value - other.value)
        lead: Lead = "level"
        if gap > (reach + bias.flattery) * error:
            lead = "ahead"
        elif gap + reach * error + metric.gain(own.value, bias) < 0:
            lead = "behind"
        ends = metric.ends(other, units) if other.influence.any() or other.rests_on else None
        found.append(
            Standing(baseline.kind, baseline.label, other.value, ends, lead, baseline.fitted_rows)
        )
    return found


def _marked(baseline: Baseline, evaluation: Evaluation) -> Marked:
    """A baseline follows the network's threshold rule, or leans as its class weights do."""
    answered, dataset = baseline.answers[evaluation.split], evaluation.dataset
    if not answered.classifies or baseline.kind == CONSTANT:
        return answered.marked(positive=evaluation.positive)
    project, positive = evaluation.model.project, evaluation.positive
    if project.threshold and evaluation.model.decision.threshold is not None:
        chosen_on = baseline.answers[dataset.selection_split]
        decision = Decision(positive=positive).following(Rule.parse(project.threshold), chosen_on)
        return answered.marked(decision.classes(answered.outputs), positive)
    weights = class_weights(project.training, dataset)
    return answered.marked(
        likeliest(answered.outputs * (1 if weights is None else weights)), positive
    )


def shown_range(name: str, compared: Sequence[Standing]) -> Interval:
    """Return the ends of an axis. It leaves off a guess that is far behind all the others."""

    def span(some: Sequence[Standing]) -> Array:
        ends = np.array([end for each in some for end in each.interval or [each.value]])
        ends = ends[np.isfinite(ends)]
        return np.array([ends.min(), ends.max()] if len(ends) else [0.0, 1.0])

    near, whole = span([each for each in compared if each.kind != CONSTANT]), span(compared)
    low, high = whole if np.ptp(whole) < 2.5 * np.ptp(near) or not np.ptp(near) else near
    room = 0.15 * (high - low) or 0.01
    return low - room, min(high + room, 1 + room / 3) if METRICS[name].sign > 0 else high + room
