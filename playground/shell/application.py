"""Starting the application, with the settings of the Python process that a smooth window needs."""

import gc
import os
import signal
import sys
import time
import traceback
from contextlib import closing, suppress
from pathlib import Path
from types import TracebackType

from platformdirs import user_data_path
from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from engine.messages import InputError, Message
from playground.shell.ahead import Ahead
from playground.shell.language import add_bundled_fonts
from playground.shell.main_window import MainWindow
from playground.state.jobs import PoliteImports

HOME_VARIABLE = "MLP_PLAYGROUND_HOME"
LOG_BYTES = 2**20


class Housekeeping(QObject):
    """Collects garbage on the window's thread.

    Left to itself the collector runs on any thread, and destroying a Qt object there crashes.
    """

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        sys.setswitchinterval(0.001)  # the window gets its turn sooner
        sys.meta_path.insert(0, PoliteImports())
        gc.disable()
        gc.freeze()
        self._modules = len(sys.modules)
        application.applicationStateChanged.connect(self._thaw)
        self._timer = QTimer(self, interval=500)
        self._timer.timeout.connect(self._collect)
        self._timer.start()

    def _collect(self) -> None:
        young, _, middle_collections = gc.get_count()
        if len(sys.modules) > self._modules:
            # Going through a library's many objects would stall the window, and they all last.
            gc.freeze()
            self._modules = len(sys.modules)
        elif middle_collections > 100:
            gc.collect()
        elif young > 2000:
            gc.collect(1)

    def _thaw(self, state: Qt.ApplicationState) -> None:
        """Work that was frozen with a library is collected while the user is in another program."""
        if state != Qt.ApplicationState.ApplicationActive:
            gc.unfreeze()
            gc.collect()
            gc.freeze()


class FaultReporter:
    """For `sys.excepthook`, which the faults of the trainer and of jobs reach too."""

    def __init__(self, log: Path) -> None:
        self.log = log
        self.window: MainWindow | None = None

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        sys.__excepthook__(kind, error, trace)
        self._write(error)  # first, since showing the message may be what fails
        message = Message(
            "Something went wrong: {error}. Your work is still open. The details are in {log}.",
            error=repr(error),
            log=str(self.log),
        )
        if self.window:
            self.window.workbench.document.failed.emit(message)

    def _write(self, error: BaseException) -> None:
        """The log's size is capped, because a fault in drawing comes again with every frame."""
        from importlib.metadata import version
        from logging import makeLogRecord
        from logging.handlers import RotatingFileHandler

        heading = f"{time.strftime('%Y-%m-%d %H:%M:%S')} version {version('mlp-playground')}"
        text = "".join([heading, "\n", *traceback.format_exception(error)])
        with suppress(OSError):
            self.log.parent.mkdir(parents=True, exist_ok=True)
            file = RotatingFileHandler(self.log, "a", LOG_BYTES, 1, "utf-8", errors="replace")
            with closing(file):
                file.emit(makeLogRecord({"msg": text}))


def run(file: Path | None) -> int:
    no_screen = not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))
    if sys.platform == "linux" and no_screen:
        raise InputError("There is no display to open the window on. See --help for the commands.")
    application = QApplication(["mlp-playground"])
    add_bundled_fonts()
    home = Path(os.environ.get(HOME_VARIABLE) or user_data_path("mlp-playground", appauthor=False))
    sys.excepthook = reporter = FaultReporter(home / "faults.log")
    reporter.window = window = MainWindow(home)
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window.close))
    window.show()
    Housekeeping(application)
    Ahead(window)
    if file:
        window.open(file)
    return application.exec()
