import numpy as np
import pytest

import engine
from engine.design import edits
from engine.design.graph import Wire
from engine.design.stack import chain
from engine.layers import HIDDEN_LAYERS
from engine.probes.trace import trace


def trace_of(trainer, row=3):
    return trace(trainer.survey, trainer.weights.named(), trainer.dataset, trainer.settings, row)


def test_the_numbers_are_the_textbook_s(trainer_for):
    trainer = trainer_for("moons", [3], activation="tanh")
    result, weights = trace_of(trainer), trainer.weights.named()
    x, y = trainer.dataset.train.x[3], trainer.dataset.train.y[3]
    z = weights["dense1.weight"] @ x
    p = 1 / (1 + np.exp(-weights["output.weight"] @ np.tanh(z)))
    dz = weights["output.weight"].T @ (p - y) * (1 - np.tanh(z) ** 2)
    _, hidden, output = result.nodes
    assert result.prediction == pytest.approx(p)
    assert result.target == [y]
    assert result.loss == pytest.approx(-np.log(p if y else 1 - p)[0], rel=1e-5)
    assert output.stages[0].error == pytest.approx(p - y, rel=1e-5)
    assert hidden.stages[0].error == pytest.approx(dz, rel=1e-4)
    np.testing.assert_allclose(hidden.gradients["weight"], np.outer(dz, x), rtol=1e-4)
    assert hidden.worked(0).endswith(f"+ 0 = {z[0]:.3g}")
    assert result.note is None


def test_dropped_units_pass_nothing_either_way(trainer_for):
    trainer = trainer_for("moons", [32, 32], activation="tanh", dropout=0.5, skip=True)
    node = trace_of(trainer).nodes[2]
    _, activated, thinned, summed = node.stages
    assert 0 < node.dropped.sum() < 32
    np.testing.assert_array_equal(thinned.values, 2 * activated.values * ~node.dropped)
    np.testing.assert_array_equal(activated.error == 0, node.dropped)
    np.testing.assert_allclose(summed.values, thinned.values + node.inputs[0])


def test_with_batchnorm_the_row_has_company(trainer_for):
    trainer = trainer_for("moons", [4], norm="batch", activation="tanh")
    one, other = trace_of(trainer, 0), trace_of(trainer, 1)
    assert one.note
    assert one.prediction != other.prediction
    assert one.nodes[1].stages[0].error.all()
    assert one.nodes[2].stages[0].error == pytest.approx(one.prediction - one.target, rel=1e-4)


@pytest.mark.parametrize("bypassed", [False, True])
@pytest.mark.parametrize("kind", HIDDEN_LAYERS)
def test_every_kind_of_node_is_traced(trainer_for, kind, bypassed):
    design = chain([HIDDEN_LAYERS["conv"](filters=1), HIDDEN_LAYERS[kind]()])
    node = design.order[2]
    if node.layer.joins:
        design = edits.connect(design, Wire("input", node.id))
    design = edits.bypass(design, [node.id], bypassed)
    trainer = trainer_for(engine.new_project("digits", []).changed(design=design))
    result = trace_of(trainer)
    last = result.nodes[2].stages[-1]
    assert last.values.shape == last.error.shape == trainer.survey.facts[node.id].shape
    np.testing.assert_array_equal(result.nodes[3].inputs[0], last.values)
    assert all(str(stage.formula) and str(stage.back) for stage in result.nodes[2].stages)
