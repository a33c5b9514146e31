"""Drives the current run on the training thread, and brings its snapshots to the views."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from time import perf_counter
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, QTimer, Signal

from engine.findings import FindingsMonitor
from engine.messages import InputError, Message, Progress
from engine.model import Model
from engine.probes.instrument import Instrument, InstrumentType, Snapshot
from engine.probes.replay import Frame
from engine.probes.timeline import TimelineRecorder
from engine.project import Project
from engine.runs.run import Run
from playground.state.document import Document
from playground.state.jobs import Failed, Job
from playground.state.live_run import LiveRun
from playground.state.overlays import Overlays
from playground.state.polling import Polling
from playground.state.undo import State
from playground.widgets.text import tr

Rewound = tuple[Frame, Snapshot]
ALWAYS_READ = (TimelineRecorder, FindingsMonitor)
"""The past cannot be measured later, so these run even while nothing shows them."""
FRAME_MS, FULL_SPEED_FRAME_MS, LARGE_FRAME_MS = 32, 46, 88
"""At full speed the time of a frame is taken from training, so there are fewer."""
LARGE_PARAMETERS = 10_000
"""Such a network is costly to measure, and changes little in a frame."""
IMMINENT_SECONDS = 0.5
WATCHABLE_PACE = 300.0
"""Steps a second at which a toy set takes a few seconds to learn."""


class Training(Polling):
    pace_changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document, FRAME_MS)
        self.overlays = Overlays(document)
        self.pace: float | None = None
        self._state = document.state
        self._run_began = perf_counter()
        self._is_toy: bool | None = None
        self._wanted: WeakKeyDictionary[QObject, Collection[InstrumentType]] = WeakKeyDictionary()
        self._sought: Frame | None = None
        self._past: Rewound | None = None
        """The frame that the replay asks for, and the one on show, which follows it shortly."""
        self._leaving: dict[LiveRun, Job] = {}
        self._ending_told = 0
        document.changed.connect(self._follow_document)
        document.selection_changed.connect(self._refresh)
        self.playing_changed.connect(self._space_frames)
        self._follow_document()

    @property
    def snapshot(self) -> Snapshot | None:
        """What the views show: the present, or the moment that the replay has gone back to."""
        return self._past[1] if self._past else self.document.run.snapshot

    @property
    def frame(self) -> Frame | None:
        """The frame of the replay that the snapshot is of. None in the present."""
        return self._past[0] if self._past else None

    @property
    def last_epoch(self) -> float:
        run = self.document.run
        can_rewind = run.snapshot and run.replay.frames and not self.document.obstacle
        return run.snapshot.epoch if run.snapshot and can_rewind else 0

    @property
    def past_epoch(self) -> float | None:
        return self._sought.epoch if self._sought else None

    def show_epoch(self, epoch: float | None) -> None:
        """Rewind the views, or with None return to the present. Use `Workbench.replay` for it."""
        frame = None if epoch is None else self.document.run.replay.at(epoch)
        if frame is self._sought:
            return
        if frame:
            self._sought = frame
            self._refresh()
            if not self._asking:
                self._ask()
        else:
            self._leave_past(self.document.run)
            self.snapshot_changed.emit()

    def _leave_past(self, run: LiveRun) -> None:
        self._sought = self._past = None
        self.jobs.between_steps(run.forget_past)
        self._refresh()

    @property
    def is_imminent(self) -> bool:
        """Whether a new run's first snapshot is so near that clearing a view would flicker."""
        young = perf_counter() - self._run_began < IMMINENT_SECONDS
        return self.snapshot is None and young and not self.document.obstacle

    def want(self, view: QObject, instruments: Collection[InstrumentType]) -> None:
        """Say what a view needs. A hidden view wants nothing, and so costs nothing."""
        self._wanted[view] = instruments
        if instruments:
            self._refresh()

    def set_pace(self, steps_per_second: float | None) -> None:
        self.pace = steps_per_second
        self.worker.set_pace(steps_per_second)
        self._space_frames()
        self.pace_changed.emit()

    def _space_frames(self) -> None:
        is_large = self.document.survey.parameters > LARGE_PARAMETERS
        at_full_speed = LARGE_FRAME_MS if is_large else FULL_SPEED_FRAME_MS
        self._frames.setInterval(at_full_speed if self.playing and self.pace is None else FRAME_MS)

    def play(self) -> None:
        if self._prepare():
            run, project = self.document.run, self.document.project
            self.worker.play(lambda: run.compiled(project))
            self._set_playing(True)
            self._space_frames()  # an edit in mid-run may have changed its size

    def pause(self) -> None:
        self.worker.pause()
        self._set_playing(False)

    def reset(self) -> None:
        self.pause()
        self.document.reset()

    def step(self) -> None:
        self.pause()
        if self._prepare():
            run, project = self.document.run, self.document.project
            self.jobs.between_steps(lambda: _one_step(run.compiled(project)))
            self.playing_changed.emit()

    def with_model[T](
        self,
        message: Message | None,
        work: Callable[[Model, Progress], T],
        done: Callable[[T], object] | None = None,
        failed: Failed | None = None,
        *,
        best: bool = False,
        essential: bool = False,
        owner: QObject | None = None,
        settled: bool = True,
    ) -> Job:
        """Copy the weights on show, or the run's best, and work on them in the background.

        A model that is `settled` has its calibration, threshold and margins for those weights.
        """
        dataset = self.document.dataset if settled else None
        run, project, frame = self.document.run, self.document.project, self.frame

        def take() -> Model:
            if frame and not best:
                return run.past_model(project, frame.epoch)
            return run.model(project, best, resumable=essential)

        def settle_and_work(model: Model, progress: Progress) -> T:
            tick = partial(progress, 0, Message("Predicting"))
            return work(model.settled(dataset, tick) if dataset else model, progress)

        return self.jobs.take_and_work(
            message, take, settle_and_work, done, failed, essential=essential, owner=owner
        )

    def open_design(self, design: int) -> None:
        """Put another design of the blend on the canvas, as one undo step."""
        document, before = self.document, self.document.state

        def opened(model: Model | None) -> None:
            if document.state is before:
                state = State(before.project.led_by(design), LiveRun(before.run.data, model))
                document.push(tr("Open another design of the blend"), state)

        self.pause()
        self.show_epoch(None)
        if before.run.is_trained:
            self.with_model(None, lambda model, _: model.led_by(design), opened, essential=True)
        else:
            opened(None)

    def read[R](self, instrument: type[Instrument[R]], done: Callable[[R | None], None]) -> None:
        """Take one reading and hand it to `done`: None if the project cannot be trained."""
        run, project, blocked = self.document.run, self.document.project, self.document.obstacle
        member, frame = run.member, self.frame
        self.jobs.between_steps(
            lambda: None if blocked else run.watcher(project, member, frame).read(instrument), done
        )

    def _prepare(self) -> bool:
        document = self.document
        self.show_epoch(None)
        if obstacle := document.obstacle:
            document.failed.emit(obstacle)
            return False
        if (snapshot := self.snapshot) and snapshot.stopped == "epochs":
            document.edit(tr("Train more"), _with_more_epochs(document.project, snapshot))
        document.run.new_edition()
        return True

    def _follow_document(self) -> None:
        document = self.document
        if (is_toy := document.project.data.source.is_toy) != self._is_toy:
            self._is_toy = is_toy
            self.set_pace(WATCHABLE_PACE if is_toy else None)
        before, project, run = self._state, document.project, document.run
        self._state = document.state
        if self._sought:
            self._leave_past(before.run)
            QTimer.singleShot(0, self, self._announce)  # once the views know of the change
        if run is not before.run:
            # An edit in mid-run trains on. An undo leaves the weights that it restores alone.
            goes_on = self.playing and document.is_editing and not document.obstacle
            self.worker.pause()
            if returning := self._leaving.pop(run, None):
                returning.cancel()
            # Freeing a large network holds Python's lock, so the edit is painted first.
            QTimer.singleShot(
                FRAME_MS // 2, self, partial(self._put_away, before.run, before.project)
            )
            self._run_began = perf_counter()
            self.play() if goes_on else self._set_playing(False)
            if not run.snapshot:  # one that has a snapshot is redrawn with the next frame
                self.snapshot_changed.emit()
        elif document.obstacle:
            self.pause()
        else:
            if before.project.trained_as(project) != before.project:
                self.jobs.between_steps(lambda: run.compiled(project) and None)
            self._refresh()

    def _put_away(self, run: LiveRun, project: Project) -> None:
        def copied(model: Model | None) -> None:
            del self._leaving[run]
            run.put_away(model)
            self.document.history.trim()

        def take() -> Model | None:
            return run.model(project) if is_trained and run.is_compiled else run.start

        if run is not self.document.run and run not in self._leaving:
            is_trained = run.is_trained
            self._leaving[run] = self.jobs.between_steps(take, copied)

    def _frame(self) -> None:
        if not self.worker.errors.empty():
            self._raise(self.worker.errors.get())
        super()._frame()

    def _still_waiting(self) -> None:
        if self.snapshot is None and not self.is_imminent:
            self.snapshot_changed.emit()

    def _announce(self) -> None:
        self.snapshot_changed.emit()
        self._tell_how_it_ended()

    def _ask(self) -> None:
        if self.document.obstacle:
            return
        project, run, command = self.document.project, self.document.run, self._commands
        wanted = {*ALWAYS_READ, *(kind for kinds in self._wanted.values() for kind in kinds)}
        hurried, frame, member = self.playing, self._sought, run.member

        def take() -> tuple[Snapshot, Rewound | None]:
            present = run.measure(project, member, wanted, hurried)
            if not frame:
                return present, None
            return present, (
                frame,
                run.watcher(project, member, frame).snapshot(wanted - {TimelineRecorder}),
            )

        def arrived(taken: tuple[Snapshot, Rewound | None]) -> None:
            self._arrived = partial(self._take, run, command, *taken)
            if frame:  # a hand is on the slider, so this does not wait for the timer
                QTimer.singleShot(0, self, self._frame)

        self._asking = self.jobs.between_steps(
            take, arrived, lambda message: self._fail(message) if run is self.document.run else None
        )

    def _take(self, run: LiveRun, command: int, snapshot: Snapshot, past: Rewound | None) -> bool:
        if run is not self.document.run or snapshot.member != run.member:
            return False
        run.snapshot = snapshot
        if self._sought and past:
            self._past = past
        steps = sum(member.steps for member in snapshot.members or [snapshot])
        self._note(command, steps, bool(snapshot.stopped))
        return True

    def _tell_how_it_ended(self) -> None:
        snapshot, run = self.document.run.snapshot, self.document.run
        if not (snapshot and snapshot.stopped and run.was_trained_here) or self.playing:
            return
        if run.edition <= self._ending_told or self._seen != self._commands:
            return
        self._ending_told = run.edition
        if snapshot.members:
            self._tell_how_the_members_ended(snapshot.members)
        elif snapshot.divergence:
            self.document.select([snapshot.divergence.node])
            self.document.failed.emit(snapshot.divergence.message)
        elif snapshot.holds_best:
            message = Message(
                "Finished after {epochs:,.0f} epochs. The best weights are of epoch {best:,.0f}.",
                epochs=snapshot.epoch,
                best=snapshot.best_epoch,
            )
            self.document.informed.emit(message)

    def _tell_how_the_members_ended(self, members: Sequence[Snapshot]) -> None:
        document = self.document
        for number, member in enumerate(members):
            if divergence := member.divergence:
                if number < document.project.data.folds:  # else it is of another design
                    document.show_member(number)
                    document.select([divergence.node])
                message = Message("Member {number} of {count}: {reason}", reason=divergence.message)
                document.failed.emit(message.with_values(number=number + 1, count=len(members)))
                return
        message = Message(
            "Finished. The model averages {count} members, each with its best weights."
            if all(member.holds_best for member in members)
            else "Finished. The model averages {count} members."
        )
        document.informed.emit(message.with_values(count=len(members)))

    def _fail(self, message: Message) -> None:
        self.pause()
        self._seen = self._commands
        self.document.failed.emit(message)

    def _raise(self, error: Exception) -> None:
        if isinstance(error, InputError):
            self._fail(error.message)
        elif isinstance(error, MemoryError):
            self._fail(Message("There is not enough memory to train this network."))
        else:
            self.pause()
            raise error

    def close(self) -> None:
        super().close()
        self._sought = self._past = None
        self.document.changed.disconnect(self._follow_document)


def _with_more_epochs(project: Project, snapshot: Snapshot) -> Project:
    """Give each design that has had all its epochs as many again."""
    epochs, folds = [each.epoch for each in snapshot.members or [snapshot]], project.data.folds
    reached = (int(max(epochs[n : n + folds])) for n in range(0, len(epochs), folds))

    def longer(recipe: Project) -> Project:
        done, horizon = next(reached), recipe.training.horizon
        return recipe.with_settings(epochs=done + max(horizon, 1)) if done >= horizon else recipe

    return project.in_each(longer)


def _one_step(run: Run) -> None:
    run.resume()
    run.step()
