"""Once the window is open, gets the other screens ready in small pieces."""

from collections.abc import Iterator
from importlib import import_module
from itertools import chain
from pkgutil import iter_modules

from PySide6.QtCore import QObject, QTimer

from playground.shell.main_window import MainWindow

PACKAGES = (
    *("engine.probes", "engine.evaluation", "engine.export.report", "engine.export"),
    *("playground.widgets", "playground.plots", "playground.plots.network"),
    *("playground.build.layers", "playground.inside", "playground.compare", "playground.results"),
    "playground.importing",
)
"""Those that others build on come first, so that no piece is long."""
FIRST_MS, BETWEEN_MS = 200, 5
_DONE = object()


def _imports() -> Iterator[object]:
    for package in PACKAGES:
        for module in iter_modules(import_module(package).__path__, f"{package}."):
            yield import_module(module.name)


class Ahead(QObject):
    """Nothing depends on it: whatever is asked for sooner is imported and built then."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._do_a_piece)
        window.views_built.connect(self._begin)
        self._begin()

    def _begin(self) -> None:
        self._pieces = chain(_imports(), self._window.views.prepare())
        self._timer.start(FIRST_MS)

    def _do_a_piece(self) -> None:
        if any(job.message for job in self._window.workbench.jobs.active):
            self._timer.start(FIRST_MS)
        elif self._window.isVisible() and next(self._pieces, _DONE) is not _DONE:
            self._timer.start(BETWEEN_MS)
