"""Keeps a copy of unsaved work, and finds the copies that a crash left behind."""

import os
import shutil
import uuid
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QLockFile, QObject, QTimer

from engine.files.project_file import load_project, save_project
from engine.messages import InputError, Message, Progress
from engine.model import load_model
from engine.storage import atomic_write
from playground.state.document import State
from playground.state.filing import Filing, state_for
from playground.state.tasks import Task

INTERVAL_MS = 2000
TIME_SHARE = 0.02
"""The part of the time that saving a large model may take."""
PROJECT, MODEL, ORIGIN = "project.mlp.json", "model.npz", "origin.txt"


class Copy:
    """A folder with one window's work. Whoever holds its lock owns it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = QLockFile(f"{folder}.lock")
        self._lock.setStaleLockTime(0)  # stale only when its process has gone

    def claim(self) -> bool:
        return self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self.release()

    @property
    def origin(self) -> Path | None:
        origin = self.folder / ORIGIN
        return (
            Path(os.fsdecode(name)) if origin.exists() and (name := origin.read_bytes()) else None
        )

    def read(self, progress: Progress) -> State:
        project = load_project(self.folder / PROJECT)
        model = load_model(self.folder / MODEL) if (self.folder / MODEL).exists() else None
        # Only the project file knows the whole way to the data.
        return state_for(project, model and model.with_project(project), progress)


def _written_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:  # its window has just removed it
        return 0


class Autosave(QObject):
    def __init__(self, filing: Filing, root: Path) -> None:
        super().__init__(filing)
        self.filing, self.root = filing, root
        self._own = Copy(root / uuid.uuid4().hex)
        self._claimed = self._warned = False
        self._task: Task | None = None
        self._written: tuple[object, ...] | None = None
        self._run_written: object = None
        self._not_before = 0.0
        self._found: Copy | None = None
        self._timer = QTimer(self, interval=INTERVAL_MS)
        self._timer.timeout.connect(self.save)
        self._timer.start()

    def find_abandoned(self) -> Copy | None:
        """Return the newest copy whose window is no longer running."""
        projects = sorted(self.root.glob(f"*/{PROJECT}"), key=_written_at, reverse=True)
        copies = (Copy(path.parent) for path in projects if path.parent != self._own.folder)
        self._found = next((copy for copy in copies if copy.claim()), None)
        return self._found

    def restore(self, copy: Copy, may_discard: Callable[[], bool]) -> None:
        def restored(state: State) -> None:
            self.filing.mark_unsaved()
            self.filing.document.tasks.finish_essential()
            # This window takes the copy over, so that there is no moment without one.
            self._own.discard()
            self._own, self._claimed, self._found, self._run_written = copy, True, None, state.run

        self.filing.begin(
            Message("Restoring your work"), copy.read, may_discard, copy.origin, restored
        )

    def save(self) -> None:
        filing, document = self.filing, self.filing.document
        project, run, origin = document.project, document.run, filing.path
        unsaved = filing.is_modified or filing.has_unsaved_weights
        moment = (project, run, run.snapshot and run.snapshot.steps, origin) if unsaved else None
        busy = self._task in document.tasks.active
        if busy or moment == self._written or perf_counter() < self._not_before:
            return
        folder, started = self._own.folder, perf_counter()
        copied = filing.training.model() if unsaved and run.is_trained else None
        is_new_run = run is not self._run_written
        try:
            self.root.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            self._failed(Message("{reason}.", reason=error.strerror))
            return
        self._claimed = self._claimed or self._own.claim()

        def write(progress: Progress) -> None:
            if not unsaved:
                shutil.rmtree(folder, ignore_errors=True)
                return
            try:
                folder.mkdir(exist_ok=True)
                if is_new_run:  # a crash must never pair this design with another run's weights
                    (folder / MODEL).unlink(missing_ok=True)
            except OSError as error:
                raise InputError("{reason}.", reason=error.strerror) from None
            with atomic_write(folder / ORIGIN) as file:
                file.write(os.fsencode(origin or ""))
            save_project(project, folder / PROJECT)
            if copied:
                copied.result().save(folder / MODEL)

        def written(_: None) -> None:
            self._written, self._run_written = moment, run
            self._not_before = started + min((perf_counter() - started) / TIME_SHARE, 60)

        self._task = document.tasks.start(None, write, written, self._failed, cancellable=False)

    def _failed(self, reason: Message) -> None:
        if not self._warned:
            self._warned = True
            message = Message("Your work cannot be saved automatically. {reason}", reason=reason)
            self.filing.document.failed.emit(message)

    def close(self) -> None:
        """The user has saved or declined to, so the copy goes. One that was only offered stays."""
        self._timer.stop()
        self.filing.document.tasks.finish_essential()
        self._own.discard()
        if self._found:
            self._found.release()
