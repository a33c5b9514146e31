"""One rival's runs, one for each seed: compiled while in use, and models while undo has them."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count

from engine.memory import bytes_in
from engine.messages import InputError, Message, no_progress
from engine.probes.instrument import InstrumentType, Snapshot
from engine.probes.replay import MAX_BYTES, Replay, ReplayRecorder
from engine.runs.past import Past
from engine.runs.results import Result
from engine.runs.side_by_side import LiveTrial
from engine.runs.stored_experiments import MOST_RIVALS
from engine.runs.trials import Trial
from playground.state.loading import LoadedData

_editions = count(1)


class RivalRuns:
    """The first seed is the one that is watched, and so the only one with a replay."""

    def __init__(
        self, data: LoadedData, kept: Sequence[Result] = (), replay: Replay | None = None
    ) -> None:
        self.data = data
        self.kept = dict(enumerate(kept))
        """The results, with their models, of the seeds that are not compiled."""
        self.edition = next(_editions) if any(result.model for result in kept) else 0
        """Changes whenever they train. 0 if they never have."""
        self.stored_bytes = 0
        self.lost_weights = False
        self._replay = replay or Replay()
        self._live: dict[int, LiveTrial] = {}
        self._failure: Exception | None = None
        self._failed_seeds = 0
        self._recorder: ReplayRecorder | None = None
        self._past: Past | None = None

    @property
    def replay(self) -> Replay:
        return recorder.replay if (recorder := self._recorder) else self._replay

    def new_edition(self) -> None:
        self.edition = next(_editions)

    def give_up_weights(self) -> None:
        self.kept, self._replay, self.lost_weights = {}, Replay(), True
        self.edition = self.stored_bytes = 0

    def give_up_replay(self) -> int:
        """Return the bytes that are freed."""
        freed, self._replay = self._replay.bytes, Replay()
        self.stored_bytes -= freed
        return freed

    # The methods below run on the training thread only. Each takes the rival's trials.

    def compiled(self, trials: Sequence[Trial]) -> list[LiveTrial]:
        """Return none if the rival cannot be trained. Its results then say why."""
        if self._failure and self._failed_seeds == len(trials):  # fewer may fit in memory
            return []
        self._failure, self._failed_seeds = None, len(trials)
        try:
            for place, trial in enumerate(trials):
                if place not in self._live:
                    self._compile(place, trial)
                self._live[place].run.apply(trial.project)
                self._live[place].trial = trial
        except (InputError, MemoryError) as error:
            self.put_away()
            self._failure = error.with_traceback(None)
            return []
        return [self._live[place] for place in range(len(trials))]

    def _compile(self, place: int, trial: Trial) -> None:
        data, kept = self.data, self.kept.get(place)
        if not data.imported:
            raise InputError(data.error or Message("Choose some data to train on."))
        shared = next((live.dataset for live in self._live.values()), data.dataset)
        live = LiveTrial(trial, shared or data.prepared(no_progress), kept.model if kept else None)
        self._live[place], self.stored_bytes = live, 0
        self.kept.pop(place, None)
        if place == 0:
            self._recorder = ReplayRecorder(live.trainer, self._replay, MAX_BYTES // MOST_RIVALS)
            self._replay, live.run.after_step = Replay(), self._recorder.after_step

    def results(self, trials: Sequence[Trial], with_models: bool = False) -> list[Result]:
        """Without models, they say what is wrong. With them, they lose nothing."""
        if self._failure and not with_models:
            return [Result.failure(trial, self._failure) for trial in trials]
        return [
            self._live[place].result(trial, with_models)
            if place in self._live
            else replace(self.kept[place], trial=trial)
            for place, trial in enumerate(trials)
            if place in self._live or place in self.kept
        ]

    def snapshot(
        self, wanted: Collection[InstrumentType], hurried: bool, epoch: float | None
    ) -> Snapshot | None:
        """Of the first seed, now or at the recorded moment nearest to `epoch`."""
        if not (live := self._live.get(0)):
            return None
        if epoch is None or epoch >= live.trainer.epoch or not (frame := self.replay.at(epoch)):
            self._past = None
            return live.watcher.snapshot(wanted, hurried)
        self._past = self._past or Past(live.run)
        return self._past.watcher(frame).snapshot(wanted)

    def put_away(self) -> None:
        if self.edition:
            self.kept |= {n: live.result(live.trial, True) for n, live in self._live.items()}
        self._replay = self.replay if self.edition else Replay()
        self._live, self._recorder, self._past, self._failure = {}, None, None, None
        models = [result.model for result in self.kept.values()]
        self.stored_bytes = sum(map(bytes_in, models)) + self._replay.bytes
