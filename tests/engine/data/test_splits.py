"""Held-back rows are really held back."""

import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import engine
from engine.data.dataset import DataSettings, load_dataset, prepare
from engine.data.keys import array_keys, table_keys
from engine.data.sources import find_source
from engine.data.tables.columns import Column
from engine.data.tables.corrections import corrected
from engine.messages import no_progress
from engine.runs.run import fit, further

FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "format-1"


def people(count, seed=0):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "id": [f"p{seed}-{n}" for n in range(count)],
            "height": rng.normal(170, 9, count),
            "weight": rng.normal(70, 9, count).round(2),
            "town": rng.choice([f"town {n}" for n in range(40)], count),
            "label": rng.choice(["a", "b", "c"], count, p=[0.6, 0.3, 0.1]),
        }
    )


def survey(count, seed=0):
    frame = people(count, seed)
    return frame.assign(height=frame.height > 170, weight=frame.weight > 70, town=frame.index % 3)


def days(count, seed=0):
    dates = pd.date_range("2021-01-01", periods=count // 2).repeat(2)
    return people(count, seed).assign(day=dates.strftime("%Y-%m-%d"))


@pytest.fixture
def settings_of(tmp_path):
    def settings_of(frame, **table):
        frame.to_csv(path := tmp_path / f"{len([*tmp_path.iterdir()])}.csv", index=False)
        return DataSettings(source=corrected(find_source(path), target="label", **table))

    return settings_of


def kinds(dataset):
    return [caution.kind for caution in dataset.cautions]


def crossing(values, dataset):
    """How many values occur in more than one part."""
    parts = [set(np.asarray(values)[part]) for part in dataset.parts]
    return sum(map(len, parts)) - len(set.union(*parts))


def trained(settings, tmp_path):
    project = engine.Project(data=settings).with_settings(epochs=0)
    engine.train(project).save(tmp_path / "model.npz")
    return engine.load_model(tmp_path / "model.npz")


def test_the_shares_are_exact_and_the_classes_in_proportion(settings_of):
    frame = people(1000)
    dataset = load_dataset(settings := settings_of(frame))
    assert [len(part) for part in dataset.parts] == [700, 150, 150]
    assert np.abs(np.bincount(dataset.test.y) - 0.15 * frame.label.value_counts()).max() < 1.5
    other = load_dataset(settings.changed(split_seed=1))
    assert len(np.intersect1d(other.test.index, dataset.test.index)) < 45


@pytest.mark.parametrize("columns", [["height", "weight", "town"], ["weight"]])
@pytest.mark.parametrize("times", [2, 25])
def test_copies_stay_together_whatever_their_ids(settings_of, columns, times):
    frame = pd.concat([people(80)[[*columns, "label"]]] * times).sample(frac=1, random_state=0)
    dataset = load_dataset(settings_of(frame.assign(id=[f"r{n}" for n in range(len(frame))])))
    assert crossing(frame[columns].astype(str).sum(axis=1), dataset) == 0
    assert "copies" in kinds(dataset)


def test_copies_of_arrays_and_images_stay_together(tmp_path):
    rng = np.random.default_rng(0)
    which = rng.permutation(180) % 60
    for x in (rng.normal(size=(60, 5)), rng.integers(0, 256, (60, 4, 4), np.uint8)):
        np.savez(tmp_path / "set.npz", x=x[which], y=which % 2)
        dataset = load_dataset(DataSettings(source=find_source(tmp_path / "set.npz")))
        assert crossing(which, dataset) == 0


def test_a_table_that_repeats_by_nature_is_split_by_row(settings_of):
    frame = survey(600)
    certain = frame.assign(label=frame.height ^ (frame.town > 0))
    zeros = people(600).assign(town="x")
    zeros.loc[:300, ["height", "weight"]] = 0
    for table in (frame, certain, zeros):
        dataset = load_dataset(settings_of(table))
        assert [len(part) for part in dataset.parts] == [420, 90, 90]
        assert "copies" not in kinds(dataset)


ORDERS = {
    "forwards": lambda f: f,
    "backwards": lambda f: f[::-1],
    "late entries": lambda f: pd.concat([f.drop(index=[5, 90]), f.loc[[90, 5]]]),
    "series after series": lambda f: pd.concat([f[::2], f[1::2]]),
}


@pytest.mark.parametrize("order", ORDERS)
def test_rows_in_date_order_are_split_by_time_unless_overruled(settings_of, order):
    frame = ORDERS[order](days(200))
    dataset = load_dataset(settings_of(frame))
    train, validation, test = (frame.day.iloc[part] for part in dataset.parts)
    assert train.max() < validation.min() <= validation.max() < test.min()
    assert ("time-order", ("day",)) in [(c.kind, c.columns) for c in dataset.cautions]
    dataset = load_dataset(settings_of(frame, split="random"))
    assert frame.day.iloc[dataset.test.index].min() < "2021-02"
    assert any("split at random, so" in str(caution.message) for caution in dataset.cautions)


def test_only_calendar_time_in_order_counts(settings_of):
    shuffled = days(200).sample(frac=1, random_state=0)
    durations = people(200).assign(time=np.arange(200) * 1.5)
    for frame in (shuffled, durations):
        assert load_dataset(settings_of(frame)).encoder.cuts.by == "inputs"
    assert load_dataset(settings_of(shuffled, split="time")).encoder.cuts.column == "day"
    years = people(200).assign(Year=1950 + np.arange(200) // 4)
    assert load_dataset(settings_of(years)).encoder.cuts.column == "Year"
    with pytest.raises(engine.InputError, match="--group-by"):
        load_dataset(settings_of(years, split="group"))


def test_a_category_or_a_class_that_only_the_latest_rows_have_is_named(settings_of):
    frame = days(200).assign(town=["old", "older"] * 95 + ["new"] * 10)
    frame.loc[197:, "label"] = "z"
    text = " ".join(str(caution.message) for caution in load_dataset(settings_of(frame)).cautions)
    assert "town: 10 of the 30 latest rows hold a category that training never saw" in text
    assert "cannot get right: 'z'" in text


@pytest.mark.parametrize("table", [{}, {"group_by": "town"}])
def test_more_rows_in_any_order_leave_trained_rows_in_training(settings_of, tmp_path, table):
    frame = people(600)
    model = trained(settings := settings_of(frame, **table), tmp_path)
    seen = set(frame.id.iloc[load_dataset(settings).train.index])
    frame = pd.read_csv(settings.source.path)  # which may move a number's last digit
    for seed in (1, 2):
        frame = pd.concat([frame, people(90, seed), frame[:20]]).sample(frac=1, random_state=seed)
        dataset = load_dataset(settings_of(frame, **table), model.encoder)
        assert seen <= set(frame.id.iloc[dataset.train.index])
        assert not seen & set(frame.id.iloc[np.concatenate(dataset.parts[1:])])
        assert model.single.holds_out(dataset) and len(dataset.test) > 70
        assert not model.single.holds_out(load_dataset(settings_of(frame, **table)))
        seen = set(frame.id.iloc[dataset.train.index])
        model = fit(further(model, model.project, True), dataset, model)


def test_more_rows_of_a_repeating_table_only_add_to_training(settings_of, tmp_path):
    def counts(frame, dataset):
        return frame.drop(columns="id").iloc[dataset.train.index].value_counts()

    model = trained(settings := settings_of(old := survey(500)), tmp_path)
    new = pd.concat([survey(40, 1), old[::-1]])
    dataset = load_dataset(settings_of(new), model.encoder)
    added = counts(new, dataset).sub(counts(old, load_dataset(settings)), fill_value=0)
    assert added.min() >= 0 and added.sum() <= 40 and model.single.holds_out(dataset)


def test_a_time_split_moves_forwards_with_new_rows_and_never_back(settings_of, tmp_path):
    frame = days(400)
    model = trained(settings_of(frame[100:300]), tmp_path)
    last_trained = frame.day[100 + 139]
    for rows, trains_later in (
        (frame[:300], False),
        (frame[100:].sample(frac=1, random_state=0), True),
    ):
        dataset = load_dataset(settings_of(rows), model.encoder)
        assert rows.day.iloc[dataset.validation.index].min() > last_trained
        assert (rows.day.iloc[dataset.train.index].max() > last_trained) == trains_later
        assert model.single.holds_out(dataset)


def test_edited_rows_or_another_split_are_not_known_to_be_held_out(settings_of, tmp_path):
    frame = people(600)
    model = trained(settings := settings_of(frame), tmp_path)
    one_cell = frame.assign(weight=frame.weight + (frame.index == 7))
    rounded = pd.concat([frame, people(900, 1)]).round(1)
    changed = [settings_of(one_cell), settings_of(rounded), settings_of(frame, group_by="town")]
    for other in (*changed, settings.changed(test=0.3), settings.changed(split_seed=1)):
        assert not model.single.holds_out(load_dataset(other, model.encoder))


def test_what_a_model_keeps_of_its_split_does_not_grow_with_the_rows(settings_of):
    cuts = load_dataset(settings_of(people(20_000))).encoder.cuts
    assert len(cuts.model_dump_json()) < 2000


def test_keys_never_change_since_saved_models_rest_on_them():
    columns = (
        Column("a", "number", np.array([0.1])),
        Column("b", "category", np.array([0]), ("x",)),
    )
    assert table_keys(columns).tolist() == [12342914242616631294]
    assert array_keys(np.array([[1, 2]], np.uint8)).tolist() == [16855015047286240264]


def test_preparing_is_repeatable_and_all_of_it_pickles(settings_of):
    raw = (settings := settings_of(days(100))).source.load(no_progress)
    first = pickle.loads(pickle.dumps(prepare(raw, settings)))
    prepare(raw, settings.changed(test=0.4))
    for again in (prepare(raw, settings), prepare(first.raw, settings)):
        assert (again.fingerprint, again.cautions) == (first.fingerprint, first.cautions)


@pytest.mark.parametrize("name", ["table", "quantity", "arrays", "images", "idx", "bundled"])
def test_format_1_keeps_its_split_even_when_saved_again(name, tmp_path):
    model = engine.load_model(FORMAT_1 / f"{name}.npz")
    engine.save_project(engine.load_project(FORMAT_1 / f"{name}.mlp.json"), tmp_path / "p.json")
    again = load_dataset(engine.load_project(tmp_path / "p.json").data, model.encoder)
    assert again.fingerprint == model.run.data_fingerprint
    fresh = load_dataset(engine.load_project(tmp_path / "p.json").data)
    assert all(map(np.array_equal, fresh.parts, again.parts, strict=True))


def test_a_format_number_in_quotes_is_named(tmp_path):
    (tmp_path / "p.json").write_text(json.dumps({"format": "1"}))
    with pytest.raises(engine.InputError, match='gives its format as "1"'):
        engine.load_project(tmp_path / "p.json")


def test_an_id_that_is_on_both_sides_of_the_split_is_named_until_a_split_is_chosen():
    frame = people(300).assign(patient_id=np.arange(300) % 60)

    def named(**table):
        project = engine.new_project(frame, [], table=table)
        return [c.columns for c in load_dataset(project.data).cautions if c.kind == "copies"]

    assert named() == [("patient_id",)]
    assert named(split="random") == named(group_by="patient_id") == []
