"""Showing a few parts of a screen, large, in place of the whole."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from playground.state.workbench import Navigation
from playground.widgets.layouts import column, discard, frame, row

MAIN_SHARE, OTHER_SHARE = 8, 5


class Spotlight(QStackedWidget):
    """The parts are the screen's own widgets. Each leaves a stand-in in its layout meanwhile."""

    def __init__(
        self, whole: QWidget, parts: Mapping[str, QWidget], navigation: Navigation, screen: str
    ) -> None:
        super().__init__()
        self._navigation, self._screen = navigation, screen
        self._whole, self._parts = whole, parts
        self._row, self._others = row(margins=8), column()
        self._row.addLayout(self._others)
        self._stand_ins: dict[str, QWidget] = {}
        self.addWidget(whole)
        self._few = frame(self._row)
        self.addWidget(self._few)
        self.setFocusProxy(whole)
        navigation.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        """The first view gets the most room, and the others share a column beside it."""
        names = self._navigation.views.get(self._screen, ())
        if [*dict.fromkeys(names)] == [*self._stand_ins]:
            return
        for name, stand_in in self._stand_ins.items():
            _swap(stand_in, self._parts[name])
            discard(stand_in)
        self._stand_ins = {name: QWidget() for name in names}
        for place, (name, stand_in) in enumerate(self._stand_ins.items()):
            part, was_hidden = self._parts[name], _was_put_away(self._parts[name])
            _swap(part, stand_in)
            if place:
                self._others.addWidget(part, 1)
            else:
                self._row.insertWidget(0, part, MAIN_SHARE)
            part.setHidden(was_hidden)
        self._row.setStretchFactor(self._others, OTHER_SHARE * (len(names) > 1))
        self.setCurrentIndex(bool(names))
        self.setFocusProxy(self._few if names else self._whole)


def _swap(old: QWidget, new: QWidget) -> None:
    parent, was_hidden = old.parentWidget(), _was_put_away(new)
    layout = parent.layout() if parent else None
    assert layout
    layout.replaceWidget(old, new)
    new.setHidden(was_hidden)


def _was_put_away(widget: QWidget) -> bool:
    """A widget that has never been on show is hidden too."""
    return widget.isHidden() and widget.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide)
