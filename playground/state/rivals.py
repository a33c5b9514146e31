"""Plays the rivals on the training thread, and makes their edits, each as one undo step."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal

from engine.findings import Fix
from engine.messages import InputError, Message
from engine.model import Model
from engine.project import Project
from engine.runs.rivals import adopted, parameters_of
from engine.runs.side_by_side import SideBySide
from playground.state.lineup import Lineup
from playground.state.live_run import LiveRun
from playground.state.polling import Polling
from playground.state.standings import Standings, Wanted
from playground.state.training import Training
from playground.state.undo import State
from playground.widgets.text import say, tr

FRAME_MS = 40
OWNER = "rivals"
SEEDS, FEWER_SEEDS = 5, 3
COSTLY_EPOCH = 10**9
"""In multiply-adds. Beyond it, or with folds, rivals start with fewer seeds."""


class Rivals(Polling):
    changed = Signal()
    """The lineup is another."""
    wanted_on_show = Signal()

    def __init__(self, training: Training) -> None:
        super().__init__(training.document, FRAME_MS)
        self.training = training
        self.lineup = self.document.lineup
        self.standings: Standings | None = None
        """Of this lineup. None until it has been measured."""
        self.past_epoch: float | None = None
        self._wanted: Wanted = {}
        self.document.changed.connect(self._follow_document)
        training.playing_changed.connect(self._give_way)

    # Edits.

    @property
    def base(self) -> Project:
        """What a new rival is made from. Of a blend, that is the first design."""
        rivals, project = self.lineup.rivals, self.document.project
        return (rivals[0].project.changed(data=project.data) if rivals else project).recipes[0]

    def edit(self, text: str, edit: Callable[[Lineup], Lineup], gesture: object = None) -> bool:
        """Return whether it could be done. If not, the user is told why."""
        try:
            lineup = edit(self.lineup)
        except InputError as error:
            self.document.failed.emit(error.message)
            return False
        if lineup != self.lineup:
            self.document.push(text, replace(self.document.state, lineup=lineup), gesture)
        return True

    def _empty(self) -> Lineup:
        dataset, survey = self.document.dataset, self.document.survey
        is_costly = dataset and len(dataset.train) * survey.multiply_adds > COSTLY_EPOCH
        return Lineup(seeds=FEWER_SEEDS if is_costly or (dataset and dataset.others) else SEEDS)

    def begin(
        self, text: str, make: Callable[[Project], Mapping[str, Project]], equal: bool = False
    ) -> None:
        """Replace the rivals by some that are made from the open project, and train them."""

        def begun(_: Lineup) -> Lineup:
            lineup, data = self._empty(), self.document.run.data
            if not data.imported:
                raise InputError(self.document.obstacle or Message("Choose some data to train on."))
            for name, project in make(self.document.project.recipes[0]).items():
                lineup = lineup.added(name, project, data)
            largest = max(rival.parameters for rival in lineup.rivals)
            return replace(lineup, budget=largest if equal and largest else None)

        if self.edit(text, begun):
            self.play()

    def add(self, name: str, make: Callable[[Project], Project]) -> None:
        """Add a variation of the first rival. The open project is the first, if there is none."""

        def added(lineup: Lineup) -> Lineup:
            data = self.document.run.data
            if not lineup.rivals:
                lineup = self._empty().added(tr("Original"), self.base, data)
            return lineup.added(name, make(self.base), data)

        self.edit(tr("Add a rival"), added)

    def add_as_they_are(self, projects: Mapping[str, Project]) -> None:
        """Add projects from elsewhere, on this data and these seeds, and never scaled."""

        def added(lineup: Lineup) -> Lineup:
            data, lineup = self.document.run.data, lineup if lineup.rivals else self._empty()
            for name, project in projects.items():
                if parameters_of(project, data.signature) != lineup.budget:
                    lineup = replace(lineup, budget=None)
                lineup = lineup.added(name, adopted(project, self.base), data)
            return lineup

        if self.edit(tr("Add a rival"), added):
            self.wanted_on_show.emit()

    def fix(self, fix: Fix) -> None:
        """Apply the fix, and train the project from before it against the one after."""
        document, before = self.document, self.document.state
        if self.training.snapshot is None:  # the finding is of the run before this one
            return
        try:
            fixed = fix.apply(before.project)
        except InputError as error:
            document.failed.emit(error.message)
            return

        def compare() -> None:
            lineup = self._empty().added(tr("Before the fix"), before.project, before.run.data)
            document.amend(lineup.added(tr("After the fix"), document.project, document.run.data))
            self.play()

        self.training.pause()
        document.restart(say(fix.label), fixed, compare)

    def open_in_build(self, slot: int, then: Callable[[], object]) -> None:
        """Build gets its project and its first seed's weights, and it follows the edits there."""
        rival, trials = next(pair for pair in self.lineup.with_trials() if pair[0].slot == slot)
        runs = rival.runs

        def take() -> Model | None:
            results = runs.results(trials[:1], with_models=True) if runs.edition else []
            return results[0].model if results else None

        def taken(model: Model | None) -> None:
            if rival in self.lineup.rivals:
                # Only one member of a rival is recorded, which cannot rewind an ensemble.
                replays = [runs.replay] if model and len(model.members) == 1 else []
                run = LiveRun(runs.data, model, replays=replays)
                state = State(rival.project, run, replace(self.lineup, linked=slot))
                self.training.pause()
                self.document.push(tr("Open {name} in Build", name=rival.name), state)
                message = Message("{name} is open, and follows your edits here.", name=rival.name)
                self.document.informed.emit(message)
                then()

        self.pause()
        self.jobs.between_steps(take, taken)

    # Playing.

    @property
    def is_finished(self) -> bool:
        return bool(self.standings and self.standings.stopped and self.standings.epoch)

    def want(self, wanted: Wanted) -> None:
        """Say what the columns show. With none on show, resting rivals are not even compiled."""
        self._wanted = wanted
        if wanted:
            self._refresh()

    def play(self) -> None:
        if self._prepare():
            self.wanted_on_show.emit()
            self._go_on()

    def _go_on(self) -> None:
        self._mark_trained()
        self.worker.play(partial(self._side_by_side, self.lineup), OWNER)
        self._set_playing(True)

    def pause(self) -> None:
        self.worker.pause(OWNER)
        self._set_playing(False)

    def step(self) -> None:
        def one_round(lineup: Lineup) -> None:
            (runs := self._side_by_side(lineup)).resume()
            runs.train(lambda: False)

        self.pause()
        if self._prepare():
            self._mark_trained()
            self.jobs.between_steps(partial(one_round, self.lineup))
            self.playing_changed.emit()

    def reset(self) -> None:
        self.pause()
        if self.lineup.is_trained:
            self.edit(tr("Reset"), Lineup.untrained)

    def _side_by_side(self, lineup: Lineup) -> SideBySide:
        live = [each for r, trials in lineup.with_trials() for each in r.runs.compiled(trials)]
        return SideBySide(live, self.worker.heartbeat.let_through)

    def _mark_trained(self) -> None:
        for rival in self.lineup.rivals:
            rival.runs.new_edition()

    def _prepare(self) -> bool:
        self.show_epoch(None)
        self.training.pause()
        if not (self.standings and self.standings.stopped):
            return bool(self.lineup.rivals)
        results = self.standings.scored.experiment.results
        if all(result.stopped != "epochs" for result in results):
            message = Message("Every run has stopped early or failed. Change a rival, or Reset.")
            self.document.informed.emit(message)
            return False

        def longer(lineup: Lineup) -> Lineup:
            for rival in lineup.rivals:
                lineup = lineup.with_rival(rival.becoming(rival.project.in_each(_twice_as_long)))
            return lineup

        return self.edit(tr("Train more"), longer)

    def _give_way(self) -> None:
        if self.training.playing and self.playing:
            self.pause()

    def _follow_document(self) -> None:
        before, lineup = self.lineup, self.document.lineup
        if lineup is before:
            return
        # An edit in mid-run trains on. An undo leaves the weights that it restores alone.
        goes_on = self.playing and self.document.is_editing and lineup.rivals
        self.lineup, self.standings, self.past_epoch = lineup, None, None
        self.worker.pause(OWNER)
        for runs in {r.runs for r in before.rivals} - {r.runs for r in lineup.rivals}:
            self.jobs.between_steps(runs.put_away, lambda _: self.document.history.trim())
        for rival in lineup.rivals:
            if rival.runs.lost_weights:
                rival.runs.lost_weights = False
                message = Message("The weights of {name} were given up to save memory.")
                self.document.warned.emit(message.with_values(name=rival.name))
        self._go_on() if goes_on else self._set_playing(False)
        self.changed.emit()
        self.snapshot_changed.emit()

    def _ask(self) -> None:
        lineup, command = self.lineup, self._commands
        if not (lineup.rivals and (self._wanted or self.playing)):
            return
        recent = self.standings.scored if self.standings and self.playing else None
        tick = self.worker.heartbeat.let_through if self.playing else int
        self._asking = self.jobs.between_steps(
            partial(Standings.measure, lineup, self._wanted, recent, self.past_epoch, tick),
            lambda found: setattr(self, "_arrived", partial(self._take, command, found)),
            self._fail,
        )

    def _take(self, command: int, standings: Standings) -> bool:
        if standings.lineup is not self.lineup:
            return False
        self.standings = standings
        if self.playing:
            self._mark_trained()
        self._note(command, standings.steps, standings.stopped)
        return True

    def _fail(self, message: Message) -> None:
        self.pause()
        self._seen = self._commands
        self.document.failed.emit(message)

    # The replay.

    @property
    def last_epoch(self) -> float:
        recorded = any(rival.runs.replay.frames for rival in self.lineup.rivals)
        return self.standings.epoch if self.standings and recorded else 0

    def show_epoch(self, epoch: float | None) -> None:
        """Each rival shows its own frame nearest to that of the one with the fewest."""
        replays = [rival.runs.replay for rival in self.lineup.rivals if rival.runs.replay.frames]
        frame = None
        if epoch is not None and replays:
            longest = max(replay.frames[-1].epoch for replay in replays)
            reaching = (r for r in replays if r.frames[-1].epoch >= min(epoch, longest))
            frame = min(reaching, key=lambda replay: len(replay.frames)).at(epoch)
        if (past := frame.epoch if frame else None) != self.past_epoch:
            self.past_epoch = past
            self._refresh()

    def close(self) -> None:
        super().close()
        self.document.changed.disconnect(self._follow_document)


def _twice_as_long(project: Project) -> Project:
    return project.with_settings(epochs=max(2 * project.training.horizon, 1))
