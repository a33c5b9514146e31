"""Running a lesson with nobody watching, to test what it says and what a sceptic would reply."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from time import perf_counter

from engine.data.dataset import Dataset, DataSettings, load_dataset
from engine.data.source import ShapeOnly
from engine.lessons.claims import Claim, Values, measure, measure_of, run_of
from engine.lessons.contest import Contest, Outcomes
from engine.lessons.files import LessonFile
from engine.lessons.lesson import START, YOURS, Challenge, ExperimentStep, Objection, Step
from engine.lessons.setups import Start, missing_download
from engine.runs.verdict import verdict

OTHER_SEEDS = 5
OTHER_SEEDS_FOR_OBJECTIONS = 2
"""The objections to a run cost as much as fourteen runs."""
LONGER = 10
RATE_FACTORS = (0.1, 0.3, 3, 10)


@dataclass(frozen=True)
class Check:
    claim: str
    holds: list[bool]
    """On the lesson's own seed, and then on each of the others."""
    values: Values
    """On its own seed."""
    is_concession: bool = False

    @property
    def passed(self) -> bool:
        """It must hold on its own seed, and may fail on one in five of the others.

        An objection that wins on any seed has to be conceded, so one is enough for a concession.
        """
        if self.is_concession:
            return any(self.holds)
        own, *others = self.holds
        return own and others.count(False) <= len(others) // 5


@dataclass(frozen=True)
class StepReport:
    step: int
    """Counted from 1."""
    checks: list[Check]
    seconds: float
    """For one seed, on average."""
    skipped: bool = False
    """Its data has not been downloaded."""


def check_lesson(
    file: LessonFile, other_seeds: int = OTHER_SEEDS, objections: bool = True
) -> Iterator[StepReport]:
    checker = _Checker(other_seeds, objections)
    for index, step in enumerate(file.lesson.steps):
        starts, started = file.starts(index), perf_counter()
        if any(missing_download(start.project) for start in starts.values()):
            yield StepReport(index + 1, [], 0, skipped=True)
        elif step.experiment or step.challenge:
            checks = list(checker.step(step, starts))
            yield StepReport(index + 1, checks, (perf_counter() - started) / (other_seeds + 1))


def _longer(start: Start) -> Start:
    return start.with_settings(epochs=min(LONGER * start.project.training.horizon, 10**9))


def _second_chances(start: Start, objection: Objection) -> dict[str, Start]:
    """By a description of each."""
    if objection == "epochs":
        return {f"{LONGER} times the epochs": _longer(start)}
    rates = (min(start.project.training.lr * factor, 1e6) for factor in RATE_FACTORS)
    return {f"a rate of {rate:g}": start.with_settings(lr=rate) for rate in rates}


def _by_seed(outcomes: Outcomes, quantities: set[str]) -> list[Values]:
    return [
        {
            quantity: value
            for name, outcome in zip(outcomes, sides, strict=True)
            for quantity, value in measure(name, outcome, quantities).items()
        }
        for sides in zip(*outcomes.values(), strict=True)
    ]


def _quantities(claims: list[Claim]) -> set[str]:
    return {quantity for claim in claims for quantity in claim.quantities}


class _Checker:
    def __init__(self, other_seeds: int, objections: bool) -> None:
        self.seeds, self.objections = other_seeds + 1, objections
        self.fewer_seeds = min(other_seeds, OTHER_SEEDS_FOR_OBJECTIONS) + 1
        self._rows: dict[DataSettings, Dataset] = {}
        self._contests: list[Contest] = []

    def step(self, step: Step, starts: Mapping[str, Start]) -> Iterator[Check]:
        if step.challenge:
            yield from self._challenge(step.challenge, starts)
        elif experiment := step.experiment:
            by_seed = _by_seed(self._train(starts, self.seeds), experiment.quantities)
            for claim in experiment.claims:
                own = {quantity: by_seed[0][quantity] for quantity in claim.quantities}
                yield Check(str(claim), [claim.holds(values) for values in by_seed], own)
            if self.objections and "verdict" in step.views and experiment.losers:
                yield self._verdict(experiment, starts)
            for loser in experiment.losers if self.objections else ():
                yield from self._objections(experiment, starts, loser, by_seed)

    def _train(self, starts: Mapping[str, Start], seeds: int) -> Outcomes:
        for data in {start.project.data for start in starts.values()} - self._rows.keys():
            if not isinstance(data.source, ShapeOnly):
                self._rows[data] = load_dataset(data)
        contest = Contest(starts, seeds, self._rows)
        for earlier in self._contests:
            contest.reuse(earlier)
        self._contests.append(contest)
        return contest.outcomes()

    def _verdict(self, experiment: ExperimentStep, starts: Mapping[str, Start]) -> Check:
        """The sentence that the window shows must agree with the text beside it."""
        self._train(starts, experiment.seeds)
        found = verdict(self._contests[-1].results)
        behind = {[*starts][group] for group in found.behind}
        return Check(f"the verdict agrees: {found.sentence}", [behind >= {*experiment.losers}], {})

    def _objections(
        self,
        experiment: ExperimentStep,
        starts: Mapping[str, Start],
        loser: str,
        as_taught: list[Values],
    ) -> Iterator[Check]:
        """Give the loser second chances. What the lesson concedes must really overturn a claim."""
        claims = [c for c in experiment.claims if loser in map(run_of, c.quantities)]
        kinds: tuple[Objection, ...] = ("epochs", "rate")
        for kind in kinds:
            tried = []
            for words, start in _second_chances(starts[loser], kind).items():
                outcomes = self._train({loser: start}, self.fewer_seeds)
                again = _by_seed(outcomes, _quantities(claims))
                both = [{**old, **new} for old, new in zip(as_taught, again, strict=False)]
                stands = [all(claim.holds(values) for claim in claims) for values in both]
                tried.append(Check(f"the claims stand when {loser} gets {words}", stands, again[0]))
            if kind not in experiment.concedes:
                yield from tried
                continue
            weakest = min(tried, key=lambda check: sum(check.holds))
            wins = [not all(seed) for seed in zip(*(check.holds for check in tried), strict=True)]
            words = weakest.claim.replace("the claims stand", "as conceded, a claim falls")
            yield Check(words, wins, weakest.values, is_concession=True)

    def _challenge(self, challenge: Challenge, starts: Mapping[str, Start]) -> Iterator[Check]:
        first, goals = starts[START], list(challenge.goals)

        def check(words: str, start: Start, goals: list[Claim], seeds: int, solves: bool) -> Check:
            by_seed = _by_seed(self._train({YOURS: start}, seeds), _quantities(goals))
            is_fair = start.project.data == first.project.data
            solved = [is_fair and all(goal.holds(values) for goal in goals) for values in by_seed]
            return Check(words, [each == solves for each in solved], by_seed[0])

        yield check("the challenge's start misses a goal", first, goals, self.seeds, False)
        if self.objections:
            # A limit on the epochs would fail it without showing anything.
            others = [goal for goal in goals if measure_of(goal.of) != "epochs"]
            words = f"its start still misses a goal after {LONGER} times the epochs"
            yield check(words, _longer(first), others, self.fewer_seeds, False)
        for name, start in starts.items():
            if name != START:
                words = f"{name} leads to every goal, on the same data"
                yield check(words, start, goals, self.seeds, True)
