"""The results in plain sentences, which claim no more than was measured."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.decisions.thresholds import Rule
from engine.evaluation.baselines import CONSTANT, LINEAR, TREES
from engine.evaluation.comparison import Standing
from engine.evaluation.evaluation import Evaluation
from engine.evaluation.outcomes import Band, Outcome, Reliability, Share, sought
from engine.messages import Message, sentences
from engine.model import Model
from engine.settling import is_bent
from engine.training.intervals import Interval
from engine.training.metrics import METRICS, figure
from engine.training.scoring import Scores

MOST_TARGETS, FEWEST_FLAGGED = 3, 10


@dataclass(frozen=True)
class Conclusion:
    headline: Message
    details: tuple[Message, ...]
    is_good: bool
    """Whether it clearly beats every simpler model, with nothing known against the score."""

    @property
    def paragraph(self) -> Message:
        return sentences(self.details)


def range_text(name: str, interval: Interval | None) -> Message:
    if not interval:
        return Message("no interval")
    return Message("{low} to {high}", low=figure(name, interval[0]), high=figure(name, interval[1]))


def with_range(name: str, value: float | None, interval: Interval | None) -> Message:
    message = Message("{value} ({range})" if interval else "{value}")
    return message.with_values(value=figure(name, value), range=range_text(name, interval))


def share_text(share: Share) -> Message:
    return with_range("accuracy", *share)


def conclusion(
    evaluation: Evaluation, standings: Sequence[Standing], reliability: Reliability | None
) -> Conclusion:
    """`standings` may lack baselines that are still being fitted."""
    others, details = standings[1:], _doubts(evaluation)
    is_sound = not details
    leads = {other.kind: other.lead for other in others}
    if leads.get(CONSTANT, "ahead") != "ahead":
        details.append(
            Message("That is not clearly better than giving every row the same answer.")
            if leads[CONSTANT] == "level"
            else Message("That is worse than giving every row the same answer.")
        )
    details += _rivals([other for other in others if other.kind != CONSTANT], leads.get(CONSTANT))
    if evaluation.split == "validation" and (chosen := choosing_text(evaluation.model)):
        details.append(chosen)
    if reliability and evaluation.split != "train":
        details.append(trust_text(evaluation.model, reliability))
    is_good = is_sound and CONSTANT in leads and set(leads.values()) == {"ahead"}
    return Conclusion(_headline(evaluation), tuple(details), is_good)


def score_text(name: str, scores: Scores) -> Message:
    ends = scores.get("intervals", {}).get(name)
    message = Message("{metric} {value}, likely {range}" if ends else "{metric} {value}")
    value = figure(name, scores.get(name))
    return message.with_values(
        metric=Message(METRICS[name].label), value=value, range=range_text(name, ends)
    )


def _headline(evaluation: Evaluation) -> Message:
    score, targets = score_text(evaluation.model.metric, evaluation.scores), evaluation.targets
    if len(targets.labels) == 2:
        subject = sought(evaluation.model)
        return Message("Finding {name}: {score}.", name=subject, score=score)
    if len(targets.names) == 1:
        return Message("Predicting {name}: {score}.", name=targets.names[0], score=score)
    names = ", ".join(targets.names[:MOST_TARGETS]) + ", …" * (len(targets.names) > MOST_TARGETS)
    return Message("Predicting {name}, taken together: {score}.", name=names, score=score)


def _doubts(evaluation: Evaluation) -> list[Message]:
    doubts = []
    if evaluation.split == "train":
        doubts.append(Message("It was trained on these rows, so expect less on new ones."))
    elif not evaluation.held_out:
        doubts.append(
            Message("It may have been trained on these rows, so expect less on new ones.")
        )
    cautions = evaluation.dataset.cautions
    if leaks := dict.fromkeys(name for c in cautions if c.kind == "leak" for name in c.columns):
        message = Message("Do not rely on this yet: {names} may give the answer away.")
        doubts.append(message.with_values(names=", ".join(leaks)))
    return doubts


def _rivals(others: Sequence[Standing], against_constant: str | None) -> list[Message]:
    def named(lead: str) -> Message | None:
        names = [_name(other) for other in others if other.lead == lead]
        if len(names) > 1:
            both = Message("{first} or {last}" if lead == "level" else "{first} and {last}")
            return both.with_values(first=names[0], last=names[1])
        return names[0] if names else None

    found = []
    if names := named("behind"):
        found.append(Message("A simpler choice does better: it is behind {names}.", names=names))
    if (names := named("level")) and against_constant == "ahead":
        message = Message("A simpler choice may do as well: it is not clearly ahead of {names}.")
        message = Message("It is not clearly ahead of {names}.") if found else message
        found.append(message.with_values(names=names))
    if (names := named("ahead")) and against_constant == "ahead":
        found.insert(0, Message("It is ahead of {names}.", names=names))
    return found


def _name(other: Standing) -> Message:
    name = {LINEAR: Message("a linear model"), TREES: Message("boosted trees")}[other.kind]
    if other.fitted_rows:
        return Message("{name} (fitted on only {rows:,} rows)", name=name, rows=other.fitted_rows)
    return name


def choosing_text(model: Model) -> Message | None:
    if not (choosing := model.project.choosing):
        return None
    message = Message("The validation score allows for its being chosen among {count} designs.")
    return message.with_values(count=choosing.designs)


def correction_text(model: Model) -> Message | None:
    if not model.decision.calibration:
        return None
    if is_bent(model.project):
        return Message(
            "Class weights or the focal loss had bent its probabilities, so they were corrected."
        )
    return Message("Its probabilities were fitted to the validation rows.")


def trust_text(model: Model, reliability: Reliability) -> Message:
    correction = correction_text(model)
    if reliability.trusted is None:
        verdict = Message("There are too few rows to tell whether its probabilities are true.")
    elif reliability.trusted:
        verdict = Message(
            "They can now be read as they are."
            if correction
            else "Its probabilities can be read as they are."
        )
    else:
        verdict = Message(
            "Its probabilities are typically off by {points:.1f} percentage points.",
            points=100 * reliability.gap,
        )
    return sentences([correction, verdict] if correction else [verdict])


def threshold_text(model: Model) -> Message | None:
    """Say which rows are flagged, if a threshold was chosen."""
    if (threshold := model.decision.threshold) is None or not model.project.threshold:
        return None
    rule = Rule.parse(model.project.threshold)
    message = {
        "probability": Message("Rows are called {name} from a probability of {threshold:.4g}."),
        "recall": Message(
            "Rows are called {name} from a probability of {threshold:.4g}, chosen for a recall "
            "of {percent:.4g}%."
        ),
        "precision": Message(
            "Rows are called {name} from a probability of {threshold:.4g}, chosen to come as "
            "near as can be to a precision of {percent:.4g}%."
        ),
        "top": Message(
            "Rows are called {name} from a probability of {threshold:.4g}, chosen to flag the "
            "top {percent:.4g}%."
        ),
        "cost": Message(
            "Rows are called {name} from a probability of {threshold:.4g}, chosen as cheapest if "
            "a miss costs {value:g} false alarms."
        ),
    }[rule.kind]
    return message.with_values(
        name=sought(model), threshold=threshold, value=rule.value, percent=100 * rule.value
    )


def outcome_text(outcome: Outcome) -> Message:
    if not (count := outcome.found + outcome.false_alarms):
        return Message("None of these rows is flagged.")
    shares = Message(
        "{flagged} of the rows are flagged, with a recall of {recall} and a precision of "
        "{precision}.",
        flagged=figure("accuracy", outcome.flagged.value),
        recall=share_text(outcome.recall),
        precision=share_text(outcome.precision),
    )
    few = Message("That is only {count} of them, too few to rely on.", count=count)
    return sentences([shares, few]) if count < FEWEST_FLAGGED else shares


def band_text(band: Band) -> list[Message]:
    usual = Message(
        "The {level:.0%} interval of {name} is typically {width} wide.",
        level=band.level,
        name=band.name,
        width=figure("mae", float(f"{np.median(band.upper - band.lower):.3g}")),
    )
    if not band.coverage:
        return [usual, Message("There are too few rows to check it on.")]
    held = Message("On rows that did not set it, it holds {share} of the true values.")
    return [usual, held.with_values(share=share_text(band.coverage))]
