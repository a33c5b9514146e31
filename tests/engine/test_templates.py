"""Each template shows what its summary says, and the classic figures come out."""

import numpy as np
import pytest

import engine
from benchmarks.reference import distance_from_sine, gradient_gap
from engine.design.survey import Survey
from tests.engine.toys import dataset_of, logits_of, model_of, take_steps, trainer_of


def scores(name, **settings):
    return engine.train(engine.template(name).with_settings(**settings)).run.scores


def accuracy(name, split="train", **settings):
    return scores(name, **settings)[split]["accuracy"]


def survey_of(project):
    is_shape = project.data.source.kind == "shape"
    return Survey(project.design, project.signature(None if is_shape else dataset_of(project.data)))


@pytest.mark.parametrize("name", engine.TEMPLATES)
def test_every_template_is_sound(name):
    assert not any(problem.blocking for problem in survey_of(engine.template(name)).problems)


def test_an_unknown_template_lists_the_known_ones():
    with pytest.raises(engine.InputError, match="spiral, perceptron"):
        engine.template("spirals")


@pytest.mark.parametrize(
    ("name", "node", "count"),
    [
        ("xor", None, 17),
        ("mnist-256", None, 203_530),
        ("mnist-784", None, 1_238_730),
        ("clicks", None, 266_497),
        ("dense-images", "dense1", 3_146_752),
        ("dense-images", None, 3_411_722),
        ("conv-images", None, 25_578),
        ("conv-64", "conv1", 1792),
        ("wide", None, 609),
        ("deep", None, 609),
    ],
)
def test_counts(name, node, count):
    survey = survey_of(engine.template(name))
    assert (survey.facts[node].count if node else survey.parameters) == count


def test_worked_arithmetic():
    survey = survey_of(engine.template("xor").with_settings(norm="batch"))
    assert survey.facts["dense1"].arithmetic == "2 × 4 + 4 + 2 × 4"


def test_a_convolution_without_biases():
    survey = survey_of(engine.template("conv-64").with_settings(bias=False))
    assert survey.facts["conv1"].count == 1728


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_xor_from_known_weights(dtype):
    rng = np.random.default_rng(1)
    weights = {
        "dense1.weight": rng.normal(0, np.sqrt(2 / 2), (2, 4)).T,
        "dense1.bias": np.zeros(4),
        "output.weight": rng.normal(0, np.sqrt(2 / 4), (4, 1)).T,
        "output.bias": np.zeros(1),
    }
    project = engine.template("xor")
    trainer = trainer_of(project, weights, dtype=dtype)
    for step, expected in {
        10: [0.118802, 0.667824, 0.365266, 0.612277],
        100: [0.237604, 0.877310, 0.667841, 0.254346],
        2000: [0, 1, 1, 0],
    }.items():
        model = model_of(project, take_steps(trainer, step - trainer.steps))
        outputs = model.predict(np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]))
        np.testing.assert_allclose(outputs, expected, atol=5e-6)


@pytest.mark.parametrize(
    ("name", "settings", "gap", "smallest", "largest"),
    [
        ("sigmoid-20", {}, 9.3, 1e-14, 10),
        ("sigmoid-20", {"init": "he"}, 7.4, 1e-12, 10),
        ("sigmoid-20-batchnorm", {}, -0.3, 0.01, 100),
        ("sigmoid-20-residual", {}, -0.3, 0.01, 1000),
        ("relu-20", {}, 0.1, 0.01, 100),
        ("small-weights-20", {}, -0.2, 1e-26, 1e-22),
        ("skips-20", {}, 0.9, 1e3, 1e6),
    ],
)
def test_gradient_gaps(name, settings, gap, smallest, largest):
    found, least, most = gradient_gap(engine.template(name).with_settings(**settings), seeds=3)
    assert found == pytest.approx(gap, abs=0.5)
    assert smallest < least <= most < largest


def test_the_opening_project_solves_the_spiral():
    assert engine.template("spiral").training.epochs is None
    assert accuracy("spiral", "test", epochs=100) >= 0.97


def test_a_perceptron_separates_blobs_and_needs_a_hidden_layer_for_xor():
    assert accuracy("perceptron", epochs=5) == 1
    assert accuracy("perceptron-xor", epochs=200) <= 0.75
    assert scores("xor")["train"]["r2"] > 0.999


def test_without_activations_the_boundary_is_straight():
    model = engine.train(engine.template("linear").with_settings(epochs=5))
    along_a_line = logits_of(model, np.linspace([-1, 2], [3, -1], 9))[:, 0]
    np.testing.assert_allclose(np.diff(along_a_line, 2), 0, atol=1e-4)


def test_a_curve_fits_better_as_the_layer_widens():
    narrow, wide = (scores("curve", units=units, epochs=100)["test"]["r2"] for units in (2, 16))
    assert narrow < 0.9 < wide


def test_deep_beats_wide_at_one_budget():
    assert accuracy("deep", "test", epochs=250) >= 0.93
    assert accuracy("wide", "test", epochs=250) <= 0.64


def test_twenty_sigmoid_layers_learn_only_when_normalised():
    assert accuracy("sigmoid-20", epochs=4) < 0.15
    assert accuracy("sigmoid-20-batchnorm", epochs=4) > 0.7
    assert accuracy("sigmoid-20-residual", epochs=4) > 0.7


def test_fifty_layers_need_skips_and_normalisation():
    plain = accuracy("plain-50", epochs=6)
    assert accuracy("relu-20", epochs=6) > plain + 0.15
    assert accuracy("residual-50", epochs=6) > plain + 0.15


@pytest.mark.parametrize("init", ["zeros", "constant"])
def test_units_that_start_alike_stay_alike(init):
    model = engine.train(engine.template("zeros").with_settings(epochs=3, init=init))
    np.testing.assert_allclose(np.ptp(model.arrays["dense1.weight"], axis=0), 0, atol=1e-5)


def test_dropout_narrows_the_gap():
    dropped, plain = scores("dropout"), scores("dropout", dropout=0)
    assert dropped["train"]["r2"] - dropped["validation"]["r2"] < 0.3
    assert plain["train"]["r2"] - plain["validation"]["r2"] > 0.6


def test_batchnorm_allows_a_rate_that_wrecks_a_plain_network():
    assert accuracy("batchnorm", "test", epochs=8) > 0.93
    assert accuracy("batchnorm", "test", epochs=8, norm="none") < 0.5


def test_outliers_drag_huber_less_than_mse():
    huber = engine.template("huber")
    assert distance_from_sine(huber) < 0.6 * distance_from_sine(huber.with_settings(loss="mse"))


def test_focal_loss_finds_the_rare_class():
    focal, plain = (scores("focal", loss=loss)["test"] for loss in ("focal", "auto"))
    assert focal["balanced_accuracy"] > plain["balanced_accuracy"] + 0.05


def test_convolutions_read_digits():
    assert accuracy("conv-digits", "test", epochs=5) > 0.93
