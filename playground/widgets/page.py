"""A tab's page, which holds a view that is made only when it is needed."""

from collections.abc import Callable, Iterator
from functools import cached_property

from PySide6.QtCore import QSize
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from playground.widgets.layouts import column


class Page[V: QWidget](QWidget):
    """Builds its view when it is first shown or asked for, so that the window opens fast."""

    def __init__(self, build: Callable[[], V]) -> None:
        super().__init__()
        self._build = build
        self._layout = column()
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @property
    def is_built(self) -> bool:
        return self._layout.count() > 0

    @cached_property
    def view(self) -> V:
        self._layout.addWidget(view := self._build())
        return view

    def prepare(self) -> Iterator[None]:
        """Build the view and then style it, so that its first showing has only to paint."""
        view = self.view
        yield
        view.ensurePolished()
        yield

    # It takes the room that it is given, so a new layout of the window need not measure its view.

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def hasHeightForWidth(self) -> bool:
        return False

    def showEvent(self, event: QShowEvent) -> None:
        self.view.show()
