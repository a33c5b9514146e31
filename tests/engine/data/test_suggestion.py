import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import engine
from engine.data.dataset import load_dataset
from engine.suggestion import suggest_data


def test_few_validation_rows_do_not_end_training_early():
    runs = [engine.train(engine.new_project("iris", split_seed=seed)).run for seed in range(3)]
    assert np.mean([run.scores["test"]["accuracy"] for run in runs]) > 0.9


def test_toys_get_the_network_of_the_spiral_template():
    assert engine.new_project("moons").design == engine.template("spiral").design


@pytest.mark.parametrize(
    ("shape", "settings", "ramps"),
    [((900, 3), {}, 8), ((900, 3), {"scale": "none"}, 0), ((100, 200), {}, 0)],
)
def test_ramps_suit_the_size_of_the_table(tmp_path, shape, settings, ramps):
    np.savetxt(path := tmp_path / "table.txt", np.random.default_rng(0).normal(size=shape))
    plain = engine.new_project(path, [8], **settings).data
    data, dataset = suggest_data(plain, load_dataset(plain))
    assert (plain.ramps, data.ramps) == (0, ramps)
    assert dataset.signature.input_shape == ((shape[1] - 1) * (1 + ramps),)


def noisy_table(path, rows, seed=0):
    """One column of twenty tells something, and the rest of the target is chance."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(rows, 20))).add_prefix("x")
    frame["y"] = np.where(1.5 * frame["x0"] > rng.logistic(size=rows), "yes", "no")
    frame.to_csv(path, index=False)
    return path


@pytest.mark.parametrize(("rows", "settings", "folds"), [(200, {}, 5), (200, {"folds": 1}, 1)])
def test_a_table_gets_five_folds_unless_they_were_chosen(tmp_path, rows, settings, folds):
    project = engine.new_project(noisy_table(tmp_path / "t.csv", rows), **settings)
    assert project.data.folds == folds
    assert engine.new_project(tmp_path / "t.csv", [8]).data.folds == 1


def test_few_groups_get_fewer_folds(tmp_path):
    frame = pd.read_csv(noisy_table(path := tmp_path / "t.csv", 120))
    frame.assign(site=np.arange(120) % 3).to_csv(path, index=False)
    assert engine.new_project(path, table={"group_by": "site"}, test=0).data.folds == 3


def test_it_turns_off_useless_columns_and_stops_when_epochs_cannot_help(tmp_path):
    project = engine.new_project(noisy_table(tmp_path / "t.csv", 1000), folds=1, ramps=0)
    model = engine.train(project)
    useful, *useless = np.abs(model.arrays["gain1.weight"])
    assert useful > 1.5 * np.median(useless)
    assert model.run.epochs < project.training.epochs / 2


@pytest.mark.parametrize("folds", [{}, {"folds": 1}])
def test_it_does_not_overfit_with_no_rows_held_back(tmp_path, folds):
    known, new = (noisy_table(tmp_path / f"{n}.csv", 1500, seed=n) for n in range(2))
    model = engine.train(engine.new_project(known, validation=0, test=0, **folds))
    rows = pd.read_csv(new)
    reachable = roc_auc_score(rows["y"], rows["x0"])
    assert roc_auc_score(rows["y"], model.predict_proba(new)[:, 1]) > reachable - 0.03
