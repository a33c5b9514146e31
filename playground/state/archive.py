"""Stores each trained run by itself, and does all of the store's work off the window's thread."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from pathlib import Path
from time import perf_counter
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from engine.files.model_file import refuse_to_overwrite_data
from engine.messages import Cancelled, Message, Progress
from engine.model import Model
from engine.probes.layers import LayerReading
from engine.project import Project
from engine.runs.overlay import Overlay
from engine.runs.store import RunStore, StoredRun
from engine.runs.work_file import Work
from playground.state.live_run import LiveRun
from playground.state.overlays import Stored
from playground.state.project_files import ProjectFiles
from playground.state.undo import State
from playground.widgets.text import tr

PASSING_SECONDS = 3.0
"""A run that an edit cuts off sooner than this was only on the way to another. Undo has it."""
CLOSING_SECONDS = 0.3
"""Scoring that would keep a closing window open for longer is left out."""


@dataclass
class _Entry:
    """What the store holds of a run in the window."""

    name: str
    edition: int | None = 0
    """The run's edition when it was stored; None if it was training on."""
    id: str = ""
    """Used on the store's thread only."""


class Archive(QObject):
    changed = Signal()

    def __init__(self, files: ProjectFiles) -> None:
        super().__init__(training := files.training)
        self.files, self.training, self.document = files, training, training.document
        self.store = RunStore(files.preferences.home / "runs")
        self._deadline = inf
        self._entries: WeakKeyDictionary[LiveRun, _Entry] = WeakKeyDictionary()
        self._run, self._project = self.document.run, self.document.project
        self._started: float | None = None
        """When the current run began to train."""
        self._playing = False
        self._repeatable = False
        """Lessons' experiments are not stored unasked, or they would push out the user's runs."""
        self.document.changed.connect(self._follow_document)
        files.opened.connect(self._overlay_saved)
        training.snapshot_changed.connect(self._follow_run)
        training.playing_changed.connect(self._follow_run)

    def submit[T](
        self, work: Callable[[], T], done: Callable[[T], object], owner: QObject | None = None
    ) -> None:
        self.document.jobs.start(None, lambda _: work(), done, essential=True, owner=owner)

    def _change(self, work: Callable[[], object]) -> None:
        self.submit(work, lambda _: None)
        self.submit(int, lambda _: self.changed.emit())  # even after a failure

    def _new_name(self) -> str:
        last = self.files.preferences.text("last_run")
        number = int(last) + 1 if last.isdecimal() else 1
        self.files.preferences.set("last_run", str(number))
        return tr("Run {number}", number=number)

    def _follow_run(self) -> None:
        run = self._run
        if run is not self.document.run:
            return
        self._playing, self._repeatable = self.training.playing, self.files.is_repeatable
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

    def _is_unstored(self, run: LiveRun) -> bool:
        entry = self._entries.get(run)
        return run.is_trained and run.edition != (entry.edition if entry else run.opened_edition)

    def _should_store(self, run: LiveRun) -> bool:
        return self._is_unstored(run) and not self._repeatable

    def keep_current(self) -> None:
        self._store(self._run, self._project, keep=True)

    def _store(self, run: LiveRun, project: Project, keep: bool = False) -> None:
        unchanged = not self._is_unstored(run)
        if run not in self._entries:
            self._entries[run] = _Entry(self._new_name())
        entry, store = self._entries[run], self.store
        entry.edition, dataset = None if self._playing else run.edition, run.dataset

        def take() -> tuple[Model, LayerReading | None] | None:
            if not (keep or run.is_compiled or run.start):  # the user has been told why
                return None
            return run.model(project, resumable=False), run.layers()

        def write(
            taken: tuple[Model, LayerReading | None] | None, progress: Progress
        ) -> StoredRun | None:
            if not taken:
                return None
            stored = (
                next((r for r in store.runs() if r.id == entry.id), None) if unchanged else None
            )
            if not stored:
                model, layers = taken
                if not (model.run.steps or keep or model.run.stopped == "diverged"):
                    return None
                with suppress(Cancelled):
                    if dataset:
                        model = model.scored(
                            dataset, [dataset.selection_split], self._heed_deadline
                        )
                stored = store.add(model, entry.name, layers, replaces=entry.id)
                entry.id = stored.id
            if keep:
                store.keep(stored.id)
            return stored

        def written(stored: StoredRun | None) -> None:
            if stored and keep:
                message = Message("Kept as {name}. It is on the Compare screen.", name=stored.name)
                self.document.informed.emit(message)
            self.changed.emit()

        self.document.jobs.take_and_work(None, take, write, written, essential=True)

    def _heed_deadline(self) -> None:
        if perf_counter() > self._deadline:
            raise Cancelled

    def rename(self, run: StoredRun, name: str) -> None:
        self._change(lambda: self.store.rename(run.id, name))

    def keep(self, run: StoredRun, kept: bool) -> None:
        self._change(lambda: self.store.keep(run.id, kept))

    def delete(self, run: StoredRun) -> None:
        self._change(lambda: self.store.delete(run.id))

    def overlay(self, run: StoredRun) -> None:
        self.submit(
            lambda: Overlay(run.name, self.store.load(run.id).history, self.store.layers(run.id)),
            lambda overlay: self.training.overlays.show(Stored(run.id), overlay),
        )

    def _overlay_saved(self, work: Work) -> None:
        def listed(runs: list[StoredRun]) -> None:
            for run in runs:
                if run.id in work.overlaid:
                    self.overlay(run)

        if work.overlaid:
            self.submit(self.store.runs, listed)

    def restore(self, run: StoredRun, then: Callable[[], object] = int) -> None:
        """Bring back its project and weights, as one undo step."""

        def restored(state: State) -> None:
            self.training.pause()
            self.document.push(tr("Restore {name}", name=run.name), state)
            self.document.informed.emit(Message("Restored {name}.", name=run.name))
            then()

        self.document.load(
            Message("Restoring {name}", name=run.name),
            lambda progress: State.load(run.project, progress, self.store.load(run.id)),
            restored,
        )

    def export(self, run: StoredRun, path: Path) -> None:
        message = Message("Exported {name} to {file}.", name=run.name, file=path.name)
        open_project = self.document.project

        def write() -> None:
            refuse_to_overwrite_data(open_project, path)
            self.store.load(run.id).save(path)

        self.submit(write, lambda _: self.document.informed.emit(message))

    def close(self) -> None:
        self._deadline = perf_counter() + CLOSING_SECONDS
        if self._should_store(self._run):
            self._store(self._run, self._project)
        self.blockSignals(True)  # so that no view asks for the list again


def _barely_trained(run: LiveRun) -> bool:
    return not run.snapshot or run.snapshot.epoch < 1
