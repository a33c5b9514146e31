"""A seeded monkey works the whole window. An exception, hang, Qt warning or leaked thread fails it.

For the long run: MONKEY_ACTIONS=20000 MONKEY_SEED=1 scripts/test tests/playground/test_monkey.py
"""

import faulthandler
import gc
import os
import threading
import traceback

import pytest
from PySide6.QtCore import QtMsgType

from engine.data.downloads import CACHE_VARIABLE
from playground.shell.language import ENGLISH, use_language
from playground.widgets.theme import theme
from tests.playground.driver import still_running
from tests.playground.monkey import DECK, FEATS, Monkey

ACTIONS = int(os.environ.get("MONKEY_ACTIONS", 280))
SEED = int(os.environ.get("MONKEY_SEED", 0))
IS_LONG = ACTIONS >= 5000
HANG_SECONDS = 120
WARNING = QtMsgType.QtWarningMsg
POOL_THREADS = ("ExecutorManagerThread", "QueueFeederThread")
"""joblib keeps its worker processes for the next sweep."""


@pytest.fixture
def watchdog(capfd):
    """Unless it is called again in time, it prints every thread's stack and ends the tests."""
    with capfd.disabled():
        terminal = os.dup(2)
    yield lambda: faulthandler.dump_traceback_later(HANG_SECONDS, exit=True, file=terminal)
    faulthandler.cancel_dump_traceback_later()
    os.close(terminal)


@pytest.fixture
def monkey(qtbot, open_app, short_search, tmp_path, monkeypatch):
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "cache"))
    monkey = Monkey(qtbot, tmp_path, SEED, monkeypatch, IS_LONG)
    yield monkey
    monkey.quit()
    use_language(ENGLISH)
    theme().apply("system", False)


def threads():
    return {thread for thread in threading.enumerate() if thread.name not in POOL_THREADS}


@pytest.fixture
def faults(qtbot, qtlog):
    """Lists the exceptions and Qt's warnings so far, so that a long run ends at its first."""
    with qtbot.captureExceptions() as caught:
        yield lambda: [
            *("".join(traceback.format_exception(*each)) for each in caught),
            *(r.message for r in qtlog.records if r.type == WARNING and not r.ignored),
        ]
    assert not caught


def test_monkey(watchdog, faults, monkey):
    others = {thread for thread in threads() if not thread.name.startswith(("trainer", "job"))}
    designs = set()
    for count in range(ACTIONS):
        watchdog()
        monkey.act()
        if not monkey.app.window.isVisible():
            monkey.quit()
            assert not still_running(threads())
            assert threads() <= others
            monkey.start_again()
        designs.add(monkey.app.design.structure)
        assert monkey.app.scene.nodes.keys() == monkey.app.design.by_id.keys()
        if count % 200 == 0:
            gc.collect(1)
            assert not faults(), faults()[0]
    print(dict(monkey.done))
    assert len(designs) > ACTIONS / 100
    assert monkey.app.pages.keys() <= monkey.done.keys()
    if IS_LONG:  # a short run may find nothing to fix, or be refused when it closes
        assert [name for name in (*DECK, *FEATS) if not monkey.done[name]] == []
