"""A run as the window holds it: compiled while in use, and a mere model while undo keeps it."""

from contextlib import suppress
from dataclasses import replace
from itertools import count

import numpy as np

from engine.data.dataset import Dataset
from engine.memory import bytes_in
from engine.messages import InputError
from engine.model import Model
from engine.probes.instrument import Snapshot, Watcher, WeightsCopy
from engine.probes.layers import LayerProbe, LayerReading, probe_of_start
from engine.probes.replay import Frame, Replay, ReplayRecorder
from engine.probes.timeline import Timeline, TimelineRecorder
from engine.project import Project
from engine.runs.past import Past
from engine.runs.run import Run
from engine.training.history import History
from playground.state.loading import LoadedData

_editions = count(1)


class LiveRun:
    def __init__(
        self,
        data: LoadedData,
        start: Model | None = None,
        earlier: History | None = None,
        timeline: Timeline | None = None,
        replay: Replay | None = None,
    ) -> None:
        self.data = data
        self.start = start
        """The model that it goes on from: one that was opened, or itself when it was put away."""
        self.earlier = earlier
        """The curves of the run before it, for comparison."""
        self.edition = next(_editions) if start else 0
        """Changes whenever training starts, to a number that no other run has. 0 if untrained."""
        self.opened_edition = self.edition
        self.snapshot: Snapshot | None = None
        self.first_reading: LayerReading | None = None
        self.stored_bytes = 0
        self.lost_weights = False
        self._timeline = timeline or Timeline()
        self._replay = replay or Replay()
        self._compiled: tuple[Run, Watcher] | None = None
        self._recorder: ReplayRecorder | None = None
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
        return self._compiled is not None

    @property
    def history(self) -> History | None:
        if self.snapshot:
            return self.snapshot.history
        return self.start.members[0].history if self.start else None

    @property
    def timeline(self) -> Timeline:
        return (self.snapshot and self.snapshot.reading(TimelineRecorder)) or self._timeline

    @property
    def replay(self) -> Replay:
        """A Replay never changes, so the recorder's can be read from any thread."""
        return self._recorder.replay if self._recorder else self._replay

    def successor(self, data: LoadedData | None = None) -> "LiveRun":
        earlier = self.history if self.is_trained else self.earlier
        return LiveRun(data or self.data, earlier=earlier if data in (None, self.data) else None)

    def new_edition(self) -> None:
        self.edition = next(_editions)

    def put_away(self, model: Model | None) -> None:
        """Keep only the model, which can be compiled again to the very same run."""
        self._timeline, self._replay = self.timeline, self.replay if model else Replay()
        self.start, self._compiled, self._recorder, self._past = model, None, None, None
        if model and self.snapshot:
            readings = {k: v for k, v in self.snapshot.readings.items() if k is not WeightsCopy}
            self.snapshot = replace(self.snapshot, readings=readings)
        else:
            self.snapshot = None
        frames = self._timeline.frames
        recorded = len(frames) * bytes_in(frames[:1]) + self._replay.bytes
        self.stored_bytes = bytes_in(model) + recorded if model else 0

    def give_up_replay(self) -> int:
        """Return the bytes that this frees, of a run that has been put away."""
        freed, self._replay = self._replay.bytes, Replay()
        self.stored_bytes -= freed
        return freed

    def give_up_weights(self) -> None:
        self.put_away(None)
        self.edition, self._timeline, self.lost_weights = 0, Timeline(), True

    # The methods below run on the training thread only.

    def compiled(self, project: Project) -> tuple[Run, Watcher]:
        """Return the run, compiling it or applying changed settings as needed."""
        if (compiled := self._compiled) is None:
            start, dataset = self.start, self.dataset
            if dataset is None:
                raise InputError("Choose some data to train on.")
            then = project.changed(training=start.project.training) if start else project
            run = Run(then, dataset, start)
            self._recorder = recorder = ReplayRecorder(run.trainer, self.replay)
            self._replay, run.after_step = Replay(), recorder.after_step
            watcher = Watcher(run.trainer, {TimelineRecorder: self._timeline})
            watcher.read(TimelineRecorder)  # before any step
            if self.first_reading is None:
                probe = probe_of_start(run.trainer) if start else watcher.instrument(LayerProbe)
                with np.errstate(all="ignore"):
                    self.first_reading = probe.current()
            compiled = self._compiled = (run, watcher)
        compiled[0].apply(project)
        return compiled

    def watcher(self, project: Project, frame: Frame | None = None) -> Watcher:
        """With a `frame`, it watches the run as it was then."""
        return self.past(project).watcher(frame) if frame else self.compiled(project)[1]

    def past(self, project: Project) -> Past:
        past = self._past = self._past or Past(self.compiled(project)[0])
        return past

    def forget_past(self) -> None:
        self._past = None

    def model(self, project: Project, best: bool = False, resumable: bool = True) -> Model:
        """Settings that the run cannot take, such as batches of one, leave its weights at hand."""
        start = self.start
        if start and not (self._compiled or best) and start.project.training == project.training:
            return start.with_project(project)
        with suppress(InputError):
            self.compiled(project)
        if compiled := self._compiled:
            model = compiled[0].model(best, resumable)
        else:
            model = start or self.compiled(project)[0].model(best, resumable)
        return model.with_project(project.changed(training=model.project.training))

    def layers(self) -> LayerReading | None:
        return compiled[1].read(LayerProbe) if (compiled := self._compiled) else None
