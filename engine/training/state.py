"""All that a trainer needs in order to go on as if it had never stopped."""

from dataclasses import dataclass
from math import inf
from typing import Annotated, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, NonNegativeInt

from engine.settings import Settings
from engine.shapes import Array

Stop = Literal["epochs", "early", "diverged", "interrupted"]
GRAVEST_STOP_FIRST = ("diverged", "interrupted", "epochs", "early")
Count = Annotated[int, Field(ge=0, lt=2**53)]
Word = Annotated[int, Field(ge=0, lt=2**128)]


class WeightsId(NamedTuple):
    """Names one set of a run's weights. Whatever is measured on them carries it."""

    which: Literal["latest", "best"]
    step: int
    epoch: float
    revision: int = 0
    """Tells apart weights of the same step, since a run can go back and take it again."""


@dataclass(frozen=True)
class Checkpoint:
    flat: Array
    step: int
    epoch: float
    loss: float = inf
    score: float | None = None
    """The loss, and the accuracy or R², on the validation rows, if they were measured."""


class RandomState(Settings):
    """Of one of NumPy's PCG64 generators."""

    state: dict[Literal["state", "inc"], Word] = Field(min_length=2)
    has_uint32: Annotated[int, Field(ge=0, le=1)]
    uinteger: Annotated[int, Field(ge=0, lt=2**32)]

    @classmethod
    def of(cls, rng: np.random.Generator) -> Self:
        return cls(**{name: rng.bit_generator.state[name] for name in cls.model_fields})

    def put_into(self, rng: np.random.Generator) -> None:
        rng.bit_generator.state = {"bit_generator": "PCG64", **self.model_dump()}


class Counters(Settings, extra="ignore"):
    """Some saved runs also name their cores, on which no result depends."""

    epochs: Count
    cursor: Count
    """How many rows of the present epoch have been used."""
    stale_epochs: Count
    loss_sum: float
    summed_rows: Count
    optimiser_steps: Count
    generators: Annotated[tuple[RandomState, ...], Field(min_length=1, max_length=256)]
    divergence: tuple[NonNegativeInt, str] | None = None
    """The step at which the numbers stopped being finite, and the node."""


@dataclass(frozen=True)
class TrainerState:
    counters: Counters
    latest: Checkpoint
    best: Checkpoint
    safe: Checkpoint
    """The end of the last epoch, which a diverging run goes back to."""
    optimiser: Array
    """Its averages, as (memories, parameters)."""
    order: Array
    """Of the training rows in the present epoch."""
    explorer: Array | None = None
    """The weights that the optimiser moves, if the network is their average."""
