"""The states that undo and redo lead to, within a limit of bytes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from engine.messages import Progress
from engine.model import Model
from engine.probes.replay import Replay
from engine.probes.timeline import Timeline
from engine.project import Project
from playground.state.lineup import Lineup
from playground.state.live_run import LiveRun
from playground.state.loading import load_if_possible
from playground.state.rival_runs import RivalRuns

MAX_STEPS = 300
MAX_BYTES = 128 * 2**20
"""Of runs and encoded rows, beyond the present state's and the nearest trained run."""
MAX_IMPORTED_BYTES = 256 * 2**20
"""Of the rows of other files, which cannot be given up without their edits."""


@dataclass(frozen=True)
class State:
    project: Project
    run: LiveRun
    lineup: Lineup | None = None
    """The rivals. A state that is pushed with None gets those of the state before."""

    @classmethod
    def load(
        cls,
        project: Project,
        progress: Progress,
        model: Model | None = None,
        timeline: Timeline | None = None,
        replays: Sequence[Replay] = (),
    ) -> State:
        data = load_if_possible(project.data, progress, model.encoders if model else ())
        return cls(project, LiveRun(data, model, timeline=timeline, replays=replays))


class UndoStack:
    """States share whatever they have in common: the project's parts, the rows and the run."""

    def __init__(self, state: State) -> None:
        self.states, self.texts = [state], [""]
        """Each text names the edit that led to the state."""
        self.index = 0
        self._gesture: object = None

    @property
    def state(self) -> State:
        return self.states[self.index]

    @property
    def undo_text(self) -> str | None:
        return self.texts[self.index] if self.index else None

    @property
    def redo_text(self) -> str | None:
        return self.texts[self.index + 1] if self.index + 1 < len(self.states) else None

    def push(self, text: str, state: State, gesture: object = None) -> None:
        """Pushes with the same `gesture`, such as those of one drag, merge into one step."""
        if gesture is None or gesture is not self._gesture:
            self.index += 1
        self.states[self.index :], self.texts[self.index :] = [state], [text]
        self._gesture = gesture
        if len(self.states) > MAX_STEPS + 1:
            self._forget(0)

    def move(self, steps: int) -> None:
        self.index, self._gesture = self.index + steps, None

    def trim(self) -> None:
        """Give up what is furthest away: encoded rows, replays, weights, and edits last."""
        present = self.state.run
        places = sorted(range(len(self.states)), key=lambda place: abs(place - self.index))
        runs = [r for r in dict.fromkeys(self.states[p].run for p in places) if r is not present]
        trained: list[LiveRun | RivalRuns] = [run for run in runs if run.stored_bytes]
        trained = [*trained[1:], *self._earlier_rivals(places)]
        encoded = [d for d in dict.fromkeys(run.data for run in runs) if d is not present.data]
        excess = sum(run.stored_bytes for run in trained) - MAX_BYTES
        excess += sum(data.encoded_bytes for data in encoded)
        while excess > 0 and encoded:
            excess -= encoded[-1].encoded_bytes
            encoded.pop().dataset = None
        for run in reversed(trained):
            if excess > 0:
                excess -= run.give_up_replay()
        while excess > 0 and trained:
            excess -= trained[-1].stored_bytes
            trained.pop().give_up_weights()
        while self._imported_bytes() > MAX_IMPORTED_BYTES and len(self.states) > 2:
            self._forget(0 if 2 * self.index >= len(self.states) - 1 else -1)

    def _earlier_rivals(self, places: list[int]) -> list[RivalRuns]:
        """Those that hold weights, except the present ones and the nearest lineup's."""
        lineups = (self.states[place].lineup or Lineup() for place in places)
        present, *others = ([rival.runs for rival in lineup.rivals] for lineup in lineups)
        held = [
            [runs for runs in each if runs.stored_bytes and runs not in present] for each in others
        ]
        nearest = next(filter(None, held), [])
        return [runs for runs in dict.fromkeys(chain(*held)) if runs not in nearest]

    def _imported_bytes(self) -> int:
        others = {state.run.data.imported for state in self.states} - {self.state.run.data.imported}
        return sum(imported.bytes for imported in others if imported)

    def _forget(self, end: int) -> None:
        del self.states[end], self.texts[end]
        self.index -= end == 0
