"""Stores each trained run by itself, and does all of the store's work off the window's thread."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import TypeVar
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from engine.files.model_file import refuse_to_overwrite_data
from engine.messages import Message
from engine.project import Project
from engine.runs.overlay import Overlay
from engine.runs.store import RunStore, StoredRun
from playground.compare.scores import validated
from playground.state.document import State
from playground.state.filing import Filing, state_for
from playground.state.run import Run
from playground.widgets.text import tr

T = TypeVar("T")

PASSING_SECONDS = 3.0
"""A run that an edit cuts off sooner than this was only on the way to another. Undo has it."""


@dataclass
class _Trace:
    """What the store holds of a run in the window."""

    name: str
    version: int | None = 0
    """The run's version when it was stored; None if it was training on."""
    id: str = ""
    """Used on the store's thread only."""


class Archive(QObject):
    changed = Signal()

    def __init__(self, filing: Filing, folder: Path, new_name: Callable[[], str]) -> None:
        super().__init__(training := filing.training)
        self.filing = filing
        self.training, self.document = training, training.document
        self.store, self._new_name = RunStore(folder), new_name
        self._thread = ThreadPoolExecutor(1, "task-runs")  # one, so that changes keep their order
        self._traces: WeakKeyDictionary[Run, _Trace] = WeakKeyDictionary()
        self._run, self._project = self.document.run, self.document.project
        self._started: float | None = None
        """When the current run began to train."""
        self._playing = False
        self._repeatable = False
        """Lessons' experiments are not stored unasked, or they would push out the user's runs."""
        self.document.changed.connect(self._follow_document)
        self.document.closing.connect(self._close)
        training.snapshot_changed.connect(self._follow_run)
        training.playing_changed.connect(self._follow_run)

    def submit(self, work: Callable[[], T], done: Callable[[T], object]) -> None:
        future = self._thread.submit(work)
        self.document.tasks.start(None, lambda _: future.result(), done, cancellable=False)

    def _change(self, work: Callable[[], object]) -> None:
        future = self._thread.submit(work)
        self.submit(future.exception, lambda _: self.changed.emit())  # even after a failure
        self.submit(future.result, lambda _: None)

    def _follow_run(self) -> None:
        run = self._run
        if run is not self.document.run:
            return
        self._playing, self._repeatable = self.training.playing, self.filing.is_repeatable
        if self._playing:
            self._started = self._started or perf_counter()
        elif run.snapshot and run.snapshot.stopped and self._should_store(run):
            self._store(run, self._project)

    def _follow_document(self) -> None:
        run, project = self._run, self._project
        self._run, self._project = self.document.run, self.document.project
        if run is self._run:
            return
        brief = perf_counter() - (self._started or perf_counter()) < PASSING_SECONDS
        was_playing, self._playing, self._started = self._playing, False, None
        if self._should_store(run) and not (brief and (was_playing or _barely_trained(run))):
            self._store(run, project)
        self._follow_run()

    def _is_unstored(self, run: Run) -> bool:
        trace = self._traces.get(run)
        return run.version != (trace.version if trace else 0)

    def _should_store(self, run: Run) -> bool:
        return self._is_unstored(run) and not self._repeatable

    def keep_current(self) -> None:
        self._store(self._run, self._project, keep=True)

    def _store(self, run: Run, project: Project, keep: bool = False) -> None:
        unchanged = not self._is_unstored(run)
        if run not in self._traces:
            self._traces[run] = _Trace(self._new_name())
        trace, store = self._traces[run], self.store
        trace.version = None if self._playing else run.version
        copied = self.training.worker.submit(lambda: (run.model(project, False), run.reading()))

        def write() -> StoredRun | None:
            if copied.exception() and not keep:  # it never compiled, and the user has been told
                return None
            stored = (
                next((r for r in store.runs() if r.id == trace.id), None) if unchanged else None
            )
            if not stored:
                model, layers = copied.result()
                if not (model.run.steps or keep or model.run.stopped == "diverged"):
                    return None
                model = validated(model, run.dataset) if run.dataset else model
                stored = store.add(model, trace.name, layers, replaces=trace.id)
                trace.id = stored.id
            if keep:
                store.keep(stored.id)
            return stored

        def written(stored: StoredRun | None) -> None:
            if stored and keep:
                message = Message("Kept as {name}. It is in the Runs tab.", name=stored.name)
                self.document.informed.emit(message)
            self.changed.emit()

        self.submit(write, written)

    def rename(self, run: StoredRun, name: str) -> None:
        self._change(lambda: self.store.rename(run.id, name))

    def keep(self, run: StoredRun, kept: bool) -> None:
        self._change(lambda: self.store.keep(run.id, kept))

    def delete(self, run: StoredRun) -> None:
        self._change(lambda: self.store.delete(run.id))

    def overlay(self, run: StoredRun) -> None:
        self.submit(
            lambda: Overlay(run.name, self.store.load(run.id).history, self.store.layers(run.id)),
            lambda overlay: self.training.overlays.show(run.id, overlay),
        )

    def restore(self, run: StoredRun) -> None:
        """Bring back its project and weights, as one undo step."""

        def restored(state: State) -> None:
            self.training.pause()
            self.document.push(tr("Restore {name}", name=run.name), state)
            self.document.informed.emit(Message("Restored {name}.", name=run.name))

        self.document.tasks.start(
            Message("Restoring {name}", name=run.name),
            lambda progress: state_for(run.project, self.store.load(run.id), progress),
            restored,
        )

    def export(self, run: StoredRun, path: Path) -> None:
        message = Message("Exported {name} to {file}.", name=run.name, file=path.name)
        open_project = self.document.project

        def write() -> None:
            refuse_to_overwrite_data(open_project, path)
            self.store.load(run.id).save(path)

        self.submit(write, lambda _: self.document.informed.emit(message))

    def _close(self) -> None:
        if self._should_store(self._run):
            self._store(self._run, self._project)
        self.blockSignals(True)  # so that no view asks for the list again
        self.document.tasks.finish_essential()
        self._thread.shutdown()


def _barely_trained(run: Run) -> bool:
    return not run.snapshot or run.snapshot.epoch < 1
