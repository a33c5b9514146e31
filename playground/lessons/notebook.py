"""The learner's work on a challenge, kept as an ordinary project file with its weights."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from engine.messages import InputError, no_progress
from engine.runs.work_file import companion_of, load_work
from playground.state.lineup import Lineup
from playground.state.live_run import LiveRun
from playground.state.loading import LoadedData
from playground.state.project_files import ProjectFiles
from playground.state.undo import State

PAUSE_MS = 1500
"""A change is written once nothing has changed for this long."""


class Notebook(QObject):
    def __init__(self, files: ProjectFiles) -> None:
        super().__init__(files)
        self.files, self.document = files, files.document
        self._path: Path | None = None
        self._written: object = None
        self._timer = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._timer.timeout.connect(self._write)
        for signal in (self.document.changed, files.training.playing_changed):
            signal.connect(self._timer.start)

    def open(self, path: Path) -> None:
        """Put any earlier work in place of the challenge's start, and keep what follows."""
        self.document.jobs.finish_essential()
        state = self.document.state
        with suppress(InputError):  # there is none, or it is damaged
            state = _kept(path, state.run.data)
        self.document.replace_all(state)  # so that Undo cannot lead to another page's network
        self._path, self._written, self.files.is_kept = path, self.files.edition, True

    def close(self) -> None:
        self._write()
        self._timer.stop()
        self._path, self.files.is_kept = None, False

    def erase(self, path: Path) -> None:
        self.document.jobs.finish_essential()
        for file in (path, companion_of(path)):
            with suppress(OSError):
                file.unlink()

    def _write(self) -> None:
        files = self.files
        is_new = files.edition != self._written or files.training.playing
        if self._path and files.is_practice and is_new:
            self._written = None if files.training.playing else files.edition
            with suppress(OSError):  # the write itself then says what is wrong
                self._path.parent.mkdir(exist_ok=True)
            files.write(None, self._path, int)


def _kept(path: Path, data: LoadedData) -> State:
    work = load_work(path)
    if work.project.data != data.settings:
        return replace(State.load(work.project, no_progress, work.model), lineup=Lineup())
    run = LiveRun(data, work.model, timeline=work.timeline, replays=work.replays)
    return State(work.project, run, Lineup())
