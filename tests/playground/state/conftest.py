import pytest

from playground.state.jobs import Jobs
from tests.playground.driver import Driver


@pytest.fixture(autouse=True)
def unpainted(monkeypatch):
    """These tests are about state, and painting would take a quarter of their time."""
    monkeypatch.setattr(Driver, "paints", False)


@pytest.fixture
def held(monkeypatch, request):
    """Jobs that could be cancelled wait here. Call one to run it, in any order."""
    if "app" in request.fixturenames:
        request.getfixturevalue("app").settle()
    waiting, place = [], Jobs._place
    monkeypatch.setattr(
        Jobs, "_place", lambda jobs, job: place(jobs, job) if job.essential else waiting.append
    )
    return waiting
