import numpy as np
import pytest

from engine.findings import FindingsMonitor
from engine.layers.operation import Mode
from engine.probes.histograms import BINS, Histograms
from engine.probes.instrument import Watcher, WeightsCopy
from engine.probes.layers import LayerProbe
from engine.probes.observer import Observer, Query
from engine.probes.statistics import LayerStatistics
from engine.probes.timeline import CAPACITY, TimelineRecorder
from engine.training.optimisers import OPTIMISERS

EVERYTHING = [LayerProbe, LayerStatistics, TimelineRecorder, FindingsMonitor, WeightsCopy]


def test_histograms_cope_with_nan_constants_and_narrow_or_huge_ranges():
    narrow = np.linspace(0.969, 0.971, 64)
    rows = [[np.nan] * 64, [1e8] * 64, narrow, [np.nan, np.inf, 1, 2] * 16, [-3e38, 3e38] * 32]
    histograms = Histograms.of(np.array(rows, np.float32))
    assert histograms.shares.sum(axis=1) == pytest.approx([0, 1, 1, 0.5, 1])
    assert histograms.low[1] == histograms.high[1] == 1e8
    assert np.count_nonzero(histograms.shares[2]) == BINS
    assert (histograms.low[3], histograms.high[3]) == (1, 2)
    assert np.isfinite([histograms.low, histograms.high]).all()


def test_watching_changes_no_weight(trainer_for):
    settings = {"norm": "batch", "dropout": 0.3, "clip": 1, "schedule": "cosine", "epochs": 3}
    alone, watched = (trainer_for("moons", [8, 8], **settings) for _ in range(2))
    alone.run()
    watcher, data = Watcher(watched), watched.dataset
    while not watched.stopped:
        watcher.snapshot(EVERYTHING)
        arrays = watched.weights.named()
        query = Query(mode=Mode(dropout=True, batch_statistics=True), learns=True, scores=True)
        Observer(watched.survey, data, watched.settings).look(arrays, query)
        watched.step()
    np.testing.assert_array_equal(alone.weights.flat, watched.weights.flat)


def test_all_instruments_share_one_pass(trainer_for, monkeypatch):
    watcher = Watcher(trainer_for("moons", [8]))
    watcher.snapshot(EVERYTHING)
    watcher.trainer.step()
    passes, read = [], LayerProbe.read
    monkeypatch.setattr(LayerProbe, "read", lambda self: passes.append(self) or read(self))
    watcher.snapshot(EVERYTHING)
    assert len(passes) == 1


def test_figures_before_training_match_plain_numpy(trainer_for):
    trainer = trainer_for("iris", [6], activation="tanh", init="normal", init_scale=2)
    statistics, weights = Watcher(trainer).read(LayerStatistics), trainer.weights.named()
    z = trainer.dataset.train.x @ weights["dense1.weight"].T
    figures = statistics.layers["dense1"]
    assert figures.activation_std == pytest.approx(np.tanh(z).std(), rel=1e-5)
    assert figures.saturated == pytest.approx(np.mean(np.abs(np.tanh(z)) > 0.95))
    assert figures.dead is None
    assert statistics.histograms["preactivations"].high[0] == pytest.approx(z.max())
    assert statistics.histograms["weights"].low[0] == weights["dense1.weight"].min()
    for quantity, histograms in statistics.histograms.items():
        assert len(statistics.ids(quantity)) == len(histograms.shares) == 2


@pytest.mark.parametrize("optimizer", OPTIMISERS)
def test_update_ratio_is_the_next_step(trainer_for, optimizer):
    trainer = trainer_for("iris", [6], optimizer=optimizer, lr=0.01, batch_size=200, clip=0.5)
    trainer.run(lambda: trainer.steps < 5)
    foretold = Watcher(trainer).read(LayerStatistics).layers["dense1"].update_ratio
    before = trainer.weights.named()["dense1.weight"].copy()
    trainer.step()
    moved = np.linalg.norm(trainer.weights.named()["dense1.weight"] - before)
    assert foretold == pytest.approx(moved / np.linalg.norm(before), rel=1e-3)


def test_timeline_is_bounded_and_even(trainer_for):
    trainer = trainer_for("xor", [4], epochs=1500)
    watcher = Watcher(trainer)
    while not trainer.stopped:
        watcher.read(TimelineRecorder)
        trainer.step()
    watcher = Watcher(trainer, watcher.snapshot([]).readings)  # as when undo brings a run back
    timeline = watcher.read(TimelineRecorder)
    steps = [frame.step for frame in timeline.frames]
    assert (len(steps), steps[0], steps[-1]) == (CAPACITY, 0, 1500)
    assert np.diff(steps).max() < 3 * 1500 / CAPACITY
    assert timeline.map_of("gradient_norm").shape == (2, CAPACITY)
    assert abs(timeline.at(700).epoch - 700) < 25


def test_a_hurried_timeline_still_has_a_frame_for_each_doubling(trainer_for, monkeypatch):
    monkeypatch.setattr(TimelineRecorder, "time_share", 1e-12)
    trainer = trainer_for("moons", [8], epochs=None)
    watcher = Watcher(trainer)
    while trainer.steps < 200:
        timeline = watcher.snapshot([TimelineRecorder], hurried=True).reading(TimelineRecorder)
        trainer.step()
    assert [frame.step for frame in timeline.frames] == [0, 21, 43, 87, 175]


def test_a_late_divergence_leaves_the_timeline_intact(trainer_for):
    trainer = trainer_for("sine", [8, 8], optimizer="sgd", lr=0.05, activation="leaky-relu")
    watcher = Watcher(trainer)
    while trainer.epoch < 5:
        trainer.step()
        before = watcher.read(TimelineRecorder)
    trainer.apply(trainer.settings.changed(lr=100))
    while not trainer.stopped:
        trainer.step()
        after = watcher.snapshot(EVERYTHING).reading(TimelineRecorder)
    assert trainer.stopped == "diverged"
    assert [id(frame) for frame in after.frames] == [id(frame) for frame in before.frames]
    assert np.isfinite(after.map_of("gradient_norm")).all()
