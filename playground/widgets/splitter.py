"""Two parts with a handle between them, whose place is remembered."""

from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtWidgets import QSplitter, QWidget

ACROSS, DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class Splitter(QSplitter):
    def __init__(
        self,
        orientation: Qt.Orientation,
        parts: tuple[QWidget, QWidget],
        stretch: tuple[int, int],
        sizes: tuple[int, int],
        store: QSettings,
        name: str,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(orientation, parent, handleWidth=1, childrenCollapsible=False)
        self._store, self._key = store, f"splitters/{name}"
        for index, widget in enumerate(parts):
            self.addWidget(widget)
            self.setStretchFactor(index, stretch[index])
        self.restore(sizes)
        self.splitterMoved.connect(self._remember)

    def restore(self, sizes: tuple[int, int]) -> None:
        """Put the handle where the user left it, or else give the parts these sizes."""
        self.setSizes(sizes)
        if isinstance(state := self._store.value(self._key), QByteArray):
            self.restoreState(state)

    def _remember(self) -> None:
        self._store.setValue(self._key, self.saveState())
