"""What every kind must do. The cases come from the registries, so registering a kind tests it."""

import numpy as np
import pytest
from hypothesis import given

import engine
from engine.layers import LAYERS
from engine.layers.activations import ACTIVATIONS
from engine.layers.ends import HEADS
from engine.layers.initialisers import INITIALISERS
from engine.layers.normalisation import NORMS
from engine.layers.operation import TRAINING, Operation
from engine.layers.pooling import POOLS
from engine.network.inference import Inference, classes_of, probabilities_of
from engine.network.program import Program
from engine.shapes import size
from engine.training.losses import LOSSES
from engine.training.optimisers import CHUNK, OPTIMISERS
from engine.training.schedules import SCHEDULES
from engine.training.settings import TrainingSettings
from tests.engine.cases import NETWORKS, TRAININGS, each
from tests.engine.gradients import backpropagate, check_gradients
from tests.engine.graphs import projects, scrambled, seeded
from tests.engine.toys import model_of, take_steps, trainer_of

REGISTRIES = (LAYERS, ACTIVATIONS, NORMS, POOLS, HEADS, INITIALISERS, LOSSES, OPTIMISERS, SCHEDULES)


def logits(trainer, x):
    return Inference(trainer.survey, trainer.weights).logits(x)


def check_declarations(trainer):
    survey, weights, gradients = trainer.survey, trainer.weights, trainer.gradients
    program = Program(survey, weights, 4, TRAINING, gradients, np.random.default_rng(0))
    for node_id, facts in survey.facts.items():
        assert program.outputs[node_id].shape == facts.shape
        assert program.outputs[node_id].value.shape == (size(facts.shape), 4)
    assert survey.parameters == weights.trained.stop
    for facts in survey.facts.values():
        terms = facts.arithmetic.replace(",", "").split(" + ") if facts.count else []
        assert sum(size(map(int, term.split(" × "))) for term in terms) == facts.count
    # A declared parameter that no backward pass writes would keep this mark.
    gradients.fill(np.nan)
    program.forward()
    program.backward()
    assert not np.isnan(gradients[weights.trained]).any()
    assert np.isnan(gradients[weights.statistics]).all()
    for operation in program.space.operations:
        if not operation.is_plumbing:
            forward, backward, _ = operation.words()
            assert "" != str(forward) != str(backward) != ""
        floats = [a for a in vars(operation).values() if isinstance(a, np.ndarray)]
        floats += [operation.output.value, operation.output.grad]
        assert {a.dtype for a in floats if a.dtype.kind == "f"} == {weights.flat.dtype}


def check_independence_of_the_batch(trainer):
    x, before = trainer.dataset.train.x[:6], trainer.weights.flat.copy()
    alone = np.hstack([logits(trainer, x[[row]]) for row in range(len(x))])
    np.testing.assert_allclose(alone, logits(trainer, x), rtol=1e-9, atol=1e-9)
    assert np.array_equal(trainer.weights.flat, before)


@each(NETWORKS)
class TestEveryLayerHeadAndLoss:
    def test_is_built_as_declared(self, case):
        check_declarations(trainer_of(case))

    def test_matches_finite_differences(self, case):
        check_gradients(scrambled(trainer_of(case, dtype=np.float64)))

    def test_float32_stays_float32_and_close(self, case):
        single = scrambled(trainer_of(case))
        double = trainer_of(case, single.weights.named(), dtype=np.float64)
        gradient = backpropagate(single)[0]
        assert gradient.dtype == logits(single, single.dataset.train.x).dtype == np.float32
        np.testing.assert_allclose(gradient, backpropagate(double)[0], rtol=1e-3, atol=1e-5)

    def test_inference_is_independent_of_the_batch(self, case):
        check_independence_of_the_batch(scrambled(trainer_of(case, dtype=np.float64)))


@each(NETWORKS | TRAININGS)
def test_every_kind_survives_saving_and_loading(case, tmp_path):
    engine.save_project(case, tmp_path / "case.mlp.json")
    assert engine.load_project(tmp_path / "case.mlp.json") == case
    trainer = take_steps(scrambled(trainer_of(case)), 2)
    model_of(case, trainer).save(tmp_path / "case.npz")
    model, x = engine.load_model(tmp_path / "case.npz"), trainer.dataset.train.x
    assert (model.project.design, model.project.training) == (case.design, case.training)
    assert np.array_equal(logits(model.single, x), logits(trainer, x))


def test_random_graphs_keep_the_contract():
    seen = set()

    @seeded(80)
    @given(projects())
    def check(project):
        trainer = scrambled(trainer_of(project, dtype=np.float64))
        check_gradients(trainer)
        check_independence_of_the_batch(trainer)
        check_declarations(trainer)
        seen.update("bypassed" if n.bypassed else n.layer.kind for n in project.design.nodes)

    check()
    assert seen == {*LAYERS, "bypassed"}


def test_the_gradient_check_notices_a_wrong_slope(monkeypatch):
    monkeypatch.setattr(ACTIVATIONS["tanh"], "slope", lambda self, z, a: 1.001 - a * a)
    with pytest.raises(AssertionError, match=r"dense1\.weight"):
        check_gradients(scrambled(trainer_of(NETWORKS["dense-flat"], dtype=np.float64)))


def test_every_kind_describes_itself():
    for kind in (kind for registry in REGISTRIES for kind in registry.values()):
        assert kind.label
        assert kind.summary.endswith(".")


def test_every_operation_words_its_own_steps():
    """Those that training never builds, such as Softmax, too."""
    kinds = Operation.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
        if kind.forward is not Operation.forward and not kind.is_plumbing:
            assert kind.words is not Operation.words, kind


@pytest.mark.parametrize("name", sorted(HEADS.keys() - {"auto"}))
@pytest.mark.parametrize("units", [1, 4])
def test_every_head_gives_probabilities_that_agree_with_its_classes(name, units):
    z = np.random.default_rng(0).uniform(0.01, 0.99, (units + (name == "softmax"), 50))
    z = z.astype(np.float32) if name == "linear" else 4 * z.astype(np.float32) - 2
    probabilities = probabilities_of(name, z)
    assert probabilities.dtype == np.float32
    np.testing.assert_allclose(probabilities.sum(axis=1), 1, rtol=1e-6)
    assert np.array_equal(probabilities.argmax(axis=1), classes_of(name, z))


@pytest.mark.parametrize("name", INITIALISERS)
@pytest.mark.parametrize("shape", [(1, 1), (3, 7), (7, 3), (4, 2, 3, 3)])
def test_every_initialiser_follows_its_seed_and_its_scale(name, shape):
    kind = INITIALISERS[name]
    first, again, scaled = (kind(s)(np.random.default_rng(0), shape) for s in (0.1, 0.1, 0.2))
    assert first.shape == shape
    assert np.array_equal(first, again)
    assert np.array_equal(scaled, 2 * first if kind.uses_scale else first)


@pytest.mark.parametrize("name", OPTIMISERS)
def test_every_optimiser_finds_the_bottom_of_a_bowl_in_every_chunk(name):
    parameters = np.tile(np.float32([1, -2]), CHUNK // 2 + 2)
    gradients = np.zeros_like(parameters)
    optimiser = OPTIMISERS[name](parameters, gradients)
    for _ in range(200):
        gradients[...] = parameters
        optimiser.step(0.03)
    assert optimiser.memory.dtype == np.float32
    assert optimiser.memory.shape == (optimiser.memories, len(parameters))
    assert np.abs(parameters).max() < 0.05
    assert np.array_equal(parameters[-2:], parameters[:2])


@pytest.mark.parametrize("name", OPTIMISERS)
def test_no_optimiser_keeps_denormals_for_a_dead_unit(name):
    gradients = np.ones(3, np.float32)
    optimiser = OPTIMISERS[name](np.ones(3, np.float32), gradients)
    for _ in range(1100):
        optimiser.step(0.01)
        gradients.fill(0)
        assert (np.abs(optimiser.memory[optimiser.memory != 0]) > np.finfo(np.float32).tiny).all()


@pytest.mark.parametrize("name", SCHEDULES)
@pytest.mark.parametrize("epochs", [1, 10, None])
def test_every_schedule_stays_between_0_and_1(name, epochs):
    settings = TrainingSettings(schedule=name, epochs=epochs, step_epochs=200, warmup_epochs=0.5)
    schedule, step = SCHEDULES[name](settings), settings.horizon / 100
    factors = [schedule.factor(n * step, (n + 1) * step) for n in range(100)]
    assert all(0 < factor <= 1 for factor in factors)
    assert (factors[-1] < 1e-3) == schedule.ends_at_zero
    assert (schedule.factor(0, 0.01) < 0.1) == schedule.warms_up
