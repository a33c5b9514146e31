"""Keeps the small histograms and the health marks on the nodes up to date."""

from time import perf_counter

import numpy as np
from PySide6.QtCore import QObject

from engine.design.graph import INPUT
from engine.findings import FindingsMonitor
from engine.probes.histograms import Histograms
from engine.probes.layers import LayerProbe
from engine.shapes import Array
from playground.build.editor.node_item import BARS
from playground.build.editor.scene import Scene
from playground.state.training import Training

BAR_COUNT = 16
SECONDS_A_NODE = 0.05
"""Repainting a node is costly, so in training each takes its turn."""


def _heights(shares: Array) -> list[tuple[int, ...]]:
    """The square root keeps a tail visible beside a ReLU's spike at zero."""
    bars = np.sqrt(shares.reshape(len(shares), BAR_COUNT, -1).sum(axis=2))
    bars *= BARS.height() / np.maximum(bars.max(axis=1, keepdims=True), 1e-9)
    return [tuple(row) for row in np.maximum(bars.round(), 1).astype(int).tolist()]


class Badges(QObject):
    def __init__(self, scene: Scene, training: Training) -> None:
        super().__init__(scene)
        self.scene, self.training = scene, training
        self._due = 0.0
        self._flagged: object = None
        self._dataset: object = None
        self._input: tuple[int, ...] = ()
        training.want(self, [LayerProbe, FindingsMonitor])
        training.snapshot_changed.connect(self._refresh)

    def _refresh(self) -> None:
        snapshot = self.training.snapshot
        diagnosis = snapshot.reading(FindingsMonitor) if snapshot else None
        flagged = [(f.layers, f.severity) for f in diagnosis.warnings] if diagnosis else None
        waits = self.training.playing and snapshot and perf_counter() < self._due
        if waits and flagged == self._flagged:
            return
        self._flagged = flagged
        self._due = perf_counter() + SECONDS_A_NODE * len(self.scene.nodes)
        if self.training.is_imminent:
            return  # a new reading is a moment away, and clearing first would flicker
        reading = snapshot.reading(LayerProbe) if snapshot else None
        bars = (
            dict(zip(reading.ids, _heights(reading.activations.shares), strict=True))
            if reading
            else {}
        )
        bars[INPUT] = self._input_bars()
        for node_id, item in self.scene.nodes.items():
            health = diagnosis.health(node_id) if diagnosis else None
            if health in ("good", "note"):  # only a measured layer is called good
                health = "good" if reading and node_id in reading.ids else None
            item.change(health=health)
            if item.detailed:
                item.change(bars=bars.get(node_id, ()))
            else:
                item.bars = bars.get(node_id, ())

    def _input_bars(self) -> tuple[int, ...]:
        if (dataset := self.scene.document.fold) is not self._dataset:
            self._dataset, self._input = dataset, ()
            if dataset:
                rows = dataset.train.sample(max(8, 4096 // dataset.train.x.shape[1])).x
                (self._input,) = _heights(Histograms.of(rows.reshape(1, -1)).shares)
        return self._input
