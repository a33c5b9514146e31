from dataclasses import replace

import numpy as np
import pytest

import engine
from engine.data.dataset import load_dataset
from engine.runs.blending import Judge
from engine.runs.search import Search
from engine.training.answered import Answered
from engine.training.metrics import METRICS

WEAK = engine.new_project("moons", [1], epochs=1, folds=3, points=200)


def search_of(project=WEAK, seconds=600):
    return Search(project, load_dataset(project.data), seconds, jobs=0)


def test_it_beats_a_weak_design_and_drops_most_others_after_one_fold(short_search, tmp_path):
    *_, board = (search := search_of()).run()
    assert sorted(entry.folds for entry in board.entries) == [1, 1, 1, 1, 1, 3, 3]
    assert board.progress[0][1] == 1 > board.progress[-1][1]
    model = search.model().scored(search.dataset)
    assert model.project.choosing.designs == 7
    assert len(model.members) == 3 * len(board.blend)
    assert model.run.scores["test"]["loss"] < engine.train(WEAK).run.scores["test"]["loss"]
    model.save(tmp_path / "m.npz")
    assert engine.load_model(tmp_path / "m.npz").project == model.project
    again = engine.train(model.project)
    assert all(np.array_equal(array, again.arrays[key]) for key, array in model.arrays.items())


def test_the_validation_score_allows_for_the_choice_until_the_design_changes():
    plain = engine.train(WEAK)
    optimism = {"accuracy": 0.02, "log_loss": 0.1}
    project = WEAK.changed(choosing={"designs": 9, "optimism": optimism})
    before, after = plain.run.scores, engine.train(project).run.scores
    assert after["test"] == before["test"]
    before, after = before["validation"], after["validation"]
    assert after["accuracy"] == pytest.approx(before["accuracy"] - 0.02)
    assert after["loss"] == after["log_loss"] == pytest.approx(1.1 * before["log_loss"])
    assert after["intervals"]["accuracy"][0] < before["intervals"]["accuracy"][0]
    assert project.with_settings(activation="tanh").edited_from(project).choosing is None


def test_a_blend_of_guesses_looks_good_only_on_the_rows_that_chose_it():
    rng, seen, fair = np.random.default_rng(0), [], []
    for _ in range(20):
        rows = Answered(np.arange(100), rng.integers(2, size=100), np.zeros((100, 2)))
        judge = Judge(rows, np.arange(100) % 5, np.ones(100), np.ones(1), absolute=False)
        guesses = [np.stack([p, 1 - p], axis=1) for p in rng.uniform(0.4, 0.6, (30, 100))]
        blend = np.mean([guesses[number] for number in judge.blend(guesses)], axis=0)
        seen.append(METRICS["roc_auc"].measure(replace(rows, outputs=blend).marked()).value)
        fair.append(seen[-1] - judge.optimism(guesses, blend, 1)["roc_auc"])
    assert np.mean(seen) > 0.6
    assert np.mean(fair) == pytest.approx(0.5, abs=0.03)


def test_a_true_lead_over_a_poor_first_design_is_not_taken_back():
    truth, noise = np.random.default_rng(0).normal(size=(2, 1000, 1))
    rows = Answered(np.arange(1000), truth, truth)
    judge = Judge(rows, np.arange(1000) % 5, np.ones(1000), np.ones(1), absolute=False)
    good = truth + 0.1 * noise
    assert judge.optimism([0 * truth, good], good, 1)["rmse"] < 0.03


def test_stopping_keeps_what_has_finished(short_search):
    search = search_of(WEAK.with_settings(folds=1))
    boards = search.run()
    next(boards)
    with pytest.raises(engine.InputError, match="more time"):
        search.model()
    for board in boards:
        if board.blend:
            search.cancel()
    assert search.board.tried == 1
    assert len(search.model().members) == 5


def test_the_budget_ends_even_a_design_that_would_never_stop():
    model = engine.search(WEAK.with_settings(epochs=10**9), 1, jobs=0)
    assert model.run.epochs < 10**9


def test_every_design_aims_at_the_projects_own_loss(short_search):
    *_, board = search_of(WEAK.with_settings(class_weights=(1, 3), threshold=0.2)).run()
    assert len({(e.project.training.objective, e.project.threshold) for e in board.entries}) == 1


def test_a_design_that_cannot_train_is_the_error(short_search):
    with pytest.raises(engine.InputError, match="BatchNorm"):
        engine.search(WEAK.with_settings(norm="batch", batch_size=1), 600, jobs=0)
