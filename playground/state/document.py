"""The open project. Every change goes through here, as one undo step from one state to the next."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from engine.attaching import MAY_HAVE_SEEN, assumptions
from engine.data.dataset import Dataset, DataSettings
from engine.data.source import ShapeOnly, Source
from engine.design.graph import INPUT, Design
from engine.design.problems import Problem, Repair
from engine.design.survey import Survey
from engine.messages import InputError, Message, Progress, no_progress
from engine.model import Model
from engine.project import Project
from engine.runs.run import NOT_HELD_OUT
from engine.suggestion import suggest
from engine.training.checks import training_problems
from playground.state.jobs import Failed, Job, Jobs
from playground.state.lineup import Lineup
from playground.state.live_run import LiveRun
from playground.state.loading import LoadedData, load_data
from playground.state.undo import State, UndoStack
from playground.widgets.text import say, tr

NO_RIVALS = Lineup()
BLEND_ENDED = Message("This edit ends the blend, and leaves one design. Undo brings it back.")


def not_held_out(model: Model) -> Message:
    return MAY_HAVE_SEEN if model.run.from_elsewhere else NOT_HELD_OUT


class Document(QObject):
    changed = Signal()
    selection_changed = Signal()
    loading_changed = Signal()
    replaced = Signal()
    """Another project was opened."""
    failed = Signal(object)
    warned = Signal(object)
    informed = Signal(object)
    """Each carries a Message for the user."""

    def __init__(self, state: State, jobs: Jobs) -> None:
        super().__init__(jobs.parent())
        self.jobs, self.history = jobs, UndoStack(state)
        jobs.failed.connect(self.failed)
        jobs.changed.connect(self._notice_end_of_loading)
        self.selection: tuple[str, ...] = ()
        self.is_editing = False
        """Whether the change being announced is a new edit, and not an undo or a redo."""
        self.loading: Job | None = None
        """Only the latest request for other data, a file or a stored run is carried out."""
        self._wanted: tuple[DataSettings, bool | None] | None = None
        self._preparing: Job | None = None
        self._suggested: tuple[LoadedData, Project] | None = None
        self._enter()

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def project(self) -> Project:
        return self.state.project

    @property
    def design(self) -> Design:
        return self.state.project.design

    @property
    def run(self) -> LiveRun:
        return self.state.run

    @property
    def lineup(self) -> Lineup:
        return self.state.lineup or NO_RIVALS

    @property
    def dataset(self) -> Dataset | None:
        return self.state.run.dataset

    @property
    def fold(self) -> Dataset | None:
        """The rows as the member on show has them."""
        return self.dataset.folds[self.run.member] if self.dataset else None

    @property
    def notes(self) -> list[Message]:
        """On the data, and on how it was matched to a network that was trained elsewhere."""
        if not (dataset := self.dataset):
            return []
        is_imported = (start := self.run.start) and start.run.from_elsewhere
        return [*dataset.notes, assumptions(start)] if start and is_imported else dataset.notes

    @property
    def wanted_data(self) -> DataSettings:
        """The data that is being loaded, or else the project's. Further edits build on it."""
        return self._wanted[0] if self._wanted else self.project.data

    def wanted_suggestion(self, source: Source) -> bool | None:
        """Whether the suggested network was asked for, if that source is being loaded."""
        return self._wanted[1] if self._wanted and self._wanted[0].source == source else None

    @property
    def obstacle(self) -> Message | None:
        """Why training cannot start."""
        if blocking := [problem.message for problem in self.problems if problem.blocking]:
            return blocking[0]
        if self.run.data.is_dropped:
            return Message("The rows are being prepared again.")
        if not self.dataset:
            return Message("A shape alone can be counted but not trained. Choose some data.")
        return None

    def _enter(self) -> None:
        project, run = self.project, self.run
        self.survey = Survey(project.design, run.data.signatures[run.member])
        problems = (
            training_problems(self.survey, project.training, run.dataset)
            if run.dataset
            else self.survey.problems
        )
        # A compiled run already has its memory, which is why less is free.
        self.problems = [p for p in problems if p.kind != "too-large" or not run.is_compiled]
        if run.data.error:
            self.problems.insert(0, Problem("no-data", INPUT, run.data.error))
        selected = self.selection
        self.selection = tuple(node_id for node_id in selected if node_id in project.design)
        self._prepare_again(run.data)
        self.changed.emit()
        if self.selection != selected:
            self.selection_changed.emit()

    def _prepare_again(self, data: LoadedData) -> None:
        def prepared(dataset: Dataset) -> None:
            data.dataset = dataset
            self._enter()
            self.history.trim()

        if self._preparing:
            self._preparing.cancel()
        if data.is_dropped:
            self._preparing = self.jobs.start(None, data.prepared, prepared)

    def select(self, node_ids: Iterable[str]) -> None:
        selection = tuple(node_id for node_id in dict.fromkeys(node_ids) if node_id in self.design)
        if selection != self.selection:
            self.selection = selection
            self.selection_changed.emit()

    def show_member(self, member: int) -> None:
        """Choose the fold whose network the views show. This changes nothing, so it is no edit."""
        if member != self.run.member:
            self.run.show_member(member)
            self._enter()

    def replace_all(self, state: State) -> None:
        """Start afresh with another project."""
        self.cancel_loading()
        self.select(())
        self.history, self._suggested = UndoStack(state), None
        self._enter()
        self.replaced.emit()

    def push(self, text: str, state: State, gesture: object = None) -> None:
        self.history.push(text, replace(state, lineup=self._lineup_for(state)), gesture)
        self.is_editing = True
        try:
            self._enter()
        finally:
            self.is_editing = False

    def _lineup_for(self, state: State) -> Lineup:
        """The rivals follow the data, and one of them may follow the other edits too."""
        lineup, run = self.lineup, state.run
        if state.lineup or not lineup.rivals:
            return state.lineup or lineup
        if run.data is not self.run.data and not run.data.has_the_rows_of(self.run.data):
            return lineup.on_other_rows(run.data)
        if run is not self.run and run.start:  # another network has been brought in
            return replace(lineup, linked=None)
        return lineup.following_build(self.project, state.project)

    def amend(self, lineup: Lineup) -> None:
        """Make other rivals a part of the latest undo step."""
        self.history.states[self.history.index] = replace(self.state, lineup=lineup)
        self._enter()

    def undo(self) -> None:
        """A change that is still loading is the latest one, and so is the one taken back."""
        if self.loading:
            self.cancel_loading()
        elif self.history.undo_text is not None:
            self._move(-1)

    def redo(self) -> None:
        if self.history.redo_text is not None and not self.loading:
            self._move(1)

    def _move(self, steps: int) -> None:
        self.history.move(steps)
        self._enter()
        if self.run.lost_weights:
            self.run.lost_weights = False
            message = Message(
                "This run's weights were given up to save memory. The stored runs on the Compare "
                "screen may still have them."
            )
            self.warned.emit(message)

    def edit(self, text: str, project: Project, gesture: object = None) -> None:
        """Make a change. One that the current run cannot absorb starts a new run."""
        if project.data != self.project.data:
            self.restart(text, project)
        elif project != self.project and project.continues(self.project):
            self.push(text, State(project, self.run), gesture)
        elif project != self.project:
            self.start_anew(text, project, self.run.data, gesture)

    def start_anew(
        self, text: str, project: Project, data: LoadedData, gesture: object = None
    ) -> None:
        before, project = self.project, project.edited_from(self.project)
        then, now = (d.encoder.targets if d else None for d in (self.dataset, data.dataset))
        if then and now and then != now:  # a threshold or a metric was chosen for one target
            project = project.changed(**Project().asked)
        self.push(text, State(project, self.run.successor(data)), gesture)
        if before.blend and not project.blend:
            self.warned.emit(BLEND_ENDED)

    def restart(self, text: str, project: Project, then: Callable[[], object] = int) -> None:
        """Make a change and start a new run. Edits made while its data loads are kept."""
        base, imported = self.project, self.run.data.imported
        wanted = project.data.rebased(base.data, self.wanted_data)

        def adopt(data: LoadedData) -> None:
            merged = project.rebased(base, self.project).changed(data=data.settings)
            self.start_anew(text, merged, data)
            then()

        if project.data == base.data:
            adopt(self.run.data)
        else:
            self.read_data(wanted, lambda progress: load_data(wanted, progress, imported), adopt)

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
            self.push(tr("Reset"), State(self.project, self.run.successor()))

    @property
    def suggestion(self) -> Project | None:
        """The suggested project for this data, if the open one differs from it."""
        if not self.dataset:
            return None
        if self._suggested is None or self._suggested[0] is not self.run.data:
            self._suggested = (self.run.data, suggest(self.project.data, self.dataset))
        suggested = self._suggested[1]
        same = suggested.continues(self.project) and suggested.training == self.project.training
        return None if same else suggested.changed(budget=self.project.budget, **self.project.asked)

    @property
    def follows_data(self) -> bool:
        """Whether the network and its training are still the suggested ones."""
        return self.dataset is not None and self.suggestion is None

    @property
    def awaits_data(self) -> bool:
        """Whether the weights were trained elsewhere, and are to be kept when data is chosen."""
        return bool(self.run.start and self.run.start.awaits_data)

    def read_data(
        self,
        settings: DataSettings,
        read: Callable[[Progress], LoadedData],
        adopt: Callable[[LoadedData], None],
        failed: Failed | None = None,
        suggested: bool | None = None,
    ) -> None:
        """The open work changes only once the data has been read without fault."""
        if settings.source.is_toy or isinstance(settings.source, ShapeOnly):
            self.cancel_loading()
            adopt(read(no_progress))
        else:
            self.load(Message("Reading {name}", name=settings.source.title), read, adopt, failed)
            self._wanted = (settings, suggested)
            self.loading_changed.emit()

    def load[T](
        self,
        message: Message,
        read: Callable[[Progress], T],
        adopt: Callable[[T], object],
        failed: Failed | None = None,
    ) -> None:
        def arrived(value: T) -> None:
            self._notice_end_of_loading()
            adopt(value)

        self.cancel_loading()
        self.loading = self.jobs.start(message, read, arrived, failed)

    def cancel_loading(self) -> None:
        if self.loading:
            self.loading.cancel()
        self._notice_end_of_loading()

    def _notice_end_of_loading(self) -> None:
        if self.loading and not self.loading.is_active:
            self.loading = self._wanted = None
            self.loading_changed.emit()
