"""Starting the application, with the settings of the Python process that a smooth window needs."""

import gc
import os
import signal
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from platformdirs import user_data_path
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from engine.messages import InputError, Message
from playground.window.main_window import MainWindow

HOME_VARIABLE = "MLP_PLAYGROUND_HOME"


class Housekeeping(QObject):
    """Collects garbage on the window's thread.

    Left to itself the collector runs on any thread, and destroying a Qt object there crashes.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        sys.setswitchinterval(0.001)  # the window gets its turn sooner
        gc.disable()
        gc.freeze()
        self._timer = QTimer(self, interval=500)
        self._timer.timeout.connect(self._collect)
        self._timer.start()

    def _collect(self) -> None:
        young, _, middle_collections = gc.get_count()
        if middle_collections > 100:
            gc.collect()
        elif young > 2000:
            gc.collect(1)


def _report_faults(window: MainWindow, log: Path) -> None:
    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        sys.__excepthook__(kind, error, trace)
        message = Message(
            "Something went wrong: {error}. Your work is still open. The details are in {log}.",
            error=repr(error),
            log=str(log),
        )
        window.notices.latest.fail(message)
        with suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("a", encoding="utf-8") as file:
                traceback.print_exception(error, file=file)

    sys.excepthook = report


def run(file: Path | None) -> int:
    no_screen = not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))
    if sys.platform == "linux" and no_screen:
        raise InputError("There is no display to open the window on. See --help for the commands.")
    application = QApplication(["mlp-playground"])
    home = Path(os.environ.get(HOME_VARIABLE) or user_data_path("mlp-playground", appauthor=False))
    window = MainWindow(home)
    _report_faults(window, home / "faults.log")
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window.close))
    window.show()
    Housekeeping(application)
    if file:
        window.files.open(file)
    return application.exec()
