"""Sharing a step among threads gives the same step."""

import threading

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import engine
from engine.design.stack import stack
from engine.design.survey import Survey
from engine.speed.threads import ONE_BLAS_THREAD, Crew, _Job
from engine.training import optimisers, shards
from tests.engine.cases import NETWORKS, TRAININGS, each, project
from tests.engine.toys import take_steps, trainer_of

DROPPING = project(stack([8, 8], dropout=0.3), threads=3)


@pytest.fixture
def everything_is_large(monkeypatch):
    monkeypatch.setattr(shards, "LAYER_WORK", 1)
    monkeypatch.setattr(shards, "WEIGHT_USES", 0)
    monkeypatch.setattr(optimisers, "CHUNK", 4)


def drops(case):
    return any(getattr(node.layer, "dropout", 0) for node in case.design.nodes)


@each({name: case for name, case in (NETWORKS | TRAININGS).items() if not drops(case)})
def test_three_threads_train_as_one_does(case, everything_is_large):
    alone, shared = (
        take_steps(trainer_of(case.with_settings(threads=threads), dtype=np.float64), 6)
        for threads in (1, 3)
    )
    np.testing.assert_allclose(shared.weights.flat, alone.weights.flat, atol=1e-8)
    np.testing.assert_allclose(shared.history.train_loss.points, alone.history.train_loss.points)
    assert isinstance(shared._batches[8], shards.Shards) != bool(shared.survey.batch_normalised)


def test_a_shared_run_is_the_same_however_it_is_paused(everything_is_large):
    straight, paused = take_steps(trainer_of(DROPPING), 12), trainer_of(DROPPING)
    for _ in range(12):
        paused.step()
        paused.state()
    assert len(straight.optimiser.lanes) == len(straight._batches[8].shards) == 3
    np.testing.assert_array_equal(paused.weights.flat, straight.weights.flat)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("crew")]


def test_the_count_can_change_in_mid_run(everything_is_large):
    trainer = take_steps(trainer_of(DROPPING), 2)
    trainer.apply(trainer.settings.changed(threads=2))
    take_steps(trainer, 1)
    assert len(trainer.optimiser.lanes) == len(trainer._batches[8].shards) == trainer.threads == 2


def test_a_shared_run_that_diverges_says_where(everything_is_large):
    trainer = trainer_of(DROPPING.with_settings(optimizer="sgd", lr=1000, activation="none"))
    trainer.run()
    assert trainer.stopped == "diverged" and trainer.divergence.node in trainer.survey.design
    assert np.isfinite(trainer.weights.flat).all()


@pytest.mark.parametrize(
    ("template", "batch", "count"),
    [("mnist-256", 8, 1), ("mnist-256", 64, 2), ("mnist-256", 512, 4), ("conv-images", 32, 4)],
)
def test_only_large_batches_are_cut(template, batch, count):
    chosen = engine.template(template)
    survey = Survey(chosen.design, chosen.data.source.signature)
    assert shards.shard_count(survey, batch, threads=4) == count


def test_the_caller_does_the_jobs_of_a_helper_that_is_held_up():
    crew, begun, free = Crew(), threading.Event(), threading.Event()
    with crew.at_work(2):
        crew.share([int, int])  # starts the helper
        crew._jobs.put(_Job(lambda: (begun.set(), free.wait(30))))
        assert begun.wait(30)
        workers = crew.share([threading.current_thread] * 3)
        free.set()
    assert workers == [threading.current_thread()] * 3


def test_blas_gets_its_threads_back_when_the_last_user_leaves():
    def most():
        return max(pool["num_threads"] for pool in threadpool_info() if "numpy" in pool["filepath"])

    with threadpool_limits(2, "blas"):
        with ONE_BLAS_THREAD:
            with ONE_BLAS_THREAD:
                assert most() == 1
            assert most() == 1
        assert most() == 2
