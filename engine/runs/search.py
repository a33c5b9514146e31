"""Find a good network within a time budget.

Every design runs on the first fold. Those that do well there go on to the other folds, and the
best of these finalists are averaged. The work goes in rounds, each of which is an Experiment.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from threading import Timer
from time import monotonic

import numpy as np

from engine.data.dataset import Dataset
from engine.member import Member
from engine.messages import InputError, Message
from engine.model import Model
from engine.project import MAX_PARTNERS, Choosing, Project
from engine.runs.blending import Judge
from engine.runs.candidates import in_place_of, recipes
from engine.runs.experiment import Experiment
from engine.runs.results import Result
from engine.runs.trials import Trial
from engine.settling import positive_class
from engine.shapes import Array
from engine.speed.threads import automatic_threads
from engine.suggestion import Recipe, with_folds

MOST_DESIGNS = 300
MOST_SECONDS = 86_400
NEW_A_CORE = 3
"""Designs that start in a round. One in three goes on to the other folds."""
LEADERS = 3
LEAST_ROUND = 0.1
LONGEST_SHARE = 0.25
"""Of the budget, that one design may take over all its folds."""


@dataclass(eq=False)
class Candidate:
    project: Project
    recipe: Recipe | None
    """None for the design that the search began with."""
    outputs: Array
    """Its out-of-fold answers, as far as it has got."""
    members: dict[int, Member] = field(default_factory=dict)
    """By fold."""
    first_loss: float = np.inf
    seconds: float = 0.0
    error: Message | None = None
    is_promoted: bool = False

    @property
    def is_finalist(self) -> bool:
        return len(self.members) == self.project.data.folds


@dataclass(frozen=True)
class Entry:
    """A line of the leaderboard."""

    project: Project
    parameters: int | None
    folds: int
    """How many it has finished."""
    loss: float | None
    """As a share of the first design's, on those same folds."""
    seconds: float
    """When it last finished one."""
    error: Message | None

    @property
    def is_finalist(self) -> bool:
        return self.folds == self.project.data.folds


@dataclass(frozen=True)
class Board:
    entries: tuple[Entry, ...] = ()
    """In the order of their start."""
    blend: tuple[int, ...] = ()
    progress: tuple[tuple[float, float], ...] = ()
    """The seconds and the blend's loss, each time that it was chosen anew."""

    @property
    def tried(self) -> int:
        return sum(entry.folds > 0 for entry in self.entries)

    @property
    def ranked(self) -> list[tuple[int, Entry]]:
        """Those that have run, with their numbers: the finalists first, and each by its loss."""
        run = [pair for pair in enumerate(self.entries) if pair[1].folds or pair[1].error]
        return sorted(run, key=lambda pair: (not pair[1].is_finalist, pair[1].loss or np.inf))


class Search:
    """Iterate over `run` on any one thread. `cancel` and `board` may be used from any other."""

    def __init__(
        self,
        start: Project,
        dataset: Dataset,
        seconds: float,
        jobs: int | None = None,
        scheduler: str | None = None,
    ) -> None:
        """`start` is the first design, and the one to beat. If it has no folds it gets some."""
        if not 0 < seconds <= MOST_SECONDS:
            raise InputError("Give a search from 1 to {limit:,} seconds.", limit=MOST_SECONDS)
        training = start.training.unattended()
        self.start = start.changed(training=training, blend=(), choosing=None)
        self.dataset, self.seconds, self.jobs, self.scheduler = dataset, seconds, jobs, scheduler
        self.board, self.cancelled, self._began = Board(), False, monotonic()
        self._candidates: list[Candidate] = []
        self._leaders: list[Recipe] = []
        self._round: Experiment | None = None
        self._alarm = Timer(0, int)
        self._cores = automatic_threads() if jobs is None else max(jobs, 1)
        self._answering = 0.0
        """The most seconds that a member has taken to answer its fold."""

    @cached_property
    def _judge(self) -> Judge:
        return Judge.of(self.start.training, self.dataset)

    @cached_property
    def _recipes(self) -> Iterator[Recipe]:
        return recipes(self.dataset, self._leaders, self.start.training.seed)

    @property
    def elapsed(self) -> float:
        return monotonic() - self._began

    @property
    def _time_left(self) -> float:
        """Some is kept for scoring the blend, whose members each answer all the folds."""
        members = self.start.data.folds * min(len(self._finalists) + 1, 1 + MAX_PARTNERS)
        return self.seconds - self.elapsed - members * self.start.data.folds * self._answering

    @property
    def _finalists(self) -> list[Candidate]:
        return [each for each in self._candidates if each.is_finalist]

    def cancel(self) -> None:
        """What has finished stays, and `model` can still be asked for."""
        self.cancelled = True
        if self._round:
            self._round.cancel()

    def run(self) -> Iterator[Board]:
        """Yield the leaderboard whenever a member has finished."""
        if self.start.data.folds == 1:
            data, self.dataset = with_folds(self.start.data, self.dataset)
            self.start = self.start.changed(data=data)
        while not self.cancelled and self._time_left > LEAST_ROUND and (planned := self._plan()):
            trials = [self._trial(number, *each) for number, each in enumerate(planned)]
            loaded = [(self.start.data, self.dataset)]
            self._round = Experiment(
                trials, self.jobs, self.scheduler, loaded=loaded, keep_models=True
            )
            if self.cancelled:
                return
            self._set_alarm()
            try:
                for result in self._round.run():
                    self._record(*planned[result.trial.number], result)
                    self._set_alarm()
                    yield self.board
            finally:
                self._alarm.cancel()
            self._cores = max(self._cores, self._round.at_a_time)  # a cluster may have more
            if error := self._candidates[0].error:
                raise InputError(error)

    def _set_alarm(self) -> None:
        assert self._round
        self._alarm.cancel()
        self._alarm = Timer(self._time_left, self._round.cancel)
        self._alarm.start()

    def _plan(self) -> list[tuple[Candidate, int]]:
        """Return the members to train next: first those that complete a finalist."""
        cores, folds = self._cores, range(1, self.start.data.folds)
        waiting = [each for each in self._candidates if each.members and not each.is_promoted]
        promoted = sorted(waiting, key=lambda each: each.first_loss)[:cores]
        if not self._candidates:
            promoted = [self._add(self.start, None)]
        elif len(self._candidates) >= MOST_DESIGNS:
            return []
        for each in promoted:
            each.is_promoted = True
        planned = [(each, n) for each in promoted for n in (0, *folds) if n not in each.members]
        return planned + [(each, 0) for each in islice(self._new(), NEW_A_CORE * cores)]

    def _new(self) -> Iterator[Candidate]:
        tried = [(each.project.design, each.project.training) for each in self._candidates]
        for recipe in self._recipes:
            project = in_place_of(self.start, recipe, self.dataset)
            if (project.design, project.training) not in tried:
                tried.append((project.design, project.training))
                yield self._add(project.with_next_seed(len(tried) * project.data.folds), recipe)

    def _add(self, project: Project, recipe: Recipe | None) -> Candidate:
        self._candidates.append(Candidate(project, recipe, np.zeros_like(self._judge.rows.outputs)))
        return self._candidates[-1]

    def _trial(self, number: int, candidate: Candidate, fold: int) -> Trial:
        """A member that runs out of time ends on its best weights. The first design gets more."""
        turns = -(-self.start.data.folds // self._cores)
        share = 0.7 if candidate.recipe is None else LONGEST_SHARE
        seconds = share * self.seconds / turns
        return Trial(number, number, {}, candidate.project, fold=fold, seconds=seconds)

    def _record(self, candidate: Candidate, fold: int, result: Result) -> None:
        candidate.seconds = self.elapsed
        if not (result.model and result.model.is_sound):
            candidate.error = result.error
        else:
            rows, member, started = (
                self.dataset.folds[fold].validation,
                result.model.single,
                monotonic(),
            )
            assert rows
            places = self._judge.rows.index.searchsorted(rows.index)
            candidate.outputs[places] = member.outputs(member.logits(rows.x))
            self._answering = max(self._answering, monotonic() - started)
            candidate.members[fold] = replace(member, project=candidate.project)
            if fold == 0:
                candidate.first_loss = self._judge.loss(candidate.outputs, places)
                ranked = sorted(self._candidates, key=lambda each: each.first_loss)
                self._leaders[:] = [each.recipe for each in ranked[:LEADERS] if each.recipe]
        self._publish(reblend=candidate.is_finalist)

    def _publish(self, reblend: bool) -> None:
        first, board = self._candidates[0], self.board
        if reblend and first.is_finalist:
            finalists = self._finalists
            blend = [finalists[n] for n in self._judge.blend([each.outputs for each in finalists])]
            loss = self._judge.loss(np.mean([each.outputs for each in blend], axis=0))
            point = (self.elapsed, loss / max(self._judge.loss(first.outputs), 1e-30))
            board = Board((), tuple(map(self._candidates.index, blend)), (*board.progress, point))
        self.board = replace(board, entries=tuple(map(self._entry, self._candidates)))

    def _entry(self, candidate: Candidate) -> Entry:
        first, loss = self._candidates[0], None
        if shared := [*candidate.members.keys() & first.members.keys()]:
            among = np.isin(self._judge.fold, shared)
            own, base = (self._judge.loss(each.outputs, among) for each in (candidate, first))
            loss = own / max(base, 1e-30)
        parameters = next((member.survey.parameters for member in candidate.members.values()), None)
        return Entry(
            candidate.project,
            parameters,
            len(candidate.members),
            loss,
            candidate.seconds,
            candidate.error,
        )

    def model(self, numbers: Sequence[int] | None = None) -> Model:
        """Return the chosen blend, or those entries of the board. Call it once `run` has ended."""
        chosen = [self._candidates[number] for number in numbers or self.board.blend]
        if not (self.board.blend and all(each.is_finalist for each in chosen)):
            raise InputError("No design has finished all of its folds. Give the search more time.")
        first, *others = (each.project for each in chosen)
        choosing = self._choosing(np.mean([each.outputs for each in chosen], axis=0))
        members = (each.members[fold] for each in chosen for fold in sorted(each.members))
        return Model(tuple(members)).with_project(
            first.blended_with(others).changed(choosing=choosing)
        )

    def _choosing(self, outputs: Array) -> Choosing:
        answers = [each.outputs for each in self._finalists]
        optimism = self._judge.optimism(answers, outputs, positive_class(self.start, self.dataset))
        return Choosing(designs=self.board.tried, optimism=optimism)
