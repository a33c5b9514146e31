"""What a feature can add to the window. It declares these, and the shell puts them in place."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from playground.state.workbench import Workbench
from playground.widgets import dialogs


@dataclass(frozen=True)
class Action:
    group: str
    """A menu and a part of it, such as file/export. The shell lists them, in order."""
    name: str
    text: str | Callable[[], str]
    run: Callable[[], object] = int
    keys: Sequence[str] = ()
    enabled: Callable[[], object] | None = None
    checked: Callable[[], bool] | None = None
    items: Callable[[], Sequence[Action]] | None = None
    """Makes it a submenu, which is filled each time that it opens."""
    button: str = ""
    """The tooltip of its button in the run bar, if it has one."""


@dataclass(frozen=True)
class Tab:
    name: str
    """Lessons ask for a tab by this."""
    title: str
    widget: QWidget
    states: Mapping[str, Callable[[], object]] = field(default_factory=dict)
    """Other names that lead here, each with what puts the tab in the state that it means."""


@dataclass(frozen=True)
class Screen:
    name: str
    title: str
    question: str
    """What it answers."""
    tabs: Sequence[Tab]
    around: Callable[[QWidget], QWidget] = lambda tabs: tabs
    """Puts the tabs among whatever else the screen shows."""


@dataclass(frozen=True)
class Panel:
    """A tab of the side column, which is open on the screens that some panel asks for."""

    tab: Tab
    screens: Sequence[str] | None = None
    """None for all."""
    width: float = 16.25
    """In em."""
    corner: QWidget | None = None
    turn: Callable[[int], object] | None = None
    """Goes a page on or back, for a clicker. A panel that has pages stays on show in Present."""
    cover: QWidget | None = None
    """Stands in place of the screens while `Navigation.is_covered`."""


class Feature(QObject):
    """Made anew for each language and each workbench, so it keeps nothing that must last."""

    def __init__(self, workbench: Workbench, window: QWidget) -> None:
        super().__init__()
        self.workbench, self.window = workbench, window
        self.document, self.training = workbench.document, workbench.training

    def screens(self) -> Sequence[Screen]:
        return ()

    def panels(self) -> Sequence[Panel]:
        return ()

    def strips(self) -> Sequence[QWidget]:
        """Lines across the window, under the run bar. Each shows and hides itself."""
        return ()

    def actions(self) -> Sequence[Action]:
        return ()

    def connect_actions(self, actions: dict[str, Any]) -> None:
        """Called with every feature's QActions, by name, once the menus are made."""

    def prepare(self) -> Iterator[None]:
        """Build what is not on show yet, while the window is idle. Yield after each small piece."""
        return iter(())

    def ask_to_save(self, title: str, suffix: str, kind: str) -> Path | None:
        suggestion = self.workbench.files.suggested(suffix)
        return dialogs.ask_file_to_save(self.window, title, suggestion, {suffix: kind})
