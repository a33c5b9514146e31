"""Inside: how does it compute, and what has it learned?"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from playground.feature import Feature, Screen, Tab
from playground.state.workbench import Workbench
from playground.widgets.page import Page
from playground.widgets.text import tr

if TYPE_CHECKING:
    from playground.inside.view import InsideScreen
    from playground.plots.network.marks import Phase


class Inside(Feature):
    def __init__(self, workbench: Workbench, window: QWidget) -> None:
        super().__init__(workbench, window)
        self.page = Page(self._screen)

    def _screen(self) -> InsideScreen:
        from playground.inside.view import InsideScreen

        return InsideScreen(self.workbench)

    def prepare(self) -> Iterator[None]:
        return self.page.prepare()

    def screens(self) -> Sequence[Screen]:
        phases: tuple[Phase, ...] = ("forward", "backward", "update")
        states = {str(phase): partial(self._play, phase) for phase in phases}
        question = tr("How does it compute, and what has it learned?")
        return [
            Screen(
                "inside", tr("Inside"), question, [Tab("inside", tr("Inside"), self.page, states)]
            )
        ]

    def _play(self, phase: Phase) -> None:
        self.page.view.walk.play_phase(phase)
