"""The tables that the window and the report share. Each starts with its headings."""

from collections.abc import Mapping, Sequence

from engine.evaluation.conclusion import with_range
from engine.evaluation.outcomes import Flagging
from engine.messages import Message
from engine.training.metrics import METRICS
from engine.training.scoring import Scores

Cells = Sequence[Sequence[Message | str]]


def score_cell(name: str, scores: Scores) -> Message:
    return with_range(name, scores.get(name), scores.get("intervals", {}).get(name))


def score_table(columns: Mapping[Message, Scores]) -> Cells:
    """A column for each set of rows, and a line for each metric of each target."""
    first = next(iter(columns.values()))
    lines: list[list[Message | str]] = [["", *columns]]
    for target in first.get("targets", [None]):
        own = [scores.get("targets", {}).get(target, scores) for scores in columns.values()]
        for name in (name for name in METRICS if name in first):
            title = Message(METRICS[name].label)
            if target is not None:
                title = Message("{place}: {reason}", place=target, reason=title)
            lines.append([title, *(score_cell(name, scores) for scores in own)])
    return lines


def outcome_table(flagging: Flagging) -> Cells:
    outcome = flagging.outcome
    return [
        ["", Message("Flagged"), Message("Not flagged")],
        [flagging.name, f"{outcome.found:,}", f"{outcome.missed:,}"],
        [Message("the others"), f"{outcome.false_alarms:,}", f"{outcome.passed:,}"],
    ]
