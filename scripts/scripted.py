"""The real window, for a script to work: the benchmarks and the screenshots share this."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from playground.quick_imports import quicken_imports
from playground.shell.ahead import Ahead
from playground.shell.application import Housekeeping
from playground.shell.main_window import MainWindow
from playground.shell.tour import SEEN
from playground.state.preferences import Preferences

PATIENCE_SECONDS = 300


@contextmanager
def open_window(width: int = 1440, height: int = 900) -> Iterator[MainWindow]:
    """As someone sees it who has dismissed the tour and changed nothing else."""
    quicken_imports()
    application = QApplication([])
    with tempfile.TemporaryDirectory() as home:
        Preferences(Path(home)).set(SEEN, True)
        window = MainWindow(Path(home))
        window.resize(width, height)
        window.show()
        Housekeeping(application)
        Ahead(window)
        try:
            yield window
        finally:
            window.own.close()


def every(seconds: float, action: Callable[[], object]) -> QTimer:
    timer = QTimer(interval=round(seconds * 1000), timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(action)
    timer.start()
    return timer


def wait(seconds: float) -> None:
    """Unlike QTest.qWait, this lets the trainer's thread run."""
    loop = QEventLoop()
    timer = every(seconds, loop.quit)
    loop.exec()
    timer.stop()


def wait_for(condition: Callable[[], object]) -> None:
    deadline = monotonic() + PATIENCE_SECONDS
    while not condition():
        if monotonic() > deadline:
            raise TimeoutError(f"The window did not get there in {PATIENCE_SECONDS} seconds.")
        wait(0.01)
