"""Broken and healthy set-ups for the findings benchmark. The labels are model-labelled.

The thresholds were set on the first batch. The second was written afterwards; docs/findings.md
gives its figures as first measured.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

import engine
from engine.data.dataset import DataSettings, load_dataset
from engine.data.sources import find_source
from engine.findings import Finding

HEALTHY = "healthy"
SLOW, SMALL, HELD_BACK = "slow learner", "too small", "held back"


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
            HELD_BACK: ("penalties",),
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


VANISHING, EXPLODING = "vanishing-gradients", "exploding-gradients"
TOO_HIGH, TOO_LOW = "learning-rate-too-high", "learning-rate-too-low"

FIRST = [
    case(VANISHING, "template:sigmoid-20", epochs=8),
    case(VANISHING, "template:small-weights-20", epochs=8),
    case(VANISHING, "moons", [16] * 10, activation="sigmoid", optimizer="sgd", lr=0.1, epochs=40),
    case(VANISHING, "wine", [32] * 8, activation="tanh", init="normal", epochs=30),
    case(VANISHING, "digits", [32] * 5, activation="sigmoid", optimizer="sgd", lr=0.1, epochs=15),
    case(VANISHING, "circles", [16, 16], activation="step", epochs=60),
    case(EXPLODING, "template:skips-20", epochs=5),
    case(EXPLODING, "digits", [64] * 8, init="normal", init_scale=1, epochs=8),
    case(EXPLODING, "diabetes", [32] * 5, init="normal", init_scale=1, epochs=20),
    case(EXPLODING, "spiral", [32] * 10, init="normal", init_scale=1, optimizer="sgd", epochs=20),
    case(
        "saturation", "digits", [64] * 4, activation="tanh", init="normal", init_scale=3, epochs=10
    ),
    case("saturation", "spiral", [32] * 3, activation="sigmoid", init="normal", init_scale=10),
    case("dead-units", "moons", [2] * 10, epochs=40, seed=1),
    case("underfitting", "digits", [32] * 3, weight_decay=0.3, epochs=30),
    case("symmetric-weights", "template:zeros", epochs=40),
    case("symmetric-weights", "digits", [32, 32], init="constant", epochs=10),
    case("symmetric-weights", "sine", [16], init="constant", activation="tanh", lr=0.01),
    case("no-nonlinearity", "template:linear", epochs=60),
    case("no-nonlinearity", "circles", [16] * 3, activation="none", epochs=30),
    case("no-nonlinearity", "sine", [32], activation="none", lr=0.01),
    case(TOO_HIGH, "digits", [64, 64], lr=1, epochs=10),
    case(TOO_HIGH, "digits", [64, 64], lr=0.1, epochs=10),
    case(TOO_HIGH, "digits", [64], optimizer="sgd", lr=30, epochs=10),
    case(TOO_HIGH, "spiral", [16, 32, 16], lr=0.5),
    case(TOO_HIGH, "diabetes", [32, 32], optimizer="sgd", lr=1, epochs=20),
    case(TOO_HIGH, "sine", [32, 32], optimizer="momentum", lr=0.5, epochs=40),
    case(TOO_HIGH, "circles", [16, 16], activation="tanh", lr=3, epochs=40),
    case(TOO_LOW, "digits", [64, 64], lr=1e-6, epochs=10),
    case(TOO_LOW, "spiral", [16, 32, 16], lr=1e-5),
    case(TOO_LOW, "iris", [16], optimizer="sgd", lr=1e-4),
    case(TOO_LOW, "digits", [64], optimizer="sgd", lr=1e-3, epochs=10),
    case("overfitting", "diabetes", [128, 128], epochs=200),
    case("overfitting", "noisy:400", [128, 64]),
    case("overfitting", "moons", [64] * 3, noise=0.4, points=150, lr=0.003, epochs=600),
    case("underfitting", "spiral", [2], lr=0.003),
    case("underfitting", "circles", [], lr=0.003),
    case("underfitting", "digits", [2], epochs=30),
    case("underfitting", "digits", [32, 32], dropout=0.9, epochs=20),
    case("underfitting", "template:plain-50", epochs=6),
    case("underfitting", "template:perceptron-xor"),
    case("class-imbalance", "rare:0.03", [16], epochs=15),
    case("class-imbalance", "rare:0.08", [32, 16], epochs=10),
    case("unscaled-inputs", "wine", [32], scale="none", epochs=30),
    case("unscaled-inputs", "diabetes", [32, 32], scale="none", optimizer="sgd", epochs=30),
    case("unscaled-inputs", "spiral", [16, 32, 16], scale="none", radius=1000, lr=0.003),
    case("dense-on-images", "canvas:28", [64], epochs=6),
    case(HEALTHY, "template:spiral", epochs=3000),
    case(HEALTHY, "template:deep", epochs=500),
    case(HEALTHY, "template:perceptron"),
    case(HEALTHY, "template:xor"),
    case(HEALTHY, "template:curve", epochs=300),
    case(HEALTHY, "template:sigmoid-20-residual"),
    case(HEALTHY, "template:relu-20"),
    case(HEALTHY, "template:residual-50", epochs=10),
    case(HEALTHY, "template:batchnorm"),
    case(HEALTHY, "template:huber", epochs=300),
    case(HEALTHY, "template:focal"),
    case(HEALTHY, "template:conv-digits", epochs=8),
    case(HEALTHY, "digits", [128, 64], epochs=60),
    case(HEALTHY, "digits", [128], dropout=0.5, epochs=20),
    case(HEALTHY, "digits", [64], scale="none", epochs=30),
    case(HEALTHY, "digits", [64], activation="sigmoid", optimizer="sgd", lr=0.5, epochs=30),
    case(HEALTHY, "iris"),
    case(HEALTHY, "wine"),
    case(HEALTHY, "cancer"),
    case(HEALTHY, "diabetes"),
    case(HEALTHY, "noisy:2000"),
    case(HEALTHY, "rare:0.05", [16], class_weights="balanced", epochs=15),
    case(HEALTHY, "moons", [8, 8], activation="tanh", lr=0.03, epochs=300),
    case(HEALTHY, "moons", [16, 16], noise=0.3, epochs=100),
    case(HEALTHY, "blobs", [], epochs=200, lr=0.01),
    case(HEALTHY, "circles", [8], optimizer="sgd", lr=0.1),
]

SECOND = [
    case(VANISHING, "cancer", [24] * 14, activation="sigmoid", epochs=15, seed=11),
    case(VANISHING, "sine", [16] * 9, activation="sigmoid", optimizer="momentum", lr=0.01, seed=12),
    case(VANISHING, "iris", [20] * 10, init="normal", init_scale=0.02, seed=13),
    case(VANISHING, "quadrants", [12] * 7, activation="sigmoid", optimizer="sgd", lr=0.05, seed=14),
    case(VANISHING, "digits", [48] * 30, activation="sigmoid", init="he", epochs=4, seed=15),
    case(VANISHING, "diabetes", [32] * 6, activation="gelu", init="normal", epochs=10, seed=16),
    case(EXPLODING, "wine", [48] * 12, init="normal", init_scale=0.5, epochs=20, seed=17),
    case(EXPLODING, "circles", [32] * 25, skip=True, epochs=10, seed=18),
    case(EXPLODING, "cancer", [64] * 4, activation="elu", init="normal", init_scale=2, epochs=5),
    case(EXPLODING, "sine", [24] * 6, init="normal", init_scale=1.5, optimizer="sgd", seed=20),
    case(
        "saturation", "cancer", [32, 32], activation="tanh", init="normal", init_scale=5, epochs=8
    ),
    case(
        "saturation",
        "digits",
        [50] * 2,
        activation="sigmoid",
        init="normal",
        init_scale=8,
        epochs=9,
    ),
    case("saturation", "sine", [24] * 3, activation="tanh", init="normal", init_scale=4, seed=23),
    case("saturation", "iris", [16] * 4, activation="tanh", init="normal", init_scale=2, seed=24),
    case("dead-units", "circles", [2] * 14, epochs=40, seed=25),
    case("dead-units", "wine", [1] * 6, seed=26),
    case("dead-units", "sine", [3] * 20, epochs=40, seed=27),
    case("symmetric-weights", "iris", [12, 12], init="zeros", activation="tanh", seed=28),
    case("symmetric-weights", "spiral", [32] * 3, init="constant", init_scale=0.1, seed=29),
    case("symmetric-weights", "digits", [40], init="zeros", activation="sigmoid", epochs=12),
    case("symmetric-weights", "diabetes", [20], init="zeros", epochs=40, seed=31),
    case("no-nonlinearity", "quadrants", [10, 10], activation="none", seed=32),
    case("no-nonlinearity", "spiral", [32] * 4, activation="none", norm="batch", seed=33),
    case("no-nonlinearity", "xor", [8], activation="none", lr=0.02, epochs=400, seed=34),
    case(TOO_HIGH, "wine", [32] * 3, lr=2, epochs=30, seed=35),
    case(TOO_HIGH, "digits", [96] * 3, optimizer="rmsprop", lr=0.1, epochs=8, seed=36),
    case(TOO_HIGH, "quadrants", [16, 16], optimizer="sgd", lr=20, epochs=30, seed=37),
    case(TOO_HIGH, "diabetes", [64], optimizer="nesterov", lr=0.4, epochs=20, seed=38),
    case(TOO_HIGH, "digits", [64] * 3, optimizer="momentum", lr=0.7, epochs=8, seed=39),
    case(TOO_HIGH, "sine", [32, 32], activation="tanh", optimizer="adamw", lr=0.4, seed=40),
    case(TOO_LOW, "cancer", [32], lr=2e-6, epochs=30, seed=41),
    case(TOO_LOW, "circles", [16, 16], optimizer="sgd", lr=5e-4, epochs=60, seed=42),
    case(TOO_LOW, "sine", [32, 32], optimizer="rmsprop", lr=1e-5, seed=43),
    case(TOO_LOW, "digits", [48] * 3, optimizer="momentum", lr=2e-5, epochs=10, seed=44),
    case(TOO_LOW, "wine", [16], lr=5e-5, epochs=40, seed=45),
    case("overfitting", "noisy:250", [256], epochs=150, seed=46),
    case("overfitting", "diabetes", [96] * 3, lr=0.003, epochs=80, seed=47, split_seed=3),
    case("overfitting", "circles", [96] * 3, noise=0.35, points=200, epochs=800, seed=48),
    case("overfitting", "sine", [128] * 3, noise=0.6, points=60, lr=0.003, epochs=1500, seed=49),
    case("overfitting", "digits", [256, 256], validation=0.45, test=0.5, epochs=300, seed=50),
    case("underfitting", "quadrants", [1], activation="tanh", lr=0.01, seed=51),
    case("underfitting", "sine", [], lr=0.01, seed=52),
    case("underfitting", "spiral", [6], turns=2.5, activation="tanh", lr=0.01, seed=53),
    case("underfitting", "digits", [64, 1, 64], activation="tanh", epochs=20, seed=54),
    case("underfitting", "circles", [16, 16], l2=0.1, activation="tanh", seed=55),
    case("class-imbalance", "rare:0.015", [24], epochs=12, seed=56),
    case("class-imbalance", "rare:0.05", [], lr=0.01, epochs=12, seed=57),
    case("class-imbalance", "rare:0.12", [16, 16], activation="tanh", epochs=12, seed=58),
    case(
        "unscaled-inputs", "cancer", [24, 24], scale="none", activation="tanh", epochs=15, seed=59
    ),
    case("unscaled-inputs", "wine", [16], scale="none", optimizer="sgd", lr=0.01, seed=60),
    case("unscaled-inputs", "spiral", [32, 32], scale="none", radius=0.01, noise=0, lr=0.003),
    case("dense-on-images", "canvas:32", [128, 64], epochs=8, seed=62),
    case("dense-on-images", "canvas:30", [48], activation="tanh", epochs=10, seed=63),
    case(HEALTHY, "template:spiral", epochs=5000, seed=71),
    case(HEALTHY, "template:spiral", epochs=2000, seed=72, split_seed=5),
    case(HEALTHY, "spiral", [32, 32], activation="tanh", lr=0.01, epochs=400, seed=73),
    case(HEALTHY, "spiral", [24] * 3, activation="gelu", optimizer="momentum", lr=0.03, epochs=300),
    case(HEALTHY, "quadrants", [8, 8], lr=0.01, seed=75),
    case(HEALTHY, "circles", [12], activation="sigmoid", lr=0.03, epochs=150, seed=76),
    case(HEALTHY, "circles", [16, 16], noise=0.2, norm="layer", seed=77),
    case(HEALTHY, "moons", [32], optimizer="rmsprop", lr=0.003, epochs=500, seed=78),
    case(HEALTHY, "blobs", [4], noise=0.6, lr=0.01, seed=79),
    case(HEALTHY, "sine", [48, 48], activation="silu", lr=0.01, schedule="cosine", epochs=200),
    case(HEALTHY, "sine", [32, 32], loss="mae", lr=0.003, epochs=300, seed=81),
    case(HEALTHY, "xor", [16], activation="tanh", lr=0.03, epochs=500, seed=82),
    case(HEALTHY, "iris", [16, 16], lr=0.01, seed=83, split_seed=1),
    case(HEALTHY, "iris", seed=84, split_seed=2),
    case(HEALTHY, "wine", [24], optimizer="sgd", lr=0.05, seed=85),
    case(HEALTHY, "cancer", [64, 32], dropout=0.3, epochs=60, seed=86, split_seed=4),
    case(HEALTHY, "cancer", [], lr=0.01, epochs=40, seed=87),
    case(HEALTHY, "diabetes", [16], epochs=60, seed=88),
    case(HEALTHY, "diabetes", seed=89, split_seed=6),
    case(HEALTHY, "digits", [256], optimizer="adamw", weight_decay=0.05, epochs=40, seed=90),
    case(HEALTHY, "digits", [48] * 10, norm="layer", skip=True, epochs=15, seed=91),
    case(HEALTHY, "digits", [96, 96], optimizer="nesterov", lr=0.02, batch_size=8, epochs=8),
    case(HEALTHY, "digits", [64] * 3, schedule="warmup-cosine", lr=0.005, epochs=20, seed=93),
    case(HEALTHY, "digits", [32], conv=[8], norm="batch", epochs=8, seed=94),
    case(HEALTHY, "digits", [128], batch_size=512, lr=0.003, epochs=60, seed=95),
    case(HEALTHY, "noisy:4000", [16], epochs=15, seed=96),
    case(HEALTHY, "rare:0.3", [16], epochs=15, seed=97),
    case(HEALTHY, "rare:0.04", [8], class_weights="balanced", epochs=15, seed=98),
]
