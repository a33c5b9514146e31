import numpy as np
import pytest

import engine
from engine.data.dataset import load_dataset
from engine.layers.activations import ACTIVATIONS
from engine.probes.observer import Observer, Query
from engine.probes.working import Unit
from engine.runs.hand_edits import applied, edited, set_value, silence
from engine.runs.run import Run, fit


def test_an_edit_keeps_the_run_and_leaves_no_better_weights_to_go_back_to(tmp_path):
    project = engine.new_project("moons", [4], lr=0.3, epochs=200, patience=2)
    dataset = load_dataset(project.data)
    model = fit(project, dataset).scored(dataset)
    assert model.run.weights == "best"
    after = edited(model, dataset, set_value(model.arrays, "output.bias", (0,), 50))
    after.save(tmp_path / "edited.npz")
    after = engine.load_model(tmp_path / "edited.npz")
    assert (after.run.steps, after.run.scores) == (model.run.steps, {})
    assert (after.history.changes[-1].setting, model.history.changes) == ("output.bias[0]", [])
    np.testing.assert_array_equal(after.single.state.optimiser, model.single.state.optimiser)
    np.testing.assert_array_equal(after.arrays["dense1.weight"], model.arrays["dense1.weight"])
    assert set(after.predict(dataset.raw.x)) == {1}

    run = Run(project, dataset, after)
    assert run.model(best=True).arrays["output.bias"] == [50]
    run.train(lambda: False)
    assert run.trainer.steps == model.run.steps + 1
    assert 45 < run.model().arrays["output.bias"][0] < 50


@pytest.mark.parametrize("value", [float("nan"), float("inf"), 1e39])
def test_only_a_usable_number_is_taken(value):
    with pytest.raises(engine.InputError, match="between"):
        set_value({"w": np.zeros(1)}, "w", (0,), value)


@pytest.mark.parametrize("norm", ["none", "batch", "layer"])
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_a_silenced_unit_gives_0_and_leaves_the_others_alone(trainer_for, activation, norm):
    trainer = trainer_for("moons", [3], activation=activation, norm=norm)
    observer = Observer(trainer.survey, trainer.dataset, trainer.settings)
    weights = trainer.weights.named()
    before = observer.look(weights, Query())
    there, back = silence(before.trace.nodes["dense1"], Unit("dense1", 1))
    group = observer.look(applied(weights, [there]), Query()).portrait.groups["dense1"]
    assert np.abs(group.tiles[1]).max() < 1e-9
    assert group.silent.tolist() == [False, True, False]
    np.testing.assert_array_equal(group.tiles[::2], before.portrait.groups["dense1"].tiles[::2])
    for key, array in applied(weights, [there, back]).items():
        np.testing.assert_array_equal(array, weights[key])
