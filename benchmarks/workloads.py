"""The networks that speed is measured on, with random data of the right shape."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

import engine


@dataclass(frozen=True)
class Workload:
    inputs: tuple[int, ...]
    """As in a data file: features, or height, width and channels."""
    hidden: tuple[int, ...]
    classes: int
    batch: int
    settings: dict[str, Any] = field(default_factory=dict)
    conv: tuple[int, ...] = ()
    batches: int = 128

    @property
    def flat_inputs(self) -> int:
        """How many values reach the first dense layer."""
        if not self.conv:
            return self.inputs[0]
        return self.conv[-1] * (self.inputs[0] // 2 ** len(self.conv)) ** 2

    def project(self, folder: Path, **settings: Any) -> engine.Project:
        """Write the data. Its classes follow from the inputs, so there is something to learn."""
        rng = np.random.default_rng(0)
        x = rng.standard_normal((self.batch * self.batches, *self.inputs), np.float32)
        flat = x.reshape(len(x), -1)
        y = (flat @ rng.standard_normal((flat.shape[1], self.classes), np.float32)).argmax(axis=1)
        path = folder / f"data-{len(list(folder.iterdir()))}.npz"
        np.savez(path, x=x, y=y)
        given = {"batch_size": self.batch, "epochs": None, "validation": 0, "test": 0}
        return engine.new_project(path, self.hidden, self.conv, **given | self.settings | settings)


WORKLOADS = {
    "tiny": Workload((2,), (8, 8), 2, 32, {"activation": "tanh"}),
    "tabular": Workload((32,), (128, 64, 32), 2, 64, {"dropout": 0.2}),
    "deep": Workload((64,), (64,) * 19, 10, 64, {"norm": "batch", "skip": True}),
    "wide": Workload((784,), (256,), 10, 128),
    "clicks": Workload((2000,), (128, 64, 32), 2, 256, batches=64),
    "conv": Workload((32, 32, 3), (), 10, 64, conv=(16, 32), batches=32),
}
UNTUNED = {
    "single-rows": Workload((5,), (24,), 3, 1, {"optimizer": "momentum"}, batches=2048),
    "odd-sizes": Workload((57,), (200, 90, 33), 7, 100, {"dropout": 0.1}),
    "big-batch": Workload((20,), (96, 96), 2, 1024, {"optimizer": "momentum"}, batches=32),
    "small-images": Workload((28, 28, 1), (50,), 10, 32, conv=(8, 24), batches=64),
}
PLAIN_20 = Workload((64,), (64,) * 19, 10, 64)
