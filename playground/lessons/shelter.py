"""Keeps the user's own work safe while lessons use the window."""

import os
import time
from contextlib import suppress
from pathlib import Path

from playground.state.autosave import PROJECT, Autosave
from playground.state.filing import Filing

DAY = 86_400


class Shelter(Autosave):
    """The work in memory, and one autosaved copy of it that nothing later overwrites."""

    def __init__(self, filing: Filing, root: Path) -> None:
        super().__init__(filing, root)
        self._timer.stop()
        tasks = filing.document.tasks
        filing.training.pause()
        tasks.finish_essential()  # an export under way may yet give the work its path
        self._work, self._pace = filing.work(), filing.training.pace
        self.save()
        tasks.finish_essential()
        # After a crash the newest copy is offered, and this one matters more than any practice.
        with suppress(OSError):
            os.utime(self._own.folder / PROJECT, (time.time(), time.time() + DAY))

    def give_back(self) -> None:
        """The copy stays until `close`, since the window's own autosave is a moment behind."""
        self.filing.put_back(self._work)
        self.filing.training.set_pace(self._pace)
