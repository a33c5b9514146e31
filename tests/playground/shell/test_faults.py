"""An unexpected exception, wherever it is raised, is shown and logged and costs no work."""

import sys

import numpy as np
import pytest
from PySide6.QtCore import QTimer

import engine
from engine.training.optimisers import Optimiser
from playground.shell import application
from playground.state import autosave, project_files

pytestmark = pytest.mark.qt_no_exception_capture


def fault(*_):
    raise ZeroDivisionError("on purpose")


@pytest.fixture
def log(app, tmp_path, monkeypatch):
    reporter = application.FaultReporter(tmp_path / "home" / "faults.log")
    reporter.window = app.window
    monkeypatch.setattr(sys, "excepthook", reporter)
    return reporter.log


def in_the_window(app, patch):
    QTimer.singleShot(0, fault)


def in_the_trainer(app, patch):
    patch.setattr(Optimiser, "step", fault)
    app.training.play()


def in_one_step(app, patch):
    patch.setattr(Optimiser, "step", fault)
    app.training.step()


def in_a_job(app, patch):
    app.document.jobs.start(None, fault, print)


def in_the_autosave(app, patch):
    patch.setattr(project_files, "save_work", fault)
    app.document.edit("", app.document.project.changed(budget=5000))
    app.workbench.autosave.save()


def autosaved(app):
    """Return the steps of each copy, by its activation."""
    app.workbench.autosave.save()
    app.settle()
    models = map(engine.load_model, app.workbench.autosave.root.glob("*/project.mlp.npz"))
    return {model.project.design["dense1"].layer.activation: model.run.steps for model in models}


def work_on(app, activation):
    app.document.edit("", app.document.project.with_settings(activation=activation))
    app.train(steps=20)


@pytest.mark.parametrize(
    "cause", [in_the_window, in_the_trainer, in_one_step, in_a_job, in_the_autosave]
)
def test_a_fault_is_shown_and_logged_and_the_work_goes_on(app, log, monkeypatch, cause):
    monkeypatch.setattr(autosave, "TIME_SHARE", 1)
    work_on(app, "tanh")
    weights = app.model().arrays["dense1.weight"]
    with monkeypatch.context() as patch:
        cause(app, patch)
        app.wait(lambda: "ZeroDivisionError('on purpose')" in app.notice)
    assert str(log) in app.notice
    assert 'in fault\n    raise ZeroDivisionError("on purpose")' in log.read_text("utf-8")
    assert np.array_equal(app.model().arrays["dense1.weight"], weights)
    app.train(steps=20)
    app.wait(lambda: autosaved(app) == {"tanh": app.steps})


def test_a_fault_that_keeps_coming_does_not_fill_the_disk(log, monkeypatch):
    monkeypatch.setattr(application, "LOG_BYTES", 1000)
    for count in range(100):
        sys.excepthook(ValueError, ValueError(count), None)
    assert "ValueError: 99" in log.read_text("utf-8")
    assert sum(file.stat().st_size for file in log.parent.glob("faults.log*")) < 2200


def test_two_windows_keep_their_own_copies_and_runs(open_app):
    first = open_app()
    work_on(first, "tanh")
    first.wait(lambda: autosaved(first) == {"tanh": first.steps})
    second = open_app()
    assert not second.views.notices.offers.isVisible()
    work_on(second, "gelu")
    second.wait(lambda: autosaved(second) == {"tanh": first.steps, "gelu": second.steps})

    second.quit()
    assert autosaved(first) == {"tanh": first.steps}
    (archive := first.workbench.archive).keep_current()
    first.settle()
    runs = {run.name: run.project.design["dense1"].layer.activation for run in archive.store.runs()}
    assert runs == {"Run 1": "gelu", "Run 2": "tanh"}
