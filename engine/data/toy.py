"""What the generated and the hand-drawn sets share."""

from typing import Annotated

from pydantic import Field

from engine.data.array_inputs import EXTRAS
from engine.data.source import Source
from engine.settings import Hints


class ToySource(Source):
    squares: Annotated[
        bool,
        Field(title="Squares", description="Extra inputs x₁² and x₂², which make circles easy."),
        Hints(advanced=True),
    ] = False
    product: Annotated[
        bool,
        Field(title="Product", description="An extra input x₁x₂, which makes XOR easy."),
        Hints(advanced=True),
    ] = False
    sines: Annotated[
        bool,
        Field(title="Sines", description="Extra inputs sin 6x₁ and sin 6x₂, for what repeats."),
        Hints(advanced=True),
    ] = False

    is_toy = True

    @property
    def extras(self) -> tuple[str, ...]:
        return tuple(name for name in EXTRAS if getattr(self, name))
