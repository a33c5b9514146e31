"""Trains a batch of trials in other processes, and tells the window as they finish."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from engine.analysis.sweeps import Result, Sweep, Trial
from playground.state.document import Document
from playground.state.tasks import Task

UNTRIED_EPOCHS = 100
"""How long "until stopped" is when there is no run to go by."""


class Sweeping(QObject):
    changed = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.document = document
        self.sweep: Sweep | None = None
        self.results: tuple[Result, ...] = ()
        self.running = False
        self._task: Task | None = None
        document.tasks.changed.connect(self._poll)
        document.closing.connect(self.cancel)
        document.replaced.connect(self.forget)

    def start(self, trials: Sequence[Trial]) -> None:
        self.cancel()
        self.sweep = sweep = Sweep(trials)
        self.results, self.running = (), True
        self._task = None  # starting a task polls at once
        self._task = self.document.tasks.start(None, lambda _: [*sweep.run()], lambda _: None)
        self.changed.emit()

    def take_over(self, old: "Sweeping") -> None:
        """Go on with another's trials, whether they are finished or not."""
        self.sweep, self.results = old.sweep, old.results
        self.running, self._task, old.running = old.running, old._task, False
        self.changed.emit()

    def cancel(self) -> None:
        """The finished runs stay."""
        if self.sweep and self.running:
            self.sweep.cancel()

    def forget(self) -> None:
        self.cancel()
        self.sweep, self.results, self.running = None, (), False
        self.changed.emit()

    def _poll(self) -> None:
        if not (self.running and self.sweep and self._task):
            return
        self.running = not self._task.future.done()
        if not self.running or self.sweep.results is not self.results:
            self.results = self.sweep.results
            self.changed.emit()
