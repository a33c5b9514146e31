"""The base of everything that shows the run."""

from collections.abc import Collection

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame

from engine.probes.instrument import InstrumentType, Snapshot
from playground.state.training import Training
from playground.widgets.theme import theme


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
