"""Opening, saving and exporting the document. The questions to the user are asked elsewhere."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QSignalBlocker, Signal

from engine.data.dataset import load_dataset
from engine.data.source import ShapeOnly
from engine.files.model_file import is_model, refuse_to_overwrite_data
from engine.files.project_file import SUFFIX, load_project, save_project
from engine.messages import InputError, Message, Progress
from engine.model import Model, load_model
from engine.project import Project
from playground.state.document import Document, State
from playground.state.run import Run
from playground.state.training import Training


def state_for(project: Project, model: Model | None, progress: Progress) -> State:
    """A file whose data has gone still opens, with the reason shown on Input."""
    if isinstance(project.data.source, ShapeOnly):
        return State(project, Run(None, model))
    try:
        dataset = load_dataset(project.data, model.encoder if model else None, progress)
    except InputError as error:
        return State(project, Run(None, model), error.message)
    return State(project, Run(dataset, model))


def read_state(path: Path, progress: Progress) -> State:
    if is_model(path):
        model = load_model(path)
        return state_for(model.project, model, progress)
    return state_for(load_project(path), None, progress)


@dataclass(frozen=True)
class Work:
    """All that is open, for putting back later."""

    first: State
    edits: list[tuple[str, State]]
    """The undo history from `first`, of which `done` have not been undone."""
    done: int
    path: Path | None
    saved: Project | None


class Filing(QObject):
    changed = Signal()
    used = Signal(object)
    """The path of a file that was opened or saved."""

    def __init__(self, document: Document, training: Training) -> None:
        super().__init__(document)
        self.document, self.training = document, training
        self.path: Path | None = None
        """The project or model that the work came from, or was last saved as."""
        self._saved: Project | None = document.project
        self._practice = False

    @property
    def is_practice(self) -> bool:
        """Whether the project is a lesson's, which the user has not saved as their own."""
        return self._practice and self.path is None

    @property
    def name(self) -> str | None:
        return self.path.name.removesuffix(SUFFIX).removesuffix(".npz") if self.path else None

    @property
    def project_path(self) -> Path | None:
        return self.path if self.path and self.path.suffix.lower() != ".npz" else None

    @property
    def is_modified(self) -> bool:
        return self.document.project != self._saved

    @property
    def is_repeatable(self) -> bool:
        """Whether this is a lesson's own experiment, which can be run again at any time."""
        return self.is_practice and not self.is_modified

    @property
    def has_unsaved_weights(self) -> bool:
        run = self.document.run
        return run.version != run.exported_version and not self.is_repeatable

    def open(self, path: Path, may_discard: Callable[[], bool]) -> None:
        def opened(state: State) -> None:
            self.used.emit(path)
            if model := state.run.start:
                message = Message(
                    "Opened {file} with its {which} weights, from step {step:,}.",
                    file=path.name,
                    which=Message(model.run.weights),
                    step=model.run.weights_step,
                )
                self.document.informed.emit(message)

        self.begin(
            Message("Opening {file}", file=path.name),
            partial(read_state, path),
            may_discard,
            path,
            opened,
        )

    def begin(
        self,
        message: Message,
        read: Callable[[Progress], State],
        may_discard: Callable[[], bool],
        path: Path | None = None,
        then: Callable[[State], None] | None = None,
    ) -> None:
        """Replace the open work, but only once its replacement has been read without fault."""

        def adopt(state: State) -> None:
            if not may_discard():  # asked last, since the work may change while a file is read
                return
            self.path, self._saved = path and path.absolute(), state.project
            self._practice = False
            self.document.replace_all(state)
            if then:
                then(state)
            self.changed.emit()

        self.document.tasks.start(message, read, adopt)

    def work(self) -> Work:
        stack = self.document.undo_stack
        steps: list[Any] = [stack.command(index) for index in range(stack.count())]
        first = steps[0].before if steps else self.document.state
        edits = [(step.text(), step.after) for step in steps]
        return Work(first, edits, stack.index(), self.path, self._saved)

    def practise(self, text: str, state: State) -> None:
        """Show a lesson's project, which has no file. Undo leads back only to other practice."""
        self.training.pause()
        was_practice = self.is_practice
        self.path, self._saved, self._practice = None, state.project, True
        self.document.push(text, state) if was_practice else self.document.replace_all(state)
        self.changed.emit()

    def put_back(self, work: Work) -> None:
        document = self.document
        self.training.pause()
        document.replace_all(work.first)
        with QSignalBlocker(document):  # the views need only see where the history ends
            for text, state in work.edits:
                document.push(text, state)
            document.undo_stack.setIndex(work.done)
        self.path, self._saved, self._practice = work.path, work.saved, False
        document.changed.emit()
        document.replaced.emit()
        self.changed.emit()

    def mark_unsaved(self) -> None:
        self._saved = None
        self.document.run.version += self.document.run.is_trained

    def save(self, path: Path) -> bool:
        try:
            refuse_to_overwrite_data(self.document.project, path)
            save_project(self.document.project, path)
        except InputError as error:
            self.document.failed.emit(error.message)
            return False
        self.path, self._saved = path.absolute(), self.document.project
        self.used.emit(path)
        self.changed.emit()
        return True

    def export(self, path: Path, best: bool = False) -> None:
        """Take the weights now, between two steps, then score and write them in the background."""
        run, copied = self.document.run, self.training.model(best)
        version = None if self.training.playing else run.version

        def write(progress: Progress) -> Model:
            model = copied.result().scored(run.dataset) if run.dataset else copied.result()
            model.save(path)
            return model

        def written(model: Model) -> None:
            run.exported_version = version
            if not self.project_path and run is self.document.run:
                self.path, self._saved = (
                    path.absolute(),
                    model.project,
                )  # the model holds the project
            message = Message(
                "Exported the {which} weights, from epoch {epoch:,.0f} (step {step:,}), to {file}.",
                which=Message(model.run.weights),
                epoch=int(model.run.weights_epoch),
                step=model.run.weights_step,
                file=path.name,
            )
            self.document.informed.emit(message)
            self.used.emit(path)
            self.changed.emit()

        self.document.tasks.start(
            Message("Exporting {file}", file=path.name), write, written, cancellable=False
        )
