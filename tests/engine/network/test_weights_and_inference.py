import numpy as np
import pytest

from engine import InputError
from engine.design.stack import stack
from engine.network.inference import Inference, probabilities_of
from tests.engine.cases import project
from tests.engine.toys import trainer_of


def test_editing_one_layer_leaves_the_start_of_the_others():
    one, other = (trainer_of(project(stack([4, 4, last]))).weights.named() for last in (4, 9))
    assert np.array_equal(one["dense2.weight"], other["dense2.weight"])
    assert not np.array_equal(one["dense2.weight"], one["dense3.weight"])


@pytest.mark.parametrize(("activation", "variance"), [("relu", 2 / 100), ("tanh", 2 / 400)])
def test_auto_initialisation_follows_the_activation(activation, variance):
    arrays = trainer_of(project(stack([100, 300], activation=activation))).weights.named()
    assert arrays["dense2.weight"].var() == pytest.approx(variance, rel=0.05)


def test_orthogonal_weights_are_orthogonal():
    arrays = trainer_of(project(stack([8, 3], init="orthogonal"))).weights.named()
    tall, wide = arrays["dense1.weight"], arrays["dense2.weight"]
    np.testing.assert_allclose(tall.T @ tall, np.eye(5), atol=1e-6)
    np.testing.assert_allclose(wide @ wide.T, np.eye(3), atol=1e-6)


@pytest.mark.parametrize(("hidden", "text"), [([5], "4×5, but the design"), ([4, 4], "dense2")])
def test_weights_of_another_design_are_refused(hidden, text):
    arrays = trainer_of(project(stack([4]))).weights.named()
    with pytest.raises(InputError, match=text):
        trainer_of(project(stack(hidden)), arrays)


@pytest.mark.parametrize("rows", [0, 1, 2500])
def test_inference_in_chunks_is_plain_matrix_products(rows):
    trainer = trainer_of(project(stack([4])))
    w, x = trainer.weights.named(), np.random.default_rng(0).normal(size=(rows, 5))
    expected = np.maximum(x @ w["dense1.weight"].T, 0) @ w["output.weight"].T
    logits = Inference(trainer.survey, trainer.weights).logits(x)
    np.testing.assert_allclose(logits.T, expected, atol=1e-5)


def test_probabilities_survive_huge_logits():
    z = np.float32([[1e4, -1e4], [-1e4, 1e4], [0, 1e4]])
    assert probabilities_of("softmax", z).tolist() == [[1, 0, 0], [0, 0.5, 0.5]]
    assert probabilities_of("sigmoid", z[:1]).tolist() == [[0, 1], [1, 0]]
