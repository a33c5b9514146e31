"""Undo is limited in bytes. It gives up encoded rows, then replays, weights, and edits last."""

import weakref

import numpy as np
import pytest

import engine
from engine.data.dataset import DataSettings
from engine.data.sources import find_source
from playground.state import undo
from playground.state.data_changes import change_data


def weights(app):
    return app.model().single.weights.flat


def until_put_away(app):
    runs = {state.run for state in app.document.history.states} - {app.document.run}
    app.wait(lambda: not any(run.is_compiled for run in runs))
    app.settle()


def test_old_weights_go_before_old_edits(app, monkeypatch):
    app.load(engine.new_project("moons", [200, 200]))
    monkeypatch.setattr(undo, "MAX_BYTES", 1_600_000)  # each run holds about 0.7 MB
    trained, given_up = [], None
    for count in range(1, 7):
        for _ in range(count):
            app.training.step()
        trained.append(weights(app))
        app.training.reset()
        until_put_away(app)
        given_up = given_up or weakref.ref(app.document.history.states[0].run.start.single)
    assert app.document.history.index == 6
    assert given_up() is None  # at once, since the window seldom collects old cycles

    replays = [bool(state.run.replay.frames) for state in app.document.history.states[:6]]
    assert replays == [False] * 5 + [True]

    for expected in trained[:-4:-1]:
        app.document.undo()
        assert np.array_equal(weights(app), expected)
    app.document.undo()
    app.settle()
    assert app.steps == 0 and "given up to save memory" in app.notice


def test_splits_share_their_rows_and_are_prepared_again(app, monkeypatch):
    app.load(engine.new_project("digits", [4]))
    monkeypatch.setattr(undo, "MAX_BYTES", 600_000)  # one encoding takes 0.5 MB
    app.training.step()
    first, fingerprint = weights(app), app.document.dataset.fingerprint
    for seed in range(1, 5):
        app.document.edit("", app.document.project.with_settings(split_seed=seed))
        app.settle()
        until_put_away(app)
    data = [state.run.data for state in app.document.history.states]
    assert len({id(each.imported.raw) for each in data}) == 1
    assert [each.dataset is not None for each in data] == [False, False, False, True, True]

    for _ in range(4):
        app.document.undo()
    app.settle()
    assert app.document.dataset.fingerprint == fingerprint and not app.document.obstacle
    assert np.array_equal(weights(app), first) and app.steps == 1


@pytest.mark.parametrize(("limit", "steps_kept"), [(10**8, 3), (0, 1)])
def test_edits_go_only_when_other_data_alone_is_too_much(app, monkeypatch, limit, steps_kept):
    monkeypatch.setattr(undo, "MAX_IMPORTED_BYTES", limit)
    for name in ("digits", "wine", "iris"):
        change_data(app.document, DataSettings(source=find_source(name)))
        app.settle()
        until_put_away(app)
    assert app.document.history.index == steps_kept
