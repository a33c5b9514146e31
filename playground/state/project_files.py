"""Opening and saving the work. The questions to the user are asked elsewhere."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from engine.data.source import FileSource, Source
from engine.files.model_file import is_model
from engine.files.project_file import SUFFIX
from engine.messages import InputError, Message, Progress
from engine.model import load_model
from engine.probes.replay_arrays import SAVED_BYTES
from engine.project import Project
from engine.runs.work_file import Work, companion_of, load_work, save_work
from engine.storage import stamp
from playground.state.document import not_held_out
from playground.state.experiments import LEAK, REMEDIES, Experiments
from playground.state.lineup import Lineup
from playground.state.preferences import Preferences
from playground.state.training import Training
from playground.state.undo import State

MODELS = (".npz", ".onnx")
"""Saving never writes over these."""


def read_work(path: Path) -> Work:
    return Work((model := load_model(path)).project, model) if is_model(path) else load_work(path)


def _stamps(path: Path) -> tuple[object, object]:
    return stamp(path), stamp(companion_of(path))


def _subject(source: Source) -> object:
    """What a project is about. Other settings of the same rows make no other project."""
    return source.kind, source.title


class ProjectFiles(QObject):
    changed = Signal()
    opened = Signal(object)
    """The Work, once it is in place."""

    def __init__(
        self, training: Training, experiments: Experiments, preferences: Preferences
    ) -> None:
        super().__init__(training)
        self.training, self.document = training, training.document
        self.experiments, self.preferences = experiments, preferences
        self.path: Path | None = None
        """The project or model that the work came from, or was last saved as."""
        self.is_kept = False
        """Whether a lesson keeps this work, so that there is no need to ask about it."""
        self._practice: Project | None = None
        self._saved: object = self.edition
        self._on_disk: tuple[object, object] = (None, None)
        self._subject: object = None

    @property
    def name(self) -> str | None:
        if not self.path:
            return None
        name = self.path.name.removesuffix(SUFFIX) if self.project_path else self.path.stem
        return name.removesuffix(".mlp")

    @property
    def project_path(self) -> Path | None:
        return self.path if self.path and self.path.suffix.lower() not in MODELS else None

    @property
    def folder(self) -> Path:
        """Where a dialog should start."""
        source = self.document.project.data.source
        data = Path(source.path) if isinstance(source, FileSource) else None
        known = [path.parent for path in (self.path, data, *self.preferences.recent) if path]
        return next((folder for folder in known if folder.is_dir()), Path.cwd())

    def suggested(self, suffix: str) -> Path:
        return self.folder / f"{self.name or 'network'}{suffix}"

    @property
    def _comparisons(self) -> Work:
        experiments = {
            kind: experiment
            for kind, experiment in self.experiments.by_kind.items()
            if experiment.results and kind not in (LEAK, REMEDIES)
        }
        overlaid = self.training.overlays.stored_ids
        return Work(self.document.project, experiments=experiments, overlaid=overlaid)

    @property
    def edition(self) -> object:
        """Differs whenever there is something else to save, but not with every step."""
        work = self._comparisons
        results = [
            (experiment, len(experiment.results)) for experiment in work.experiments.values()
        ]
        return work.project, self.document.run.edition, results, self.document.lineup.edition

    @property
    def is_practice(self) -> bool:
        """Whether the project is a lesson's, which the user has not saved as their own."""
        return self._practice is not None and self.path is None

    @property
    def is_repeatable(self) -> bool:
        """Whether this is a lesson's own experiment, which can be run again at any time."""
        return self.is_practice and self.document.project == self._practice

    @property
    def is_modified(self) -> bool:
        is_safe = self.is_repeatable or (self.is_practice and self.is_kept)
        return self.edition != self._saved and not is_safe

    def open(self, path: Path, may_discard: Callable[[], bool]) -> None:
        def opened(work: Work) -> None:
            self.preferences.remember(path)
            dataset = self.document.dataset
            if work.loss:
                self.document.failed.emit(work.loss)
            elif work.model and work.model.awaits_data:
                message = Message("Opened {file} with its weights. Choose data to see it at work.")
                self.document.informed.emit(message.with_values(file=path.name))
            elif work.model and dataset and not work.model.holds_out(dataset):
                self.document.warned.emit(not_held_out(work.model))
            elif work.model and (count := len(work.model.members)) > 1:
                message = Message("Opened {file} with the weights of its {count} members.")
                self.document.informed.emit(message.with_values(file=path.name, count=count))
            elif work.model:
                message = Message(
                    "Opened {file} with its {which} weights, from step {step:,}.",
                    file=path.name,
                    which=Message(work.model.run.weights),
                    step=work.model.run.weights_step,
                )
                self.document.informed.emit(message)

        message, path = Message("Opening {file}", file=path.name), path.absolute()
        self.begin(message, lambda: read_work(path), may_discard, path, opened)

    def start_from(self, project: Project, may_discard: Callable[[], bool]) -> None:
        message = Message("Reading {name}", name=project.data.source.title)
        self.begin(message, lambda: Work(project), may_discard)

    def begin(
        self,
        message: Message,
        read: Callable[[], Work],
        may_discard: Callable[[], bool],
        path: Path | None = None,
        then: Callable[[Work], None] | None = None,
    ) -> None:
        """Replace the open work, but only once its replacement has been read without fault."""

        def load(progress: Progress) -> tuple[Work, State, tuple[object, object]]:
            stamps, work = _stamps(path) if path else (None, None), read()
            state = State.load(work.project, progress, work.model, work.timeline, work.replays)
            if work.rivals:
                state = replace(state, lineup=Lineup.opened(work.rivals, state.run.data))
            # A second file that could not be used is not ours to overwrite.
            return work, state, (stamps[0], None) if work.loss else stamps

        def adopt(loaded: tuple[Work, State, tuple[object, object]]) -> None:
            work, state, stamps = loaded
            if not may_discard():  # asked last, since the work may change while a file is read
                return
            if path and path == self.path and _stamps(path) == self._on_disk != stamps:
                self.begin(message, read, lambda: True, path, then)  # it has just been saved over
                return
            self.path, self._practice, self._on_disk = path and path.absolute(), None, stamps
            self.training.pause()
            self.document.replace_all(state)
            self.experiments.replace_all(work.experiments)
            self._saved, self._subject = self.edition, _subject(work.project.data.source)
            self.opened.emit(work)
            if then:
                then(work)
            self.changed.emit()

        self.document.load(message, load, adopt)

    def practise(self, text: str, state: State) -> None:
        """Show a lesson's project, which has no file. Undo leads back only to other practice."""
        self.training.pause()
        was_practice, self.path, self._practice = self.is_practice, None, state.project
        self.document.push(text, state) if was_practice else self.document.replace_all(state)
        self.changed.emit()

    def mark_recovered(self) -> None:
        """The file may have been saved since by another window, so replacing it is asked about."""
        self._saved, self._on_disk = None, (None, None)

    def objection(self, path: Path) -> Message | None:
        """Return what the user should know before a save replaces the files at `path`."""
        self.document.jobs.finish_essential()
        (project, companion), name = _stamps(path), path.name
        if path != self.project_path:  # the dialog has asked about the project file itself
            stray = Message("{file} already exists. Replace it?", file=companion_of(path).name)
            return stray if companion and not project else None
        if any(
            now not in (None, then) for now, then in zip(_stamps(path), self._on_disk, strict=True)
        ):
            return Message("{file} may hold work from another window or program.", file=name)
        if project and _subject(self.document.project.data.source) != self._subject:
            return Message("{file} is a project on other data.", file=name)
        return None

    def write(
        self,
        message: Message | None,
        path: Path,
        done: Callable[[], object],
        failed: Callable[[Message], object] | None = None,
        replay_bytes: int = SAVED_BYTES,
    ) -> None:
        """Write the work as it stands between two steps."""
        work, run, lineup = self._comparisons, self.document.run, self.document.lineup
        is_trained, timeline, dataset = run.is_trained, run.tracks[0].timeline, run.dataset

        def take() -> Work:
            model = run.model(work.project) if is_trained else None
            replays, rivals = run.replays, lineup.saved(replay_bytes)
            replays = [replay.thinned(replay_bytes // len(replays)) for replay in replays]
            return replace(work, model=model, timeline=timeline, replays=replays, rivals=rivals)

        def put(taken: Work, progress: Progress) -> None:
            if taken.model and dataset:
                with suppress(InputError, MemoryError):  # the weights are saved whatever happens
                    taken = replace(taken, model=taken.model.settled(dataset))
            if not save_work(taken, path):
                companion_of(path).unlink(missing_ok=True)

        self.document.jobs.take_and_work(
            message, take, put, lambda _: done(), failed, essential=True
        )

    def save(self, path: Path) -> None:
        edition, source = self.edition, self.document.project.data.source

        def saved() -> None:
            self.path, self._saved = path.absolute(), edition
            self._on_disk, self._subject = _stamps(path), _subject(source)
            self.preferences.remember(path)
            self.changed.emit()

        self.write(Message("Saving {file}", file=path.name), path, saved)
        if self.training.playing:
            self.document.run.new_edition()
