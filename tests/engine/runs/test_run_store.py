from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import engine
from engine.probes.instrument import Watcher
from engine.probes.layers import LayerProbe
from engine.runs.store import RunStore
from tests.engine.toys import model_of


@pytest.fixture(scope="module")
def model():
    return engine.train(engine.new_project("moons", [4], epochs=2))


def names(store):
    return [run.name for run in store.runs()]


def test_a_run_survives_a_restart(tmp_path, trainer_for):
    np.savez(data := tmp_path / "data.npz", x=np.eye(40), y=np.arange(40) % 2)
    project = engine.new_project(data, [4], epochs=2)
    (trainer := trainer_for(project)).run()
    model, reading = model_of(project, trainer), Watcher(trainer).read(LayerProbe)
    added = RunStore(tmp_path / "runs").add(model, "first", reading)

    store = RunStore(tmp_path / "runs")
    assert store.runs() == [added]
    loaded, layers = store.load(added.id), store.layers(added.id)
    assert loaded.project == added.project == project
    np.testing.assert_array_equal(loaded.single.weights.flat, trainer.weights.flat)
    np.testing.assert_array_equal(loaded.history.train_loss.points, model.history.train_loss.points)
    assert (layers.ids, layers.dead) == (reading.ids, reading.dead)
    assert layers.gradient_norms == reading.gradient_norms
    np.testing.assert_array_equal(layers.activations.shares, reading.activations.shares)


def test_rename_keep_and_delete(tmp_path, model):
    store = RunStore(tmp_path)
    run = store.add(model, "first")
    store.keep(run.id)
    store.keep(run.id)
    store.rename(run.id, " ../best  so far ")
    assert [(r.name, r.kept) for r in store.runs()] == [("../best so far", True)]
    assert store.layers(run.id) is None
    store.delete(run.id)
    assert not list(tmp_path.rglob("*.*"))
    for gone in (run.id, ".."):
        with pytest.raises(engine.InputError, match="no longer there"):
            store.delete(gone)


def test_the_caps_remove_the_oldest_but_never_a_kept_run(tmp_path, model):
    first = RunStore(tmp_path).add(model, "0")
    store = RunStore(tmp_path, max_bytes=int(2.5 * first.bytes))
    store.keep(first.id)
    for name in "1234":
        store.add(model, name)
    assert names(store) == ["4", "3", "0"]
    RunStore(tmp_path, max_runs=1).add(model, "5")
    assert names(store) == ["5", "0"]
    RunStore(tmp_path, max_bytes=1).add(model, "6")
    assert names(store) == ["6", "0"]


def test_damage_costs_one_run_only(tmp_path, model):
    store = RunStore(tmp_path)
    a, b, c = (store.add(model, name) for name in "abc")
    (tmp_path / "recent" / a.id / "run.json").write_text("{")
    (tmp_path / "recent" / b.id / "model.npz").write_text("junk")
    (tmp_path / "recent" / c.id / "layers.npz").write_text("junk")
    (tmp_path / "recent" / "notes.txt").write_text("mine")
    assert names(store) == ["c", "b"]  # listing reads no weights
    with pytest.raises(engine.InputError, match="damaged"):
        store.load(b.id)
    assert store.layers(c.id) is None
    RunStore(tmp_path, max_runs=1).add(model, "d")
    assert len(list((tmp_path / "recent").iterdir())) == 2


def test_a_folder_that_cannot_be_made_gives_a_message(tmp_path, model):
    (tmp_path / "file").touch()
    store = RunStore(tmp_path / "file")
    assert store.runs() == []
    with pytest.raises(engine.InputError, match="could not be changed"):
        store.add(model, "a")


def test_two_copies_of_the_app_lose_no_kept_run(tmp_path, model):
    def work(_):
        store, kept = RunStore(tmp_path, max_runs=2), set()
        for number in range(20):
            run = store.add(model, "run")
            store.runs()
            try:
                if number % 2:
                    store.keep(run.id)
                    kept.add(run.id)
            except engine.InputError:
                pass  # cleared away first, and we were told so
        return kept

    with ThreadPoolExecutor(2) as pool:
        kept = set.union(*pool.map(work, range(2)))
    store = RunStore(tmp_path)
    assert kept
    assert {run.id for run in store.runs() if run.kept} == kept
    assert all(store.load(run_id).run == model.run for run_id in kept)
