import numpy as np
import pandas as pd
import pytest

import engine
from engine.data.array_inputs import ArrayInputs
from engine.data.dataset import load_dataset
from engine.design.graph import Node, Wire
from engine.design.stack import chain
from engine.design.survey import Survey
from engine.layers import Concat, Dense
from engine.layers.operation import Mode
from engine.probes.examples import Pick, shifted
from engine.probes.framing import Framing, frame
from engine.probes.instrument import Watcher
from engine.probes.neurons import SHOWN_SHARES
from engine.probes.observer import Observer, Query
from engine.probes.portrait import input_names
from engine.probes.prediction import PredictionProbe
from engine.shapes import Signature


def observer_of(trainer):
    return Observer(trainer.survey, trainer.dataset, trainer.settings)


def look_at(trainer, **query):
    trainer.run()
    return observer_of(trainer).look(trainer.weights.named(), Query(**query))


def test_tiles_boundary_and_points_agree_on_which_way_is_up(trainer_for):
    look = look_at(trainer_for("moons", [16], lr=0.03, epochs=30))
    field, (tile,) = look.overview.field, look.portrait.groups["output"].tiles
    np.testing.assert_allclose(tile[::-1], 2 * field.values[..., 1] - 1, atol=1e-4)
    places = (field.train.x - field.low) / (field.high - field.low) * len(tile)
    columns, rows = places.astype(int).T
    assert np.mean((tile[-1 - rows, columns] > 0) == field.train.y) > 0.95


def test_the_dashed_line_splits_the_last_layer_as_the_network_does(trainer_for):
    for width in (2, 8):
        look = look_at(trainer_for("moons", [8, width], activation="tanh", lr=0.03, epochs=5))
        for space in look.overview.spaces[-2:]:
            a, b, c = space.boundary
            says_one = space.points @ (a, b) + c >= 0
            assert np.mean(says_one == look.overview.y) == look.overview.right > 0.7


def test_two_units_are_shown_as_they_are_and_more_hold_steady(trainer_for):
    trainer = trainer_for("spiral", [16, 2, 8], lr=0.003)
    observer, before = observer_of(trainer), None
    for _ in range(60):
        trainer.step()
        look = observer.look(trainer.weights.named(trainer.weights.flat.copy()), Query())
        _, wide, narrow, last, _ = look.overview.spaces
        for space, earlier in zip((wide, last), before or (), strict=False):
            assert (space.basis * earlier.basis).sum(axis=0).min() > 0.9
        before = wide, last
    assert (narrow.axes, wide.axes) == ("units", "projection")
    np.testing.assert_allclose(look.place_in(narrow), look.trace.nodes["dense2"].stages[-1].values)
    hidden = np.maximum(observer.rows.x @ trainer.weights.named()["dense1.weight"].T, 0)
    best = np.linalg.eigvalsh(np.cov(hidden.T))[-2:].sum()
    assert wide.points.var(axis=0).sum() > 0.9 * best


@pytest.mark.parametrize("width", [5, 100])
def test_shares_add_up_to_the_fit_even_with_dropout_on(trainer_for, width):
    trainer = trainer_for("sine", [width], activation="tanh", epochs=3, dropout=0.3)
    overview = look_at(trainer, mode=Mode(dropout=True)).overview
    shares = overview.shares
    assert len(shares.parts) == min(width, SHOWN_SHARES)
    total = shares.offset + shares.parts.sum(axis=0) + shares.rest
    np.testing.assert_allclose(total, overview.field.values[:, 0], atol=1e-5)
    plain, probed = look_at(trainer).overview.field, Watcher(trainer).read(PredictionProbe)
    np.testing.assert_allclose(plain.values, probed.values.reshape(-1, 2, 1).mean(1), atol=0.01)


def test_a_weight_picture_lies_the_way_the_image_does(trainer_for):
    look = look_at(trainer_for("digits", [4], activation="none", scale="none", epochs=0))
    (image,), pictures = (look.portrait.groups[node].tiles for node in ("input", "dense1"))
    np.testing.assert_allclose(image / image.max(), look.example.image[..., 0])
    sums = look.trace.nodes["dense1"].stages[0].values
    np.testing.assert_allclose((pictures * image).sum(axis=(1, 2)), sums, atol=1e-4)


def test_a_table_s_tiles_are_means_by_class_under_its_columns_names(trainer_for):
    trainer = trainer_for("wine", [4], epochs=0)
    group, rows = look_at(trainer).portrait.groups["input"], trainer.dataset.train
    assert group.names == trainer.dataset.raw.columns[: len(group.tiles)]
    means = [rows.x[rows.y == label, 0].mean() for label in range(3)]
    np.testing.assert_allclose(group.tiles[0], means, atol=1e-5)


def test_filters_feature_maps_and_a_drawn_digit(trainer_for):
    trainer, ink = trainer_for("digits", [], [8], lr=0.01, epochs=8), np.zeros((96, 96))
    ink[:, 36:66] = 1
    look = look_at(trainer, pick=Pick(ink=ink), filters=True)
    assert look.portrait.groups["conv1"].tiles.shape == (8, 3, 3)
    assert look.portrait.groups["pool1"].tiles.shape == (8, 4, 4)
    assert look.answers.argmax() == 1
    assert not look.example.is_row


def test_inference_modes(trainer_for):
    trainer = trainer_for("digits", [16], norm="batch", dropout=0.5, epochs=1)

    def answers(row, **mode):
        return look_at(trainer, pick=Pick(row), mode=Mode(**mode)).answers

    assert not np.allclose(answers(0), answers(1))
    assert not np.allclose(*answers(0, dropout=True)[:2])
    alone = [answers(row, batch_statistics=True) for row in (0, 1)]
    np.testing.assert_allclose(*alone, atol=1e-6)


def test_shifting_fills_in_the_background():
    image = np.full((4, 4), 9)
    image[1, 1] = image[3, 3] = 0
    expected = np.full((4, 4), 9)
    expected[0, 3] = 0
    np.testing.assert_array_equal(shifted(image, right=2, down=-1), expected)
    assert (shifted(np.stack([image] * 3, axis=2), 9, 0) == 9).all()


@pytest.mark.parametrize("columns", [1, 6, 7, 10])
@pytest.mark.parametrize("depth", [3, 5, 6, 9, 20])
def test_any_unit_of_any_layer_can_be_brought_into_view(depth, columns):
    survey = Survey(chain([Dense(units=64)] * depth), Signature((2,), 1, "classification"))
    for node_id, facts in survey.facts.items():
        last = facts.shape[0] - 1
        places, folds = frame(survey, Framing(8, columns, node_id, ((node_id, last),)))
        assert last in places[node_id].units
        assert len(places) + len(folds) <= max(columns, 6)
        assert {*places, *(i for fold in folds for i in fold.nodes)} == set(survey.facts)
        assert set(survey.design.sources[node_id]) <= set(places)


def test_branches_stand_side_by_side_and_feed_their_own_part_of_a_concat(trainer_for):
    design = chain([Dense(units=2), Concat()])
    wires = [Wire("input", "other"), Wire("other", "concat1")]
    other = Node(id="other", layer=Dense(units=3))
    design = design.changed(nodes=(*design.nodes, other), wires=(*design.wires, *wires))
    project = engine.new_project("moons", [], epochs=0).changed(design=design)
    portrait = look_at(trainer_for(project)).portrait
    assert portrait.groups["dense1"].place.column == portrait.groups["other"].place.column == 1
    fed = {link.source: link.fed for link in portrait.links if link.target == "concat1"}
    assert fed == {"dense1": range(2), "other": range(2, 5)}


def test_each_input_is_named_after_what_it_holds(tmp_path):
    rng = np.random.default_rng(0)
    columns = {
        "age": np.where(rng.random(900) < 0.1, np.nan, rng.uniform(20, 60, 900)),
        "town": rng.choice(["Oslo", "Lima"], 900),
        "street": rng.choice([f"s{n}" for n in range(70)], 900),
        "day": pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 99, 900), "D"),
        "y": rng.normal(size=900),
    }
    pd.DataFrame(columns).to_csv(tmp_path / "t.csv", index=False)
    dataset = load_dataset(engine.new_project(tmp_path / "t.csv", [4]).data.changed(ramps=2))
    names, x = input_names(dataset), dataset.train.x
    assert len(set(names)) == len(names) == x.shape[1]
    assert {"sin(day/7)", "n(street)", "ȳ(street)"} < set(names)
    assert any(name.startswith("day > 2020-") for name in names)
    truths = {"town = Oslo": columns["town"] == "Oslo", "age = ?": np.isnan(columns["age"])}
    for name, truth in truths.items():
        assert ((x[:, names.index(name)] > 0) == truth[dataset.train.index]).all()


def test_worked_out_inputs_are_named_by_their_formulas():
    inputs = ArrayInputs(shape=(2,), extras=("squares", "product", "sines"))
    named = dict(zip(inputs.input_names("ab"), inputs.expand(np.array([[2, 5]]))[0], strict=True))
    assert (named["b²"], named["a·b"], named["sin 6·a"]) == (25, 10, np.sin(12))
