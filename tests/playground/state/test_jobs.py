import threading

import pytest
from PySide6.QtCore import QObject
from shiboken6 import delete

from engine.messages import InputError, Message
from playground.state.jobs import Jobs


@pytest.fixture
def jobs(qapp):
    jobs = Jobs(parent := QObject())
    yield jobs
    jobs.close()
    delete(parent)


def test_long_jobs_hold_up_neither_others_nor_closing(jobs, qtbot):
    free, results = threading.Event(), []
    for _ in range(20):
        jobs.start(None, lambda _: free.wait(60), results.append)
    jobs.take_and_work(None, lambda: 2, lambda taken, _: taken * 3, results.append)
    qtbot.waitUntil(lambda: results == [6])
    jobs.start(None, lambda _: "saved", results.append, essential=True)
    jobs.close()
    assert results == [6, "saved"] and not free.is_set()
    free.set()


def test_a_job_stops_at_its_next_report_when_its_owner_goes(jobs, qtbot):
    begun, ended, results = threading.Event(), threading.Event(), []

    def endless(progress):
        try:
            while True:
                begun.set()
                progress(0.5, Message("Predicting"))
        finally:
            ended.set()

    jobs.start(None, endless, results.append, results.append, owner=(owner := QObject()))
    assert begun.wait(30)
    delete(owner)
    qtbot.waitUntil(ended.is_set)
    jobs.deliver()
    assert not results


def test_a_failure_skips_the_later_stage_and_a_returned_error_is_a_result(jobs, qtbot):
    def refuse():
        raise InputError("No.")

    failures, results = [], []
    jobs.take_and_work(None, refuse, lambda *_: results.append(1), results.append, failures.append)
    jobs.start(None, lambda _: InputError("Perhaps."), results.append, failures.append)
    qtbot.waitUntil(lambda: not jobs.active)
    assert [list(map(str, each)) for each in (failures, results)] == [["No."], ["Perhaps."]]
