import numpy as np
import pytest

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
