"""The record of a run, in bounded memory."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from engine.settings import Settings
from engine.shapes import Array

CAPACITY = 1024


class Curve:
    """Points of (epoch, value). When full it keeps each stretch's extremes, so spikes survive."""

    def __init__(self, points: Array | None = None) -> None:
        self._length = 0 if points is None else len(points)
        self._points = np.zeros((max(CAPACITY, self._length), 2))
        if points is not None:
            self._points[: self._length] = points

    @property
    def points(self) -> Array:
        return self._points[: self._length]

    @property
    def last(self) -> float | None:
        return float(self._points[self._length - 1, 1]) if self._length else None

    def append(self, epoch: float, value: float) -> None:
        if self._length == len(self._points):
            self._thin()
        self._points[self._length] = epoch, value
        self._length += 1

    def cut_after(self, epoch: float) -> None:
        self._length = int(np.searchsorted(self.points[:, 0], epoch, side="right"))

    def _thin(self) -> None:
        epochs, values = self.points.T
        buckets = np.linspace(epochs[0], epochs[-1], CAPACITY // 4).searchsorted(epochs)
        ranked = np.lexsort((values, buckets))
        firsts = np.flatnonzero(np.diff(buckets[ranked], prepend=-1))
        lowest, highest = ranked[firsts], ranked[firsts - 1]
        kept = np.unique(np.concatenate([lowest, highest, [0, self._length - 1]]))
        self._length = len(kept)
        self._points[: self._length] = self._points[kept]


class Change(Settings):
    """A setting that was changed in mid-run."""

    step: int
    epoch: float
    setting: str
    before: float | int | str | None
    after: float | int | str | None


@dataclass
class History:
    train_loss: Curve = field(default_factory=Curve)
    """The mean over the batches since the last point, without penalties."""
    validation_loss: Curve = field(default_factory=Curve)
    validation_score: Curve = field(default_factory=Curve)
    """Accuracy, or R² for regression."""
    changes: list[Change] = field(default_factory=list)

    @property
    def curves(self) -> dict[str, Curve]:
        return {name: value for name, value in vars(self).items() if isinstance(value, Curve)}

    def note_changes(self, old: Settings, new: Settings, step: int, epoch: float) -> None:
        for name, before in old:
            if step and before != (after := getattr(new, name)):
                before, after = (str(v) if isinstance(v, tuple) else v for v in (before, after))
                self.changes.append(
                    Change(step=step, epoch=epoch, setting=name, before=before, after=after)
                )

    def until(self, epoch: float) -> History:
        then = self.copy()
        for curve in then.curves.values():
            curve.cut_after(epoch)
        then.changes = [change for change in self.changes if change.epoch <= epoch]
        return then

    def copy(self) -> History:
        curves = {name: Curve(curve.points) for name, curve in self.curves.items()}
        return History(**curves, changes=list(self.changes))


def mean_history(histories: Sequence[History]) -> History:
    """Average at the points of the longest. A curve that ends sooner keeps its last value."""
    if len(histories) == 1:
        return histories[0]
    means = {}
    for name in histories[0].curves:
        if curves := [points for each in histories if len(points := each.curves[name].points)]:
            epochs = max(curves, key=lambda points: points[-1, 0])[:, 0]
            values = np.mean([np.interp(epochs, *points.T) for points in curves], axis=0)
            means[name] = Curve(np.column_stack([epochs, values]))
    return History(**means, changes=list(histories[0].changes))
