import numpy as np
import pytest

import engine
from engine.design import edits
from engine.design.graph import Wire
from engine.design.stack import chain
from engine.layers import HIDDEN_LAYERS, Conv
from engine.probes.examples import Pick
from engine.probes.observer import Observer, Query
from engine.probes.working import Unit, work_out


def look_at(trainer, row=3, learns=True):
    observer = Observer(trainer.survey, trainer.dataset, trainer.settings)
    return observer.look(trainer.weights.named(), Query(pick=Pick(row), learns=learns))


def test_the_numbers_are_the_textbook_s(trainer_for):
    trainer = trainer_for("moons", [3], activation="tanh", lr=0.1)
    result, weights = look_at(trainer).trace, trainer.weights.named()
    x, y = trainer.dataset.validation.x[3], trainer.dataset.validation.y[3]
    first, second = weights["dense1.weight"], weights["output.weight"]

    def forward(w1, b1, w2, b2):
        a = np.tanh(w1 @ x + b1)
        p = 1 / (1 + np.exp(-(w2 @ a + b2)))
        return a, p, -np.log(p if y else 1 - p)[0]

    a, p, loss = forward(first, 0, second, 0)
    delta = second.T @ (p - y) * (1 - a**2)
    _, hidden, output = result.nodes.values()
    assert result.prediction == pytest.approx(p)
    assert result.target == [y]
    assert result.loss == pytest.approx(loss, rel=1e-5)
    assert output.delta == pytest.approx(p - y, rel=1e-5)
    assert hidden.delta == pytest.approx(delta, rel=1e-4)
    np.testing.assert_allclose(hidden.gradients["weight"], np.outer(delta, x), rtol=1e-4)
    stepped = forward(
        first - 0.1 * np.outer(delta, x), -0.1 * delta, second - 0.1 * (p - y) * a, -0.1 * (p - y)
    )
    assert result.loss_after == pytest.approx(stepped[2], rel=1e-5)


def test_dropped_units_pass_nothing_either_way(trainer_for):
    trainer = trainer_for("moons", [32, 32], activation="tanh", dropout=0.5, skip=True)
    trace = look_at(trainer).trace
    node = trace.nodes["dense2"]
    _, activated, thinned, summed = node.stages
    assert 0 < node.dropped.sum() < 32
    np.testing.assert_array_equal(thinned.values, 2 * activated.values * ~node.dropped)
    np.testing.assert_array_equal(activated.error == 0, node.dropped)
    np.testing.assert_allclose(summed.values, thinned.values + node.inputs[0])
    assert 0.5 * trace.loss < trace.loss_after < trace.loss  # the same units stay dropped


def test_with_batchnorm_the_row_has_company_but_its_own_loss(trainer_for):
    trainer = trainer_for("moons", [4], norm="batch", activation="tanh", lr=0.001)
    one, other = look_at(trainer, 0).trace, look_at(trainer, 1).trace
    assert one.companions == 31
    assert one.prediction != other.prediction
    assert one.nodes["output"].delta == pytest.approx(one.prediction - one.target, rel=1e-4)
    slope = sum(np.square(g).sum() for node in one.nodes.values() for g in node.gradients.values())
    assert one.loss - one.loss_after == pytest.approx(0.001 * slope, rel=0.02)


@pytest.mark.parametrize("bypassed", [False, True])
@pytest.mark.parametrize("kind", HIDDEN_LAYERS)
def test_every_kind_of_node_is_traced(trainer_for, kind, bypassed):
    design = chain([Conv(filters=1), HIDDEN_LAYERS[kind]()])
    node = design.order[2]
    if node.layer.joins:
        design = edits.connect(design, Wire("input", node.id))
    design = edits.bypass(design, [node.id], bypassed)
    trainer = trainer_for(engine.new_project("digits", []).changed(design=design))
    result = look_at(trainer).trace
    stages = result.nodes[node.id].stages
    assert stages[-1].values.shape == stages[-1].error.shape == trainer.survey.facts[node.id].shape
    np.testing.assert_array_equal(result.nodes["output"].inputs[0], stages[-1].values)
    assert all(str(stage.words.forward) and str(stage.words.backward) for stage in stages)


@pytest.mark.parametrize("settings", [{}, {"stride": 2, "kernel": 4}, {"padding": 0, "kernel": 5}])
def test_every_pixel_is_its_patch_times_the_kernel(trainer_for, settings):
    design = chain([Conv(filters=2), Conv(filters=3, **settings)])
    look = look_at(trainer_for(engine.new_project("digits", []).changed(design=design)))
    sums = look.trace.nodes["conv2"].stages[0].values
    for number, row, column in np.ndindex(sums.shape):
        working = work_out(look.survey, look.trace, Unit("conv2", number, (row, column)))
        total = (working.inputs * working.weights).sum()
        assert total == pytest.approx(sums[number, row, column], abs=1e-5)
