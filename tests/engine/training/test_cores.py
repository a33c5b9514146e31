"""Cutting a step into pieces gives the same step, and any number of cores the very same."""

import threading

import numpy as np
import pytest
from hypothesis import given
from threadpoolctl import threadpool_info, threadpool_limits

import engine
from engine.design.stack import stack
from engine.design.survey import Survey
from engine.speed import chunks, products
from engine.speed.threads import ONE_BLAS_THREAD, Crew, _Job
from engine.training import shards
from engine.training.trainer import REUSING
from tests.engine.cases import NETWORKS, TRAININGS, each, project
from tests.engine.gradients import backpropagate
from tests.engine.graphs import projects, scrambled, seeded
from tests.engine.toys import Toy, take_steps, trainer_of

DROPPING = project(stack([8, 8], dropout=0.3), threads=3)


def make_everything_large(monkeypatch):
    monkeypatch.setattr(shards, "LAYER_WORK", 1)
    monkeypatch.setattr(shards, "WEIGHT_USES", 0)
    monkeypatch.setattr(shards, "SHARD_ROWS", 1)
    monkeypatch.setattr(products, "BLOCK_WORK", 1)
    monkeypatch.setattr(products, "BLOCK_ROWS", 1)
    monkeypatch.setattr(chunks, "CHUNK", 16)


@pytest.fixture
def everything_is_large(monkeypatch):
    make_everything_large(monkeypatch)


def drops(case):
    return any(getattr(node.layer, "dropout", 0) for node in case.design.nodes)


@each({name: case for name, case in (NETWORKS | TRAININGS).items() if not drops(case)})
def test_a_step_in_pieces_equals_a_whole_one(case, monkeypatch):
    whole = take_steps(trainer_of(case, dtype=np.float64), 6)
    make_everything_large(monkeypatch)
    cut = take_steps(trainer_of(case.with_settings(threads=3), dtype=np.float64), 6)
    np.testing.assert_allclose(cut.weights.flat, whole.weights.flat, atol=1e-8)
    np.testing.assert_allclose(cut.history.train_loss.points, whole.history.train_loss.points)
    assert isinstance(cut._batches[8], shards.Shards) != bool(cut.survey.batch_normalised)


@pytest.mark.parametrize(
    ("design", "shape", "batch", "is_sharded"),
    [
        (stack([300], dropout=0.2), (600,), 70, False),
        (stack([260, 260], norm="batch"), (9,), 200, False),
        (stack([90, 90], dropout=0.2), (9,), 1200, True),
        (stack([], conv=[16, 16]), (3, 16, 16), 48, True),
    ],
)
def test_one_seed_gives_one_result_on_any_number_of_cores(design, shape, batch, is_sharded):
    case = project(design, Toy(shape, rows=batch + 5), batch_size=batch)
    one, *more = (take_steps(trainer_of(case.with_settings(threads=n)), 3) for n in (1, 2, 5))
    for trainer in more:
        np.testing.assert_array_equal(trainer.weights.flat, one.weights.flat)
    compiled = one._batches[batch]
    assert isinstance(compiled, shards.Shards) == is_sharded
    if not is_sharded:
        dots = {getattr(op, "dot", None) for op in compiled.program.space.operations}
        assert dots - {None, np.ndarray.dot}


@seeded(60)
@given(projects())
def test_writing_over_used_arrays_changes_no_gradient(case):
    trainer = scrambled(trainer_of(case, dtype=np.float64))
    kept, reused = backpropagate(trainer)[0], backpropagate(trainer, mode=REUSING)[0]
    np.testing.assert_allclose(reused, kept, atol=1e-12)


def test_a_shared_run_is_the_same_however_it_is_paused_or_its_cores_change(everything_is_large):
    straight, paused = take_steps(trainer_of(DROPPING), 12), trainer_of(DROPPING)
    for step in range(12):
        paused.step()
        paused.state()
        paused.apply(paused.settings.changed(threads=1 + step % 3))
    assert len(straight._batches[8].shards) == 4
    np.testing.assert_array_equal(paused.weights.flat, straight.weights.flat)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("crew")]


def test_a_shared_run_that_diverges_says_where(everything_is_large):
    trainer = trainer_of(DROPPING.with_settings(optimizer="sgd", lr=1000, activation="none"))
    trainer.run()
    assert trainer.stopped == "diverged" and trainer.divergence.node in trainer.survey.design
    assert np.isfinite(trainer.weights.flat).all()


@pytest.mark.parametrize(
    ("template", "batch", "count"),
    [("mnist-256", 128, 1), ("mnist-256", 2048, 4), ("conv-images", 64, 2)],
)
def test_only_large_batches_are_cut(template, batch, count):
    chosen = engine.template(template)
    survey = Survey(chosen.design, chosen.data.source.signature)
    assert shards.shard_count(survey, batch) == count


def test_the_caller_does_the_jobs_of_a_helper_that_is_held_up():
    crew, begun, free = Crew(), threading.Event(), threading.Event()
    with crew.at_work(2):
        crew.share([int, int])  # starts the helper
        crew._jobs.put(_Job(lambda: (begun.set(), free.wait(30)), []))
        assert begun.wait(30)
        workers = crew.share([threading.current_thread] * 3)
        free.set()
    assert workers == [threading.current_thread()] * 3


def test_the_first_failure_spares_the_jobs_that_have_not_begun():
    def interrupted():
        raise KeyboardInterrupt

    done = []
    with pytest.raises(KeyboardInterrupt):
        Crew().share([lambda: done.append(1), interrupted, lambda: done.append(3)])
    assert done == [1]


def test_rows_predicted_in_blocks_come_back_in_order(monkeypatch):
    model, rows = engine.train(DROPPING), np.random.default_rng(0).normal(size=(50, 5))
    whole = model.predict_proba(rows)
    monkeypatch.setattr("engine.model.PREDICTED_ROWS", 7)
    np.testing.assert_allclose(model.predict_proba(rows), whole, atol=1e-6)


def test_blas_gets_its_threads_back_when_the_last_user_leaves():
    def most():
        return max(pool["num_threads"] for pool in threadpool_info() if "numpy" in pool["filepath"])

    with threadpool_limits(2, "blas"):
        with ONE_BLAS_THREAD:
            with ONE_BLAS_THREAD:
                assert most() == 1
            assert most() == 1
        assert most() == 2
