"""A run as the window holds it: compiled while in use, and a mere model while undo keeps it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count

import numpy as np

from engine.data.dataset import Dataset
from engine.memory import bytes_in
from engine.messages import InputError
from engine.model import Model
from engine.probes.instrument import InstrumentType, Snapshot, Watcher, WeightsCopy
from engine.probes.layers import LayerProbe, LayerReading, probe_of_start
from engine.probes.replay import MAX_BYTES, Frame, Replay, ReplayRecorder
from engine.probes.timeline import Timeline, TimelineRecorder
from engine.project import Project
from engine.runs.past import Past, model_at
from engine.runs.run import Run
from engine.training.history import History
from playground.state.loading import LoadedData

_editions = count(1)


@dataclass(eq=False)
class Track:
    """What is recorded of one member. Its parts never change, so any thread can read them."""

    timeline: Timeline = field(default_factory=Timeline)
    kept_replay: Replay = field(default_factory=Replay)
    first_reading: LayerReading | None = None
    recorder: ReplayRecorder | None = None

    @property
    def replay(self) -> Replay:
        return recorder.replay if (recorder := self.recorder) else self.kept_replay

    @property
    def bytes(self) -> int:
        frames = self.timeline.frames
        return len(frames) * bytes_in(frames[:1]) + self.replay.bytes

    def until(self, step: int) -> Track:
        return Track(self.timeline.until(step), self.replay.until(step), self.first_reading)


class LiveRun:
    def __init__(
        self,
        data: LoadedData,
        start: Model | None = None,
        earlier: History | None = None,
        timeline: Timeline | None = None,
        replays: Sequence[Replay] = (),
    ) -> None:
        """`timeline` is the first member's. The others' are measured from their `replays`."""
        self.data = data
        self.start = start
        """The model that it goes on from: one that was opened, or itself when it was put away."""
        self.earlier = earlier
        """The curves of the run before it, for comparison."""
        self.edition = next(_editions) if start else 0
        """Changes whenever training starts, to a number that no other run has. 0 if untrained."""
        self.opened_edition = self.edition
        self.member = 0
        """The one on show, which is always among those of the project's own design."""
        self.snapshot: Snapshot | None = None
        self.stored_bytes = 0
        self.lost_weights = False
        self.tracks = defaultdict(Track, {n: Track(kept_replay=r) for n, r in enumerate(replays)})
        self.tracks[0].timeline = timeline or Timeline()
        self._run: Run | None = None
        self._watcher: Watcher | None = None
        self._past: Past | None = None

    @property
    def dataset(self) -> Dataset | None:
        return self.data.dataset

    @property
    def is_trained(self) -> bool:
        return self.edition > 0

    @property
    def was_trained_here(self) -> bool:
        return self.edition not in (0, self.opened_edition)

    @property
    def is_compiled(self) -> bool:
        return self._run is not None

    @property
    def history(self) -> History | None:
        if self.snapshot:
            return self.snapshot.history
        return self.start.members[self.member].history if self.start else None

    @property
    def track(self) -> Track:
        return self.tracks[self.member]

    @property
    def replay(self) -> Replay:
        return self.track.replay

    @property
    def replays(self) -> list[Replay]:
        return [self.tracks[member].replay for member in range(max(self.tracks) + 1)]

    def show_member(self, member: int) -> None:
        self.member = member
        if self.snapshot:
            self.snapshot = self.snapshot.of_member(member)

    def successor(self, data: LoadedData | None = None) -> LiveRun:
        earlier = self.history if self.is_trained else self.earlier
        after = LiveRun(data or self.data, earlier=earlier if data in (None, self.data) else None)
        after.member = self.member if after.data is self.data else 0
        return after

    def going_on_from(self, model: Model) -> LiveRun:
        """Return a run of a model that was copied from this one, with its record up to then."""
        after = LiveRun(self.data, model, self.earlier)
        after.member = self.member
        after.tracks |= {n: self.tracks[n].until(m.run.steps) for n, m in enumerate(model.members)}
        return after

    def new_edition(self) -> None:
        self.edition = next(_editions)

    def put_away(self, model: Model | None) -> None:
        """Keep only the model, which can be compiled again to the very same run."""
        for track in (tracks := list(self.tracks.values())):
            track.kept_replay, track.recorder = track.replay if model else Replay(), None
        self.start, self._run, self._watcher, self._past = model, None, None, None
        if model and self.snapshot:
            readings = {k: v for k, v in self.snapshot.readings.items() if k is not WeightsCopy}
            self.snapshot = replace(self.snapshot, readings=readings)
        else:
            self.snapshot = None
        self.stored_bytes = bytes_in(model) + sum(track.bytes for track in tracks) if model else 0

    def give_up_replay(self) -> int:
        """Return the bytes that this frees, of a run that has been put away."""
        freed = sum(replay.bytes for replay in self.replays)
        for track in self.tracks.values():
            track.kept_replay = Replay()
        self.stored_bytes -= freed
        return freed

    def give_up_weights(self) -> None:
        self.put_away(None)
        self.tracks.clear()
        self.edition, self.lost_weights, self.tracks[0] = 0, True, Track()

    # The methods below run on the training thread only.

    def compiled(self, project: Project) -> Run:
        """Return the run, compiling it or applying changed settings as needed."""
        if (run := self._run) is None:
            start, dataset = self.start, self.dataset
            if dataset is None:
                raise InputError("Choose some data to train on.")
            run = Run(project.trained_as(start.project) if start else project, dataset, start)
            recorders = {}
            for member, trainer in enumerate(run.members):
                track, room = self.tracks[member], MAX_BYTES // len(run.members)
                track.recorder = recorders[trainer] = ReplayRecorder(trainer, track.replay, room)
                track.kept_replay = Replay()
            run.after_step = lambda trainer: recorders[trainer].record()
            self._watch(run, self.member)  # before any step
            self._run = run
        run.apply(project)
        return run

    def _watch(self, run: Run, member: int) -> Watcher:
        """Only the member on show has instruments. Its timeline catches up from its replay."""
        trainer, track = run.members[member], self.tracks[member]
        if (watcher := self._watcher) is None or watcher.trainer is not trainer:
            if trainer.steps and len(run.members) > 1:
                track.timeline = Past(run, member).completed(track.timeline, track.replay)
            self._watcher = watcher = Watcher(trainer, {TimelineRecorder: track.timeline})
            track.timeline = watcher.read(TimelineRecorder)
            if track.first_reading is None:
                moved = trainer.steps or (self.start and not self.start.run.from_elsewhere)
                probe = probe_of_start(trainer) if moved else watcher.instrument(LayerProbe)
                with np.errstate(all="ignore"):
                    track.first_reading = probe.current()
        return watcher

    def watcher(self, project: Project, member: int, frame: Frame | None = None) -> Watcher:
        """With a `frame`, it watches that member as it was then."""
        run = self.compiled(project)
        if not frame:
            return self._watch(run, member)
        if (past := self._past) is None or past.member != member:
            past = self._past = Past(run, member)
        return past.watcher(frame)

    def measure(
        self, project: Project, member: int, wanted: Collection[InstrumentType], hurried: bool
    ) -> Snapshot:
        """Return the present, as the instruments of one member see it."""
        snapshot = self.watcher(project, member).snapshot(wanted, hurried)
        self.tracks[member].timeline = snapshot.readings[TimelineRecorder]
        return self.compiled(project).as_a_whole(snapshot, member)

    def forget_past(self) -> None:
        self._past = None

    def past_model(self, project: Project, epoch: float) -> Model:
        return model_at(self.compiled(project), [replay.at(epoch) for replay in self.replays])

    def model(self, project: Project, best: bool = False, resumable: bool = True) -> Model:
        """Settings that the run cannot take, such as batches of one, leave its weights at hand."""
        start = self.start
        if start and not (self._run or best) and project.trained_as(start.project) == project:
            return start.with_project(project)
        with suppress(InputError):
            self.compiled(project)
        if run := self._run:
            model = run.model(best, resumable)
        else:
            model = start or self.compiled(project).model(best, resumable)
        return model.with_project(project.trained_as(model.project))

    def layers(self) -> LayerReading | None:
        return watcher.read(LayerProbe) if (watcher := self._watcher) else None
