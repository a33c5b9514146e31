"""Compare: which is better, and am I sure?"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from playground.feature import Action, Feature, Screen, Tab
from playground.state.workbench import Workbench
from playground.widgets.page import Page
from playground.widgets.text import tr

if TYPE_CHECKING:
    from playground.compare.screen import CompareScreen


class Compare(Feature):
    def __init__(self, workbench: Workbench, window: QWidget) -> None:
        super().__init__(workbench, window)
        self.page = Page(self._screen)

    def _screen(self) -> CompareScreen:
        from playground.compare.screen import CompareScreen

        return CompareScreen(self.workbench, self.window)

    def prepare(self) -> Iterator[None]:
        return self.page.prepare()

    def screens(self) -> Sequence[Screen]:
        tabs = [Tab("runs", tr("Compare"), self.page)]
        return [Screen("compare", tr("Compare"), tr("Which is better, and am I sure?"), tabs)]

    def actions(self) -> Sequence[Action]:
        keep, document = self.workbench.archive.keep_current, self.document
        return [
            Action(
                "training/runs",
                "keep-run",
                tr("Keep run"),
                keep,
                ["Ctrl+K"],
                lambda: document.run.is_trained,
            )
        ]
