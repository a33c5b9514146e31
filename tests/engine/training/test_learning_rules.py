from unittest.mock import patch

import numpy as np
import pytest

import engine
from engine.design.stack import stack
from engine.training.batch import Batch
from engine.training.optimisers import gradient_norm
from engine.training.scoring import balanced_errors, r_squared
from tests.engine.cases import project
from tests.engine.gradients import backpropagate
from tests.engine.toys import Toy, take_steps, trainer_of


@pytest.mark.parametrize("loss", ["cross-entropy", "focal"])
@pytest.mark.parametrize("classes", [2, 3])
def test_logits_of_ten_thousand(loss, classes):
    trainer = trainer_of(project(stack([], init="zeros"), Toy(classes=classes), loss=loss))
    trainer.weights.named()["output.bias"][...] = [1e4, -1e4, 0][: trainer.survey.outputs]
    gradient, measure = backpropagate(trainer, rows=classes + 1)
    # The rows' classes are 0, 1, 0 or 0, 1, 2, 0. Focal loss weighs two classes by 1 − α.
    expected = 3e4 / 4 if classes == 3 else 2e4 / 3 * (0.75 if loss == "focal" else 1)
    assert measure() == pytest.approx(expected)
    assert np.isfinite(gradient).all()
    assert gradient.any()


def test_adams_first_step_moves_each_weight_by_the_learning_rate():
    trainer = trainer_of(project(lr=0.01))
    before = trainer.weights.flat.copy()
    trainer.step()
    expected = -0.01 * np.sign(trainer.gradients)
    assert expected.all()
    np.testing.assert_allclose(trainer.weights.flat - before, expected, rtol=1e-3)


def test_a_step_output_learns_by_the_perceptron_rule_whatever_the_optimiser():
    case = project(stack([], head="step", init="zeros"), Toy(classes=2), batch_size=1, lr=0.1)
    trainer = trainer_of(case, dtype=np.float64)
    train, w, b, forward = trainer.dataset.train, np.zeros(5), np.zeros(1), Batch.forward

    def textbook_too(batch, rows):
        x, y = train.x[rows[0]].astype(float), train.y[rows[0]]
        error = y - int(w @ x + b[0] >= 0)
        w[:] += 0.1 * error * x
        b[:] += 0.1 * error
        loss = forward(batch, rows)
        assert loss == abs(error)
        return loss

    with patch.object(Batch, "forward", textbook_too):
        take_steps(trainer, 100)
    assert w.all()
    np.testing.assert_allclose(trainer.weights.flat, [*w, *b], atol=1e-12)


@pytest.mark.parametrize("step", [{"activation": "step"}, {"head": "step"}])
def test_nothing_before_a_step_learns_and_a_note_says_why(step):
    trainer = trainer_of(project(stack([8], **step)))
    before = trainer.weights.named(trainer.weights.flat.copy())
    after = take_steps(trainer, 10).weights.named()
    assert np.array_equal(after["dense1.weight"], before["dense1.weight"])
    assert not np.array_equal(after["output.weight"], before["output.weight"])
    assert "no gradient" in str(trainer.survey.problems[0].message)


def test_outliers_hardly_move_a_fit_by_mae(tmp_path):
    x = np.linspace(-1, 1, 200)[:, None]
    np.savez(tmp_path / "line.npz", x=x, y=x[:, 0] + 20 * (np.arange(200) % 10 == 0))
    line = engine.new_project(tmp_path / "line.npz", [], scale="none", lr=0.05, epochs=60)
    mse, mae = (
        engine.train(line.with_settings(loss=loss)).predict(np.zeros((1, 1)))[0]
        for loss in ("mse", "mae")
    )
    assert abs(mae) < 0.3 < 1 < mse


@pytest.mark.parametrize(
    "remedy", [{"class_weights": "balanced"}, {"loss": "focal", "focal_alpha": 0.95}]
)
def test_class_weights_and_focal_loss_find_a_rare_class(remedy, tmp_path):
    y = (np.arange(1000) % 20 == 0).astype(int)
    np.savez(tmp_path / "rare.npz", x=np.random.default_rng(0).normal(y, 1, (2, 1000)).T, y=y)
    rare = engine.new_project(tmp_path / "rare.npz", [], lr=0.05, epochs=20)
    plain, helped = (
        engine.train(case).run.scores["train"]["balanced_accuracy"]
        for case in (rare, rare.with_settings(**remedy))
    )
    assert helped > plain + 0.1


def test_the_norm_of_a_dead_networks_gradient_does_not_underflow():
    assert gradient_norm(np.full(40_000, 1e-24, np.float32)) / 2e-22 == pytest.approx(1)


def test_scores_are_scikit_learns():
    from sklearn import metrics

    rng = np.random.default_rng(0)
    truth, guess = rng.normal(size=(2, 50, 3))
    truth[:, 2] = 1
    assert r_squared(truth, guess) == pytest.approx(metrics.r2_score(truth, guess))
    truth, guess = rng.choice([0, 2, 2, 3], (2, 50))
    expected = metrics.balanced_accuracy_score(truth, guess)
    assert 1 - balanced_errors(truth, guess).mean() == pytest.approx(expected)


def test_regression_errors_are_in_the_targets_own_units(tmp_path):
    x = np.random.default_rng(0).normal(size=(40, 2))
    y = 500 + 100 * x[:, 0]
    np.savez(tmp_path / "prices.npz", x=x, y=y)
    model = engine.train(
        engine.new_project(tmp_path / "prices.npz", [], validation=0, test=0, epochs=3)
    )
    errors, scores = model.predict(x) - y, model.run.scores["train"]
    assert scores["rmse"] == pytest.approx(np.sqrt(np.mean(errors**2)), rel=1e-4)
    assert scores["mae"] == pytest.approx(np.abs(errors).mean(), rel=1e-4)
