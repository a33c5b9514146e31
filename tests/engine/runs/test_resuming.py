"""A run that is saved, reopened and finished has the weights of one that never stopped."""

import json

import numpy as np
import pytest

import engine
from engine.data.dataset import load_dataset
from engine.runs.run import Run, fit, further
from engine.training import shards
from engine.training.optimisers import OPTIMISERS

BUSY = engine.new_project(
    "moons", [8, 8], points=90, noise=0.4, norm="batch", dropout=0.2, lr=0.1, epochs=12, threads=1
)
CASES = {
    **{name: BUSY.with_settings(optimizer=name) for name in OPTIMISERS},
    "ends-on-the-best": BUSY.with_settings(patience=12, schedule="cosine"),
    "stops-early": BUSY.with_settings(patience=4, epochs=200),
    "averaged": BUSY.with_settings(averaging=True, patience=4, epochs=200),
    "no-validation": BUSY.with_settings(validation=0),
    "shards": BUSY.with_settings(norm="none", threads=2),
}


def assert_same(first, second):
    assert first.arrays.keys() == second.arrays.keys()
    for key, array in first.arrays.items():
        assert np.array_equal(array, second.arrays[key]), key
    for one, other in zip(first.members, second.members, strict=True):
        ignored = {"train_seconds": 0}
        assert one.run.changed(**ignored) == other.run.changed(**ignored)
        for name, curve in one.history.curves.items():
            assert np.array_equal(curve.points, other.history.curves[name].points), name


def reopened(run, file):
    run.model().save(file)
    model = engine.load_model(file)
    return Run(model.project, load_dataset(model.project.data, model.encoders), model)


def steps(count):
    left = iter(range(count - 1))
    return lambda: next(left, None) is not None


@pytest.mark.parametrize("name", CASES)
def test_stopping_every_few_steps_changes_nothing(name, tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "LAYER_WORK", 1)
    monkeypatch.setattr(shards, "WEIGHT_USES", 1)
    project, dataset = CASES[name], load_dataset(CASES[name].data)
    run, stops = Run(project, dataset), 0
    while not run.stopped:
        run.train(steps(3))
        run, stops = reopened(run, tmp_path / "m.npz"), stops + 1
    unbroken = fit(project, dataset)
    assert stops > 3
    assert_same(run.model(), unbroken)
    if project.training.patience:
        assert unbroken.run.weights_step < unbroken.run.steps


@pytest.mark.parametrize("patience", [0, 100])
def test_more_epochs_for_a_saved_model_equal_asking_for_them_at_the_start(patience, tmp_path):
    project = BUSY.with_settings(patience=patience, epochs=6)
    engine.train(project).save(tmp_path / "m.npz")
    model, dataset = engine.load_model(tmp_path / "m.npz"), load_dataset(project.data)
    longer = further(model, project, more_epochs=True)
    assert longer.training.epochs == 12
    assert_same(fit(longer, dataset, model), fit(longer, dataset))


def test_fewer_epochs_than_were_trained_lose_no_weights():
    project = BUSY.with_settings(patience=100)
    run = Run(project, dataset := load_dataset(project.data))
    run.train(steps(21))
    run.apply(project.with_settings(epochs=2))
    assert run.model().run.weights == "best"
    run.apply(project)
    run.finish()
    assert_same(run.model(), fit(project, dataset))


@pytest.mark.parametrize("resumable", [True, False])
def test_reopening_a_finished_model_leaves_its_record_and_curves(resumable):
    project = CASES["stops-early"]
    run = Run(project, dataset := load_dataset(project.data))
    run.finish()
    model = run.model(resumable=resumable).scored(dataset)
    again = Run(project, dataset, model)
    assert_same(again.model(), model)
    assert again.trainer.weights_id == model.run.weights_id
    assert (again.trainer.epoch, again.trainer.stopped) == (model.run.epochs, "early")
    assert again.trainer.history.train_loss.points[-1, 0] == model.run.epochs


def test_the_best_weights_go_on_from_their_own_epoch(tmp_path):
    run = Run(BUSY, dataset := load_dataset(BUSY.data))
    run.finish()
    best = run.model(best=True)
    again = Run(further(best, BUSY, more_epochs=True), dataset, best)
    again.finish(steps(1))
    assert again.trainer.steps == best.run.weights_step + 1 < best.run.steps


def test_a_diverged_model_predicts_nothing_but_remembers_why(tmp_path):
    project = engine.new_project("sine", [8, 8], optimizer="sgd", lr=100)
    run = Run(project, load_dataset(project.data))
    run.finish()
    again = reopened(run, tmp_path / "m.npz")
    assert again.trainer.divergence == run.trainer.divergence is not None
    with pytest.raises(engine.InputError, match="Training diverged"):
        again.model().predict([[0.5]])


@pytest.mark.parametrize("data", ["iris", "diabetes"])
def test_members_train_as_they_would_alone_and_their_answers_are_averaged(data, tmp_path):
    project = engine.new_project(data, [6], epochs=3, dropout=0.1, folds=3)
    dataset = load_dataset(project.data)
    run = Run(project, dataset)
    run.train(steps(5))
    run = reopened(run, tmp_path / "m.npz")
    run.finish()
    run.model().save(tmp_path / "m.npz")

    model, x = engine.load_model(tmp_path / "m.npz"), dataset.raw.x
    alone = [fit(project.member(n), fold) for n, fold in enumerate(dataset.folds)]
    answer = "predict_proba" if data == "iris" else "predict"
    mean = np.mean([getattr(each, answer)(x) for each in alone], axis=0)
    assert np.allclose(getattr(model, answer)(x), mean, rtol=1e-6)
    with np.load(tmp_path / "m.npz") as file:
        assert np.array_equal(file["member2.dense1.weight"], alone[1].arrays["dense1.weight"])
        assert all(key == "meta" or key.startswith("member") for key in file)
    with pytest.raises(engine.InputError, match="averages 3"):
        _ = model.encoder


@pytest.mark.parametrize(
    "damage",
    [
        lambda arrays, _: arrays.pop("history.resume.order"),
        lambda arrays, _: arrays["history.resume.order"].fill(10**6),
        lambda arrays, _: arrays.update({"history.resume.best": np.zeros(3, np.float32)}),
        lambda _, resume: resume["counters"].update(cursor=10**6),
        lambda _, resume: resume["counters"].update(divergence=[1, "ghost"]),
        lambda _, resume: resume["counters"]["generators"][0].update(state={}),
    ],
)
def test_a_damaged_record_of_the_training_is_refused(damage, tmp_path):
    run = Run(BUSY, load_dataset(BUSY.data))
    run.train(steps(1))
    run.model().save(file := tmp_path / "m.npz")
    with np.load(file) as opened:
        arrays = dict(opened)
    meta = json.loads(str(arrays["meta"]))
    damage(arrays, meta["resume"])
    np.savez(file, **arrays | {"meta": json.dumps(meta)})
    with pytest.raises(engine.InputError, match="cannot be used"):
        engine.load_model(file)
