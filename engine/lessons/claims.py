"""A claim compares a measured quantity with another, or with a number."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from math import isfinite
from typing import Annotated, Self

import numpy as np
from pydantic import AfterValidator, Field, model_validator

from engine.lessons.measures import MEASURES
from engine.lessons.outcome import Outcome
from engine.messages import Message
from engine.settings import Settings

NAME = r"[a-z][a-z0-9_]*"
PLACEHOLDER = re.compile(rf"\{{({NAME}\.{NAME})\}}")

Values = Mapping[str, float]
"""By quantity: a run's name and a measure, such as deep.accuracy."""


def known_measure(name: str) -> str:
    if name not in MEASURES:
        raise ValueError(
            Message(
                "there is no measure called {name}. There are: {choices}",
                name=name,
                choices=", ".join(MEASURES),
            )
        )
    return name


def run_of(quantity: str) -> str:
    return quantity.partition(".")[0]


def measure_of(quantity: str) -> str:
    return known_measure(quantity.partition(".")[2])


def _is_quantity(quantity: str) -> str:
    measure_of(quantity)
    return quantity


Quantity = Annotated[str, Field(pattern=rf"^{NAME}\.{NAME}$"), AfterValidator(_is_quantity)]


class Claim(Settings):
    """`of` is at least, at most, or about `times` × the other side."""

    of: Quantity
    at_least: float | Quantity | None = None
    at_most: float | Quantity | None = None
    about: float | Quantity | None = None
    times: float = 1
    margin: Annotated[float, Field(ge=0)] = 0
    """How far `at_least` and `at_most` must be passed, or how far `about` may be missed."""

    @model_validator(mode="after")
    def _compares_once(self) -> Self:
        if [self.at_least, self.at_most, self.about].count(None) != 2:
            raise ValueError("give exactly one of at_least, at_most and about")
        return self

    @property
    def other(self) -> float | str:
        return next(side for side in (self.at_least, self.at_most, self.about) if side is not None)

    @property
    def sign(self) -> str:
        return "≥" if self.at_least is not None else "≤" if self.at_most is not None else "≈"

    @property
    def quantities(self) -> list[str]:
        return [side for side in (self.of, self.other) if isinstance(side, str)]

    def bound(self, values: Values) -> float:
        other = values[self.other] if isinstance(self.other, str) else self.other
        return self.times * other + {"≥": self.margin, "≤": -self.margin, "≈": 0}[self.sign]

    def holds(self, values: Values) -> bool:
        excess = values[self.of] - self.bound(values)
        verdicts = {"≥": excess >= 0, "≤": excess <= 0, "≈": abs(excess) <= self.margin}
        return isfinite(excess) and verdicts[self.sign]

    def __str__(self) -> str:
        times = "" if self.times == 1 else f"{self.times:g} × "
        other = self.other if isinstance(self.other, str) else f"{self.other:,.10g}"
        slack = {"≥": "+", "≤": "−", "≈": "±"}[self.sign]
        margin = f" {slack} {self.margin:g}" if self.margin else ""
        return f"{self.of} {self.sign} {times}{other}{margin}"


def measure(name: str, outcome: Outcome, quantities: Iterable[str]) -> dict[str, float]:
    """Return those of the quantities that belong to the run of that name."""
    return {q: MEASURES[measure_of(q)].of(outcome) for q in quantities if run_of(q) == name}


def medians(name: str, outcomes: Sequence[Outcome], quantities: Collection[str]) -> Values:
    """The same over several seeds."""
    by_seed = [measure(name, outcome, quantities) for outcome in outcomes]
    return {q: float(np.median([values[q] for values in by_seed])) for q in by_seed[0]}


def shown(quantity: str, value: float) -> str:
    return MEASURES[measure_of(quantity)].text(value)


def fill(text: str, values: Values) -> str:
    """Put measured numbers in place of each {run.measure}."""
    return PLACEHOLDER.sub(lambda found: shown(found[1], values[found[1]]), text)
