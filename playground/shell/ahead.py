"""Imports what the first screen does not need, one module at a time, once the window is open."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules

from PySide6.QtCore import QObject, QTimer

PACKAGES = (
    *("engine.probes", "engine.evaluation", "engine.export.report", "engine.export"),
    *("playground.widgets", "playground.plots", "playground.plots.network"),
    *("playground.build.layers", "playground.inside", "playground.compare", "playground.results"),
)
"""Those that others build on come first, so that no step is long."""
FIRST_MS, BETWEEN_MS = 200, 5


def later_modules() -> Iterator[str]:
    for package in PACKAGES:
        modules = iter_modules(import_module(package).__path__, f"{package}.")
        yield from (module.name for module in modules)


class ImportsAhead(QObject):
    """A screen that is asked for sooner imports what it lacks by itself."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting = later_modules()
        QTimer.singleShot(FIRST_MS, self, self._import_next)

    def _import_next(self) -> None:
        if name := next(self._waiting, None):
            import_module(name)
            QTimer.singleShot(BETWEEN_MS, self, self._import_next)
