"""The base of everything that shows the run."""

from collections.abc import Collection
from functools import partial
from time import perf_counter, thread_time

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame

from engine.probes.instrument import InstrumentType, Snapshot
from playground.state.training import Training
from playground.widgets.theme import theme

PAINTED_AFTER_MS = 25
"""By then Qt has got round to painting what was changed."""


class TimeShare(QObject):
    """Spaces redraws by what they cost, since the trainer stands still while Python draws."""

    def __init__(self, share: float, parent: QObject) -> None:
        super().__init__(parent)
        self._share, self._began, self._cost = share, 0.0, 0.0

    def charge(self, began: float, seconds: float) -> None:
        """Count a redraw that has taken `seconds` of work so far, and the painting that follows."""
        self._began, self._cost = began, seconds
        QTimer.singleShot(PAINTED_AFTER_MS, self, partial(self._add_painting, thread_time()))

    def _add_painting(self, clock: float) -> None:
        self._cost += min(thread_time() - clock, PAINTED_AFTER_MS / 1000)

    @property
    def is_due(self) -> bool:
        return perf_counter() >= self._began + self._cost / self._share


class LiveView(QFrame):
    """Asks for its instruments and is refreshed only while it can be seen."""

    instruments: Collection[InstrumentType] = ()

    def __init__(self, training: Training) -> None:
        super().__init__()
        self.training, self.document = training, training.document
        training.snapshot_changed.connect(self._new_snapshot)
        for signal in (self.document.changed, self.document.selection_changed):
            signal.connect(self._outdated)
        theme().changed.connect(self.redraw)

    def refresh(self, snapshot: Snapshot | None) -> None:
        """Show the snapshot. None means that the run cannot be made, or is not ready yet."""
        raise NotImplementedError

    def invalidate(self) -> None:
        """Forget what was drawn: the project, the selection or the theme has changed."""

    def redraw(self) -> None:
        self.invalidate()
        self._new_snapshot()

    def _outdated(self) -> None:
        """The redraw waits for the next frame, so that an edit reaches the canvas first."""
        self.invalidate()
        if self.document.obstacle:
            self._new_snapshot()

    def _new_snapshot(self) -> None:
        if self.isVisible() and not self.training.is_imminent:
            self.refresh(self.training.snapshot)

    def showEvent(self, event: QShowEvent) -> None:
        self.training.want(self, self.instruments)
        self.redraw()

    def hideEvent(self, event: QHideEvent) -> None:
        self.training.want(self, ())
