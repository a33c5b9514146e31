from math import log10

import numpy as np
import pandas as pd
import pytest

import engine
from benchmarks.findings.measuring import measure
from benchmarks.findings.setups import HEALTHY, case
from engine.findings import RULES, Finding, FindingsMonitor, diagnose
from engine.findings.monitor import READINGS_TO_APPEAR, READINGS_TO_CLEAR, Steadier
from engine.probes.instrument import Watcher
from engine.probes.layers import LayerProbe
from tests.engine.toys import trainer_of

SETUPS = [
    case("unscaled-inputs", "spiral", [16, 32, 16], scale="none", radius=1000, lr=0.003),
    case("symmetric-weights", "sine", [16], init="constant", activation="tanh", lr=0.01),
    case("no-nonlinearity", "sine", [32], activation="none", lr=0.01),
    case("saturation", "spiral", [32] * 3, activation="sigmoid", init="normal", init_scale=10),
    case(
        "exploding-gradients",
        "spiral",
        [32] * 10,
        init="normal",
        init_scale=1,
        optimizer="sgd",
        epochs=20,
    ),
    case("vanishing-gradients", "circles", [16, 16], activation="step", epochs=60),
    case("learning-rate-too-high", "circles", [16, 16], activation="tanh", lr=3, epochs=40),
    case("dead-units", "moons", [2] * 10, epochs=40, seed=1),
    case("learning-rate-too-low", "digits", [64], optimizer="sgd", lr=1e-3, epochs=10),
    case("class-imbalance", "rare:0.08", [32, 16], epochs=10),
    case("dense-on-images", "canvas:28", [64], epochs=6),
    case("overfitting", "noisy:400", [128, 64], epochs=40),
    case("underfitting", "circles", [], lr=0.01, epochs=10),
]
BROKEN = {setup.expected: setup for setup in SETUPS}


@pytest.mark.parametrize("kind", BROKEN)
def test_the_first_finding_is_the_cause_and_its_fix_helps(kind, tmp_path):
    outcome = measure(BROKEN[kind], tmp_path)
    first = outcome.warnings[0]
    assert first.kind == kind
    assert outcome.fixed_loss < outcome.loss
    assert any(character.isdigit() for character in str(first.evidence))


def test_momentum_s_growing_steps_are_blamed_before_the_units_they_kill(trainer_for):
    trainer = trainer_for("digits", [64] * 3, optimizer="momentum", lr=0.7, epochs=8, seed=39)
    trainer.run()
    assert diagnose(trainer).findings[0].kind == "learning-rate-too-high"


def test_right_classes_do_not_excuse_an_absurd_loss(trainer_for):
    trainer = trainer_for("wine", [48] * 12, init="normal", init_scale=0.5, epochs=20, seed=17)
    trainer.run()
    assert diagnose(trainer).findings[0].kind == "exploding-gradients"


def test_a_bottleneck_that_saturates_is_not_blamed_on_the_rate(trainer_for):
    trainer = trainer_for("digits", [32, 1], activation="tanh", lr=0.005, epochs=15, seed=260)
    trainer.run()
    assert [finding.kind for finding in diagnose(trainer).findings] == ["underfitting"]


def test_every_kind_has_a_set_up():
    assert {*BROKEN, "diverged"} == {kind for kind, _ in RULES}


@pytest.mark.parametrize(
    "setup",
    [
        case(HEALTHY, "template:spiral", epochs=2000),
        case(HEALTHY, "template:perceptron"),
        case(HEALTHY, "template:xor"),
        case(HEALTHY, "iris"),
        case(HEALTHY, "diabetes"),
        case(HEALTHY, "digits", [64], epochs=10),
    ],
    ids=str,
)
def test_a_healthy_run_is_never_warned(setup, tmp_path):
    assert measure(setup, tmp_path).ever_shown == set()


def test_twenty_sigmoid_layers_are_diagnosed_untrained_and_repaired(trainer_for):
    def gap(trainer):
        norms = Watcher(trainer).read(LayerProbe).gradient_norms
        return log10(norms["dense18"] / norms["dense3"])

    project = engine.new_project("digits", [64] * 19, activation="sigmoid", epochs=20)
    diagnosis = diagnose(broken := trainer_for(project))
    (finding,) = diagnosis.findings
    assert finding.kind == "vanishing-gradients"
    assert (diagnosis.health("dense1"), diagnosis.health("output")) == ("warning", "good")
    assert gap(broken) >= 6

    fixed = finding.fix.apply(project)
    assert fixed == project.with_settings(norm="batch", skip=True)
    assert abs(gap(repaired := trainer_for(fixed))) <= 2
    assert not diagnose(repaired).findings
    assert engine.train(fixed).run.scores["validation"]["accuracy"] > 0.9


def test_a_divergence_comes_after_its_cause(trainer_for):
    trainer = trainer_for("sine", [32, 32], optimizer="momentum", lr=0.5)
    trainer.run()
    diagnosis = diagnose(trainer)
    assert [f.kind for f in diagnosis.findings][:2] == ["learning-rate-too-high", "diverged"]
    assert diagnosis.health(trainer.divergence.node) == "error"


def test_a_finding_follows_the_learning_rate_while_paused(trainer_for):
    watcher = Watcher(trainer := trainer_for("moons", [8], lr=10))
    assert [f.kind for f in watcher.read(FindingsMonitor).findings] == ["learning-rate-too-high"]
    trainer.apply(trainer.settings.changed(lr=0.01))
    assert not watcher.read(FindingsMonitor).findings


def test_a_flaw_that_does_no_harm_is_only_a_note(trainer_for):
    trainer = trainer_for("blobs", [8], activation="none", lr=0.01, epochs=10)
    assert diagnose(trainer).health("dense1") == "warning"
    trainer.run()
    assert diagnose(trainer).health("dense1") == "note"


def test_findings_do_not_flicker():
    steadier, found = Steadier(), {"overfitting": Finding("overfitting", *[None] * 4)}

    def shown(readings):
        return [steadier.update(found if x else {}) or bool(steadier.shown) for x in readings]

    assert not any(shown([1, 0] * 20))
    assert shown([1] * READINGS_TO_APPEAR)[-2:] == [False, True]
    assert all(shown([0, 1] * 20))
    assert shown([0] * READINGS_TO_CLEAR)[-2:] == [True, False]
    assert not any(shown([1] * READINGS_TO_APPEAR))
    steadier.update(found, seconds=30)
    assert steadier.shown


@pytest.mark.parametrize("name", [n for n, t in engine.TEMPLATES.items() if type(t.data) is str])
def test_every_fix_gives_a_trainable_project_on_the_same_rows(trainer_for, name):
    project = engine.template(name).with_settings(epochs=1)
    trainer = trainer_for(project)
    trainer.run()
    for finding in diagnose(trainer).findings:
        for fix in finding.plateau.fixes.values() if finding.plateau else [finding.fix]:
            fixed = fix.apply(project)
            assert fixed != project
            assert fixed.training.seed == project.training.seed
            rows = trainer_for(fixed).dataset.train.index
            np.testing.assert_array_equal(rows, trainer.dataset.train.index)


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        (case("", "circles", [8], lr=0.001, epochs=8), "epochs-and-rate"),
        (case("", "circles", [], lr=0.01, epochs=5, folds=2), "size"),
        (case("", "template:xor", seed=1, epochs=300), "luck"),
    ],
    ids=str,
)
def test_a_plateau_gets_a_cause_only_from_trials(setup, cause, trainer_for, tmp_path):
    (trainer := trainer_for(setup.project(tmp_path))).run()
    untried = diagnose(trainer).findings[0]
    assert (untried.kind, untried.cause, untried.fix) == ("underfitting", None, None)
    assert measure(setup, tmp_path).warnings[0].cause == cause


@pytest.mark.parametrize(
    ("settings", "label"),
    [
        ({"skip": True}, "Add BatchNorm"),
        ({"norm": "layer", "activation": "sigmoid"}, "Add skips"),
    ],
)
def test_no_fix_adds_what_the_network_has(settings, label, trainer_for):
    trainer = trainer_for("digits", [32] * 30, **settings)
    assert str(diagnose(trainer).findings[0].fix.label) == label


def test_a_climbing_validation_loss_is_reported_though_the_scores_agree(trainer_for):
    trainer = trainer_for("iris", [64, 64], epochs=600, lr=0.01, split_seed=3)
    trainer.run()
    (finding,) = diagnose(trainer).findings
    assert finding.kind == "overfitting" and "validation loss rose" in str(finding.evidence)


def test_a_calm_season_is_not_called_overfitting():
    rng = np.random.default_rng(0)
    x = rng.normal(size=1000) * np.where(np.arange(1000) < 700, 1, 0.15)
    table = pd.DataFrame({"day": range(1000), "x": x, "y": x + rng.normal(size=1000) / 8})
    project = engine.new_project(table, [8], table={"target": "y", "order_by": "day"}, epochs=30)
    (trainer := trainer_of(project.with_settings(lr=0.01))).run()
    assert not diagnose(trainer).findings


def test_numbers_that_overflow_at_the_start(trainer_for):
    trainer = trainer_for("moons", [32] * 30, init="normal", init_scale=10, validation=0)
    assert diagnose(trainer).findings[0].kind == "exploding-gradients"
    trainer.run()
    assert [f.kind for f in diagnose(trainer).findings] == ["exploding-gradients", "diverged"]


def test_a_rate_that_was_lowered_again_is_the_one_blamed(trainer_for):
    trainer = trainer_for("moons", [16, 16], lr=0.003, epochs=None)
    for rate, steps in ((0.003, 100), (1000, 100), (0.003, 400)):
        trainer.apply(trainer.settings.changed(lr=rate))
        for _ in range(steps):
            trainer.step()
    finding = diagnose(trainer).findings[0]
    assert finding.kind == "learning-rate-too-high"
    assert str(finding.evidence).startswith("At a rate of 1000, the training loss rose")
    assert str(finding.fix.label) == "Set the learning rate to 0.003"
