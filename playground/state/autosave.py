"""Keeps a copy of unsaved work, and finds the copies that a crash left behind."""

import os
import shutil
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from engine.messages import Message
from engine.model import load_model
from engine.runs.work_file import Work, load_work
from playground.state.project_files import ProjectFiles

INTERVAL_MS = 2000
TIME_SHARE = 0.02
"""The part of the time that saving a large model may take."""
REPLAY_BYTES = 2**20
"""The copy is written again and again, so it keeps a thinner replay than Save does."""
PROJECT, ORIGIN, FORMAT_1_MODEL = "project.mlp.json", "origin.txt", "model.npz"
PRACTICE = "lesson-"


class Copy:
    """A folder with one workbench's work. Whoever holds its lock owns it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = QLockFile(f"{folder}.lock")
        self._lock.setStaleLockTime(0)  # stale only when its process has gone

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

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

    def read(self) -> Work:
        work = load_work(self.folder / PROJECT)
        if (older := self.folder / FORMAT_1_MODEL).exists() and not work.model:
            return replace(work, model=load_model(older).with_project(work.project))
        return work


def _urgency(project: Path) -> tuple[bool, float]:
    """The user's own work comes before a lesson's, and the newest first."""
    with suppress(OSError):  # its window has just removed it
        return not project.parent.name.startswith(PRACTICE), project.stat().st_mtime
    return False, 0


class Autosave(QObject):
    offer_changed = Signal()

    def __init__(self, files: ProjectFiles, root: Path, practice: bool) -> None:
        super().__init__(files)
        self.files, self.root = files, root
        self.offered: Copy | None = None
        """Work that a crash left behind, which the user has yet to restore or discard."""
        self._own = Copy(root / (PRACTICE * practice + uuid.uuid4().hex))
        self._recovered: Copy | None = None
        self._writing = self._warned = False
        self._written: object = None
        self._not_before = 0.0
        self._timer = QTimer(self, interval=INTERVAL_MS)
        self._timer.timeout.connect(self.save)
        self._timer.start()

    def find_abandoned(self) -> None:
        projects = sorted(self.root.glob(f"*/{PROJECT}"), key=_urgency, reverse=True)
        copies = (Copy(path.parent) for path in projects if path.parent != self._own.folder)
        self.offered = next((copy for copy in copies if copy.claim()), None)
        self.offer_changed.emit()

    def discard_offered(self) -> None:
        if self.offered:
            self.offered.discard()
        self.find_abandoned()

    def restore_offered(self, may_discard: Callable[[], bool]) -> None:
        def restored(work: Work) -> None:
            self.files.mark_recovered()
            self._recovered, self.offered = copy, None  # it stays until there is one of our own
            if work.loss:
                self.files.document.failed.emit(work.loss)

        if copy := self.offered:
            message = Message("Restoring your work")
            self.files.begin(message, copy.read, may_discard, copy.origin, restored)

    def save(self) -> None:
        files, snapshot = self.files, self.files.document.run.snapshot
        moment = (files.edition, snapshot and snapshot.weights, files.path)
        if self._writing or moment == self._written or perf_counter() < self._not_before:
            return
        if not files.is_modified:
            self._written = None
            self._drop_recovered()
            shutil.rmtree(self._own.folder, ignore_errors=True)
            return
        started, folder = perf_counter(), self._own.folder
        try:
            self.root.mkdir(parents=True, exist_ok=True)
            self._own.claim()
            folder.mkdir(exist_ok=True)
            (folder / ORIGIN).write_bytes(os.fsencode(files.path or ""))
        except OSError as error:
            self._failed(Message("{reason}.", reason=error.strerror))
            return

        def written() -> None:
            self._writing, self._written = False, moment
            self._not_before = started + min((perf_counter() - started) / TIME_SHARE, 60)
            self._drop_recovered()

        self._writing = True
        files.write(None, folder / PROJECT, written, self._failed, REPLAY_BYTES)

    def save_now(self) -> None:
        self._not_before = 0
        self.save()

    def _drop_recovered(self) -> None:
        if recovered := self._recovered:
            self._recovered = None
            recovered.discard()

    def _failed(self, reason: Message) -> None:
        self._writing = False
        if not self._warned:
            self._warned = True
            message = Message("Your work cannot be saved automatically. {reason}", reason=reason)
            self.files.document.failed.emit(message)

    def close(self) -> None:
        """The user has saved or declined to, so the copy goes. One that was only offered stays."""
        self._timer.stop()
        self.files.document.jobs.finish_essential()
        self._own.discard()
        self._drop_recovered()
        if self.offered:
            self.offered.release()
