"""The open project. Every change goes through here, as one undo step from one state to the next."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from engine.data.dataset import Dataset, DataSettings
from engine.data.source import ShapeOnly, Source
from engine.design.graph import INPUT, Design
from engine.design.problems import Problem, Repair
from engine.design.survey import Survey
from engine.messages import InputError, Message, Progress, no_progress
from engine.project import Project
from engine.suggestion import suggest
from engine.training.checks import training_problems
from playground.state.loading import Loaded, load_data, load_suggested
from playground.state.run import Run
from playground.state.tasks import Task, Tasks
from playground.widgets.text import say, tr

UNDO_LIMIT = 300
NOT_HELD_OUT = Message(
    "No longer held out: the data or its split has changed, so the network may have "
    "been trained on these rows."
)


@dataclass(frozen=True)
class State:
    project: Project
    run: Run
    data_error: Message | None = None
    """Why the data of an opened file could not be read."""


def dataset_for(data: DataSettings, progress: Progress = no_progress) -> Dataset | None:
    return load_data(data, progress).dataset


class _Step(QUndoCommand):
    def __init__(self, document: "Document", text: str, after: State, gesture: object) -> None:
        super().__init__(text)
        self.document, self.before, self.after, self.gesture = (
            document,
            document.state,
            after,
            gesture,
        )

    def redo(self) -> None:
        self.document.enter(self.after)

    def undo(self) -> None:
        self.document.enter(self.before)

    def id(self) -> int:
        return 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if (
            not isinstance(other, _Step)
            or self.gesture is None
            or other.gesture is not self.gesture
        ):
            return False
        self.after = other.after
        return True


class Document(QObject):
    changed = Signal()
    selection_changed = Signal()
    replaced = Signal()
    """Another project was opened."""
    closing = Signal()
    """The last moment at which tasks can be started and the trainer can be asked for anything."""
    failed = Signal(object)
    warned = Signal(object)
    informed = Signal(object)
    """Each carries a Message for the user."""

    def __init__(self, state: State, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.undo_stack = QUndoStack(self, undoLimit=UNDO_LIMIT)
        self.tasks = Tasks(self)
        self.tasks.failed.connect(self.failed)
        self.selection: tuple[str, ...] = ()
        self.is_editing = False
        """Whether the change being announced is a new edit, and not an undo or a redo."""
        self.loading: Task | None = None
        self._suggested: tuple[Dataset, Project] | None = None
        self.enter(state)

    @property
    def project(self) -> Project:
        return self.state.project

    @property
    def design(self) -> Design:
        return self.state.project.design

    @property
    def run(self) -> Run:
        return self.state.run

    @property
    def dataset(self) -> Dataset | None:
        return self.state.run.dataset

    @property
    def obstacle(self) -> Message | None:
        """Why training cannot start."""
        if blocking := [problem.message for problem in self.problems if problem.blocking]:
            return blocking[0]
        return (
            None
            if self.dataset
            else Message("A shape alone can be counted but not trained. Choose some data.")
        )

    def enter(self, state: State) -> None:
        self.state = state
        project, run = state.project, state.run
        signature = project.signature(run.dataset) or (
            run.start.encoder.signature if run.start else None
        )
        self.survey = Survey(project.design, signature)
        problems = (
            training_problems(self.survey, project.training, run.dataset)
            if run.dataset
            else self.survey.problems
        )
        # A compiled run already has its memory, which is why less is free.
        self.problems = [p for p in problems if p.kind != "too-large" or not run.is_compiled]
        if state.data_error:
            self.problems.insert(0, Problem("no-data", INPUT, state.data_error))
        selected = self.selection
        self.selection = tuple(node_id for node_id in selected if node_id in project.design)
        self.changed.emit()
        if self.selection != selected:
            self.selection_changed.emit()

    def select(self, node_ids: Iterable[str]) -> None:
        selection = tuple(node_id for node_id in dict.fromkeys(node_ids) if node_id in self.design)
        if selection != self.selection:
            self.selection = selection
            self.selection_changed.emit()

    def replace_all(self, state: State) -> None:
        """Start afresh with another project."""
        self.cancel_loading()
        self.undo_stack.clear()
        self.select(())
        self.enter(state)
        self.replaced.emit()

    def push(self, text: str, state: State, gesture: object = None) -> None:
        """Pushes with the same `gesture`, such as those of one drag, merge into one undo step."""
        self.is_editing = True
        try:
            self.undo_stack.push(_Step(self, text, state, gesture))
        finally:
            self.is_editing = False

    def edit(self, text: str, project: Project, gesture: object = None) -> None:
        """Make a change. One that the current run cannot absorb starts a new run."""
        if project.data != self.project.data:
            self.load(text, project.data, lambda _: project)
        elif project != self.project:
            run = self.run if project.continues(self.project) else self.run.successor(self.dataset)
            self.push(text, replace(self.state, project=project, run=run), gesture)

    def edit_design(self, text: str, design: Design, gesture: object = None) -> None:
        self.edit(text, self.project.changed(design=design), gesture)

    def attempt(self, text: str, edit: Callable[[Design], Design], gesture: object = None) -> None:
        """Edit the design and select any new nodes, or tell the user why it cannot be done."""
        before = self.design
        try:
            self.edit_design(text, edit(before), gesture)
        except InputError as error:
            self.failed.emit(error.message)
        if added := [node.id for node in self.design.order if node.id not in before]:
            self.select(added)

    def repair(self, repair: Repair) -> None:
        if repair.edit:
            self.attempt(say(repair.label), repair.edit)
        if repair.training:
            training = self.project.training.changed(**repair.training)
            self.edit(say(repair.label), self.project.changed(training=training))

    def reset(self) -> None:
        if self.run.is_trained:
            self.push(tr("Reset"), replace(self.state, run=self.run.successor(self.dataset)))

    @property
    def suggestion(self) -> Project | None:
        """The suggested project for this data, if the open one differs from it."""
        if not self.dataset:
            return None
        if self._suggested is None or self._suggested[0] is not self.dataset:
            self._suggested = (self.dataset, suggest(self.project.data, self.dataset))
        suggested = self._suggested[1]
        same = suggested.continues(self.project) and suggested.training == self.project.training
        return None if same else suggested.changed(budget=self.project.budget)

    @property
    def follows_data(self) -> bool:
        """Whether the network and its training are still the suggested ones."""
        return self.dataset is not None and self.suggestion is None

    def use_suggestion(self) -> None:
        self.change_data(self.project.data, suggested=True, text=tr("Use the suggested network"))

    def change_data(
        self,
        data: DataSettings,
        gesture: object = None,
        *,
        suggested: bool | None = None,
        text: str = "",
        done: Callable[[], object] | None = None,
        failed: Callable[[Message], object] | None = None,
    ) -> None:
        """Load other data. Unless `suggested` decides, a suggested network follows the data."""
        same, loaded = data == self.project.data, self.dataset
        # An edit to the split or the ramps of the same rows is taken as it is meant.
        anew = suggested or (
            suggested is None and self.follows_data and data.source != self.project.data.source
        )

        def read(progress: Progress) -> Loaded:
            found = load_suggested(data, progress) if anew else load_data(data, progress)
            return (
                replace(found, dataset=loaded) if loaded and same and found.data == data else found
            )

        def project_for(found: Loaded) -> Project:
            # An unfinished drawing has no rows yet, but what is suggested for a toy needs none.
            dataset = found.dataset or (self.dataset if found.error else None)
            if not (dataset and (self.follows_data if suggested is None else suggested)):
                return self.project.changed(data=found.data)
            project = suggest(found.data, dataset).changed(budget=self.project.budget)
            if project.design.structure == self.design.structure:
                return project.changed(design=self.design)  # keeps names and positions
            return project

        def adopt(found: Loaded) -> None:
            project = project_for(found)
            if found.dataset and found.dataset is self.dataset:
                self.edit(text or tr("Change data"), project)
            else:
                state = State(project, self.run.successor(found.dataset), found.error)
                self.push(text or tr("Change data"), state, gesture)
            if done:
                done()

        if same and not (suggested or self.state.data_error):
            self.cancel_loading()
            if done:
                done()
        else:
            self._read(data, read, adopt, failed)

    def load(
        self,
        text: str,
        data: DataSettings,
        project_for: Callable[[Dataset | None], Project],
        gesture: object = None,
    ) -> None:
        """The open work changes only once the data has been read without fault."""

        def adopt(found: Loaded) -> None:
            run = self.run.successor(found.dataset)
            self.push(text, State(project_for(found.dataset), run, found.error), gesture)

        self._read(data, partial(load_data, data), adopt)

    def relink(self, source: Source) -> None:
        """Take the same data from another place, keeping the design and any opened weights."""
        data, start = self.project.data.changed(source=source), self.run.start

        def adopt(found: Loaded) -> None:
            run = Run(found.dataset, start if self.run.start is start else None)
            self.push(tr("Find the data"), State(self.project.changed(data=data), run))
            if run.start and run.dataset and not run.start.single.holds_out(run.dataset):
                self.informed.emit(NOT_HELD_OUT)

        self._read(data, partial(load_data, data, encoder=start.encoder if start else None), adopt)

    def _read(
        self,
        data: DataSettings,
        read: Callable[[Progress], Loaded],
        adopt: Callable[[Loaded], None],
        failed: Callable[[Message], object] | None = None,
    ) -> None:
        self.cancel_loading()
        if data.source.is_toy or isinstance(data.source, ShapeOnly):
            adopt(read(no_progress))
        else:
            message = Message("Reading {name}", name=data.source.title)
            self.loading = self.tasks.start(message, read, adopt, failed)

    def cancel_loading(self) -> None:
        if self.loading:
            self.loading.cancel()
            self.loading = None

    def close(self) -> None:
        self.tasks.close()
        self.undo_stack.blockSignals(True)  # it would signal from its destructor
        self.undo_stack.clear()
