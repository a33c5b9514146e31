import numpy as np
import pandas as pd
import pytest

import engine
from engine.data.dataset import load_dataset
from engine.data.folds import Fold, fold_of
from engine.runs.experiment import Experiment
from engine.runs.run import fit
from engine.runs.trials import over_folds, rivals


def table(rows=200):
    rng = np.random.default_rng(0)
    return pd.DataFrame({"size": rng.normal(size=rows), "y": np.arange(rows) % 5 == 0})


def folds(frame, path, count=4, **options):
    frame.to_csv(path / "rows.csv", index=False)
    data = engine.new_project(path / "rows.csv", [], table=options).data
    dataset = load_dataset(data)
    return dataset, [fold_of(dataset, data, Fold(n, count)) for n in range(count)]


def test_every_row_outside_the_test_part_is_validated_once_with_classes_in_proportion(tmp_path):
    whole, each = folds(table(), tmp_path)
    validated = np.concatenate([fold.validation.index for fold in each])
    assert sorted(validated) == sorted([*whole.train.index, *whole.validation.index])
    for fold in each:
        assert np.array_equal(fold.test.index, whole.test.index)
        assert len(fold.train) + len(fold.validation) == len(validated)
        assert fold.validation.y.mean() == pytest.approx(0.2, abs=0.02)


@pytest.mark.parametrize(("column", "options"), [("size", {}), ("shop", {"group_by": "shop"})])
def test_copies_and_groups_stay_in_one_fold(tmp_path, column, options):
    frame = pd.concat([table(60).assign(shop=lambda f: "s" + (f.index % 17).astype(str))] * 3)
    values = frame[column].to_numpy()
    for fold in folds(frame, tmp_path, target="y", **options)[1]:
        assert not {*values[fold.train.index]} & {*values[fold.validation.index]}


def test_folds_roll_forward_in_time(tmp_path):
    days = pd.date_range("2021-01-01", periods=100).repeat(2)
    _, each = folds(table().assign(day=days), tmp_path, target="y")
    assert np.diff([len(fold.train) for fold in each]).min() > 0
    for fold in each:
        assert days[fold.train.index].max() < days[fold.validation.index].min()
        assert days[fold.validation.index].max() < days[fold.test.index].min()


def test_an_experiment_over_folds_trains_each_as_it_would_be_alone():
    project = engine.new_project("iris", [4], epochs=2)
    dataset, trials = load_dataset(project.data), over_folds(rivals({"only": project}), 3)
    results = list(Experiment(trials, jobs=0).run())
    for number, result in enumerate(results):
        fold = fold_of(dataset, project.data, Fold(number, 3))
        assert result.validation == fit(project, fold).scored(fold).run.scores["validation"]
    assert len({result.validation["loss"] for result in results}) == 3
