"""Points in a plane that someone has drawn. The project file holds them; a model file does not."""

from collections.abc import Iterable
from math import ceil, hypot
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field

from engine.data.array_features import ArrayFeatures
from engine.data.generated import Generated
from engine.data.source import RawData
from engine.data.split import Division
from engine.data.toy import ToySource
from engine.messages import InputError, Message, Progress, no_progress

MAX_DRAWN_CLASSES = 10
MAX_DRAWN_POINTS = 20_000
MIN_SPLIT_POINTS = 40
"""With fewer, every point that was drawn is trained on."""

Coordinate = Annotated[float, Field(ge=-1e9, le=1e9)]
Point = tuple[Coordinate, Coordinate, Annotated[int, Field(ge=0, lt=MAX_DRAWN_CLASSES)]]


class Drawn(ToySource):
    kind: Literal["drawn"] = "drawn"
    drawing: Annotated[tuple[Point, ...], Field(max_length=MAX_DRAWN_POINTS)] = ()
    """x1, x2 and the class of each point."""

    @classmethod
    def starting_from(cls, source: Generated) -> Drawn:
        raw = source.load(no_progress)
        if raw.task != "classification":
            raise InputError("Points can be drawn only on a set that has classes.")
        points = zip(*raw.x.round(4).T.tolist(), raw.y.tolist(), strict=True)
        return cls.checked(drawing=tuple(points), **dict.fromkeys(source.extras, True))

    def added(self, places: Iterable[tuple[float, float]], label: int) -> Self:
        points = ((round(x1, 4), round(x2, 4), label) for x1, x2 in places)
        return self.changed(drawing=(*self.drawing, *points))

    def erased(self, centre: tuple[float, float], radius: float) -> Self:
        kept = (p for p in self.drawing if hypot(p[0] - centre[0], p[1] - centre[1]) > radius)
        return self.changed(drawing=tuple(kept))

    def without_rows(self) -> Self:
        return self.changed(drawing=())

    @property
    def title(self) -> Message:
        return Message("Drawn points")

    @property
    def reach(self) -> float:
        """Half the side of the sheet. It is round, so that it stays put while points are added."""
        farthest = max((max(abs(x1), abs(x2)) for x1, x2, _ in self.drawing), default=0)
        return max(ceil(4 * farthest) / 4, 1.25)

    def load(self, progress: Progress) -> RawData:
        points = np.array(self.drawing).reshape(-1, 3)
        x, y = points[:, :2], points[:, 2].astype(int)
        if len(np.unique(y)) < 2:
            raise InputError(
                "Draw points of at least two classes on the Prediction plot, or open a project "
                "that has them."
            )
        division = Division("random" if len(y) >= MIN_SPLIT_POINTS else "none")
        features = ArrayFeatures(x, ("x1", "x2"), self.extras)
        return RawData(features, y, "classification", division=division, reach=self.reach)
