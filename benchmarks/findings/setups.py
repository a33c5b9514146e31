"""A broken or healthy set-up, and the finding that it should get. All are model-labelled."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

import engine
from engine.data.dataset import DataSettings, load_dataset
from engine.data.sources import find_source
from engine.findings import Finding

HEALTHY = "healthy"
UNSCALED, SYMMETRIC, LINEAR = "unscaled-inputs", "symmetric-weights", "no-nonlinearity"
SATURATED, DEAD = "saturation", "dead-units"
VANISHING, EXPLODING = "vanishing-gradients", "exploding-gradients"
TOO_HIGH, TOO_LOW = "learning-rate-too-high", "learning-rate-too-low"
RARE, PIXELS = "class-imbalance", "dense-on-images"
OVERFIT, UNDERFIT = "overfitting", "underfitting"
SLOW, SMALL, HELD_BACK = "slow learner", "too small", "held back"
"""Three causes of underfitting."""


@dataclass(frozen=True)
class Setup:
    expected: str
    data: str
    """A built-in set, `template:NAME`, `rare:SHARE`, `noisy:ROWS` or `canvas:SIDE`."""
    hidden: list[int] | None
    settings: dict[str, Any]

    def __str__(self) -> str:
        hidden = self.hidden or []
        widths = f"{hidden[0]}x{len(hidden)}" if len(hidden) > 3 else ",".join(map(str, hidden))
        settings = " ".join(f"{name}={value}" for name, value in self.settings.items())
        return f"{self.data} [{widths}] {settings}"

    def accepts(self, finding: Finding) -> bool:
        """A plateau's label is right only if the trials name that cause."""
        causes = {
            SLOW: ("epochs", "low-rate", "epochs-and-rate"),
            SMALL: ("size",),
            HELD_BACK: ("penalties", "epochs-and-penalties"),
        }
        if self.expected not in causes:
            return finding.kind == self.expected
        is_slow = self.expected == SLOW and finding.kind == TOO_LOW
        return is_slow or finding.cause in causes[self.expected]

    def project(self, folder: Path) -> engine.Project:
        kind, _, detail = self.data.partition(":")
        if kind == "template":
            return engine.template(detail).with_settings(**self.settings)
        data = self.data
        if detail:
            rng = np.random.default_rng(self.settings.get("seed", 0))
            x, y = MADE[kind](rng, float(detail))
            np.savez(data := str(folder / f"{kind}.npz"), x=x, y=y)
        return engine.new_project(data, self.hidden, **self.settings)


def _rare(rng, share):
    """Two overlapping clouds, one of them rare."""
    y = (rng.random(3000) < share).astype(int)
    return rng.normal(size=(3000, 6)) + 0.6 * y[:, None], y


def _noisy(rng, rows):
    """Twenty columns, of which three say something about the class."""
    x = rng.normal(size=(int(rows), 20))
    return x, (x[:, :3].sum(axis=1) + rng.normal(0, 1.5, len(x)) > 0).astype(int)


def _canvas(rng, side):
    """Digits at twice their size, each at a random place on a larger canvas."""
    raw, side = load_dataset(DataSettings(source=find_source("digits"))).raw, int(side)
    x = np.zeros((1200, side, side), np.float32)
    for canvas, digit in zip(x, raw.x, strict=False):
        top, left = rng.integers(0, side - 15, 2)
        canvas[top : top + 16, left : left + 16] = np.kron(digit, np.ones((2, 2)))
    return x, raw.y[: len(x)]


MADE = {"rare": _rare, "noisy": _noisy, "canvas": _canvas}


def case(expected: str, data: str, hidden: list[int] | None = None, **settings: Any) -> Setup:
    return Setup(expected, data, hidden, settings)
