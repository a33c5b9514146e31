from unittest.mock import patch

import numpy as np
import pytest

import engine
from engine.design.stack import stack
from engine.design.survey import Survey
from engine.training import checks
from engine.training.batch import Batch
from engine.training.history import CAPACITY, Change, Curve
from tests.engine.cases import project
from tests.engine.toys import Toy, model_of, take_steps, trainer_from, trainer_of

WATCHED = Toy(rows=60, validation=0.3)
"""42 rows to train on, so 6 steps an epoch. Its labels are noise, so it soon overfits."""
BUSY = project(stack([8, 8], norm="batch", dropout=0.2), WATCHED)


def finished(case):
    trainer = trainer_of(case)
    trainer.run()
    return trainer


def test_every_epoch_takes_each_row_once_in_a_new_order():
    seen, forward = [], Batch.forward
    with patch.object(Batch, "forward", lambda b, rows: seen.extend(rows) or forward(b, rows)):
        finished(project(epochs=2))
    assert sorted(seen[:37]) == sorted(seen[37:]) == list(range(37))
    assert seen[:37] != seen[37:]


def test_pausing_and_watching_change_nothing_but_the_seed_does():
    watched = trainer_of(BUSY)
    while not watched.stopped:
        watched.step()
        watched.scorer(watched.dataset.train).loss()
        watched.latest()
        watched.state()
    assert np.array_equal(watched.weights.flat, finished(BUSY).weights.flat)
    assert not np.allclose(watched.weights.flat, finished(BUSY.with_settings(seed=1)).weights.flat)


def test_zero_epochs_keep_the_first_weights():
    trainer = finished(BUSY.with_settings(epochs=0))
    assert (trainer.steps, trainer.stopped) == (0, "epochs")
    assert np.array_equal(trainer.weights.flat, trainer_of(BUSY).weights.flat)


def test_more_epochs_carry_on_as_if_asked_for_at_the_start():
    trainer = finished(BUSY.with_settings(epochs=4))
    trainer.apply(BUSY.training)
    trainer.resume()
    trainer.run()
    assert np.array_equal(trainer.weights.flat, finished(BUSY).weights.flat)


@pytest.mark.parametrize(("patience", "stopped"), [(3, "early"), (100, "epochs")])
def test_early_stopping_ends_on_the_best_weights(patience, stopped):
    case = project(stack([32]), WATCHED, epochs=40, patience=patience)
    trainer = finished(case)
    epochs, losses = trainer.history.validation_loss.points.T
    best = int(epochs[losses.argmin()])
    assert (trainer.stopped, trainer.epoch) == (stopped, min(best + patience, 40))
    assert 0 < best < trainer.epoch
    at_best = finished(case.with_settings(epochs=best, patience=0))
    assert np.array_equal(trainer.weights.flat, at_best.weights.flat)
    model = model_of(case, trainer).scored(trainer.dataset)
    assert model.run.weights == "best"
    assert model.run.scores["validation"]["loss"] == pytest.approx(losses.min())


def test_without_validation_rows_patience_keeps_the_latest_weights():
    assert np.array_equal(
        finished(project(patience=1)).weights.flat, finished(project()).weights.flat
    )


def test_live_changes_take_effect_and_are_recorded_with_their_step():
    trainer = take_steps(trainer_of(BUSY), 9)
    trainer.apply(BUSY.training.changed(optimizer="sgd", lr=0.5, batch_size=21))
    before, trained = trainer.weights.flat.copy(), trainer.weights.trained
    trainer.step()
    moved = (before - trainer.weights.flat)[trained]
    np.testing.assert_allclose(moved, 0.5 * trainer.gradients[trained], atol=1e-6)
    assert trainer.epoch == 2
    assert [c.setting for c in trainer.history.changes] == ["optimizer", "lr", "batch_size"]
    assert trainer.history.changes[1] == Change(
        step=9, epoch=1 + 24 / 42, setting="lr", before=0.01, after=0.5
    )


@pytest.mark.parametrize(
    ("change", "error"), [({"batch_size": 1}, engine.InputError), ({"seed": 1}, ValueError)]
)
def test_a_refused_change_leaves_the_run_alone(change, error):
    trainer = take_steps(trainer_of(BUSY), 2)
    with pytest.raises(error):
        trainer.apply(BUSY.training.changed(**change))
    assert (trainer.settings, trainer.history.changes) == (BUSY.training, [])


@pytest.mark.parametrize("toy", [Toy(targets=1), Toy(targets=1, rows=60, validation=0.3)])
def test_a_diverging_run_goes_back_to_sound_weights_and_can_go_on(toy):
    case = project(stack([8, 8], activation="none"), toy, optimizer="sgd")
    trainer = trainer_of(case)
    trainer.run(lambda: trainer.epoch < 2)
    sound, step = trainer.weights.flat.copy(), trainer.steps
    trainer.apply(case.training.changed(lr=1e6))
    trainer.run()

    assert (trainer.stopped, trainer.steps) == ("diverged", step)
    assert np.array_equal(trainer.weights.flat, sound)
    assert f"at step {trainer.divergence.step}, first in" in str(trainer.divergence.message)
    assert f"back at step {step}." in str(trainer.divergence.message)
    for curve in trainer.history.curves.values():
        assert np.isfinite(curve.points).all()
        assert (curve.points[:, 0] <= 2).all()

    trainer.apply(case.training)
    trainer.resume()
    trainer.run()
    assert (trainer.stopped, trainer.epoch, trainer.divergence) == ("epochs", 10, None)


def test_divergence_names_the_first_layer_that_overflows():
    trainer = take_steps(trainer_of(project(stack([8] * 4, activation="none"))), 2)
    for node in ("dense2", "dense3"):
        trainer.weights.named()[f"{node}.weight"][...] *= 1e25
    trainer.run()
    assert (trainer.divergence.step, trainer.divergence.node) == (3, "dense3")


def test_weights_ruined_by_the_very_last_step_are_not_kept():
    case = project(
        stack([8], init="normal", init_scale=1e6), Toy(targets=1), optimizer="sgd", lr=1e6
    )
    model = engine.train(case.with_settings(epochs=1, batch_size=100))
    assert (model.run.stopped, model.run.steps) == ("diverged", 0)
    assert model.run.scores["train"]["loss"] is not None


def test_a_run_continues_from_its_model():
    model = engine.train(BUSY.with_settings(epochs=4))
    trainer = trainer_from(model, trainer_of(BUSY).dataset)
    trainer.apply(BUSY.training)
    trainer.resume()
    trainer.run()
    assert trainer.steps == 60
    assert trainer.history.validation_loss.points[:, 0].tolist() == list(range(11))


@pytest.mark.parametrize(
    ("kind", "case"),
    [
        ("loss-needs-classes", project(toy=Toy(targets=1), loss="focal")),
        ("loss-needs-classes", project(stack([], head="linear"), loss="cross-entropy")),
        ("class-weights", project(class_weights="1, 2")),
        ("batch-of-one", BUSY.with_settings(batch_size=1)),
        ("no-validation", project(patience=5)),
    ],
)
def test_unfit_settings_come_with_a_repair_that_works(kind, case):
    dataset = trainer_of(case.changed(training=project().training)).dataset
    survey = Survey(case.design, dataset.signature)
    (problem,) = checks.training_problems(survey, case.training, dataset)
    assert problem.kind == kind
    repaired = case.training.changed(**problem.repair.training)
    assert not checks.training_problems(survey, repaired, dataset)


def test_a_sigmoid_that_cannot_reach_the_targets_is_noted():
    trainer = trainer_of(project(stack([], head="sigmoid"), Toy(targets=1)))
    (problem,) = checks.training_problems(trainer.survey, trainer.settings, trainer.dataset)
    assert "Output cannot reach them" in str(problem.message)
    assert problem.repair.edit(trainer.survey.design) == stack([])


@pytest.mark.parametrize("weights", ["1, 1e300, 1", "0, 1, 1", "1, two, 3"])
def test_unusable_class_weights_are_refused(weights):
    with pytest.raises(engine.InputError, match="class_weights"):
        project().with_settings(class_weights=weights)


def test_a_design_too_large_for_memory_is_refused_with_the_figures():
    with pytest.raises(engine.InputError, match=r"3\.6 TiB of weights"):
        trainer_of(project(stack([10**6, 10**6])))


def test_a_curve_stays_bounded_and_keeps_its_spikes_and_ends():
    curve, values = Curve(), np.random.default_rng(0).random(20_000)
    values[[777, 12_345]] = 50, -50
    for epoch, value in enumerate(values):
        curve.append(epoch, value)
    epochs, kept = curve.points.T
    assert len(epochs) <= CAPACITY
    assert (np.diff(epochs) > 0).all()
    assert np.diff(epochs).max() < 400
    assert {0, 777, 12_345, 19_999} <= set(epochs)
    assert np.array_equal(kept, values[epochs.astype(int)])


def test_no_point_of_the_training_curve_rests_on_a_few_batches():
    project = engine.new_project("moons", [2], points=104, validation=0, test=0, batch_size=1)
    model = engine.train(project.with_settings(epochs=1))
    assert model.history.train_loss.points[:, 0].tolist() == [0, 50 / 104, 1]
