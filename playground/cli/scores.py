"""Printing scores with their intervals."""

from collections.abc import Mapping

from engine.evaluation.conclusion import correction_text, threshold_text
from engine.model import Model
from engine.training.metrics import METRICS, figure
from engine.training.scoring import Scores
from playground.cli.output import print_table


def print_scores(model: Model, by_rows: Mapping[str, Scores]) -> None:
    """Print a column for each set of rows, and a line for each metric, the leading one first."""
    first = next(iter(by_rows.values()))
    names = [name for name in dict.fromkeys((model.metric, *METRICS, "loss")) if name in first]
    lines = [
        (name.replace("_", " "), *(_cell(s, name, rows) for rows, s in by_rows.items()))
        for name in names
    ]
    for target in first.get("targets", ()):
        own = {rows: s.get("targets", {}).get(target, {}) for rows, s in by_rows.items()}
        lines += [
            (f"{target}: {name}", *(_cell(s, name, rows) for rows, s in own.items()))
            for name in names[:-1]
        ]
    print_table(("", *by_rows), lines)
    print("\nIn brackets: 95% intervals.")
    if "targets" in first:
        print(f"The lines that name no target take {', '.join(first['targets'])} together.")
    for message in filter(None, (correction_text(model), threshold_text(model))):
        print(message)


def _cell(scores: Scores, name: str, rows: str) -> str:
    """Training rows say little of new ones, so their intervals are not worth the room."""
    text, ends = figure(name, scores.get(name)), scores.get("intervals", {}).get(name)
    if not ends or rows == "train":
        return text
    return f"{text} [{figure(name, ends[0])}, {figure(name, ends[1])}]"
