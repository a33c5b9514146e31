"""The real sets that come with scikit-learn."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from engine.data.array_features import ArrayFeatures
from engine.data.source import RawData, Source
from engine.messages import Message, Progress
from engine.settings import Choice, Hints, Option
from engine.shapes import Array

BUNDLED = {
    "digits": Option("Digits", "1,797 handwritten digits of 8×8 pixels (Alpaydin and Kaynak)."),
    "iris": Option("Iris", "150 flowers of three species, with 4 measurements (Fisher)."),
    "wine": Option("Wine", "178 wines of three cultivars, with 13 measurements (Forina et al.)."),
    "cancer": Option("Breast cancer", "569 tumours, malignant or benign (Wolberg et al.)."),
    "diabetes": Option("Diabetes", "How far the disease went in 442 patients (Efron et al.)."),
}


def _is_digits(source: Bundled) -> bool:
    return source.name == "digits"


class Bundled(Source):
    kind: Literal["bundled"] = "bundled"
    name: Annotated[str, Choice(BUNDLED)]
    canvas: Annotated[
        int,
        Field(ge=8, le=64, title="Canvas", description="The side of the picture round a digit."),
        Hints(step=4, advanced=True, when=_is_digits),
    ] = 8
    scatter: Annotated[
        int,
        Field(ge=0, le=28, title="Scatter"),
        Field(description="How many pixels a digit may lie from the middle of the canvas."),
        Hints(advanced=True, when=lambda source: _is_digits(source) and source.canvas > 8),
    ] = 0

    @property
    def title(self) -> Message:
        return Message(BUNDLED[self.name].label)

    def load(self, progress: Progress) -> RawData:
        from sklearn import datasets

        if self.name == "digits":
            data = datasets.load_digits()
            return RawData(
                ArrayFeatures(self._placed(data.images)), data.target, "classification", ("digit",)
            )
        if self.name == "diabetes":
            data = datasets.load_diabetes(scaled=False)
            columns = tuple(data.feature_names)
            return RawData(
                ArrayFeatures(data.data, columns), data.target, "regression", ("progression",)
            )
        load = {
            "iris": datasets.load_iris,
            "wine": datasets.load_wine,
            "cancer": datasets.load_breast_cancer,
        }
        data = load[self.name]()
        columns = tuple(str(name) for name in data.feature_names)
        y = data.target_names[data.target]
        return RawData(ArrayFeatures(data.data, columns), y, "classification", ("class",))

    def _placed(self, images: Array) -> Array:
        """Put each image at a random place on the canvas, always the same one, and whole."""
        count, side, _ = images.shape
        middle = (self.canvas - side) // 2
        reach = min(self.scatter, middle)
        corners = middle + np.random.default_rng(0).integers(-reach, reach + 1, (count, 2))
        placed = np.zeros((count, self.canvas, self.canvas), images.dtype)
        for canvas, image, (top, left) in zip(placed, images, corners, strict=True):
            canvas[top : top + side, left : left + side] = image
        return placed
