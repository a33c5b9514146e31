from queue import SimpleQueue

import pytest

from engine.runs.run import Run
from playground.state.threads import TrainingThread
from tests.engine.cases import project
from tests.engine.toys import dataset_of

PATIENCE = 30
"""Seconds after which a test has hung. No test waits that long to pass."""


@pytest.fixture
def thread():
    thread = TrainingThread()
    yield thread
    thread.close()
    assert thread.errors.empty()


def run_of(case):
    return Run(case, dataset_of(case.data))


def ask(thread, question):
    answers = SimpleQueue()
    thread.post(lambda: answers.put(question()))
    return answers.get(timeout=PATIENCE)


def wait_for(thread, condition):
    while not ask(thread, condition):
        pass


def test_a_paused_run_stands_still_and_closing_in_mid_run_is_clean(thread):
    run = run_of(project(epochs=None))
    thread.heartbeat.beat()  # and never again: a silent window must not hold training up
    thread.play(lambda: run)
    wait_for(thread, lambda: run.trainer.steps > 200)
    thread.pause()
    (steps,) = {ask(thread, lambda: run.trainer.steps) for _ in range(50)}
    thread.play(lambda: run)
    wait_for(thread, lambda: run.trainer.steps > steps)


def test_a_slow_pace_holds_steps_back_but_not_calls(thread):
    run = run_of(project())
    thread.set_pace(0.001)
    thread.play(lambda: run)
    wait_for(thread, lambda: run.trainer.steps)
    assert {ask(thread, lambda: run.trainer.steps) for _ in range(50)} == {1}
    thread.set_pace(None)
    wait_for(thread, lambda: run.stopped)


def test_a_failure_is_handed_over_and_the_thread_lives_on(thread):
    run = run_of(project())
    run.trainer.optimiser = None
    thread.play(lambda: run)
    assert isinstance(thread.errors.get(timeout=PATIENCE), AttributeError)
    assert ask(thread, lambda: "alive") == "alive"
