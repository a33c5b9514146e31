"""Bringing a lesson file of format 1 up to the present format."""

from contextlib import suppress
from typing import Any

Table = dict[str, Any]

ALONE: dict[str, Table] = {
    "live": {"screen": "build"},
    "layers": {"screen": "build", "views": ["layers"]},
    "budget": {"screen": "build", "views": ["budget"]},
    "code": {"screen": "build", "views": ["code"]},
    "neurons": {"screen": "inside"},
    "diagram": {"screen": "inside"},
    "steps": {"screen": "inside", "play": "forward"},
    "results": {"screen": "results"},
    "runs": {"screen": "compare"},
}
"""Where each of format 1's tabs has gone."""
SIDE_BY_SIDE: dict[str, Table] = {
    "live": {"screen": "compare", "views": ["prediction", "loss", "gradients"]},
    "layers": {"screen": "compare", "views": ["activations", "gradients"]},
    "neurons": {"screen": "compare", "views": ["network"]},
}
"""The same, for a step with several runs."""


def migrated(content: Table) -> Table:
    """Nothing has been validated yet. What is malformed is passed on for validation to refuse."""
    if content.get("format") != 1:
        return content
    steps = content.get("steps")
    for step in steps if isinstance(steps, list) else ():
        with suppress(KeyError, TypeError, AttributeError):
            _place_the_tab(step)
        with suppress(KeyError, TypeError, AttributeError):
            _join_hint_and_solution(step["challenge"])
    return content | {"format": 2}


def _place_the_tab(step: Table) -> None:
    tab, experiment = step.get("tab", "live"), step.get("experiment", {})
    places = ALONE | SIDE_BY_SIDE if len(experiment.get("runs", ())) > 1 else ALONE
    step |= places[tab]
    step.pop("tab", None)
    experiment.setdefault("seeds", 1)  # so that its text quotes the numbers that it did


def _join_hint_and_solution(challenge: Table) -> None:
    text = {"text": challenge["hint"]} if "hint" in challenge else {}
    challenge["hints"] = [challenge["solution"] | text]
    del challenge["solution"]
    challenge.pop("hint", None)
