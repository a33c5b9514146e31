import numpy as np
import pandas as pd
import pytest

import engine
from engine.data.dataset import load_dataset
from engine.runs.run import Run, fit


def table(rows=200):
    rng = np.random.default_rng(0)
    return pd.DataFrame({"size": rng.normal(size=rows), "y": np.arange(rows) % 5 == 0})


def folds(frame, path, count=4, **options):
    frame.to_csv(path / "rows.csv", index=False)
    data = engine.new_project(path / "rows.csv", [], table=options).data
    return load_dataset(data), load_dataset(data.changed(folds=count)).folds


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


def test_later_members_count_more_in_scores_and_predictions(tmp_path):
    frame = table(200).assign(day=range(200), amount=np.arange(200.0) % 7 + 10)
    frame.to_csv(file := tmp_path / "rows.csv", index=False)
    options = {"target": "amount", "order_by": "day"}
    project = engine.new_project(file, [], table=options, task="regression", folds=3, epochs=1)
    model = fit(project, dataset := load_dataset(project.data))
    each = [member.outputs(member.logits(fold.test.x)) for member, fold in model.on_folds(dataset)]
    wanted = np.average(each, axis=0, weights=[1, 4, 9])[dataset.test.index.argsort()]
    assert not np.allclose(wanted, np.mean(each, axis=0), rtol=1e-3)
    np.testing.assert_allclose(model.answered(dataset, "test").outputs, wanted, rtol=1e-5)
    latest = frame.loc[np.sort(dataset.test.index)]
    np.testing.assert_allclose(model.predict(latest), wanted[:, 0], rtol=1e-5)


@pytest.mark.parametrize("options", [{}, {"group_by": "shop"}, {"order_by": "day"}])
def test_no_member_is_validated_on_a_row_that_it_trained_on_before_the_file_grew(tmp_path, options):
    frame = table(300).assign(shop=[f"s{n // 6}" for n in range(300)], day=range(300))
    frame[:200].to_csv(file := tmp_path / "rows.csv", index=False)
    project = engine.new_project(file, [], table={"target": "y", **options}, folds=3, epochs=1)
    model = fit(project, before := load_dataset(project.data))
    frame.to_csv(file, index=False)
    after = load_dataset(project.data, model.encoders)
    assert model.holds_out(after)
    for old, new in zip(before.folds, after.folds, strict=True):
        assert len(new.train) > len(old.train)
        assert not {*old.train.index} & {*new.validation.index, *new.test.index}


def test_too_many_folds_are_refused(tmp_path):
    frame = table().assign(shop=[f"s{n % 4}" for n in range(200)])
    with pytest.raises(engine.InputError, match="too few different rows or groups for 5"):
        folds(frame, tmp_path, 5, target="y", group_by="shop")


def test_validation_rows_are_answered_out_of_fold_and_test_rows_by_all():
    project = engine.new_project("iris", [4], epochs=2, folds=3)
    model = fit(project, dataset := load_dataset(project.data))
    answered = model.answered(dataset, "validation")
    for member, fold in model.on_folds(dataset):
        own = member.outputs(member.logits(fold.validation.x))
        assert np.allclose(
            answered.outputs[answered.index.searchsorted(fold.validation.index)], own
        )
    everyone = model.predict_proba(dataset.raw.x[dataset.test.index])
    assert np.allclose(model.answered(dataset, "test").outputs, everyone)


def test_a_blend_trains_to_the_same_weights_on_any_number_of_threads(tmp_path):
    project = engine.new_project("digits", [128], epochs=2, folds=2, batch_size=128, dropout=0.1)
    project = project.blended_with([engine.new_project("digits", [64, 64], epochs=1)])
    dataset = load_dataset(project.data)
    one, three = (fit(project.with_settings(threads=n), dataset) for n in (1, 3))
    three.scored(dataset).save(tmp_path / "m.npz")
    again = engine.load_model(tmp_path / "m.npz")
    assert again.project.blend == project.blend
    assert again.run.scores == one.scored(dataset).run.scores
    assert "member4.dense2.weight" in one.arrays
    assert all(np.array_equal(array, again.arrays[key]) for key, array in one.arrays.items())
    assert Run(again.project, dataset, again).stopped
