import gc
import sys
import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tests.playground.driver import Answers, Driver, still_running


@pytest.fixture
def answers(monkeypatch):
    """Stands in for the modal dialogs. A question with no answer queued fails the test."""
    return Answers(monkeypatch)


@pytest.fixture
def open_app(qtbot, answers, tmp_path):
    """Opens windows, and checks at the end that they left no widget or thread behind."""
    gc.disable()  # as in the app: a collection on the trainer's thread would destroy Qt objects
    sys.setswitchinterval(0.001)  # likewise, or the window waits long for its turns
    threads, drivers = set(threading.enumerate()), []

    def open_window():
        drivers.append(Driver(qtbot, tmp_path / "home"))
        return drivers[-1]

    yield open_window
    for driver in reversed(drivers):
        driver.quit()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    drivers.clear()
    gc.collect(1)
    gc.enable()
    assert not still_running(set(threading.enumerate()) - threads)
    assert not [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
    assert not answers.queued


@pytest.fixture
def app(open_app):
    return open_app()
