from queue import SimpleQueue

import pytest

from playground.state.training_thread import TrainingThread
from tests.engine.cases import project
from tests.engine.toys import trainer_of

PATIENCE = 30
"""Seconds after which a test has hung. No test waits that long to pass."""


@pytest.fixture
def errors():
    return SimpleQueue()


@pytest.fixture
def thread(errors):
    thread = TrainingThread(errors.put)
    yield thread
    thread.close()
    assert errors.empty()


def wait_for(thread, condition):
    while not thread.submit(condition).result(PATIENCE):
        pass


def test_a_paused_run_stands_still_and_closing_in_mid_run_is_clean(thread):
    trainer = trainer_of(project(epochs=None))
    thread.heartbeat.beat()  # and never again: a silent window must not hold training up
    thread.play(lambda: trainer)
    wait_for(thread, lambda: trainer.steps > 200)
    thread.pause().result(PATIENCE)
    steps = trainer.steps
    assert {thread.submit(lambda: trainer.steps).result(PATIENCE) for _ in range(50)} == {steps}
    thread.play(lambda: trainer)
    wait_for(thread, lambda: trainer.steps > steps)


def test_a_slow_pace_holds_steps_back_but_not_jobs(thread):
    trainer = trainer_of(project())
    thread.set_pace(0.001)
    thread.play(lambda: trainer)
    wait_for(thread, lambda: trainer.steps)
    assert {thread.submit(lambda: trainer.steps).result(PATIENCE) for _ in range(50)} == {1}
    thread.set_pace(None)
    wait_for(thread, lambda: trainer.stopped)


def test_failures_are_handed_over_and_the_thread_lives_on(thread, errors):
    with pytest.raises(ZeroDivisionError):
        thread.submit(lambda: 1 / 0).result(PATIENCE)
    trainer = trainer_of(project())
    trainer.optimiser = None
    thread.play(lambda: trainer)
    assert isinstance(errors.get(timeout=PATIENCE), AttributeError)
    assert thread.submit(lambda: "alive").result(PATIENCE) == "alive"
