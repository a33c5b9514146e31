"""Small sets made from a formula, in one or two dimensions, so that all of them can be seen."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from engine.data.array_features import ArrayFeatures
from engine.data.source import RawData
from engine.data.split import Division
from engine.data.toy import ToySource
from engine.messages import Message, Progress
from engine.settings import Choice, Hints, Kind, registry
from engine.shapes import Array, Task


class Pattern(Kind):
    task: ClassVar[Task] = "classification"
    noise: ClassVar[float] = 0.05
    """The noise that it starts with."""

    def __init__(self, settings: Generated, rng: np.random.Generator, count: int) -> None:
        self.settings, self.rng, self.count = settings, rng, count
        self.labels = np.arange(self.count) % 2

    def points(self) -> tuple[Array, Array]:
        """Return x and y, free of noise."""
        raise NotImplementedError

    def polar(self, radius: Array, angle: Array) -> Array:
        return np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=1)


class Xor(Pattern):
    name, label = "xor", "XOR"
    summary = "The four points that no straight line can separate."
    noise = 0

    def points(self) -> tuple[Array, Array]:
        return np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])


class Quadrants(Pattern):
    name, label = "quadrants", "Quadrants"
    summary = "XOR as a cloud: opposite corners share a class."
    noise = 0.02

    def points(self) -> tuple[Array, Array]:
        x = self.rng.uniform(0.06, 1, (self.count, 2)) * self.rng.choice([-1, 1], (self.count, 1))
        x[:, 1] *= 1 - 2 * self.labels
        return x, self.labels


class Circles(Pattern):
    name, label = "circles", "Circles"
    summary = "A disc inside a ring."

    def points(self) -> tuple[Array, Array]:
        spread = self.rng.random(self.count)
        radius = np.where(self.labels, 0.75 + 0.25 * spread, 0.45 * np.sqrt(spread))
        return self.polar(radius, self.rng.uniform(0, 2 * np.pi, self.count)), self.labels


class Spiral(Pattern):
    name, label = "spiral", "Spiral"
    summary = "Two arms wound round each other. A deep network follows them sooner."
    noise = 0.02

    def points(self) -> tuple[Array, Array]:
        # The square root spaces points evenly along an arm, where they would crowd the centre.
        along = np.sqrt((np.arange(self.count) // 2 + 1) / ((self.count + 1) // 2))
        angle = 2 * np.pi * self.settings.turns * along + np.pi * self.labels
        return self.polar(self.settings.radius * along, angle), self.labels


class Moons(Pattern):
    name, label = "moons", "Moons"
    summary = "Two crescents hooked into each other."
    noise = 0.08

    def points(self) -> tuple[Array, Array]:
        arc = self.polar(np.full(self.count, 0.67), self.rng.uniform(0, np.pi, self.count))
        return (arc - [0.33, 0.17]) * (1 - 2 * self.labels)[:, None], self.labels


class Blobs(Pattern):
    name, label = "blobs", "Blobs"
    summary = "Two clusters that a straight line separates."
    noise = 0.18

    def points(self) -> tuple[Array, Array]:
        return np.outer(self.labels - 0.5, [1, 1]), self.labels


class SineWave(Pattern):
    name, label = "sine", "Sine"
    summary = "A curve to fit: one number in, one number out."
    task = "regression"
    noise = 0.1

    def points(self) -> tuple[Array, Array]:
        x = self.rng.uniform(-1, 1, (self.count, 1))
        return x, np.sin(2 * np.pi * x[:, 0])


class Sawtooth(Pattern):
    name, label = "sawtooth", "Sawtooth"
    summary = "Eight teeth: a curve that is easy to build by folding, and hard to learn."
    task = "regression"
    noise = 0

    def points(self) -> tuple[Array, Array]:
        x = self.rng.uniform(-1, 1, (self.count, 1))
        return x, 1 - 2 * np.abs((8 * x[:, 0]) % 2 - 1)


PATTERNS: dict[str, type[Pattern]] = registry(
    Circles, Quadrants, Spiral, Blobs, Moons, Xor, SineWave, Sawtooth
)


def _is_sampled(source: Generated) -> bool:
    return source.name != Xor.name


def _is_spiral(source: Generated) -> bool:
    return source.name == Spiral.name


def _has_sampled_classes(source: Generated) -> bool:
    return _is_sampled(source) and PATTERNS[source.name].task == "classification"


class Generated(ToySource):
    kind: Literal["generated"] = "generated"
    name: Annotated[str, Choice(PATTERNS)] = Spiral.name
    noise: Annotated[
        float,
        Field(ge=0, le=2, title="Noise", description="The standard deviation of the scatter."),
        Field(default_factory=lambda fields: PATTERNS[fields["name"]].noise),
        Hints(step=0.02, when=_is_sampled),
    ]
    points: Annotated[
        int,
        Field(ge=10, le=100_000, title="Points", description="How many rows to generate."),
        Hints(step=100, when=_is_sampled),
    ] = 500
    outliers: Annotated[
        float,
        Field(ge=0, le=0.5, title="Outliers"),
        Field(description="The share of points with the wrong class, or far above the curve."),
        Hints(step=0.02, advanced=True, when=_is_sampled),
    ] = 0.0
    imbalance: Annotated[
        float,
        Field(ge=1, le=1000, title="Imbalance"),
        Field(description="How many points the first class has for each of the second."),
        Hints(presets=(1, 2, 5, 10, 20, 50), advanced=True, when=_has_sampled_classes),
    ] = 1.0
    turns: Annotated[
        float,
        Field(ge=0.25, le=10, title="Turns", description="How often each arm goes round."),
        Hints(step=0.25, advanced=True, when=_is_spiral),
    ] = 1.75
    radius: Annotated[
        float,
        Field(ge=0.01, le=1e6, title="Radius", description="How far the arms reach."),
        Hints(presets=(0.1, 1, 10, 100), advanced=True, when=_is_spiral),
    ] = 1.0
    seed: Annotated[
        int,
        Field(ge=0, le=2**31 - 1, title="Data seed", description="Another seed, other points."),
        Hints(advanced=True, when=_is_sampled),
    ] = 0

    @property
    def title(self) -> Message:
        return Message(PATTERNS[self.name].label)

    def load(self, progress: Progress) -> RawData:
        rng = np.random.default_rng(self.seed)
        task = PATTERNS[self.name].task
        x, y = self._points(rng)
        if _is_sampled(self):
            noisy = y if task == "regression" else x
            noisy += rng.normal(0, self.noise, noisy.shape)
            odd = rng.choice(len(y), round(self.outliers * len(y)), replace=False)
            y[odd] = y[odd] + rng.uniform(3, 6, len(odd)) if task == "regression" else 1 - y[odd]
        columns = ("x1", "x2")[: x.shape[1]]
        division = Division("random" if _is_sampled(self) else "none")
        return RawData(ArrayFeatures(x, columns, self.extras), y, task, division=division)

    def _points(self, rng: np.random.Generator) -> tuple[Array, Array]:
        pattern = PATTERNS[self.name]
        if self.imbalance == 1 or not _has_sampled_classes(self):
            return pattern(self, rng, self.points).points()
        rare = max(1, round(self.points / (1 + self.imbalance)))
        common = max(self.points - rare, rare)
        x, y = pattern(self, rng, 2 * common).points()
        dropped = rng.choice(np.flatnonzero(y), common - rare, replace=False)
        return np.delete(x, dropped, axis=0), np.delete(y, dropped)
