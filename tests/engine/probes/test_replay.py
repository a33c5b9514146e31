import numpy as np
import pytest

import engine
from engine.findings import FindingsMonitor
from engine.probes.instrument import Watcher, WeightsCopy
from engine.probes.replay import MAX_FRAMES, Replay, ReplayRecorder
from engine.probes.replay_arrays import SAVED_BYTES
from engine.probes.statistics import LayerStatistics
from engine.runs.past import Past, model_at
from engine.runs.run import Run
from engine.runs.work_file import Work, companion_of, load_work, save_work
from engine.storage import read_arrays, write_arrays
from tests.engine.toys import dataset_of


def recorded(project, **limit):
    run = Run(project, dataset_of(project.data))
    recorder = ReplayRecorder(run.trainer, Replay(), **limit)
    run.after_step = recorder.after_step
    return run, recorder


def train_to(run, step):
    run.train(lambda: run.trainer.steps < step)


def moons(hidden=(6,), **settings):
    return engine.new_project("moons", list(hidden), **{"epochs": None} | settings)


def test_a_long_run_keeps_a_bounded_replay_that_is_dense_early_and_has_no_holes():
    run, recorder = recorded(moons([2]))
    train_to(run, 8000)
    steps = np.array([frame.step for frame in recorder.replay.frames])
    assert len(steps) == MAX_FRAMES and steps[0] == 0 and steps[-1] > 0.98 * 8000
    assert np.diff(steps).max() < 0.02 * 8000
    assert (steps < 800).sum() > MAX_FRAMES / 5


@pytest.mark.parametrize("room", [0, 1, 2, 5])
def test_the_bytes_are_bounded_and_few_frames_are_seldom_taken(room):
    trainer = recorded(moons())[0].trainer
    size = trainer.weights.flat.nbytes + trainer.optimiser.memory.nbytes
    run, recorder = recorded(moons(), most_bytes=room * size)
    seen = set()
    run.train(lambda: seen.update(recorder.replay.frames) or run.trainer.steps < 500)
    assert recorder.replay.bytes <= room * size
    assert len(recorder.replay.frames) == room and len(seen) < 25


def test_a_divergence_cuts_the_replay_where_the_run_went_back():
    run, recorder = recorded(moons(optimizer="sgd"))
    train_to(run, 30)
    run.trainer.weights.flat[0] = np.nan
    run.train()
    assert run.trainer.divergence and run.trainer.steps < 30
    assert recorder.replay.frames[-1].step == run.trainer.steps


def test_the_past_reads_as_the_run_did_then_and_changes_nothing():
    project, wanted = moons([6, 6]), [LayerStatistics, WeightsCopy, FindingsMonitor]
    (run, recorder), plain = recorded(project), Run(project, dataset_of(project.data))
    then = {}
    for step in (17, 40):
        train_to(run, step)
        then[step] = Watcher(run.trainer).snapshot(wanted)
    train_to(plain, 50), train_to(run, 50)
    for each in (run, plain):
        each.apply(project.with_settings(lr=0.1, optimizer="sgd"))
        train_to(each, 90)

    past = Past(run)
    for step in (40, 17):
        frame = recorder.replay.at(then[step].epoch)
        again = past.watcher(frame).snapshot(wanted)
        assert again.is_past and again.weights == then[step].weights
        assert again.best_epoch == then[step].best_epoch
        assert again.reading(LayerStatistics).layers == then[step].reading(LayerStatistics).layers
        assert again.reading(FindingsMonitor) == then[step].reading(FindingsMonitor)
        for name, curve in again.history.curves.items():
            np.testing.assert_array_equal(curve.points, then[step].history.curves[name].points)
        model = model_at(run, [frame])
        assert (model.run.weights_step, model.project) == (step, project)
        np.testing.assert_equal(dict(model.single.arrays), then[step].reading(WeightsCopy))

    train_to(run, 120), train_to(plain, 120)
    np.testing.assert_array_equal(run.trainer.weights.flat, plain.trainer.weights.flat)


def saved(tmp_path, hidden, steps):
    run, recorder = recorded(moons(hidden))
    train_to(run, steps)
    save_work(
        Work(run.project, run.model(), replays=[recorder.replay]), file := tmp_path / "a.mlp.json"
    )
    return file, recorder.replay


def test_it_is_saved_with_the_work(tmp_path):
    file, replay = saved(tmp_path, [6], 30)
    for frame, read in zip(replay.frames, load_work(file).replays[0].frames, strict=True):
        np.testing.assert_equal(vars(frame.weights), vars(read.weights))
        np.testing.assert_array_equal(frame.optimiser, read.optimiser)
        assert frame.optimiser_steps == read.optimiser_steps


def test_a_large_network_is_saved_with_fewer_frames(tmp_path):
    file, replay = saved(tmp_path, [400, 400], 15)
    assert SAVED_BYTES / 2 < load_work(file).replays[0].bytes <= SAVED_BYTES < replay.bytes


@pytest.mark.parametrize("name", ["counts", "figures", "weights", "optimiser"])
@pytest.mark.parametrize(
    "damage",
    [lambda a: a[1:], lambda a: a[:, 1:], lambda a: a.astype(str), lambda a: a.ravel()[0], None],
)
def test_a_damaged_replay_is_refused(tmp_path, name, damage):
    file, _ = saved(tmp_path, [3], 5)
    arrays = read_arrays(companion_of(file))
    key = next(key for key in arrays if key.endswith(f"replay.{name}"))
    whole = arrays.pop(key)
    write_arrays(companion_of(file), arrays | ({key: damage(whole)} if damage else {}))
    assert "damaged" in str(load_work(file).loss)
