import numpy as np
import pytest

import engine
from engine.design.stack import chain, stack
from engine.layers import Conv, Dense, Dropout, Norm, Pool
from engine.layers.activations import ACTIVATIONS
from engine.layers.dropout import drop
from engine.layers.operation import INFERENCE, TRAINING, Mode, Workspace
from engine.layers.pooling import MaxPool
from engine.network.program import Program
from tests.engine.cases import project
from tests.engine.gradients import check_gradients
from tests.engine.graphs import scrambled
from tests.engine.toys import IMAGE, Toy, logits_of, trainer_of

NORMALISED = stack([4], norm="batch")
ROWS = np.random.default_rng(0).normal(size=(20, 5))


def filled(space, values, shape=None):
    tensor = space.tensor(shape or (len(values),), wants_grad=True)
    tensor.value[...] = values
    return tensor


def forward_and_back(operation):
    operation.forward()
    operation.output.grad.fill(1)
    operation.backward()
    return operation.output.value.ravel(), operation.input.grad.ravel()


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_activations_stay_finite_far_from_zero(name):
    space = Workspace(1, np.float32, TRAINING)
    function = ACTIVATIONS[name](space, filled(space, [[-1e4], [0], [1e4]]))
    with np.errstate(over="ignore"):
        values, slopes = forward_and_back(function)
    assert np.isfinite([values, slopes]).all()
    if function.limits:
        assert (values[0], values[2]) == function.limits
    if name in ("relu", "step"):
        assert (values[1], slopes[1]) == (name == "step", 0)


def test_a_tie_in_max_pooling_goes_to_the_first_pixel():
    space = Workspace(1, np.float32, TRAINING)
    image = filled(space, [[1], [3], [3], [3]], (1, 2, 2))
    assert forward_and_back(MaxPool(space, image, (1, 1, 1), Pool()))[1].tolist() == [0, 1, 0, 0]


@pytest.mark.parametrize(("kernel", "stride", "padding"), [(1, 2, 0), (2, 3, 2), (4, 2, 1)])
def test_gradients_of_windows_that_skip_pixels_or_hang_over(kernel, stride, padding):
    odd = Conv(filters=3, kernel=kernel, stride=stride, padding=padding, activation="tanh")
    case = project(chain([Conv(filters=2), odd]), Toy(IMAGE))
    check_gradients(scrambled(trainer_of(case, dtype=np.float64)))


@pytest.mark.parametrize("rows", [1, 2])
def test_gradients_of_the_smallest_batches(rows):
    design = chain([Pool(), Conv(filters=2, norm="layer"), Dense(units=1, activation="tanh")])
    check_gradients(scrambled(trainer_of(project(design, Toy(IMAGE)), dtype=np.float64)), rows)


@pytest.mark.parametrize(("rows", "steps"), [(33, 1), (34, 2), (65, 2), (10, 1)])
def test_batchnorm_never_meets_a_batch_of_one_row(rows, steps):
    model = engine.train(project(NORMALISED, Toy(rows=rows), batch_size=32, epochs=1))
    assert (model.run.steps, model.run.stopped) == (steps, "epochs")
    assert (model.arrays["dense1.norm.running_var"] != 1).all()
    np.testing.assert_allclose(logits_of(model, ROWS[:1]), logits_of(model, ROWS)[:1], atol=1e-6)


def test_batchnorm_refuses_batches_of_one():
    with pytest.raises(engine.InputError, match=r"BatchNorm in Dense 1.*batch size of 2 or more"):
        engine.train(project(NORMALISED, batch_size=1))


def test_the_gradient_through_batchnorm_with_running_averages():
    trainer = scrambled(trainer_of(project(chain([Dense(units=3), Norm()])), dtype=np.float64))
    mode, arrays = Mode(gradients=True), trainer.weights.named()
    program = Program(trainer.survey, trainer.weights, 4, mode, trainer.gradients)
    program.rows[...] = ROWS[:4]
    program.forward()
    program.logits.grad.fill(1)
    program.backward()
    scale = arrays["norm1.weight"] / np.sqrt(arrays["norm1.running_var"] + 1e-5)
    expected = arrays["output.weight"].sum(axis=0) * scale
    np.testing.assert_allclose(program.outputs["dense1"].grad.T, np.tile(expected, (4, 1)))


def dropped_ones(scaling, mode):
    space = Workspace(999, np.float32, mode, rng=np.random.default_rng(0))
    output = drop(space, filled(space, np.ones((201, 1))), 0.2, scaling)
    for operation in space.operations:
        operation.forward()
    return output.value


@pytest.mark.parametrize(
    ("scaling", "kept", "mean"), [("training", 1.25, 1), ("inference", 1, 0.8)]
)
def test_dropout_has_one_mean_in_training_and_at_inference(scaling, kept, mean):
    values = dropped_ones(scaling, TRAINING)
    assert np.unique(values).tolist() == [0, kept]
    assert (values == 0).mean() == pytest.approx(0.2, abs=0.005)
    assert values.mean() == pytest.approx(mean, abs=0.005)
    np.testing.assert_allclose(dropped_ones(scaling, INFERENCE), mean)


@pytest.mark.parametrize("scaling", ["training", "inference"])
def test_dropout_left_on_jitters_around_the_prediction(scaling):
    model = engine.train(project(chain([Dense(), Dropout(dropout_scaling=scaling)])))
    copies = np.repeat(ROWS[:1], 5000, axis=0)
    jittered = logits_of(model, copies, dropout=True, seed=0)
    assert jittered.std(axis=0).min() > 0.05
    np.testing.assert_allclose(jittered.mean(axis=0), logits_of(model, ROWS[:1])[0], atol=0.05)
    assert np.array_equal(jittered, logits_of(model, copies, dropout=True, seed=0))


def test_batch_statistics_fail_on_one_sample_and_leave_the_model_alone():
    model = engine.train(project(NORMALISED))
    before = logits_of(model, ROWS)
    first, second = (logits_of(model, ROWS[[row]], batch_statistics=True) for row in (0, 1))
    np.testing.assert_allclose(first, second)
    assert not np.allclose(before[0], before[1])
    assert np.array_equal(logits_of(model, ROWS), before)
